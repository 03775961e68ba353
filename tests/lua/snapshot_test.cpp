#include "lua_fixture.hpp"

#include <troupe/snapshot.hpp>

#include <cstdint>
#include <optional>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

struct Rewound : Lua {
    using Lua::Lua;

    /// Gives the hero a script, whose `self` is then the global `me`.
    void Start(const std::string& body) {
        Write("a.lua", body + " function S:OnStart() me = self end");
        host->AddScript(hero, "a.lua").Value();
        Frames();
    }

    void Capture() { snapshot.Capture(*scene, catalog).Value(); }
    void Restore() { snapshot.Restore(*scene); }
    [[nodiscard]] std::string Refusal() { return snapshot.Capture(*scene, catalog).Error().ToString(); }
    [[nodiscard]] std::uint64_t Hash() const { return HashScene(*scene, catalog); }

    Snapshot snapshot;
};

} // namespace

TEST_CASE_FIXTURE(Rewound, "a scene with no Lua script is captured, and hashes as it would with no host") {
    Scene other;
    const std::uint64_t hash = HashScene(other, Catalog());
    REQUIRE(snapshot.Capture(other, catalog));
    Run("math.random()");
    CHECK(HashScene(other, catalog) == hash);
    snapshot.Restore(other);
}

TEST_CASE_FIXTURE(Rewound, "a restore puts self and its tables back in place, and runs no hook") {
    Start(R"(function S:OnCreate()
                 log "create"
                 self.n, self.f, self.call = 1, 1.0, print
                 self.a = {list = {1, 2, 3}, [true] = "\255", [{}] = 0.5}
                 self.b, self.a.loop = self.a, self.a
             end
             function S:OnDestroy() log "destroy" end)");
    Run("old = {me = me, a = me.a, list = me.a.list}");
    Capture();
    const std::uint64_t hash = Hash();
    for (int round = 0; round < 2; ++round) {
        Run("me.n, me.f, me.call, me.extra = 1.0, 1, nil, 5; me.a.list[2] = nil; me.b = {}; setmetatable(me.a, {})");
        CHECK(Hash() != hash);
        round == 0 ? void() : hero.Destroy();
        Log();
        Restore();
        CHECK(Hash() == hash);
        Run(R"(assert(rawequal(hero:GetScript("a.lua"), old.me) and me.a == old.a and me.b == old.a)
               assert(me.a.list == old.list and #old.list == 3 and me.call == print and not me.extra)
               assert(math.type(me.n) == "integer" and math.type(me.f) == "float" and not getmetatable(me.a)))");
        CHECK(Frames() == "");
    }
}

TEST_CASE_FIXTURE(Rewound, "classes, modules and globals that self reaches are not rewound") {
    folder.Write("m.lua", "return {n = 1}");
    Run("Config = {n = 1}");
    Start(R"(local Vec = {n = 1}; Vec.__index = Vec
             function S:OnCreate() self.m, self.c, self.g, self.v = require "m", Config, _G, setmetatable({x = 1}, Vec) end)");
    Capture();
    Run("me.m.n, me.c.n, me.g.n, getmetatable(me.v).n, me.v.x = 2, 2, 2, 2, 2");
    Restore();
    CHECK(Show("{me.m.n, me.c.n, n, me.v.n, me.v.x}") == Show("{2, 2, 2, 2, 1}"));
}

TEST_CASE_FIXTURE(Rewound, "an entity that comes back is the same key, and its components are good again") {
    Start("");
    Run(R"(local e = scene:CreateEntity "Foe"; me.health = e:AddComponent "Health"; me.seen = {[e] = true})");
    Capture();
    Run(R"(me.health.now = 5; scene:FindEntityByName "Foe":Destroy(); scene:CreateEntity():AddComponent "Health".now = 7)");
    Restore();
    Run(R"(assert(me.seen[scene:FindEntityByName "Foe"] and me.health.now == 100))");
}

TEST_CASE_FIXTURE(Rewound, "a chain of tables of any length is rewound and hashed") {
    Start("function S:OnCreate() for i = 1, 20000 do self.head = {next = self.head, i = i} end end");
    Capture();
    const std::uint64_t hash = Hash();
    Run("local at = me.head; while at.next do at = at.next end; at.i = 0");
    CHECK(Hash() != hash);
    Restore();
    CHECK(Hash() == hash);
}

TEST_CASE_FIXTURE(Rewound, "timers and subscriptions come back in their order, with their handles") {
    Start(
        R"(function S:OnCreate() self.task = self:After(1, self.Ring); self.first = self:Subscribe("Damage", self.Hit) end
             function S:Ring() log "ring" end
             function S:Hit() log "first" end)");
    const Subscription between = scene->GetEvents().Subscribe<Damage>([this](const Damage&) { words += " C++"; });
    Run(R"(last = scene:Subscribe("Damage", function() log "last" end); tick = scene:Every(0.5, function() log "tick" end))");
    host->Register("Clear", [this] { scene->Clear(); });
    const auto play = [this] {
        scene->GetEvents().Publish(Damage{});
        return Frames(4);
    };
    Capture();
    const std::string played = play();
    CHECK_MENTIONS("first C++ last", played);
    CHECK_MENTIONS("ring", played);
    for (const char* change : {"me.first:Cancel(); last:Cancel(); tick:Cancel()", "hero:Destroy()", "Clear()", ""}) {
        Run(R"(late = scene:Subscribe("Damage", function() log "late" end); me:Every(0, function() log "late" end))");
        Run(change);
        Restore();
        Run("assert(me.task:IsActive() and me.first:IsActive() and last:IsActive() and not late:IsActive())");
        CHECK(play() == played);
    }
    Restore();
    Run("me.task:Cancel(); me.first:Cancel()");
    CHECK(play() == " C++ last tick tick");
    CHECK(Errors() == "");
}

TEST_CASE_FIXTURE(Rewound, "a running coroutine fails a capture, unless it is an effect") {
    Start(R"(function S:Glow() for i = 1, 9 do log(tostring(i)); WaitSeconds(0.25) end end)");
    Run("glow = me:StartCoroutine(me.Glow)");
    const std::string refusal = Refusal();
    for (const char* part : {"a.lua", "Hero", "coroutine", "Glow", "MarkAsEffect"}) {
        CHECK_MENTIONS(part, refusal);
    }
    Run("assert(glow:MarkAsEffect() == glow)");
    CHECK(Frames() == "1 2");
    Capture();
    CHECK(Frames() == "3");
    Restore();
    CHECK(Frames(2) == "4 5");
    Run("glow:Cancel(); scene:StartCoroutine(function() WaitForEvent 'Damage' end)");
    CHECK_MENTIONS("the scene", Refusal());
}

TEST_CASE_FIXTURE(Rewound, "an effect ends if a restore takes its script away") {
    Write("b.lua", R"(function S:OnCreate()
                          effect = self:Subscribe("Damage", function() log "hit" end):MarkAsEffect()
                          self:Every(0, function() log "glow" end):MarkAsEffect()
                      end)");
    Frames();
    Capture();
    host->AddScript(hero, "b.lua").Value();
    CHECK_MENTIONS("glow", Frames(2));
    Restore();
    scene->GetEvents().Publish(Damage{});
    CHECK(Frames() == "");
    Run("assert(not effect:IsActive())");
    host->AddScript(hero, "b.lua").Value(); // the scene has forgotten its type
    CHECK_MENTIONS("glow", Frames(2));
}

TEST_CASE_FIXTURE(Rewound, "an effect that waits for a task goes on waiting through a restore") {
    Start("");
    Run("local task = me:After(0.5, function() end); scene:StartCoroutine(function() WaitFor(task); log 'done' "
        "end):MarkAsEffect()");
    Capture();
    Restore();
    CHECK(Frames() == "");
    CHECK(Frames(3) == "done");
}

TEST_CASE_FIXTURE(Rewound, "a wait for a subscription ends with its entity, though a snapshot keeps it") {
    Run("task = scene:Subscribe(hero, 'Damage', print)");
    Capture();
    Run("scene:StartCoroutine(function() WaitFor(task); log 'done' end)");
    CHECK(Frames() == "");
    hero.Destroy();
    CHECK(Frames() == "done");
}

TEST_CASE("math.random is rewound and hashed, and a seed gives what it does in Lua alone") {
    lua_State* const L = luaL_newstate();
    luaL_openlibs(L);
    REQUIRE(luaL_dostring(L, "math.randomseed(7); return math.random(1000000)") == 0);
    const std::string expected = std::to_string(lua_tointeger(L, -1));
    lua_close(L);
    for (const bool trusted : {false, true}) {
        Rewound lua({.trusted = trusted});
        Rewound twin({.trusted = trusted});
        lua.Start("");
        twin.Start("");
        CHECK(lua.Hash() == twin.Hash()); // neither has been seeded or used
        lua.Run("math.randomseed(7)");
        lua.Capture();
        const std::uint64_t hash = lua.Hash();
        CHECK(lua.Show("math.random(1000000)") == expected);
        CHECK(lua.Hash() != hash);
        lua.Restore();
        CHECK(lua.Show("math.random(1000000)") == expected);
    }
}

TEST_CASE_FIXTURE(Rewound, "a restore after a reload plays on with the new code and properties") {
    Start("S.Properties = {a = 1, gone = 1} function S:OnCreate() self:Every(0, self.Tick) end function S:Tick() end");
    Capture();
    host->SetSource("a.lua", R"(return {Properties = {a = 2, b = 3}, OnReload = function() log "reload" end,
                                        Tick = function(self) log(self.a .. self.b .. tostring(self.gone)) end})")
        .Value();
    Log();
    Restore();
    CHECK(Frames() == "reload 23nil");
    Capture();
    Restore();
    CHECK(Frames() == "23nil");
}

TEST_CASE_FIXTURE(Rewound, "a restore brings back a script that has stopped since") {
    Start("function S:OnUpdate() assert(not self.bad) end");
    Capture();
    Run("me.bad = true");
    Frames();
    CHECK(!host->IsScriptRunning(hero, "a.lua"));
    Restore();
    CHECK(host->IsScriptRunning(hero, "a.lua"));
}

TEST_CASE_FIXTURE(Rewound, "a desync is placed at its entity, script and field") {
    Start("local n = 0; function S:OnUpdate() n = n + 1; self.bag = {gold = n} end");
    DesyncCheck check(*scene, catalog, 2);
    Result<> checked;
    for (int frame = 0; checked && frame < 4; ++frame) {
        checked = check.Update(0.25F);
    }
    REQUIRE(!checked);
    CHECK_MENTIONS("Hero", checked.Error().ToString());
    CHECK_MENTIONS("a.lua.self.bag.gold", checked.Error().ToString());
}

TEST_CASE_FIXTURE(Rewound, "two hosts share a scene") {
    Start("");
    Catalog own;
    LuaHost second(own);
    second.SetSource("b.lua", "return {OnUpdate = function(self) self.n = (self.n or 0) + 1; n = self.n end}").Value();
    second.AddScript(hero, "b.lua").Value();
    Frames();
    Capture();
    Frames(3);
    Restore();
    Frames();
    CHECK(second.GetGlobal<int>("n").Value() == 2);
}

TEST_CASE("a host, its lent state, a scene and a snapshot end in any order") {
    for (int order = 0; order < 256; ++order) {
        const int steps[] = {order % 4, order / 4 % 4, order / 16 % 4, order / 64};
        if ((1 << steps[0] | 1 << steps[1] | 1 << steps[2] | 1 << steps[3]) != 15) {
            continue;
        }
        Catalog catalog;
        lua_State* const L = luaL_newstate();
        std::optional<LuaHost> host(std::in_place, L, catalog);
        std::optional<Scene> scene(std::in_place);
        std::optional<Snapshot> snapshot(std::in_place);
        host->SetSource("a.lua", R"(return {OnCreate = function(self)
                                        self.t = {self:Every(0, function() end), self:Subscribe("Damage", print)}
                                    end})")
            .Value();
        host->AddScript(scene->CreateEntity(), "a.lua").Value();
        scene->Update(1.0F);
        snapshot->Capture(*scene, catalog).Value();
        snapshot->Capture(*scene, catalog).Value();
        scene->Clear();
        for (const int step : steps) {
            step == 0 ? lua_close(L) : step == 1 ? host.reset() : step == 2 ? scene.reset() : snapshot.reset();
            if (scene && snapshot) {
                snapshot->Restore(*scene);
                scene->Update(1.0F);
                (void)HashScene(*scene, catalog);
            }
        }
    }
}

TEST_CASE_FIXTURE(Rewound, "capturing and restoring again and again takes no more of Lua's memory") {
    Start("function S:OnCreate() self.t = {{}, {}}; self:Subscribe('Damage', print); self:Every(1, print) end");
    const auto used = [this] {
        for (int i = 0; i < 200; ++i) {
            Capture();
            Restore();
        }
        lua_gc(host->GetState(), LUA_GCCOLLECT);
        return host->GetMemoryUsed();
    };
    const std::size_t before = used();
    CHECK(used() <= before + 256);
}
