#include "../support/folder.hpp"
#include "../support/support.hpp"

#include <troupe/edit_tools.hpp>

#include <filesystem>
#include <string>

using namespace troupe;
using edit_tools::FileChange;

TEST_CASE("a change to a file is undone and redone, unless something else has written it since") {
    const test::Folder folder;
    const std::string first("a\r\n\0\xFF", 5);
    const std::filesystem::path path = folder.Write("file", first);
    FileChange change(path);
    folder.Write("file", "second");
    change.Finish();
    CHECK((change.Undo() && test::TextOf(path) == first));
    CHECK((change.Redo() && test::TextOf(path) == "second"));
    folder.Write("file", "second, and theirs");
    CHECK_ERROR("has changed since", change.Undo());
    CHECK(test::TextOf(path) == "second, and theirs");
}

TEST_CASE("undo does not empty a file that could not be read before the change") {
    const test::Folder folder;
    FileChange change(folder / "file");
    folder.Write("file", "new");
    change.Finish();
    CHECK_ERROR("cannot read", change.Undo());
    CHECK(test::TextOf(folder / "file") == "new");
}
