#include "../support/folder.hpp"
#include "../support/support.hpp"
#include "saved_level.hpp"

#include <troupe/json.hpp>

#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

using Bomb = keep::Bomb;

std::string Replaced(std::string text, const std::string& part, const std::string& with) {
    REQUIRE_MESSAGE(Mentions(text, part), part);
    return text.replace(text.find(part), part.size(), with);
}

std::string WarningsOf(const std::vector<DataError>& warnings) {
    std::string all;
    for (const DataError& warning : warnings) {
        all += warning.ToString() + "\n";
    }
    return all;
}

struct Listener : ScriptableEntity {
    void Resume() { hearing.Cancel(); }

    Subscription hearing;
};

struct Dice {
    void Resume() { state = 1; }

    int state = 0;
};

struct Strider : ScriptableEntity {
    void OnUpdate(Position& position) { position.x += ++stride; }

    float stride = 0;
};

struct Played : keep::Host {
    Played() { Begin(); }

    std::string Text() { return GameToJson(scene, catalog).Value().json; }
};

/// What the game does from the moment at which `Begin` leaves it.
void CheckPlaysOn(keep::Host& host) {
    const Entity bomb = host.scene.FindEntityByName("Bomb");
    const Entity guard = host.scene.FindEntityByName("Guard");
    CHECK(std::exchange(host.diary.text, "") == "resume resume resume ");
    CHECK(bomb.GetComponent<keep::Spot>().x == 2.5F);
    CHECK(bomb.GetComponent<Bomb>().fuse.GetRemaining() == 2);
    CHECK(bomb.GetComponent<Bomb>().thrower.GetId() == EntityId::FromInteger(std::uint64_t{1} << 32U));
    CHECK(guard.TryGetLink<keep::Guards>(bomb)->since == guard);
    CHECK(guard.GetComponent<StateMachine>().GetState() == "Alert");
    CHECK((host.weather.rain == 0.5 && host.weather.over == guard.GetId()));
    CHECK((host.scene.GetTime() == 1 && host.scene.GetFixedTickCount() == 4));
    CHECK(host.scene.CreateEntity().GetId() == EntityId::FromInteger(std::uint64_t{3} << 32U));
    host.scene.Update(1.75);
    CHECK(std::exchange(host.diary.text, "") == "create start hit4 Bell ");
    CHECK_FALSE(host.scene.FindEntityByName("Doomed"));
    CHECK(guard.GetComponent<StateMachine>().GetState() == "Alert");
    host.scene.Update(0.25);
    CHECK(std::exchange(host.diary.text, "") == "bang ");
    CHECK(guard.GetComponent<StateMachine>().GetState() == "Idle");
    CHECK((host.scene.GetResource<keep::Score>().points == 15 && bomb.GetComponent<Bomb>().ticks == 12));
    bomb.GetChildren().at(0).SetEnabled(true);
    host.scene.Update(2.5);
    CHECK(host.scene.GetResource<keep::Score>().points == 35);
}

struct Hooked : ScriptableEntity {
    void OnNudge() { ++nudges; }
    int nudges = 0;
};

struct NudgeHooks {};

void TroupeExtendScript(NudgeHooks /*key*/, Hooked& script) {
    script.Subscribe<Tag>([&script](const Tag&) { script.OnNudge(); });
}

struct Brittle {
    Brittle() { breaksIn-- == 0 ? throw Accident() : void(); }
    static inline int breaksIn = -1;
};

} // namespace

TEST_CASE("the sample of version 1 opens whole, and plays on") {
    keep::Host host;
    const Result<LoadReport> loaded =
        LoadGame(host.scene, host.catalog, TROUPE_TEST_SAMPLES "/game1.json", {.strict = true});
    REQUIRE(ErrorOf(loaded) == "(it succeeded)");
    CHECK(loaded.Value().roots.size() == 4);
    CheckPlaysOn(host);
}

TEST_CASE_FIXTURE(Played, "loading replaces what the scene holds, with no hook or observer, and then says so") {
    const Folder folder;
    REQUIRE(SaveGame(scene, catalog, folder / "slot.json"));
    const keep::Score* const score = &scene.GetResource<keep::Score>();
    scene.Update(5);
    scene.CreateEntity("Stranger").AddScript<Bomb>();
    scene.EmplaceResource<keep::Alarm>();
    const TaskHandle timer = After(scene, 9, [] {});
    const TaskHandle effect = After(scene, 99, [] {}).MarkAsEffect();
    int restores = 0;
    const Subscription kept[] = {
        scene.GetRegistry().OnAdd<keep::Spot>([this](EntityId, keep::Spot&) { diary.text += "added "; }),
        scene.GetEvents().Subscribe<Scene::RestoredEvent>(
            [&](const Scene::RestoredEvent& event) { restores += event.fromFile ? 1 : 9; })};
    diary.text.clear();
    REQUIRE(LoadGame(scene, catalog, folder / "slot.json"));
    CHECK((restores == 1 && !timer.IsActive() && effect.GetRemaining() == 99));
    CHECK((!scene.FindEntityByName("Stranger") && scene.TryGetResource<keep::Alarm>() == nullptr));
    CHECK(&scene.GetResource<keep::Score>() == score);
    CheckPlaysOn(*this);
}

TEST_CASE_FIXTURE(Played, "two runs give the same bytes, though one has been given random ids") {
    Played other;
    (void)SceneToJson(other.scene, other.catalog);
    CHECK(Text() == other.Text());
}

TEST_CASE("a stable id is saved if a level gave it, or the game has stored it") {
    struct Note {
        std::string about;
    };
    keep::Host host;
    host.catalog.AddComponent<Note>("Note").Field("about", &Note::about);
    REQUIRE(SceneFromJson(host.scene, host.catalog,
                          R"({"format": "troupe scene", "version": 1, "entities": [{"id": "door"}]})"));
    const Entity key = host.scene.CreateEntity();
    const std::string id = key.AddComponent<Note>(GetStableId(key)).about;
    REQUIRE(GameFromJson(host.scene, host.catalog, GameToJson(host.scene, host.catalog).Value().json));
    CHECK(FindByStableId(host.scene, "door").IsAlive());
    CHECK(FindByStableId(host.scene, id) == key);
}

TEST_CASE("a snapshot brings back an instance of a prefab, and a saved game has it in full") {
    const Folder folder;
    keep::Host host;
    const Prefab prefab =
        LoadPrefab(
            host.catalog,
            folder.Write(
                "crate.json",
                R"({"format": "troupe scene", "version": 1, "entities": [{"id": "crate", "components": {"Spot": {"x": 4}}}]})"))
            .Value();
    const Entity crate = prefab.Instantiate(host.scene);
    const std::string level = SceneToJson(host.scene, host.catalog, folder / "level.json").Value().json;
    const std::string game = GameToJson(host.scene, host.catalog).Value().json;
    Snapshot snapshot;
    snapshot.Capture(host.scene, host.catalog).Value();
    crate.Destroy();
    for (int i = 0; i < 200; ++i) {
        prefab.Instantiate(host.scene).Destroy();
    }
    snapshot.Restore(host.scene);
    CHECK(Mentions(level, "crate.json"));
    CHECK(SceneToJson(host.scene, host.catalog, folder / "level.json").Value().json == level);
    CHECK_FALSE(Mentions(game, "crate.json"));
    REQUIRE(GameFromJson(host.scene, host.catalog, game));
    CHECK(crate.GetComponent<keep::Spot>().x == 4);
}

TEST_CASE_FIXTURE(Played, "a file that is cut short, is newer or is wrong is an error, and the scene is as it was") {
    const std::string text = Text();
    scene.Update(1);
    const std::string before = Text();
    for (std::size_t size = 0; size + 2 < text.size(); size += 37) {
        REQUIRE_FALSE(GameFromJson(scene, catalog, text.substr(0, size)));
    }
    const std::vector<std::vector<std::string>> faults = {
        {R"("version": 1)", R"("version": 2)", "slot.json:3: version: the file is of version 2"},
        {"troupe saved game", "troupe scene", R"(expected "troupe saved game")"},
        {R"("id": "1:1")", R"("id": "1:2")", "entities[0].id: expected an entity's index"},
        {R"("id": "4:1")", R"("id": "2:3")", "the index 2 is given twice"},
        {R"("id": "4:1")", R"("id": "99999999:1")", "far beyond"},
        {R"("name": "Late")", R"("prefab": "late.json")", "unknown key"},
        {R"("x": 2.5)", R"("x": "far")", "Spot.x: expected a number"},
        {R"("fixedStep": 0.25)", R"("fixedStep": 0)", "time: each of its numbers"},
        {R"("due": 3.0)", R"("due": "NaN")", "timers[0]: a time cannot be NaN"},
        {R"("due": 3.0)", R"("dew": 3.0)", "timers[0].dew"},
        {R"("seat": 0)", R"("seat": 4000000000)", "machines[0].machines[0].seat"},
        {R"("damage": 4)", R"("damage": 4.5)", "events[0].data.damage"},
        {R"("rain": 0.5)", R"("rain": [])", "services.weather.rain: expected a number"},
        {R"("dead": "0:2")", R"("dead": "0:2 soon")", "order.dead"},
        {R"("holes": "0")", R"("holes": "7")", "order.pools[0].holes"}};
    for (const std::vector<std::string>& fault : faults) {
        const Result<LoadReport> loaded = GameFromJson(scene, catalog, Replaced(text, fault[0], fault[1]), "slot.json");
        CHECK_ERROR(fault[2], loaded);
        CHECK_MESSAGE((!loaded && loaded.Error().line != 0 && loaded.Error().file == "slot.json"), fault[1]);
    }
    CHECK_ERROR("missing.json", LoadGame(scene, catalog, "missing.json"));
    CHECK(Text() == before);
}

TEST_CASE_FIXTURE(Played, "what cannot be saved is named with its owner and the way out, and the old file stays") {
    const Folder folder;
    const std::filesystem::path path = folder.Write("slot.json", "old");
    const Entity entity = scene.FindEntityByName("Bomb");
    Bomb& bomb = entity.GetComponent<Bomb>();
    std::vector<std::string> words;
    SUBCASE("a lambda's timer") {
        After(bomb, 1, [] {});
        words = {"the keep::Bomb of entity 1 (\"Bomb\")", "lambda", "After<&"};
    }
    SUBCASE("a method with no name") {
        After<&Bomb::Resume>(bomb, 1);
        words = {"calls keep::Bomb::Resume, which", "Method"};
    }
    SUBCASE("a coroutine") {
        StartCoroutine(scene, []() -> Coroutine<> { co_await WaitSeconds(9); });
        words = {"the scene", "coroutine", "MarkAsEffect"};
    }
    SUBCASE("a lambda's subscription") {
        bomb.Subscribe<Number>([](const Number&) {});
        words = {"entity 1", "Number", "lambda"};
    }
    SUBCASE("a script") {
        entity.AddScript<Hooked>();
        words = {"entity 1", "Hooked", "AddScript"};
    }
    SUBCASE("a component") {
        entity.AddComponent<Counted>();
        words = {"entity 1", "Counted", "Ignore"};
    }
    SUBCASE("a resource") {
        scene.EmplaceResource<Counted>();
        words = {"Counted", "AddResource"};
    }
    SUBCASE("an event") {
        scene.GetEvents().Enqueue(Number{});
        words = {"Number", "AddEvent"};
    }
    SUBCASE("another graph") {
        entity.AddScript<StateMachine>(keep::MakeGraph());
        words = {"other arguments"};
    }
    for (const std::string& word : words) {
        CHECK_ERROR(word, SaveGame(scene, catalog, path));
    }
    CHECK(TextOf(path) == "old");
}

TEST_CASE_FIXTURE(Played, "undescribed plain data, and an entity's detached listener, are left out with a warning") {
    scene.GetEvents().Subscribe<Tag>(scene.FindEntityByName("Guard"), [](const Tag&) {}).Detach();
    scene.FindEntityByName("Bomb").AddComponent<Position>();
    scene.EmplaceResource<Number>();
    const std::string warnings = WarningsOf(GameToJson(scene, catalog).Value().warnings);
    CHECK_MESSAGE((Mentions(warnings, "Position is not saved") && Mentions(warnings, "Number is not saved")), warnings);
    CHECK_MESSAGE(Mentions(warnings, "(\"Guard\"): its detached listener for test::Tag"), warnings);
}

TEST_CASE("a described type that plainly holds more than its fields is a warning, until it has an AfterLoad") {
    for (const bool mended : {false, true}) {
        TypeCatalog catalog;
        auto listener = catalog.AddScript<Listener>("Listener");
        auto dice = catalog.AddResource<Dice>("Dice");
        catalog.AddComponent<Tag>("Tag");
        if (mended) {
            listener.AfterLoad<&Listener::Resume>();
            dice.AfterLoad<&Dice::Resume>();
        }
        Scene scene;
        scene.EmplaceResource<Dice>();
        const Entity entity = scene.CreateEntity("Ear");
        entity.AddScript<Listener>();
        entity.AddComponent<Tag>();
        const std::vector<DataError> warnings = GameToJson(scene, catalog).Value().warnings;
        CHECK(warnings.size() == (mended ? 0 : 2));
        CHECK(Mentions(WarningsOf(warnings), "(\"Ear\"): Listener has a member that cannot be copied") != mended);
        CHECK(Mentions(WarningsOf(warnings), "Dice lists no field") != mended);
    }
}

TEST_CASE("a DesyncCheck whose replays go through a saved game finds a member that is not a field") {
    for (const bool listed : {false, true}) {
        TypeCatalog catalog;
        catalog.AddComponent<Position>("Position").Field("x", &Position::x);
        auto strider = catalog.AddScript<Strider>("Strider");
        listed ? void(strider.Field("stride", &Strider::stride)) : void();
        Scene scene;
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Position>();
        entity.AddScript<Strider>();
        DesyncCheck check(scene, catalog, 2);
        Result<> same;
        for (int frame = 0; same && frame < 6; ++frame) {
            same = check.Run([&] {
                if (check.IsReplaying()) {
                    (void)GameFromJson(scene, catalog, GameToJson(scene, catalog).Value().json).Value();
                }
                scene.Update(0.1);
            });
        }
        CHECK_ERROR(listed ? "(it succeeded)" : "Position.x", same);
    }
}

TEST_CASE_FIXTURE(Played, "a build that knows none of the types keeps the whole game for one that does") {
    keep::Host older(false);
    older.weather.Leave();
    const Result<LoadReport> loaded = GameFromJson(older.scene, older.catalog, Text());
    REQUIRE(ErrorOf(loaded) == "(it succeeded)");
    for (const char* const word : {"Spot", "Bomb", "Guards", "Score", "weather", "unknown event"}) {
        CHECK_MESSAGE(Mentions(WarningsOf(loaded.Value().warnings), word), word);
    }
    Snapshot snapshot;
    snapshot.Capture(older.scene, older.catalog).Value();
    older.scene.Clear();
    snapshot.Restore(older.scene);
    keep::Host newer;
    REQUIRE(ErrorOf(GameFromJson(newer.scene, newer.catalog, GameToJson(older.scene, older.catalog).Value().json, {},
                                 {.strict = true})) == "(it succeeded)");
    CheckPlaysOn(newer);
    CHECK_FALSE(GameFromJson(older.scene, older.catalog, Text(), {}, {.strict = true}));
}

TEST_CASE_FIXTURE(Played, "a later build, with things renamed, added and changed, opens it") {
    keep::Host later(false);
    later.catalog.AddComponent<keep::Spot>("Place").Formerly("Spot").Field("across", &keep::Spot::x, {"x"});
    later.catalog.AddResource<keep::Score>("Score").Field("points", &keep::Score::points);
    later.catalog.AddResource<Number>("Added").Field("value", &Number::value);
    later.catalog.AddEvent<keep::Hit>("Blow").Formerly("Hit").Field("damage", &keep::Hit::damage);
    later.catalog.AddLink<keep::Guards>("Guards").Field("since", &keep::Guards::since);
    later.catalog.AddScript<Bomb>("Mine")
        .Formerly("Bomb")
        .Field("ticks", &Bomb::ticks)
        .Field("thrower", &Bomb::thrower)
        .Method<&Bomb::OnHit>("OnBlow", {"OnHit"})
        .Method<&Bomb::Explode>("Burst", {"Explode"});
    later.catalog.AddScript<StateMachine>("Guard", keep::MakeGraph("Wary"));
    later.scene.EmplaceResource<Number>(7);
    const Result<LoadReport> loaded = GameFromJson(later.scene, later.catalog, Text());
    REQUIRE(ErrorOf(loaded) == "(it succeeded)");
    const std::string warnings = WarningsOf(loaded.Value().warnings);
    CHECK_MESSAGE((loaded.Value().warnings.size() == 2 && Mentions(warnings, "unknown method \"Tick\"") &&
                   Mentions(warnings, "starts again")),
                  warnings);
    later.scene.Update(2);
    CHECK(later.diary.text == "create start hit4 Bell bang ");
    CHECK(later.scene.FindEntityByName("Guard").GetComponent<StateMachine>().GetState() == "Idle");
    CHECK((later.scene.FindEntityByName("Bomb").GetComponent<keep::Spot>().x == 2.5F &&
           later.scene.GetResource<Number>().value == 7));
}

TEST_CASE_FIXTURE(Played, "a file that was edited by hand loads, whatever its order says") {
    std::string text = Replaced(Text(), R"("name": "Guard",)", R"("name": "Guard", "components": {"Spot": {"x": 8}},)");
    text = Replaced(text, R"("dead": "0:2")", R"("dead": "")");
    REQUIRE(ErrorOf(GameFromJson(scene, catalog, Replaced(text, R"("tidying": "1)", R"("tidying": "1 1 1 7)"), {},
                                 {.strict = true})) == "(it succeeded)");
    detail::StateOf(scene).Validate();
    CHECK(scene.FindEntityByName("Guard").GetComponent<keep::Spot>().x == 8);
    CheckPlaysOn(*this);
}

TEST_CASE_FIXTURE(Played, "the hooks that extensions attach come back") {
    catalog.AddScript<Hooked>("Hooked");
    const Entity entity = scene.CreateEntity();
    entity.AddScript<Hooked>();
    scene.Update(0);
    const std::string text = Text();
    REQUIRE(GameFromJson(scene, catalog, text));
    CHECK(Text() == text);
    scene.GetEvents().Publish(Tag{});
    CHECK(entity.GetComponent<Hooked>().nudges == 1);
}

TEST_CASE_FIXTURE(Played, "a constructor that throws leaves the scene empty and sound") {
    catalog.AddComponent<Brittle>("Brittle");
    scene.CreateEntity().AddComponent<Brittle>();
    const std::string text = Text();
    Brittle::breaksIn = 1; // the first is made to check the data
    CHECK_THROWS_AS((void)GameFromJson(scene, catalog, text), Accident);
    detail::StateOf(scene).Validate();
    CHECK(scene.GetRegistry().Size() == 0);
    CHECK(GameFromJson(scene, catalog, text));
}

TEST_CASE_FIXTURE(Played, "saving or loading in a frame is misuse") {
    const std::string text = Text();
    CHECK_MISUSE("between frames", scene.Each([&](Entity) { (void)GameFromJson(scene, catalog, text); }));
    CHECK_MISUSE("between frames", scene.Each([&](Entity) { (void)GameToJson(scene, catalog); }));
}
