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
    CHECK_MENTIONS(R"(---@overload fun(self: Owner, clock: "UnscaledTime", body: function, ...: any): Task)",
                   MakeLuaDefinitions(*host));
}
