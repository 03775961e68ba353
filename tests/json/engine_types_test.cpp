#include "../reflect/engine_types.hpp"
#include "../support/warnings.hpp"
#include "json_fixture.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

using Counts = std::map<std::string, int>;

struct EngineFiles : Files {
    EngineFiles() { DescribeEngine(catalog); }
    EngineFiles(const EngineFiles&) = delete;
    EngineFiles& operator=(const EngineFiles&) = delete;
    ~EngineFiles() { Texture::lost.clear(); }

    Result<LoadReport> LoadStash(const std::string& fields) {
        return Load(WithComponents("\"Stash\": {" + fields + "}"));
    }
    Result<LoadReport> LoadResources(const std::string& resources) {
        return Load(Replaced(SceneText(R"({"id": "a"})"), "]}", "], \"resources\": {" + resources + "}}"));
    }
};

struct Opaque {
    int hidden = 0;
};

struct Badge {
    static inline int issued = 0;
    int number = ++issued;
    int rank = 0;
};

struct Badges {
    Badge own;
    std::vector<Badge> spare;
};

struct Range {
    Result<> SetLow(int value) { return Set(value, high); }
    Result<> SetHigh(int value) { return Set(low, value); }
    Result<> Set(int from, int to) {
        return from < to ? (low = from, high = to, Result<>()) : DataError{"", 0, "", "the range would be empty."};
    }

    int low = 0, high = 10, now = 0;
};

struct Aim {
    Entity at;
};

template <int Use>
struct Limit {
    static std::optional<int> Most(const Limit& limit) { return limit.most; }
    static Limit Of(std::optional<int> most) { return {most}; }

    std::optional<int> most = 5;
};

struct Legacy {
    Opaque opaque;
    std::vector<Marker> markers{{}};
    std::map<std::string, Opaque*> pointers;
    Counts counts;
};

} // namespace

TEST_CASE_FIXTURE(EngineFiles, "a file of version 3 loads whole, and saves as it was") {
    const std::string text = test::TextOf(TROUPE_TEST_SAMPLES "/version3.json");
    CHECK(Load(text).Value().warnings.empty());
    const Stash& stash = Id("hero").GetComponent<Stash>();
    CHECK(stash.counts == Counts{{"$ref", 1}, {"potion", 3}});
    CHECK(stash.slots.at(-2).owner == Id("keg"));
    CHECK(stash.threat.at(Id("keg")) == 9);
    CHECK(Texture::PathOf(stash.tiles.at({1, 2})) == "grass.png");
    CHECK(stash.seen.contains(Id("keg")));
    CHECK(std::get<Vec2>(stash.choice).y == 4);
    CHECK(Id("hero").GetComponent<Lens>().GetZoom() == 2.5F);
    CHECK(Id("hero").GetComponent<Sprite>().source.filename() == std::filesystem::path(u8"h\u00e9ro.kra"));
    CHECK(scene.GetResource<Dice>().holder == Id("hero"));
    CHECK(Save() == Replaced(text, "\r", ""));
}

TEST_CASE_FIXTURE(EngineFiles, "setters are called in the order of their description, and not of a file's keys") {
    REQUIRE(Load(WithComponents(R"("Lens": {"scale": 3, "model": "long"})")));
    CHECK(Id("a").GetComponent<Lens>().GetZoom() == 3);
}

TEST_CASE_FIXTURE(EngineFiles, "an override's setter does not change a field that the instance takes from its prefab") {
    folder.Write("p.json", WithComponents(R"("Lens": {"model": "long", "zoom": 3})"));
    REQUIRE(Load(SceneText(R"({"id": "b", "prefab": "p.json", "components": {"Lens": {"model": "wide"}}})")));
    CHECK(Id("b").GetComponent<Lens>().GetModel() == "wide");
    CHECK(Id("b").GetComponent<Lens>().GetZoom() == 3);
    CHECK_FALSE(test::Mentions(Save(), "zoom"));
}

TEST_CASE_FIXTURE(EngineFiles, "what a conversion, a setter, a key or a variant refuses is bad data with a place") {
    CHECK_ERROR("level.json:2: entities[0].components.Sprite.texture: there is no such texture.",
                Load(WithComponents(R"("Sprite": {"texture": "a.bmp"})")));
    CHECK_ERROR("Sprite.texture: expected a string", Load(WithComponents(R"("Sprite": {"texture": 1})")));
    CHECK_ERROR("Lens.zoom: a zoom is never negative.", Load(WithComponents(R"("Lens": {"zoom": -1})")));
    CHECK_ERROR("Stash.tiles[0]: there is no such texture.", LoadStash(R"("tiles": [[{}, "a"]])"));
    CHECK_ERROR("Stash.tiles[1]: this key is given twice.", LoadStash(R"("tiles": [[{}, ""], [{"row": 0}, ""]])"));
    CHECK_ERROR("Stash.tiles[0]: expected a [key, value] pair", LoadStash(R"("tiles": [[1]])"));
    CHECK_ERROR("Stash.tiles: expected a list of [key, value] pairs", LoadStash(R"("tiles": {"a": 1})"));
    CHECK_ERROR("Stash.slots.one: expected an integer", LoadStash(R"("slots": {"one": {}})"));
    CHECK_ERROR("Stash.slots.01: this key is given twice.", LoadStash(R"("slots": {"1": {}, "01": {}})"));
    CHECK_ERROR("Stash.trust.Azure: this key is given twice.", LoadStash(R"("trust": {"Blue": 1, "Azure": 2})"));
    CHECK_ERROR("Stash.tags: expected a list", LoadStash(R"("tags": "boss")"));
    CHECK_ERROR(R"(unknown alternative "Vec3". The variant has "none", "int32")",
                LoadStash(R"("choice": {"Vec3": 1})"));
    CHECK_ERROR("Stash.choice: expected one key", LoadStash(R"("choice": {"x": 1, "y": 2})"));
    CHECK_ERROR("resources.Dice.seed: expected an integer", LoadResources(R"("Dice": {"seed": -1})"));
    CHECK(scene.GetRegistry().Size() == 0);
    CHECK_FALSE(catalog.HasResource(scene, "Dice"));
}

TEST_CASE_FIXTURE(EngineFiles,
                  "an asset that goes missing after it was checked is reported, and its name is still saved") {
    folder.Write("p.json", WithComponents(R"("Sprite": {"texture": "a.png", "uuid": 5})"));
    const Prefab prefab = LoadPrefab(catalog, folder / "p.json").Value();
    UnpackPrefab(prefab.Instantiate(scene));
    Texture::lost = "a.png";
    const SaveReport saved = SceneToJson(scene, catalog).Value();
    REQUIRE(saved.warnings.size() == 1);
    CHECK(saved.warnings[0].place == "entities[0].components.Sprite.texture");
    CHECK(test::Mentions(saved.json, "a.png"));

    Entity late;
    CHECK(test::Mentions(test::WarningsOf([&] { late = prefab.Instantiate(scene); }),
                         R"(Sprite.texture: there is no such texture. The value was "a.png")"));
    CHECK(late.GetComponent<Sprite>().uuid == Uuid(5));
}

TEST_CASE_FIXTURE(EngineFiles, "an instance replaces a map or a variant whole, and otherwise follows its prefab") {
    const auto write = [this](const std::string& tag, const std::string& y) {
        folder.Write("p.json", SceneText(R"({"id": "r", "components": {"Sprite": {"texture": "a.png"},
            "Lens": {"focus": {"x": 1, "y": )" +
                                         y + R"(}},
            "Stash": {"counts": {"a": 1, "b": 2}, "choice": {"Vec2": {}}, "tags": [")" +
                                         tag + R"("],
                      "threat": [[{"$ref": "z"}, 1], [{"$ref": "r"}, 2]]}}}, {"id": "z", "parent": "r"})"));
    };
    write("old", "2");
    REQUIRE(Load(SceneText(R"({"id": "i", "prefab": "p.json"})")));
    CHECK_FALSE(test::Mentions(Save(), "components"));
    Id("i").GetComponent<Stash>().counts.erase("a");
    Id("i").GetComponent<Stash>().choice = 4;
    Id("i").GetComponent<Lens>().SetFocus({5, 2});
    Id("i").GetComponent<Sprite>().texture = {};
    write("new", "3");
    Reload();
    const Stash& stash = Id("i").GetComponent<Stash>();
    CHECK(stash.counts == Counts{{"b", 2}});
    CHECK(std::get<int>(stash.choice) == 4);
    CHECK(stash.tags == std::set<std::string>{"new"});
    CHECK((Id("i").GetComponent<Lens>().GetFocus().x == 5 && Id("i").GetComponent<Lens>().GetFocus().y == 3));
    CHECK(Id("i").GetComponent<Sprite>().texture.path == nullptr);
}

TEST_CASE_FIXTURE(EngineFiles, "an unknown field stays within its entry or its alternative, and goes with it") {
    REQUIRE(LoadStash(R"("slots": {"1": {"glow": 1, "amount": 5}, "2": {"hum": 2}}, "choice": {"Item": {"rust": 3}})"));
    Stash& stash = Id("a").GetComponent<Stash>();
    stash.slots.erase(2);
    CHECK(test::Mentions(Save(), R"("slots": {"1": {"name": "", "count": 5, "owner": null, "glow": 1}})"));
    CHECK(test::Mentions(Save(), R"("rust": 3)"));
    stash.choice = Vec2{};
    CHECK_FALSE(test::Mentions(Save(), R"("rust")"));
}

TEST_CASE_FIXTURE(EngineFiles,
                  "a listed field whose type lists none is never saved in silence, and its old files load") {
    catalog.AddType<Opaque>("Opaque");
    catalog.AddType<std::map<std::string, Opaque*>>("Pointers");
    catalog.AddType<Counts>("Counts");
    catalog.AddComponent<Legacy>("Legacy")
        .Field("opaque", &Legacy::opaque)
        .Field("markers", &Legacy::markers)
        .Field("pointers", &Legacy::pointers)
        .Field("counts", &Legacy::counts);
    REQUIRE(Load(WithComponents(R"("Legacy": {"opaque": {}, "pointers": {}, "counts": {}},
        "Sprite": {"uuid": {}, "source": {}}, "Stash": {"tags": {}, "choice": {}})")));
    Id("a").GetComponent<Legacy>().counts["potion"] = 3;
    const SaveReport saved = SceneToJson(scene, catalog).Value();
    REQUIRE(saved.warnings.size() == 2);
    CHECK(test::Mentions(saved.warnings[0].ToString(), "Legacy.opaque: what a Opaque holds is not saved"));
    CHECK(test::Mentions(saved.warnings[1].ToString(), "Legacy.pointers: what a Pointers holds is not saved"));
    CHECK(test::Mentions(saved.json, R"("counts": {"potion": 3})"));
}

TEST_CASE_FIXTURE(EngineFiles, "loading replaces a resource in place, and keeps what this build does not know") {
    const Dice& dice = scene.GetRegistry().EmplaceResource<Dice>(5U);
    const LoadReport loaded =
        LoadResources(R"("Dice": {"holder": {"$ref": "a"}, "faces": 6}, "Dise": [{"$ref": "a"}])").Value();
    CHECK((dice.seed == 1 && dice.holder == Id("a")));
    REQUIRE(loaded.warnings.size() == 2);
    CHECK(loaded.warnings[1].cause == R"(unknown resource. Did you mean "Dice"?)");
    Scene copy;
    (void)CopyScene(scene, copy, catalog);
    const std::string text = SceneToJson(copy, catalog).Value().json;
    CHECK(test::Mentions(text, R"("Dice": {"seed": 1, "holder": {"$ref": "a"}, "wins": {}, "faces": 6},)"));
    CHECK(test::Mentions(text, R"("Dise": [{"$ref": "a"}])"));
}

TEST_CASE_FIXTURE(EngineFiles, "a resource that is ignored or const is no part of a level, nor is any of a prefab") {
    REQUIRE(LoadResources(R"("Dice": {})"));
    CHECK_FALSE(test::Mentions(SavePrefab(Id("a"), catalog, folder / "p.json").Value().json, "Dice"));
    folder.Write("p.json", Save());
    CHECK(LoadPrefab(catalog, folder / "p.json").Value().GetWarnings().size() == 1);

    static const Dice fixed{9};
    scene.RemoveResource<Dice>();
    scene.GetRegistry().BindResource(fixed);
    CHECK(test::Mentions(LoadResources(R"("Dice": {"seed": 2})").Value().warnings.at(0).cause, "bound as const"));
    CHECK(test::Mentions(Save(), R"("version": 1)"));

    scene.RemoveResource<Dice>();
    scene.GetRegistry().EmplaceResource<Dice>();
    catalog.Ignore<Dice>();
    CHECK(test::Mentions(Save(), R"("version": 1)"));
}

TEST_CASE_FIXTURE(EngineFiles, "a default that is new each time is each instance's own, and is saved with it") {
    catalog.AddType<Badge>("Badge").Field("number", &Badge::number).Field("rank", &Badge::rank);
    catalog.AddComponent<Badges>("Badges").Field("own", &Badges::own).Field("spare", &Badges::spare);
    folder.Write("p.json", WithComponents(R"("Badges": {"spare": [{"rank": 2}, {"number": -1}]})"));
    folder.Write("outer.json", SceneText(R"({"prefab": "p.json", "components": {"Badges": {"own": {"rank": 1}}}})"));
    REQUIRE(Load(SceneText(R"({"prefab": "p.json"}, {"prefab": "outer.json"}, {"prefab": "outer.json"})")));
    LoadPrefab(catalog, folder / "outer.json").Value().Instantiate(scene, 2, [](Entity) {});
    const auto numbers = [this] {
        std::set<int> all;
        scene.Each([&all](const Badges& badges) {
            all.insert({badges.own.number, badges.spare[0].number, badges.spare[1].number});
        });
        return all;
    };
    const std::set<int> before = numbers();
    CHECK(before.size() == 11);
    CHECK_FALSE(test::Mentions(Reload(), R"("rank": 1)"));
    CHECK(numbers() == before);
}

TEST_CASE_FIXTURE(EngineFiles, "a whole value that is null is neither removed nor given its default") {
    using Own = Limit<0>;
    using Shared = Limit<1>;
    using Between = Limit<2>;
    catalog.AddComponent<Aim>("Aim").As<Entity>(&Aim::at, [](Entity at) { return Aim{at}; });
    catalog.AddComponent<Own>("Own").As<std::optional<int>>(Own::Most, Own::Of);
    catalog.AddResource<Shared>("Shared").As<std::optional<int>>(Shared::Most, Shared::Of);
    catalog.AddLink<Between>("Between").As<std::optional<int>>(Between::Most, Between::Of);
    folder.Write("gun.json", SceneText(R"({"id": "gun", "components": {"Aim": {"$ref": "gun"}, "Own": 2}})"));
    REQUIRE(Load(SceneText(R"({"id": "a", "prefab": "gun.json"}, {"id": "b", "components": {"Own": null}},
        {"id": "c", "prefab": "gun.json", "components": {"Aim": {"$ref": "d"}, "Own": null}}, {"id": "d"})")));
    Id("a").GetComponent<Aim>().at = {};
    REQUIRE(catalog.Set(Id("a"), "Own", DataValue()));
    Id("a").Link<Between>(Id("b"));
    REQUIRE(catalog.Link(Id("a"), "Between", Id("b"), DataValue()));
    Id("d").Destroy();
    REQUIRE(catalog.SetResource(scene, "Shared"));
    CHECK(scene.GetResource<Shared>().most == 5);
    REQUIRE(catalog.SetResource(scene, "Shared", DataValue()));

    const std::string text = Reload();
    CHECK(test::Mentions(text, R"("Own": {"$ref": null})"));
    CHECK_FALSE(Id("a").GetComponent<Aim>().at);
    CHECK_FALSE(Id("c").GetComponent<Aim>().at);
    CHECK_FALSE(Id("a").GetComponent<Own>().most);
    CHECK_FALSE(Id("b").GetComponent<Own>().most);
    CHECK_FALSE(Id("c").HasComponent<Own>());
    CHECK_FALSE(Id("a").TryGetLink<Between>(Id("b"))->most);
    CHECK_FALSE(scene.GetResource<Shared>().most);
    CHECK(Save() == text);

    REQUIRE(SavePrefab(Id("a"), catalog, folder / "empty.json"));
    const Entity made = LoadPrefab(catalog, folder / "empty.json").Value().Instantiate(scene);
    CHECK_FALSE(made.GetComponent<Own>().most);
    CHECK_FALSE(CopyEntity(made, scene, catalog).roots.at(0).GetComponent<Own>().most);
}

TEST_CASE_FIXTURE(EngineFiles, "setters may check each other, and saving warns of one that would change its value") {
    catalog.AddComponent<Range>("Range")
        .Field("now", &Range::now, [](Range& range, int now) { range.now = now < range.high ? now : range.high; })
        .Field("low", &Range::low, &Range::SetLow)
        .Field("high", &Range::high, &Range::SetHigh);
    REQUIRE(Load(WithComponents(R"("Range": {"low": 20, "high": 30})")));
    CHECK(Id("a").GetComponent<Range>().low == 20);
    CHECK(SceneToJson(scene, catalog).Value().warnings.empty());
    CHECK_ERROR("Range.low: the range would be empty.", Load(WithComponents(R"("Range": {"low": 20, "high": 15})")));
    CHECK_ERROR("Range.low: the range would be empty.", Load(WithComponents(R"("Range": {"low": 20, "high": -1})")));
    Id("a").GetComponent<Range>().now = 25;
    CHECK(test::Mentions(SceneToJson(scene, catalog).Value().warnings.at(0).ToString(),
                         "Range.now: this is 25, but the setters will make it 10 on loading."));
}

TEST_CASE_FIXTURE(EngineFiles, "an entry whose key is a null entity is left out, with a warning") {
    CHECK(LoadStash(R"("threat": [[null, 1]])").Value().warnings.size() == 1);
    CHECK(Id("a").GetComponent<Stash>().threat.empty());
    Id("a").GetComponent<Stash>().seen.insert(EntityId());
    CHECK(SceneToJson(scene, catalog).Value().warnings.size() == 1);
}
