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

TEST_CASE_FIXTURE(Lua, "a Lua script asks physics what is where, and makes a joint that breaks") {
    DescribeAllPhysics(catalog);
    Write("lamp.lua", R"(
        function S:OnStart()
            local physics = self:GetResource("Physics")
            physics:Sync()
            local top, bottom = {x = 0, y = 9}, {x = 0, y = -9, angle = 0}
            log(physics:RayCast(top, bottom).entity:GetName())
            log(physics:RayCast(top, bottom, {ignore = self}).entity:GetName())
            log(tostring(physics:RayCast(top, {x = 1, y = 9})))
            for _, hit in ipairs(physics:RayCastAll(top, bottom, {sensors = true})) do log(hit.entity:GetName()) end
            log(physics:Overlap({radius = 0.1}, {x = 0, y = 2}, {sensors = true})[1]:GetName())
            log(string.format("%.2f", physics:ShapeCast({width = 1, height = 1}, {x = 5, y = 1}, {x = 5, y = 0}).fraction))
            log(tostring(physics:GetInterpolatedPose(self).y))
            log(tostring(pcall(physics.Overlap, physics, {radius = -1}, top)))

            self:AddComponent("RevoluteJoint", {toWorld = true, motor = {speed = 1}, breakForce = 50})
            self:AddComponent("PolygonCollider", {points = {{x = 0, y = 0}, {x = 1, y = 0}, {x = 0, y = 1}}})
            self:Subscribe(self.entity, "JointBreak", function(_, broken) log(broken.kind) end)
            self:After(0.5, function()
                self:GetComponent("RevoluteJoint").motor.speed = 0
                self:GetComponent("RigidBody").impulse.y = -100
            end)
        end)");
    test::Simulation world;
    world.Zone("coin", 0, 2);
    const Entity lamp = world.Crate("lamp", 0, 4);
    host->AddScript(lamp, "lamp.lua").Value();
    world.Ticks(25);
    CHECK(Log() + Errors() == "lamp floor nil lamp coin floor coin 0.50 4.0 false");
    CHECK(test::Simulation::IsNear(test::Simulation::BodyOf(lamp).angularVelocity, 1));
    world.Ticks(30);
    CHECK(Log() + Errors() == "Revolute");
}
