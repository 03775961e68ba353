#include "lua_fixture.hpp"

#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Route {
    Vec2 gate;
    std::vector<Vec2> stops;
};

/// Lua knows three more entities by their names. `names` lists what a loop gives first.
struct Friends : Lua {
    explicit Friends(LuaOptions options = {}) : Lua(std::move(options)) {
        Run(R"(function names(loop)
                   local list = {}
                   for entity in loop do list[#list + 1] = entity:GetName() end
                   return table.concat(list, " ")
               end)");
    }

    Entity Make(const std::string& name) {
        const Entity entity = scene->CreateEntity(name);
        host->SetGlobal(name, entity).Value();
        return entity;
    }

    std::string Names(const std::string& loop) {
        return host->RunString<std::string>("return names(" + loop + ")").Value();
    }

    Entity ann = Make("ann");
    Entity bob = Make("bob");
    Entity cat = Make("cat");
};

} // namespace

TEST_CASE_FIXTURE(Friends, "Lua and C++ share links, and Lua finds them from both ends in the order of making") {
    CHECK(Show("{ann:GetTarget 'Likes', ann:TryGetLink('Likes', bob), ann:Unlink 'Likes'}") == "{[3] = 0}");
    CHECK(Names("scene:EachLink 'Likes'").empty());
    Run("ann:Link('Likes', cat, {amount = 0.5, since = hero})");
    ann.Link<Likes>(bob, 2.0F);
    Run("bob:Link('Loves', cat).amount = 3");
    CHECK(ann.TryGetLink<Likes>(cat)->since == hero);
    CHECK(bob.TryGetLink<Likes>(cat)->amount == 3);
    CHECK(Show("ann:TryGetLink('Likes', bob)") == "Likes {amount = 2.0}");
    CHECK(Show("ann:GetTarget 'Likes' == cat") == "true");
    cat.SetEnabled(false);
    CHECK(Names("ann:EachTarget 'Likes'") == "cat bob");
    CHECK(Names("cat:EachSource 'Likes'") == "ann bob");
    Run("for a, b, likes in scene:EachLink 'Likes' do log(a:GetName() .. b:GetName() .. likes.amount) end");
    CHECK(Log() == "anncat0.5 annbob2.0 bobcat3.0");
    Run("cat:EachSource('Likes', function(_, likes) likes.amount = 7 end)");
    CHECK(ann.TryGetLink<Likes>(cat)->amount == 7);
}

TEST_CASE_FIXTURE(Friends, "linking again from Lua changes only the given fields, and an enum's link is a value") {
    ann.Link<Likes>(bob, 1.0F, cat);
    Run("ann:Link('Likes', bob) ann:Link('Likes', bob, {}) ann:Link('Likes', bob, {since = hero})");
    CHECK(ann.TryGetLink<Likes>(bob)->amount == 1);
    CHECK(ann.TryGetLink<Likes>(bob)->since == hero);
    CHECK(Show("{ann:Link('Stance', bob), ann:Link('Stance', cat, 'Friendly')}") == R"({"Wary", "Friendly"})");
    Run("for _, stance in ann:EachTarget 'Stance' do log(stance) end");
    CHECK(Log() == "Wary Friendly");
}

TEST_CASE_FIXTURE(Friends, "Unlink removes one link or all, and a nil target is not taken for all") {
    for (const Entity target : {hero, bob, cat}) {
        ann.Link<Likes>(target);
    }
    CHECK(Show("{ann:Unlink('Likes', bob), ann:Unlink('Likes', bob), ann:Unlink('Likes', nil)}") ==
          "{true, false, false}");
    CHECK(Show("ann:TryGetLink('Likes', nil)") == "nil");
    CHECK(Show("ann:Unlink 'Likes'") == "2");
    CHECK(LinksIn<Likes>(*scene).empty());
    ann.Destroy();
    CHECK(Show("{ann:Unlink 'Likes', ann:Unlink('Likes', bob), bob:TryGetLink('Likes', ann)}") == "{0, false}");
}

TEST_CASE_FIXTURE(Friends, "a script's self links, and its kind's rules hold") {
    Write("sword.lua", "function S:OnCreate() self:Link('OwnedBy', ann) self:Link('OwnedBy', bob) "
                       "cat:Link('Likes', self) for _ in self:EachLink 'OwnedBy' do log 'one' end end");
    const Entity sword = Spawn("sword.lua", "sword");
    CHECK(Frames() == "one");
    CHECK(LinksIn<Likes>(*scene) == "cat>sword");
    Run("ann:Destroy()");
    CHECK(sword.IsAlive());
    Run("bob:Destroy()");
    CHECK_FALSE(sword.IsAlive());
}

TEST_CASE_FIXTURE(Friends, "a reference to a link's data never reaches another link, and says when its own has gone") {
    catalog.AddLink<Route>("Route").Field("gate", &Route::gate).Field("stops", &Route::stops);
    Run("route = ann:Link('Route', bob, {stops = {{x = 1}}}); gate, stop = route.gate, route.stops[1]; gate.x = 4");
    CHECK(ann.TryGetLink<Route>(bob)->gate.x == 4);
    Run("route.stops[1] = nil");
    CHECK_ERROR("this item is no longer in its Route.", Try("return stop.x"));
    ann.Unlink<Route>(bob);
    ann.Link<Route>(cat); // in the same memory
    for (const char* use : {"return route.gate", "gate.x = 1", "ToTable(route)", "hero:Link('Route', cat, route)"}) {
        CHECK_ERROR(R"(the Route link from entity 1 ("ann") to entity 2 ("bob") has gone.)", Try(use));
    }
    CHECK(Show("route") == "a link that is gone");
    ann.Link<Route>(bob).gate.x = 9;
    CHECK(Show("gate.x") == "9.0");
    bob.Destroy();
    ann.Link<Route>(scene->CreateEntity()); // in the same slot
    CHECK_ERROR("to dead entity 2 has gone.", Try("return gate.x"));
    Run("route = ann:TryGetLink('Route', cat)");
    ann.Unlink<Route>();
    scene->GetRegistry().Compact();
    CHECK_ERROR("has gone.", Try("return route.gate"));
    scene.reset();
    CHECK_ERROR("this link's scene has been destroyed.", Try("return route.gate"));
}

TEST_CASE_FIXTURE(Friends, "what C++ takes for misuse of a link is a Lua error, and changes nothing") {
    Scene other;
    host->SetGlobal("stranger", other.CreateEntity()).Value();
    cat.Destroy();
    CHECK_ERROR(R"(Link: unknown kind of link "Lieks". Did you mean "Likes"?)", Try("ann:Link('Lieks', bob)"));
    for (const char* call : {"ann:Unlink 'Health'", "ann:Unlink('Health', nil)", "ann:TryGetLink('Health', bob)",
                             "ann:GetTarget 'Health'", "ann:EachSource 'Health'", "scene:EachLink 'Health'"}) {
        CHECK_ERROR("unknown kind of link", Try(call));
    }
    CHECK_ERROR("expected the name of a kind of link", Try("ann:Link(bob)"));
    CHECK_ERROR("expected an entity, but got nil", Try("ann:Link('Likes', nil)"));
    CHECK_ERROR("the target is dead", Try("ann:Link('Likes', cat)"));
    for (const char* call : {"cat:Link('Likes', ann)", "cat:GetTarget 'Likes'", "cat:EachTarget 'Likes'"}) {
        CHECK_ERROR("has been destroyed", Try(call));
    }
    for (const char* call : {"ann:Link('Likes', stranger)", "ann:Unlink('Likes', stranger)",
                             "ann:TryGetLink('Likes', stranger)", "ann:Link('Likes', bob, {since = stranger})"}) {
        CHECK_ERROR("another scene", Try(call));
    }
    CHECK_ERROR(R"(Did you mean "amount"?)", Try("ann:Link('Likes', bob, {amont = 1})"));
    CHECK_ERROR("nobody is that disliked", Try("ann:Link('Likes', bob, {amount = -101})"));
    CHECK_ERROR("expected a function", Try("ann:EachTarget('Likes', bob)"));
    CHECK_ERROR(R"(Did you mean GetTarget("Likes")?)", Try("return ann.Likes"));
    CHECK_ERROR("unknown component", Try("ann:AddComponent 'Likes'"));
    Write("last.lua", "function S:OnDestroy() log(select(2, pcall(self.Link, self, 'Likes', ann))) "
                      "log(select(2, pcall(ann.Link, ann, 'Likes', self))) end");
    const Entity last = Spawn("last.lua");
    Frames();
    last.Destroy();
    const std::string said = Log();
    CHECK_MENTIONS("the entity is being destroyed", said);
    CHECK_MENTIONS("the target is dead or being destroyed", said);
    CHECK(LinksIn<Likes>(*scene).empty());
}

TEST_CASE_FIXTURE(Friends, "a Lua loop passes over links that are made meanwhile, or removed before their turn") {
    const Entity dog = Make("dog");
    for (const Entity target : {hero, bob, cat, dog, ann}) {
        ann.Link<Likes>(target);
    }
    Run(R"(for target in ann:EachTarget "Likes" do
               log(target:GetName())
               if target == hero then
                   hero:Destroy()
                   ann:Unlink("Likes", bob)
                   ann:Link("Likes", bob)
                   cat:Destroy()
                   ann:Link("Likes", scene:CreateEntity "new")
                   ann:Link("Likes", dog, {amount = 1})
               end
           end)");
    CHECK(Log() == "Hero dog ann");
    Run("scene:EachLink('Likes', function(source) log 'once' source:Destroy() end)");
    CHECK(Log() == "once");
}

TEST_CASE_FIXTURE(Friends, "a Lua loop may fail, wait or outlive its scene, and holds nothing open") {
    ann.Link<Likes>(bob);
    ann.Link<Likes>(cat);
    CHECK_ERROR("slip", Try("ann:EachTarget('Likes', function() error 'slip' end)"));
    Run(R"(local function greet(target) log(target:GetName()) WaitNextFrame() end
           scene:StartCoroutine(function()
               ann:EachTarget("Likes", greet)
               for target in ann:EachTarget "Likes" do greet(target) end
           end)
           kept = ann:EachTarget "Likes")");
    CHECK_FALSE(detail::WorldOf(scene->GetRegistry()).gate.IsHeld());
    CHECK(Frames(6) == "bob cat bob cat");
    CHECK(Errors().empty());
    scene.reset();
    Run("scene, hero, ann, bob, cat = nil");
    lua_gc(host->GetState(), LUA_GCCOLLECT);
    CHECK(Names("kept").empty());
}

TEST_CASE("listing links and searching for one are charged to the instruction limit") {
    Friends lua({.instructionLimit = 200'000});
    for (int i = 0; i < 1000; ++i) {
        const Entity middle = lua.scene->CreateEntity();
        lua.ann.Link<Likes>(middle);
        middle.Link<Likes>(lua.bob);
    }
    for (const std::string call : {"ann:EachTarget 'Likes'", "bob:EachSource 'Likes'", "scene:EachLink 'Likes'",
                                   "ann:TryGetLink('Likes', bob)", "ann:Unlink('Likes', bob)"}) {
        CAPTURE(call);
        CHECK_ERROR("ran past the limit", lua.Try("n = 0 while true do n = n + 1; " + call + " end"));
        CHECK(lua.host->GetGlobal<int>("n").Value() < 400);
    }
}

TEST_CASE_FIXTURE(Friends, "the definitions file and the console know the kinds of link") {
    const std::string text = MakeLuaDefinitions(*host);
    CHECK_MENTIONS("---@class game.Likes\n---@field amount number\n", text);
    CHECK_MENTIONS("(self: Entity, kind: \"Likes\", target: Entity, fields?: any): game.Likes\n", text);
    CHECK_MENTIONS("(self: Entity, kind: \"Stance\", target: Entity?): game.Stance?\n", text);
    CHECK_MENTIONS("(self: Entity, kind: \"OwnedBy\"): Entity?\n", text);
    CHECK_MENTIONS("(self: Scene, kind: \"Likes\", body?: function): fun(): Entity, Entity, game.Likes\n", text);
    using Lines = std::vector<std::string>;
    const LuaConsole console(*host);
    CHECK(console.Complete("ann:Unl") == Lines{"ann:Unlink"});
    CHECK(console.Complete("ann:Link(\"L") == Lines{"ann:Link(\"Likes"});
    CHECK(console.Complete("scene:EachLink '").size() == 3);
    CHECK(console.Complete("print('Li").empty());
    CHECK(console.Complete("'Li").empty());
}
