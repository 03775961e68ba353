#include "../support/support.hpp"
#include "engine_types.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

using Object = DataValue::Object;
using List = DataValue::List;

struct Engine {
    EngineCatalog catalog;
    Scene scene;
    Entity ann = scene.CreateEntity("Ann");
    Entity bob = scene.CreateEntity("Bob");
};

/// Its setter refuses by what no field holds.
struct Door {
    [[nodiscard]] bool IsOpen() const { return open; }
    Result<> SetOpen(bool wanted) {
        return locked ? DataError{"", 0, "", "it is locked."} : (open = wanted, Result<>());
    }

    int width = 1;
    bool open = false;
    bool locked = false;
};

struct Serial {
    explicit Serial(int given) : number(given) {}
    int number;
};

struct Ticket {
    Serial serial{1};
    std::map<float, std::unique_ptr<int>> owned;
    std::map<double, int> byTime;
    std::variant<int, int, std::vector<float>> twice;
};

} // namespace

template <>
inline constexpr bool troupe::CanCopy<Ticket> = false;

TEST_CASE_FIXTURE(Engine, "descriptions give the kinds, keys, alternatives and methods of an engine's types") {
    using Kind = TypeDescription::Kind;
    const TypeDescription& stash = *catalog.Find("Stash");
    const TypeDescription& tiles = *stash.FindField("tiles")->type;
    CHECK((tiles.kind == Kind::Map && tiles.key == catalog.Find<Cell>() && tiles.element == catalog.Find<Texture>()));
    CHECK((tiles.element->kind == Kind::Converted && tiles.element->element->kind == Kind::String));
    CHECK(stash.FindField("tags")->type->kind == Kind::Set);
    CHECK(catalog.Find("Lens")->FindField("focus")->type->element == catalog.Find<Vec2>());
    std::string names;
    for (const TypeDescription::Field& alternative : stash.FindField("choice")->type->alternatives) {
        names += alternative.name + " ";
    }
    CHECK(names == "none int32 float string Vec2 Item entity list<int32> Team ");
    const TypeDescription::Method& method = *catalog.Find("Bomb")->FindMethod("Throw");
    CHECK((method.parameters.size() == 2 && method.result == catalog.Find<Vec2>()));
    CHECK(catalog.GetNames(TypeDescription::Role::Resource) == std::vector<std::string>{"Dice"});
}

TEST_CASE_FIXTURE(Engine, "a description that could not work is misuse") {
    const auto door = catalog.AddComponent<Door>("Door").Field("width", &Door::width);
    const auto number = [](const Serial& serial) { return serial.number; };
    CHECK_MISUSE("has fields or values already", door.As<int>(&Door::width, [](int) { return Door(); }));
    CHECK_MISUSE("is empty or taken", door.Method<&Door::IsOpen>("width"));
    CHECK_MISUSE("Door.serial holds a",
                 door.Field("serial", [](const Door&) { return Serial(1); }, [](Door&, Serial) {}));
    const auto serial = catalog.AddType<Serial>("Serial");
    CHECK_MISUSE("stored as itself", serial.As<Serial>([](Serial s) { return s; }, [](Serial s) { return s; }));
    serial.As<int>(number, [](int given) { return Serial(given); });
    CHECK_MISUSE("stored As another type already", serial.Field("number", &Serial::number));
    TypeCatalog other;
    CHECK_MISUSE("only those have methods", other.AddType<Door>("Door").Method<&Door::IsOpen>("IsOpen"));
    CHECK_MISUSE("Bomb.Throw takes a", other.AddScript<Bomb>("Bomb").Method<&Bomb::Throw>("Throw"));
    CHECK_MISUSE("Stash.slots holds a", other.AddComponent<Stash>("Stash").Field("slots", &Stash::slots));
}

TEST_CASE_FIXTURE(Engine,
                  "types that cannot be default-constructed or copied are converted, and exceptions are bad data") {
    catalog.AddType<Serial>("Serial").As<std::string>(
        [](const Serial& serial) { return std::to_string(serial.number); },
        [](const std::string& text) { return Serial(std::stoi(text)); });
    catalog.AddType<std::unique_ptr<int>>("Owned").As<std::optional<int>>(
        [](const std::unique_ptr<int>& owned) { return owned ? std::optional(*owned) : std::nullopt; },
        [](std::optional<int> value) { return value ? std::make_unique<int>(*value) : nullptr; });
    catalog.AddComponent<Ticket>("Ticket")
        .Field("serial", &Ticket::serial)
        .Field("owned", &Ticket::owned)
        .Field("byTime", &Ticket::byTime)
        .Field("twice", &Ticket::twice);
    const DataValue fields = Object{{"serial", "12"},
                                    {"owned", List{List{-1.0F, nullptr}, List{0.5F, 3}}},
                                    {"byTime", List()},
                                    {"twice", Object{{"int32#1", 4}}}};
    REQUIRE(catalog.Add(ann, "Ticket", fields));
    CHECK(*ann.GetComponent<Ticket>().owned.at(0.5F) == 3);
    CHECK(ann.GetComponent<Ticket>().twice.index() == 1);
    CHECK(catalog.Get(ann, "Ticket").Value() == fields);
    CHECK_ERROR("Ticket.serial: the value was refused with an exception",
                catalog.Set(ann, "Ticket", Object{{"serial", "x"}}));
    CHECK_ERROR("NaN cannot be a key", catalog.Set(ann, "Ticket", Object{{"byTime", List{DataValue(List{"NaN", 1})}}}));
}

TEST_CASE_FIXTURE(Engine, "Set changes nothing if the object's own setter refuses what a new object's accepts") {
    catalog.AddComponent<Door>("Door").Field("width", &Door::width).Field("open", &Door::IsOpen, &Door::SetOpen);
    const Door& door = ann.AddComponent<Door>(1, false, true);
    CHECK_ERROR("Door.open: it is locked.", catalog.Set(ann, "Door", Object{{"width", 2}, {"open", true}}));
    CHECK((door.width == 1 && !door.open));
}

TEST_CASE_FIXTURE(Engine, "a whole component may be a converted type, a map or a variant") {
    using Mood = std::variant<std::monostate, Vec2>;
    catalog.AddComponent<Serial>("Serial", 7).As<int>(&Serial::number, [](int given) { return Serial(given); });
    catalog.AddComponent<std::map<int, Team>>("Sides");
    catalog.AddComponent<Mood>("Mood");
    REQUIRE((catalog.Add(ann, "Serial") && catalog.Add(ann, "Mood")));
    REQUIRE(catalog.Add(ann, "Sides", Object{{"1", "Red"}}));
    CHECK(catalog.Get(ann, "Serial").Value() == 7);
    REQUIRE(catalog.Set(ann, "Sides", Object{{"2", "Blue"}}));
    REQUIRE(catalog.Set(ann, "Mood", Object{{"Vec2", Object()}}));
    CHECK(ann.GetComponent<std::map<int, Team>>() == std::map<int, Team>{{2, Team::Blue}});
    CHECK(ann.GetComponent<Mood>().index() == 1);
}

TEST_CASE_FIXTURE(Engine, "a copy's keys, values, alternatives and setters are given the copied entities") {
    const Entity child = scene.CreateEntity("Child");
    child.SetParent(ann);
    Stash& stash = ann.AddComponent<Stash>();
    stash.slots[1].owner = child;
    stash.threat = {{child, 1}, {bob, 2}};
    stash.seen = {child.GetId(), bob.GetId()};
    stash.choice = child;
    ann.AddComponent<Lens>().SetSubjects({child, bob});

    const Entity twin = CopyEntity(ann, scene, catalog).roots.at(0);
    const Entity cousin = twin.GetChildren().at(0);
    const Stash& copied = twin.GetComponent<Stash>();
    CHECK((copied.slots.at(1).owner == cousin && std::get<Entity>(copied.choice) == cousin));
    CHECK(copied.threat == std::unordered_map<Entity, int>{{cousin, 1}, {bob, 2}});
    CHECK(twin.GetComponent<Lens>().GetSubjects() == std::vector{cousin, bob});

    Scene other;
    const Entity abroad = CopyEntity(ann, other, catalog).roots.at(0);
    CHECK(abroad.GetComponent<Stash>().seen == std::unordered_set{abroad.GetChildren().at(0).GetId()});
    CHECK(abroad.GetComponent<Lens>().GetSubjects().at(1) == Entity());
}

TEST_CASE_FIXTURE(Engine, "a method is called by name, and may destroy its own entity") {
    ann.AddScript<Bomb>();
    CHECK(catalog.Call(ann, "Bomb", "Burn", {1}).Value() == 2.0F);
    CHECK(catalog.Call(ann, "Bomb", "Taunt", {DataValue(bob), "Run, "}).Value() == "Run, Bob!");
    CHECK_ERROR("Bomb.Burn: argument 1: expected a number, but found null.", catalog.Call(ann, "Bomb", "Burn"));
    CHECK_ERROR(R"(unknown method "Brun". Did you mean "Burn"?)", catalog.Call(ann, "Bomb", "Brun"));
    CHECK_ERROR("has none", catalog.Call(bob, "Bomb", "Burn"));
    Scene other;
    CHECK_MISUSE("another scene", (void)catalog.Call(ann, "Bomb", "Taunt", {DataValue(other.CreateEntity()), ""}));
    CHECK(catalog.Call(ann, "Bomb", "Explode").Value() == DataValue());
    CHECK_FALSE(ann.IsAlive());
}

TEST_CASE_FIXTURE(Engine, "a resource is added, read, changed, called and removed by name") {
    CHECK_ERROR("the scene has no such resource", catalog.GetResource(scene, "Dice"));
    CHECK_ERROR("unknown resource", catalog.SetResource(scene, "Health"));
    CHECK_ERROR("Dice.sed: unknown field", catalog.SetResource(scene, "Dice", Object{{"sed", 1}}));
    CHECK_FALSE(catalog.HasResource(scene, "Dice"));
    REQUIRE(catalog.SetResource(scene, "Dice", Object{{"holder", DataValue(ann)}}));
    CHECK_ERROR("Dice.wins", catalog.SetResource(scene, "Dice", Object{{"seed", 9}, {"wins", 1}}));
    CHECK(catalog.CallResource(scene, "Dice", "Roll", {6}).Value() == 3);
    CHECK(*catalog.GetResource(scene, "Dice").Value().Find("seed") == 2);
    CHECK(scene.GetResource<Dice>().holder == ann);
    REQUIRE(catalog.RemoveResource(scene, "Dice"));
    CHECK_FALSE(catalog.HasResource(scene, "Dice"));
}

TEST_CASE_FIXTURE(Engine, "CopyScene copies a described resource, into the one that is there if any") {
    scene.GetRegistry().EmplaceResource<Dice>(4U, bob);
    Scene fresh, prepared, fixed;
    const Dice& own = prepared.GetRegistry().EmplaceResource<Dice>();
    static const Dice constant;
    fixed.GetRegistry().BindResource(constant);
    CHECK(CopyScene(scene, fresh, catalog).skipped.empty());
    CHECK(CopyScene(scene, prepared, catalog).skipped.empty());
    CHECK(CopyScene(scene, fixed, catalog).skipped == std::vector<std::string>{"Dice"});
    CHECK(fresh.GetResource<Dice>().holder == fresh.FindEntityByName("Bob"));
    CHECK((own.seed == 4 && own.holder == prepared.FindEntityByName("Bob")));
}
