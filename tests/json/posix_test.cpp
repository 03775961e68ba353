#include "json_fixture.hpp"

#include <troupe/replay.hpp>

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace troupe;
using namespace sample;

namespace {

namespace fs = std::filesystem;

/// Saves a file, whose size and text depend on `length`.
using Saver = std::function<Result<>(const fs::path& path, std::size_t length)>;

std::vector<Saver> Savers() {
    return {[](const fs::path& path, std::size_t length) {
                ActionMap actions;
                const std::string name(length, 'x');
                actions.Add(name, {Key::A});
                return SaveBindings(actions, path);
            },
            [](const fs::path& path, std::size_t length) {
                std::string text = "troupe-input 1\nbegin\n";
                for (std::size_t i = 0; i < length / 8; ++i) {
                    text += i % 2 == 0 ? "frame 1\n" : "frame 2\n";
                }
                return InputRecording::FromText(text + "end").Value().Save(path);
            }};
}

/// `game/levels` is a link to `store/maps`, and only `store` has prefabs.
struct Linked : Files {
    Linked() {
        folder.Write("store/prefabs/a.json", SceneText(R"({"name": "stored"})"));
        folder.Write("store/maps/one.json", SceneText(R"({"prefab": "../prefabs/a.json"})"));
        fs::create_directory(folder / "game");
        fs::create_directory_symlink("../store/maps", folder / "game/levels");
    }

    std::string NameIn(const fs::path& file, const LoadOptions& options = {}) {
        scene.Clear();
        return LoadScene(scene, catalog, file, options).Value().roots.at(0).GetName();
    }

    const fs::path level = folder / "game/levels/one.json";
};

} // namespace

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

TEST_CASE_FIXTURE(Files, "processes and threads that save one file at once all succeed, and it is always whole") {
    const fs::path path = folder / "shared";
    for (const Saver& save : Savers()) {
        std::vector<std::string> versions;
        for (std::size_t number = 0; number < 4; ++number) {
            save(path, 1000 + 1000 * number).Value();
            versions.push_back(test::TextOf(path));
        }
        const auto saveOften = [&](std::size_t number) {
            bool sound = true;
            for (int i = 0; i < 20; ++i) {
                sound = sound && save(path, 1000 + 1000 * number) &&
                        std::ranges::find(versions, test::TextOf(path)) != versions.end();
            }
            return sound;
        };
        const auto inTwoThreads = [&](std::size_t first) {
            bool theirs = false;
            std::thread other([&] { theirs = saveOften(first); });
            const bool ours = saveOften(first + 1);
            other.join();
            return ours && theirs;
        };
        const pid_t child = fork();
        if (child == 0) {
            _exit(inTwoThreads(0) ? 0 : 1);
        }
        CHECK(inTwoThreads(2));
        int status = 0;
        REQUIRE(waitpid(child, &status, 0) == child);
        CHECK(status == 0);
        CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
    }
}

TEST_CASE("the draft of a private file is private, and so is the new file") {
    constexpr fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
    for (const Saver& save : Savers()) {
        const test::Folder folder;
        const fs::path path = folder.Write("secret", "old");
        fs::permissions(path, secret);
        const pid_t child = fork();
        if (child == 0) {
            const rlimit room{100, 100};
            (void)umask(0);
            (void)setrlimit(RLIMIT_FSIZE, &room);
            (void)std::signal(SIGXFSZ, [](int) { (void)std::raise(SIGKILL); });
            _exit(save(path, 1000) ? 0 : 1);
        }
        REQUIRE(waitpid(child, nullptr, 0) == child);
        CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 2);
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.path)) {
            CHECK(entry.status().permissions() == secret);
        }
        save(path, 1000).Value();
        CHECK(fs::status(path).permissions() == secret);
    }
}

TEST_CASE_FIXTURE(Files, "a file with the longest of names can be saved") {
    for (const Saver& save : Savers()) {
        for (const std::size_t size : {244U, 250U, 255U}) {
            CHECK(save(folder / std::string(size, 'n'), 10));
        }
    }
    CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 3);
}

TEST_CASE_FIXTURE(Linked, "a prefab's path leads out of a linked folder as it does for the system, and is saved so") {
    SUBCASE("with nothing beside the link") {}
    SUBCASE("with another prefab beside the link") {
        folder.Write("game/prefabs/a.json", SceneText(R"({"name": "beside"})"));
    }
    SUBCASE("with a link to the prefabs too") {
        fs::create_directory_symlink("../store/prefabs", folder / "game/prefabs");
    }
    for (const fs::path& path : {level, fs::proximate(folder / "game") / "levels/one.json"}) {
        CHECK(NameIn(path) == "stored");
        CHECK(test::Mentions(SaveScene(scene, catalog, path).Value().json, R"("../prefabs/a.json")"));
    }
    folder.Write("game/own/b.json", SceneText(R"({"name": "own"})"));
    scene.Clear();
    LoadPrefab(catalog, folder / "game/own/b.json").Value().Instantiate(scene);
    REQUIRE(SaveScene(scene, catalog, level));
    CHECK(NameIn(level) == "own");
    CHECK(NameIn(folder / "store/maps/one.json") == "own");
}

TEST_CASE_FIXTURE(Linked,
                  "a prefab that is only beside the link loads, and if it is nowhere the error names the link") {
    fs::remove(folder / "store/prefabs/a.json");
    CHECK_ERROR("game/levels is a symbolic link", LoadScene(scene, catalog, level));
    folder.Write("game/prefabs/a.json", SceneText(R"({"name": "beside"})"));
    CHECK(NameIn(level, {.strict = true}) == "beside");
}

TEST_CASE_FIXTURE(Linked, "packed prefabs are found through a linked folder by either path") {
    for (const std::string home : {"store", "game"}) {
        const auto read = [&](const fs::path& file) -> Result<std::string> {
            if (file == level) {
                return SceneText(R"({"prefab": "../packed/deep/../p.json"})");
            }
            if (file.string().ends_with(home + "/packed/p.json")) {
                return SceneText(R"({"name": "packed"})");
            }
            return DataError{file.string(), 0, "", "it is not in the pack."};
        };
        CHECK(NameIn(level, {.readFile = read}) == "packed");
    }
}
