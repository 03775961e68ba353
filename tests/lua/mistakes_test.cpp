#include "../support/warnings.hpp"
#include "lua_fixture.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

using namespace troupe;
using namespace sample;

namespace {

/// Calls the API at random from every hook and callback, on whatever it has ever held.
constexpr const char* Meddler = R"(
    S.Properties = {friend = NoEntity}
    local function pick(list) return list[math.random(#list)] end
    local function keep(list, value) list[math.random(math.min(#list + 1, 12))] = value or list[1] end
    local parts = {"Health", "Team", "Everything", "Marker", "meddler.lua", "Damage", "Vec2"}
    local kinds = {"Likes", "OwnedBy", "Stance", "Health"}
    local times = {0, 0.25, -1, 1e-9, 1e308}
    local act
    local function routine(self)
        keep(threads, (coroutine.running()))
        for _ = 1, 3 do
            act(self)
            pick {WaitNextFrame, coroutine.yield, function() WaitSeconds(pick(times)) end,
                  function() WaitFor(pick(tasks)) end,
                  function() WaitForEvent "Damage" end, function() WaitForEvent(pick(entities), "Damage") end}()
        end
    end
    local acts = {
        function(_, e) e:Destroy() end,
        function(_, e) e:DestroyLater() end,
        function(_, e) e:SetEnabled(math.random(3) > 1) end,
        function(_, e) e:SetName "renamed" end,
        function(_, e) e:SetParent(pick(entities)) end,
        function(_, e) e:SetParent(nil) end,
        function(_, e) e:AddComponent(pick(parts)) end,
        function(_, e) e:RemoveComponent(pick(parts)) end,
        function(_, e) e:SetComponent(pick(parts), pick {{}, {friend = e}, "Red"}) end,
        function(_, e) Inspect {e:TryGetComponent(pick(parts)), e:ListComponents(), e:GetChildren()} end,
        function(_, e) e:GetComponent("Everything").grid[1][1] = pick {1, "one", {}} end,
        function(_, e) e:GetComponent("Everything").items[1] = pick {{owner = e}, {count = 0.5}} end,
        function(_, e) keep(links, e:Link(pick(kinds), pick(entities), pick {{}, {since = e}, "Wary"})) end,
        function(_, e) e:Unlink(pick(kinds), pick(entities)) e:Unlink(pick(kinds)) end,
        function(_, e) pick(links).since = e:GetTarget(pick(kinds)) Inspect(e:TryGetLink("Likes", pick(entities))) end,
        function(o, e) pick {e.EachTarget, e.EachSource, o.EachLink}(e, pick(kinds), act) end,
        function(_, e) e:SetSiblingIndex(e:GetSiblingIndex() + 1) pick {e.EachChild, e.EachDescendant}(e, act) end,
        function(o, e) keep(loops, pick {o:EachLink "Likes", e:EachDescendant()}) pick(loops)() end,
        function(o) o:FindEntitiesWith(pick(parts)) end,
        function(o) keep(entities, o:CreateEntity()) end,
        function(o) keep(owners, o:CreateEntity():AddScript "meddler.lua") end,
        function(_, e) keep(owners, e:AddScript "meddler.lua") end,
        function(o) keep(tasks, o:After(pick(times), act)) end,
        function(o) keep(tasks, o:Every(pick(times), act)) end,
        function(o) keep(tasks, o:Subscribe("Damage", act)) end,
        function(o, e) keep(tasks, o:Subscribe(e, "Damage", act)) end,
        function(o) keep(tasks, o:StartCoroutine(pick {"Update", "FixedUpdate", "LateUpdate"}, routine)) end,
        function(o, e) o:Publish(e, "Damage", {source = e}) end,
        function(o, e) o:Enqueue(e, "Damage") end,
        function() pick(tasks):Cancel() end,
        function() pick {coroutine.resume, coroutine.close}(pick(threads)) end,
        function() if math.random(9) == 1 then pick {Reload, Clear, Stop}() end end}
    function act(self)
        self = type(self) == "table" and self.entity and self or nil
        for _ = 1, 3 do
            if fuel == 0 then return end
            fuel, done = fuel - 1, done + 1
            pcall(pick(acts), pick {self or scene, pick(owners), scene}, pick {self and self.entity or hero, pick(entities)})
        end
        if math.random(30) == 1 then error "slip" end
    end
    for _, hook in ipairs {"Create", "Start", "Update", "Enable", "Disable", "Destroy", "Reload"} do S["On" .. hook] = act end
    Act = act)";

} // namespace

TEST_CASE("no sequence of calls, from any hook or callback, is misuse or touches what has gone") {
    for (std::uint64_t seed = 0; seed < test::Seeds(20); ++seed) {
        CAPTURE(seed);
        const NoMisuse guard;
        Lua lua({.memoryLimit = seed % 2 == 0 ? 0 : 70'000 + seed % 64 * 2000}); // half run short of memory
        const std::string source = std::string("local S = {}") + Meddler + " return S";
        lua.host->Register("Reload", [&] { return lua.host->SetSource("meddler.lua", source); });
        lua.host->Register("Clear", [&] { lua.scene ? lua.scene->Clear() : void(); });
        lua.host->Register("Stop", [&] { lua.scene ? lua.scene->Stop() : void(); });
        lua.host->SetSource("meddler.lua", source).Value();
        lua.Run("math.randomseed(" + std::to_string(seed) +
                ") entities, owners, tasks, threads, links, loops, done = {hero}, {scene}, {}, {}, {}, {}, 0");
        for (int frame = 0; frame < 12; ++frame) {
            (void)lua.Try("fuel = 150; entities[#entities + 1] = scene:CreateEntity():AddScript('meddler.lua').entity; "
                          "pcall(Act)");
            lua.scene->Start();
            lua.Frames();
        }
        CHECK((seed % 2 != 0 || lua.host->GetGlobal<int>("done").Value() > 30));
        (void)lua.Try("fuel = 150");
        lua.scene.reset();
        (void)lua.Try("fuel = 30; pcall(Act)");
    }
}

TEST_CASE("coroutines that start coroutines without end are stopped") {
    for (const char* start : {"self:StartCoroutine(f)", "scene:StartCoroutine(f)",
                              "coroutine.resume(coroutine.create(f))", "pcall(coroutine.wrap(f))"}) {
        CAPTURE(start);
        Lua lua({.instructionLimit = 200'000});
        lua.Write("fork.lua",
                  std::string("function S:OnUpdate() local function f() ") + start + " " + start + " end f() end");
        const Entity fork = lua.Spawn("fork.lua");
        lua.Frames();
        CHECK_FALSE(lua.host->IsScriptRunning(fork, "fork.lua"));
        CHECK(lua.errors.size() < 2000);
    }
}

TEST_CASE("an endless loop in a handler does not stop the script that published") {
    Lua lua({.instructionLimit = 200'000});
    lua.Write("deaf.lua", "function S:OnCreate() self:Subscribe('Damage', function() while true do end end) end");
    lua.Write("loud.lua", "function S:OnUpdate() self:Publish 'Damage' for _ = 1, 5000 do end log 'ok' end");
    lua.Spawn("deaf.lua");
    lua.Spawn("deaf.lua");
    lua.Spawn("loud.lua");
    CHECK(lua.Frames(2) == "ok ok");
    CHECK(lua.errors.size() == 2);
}

TEST_CASE_FIXTURE(Lua, "a script that makes another of itself as it is destroyed does not hang Clear") {
    Write("phoenix.lua", "function S:OnDestroy() self:CreateEntity():AddScript 'phoenix.lua' log 'gone' end");
    Spawn("phoenix.lua");
    Frames();
    scene->Clear();
    CHECK(Log() == "gone");
}

TEST_CASE_FIXTURE(Lua, "scripts that switch their entity back and forth do not hang the frame") {
    Write("flip.lua",
          "function S:OnUpdate() self:SetEnabled(false) end function S:OnDisable() self:SetEnabled(true) end "
          "function S:OnEnable() self:SetEnabled(false) end");
    const Entity flip = Spawn("flip.lua");
    Frames();
    CHECK_FALSE(host->IsScriptRunning(flip, "flip.lua"));
}

TEST_CASE_FIXTURE(Lua, "a function of the game's is never given a dead or absent entity, unless that is optional") {
    host->Register("Name", [](Entity entity) { return std::string(entity.GetName()); });
    host->Register("Maybe", [](std::optional<Entity> entity) { return entity.has_value(); });
    CHECK(Show("{Name(hero), Maybe(hero), Maybe()}") == "{\"Hero\", true, false}");
    CHECK_ERROR("Name: argument 1: expected a living entity", Try("Name()"));
    CHECK_ERROR("Name: argument 1: expected a living entity", Try("hero:Destroy() Name(hero)"));
    CHECK_ERROR("Maybe: argument 1: expected a living entity", Try("Maybe(hero)"));
}

TEST_CASE_FIXTURE(Lua, "a script's self stands for its entity in a field, an event or an argument") {
    host->Register("Name", [](Entity entity) { return std::string(entity.GetName()); });
    Write("proud.lua", R"(function S:OnCreate()
        self:Subscribe("Damage", function(_, hit) log(hit.source:GetName()) end)
        self:Publish("Damage", {source = self})
        log(Name(self))
    end)");
    Spawn("proud.lua", "me");
    CHECK(Frames() == "me me");
}

TEST_CASE_FIXTURE(Lua, "a script's timers stay in its own scene, whatever it does to self.entity") {
    std::optional<Scene> other(std::in_place);
    host->SetGlobal("stranger", other->CreateEntity()).Value();
    Write("lost.lua", "function S:OnCreate() self.entity = stranger; self:After(0.5, function() log 'rang' end) end");
    Spawn("lost.lua");
    Frames();
    other.reset();
    CHECK(Frames(3) == "rang");
}

TEST_CASE_FIXTURE(Lua, "a file that destroys the entity that it is being added to is an error") {
    Write("rash.lua", "hero:Destroy()");
    CHECK_ERROR("destroyed", Try("hero:AddScript 'rash.lua'"));
}

TEST_CASE_FIXTURE(Lua, "a task that a script has resumed by hand is not resumed inside itself") {
    Run(R"(scene:StartCoroutine(function()
               thread = coroutine.running()
               WaitForEvent "Damage"
               scene:Publish("Damage", {amount = 1})
               log "end"
           end)
           coroutine.resume(thread))");
    CHECK(Log() == "end");
    CHECK_MENTIONS("Leave it to troupe", Errors());
}

TEST_CASE_FIXTURE(Lua, "what a file's timers and coroutines go on to start is not doubled by a reload") {
    const std::string source = R"(
        local function tick() log "tick" scene:After(0.25, tick) end
        scene:After(0.25, tick)
        scene:StartCoroutine(function() WaitNextFrame() scene:Subscribe("Damage", function() log "hit" end) end))";
    host->SetSource("rules.lua", source).Value();
    Run("require 'rules'");
    for (int i = 0; i < 3; ++i) {
        host->SetSource("rules.lua", source).Value();
        Frames(3);
    }
    scene->GetEvents().Publish(Damage{});
    CHECK(Frames() == "hit tick");
}

TEST_CASE("an endless loop of searches is stopped in proportion to what they find") {
    Lua lua({.instructionLimit = 200'000});
    for (int i = 0; i < 1000; ++i) {
        lua.scene->CreateEntity().AddComponent<Marker>();
    }
    CHECK_ERROR("ran past the limit", lua.Try("n = 0 while true do n = n + #scene:FindEntitiesWith 'Marker' end"));
    CHECK(lua.host->GetGlobal<int>("n").Value() < 400'000);
}

TEST_CASE_FIXTURE(Lua, "a type that holds its own kind cannot be nested without end") {
    hero.AddComponent<Everything>();
    Run("tree = hero:GetComponent('Everything').tree");
    CHECK_ERROR("deeper than",
                Try("local node = tree while true do node.branches[1] = {} node = node.branches[1] end"));
    CHECK_ERROR("deeper than", Try("tree.branches = {} while true do tree.branches[1] = tree end"));
}

TEST_CASE_FIXTURE(Lua, "a handler cannot close the coroutine that published its event") {
    Run(R"(scene:Subscribe("Damage", function() coroutine.close(coroutine.running()) end)
           scene:StartCoroutine(function() scene:Publish "Damage" log "on" end))");
    CHECK(Log() == "on");
    CHECK_MENTIONS("not running", Errors());
}

TEST_CASE_FIXTURE(Lua, "an extra argument is ignored, with one warning for each function") {
    hero.AddComponent<Health>();
    Write("any.lua", "");
    Run("me = hero:AddScript 'any.lua' function nothing() end");
    const auto warningsOf = [&](const std::string& code) { return test::WarningsOf([&] { Run(code); }); };
    const std::pair<const char*, const char*> cases[] = {
        {"\nscene:CreateEntity('a', hero)", "string:2: CreateEntity ignores argument 2. It takes (name?: string)."},
        {"me:GetName(1)", "GetName ignores argument 1. It takes ()."},
        {"hero:GetComponent('Health', 'Health', {})", "GetComponent ignores argument 3"},
        {"scene:Publish('Damage', {}, hero)", "Publish ignores argument 3"},
        {"me:Enqueue(hero, 'Damage', {}, 1)", "Enqueue ignores argument 4"},
        {"scene:Subscribe('Damage', nothing, 'Stop')", "Subscribe ignores argument 3"},
        {"scene:Every(1, nothing, 'Update', 1):Cancel()", "Every ignores argument 4"},
        {"hero:EachChild(nothing, 1)", "EachChild ignores argument 2"},
        {"scene:After(1, nothing):IsActive(nil, true)", "IsActive ignores argument 2"},
        {"Input.IsKeyPressed('A', 'B')", "IsKeyPressed ignores argument 2"},
        {"pcall(Inspect, 1, 2)", "string:1: Inspect ignores argument 2"},
        {"WaitUntil(function() return true end, 5)", "WaitUntil ignores argument 2"},
        {"scene:StartCoroutine(function() WaitForEvent('Damage', 5) end)", "WaitForEvent ignores argument 2"}};
    for (const auto& each : cases) {
        CHECK_MENTIONS(each.second, warningsOf(each.first));
        CHECK(warningsOf(each.first) == "");
    }
    CHECK(warningsOf("hero:GetName(1)") == "");
}

TEST_CASE_FIXTURE(Lua, "arguments that a function takes, or that troupe itself gives it, get no warning") {
    Write("any.lua", "");
    CHECK(test::WarningsOf([&] {
              Run(R"(local me, nothing = hero:AddScript "any.lua", function() end
                     hero:HasComponent("Health", "Team", "Marker")
                     hero:TryGetScript("any.lua", "any.lua")
                     hero:SetEnabled(true, nil)
                     scene:After("UnscaledTime", 1, nothing)
                     scene:StartCoroutine("LateUpdate", function() WaitForEvent(hero, "Damage") end, 1, 2, 3)
                     me:Subscribe(hero, "Damage", me.Destroy)
                     scene:Publish(hero, "Damage", {}))");
          }) == "");
    CHECK(!hero.IsAlive());
}
