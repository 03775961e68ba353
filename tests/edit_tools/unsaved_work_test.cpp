#include "../support/folder.hpp"
#include "../support/support.hpp"

#include <troupe/edit_tools.hpp>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

using namespace troupe;
using edit_tools::UnsavedWork;

namespace {

struct Diary {
    Diary() { work.Add(document); }

    [[nodiscard]] std::size_t Leftovers() const { return UnsavedWork(folder / "kept").GetLeftovers().size(); }

    test::Folder folder;
    std::uint64_t version = 0;
    std::uint64_t saved = 0;
    int copies = 0;
    std::shared_ptr<edit_tools::Document> document = std::make_shared<edit_tools::Document>(edit_tools::Document{
        "diary", [] { return "two\nlines, 100% \xC3\xA9"; }, [this] { return version; },
        [this] { return version != saved; }, [] { return Result<>(); },
        [this](const std::filesystem::path& path) { return std::ofstream(path) << ++copies, Result<>(); }});
    UnsavedWork work{folder / "kept"};
};

} // namespace

TEST_CASE_FIXTURE(Diary, "a copy is kept from a pause after an edit until the document is saved") {
    ++version;
    for (int frame = 0; frame < 30; ++frame) {
        work.Update(0.125F).Value();
        CHECK(copies == (frame < 8 ? 0 : 1));
    }
    const UnsavedWork later(folder / "kept");
    REQUIRE(later.GetLeftovers().size() == 1);
    CHECK((later.GetLeftovers()[0].kind == "diary" && later.GetLeftovers()[0].name == document->getName()));
    saved = version;
    work.Update(0.0F).Value();
    CHECK(std::filesystem::is_empty(folder / "kept"));
}

TEST_CASE_FIXTURE(Diary, "edits with no pause are still copied, and a leftover is never written over") {
    ++version;
    work.Abandon(*document);
    for (int second = 0; second < 21; ++second) {
        ++version;
        work.Update(1.0F).Value();
    }
    CHECK((copies == 2 && Leftovers() == 2));
    work.Forget(*document);
    work.CopyNow().Value();
    CHECK(Leftovers() == 1);
    work.Discard(work.GetLeftovers()[0]);
    CHECK((Leftovers() == 0 && work.GetLeftovers().empty()));
}

TEST_CASE_FIXTURE(Diary, "a copy that cannot be written is an error, once for each edit") {
    folder.Write("kept", "a file, where the folder should be");
    ++version;
    CHECK_ERROR("cannot write in this folder", work.CopyNow());
    CHECK(work.CopyNow());
}

TEST_CASE("leftovers of version 1 are found") {
    const UnsavedWork work(TROUPE_TEST_SAMPLES "/recovery1");
    REQUIRE(work.GetLeftovers().size() == 1);
    CHECK((work.GetLeftovers()[0].kind == "level" && work.GetLeftovers()[0].name == "/game/levels/cave.json"));
}
