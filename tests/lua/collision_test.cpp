#include "../box2d/physics_fixture.hpp"
#include "lua_fixture.hpp"

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Lua, "a Lua script hears its contacts, and may destroy what it hit") {
    DescribePhysics(catalog);
    host->AddEventHook("OnCollisionEnter", "CollisionEnter");
    host->AddEventHook("OnCollisionExit", "CollisionExit");
    Write("crate.lua", R"(
        function S:OnCollisionEnter(hit)
            local name = hit.other:GetName()
            log("enter-" .. name)
            if name == "coin" then hit.other:Destroy() else self:GetComponent("RigidBody").velocity.y = 20 end
        end
        function S:OnCollisionExit(hit)
            if hit.other and hit.other:IsAlive() then log("exit-" .. hit.other:GetName()) end
        end)");
    test::Simulation world;
    const Entity coin = world.Zone("coin", 0, 2);
    host->AddScript(world.Crate("crate", 0, 4), "crate.lua").Value();
    world.Ticks(90);
    CHECK(Log() + Errors() == "enter-coin enter-floor exit-floor");
    CHECK(!coin.IsAlive());
}
