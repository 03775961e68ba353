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

TEST_CASE_FIXTURE(Lua, "the coroutine or timer that stopped a script is tried again once it is mended") {
    const auto version = [](const std::string& start, const std::string& think) {
        return "function S:OnStart() " + start + " end\n" +
               "function S:Brain(a, b, c) log(a .. c) while true do WaitSeconds(1) self:Think() end end\n" +
               "function S:Think() " + think + " end";
    };
    const std::pair<std::string, std::string> cases[] = {
        {"self:StartCoroutine(self.Brain, 'a', nil, 'c')", "ac ok ok"},
        {"self:StartCoroutine(function() WaitSeconds(1) self:Think() end)", "ok"},
        {"self:After(1, self.Think)", "ok"}};
    for (const auto& each : cases) {
        host->SetSource("mind.lua", "local S = {}; " + version(each.first, "error 'oops'") + " return S").Value();
        const Entity thinker = Spawn("mind.lua");
        Frames(10);
        CHECK(std::exchange(errors, {}).size() == 1);
        host->SetSource("mind.lua", "local S = {}; " + version(each.first, "log 'ok'") + " return S").Value();
        CHECK(Frames(10) == each.second);
        thinker.Destroy();
    }
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "a task that no reload can mend is cancelled, and its script goes on") {
    Write("old.lua", "function S:OnStart() self:Every(1, function() error 'old code' end) end");
    const Entity entity = Spawn("old.lua");
    Frames(8);
    CHECK_MENTIONS("has stopped", Errors());
    Write("old.lua", "");
    host->ReloadChanged();
    Frames(20);
    CHECK(errors.size() == 1);
    CHECK_MENTIONS("old code (a reload did not mend this task, so it is cancelled)", Errors());
    CHECK(host->IsScriptRunning(entity, "old.lua"));
}

TEST_CASE_FIXTURE(Lua, "an event hook can be taken away and put back, and a misspelt one is refused") {
    host->AddEventHook("OnDamage", "Damage");
    Write("hit.lua", "function S:OnDamage() log 'first' end");
    const Entity entity = Spawn("hit.lua");
    scene->Start();
    for (const char* text : {"", "function S:OnDamage() log 'second' end"}) {
        Write("hit.lua", text);
        host->ReloadChanged();
        scene->GetEvents().Publish(entity, Damage{});
    }
    CHECK(Log() + Errors() == "second");
    Write("hit.lua", "function S:onDamage() end");
    host->ReloadChanged();
    CHECK_MENTIONS("Spell it OnDamage", Errors());
}

TEST_CASE_FIXTURE(Lua, "a hook that is run again does not double what it gave the scene") {
    const std::string begin = "function S:OnCreate() self.scene:Subscribe('Damage', function() log 'hit' end) ";
    Write("twice.lua", begin + "error() end");
    Spawn("twice.lua");
    scene->Start();
    Write("twice.lua", begin + "end");
    host->ReloadChanged();
    scene->GetEvents().Publish(Damage{});
    CHECK(Log() == "hit");
}

TEST_CASE_FIXTURE(Lua, "reloading a file leaves the tasks of a hook that its handler led to") {
    Write("victim.lua", "function S:OnDestroy() self.scene:After(1, function() log 'respawn' end) end");
    const std::string rules = "scene:Subscribe('Damage', function(_, target) target:Destroy() end)";
    host->SetSource("rules.lua", rules).Value();
    Run("require 'rules'");
    const Entity victim = Spawn("victim.lua");
    scene->Start();
    scene->GetEvents().Publish(victim, Damage{});
    host->SetSource("rules.lua", rules + " ").Value();
    CHECK(Frames(8) == "respawn");
}

TEST_CASE_FIXTURE(Lua, "a file that required a missing module is reloaded once the module is there") {
    Write("early.lua", "function S:OnUpdate() log 'old' end");
    Spawn("early.lua");
    Write("early.lua", "local word = require 'word' function S:OnUpdate() log(word) end");
    CHECK(host->ReloadChanged() + host->ReloadChanged() == 0);
    CHECK(errors.size() == 1);
    folder.Write("word.lua", "return 'new'");
    CHECK(host->ReloadChanged() == 1);
    CHECK(Frames() == "new");
}

TEST_CASE_FIXTURE(Lua, "a property that nobody set takes its new default, of any type") {
    Write("mode.lua", "S.Properties = {mode = 1, speed = 1}");
    const Entity entity = Spawn("mode.lua");
    Write("mode.lua", "S.Properties = {mode = 'walk', speed = 2.5}");
    host->ReloadChanged();
    CHECK(catalog.Get(entity, "mode.lua").Value() == DataValue::Object{{"mode", "walk"}, {"speed", 2.5}});
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "a task that is tried again does not double the tasks that it began") {
    for (const std::string start : {"self:After(0, self.Plan)", "self:StartCoroutine(function() WaitNextFrame() "
                                                                "self:Plan() end)"}) {
        const auto install = [&](const std::string& rest) {
            std::string text = R"(
                local S = {}
                function S:Plan()
                    self:Subscribe("Damage", function() log "own" end)
                    self:StartCoroutine(function() self.scene:After(10, function() log "late" end) end))";
            text.append(rest).append(" end function S:OnStart() ").append(start).append(" end return S");
            host->SetSource("plan.lua", text).Value();
        };
        install("error 'first'");
        const Entity planner = Spawn("plan.lua");
        for (const char* rest : {"error 'second'", ""}) {
            Frames(4);
            CHECK_MENTIONS("has stopped", Errors());
            install(rest);
        }
        Frames(4);
        scene->GetEvents().Publish(Damage{});
        CHECK(Frames(60) + Errors() == "own late");
        planner.Destroy();
    }
}

TEST_CASE_FIXTURE(Lua, "a hook that fails leaves the tasks of those who heard its events") {
    Run("scene:StartCoroutine(function() WaitForEvent 'Damage' scene:After(1, function() log 'waited' end) end)\n"
        "scene:Subscribe('Damage', function() scene:After(2, function() log 'heard' end) end)");
    Write("enemy.lua", "function S:OnStart() self:Publish 'Damage' error() end");
    Spawn("enemy.lua");
    CHECK(Frames(12) == "waited heard");
}
