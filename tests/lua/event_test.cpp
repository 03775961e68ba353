#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Lua, "typed events go both ways, general or addressed") {
    Write("ear.lua", R"(
        function S:OnCreate()
            self:Subscribe("Damage", function(_, hit, target) log("any" .. hit.amount .. tostring(target == hero)) end)
            self:Subscribe(self.entity, "Damage", self.OnHit)
        end
        function S:OnHit(hit) log("own" .. hit.amount .. hit.source:GetName()) return hit.amount > 5 and "Stop" end)");
    const Entity ear = Spawn("ear.lua");
    scene->Start();
    std::vector<Damage> heard;
    const Subscription listener =
        scene->GetEvents().Subscribe<Damage>([&](const Damage& hit) { heard.push_back(hit); });
    scene->GetEvents().Publish(ear, Damage{9, hero});
    CHECK(Log() == "any9false own9Hero");
    CHECK(heard.empty());

    Run("scene:Publish(hero, 'Damage', {source = hero}); scene:Enqueue('Damage', {amount = 3})");
    CHECK(Log() == "any1true");
    CHECK(Frames() == "any3false");
    REQUIRE(heard.size() == 2);
    CHECK((heard[0].source == hero && heard[1].amount == 3));

    ear.SetEnabled(false);
    Run("scene:Publish 'Damage'");
    ear.SetEnabled(true);
    catalog.Remove(ear, "ear.lua").Value();
    Run("scene:Publish 'Damage'");
    CHECK(Log().empty());
}

TEST_CASE_FIXTURE(Lua, "named events go both ways, in one queue with typed ones") {
    Run(R"(DeclareEvent("Opened", {door = "", force = 0.0, by = NoEntity})
           task = scene:Subscribe("Opened", function(event) log(event.door .. event.force) end)
           scene:Subscribe("Damage", function() log "damage" end)
           scene:Enqueue("Opened", {door = "cellar", force = 2, by = hero})
           scene:Enqueue("Damage"))");
    EntityId by;
    const Subscription listener =
        host->GetNamedEvents()
            .Subscribe(scene->GetEvents(), "Opened", [&](const NamedEvent& event) { by = event.Get<EntityId>("by"); })
            .Value();
    CHECK(Frames() == "cellar2.0 damage");
    CHECK(by == hero.GetId());
    host->GetNamedEvents().Publish(scene->GetEvents(), "Opened", {{"door", "attic"}}).Value();
    Run("task:Cancel(); scene:Publish 'Opened'; assert(not task:IsActive())");
    CHECK(Log() == "attic0.0");

    CHECK_ERROR("unknown event \"Opend\". Did you mean \"Opened\"?", Try("scene:Publish 'Opend'"));
    CHECK_ERROR("unknown event \"Damge\". Did you mean \"Damage\"?", Try("scene:Subscribe('Damge', print)"));
    CHECK_ERROR("Did you mean \"door\"?", Try("scene:Publish('Opened', {dor = 'x'})"));
    CHECK_ERROR("Damage.amount: expected an integer", Try("scene:Publish('Damage', {amount = 1.5})"));
}

TEST_CASE_FIXTURE(Lua, "an error in a handler stops the listener, and not the one that published") {
    Write("ear.lua", "function S:OnCreate() self:Subscribe('Damage', function() error 'deaf' end) end");
    Spawn("ear.lua");
    scene->Start();
    Run("scene:Subscribe('Damage', function() error 'mute' end); scene:Publish 'Damage'; scene:Publish 'Damage'");
    CHECK(errors.size() == 2);
}

TEST_CASE_FIXTURE(Lua, "an event hook subscribes the scripts that have it") {
    host->AddEventHook("OnDamage", "Damage");
    Write("victim.lua", "function S:OnDamage(hit) log(self:GetName() .. hit.amount) end");
    const Entity a = Spawn("victim.lua", "a");
    Spawn("victim.lua", "b");
    scene->Start();
    scene->GetEvents().Publish(a, Damage{4, {}});
    CHECK(Log() == "a4");
    CHECK_MISUSE("unknown event", host->AddEventHook("OnNothing", "Nothing"));
}

TEST_CASE_FIXTURE(Lua, "ClearEvents drops what is queued") {
    Run(R"(scene:Subscribe("Damage", function(hit) log("hit" .. hit.amount) end)
           scene:Enqueue("Damage", {amount = 1})
           scene:ClearEvents()
           scene:Enqueue("Damage", {amount = 2}))");
    CHECK(Frames() == "hit2");
}
