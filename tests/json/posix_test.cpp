#include "json_fixture.hpp"

#include <csignal>
#include <filesystem>
#include <string>

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Files, "a disk that fills, or a process that dies, during a save leaves the old file whole") {
    const std::filesystem::path path = folder.Write("level.json", "old");
    scene.CreateEntity(std::string(100'000, 'x'));
    for (const bool dies : {false, true}) {
        const pid_t child = fork();
        if (child == 0) {
            const rlimit room{4096, 4096};
            (void)setrlimit(RLIMIT_FSIZE, &room);
            (void)std::signal(SIGXFSZ, dies ? +[](int) { (void)std::raise(SIGKILL); } : SIG_IGN);
            _exit(test::Mentions(test::ErrorOf(SaveScene(scene, catalog, path)), "cannot write the file") ? 0 : 1);
        }
        int status = 0;
        REQUIRE(waitpid(child, &status, 0) == child);
        CHECK(status == (dies ? SIGKILL : 0));
        CHECK(test::TextOf(path) == "old");
    }
    const SaveReport saved = SaveScene(scene, catalog, path).Value();
    CHECK(test::TextOf(path) == saved.json);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE_FIXTURE(Files, "a prefab that is a pipe is refused, and not waited for") {
    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    CHECK_ERROR("pipe is not an ordinary file", Load(SceneText(R"({"prefab": "pipe"})")));
}
