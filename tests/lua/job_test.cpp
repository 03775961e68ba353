#include "../support/warnings.hpp"
#include "lua_fixture.hpp"

#include <memory>
#include <string>

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Lua, "timers run on scene time, and end with their script") {
    Write("clock.lua", R"(
        function S:OnCreate()
            self:After(0.5, function(me) log("once" .. me:GetName()) end)
            self.tick = self:Every(0.25, self.Tick)
            self:After(0.25, function() log "never" end):Cancel()
        end
        function S:Tick() log "tick" end)");
    const Entity clock = Spawn("clock.lua", "!");
    scene->Start();
    CHECK(Frames(3) == "tick once! tick tick");
    scene->SetPaused(true);
    CHECK(Frames(3).empty());
    scene->SetPaused(false);
    clock.Destroy();
    CHECK(Frames(3).empty());
}

TEST_CASE_FIXTURE(Lua, "a coroutine waits for time, frames, conditions, events and other coroutines") {
    Write("play.lua", R"(
        function S:OnCreate() self:StartCoroutine(self.Act, "go") end
        function S:Act(word)
            log(word)
            WaitSeconds(0.5)
            log("dt" .. WaitNextFrame())
            coroutine.yield()
            WaitUntil(function() return ready end)
            for _ = 1, 2 do log("hit" .. WaitForEvent(self.entity, "Damage").amount) end
            WaitFor(self:StartCoroutine(function() WaitSeconds(0.5) log "inner" end))
            log "end"
        end)");
    const Entity actor = Spawn("play.lua");
    scene->Start();
    CHECK(Frames(2) == "go");
    CHECK(Frames(5) == "dt0.25");
    scene->GetEvents().Publish(actor, Damage{1, {}});
    Run("ready = true");
    Frames();
    for (const Entity target : {hero, actor, actor, actor}) {
        scene->GetEvents().Publish(target, Damage{target == actor ? 2 : 3, {}});
    }
    CHECK(Log() == "hit2 hit2");
    CHECK(Frames(4) == "inner end");
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "a coroutine that destroys its owner goes no further than its next wait") {
    Write("doom.lua", "function S:OnCreate() self:StartCoroutine(function() WaitNextFrame() self:Destroy() log 'gone' "
                      "WaitNextFrame() log 'never' end) end");
    Spawn("doom.lua");
    CHECK(Frames(5) == "gone");
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "an error in a coroutine has its line, and waiting outside one is an error") {
    Write("slip.lua", "function S:OnCreate() self:StartCoroutine(function()\n WaitNextFrame()\n error 'oops' end) end");
    Spawn("slip.lua");
    Frames(3);
    CHECK_MENTIONS("slip.lua:3: oops\nslip.lua has stopped", Errors());
    CHECK_ERROR("only a function that was given to StartCoroutine", Try("WaitSeconds(1)"));
    Run("scene:StartCoroutine(function() coroutine.wrap(WaitNextFrame)() end)");
    CHECK_MENTIONS("only a function that was given to StartCoroutine", Errors());
}

TEST_CASE_FIXTURE(Lua, "a callback that was registered from a coroutine outlives it") {
    LuaFunction kept;
    host->Register("keep", [&](LuaFunction function) { kept = std::move(function); });
    Run(R"(coroutine.wrap(function()
               keep(function(n) return n + 1 end)
               scene:Subscribe("Damage", function() log "heard" end)
               scene:After(0, function() log "timed" end)
           end)())");
    lua_gc(host->GetState(), LUA_GCCOLLECT);
    scene->GetEvents().Publish(Damage{});
    CHECK(Frames(2) == "heard timed");
    CHECK(kept.Call<int>(1).Value() == 2);
}

TEST_CASE_FIXTURE(Lua, "scripts that come and go, with their timers and listeners, leave nothing behind") {
    Write("spark.lua", "function S:OnCreate() self:Subscribe('Damage', print); self:After(0, self.Destroy); "
                       "self:StartCoroutine(function() WaitSeconds(9) end) end");
    const auto churn = [&] {
        for (int i = 0; i < 300; ++i) {
            Spawn("spark.lua");
            Frames();
        }
        lua_gc(host->GetState(), LUA_GCCOLLECT);
        return host->GetMemoryUsed();
    };
    const std::size_t first = churn();
    CHECK(churn() <= first + 1000);
    CHECK(scene->GetRegistry().Size() <= 3);
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "a coroutine that waits inside a loop over entities holds nothing open") {
    const auto token = std::make_shared<int>();
    for (const Entity entity : {hero, scene->CreateEntity()}) {
        entity.AddComponent<Health>();
    }
    hero.AddComponent<std::shared_ptr<int>>(token);
    Run(R"(scene:StartCoroutine(function()
               for _, entity in ipairs(scene:FindEntitiesWith "Health") do log "visit" WaitNextFrame() end
           end))");
    hero.Destroy();
    CHECK(token.use_count() == 1); // an open loop would put off the destructor
    CHECK(Frames(3) == "visit visit");

    host->Register("each", [&](const LuaFunction& visit) {
        Result<> visited;
        scene->Each([&](const Health&) { visited = visit.Call(); });
        return visited;
    });
    Run("scene:StartCoroutine(each, WaitNextFrame)");
    CHECK_MENTIONS("only a function that was given to StartCoroutine", Errors());
}

TEST_CASE_FIXTURE(Lua, "tasks on unscaled time go on during a pause, and ignore the time scale") {
    Write("menu.lua", R"(
        function S:OnCreate()
            self:After(0.25, function() log "scaled" end)
            self:After("UnscaledTime", 0.5, function() log("once" .. self:GetUnscaledTime()) end)
            self.scene:Every("UnscaledTime", 1.5, function() log "tick" end)
            self:StartCoroutine("UnscaledTime", self.Fade, "a", "b")
        end
        function S:Fade(...)
            log(table.concat {...})
            WaitSeconds(0.75)
            log("dt" .. WaitNextFrame())
            WaitUntil(function() return self:GetUnscaledTime() > 1 end)
            log "faded"
        end)");
    Spawn("menu.lua");
    scene->Start();
    SUBCASE("paused") {
        scene->SetPaused(true);
    }
    SUBCASE("slowed") {
        scene->SetTimeScale(0.01F);
    }
    CHECK(Frames(6) == "ab once0.5 dt0.25 faded tick");
    CHECK(Errors().empty());
    CHECK_ERROR(R"(unknown clock "Unscaled")", Try("scene:After('Unscaled', 1, print)"));
    CHECK_MENTIONS(R"(---@overload fun(self: Owner, clock: Clock, body: function, ...: any): Task)",
                   MakeLuaDefinitions(*host));
}

TEST_CASE_FIXTURE(Lua, "a task runs in the phase that it names, and so do all of a coroutine's waits") {
    Write("phased.lua", R"(
        function S:OnFixedUpdate() phase = "fixed" end
        function S:OnUpdate() phase = "update" end
        function S:OnLateUpdate() phase = "late" end
        function S:Note() log(phase) end
        function S:Act()
            WaitSeconds(0.25) self:Note()
            log(tostring(WaitNextFrame())) self:Note()
            local start = self:GetTime()
            WaitUntil(function() return self:GetTime() > start end) self:Note()
            WaitFor(self:After(0.25, function() end)) self:Note()
        end)");
    scene->SetFixedStep(0.125);
    Spawn("phased.lua");
    Frames(2);
    Run("me = scene:FindEntityWith('phased.lua'):GetScript 'phased.lua'");
    const auto after = [&](const std::string& code) { return Run(code), Frames(8); };
    CHECK(after("me:After(0.25, me.Note, 'FixedUpdate')") == "fixed");
    CHECK(after("me:After('LateUpdate', 0.25, me.Note)") == "late");
    CHECK(after("me:After(0.25, me.Note, 'Update')") == "update");
    CHECK(after("me:StartCoroutine('FixedUpdate', me.Act)") == "fixed 0.125 fixed fixed fixed");
    CHECK(after("me:StartCoroutine('LateUpdate', me.Act)") == "late 0.25 late late late");
    Run("me:Every(0, me.Note, 'FixedUpdate')");
    CHECK(Frames() == "fixed fixed");
    CHECK(Errors().empty());
    CHECK_ERROR("one clock", Try("scene:After('UnscaledTime', 1, print, 'FixedUpdate')"));
    CHECK_MENTIONS(R"(After ignores argument 3. Only a clock may follow the action. A clock is "FixedUpdate")",
                   test::WarningsOf([&] { Run("scene:After(1, print, 'Fixed')"); }));
}

TEST_CASE("WaitFor resumes in the frame in which asking in every frame would, however the task ends") {
    const char* const tasks[] = {
        "scene:After(0.5, nothing)",
        "scene:After(0.5, nothing, 'FixedUpdate')",
        "scene:After(0.5, nothing, 'LateUpdate')",
        "scene:StartCoroutine(function() for _ = 1, 3 do WaitNextFrame() end end)",
        "scene:StartCoroutine(function() WaitSeconds(0.25) WaitNextFrame() error() end)",
        "scene:StartCoroutine(function() WaitFor(scene:After(0.5, nothing)) end)",
        "scene:StartCoroutine(function() WaitForEvent(hero, 'Damage') end)",
        "scene:StartCoroutine(function() WaitFor(scene:Subscribe(hero, 'Damage', nothing)) end)",
        "scene:Subscribe(hero, 'Damage', nothing)",
        "owner:Every(1, nothing)",
        "owner:StartCoroutine(function() WaitSeconds(0.25) error() end)",
        "owner:StartCoroutine(function() WaitSeconds(9) end)",
        "require 'rules'"};
    const char* const ends[] = {"nothing()",
                                "task:Cancel()",
                                "hero:Destroy()",
                                "hero:DestroyLater()",
                                "hero:RemoveScript 'owner.lua'",
                                "scene:Publish(hero, 'Damage')",
                                "Reload()"};
    const char* const moments[] = {"OnFixedUpdate", "OnUpdate", "OnLateUpdate"};
    int resumed = 0;
    int number = 0;
    for (const std::string task : tasks) {
        for (const std::string end : ends) {
            const std::string moment = moments[number++ % 3];
            CAPTURE(task);
            CAPTURE(end);
            CAPTURE(moment);
            const auto frameOf = [&](const std::string& wait) {
                Lua lua;
                const std::string rules = "return scene:Every(9, nothing)";
                lua.host->Register("Reload", [&] { return lua.host->SetSource("rules.lua", rules); });
                lua.Write("owner.lua", "");
                lua.Write("ender.lua", std::string("function S:")
                                           .append(moment)
                                           .append("() if frame == 3 then ")
                                           .append(end)
                                           .append(" end end"));
                lua.Spawn("ender.lua");
                lua.Run("function nothing() end Reload() owner = hero:AddScript 'owner.lua'");
                lua.scene->SetFixedStep(0.25);
                lua.Frames();
                lua.Run("WaitFor = " + wait);
                lua.Run("task = " + task + " scene:StartCoroutine(function() WaitFor(task) log(tostring(frame)) end)");
                std::string log;
                for (int frame = 1; frame <= 6; ++frame) {
                    lua.host->SetGlobal("frame", frame).Value();
                    log += lua.Frames();
                }
                return log;
            };
            const std::string expected = frameOf("function(it) while it:IsActive() do WaitNextFrame() end end");
            CHECK(frameOf("WaitFor") == expected);
            resumed += expected.empty() ? 0 : 1;
        }
    }
    CHECK(resumed > 50);
}

TEST_CASE("WaitFor runs no Lua while it waits, and sees a Clear that ends only the other task") {
    Lua lua({.instructionLimit = 0, .trusted = true});
    Scene other;
    lua.host->SetGlobal("other", other).Value();
    lua.Run(R"(local task = other:After(9, print)
           scene:StartCoroutine(function()
               calls = 0
               debug.sethook(function() calls = calls + 1 end, "c")
               WaitFor(task)
               log "done"
           end)
           calls = 0)");
    CHECK(lua.Frames(20).empty());
    CHECK(lua.Show("calls") == "0");
    other.Clear();
    CHECK(lua.Frames() == "done");
}

TEST_CASE_FIXTURE(Lua, "a coroutine in WaitFor stands still while its entity is disabled or its script has stopped") {
    const std::string source = R"(
        local S = {}
        function S:OnStart() self:StartCoroutine(function() WaitFor(scene:After(0.5, function() end)) log "on" end) end
        function S:OnUpdate() assert(not broken) end
        return S)";
    host->SetSource("patient.lua", source).Value();
    const Entity patient = Spawn("patient.lua");
    Frames();
    SUBCASE("disabled") {
        patient.SetEnabled(false);
        CHECK(Frames(6).empty());
        patient.SetEnabled(true);
    }
    SUBCASE("stopped") {
        Run("broken = true");
        CHECK(Frames(6).empty());
        Run("broken = false");
        host->SetSource("patient.lua", source).Value();
    }
    CHECK(Frames() == "on");
    CHECK(Try("local task = scene:After(1, print) task:Cancel() WaitFor(task)"));
    CHECK_ERROR("WaitFor: expected a task, but got nil", Try("WaitFor(nil)"));
}

TEST_CASE_FIXTURE(Lua, "the condition of WaitUntil may itself wait") {
    Run(R"(local n = 0
           scene:StartCoroutine(function()
               WaitUntil(function() WaitSeconds(0.5) n = n + 1 log(tostring(n)) return n == 2 end)
               log "end"
           end))");
    CHECK(Frames(4) == "1");
    CHECK(Frames() == "2 end");
}
