#include "../reflect/engine_types.hpp"
#include "lua_fixture.hpp"

#include <map>
#include <set>
#include <string>
#include <variant>

using namespace troupe;
using namespace sample;

namespace {

struct EngineLua : Lua {
    EngineLua() { DescribeEngine(catalog); }

    std::string Fault(const std::string& code) {
        const Result<> ran = Try(code);
        return ran ? "no error" : ran.Error().ToString();
    }
};

} // namespace

TEST_CASE_FIXTURE(EngineLua, "Lua calls a setter once for each write, also to a part of what its getter returns") {
    const Lens& lens = hero.AddComponent<Lens>();
    Run("lens = hero:GetComponent('Lens'); lens.zoom = lens.zoom + 1");
    CHECK(lens.GetZoom() == 2);
    CHECK(lens.changes == 1);
    Run("focus = lens.focus; focus.x = 4; lens.focus = {y = 5}; assert(focus.y == 5 and focus == lens.focus)");
    CHECK((lens.GetFocus().x == 4 && lens.GetFocus().y == 5));
    CHECK(lens.changes == 3);
    Run("table.insert(lens.subjects, hero); assert(#lens.subjects == 1 and lens.subjects[1] == hero)");
    CHECK(lens.GetSubjects() == std::vector{hero});

    CHECK_MENTIONS("Lens.zoom: a zoom is never negative.", Fault("lens.zoom = -1"));
    CHECK_MENTIONS("expected a number", Fault("focus.x = {}"));
    CHECK(lens.GetZoom() == 2);
    CHECK(lens.changes == 3);
    hero.RemoveComponent<Lens>();
    CHECK_MENTIONS("no longer has this Lens", Fault("return focus.x"));
}

TEST_CASE_FIXTURE(EngineLua, "Lua sees a converted type as what it is stored as") {
    Run("sprite = hero:AddComponent('Sprite', {texture = 'a.png', uuid = -1, source = 'art/a.kra'})");
    const Sprite& sprite = hero.GetComponent<Sprite>();
    CHECK(sprite.uuid.GetBits() == ~std::uint64_t{0});
    CHECK(sprite.source.filename() == "a.kra");
    CHECK_MENTIONS("Sprite.texture: there is no such texture.", Fault("sprite.texture = 'b.bmp'"));
    CHECK(Show("sprite") == R"(Sprite {source = "art/a.kra", texture = "a.png", uuid = -1})");
    Run("sprite.texture = ''");
    CHECK(sprite.texture.path == nullptr);
}

TEST_CASE_FIXTURE(EngineLua, "a map is read, written, counted and walked as a table is") {
    const Stash& stash = hero.AddComponent<Stash>();
    Run(R"(stash = hero:GetComponent("Stash")
        local counts = stash.counts
        counts.potion = (counts.potion or 0) + 3
        counts["a b"], counts.bread = 2, nil
        assert(#counts == 2 and counts.bread == nil and counts[nil] == nil)
        for name, count in pairs(counts) do log(name .. count); counts.potion = nil end
        stash.slots[-7] = {name = "key", owner = hero}
        key = stash.slots[-7]
        key.count = key.count + 1
        stash.trust.Blue, stash.threat[hero] = 0.5, 9
        stash.tiles[{column = 1, row = 2}] = "grass.png"
        assert(stash.tiles[{column = 1, row = 2}] == "grass.png" and stash.tiles[{column = 2}] == nil)
        local copy = ToTable(stash)
        assert(copy.slots[-7].owner == hero and copy.threat[hero] == 9 and copy.trust.Blue == 0.5)
        scene:CreateEntity("Twin"):AddComponent("Stash", copy))");
    CHECK(Log() == "a b2");
    CHECK(stash.counts == std::map<std::string, int>{{"a b", 2}});
    CHECK(stash.slots.at(-7).count == 2);
    CHECK(stash.threat.at(hero) == 9);
    CHECK(catalog.Get(scene->FindEntityByName("Twin"), "Stash").Value() == catalog.Get(hero, "Stash").Value());

    CHECK_MENTIONS("expected an integer, but found a string. This is in Stash.counts.",
                   Fault("stash.counts.new = 'many'"));
    CHECK_MENTIONS("expected a string", Fault("stash.counts = {1, 2}"));
    CHECK_MENTIONS(R"(Did you mean "Blue"?)", Fault("return stash.trust.Blu"));
    CHECK_MENTIONS("a key cannot be nil", Fault("stash.threat[nil] = 1"));
    CHECK(stash.counts == std::map<std::string, int>{{"a b", 2}});
    CHECK_MENTIONS("no longer in its Stash", Fault("stash.slots = {[1] = {}}; key.count = 1"));
    CHECK(stash.slots.size() == 1);
}

TEST_CASE_FIXTURE(EngineLua, "a set has true for each item, and takes a list too") {
    const Stash& stash = hero.AddComponent<Stash>();
    Run(R"(stash = hero:GetComponent("Stash")
        stash.tags = {"b", "c"}
        stash.tags.a, stash.tags.c, stash.seen[hero] = true, false, true
        assert(stash.tags.a == true and stash.tags.c == nil and #stash.tags == 2 and stash.seen[hero])
        for tag in pairs(stash.tags) do log(tag) end
        stash.tags = ToTable(stash.tags))");
    CHECK(Log() == "a b");
    CHECK(stash.tags == std::set<std::string>{"a", "b"});
    CHECK(stash.seen.contains(hero));
    CHECK_MENTIONS("true, false or nil", Fault("stash.tags.d = 1"));
    CHECK_MENTIONS("a set is a list", Fault("stash.tags = {d = 1}"));
}

TEST_CASE_FIXTURE(EngineLua, "a variant is a plain value, or has its alternative under that one's name") {
    const Choice& choice = hero.AddComponent<Stash>().choice;
    Run("stash = hero:GetComponent('Stash'); assert(stash.choice == nil)");
    std::string indices;
    for (const char* value : {"3", "0.5", "'text'", "hero", "nil"}) {
        Run(std::string("local value = ") + value + "; stash.choice = value; assert(stash.choice == value)");
        indices += std::to_string(choice.index());
    }
    CHECK(indices == "12360");
    Run("stash.choice = {Team = 'Blue'}; assert(stash.choice.Team == 'Blue' and stash.choice.Vec2 == nil)");
    Run("stash.choice.Vec2 = {x = 1}; held = stash.choice.Vec2; held.y = 2; for name in pairs(stash.choice) do "
        "log(name) end");
    CHECK(Log() == "Vec2");
    CHECK(std::get<Vec2>(choice).y == 2);
    CHECK_MENTIONS(R"(no alternative "Vec3". Did you mean "Vec2"?)", Fault("return stash.choice.Vec3"));
    CHECK_MENTIONS("expected a number", Fault("stash.choice = {Vec2 = {x = true}}"));
    CHECK(std::get<Vec2>(choice).x == 1);
    CHECK_MENTIONS("no longer in its Stash", Fault("stash.choice = {4, 5}; return held.x"));
    Run("stash.choice = hero:AddComponent('Transform', {position = {x = 8}}).position; assert(held.x == 8)");
}

TEST_CASE_FIXTURE(EngineLua, "a null entity is no hole in a component's list, in its copy, or in a result") {
    hero.AddComponent<Lens>().SetSubjects({Entity(), hero, Entity()});
    host->Register("Squad", [this] { return std::vector{Entity(), hero, Entity()}; });
    Run(R"(local subjects = hero:GetComponent("Lens").subjects
        for _, list in ipairs {subjects, ToTable(subjects), Squad()} do
            assert(#list == 3)
            for i, entity in ipairs(list) do log(entity:IsAlive() and entity:GetName() or tostring(i)) end
        end
        local turns = 0
        for _, entity in pairs(subjects) do turns = turns + (entity:IsAlive() and 10 or 1) end
        assert(subjects[1] == nil and turns == 12)
        hero:GetComponent("Lens").subjects = Squad())");
    CHECK(Log() == "1 Hero 3 1 Hero 3 1 Hero 3");
    CHECK(hero.GetComponent<Lens>().GetSubjects() == std::vector{Entity(), hero, Entity()});
}

TEST_CASE_FIXTURE(EngineLua, "registered functions exchange maps, sets, variants and converted types") {
    host->Register("Invert", [](const std::map<std::string, int>& map, const std::set<int>& skipped) {
        std::map<int, std::variant<int, std::string>> inverse;
        for (const auto& [name, number] : map) {
            inverse[number] = skipped.contains(number) ? std::variant<int, std::string>(0) : name;
        }
        return inverse;
    });
    CHECK(Show("Invert({a = 5, b = 7}, {7})") == R"({[5] = "a", [7] = 0})");
    CHECK(Texture::PathOf(host->RunString<Texture>("return 'a.png'").Value()) == "a.png");
    CHECK_MENTIONS("no such texture", host->RunString<Texture>("return 'a'").Error().ToString());
}

TEST_CASE_FIXTURE(EngineLua, "Lua calls a C++ script's described methods, with checked arguments") {
    const Entity entity = scene->CreateEntity("Keg");
    const Bomb& bomb = entity.AddScript<Bomb>();
    Run(R"(bomb = scene:FindEntityByName("Keg"):GetScript("Bomb")
        assert(bomb:Burn(0.5) == 2.5 and bomb:Burn(0.5) == 2 and bomb.fuse == 2)
        assert(bomb:Taunt(hero, "Run, ") == "Run, Hero!" and bomb:Throw({x = 1}).x == 2)
        bomb:Throw({}, hero))");
    CHECK(bomb.target == hero);
    CHECK_MENTIONS("Throw: it cannot go underground.", Fault("bomb:Throw({y = -1})"));
    CHECK_MENTIONS("argument 1: expected a number", Fault("bomb:Burn('long')"));
    CHECK_MENTIONS("it takes 1 arguments, but got 2", Fault("bomb:Burn(1, 2)"));
    CHECK_MENTIONS("expected a living entity", Fault("bomb:Taunt(nil, '')"));
    CHECK_MENTIONS("expected a living entity", Fault("local e = scene:CreateEntity(); e:Destroy(); bomb:Throw({}, e)"));
    CHECK_MENTIONS("call it with a colon", Fault("bomb.Burn(1)"));
    CHECK_MENTIONS("call it with a colon", Fault("bomb.Burn(hero:AddComponent('Health'), 1)"));
    CHECK_MENTIONS(R"(Did you mean "Explode"?)", Fault("bomb:Explod()"));
    CHECK(bomb.fuse == 2);
    Run("bomb:Detonate()");
    CHECK_FALSE(entity.IsAlive());
    CHECK_MENTIONS("has been destroyed", Fault("bomb:Explode()"));
}

TEST_CASE_FIXTURE(EngineLua, "Lua reads and writes a described resource, but only reads one that is const") {
    Run("assert(not scene:HasResource('Dice') and scene:TryGetResource('Dice') == nil)");
    CHECK_MENTIONS("the scene has no such resource", Fault("scene:GetResource('Dice')"));
    CHECK_MENTIONS(R"(unknown resource. Did you mean "Dice"?)", Fault("scene:HasResource('Dic')"));
    Write("player.lua", "function S:OnCreate() dice = self:GetResource('Dice'); dice.holder = self end");
    Run("scene:SetResource('Dice', {seed = 4})");
    const Entity player = Spawn("player.lua");
    Frames();
    Run("dice.seed = dice.seed + 1; dice.wins.ann = dice:Roll(4)");
    CHECK(scene->GetResource<Dice>().holder == player);
    CHECK(scene->GetResource<Dice>().wins.at("ann") == 3);

    scene->RemoveResource<Dice>();
    CHECK_MENTIONS("the scene no longer has this Dice", Fault("return dice.seed"));
    static const Dice loaded{9};
    scene->GetRegistry().BindResource(loaded);
    Run("assert(dice.seed == 9 and dice:Peek() == 9 and #dice.wins == 0)");
    for (const char* change : {"dice.seed = 1", "dice.wins.bob = 1", "dice:Roll(6)", "scene:SetResource('Dice', {})"}) {
        CHECK_MENTIONS("bound as const", Fault(change));
    }
}

TEST_CASE_FIXTURE(EngineLua, "the definitions file has the engine's types, methods and resources") {
    const std::string text = MakeLuaDefinitions(*host);
    for (const char* line :
         {"---@alias game.Texture string\n", "---@field zoom number\n", "---@field source string\n",
          "---@field slots table<integer, game.Item>\n", "---@field seen table<Entity, boolean>\n",
          "---@field choice nil|integer|number|string|(Entity?)|game.Team|{int32?: integer, float?: number,",
          "---@field Taunt fun(self: game.Bomb, arg1: Entity, arg2: string): string\n",
          "---@overload fun(self: Scene, name: \"Dice\"): game.Dice?\n"}) {
        CHECK_MENTIONS(line, text);
    }
}
