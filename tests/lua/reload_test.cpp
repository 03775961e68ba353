#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

namespace {

std::string Counting(const std::string& word, const std::string& more = "") {
    return "S.Properties = {count = 0" + more +
           "}\n"
           "scene:Subscribe('Damage', function() log 'top" +
           word +
           "' end)\n"
           "function S:OnCreate() self:Subscribe('Damage', self.OnHit) end\n"
           "function S:OnHit() log 'hit" +
           word +
           "' end\n"
           "function S:OnUpdate() self.count = self.count + 1; log('" +
           word + "' .. self.count .. (self.extra or '')) end";
}

} // namespace

TEST_CASE_FIXTURE(Lua, "an edited script takes effect in the running game, with its old state") {
    Write("count.lua", Counting("A"));
    Spawn("count.lua");
    CHECK(Frames(2) == "A1 A2");
    CHECK(host->ReloadChanged() == 0);
    Write("count.lua", Counting("B")); // of the same size, and perhaps of the same time
    CHECK(host->ReloadChanged() == 1);
    CHECK(Frames() == "B3");
    Write("count.lua", Counting("C", ", extra = '!'") + " function S:OnReload() log 'reloaded' end");
    host->ReloadChanged();
    CHECK(Frames() == "reloaded C4!");
}

TEST_CASE_FIXTURE(Lua, "after ten reloads there is one of each handler, and it is the new code") {
    Write("count.lua", Counting("A"));
    Spawn("count.lua");
    scene->Start();
    for (int i = 0; i < 10; ++i) {
        Write("count.lua", Counting(std::to_string(i)));
        CHECK(host->ReloadChanged() == 1);
    }
    scene->GetEvents().Publish(Damage{});
    CHECK(Log() == "hit9 top9");
}

TEST_CASE_FIXTURE(Lua, "an empty, half-saved, broken or missing file leaves the old code, and is reported once") {
    Write("count.lua", Counting("A"));
    Spawn("count.lua");
    const std::string whole = "local S = {}\n" + Counting("B");
    const std::pair<std::string, std::string> cases[] = {
        {"", "count.lua: the file is empty"},
        {whole, "count.lua: the file no longer ends by returning"},
        {whole.substr(0, whole.size() - 4), "count.lua:6: 'end' expected"},
        {whole + "\nerror 'late'", "count.lua:7: late"},
        {whole + " S.Properties = 4 return S", "Properties is a table"}};
    int frame = 0;
    for (const auto& broken : cases) {
        folder.Write("count.lua", broken.first);
        CHECK(host->ReloadChanged() + host->ReloadChanged() == 0);
        CHECK(errors.size() == 1);
        CHECK_MENTIONS(broken.second, Errors());
        CHECK(Frames() == "A" + std::to_string(++frame));
    }
    std::filesystem::remove(folder / "count.lua");
    CHECK(host->ReloadChanged() == 0);
    scene->GetEvents().Publish(Damage{});
    CHECK(Log() == "topA hitA");
    Write("count.lua", Counting("C"));
    CHECK(host->ReloadChanged() == 1);
    CHECK(Frames() == "C6");
}

TEST_CASE_FIXTURE(Lua, "a script that an error stopped goes on once its file is mended, with no handler doubled") {
    const auto version = [](const std::string& create, const std::string& start, const std::string& update) {
        return "function S:OnHit() log 'hit' end\n"
               "function S:OnCreate() self:Subscribe('Damage', self.OnHit) " +
               create +
               " end\n"
               "function S:OnStart() self:After(1, function() log 'timer' end) " +
               start +
               " end\n"
               "function S:OnUpdate() " +
               update + " end";
    };
    Write("frail.lua", version("error()", "error()", "error()"));
    Spawn("frail.lua");
    for (const std::string& text :
         {version("", "error()", "error()"), version("", "", "error()"), version("", "", "log 'ok'")}) {
        scene->GetEvents().Enqueue(Damage{});
        Frames(8);
        CHECK(std::exchange(errors, {}).size() == 1);
        Write("frail.lua", text);
        host->ReloadChanged();
    }
    scene->GetEvents().Publish(Damage{});
    CHECK(Frames(2) == "hit ok timer ok");
}

TEST_CASE_FIXTURE(Lua, "a changed module reaches the scripts that required it") {
    folder.Write("tuning.lua", "return {word = 'slow'}");
    folder.Write("rules.lua", "return {word = require('tuning').word}");
    Write("runner.lua", "local direct, rules = require 'tuning', require 'rules' function S:OnUpdate() log(direct.word "
                        ".. rules.word) end");
    Spawn("runner.lua");
    CHECK(Frames() == "slowslow");
    folder.Write("tuning.lua", "return {word = 'fast'}");
    host->ReloadChanged();
    CHECK(Frames() == "fastfast");
    CHECK_ERROR("tuning.lua:1:", host->SetSource("tuning.lua", "return {"));
    host->SetSource("tuning.lua", "return {word = 'text'}").Value();
    CHECK(Frames() == "texttext");
}
