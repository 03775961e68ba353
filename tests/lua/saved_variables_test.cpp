#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

namespace {

const std::filesystem::path variablesPath = TROUPE_TEST_SAMPLES "/version1.variables";

} // namespace

TEST_CASE_FIXTURE(Lua, "variables of format version 1 come back as they were, mixed keys too, into the same table") {
    Run("alias = Saved; Saved.stale = 1");
    host->LoadVariables(variablesPath).Value();
    Run(R"(assert(alias == Saved and Saved.stale == nil and Saved[-1] == false and Saved[1] == "first")
           assert(Saved[1.5] == math.huge and 1 / Saved["1"] < 0 and next(Saved[true]) == nil)
           assert(Saved["end"] == "Zo\u{EB} \"said\"\n\0\255" and Saved.best.score == math.maxinteger)
           assert(math.type(Saved.best.time) == "float"))");
    host->SaveVariables(folder / "save").Value();
    CHECK(test::TextOf(folder / "save") == test::TextOf(variablesPath));
    CHECK(host->LoadVariables(folder / "first run"));
    CHECK(Show("Saved[1]") == "\"first\"");
}

TEST_CASE_FIXTURE(Lua, "a cycle or a function is an error that names its path, and the old file is kept") {
    const std::filesystem::path path = folder.Write("save", "old");
    Run("Saved.party = {{}}; Saved.party[1].leader = Saved.party");
    CHECK_ERROR("save: Saved.party[1].leader: this table contains itself", host->SaveVariables(path));
    Run("Saved.party[1].leader = print");
    CHECK_ERROR("Saved.party[1].leader: a function cannot be saved", host->SaveVariables(path));
    Run("Saved.party = {[{}] = 1}");
    CHECK_ERROR("Saved.party: a table cannot be saved as a key", host->SaveVariables(path));
    CHECK(test::TextOf(path) == "old");

    Run("local shared = {1}; Saved.party = {shared, shared}");
    host->SaveVariables(path).Value();
    CHECK(test::TextOf(folder / "save.unread") == "old");
}

TEST_CASE_FIXTURE(Lua, "a file of variables is data: code in it is an error, and nothing changes") {
    const std::string heading = "-- troupe saved variables, version 1\n";
    const auto load = [&](const std::string& text) { return host->LoadVariables(folder.Write("save", text)); };
    load("\xEF\xBB\xBF-- troupe saved variables, version 1\r\n{ 'a', 2--two\r\n; kept = {x=+1e3} } -- edited").Value();
    CHECK_ERROR("save:2: Saved.x: expected a value, but found \"log('run')}\"", load(heading + "{x = log('run')}"));
    CHECK_ERROR("save:3: Saved[1]: this key is given twice", load(heading + "{5,\n[1.0] = 6}"));
    CHECK_ERROR("the end of the file", load(heading + "{x = {1, "));
    CHECK_ERROR("the closing quote", load(heading + "{'open"));
    CHECK_ERROR("expected the end of the file", load(heading + "{} log 'run'"));
    CHECK_ERROR("nan cannot be a key", load(heading + "{[nan] = 1}"));
    CHECK_ERROR("limit of 64", load(heading + std::string(100'000, '{')));
    CHECK_ERROR("of version \"2\"", load("-- troupe saved variables, version 2\n{}"));
    CHECK_ERROR("the file is empty", load(""));
    CHECK(Log().empty());
    CHECK(Show("Saved") == "{\"a\", 2, kept = {x = 1000.0}}");
}

TEST_CASE_FIXTURE(Lua, "the comments and strings in a file of variables hold any bytes, and the rest must be UTF-8") {
    const std::string heading = "-- troupe saved variables, version 1\n";
    const auto load = [&](const std::string& text) { return host->LoadVariables(folder.Write("save", text)); };
    load(heading + "{name = 'Zo\xEB'} -- Zo\xEB").Value();
    CHECK(host->GetGlobal<std::string>("Saved.name").Value() == "Zo\xEB");
    CHECK_ERROR("save:1: the file is not UTF-8", load({"\xFF\xFE-\0-\0", 6}));
    CHECK_ERROR("save:1: the file is not UTF-8", load({"\0-\0-", 4}));
    CHECK_ERROR("save:2: Saved[1]: the file is not UTF-8", load(heading + "{Zo\xEB = 1}"));
    CHECK_ERROR("save:3: Saved.x: expected a value", load(heading + "{'Zo\xEB',\nx = }"));
}

TEST_CASE_FIXTURE(Lua, "the copy of an unreadable file has its permissions, even if its name is very long") {
    namespace fs = std::filesystem;
    const fs::path path = folder.Write(std::string(fs::path::preferred_separator == '/' ? 250 : 50, 'n'), "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    const fs::perms before = fs::status(path).permissions();
    host->SaveVariables(path).Value();
    int copies = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.path)) {
        CHECK(entry.status().permissions() == before);
        copies += entry.path().extension() == ".unread" && test::TextOf(entry.path()) == "old" ? 1 : 0;
    }
    CHECK(copies == 1);
}
