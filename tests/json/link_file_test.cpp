#include "../reflect/link_types.hpp"
#include "json_fixture.hpp"

#include <filesystem>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;
using test::Mentions;

namespace {

const std::filesystem::path linkSamples = TROUPE_TEST_SAMPLES;

/// A file whose links begin on its third line.
std::string WithLinks(const std::string& entities, const std::string& links) {
    return "{\"format\": \"troupe scene\", \"version\": 2, \"entities\": [\n" + entities + "],\n\"links\": {" + links +
           "}}";
}

std::string Trio(const std::string& links) {
    return WithLinks(R"({"id": "a", "name": "a"}, {"id": "b", "name": "b", "parent": "a"}, )"
                     R"({"id": "c", "name": "c", "parent": "a"})",
                     links);
}

const std::string trioLinks = R"("OwnedBy": [{"from": "b", "to": "a"}],
    "Likes": [{"from": "a", "to": "c", "data": {"amount": 1, "since": {"$ref": "b"}}}, {"from": "a", "to": "b"}])";

struct NoteLink {
    std::string text;
};

struct KnotLink {
    explicit KnotLink(int /*turns*/) {}
};

struct LinkFiles : Files {
    LinkFiles() {
        DescribeLinks(catalog);
        folder.Write("trio.json", Trio(trioLinks));
    }

    /// Loads the instance `x` of the trio, and the entity `o`.
    LoadReport LoadInstance(const std::string& links = "") {
        return Load(WithLinks(R"({"id": "x", "prefab": "trio.json"}, {"id": "o", "name": "o"})", links)).Value();
    }

    /// Saves the level, gives the trio other links, and loads the level again.
    LoadReport ChangePrefab(const std::string& links) {
        const std::string text = Save();
        folder.Write("trio.json", Trio(links));
        scene.Clear();
        return Load(text).Value();
    }

    std::string Warnings() {
        std::string text;
        const SaveReport report = SceneToJson(scene, catalog).Value();
        for (const DataError& warning : report.warnings) {
            text += warning.ToString() + "\n";
        }
        return text;
    }
};

} // namespace

TEST_CASE_FIXTURE(LinkFiles, "a scene of format version 2 opens whole, and is saved as it was") {
    const LoadReport report = LoadScene(scene, catalog, linkSamples / "version2.json").Value();
    REQUIRE(report.warnings.size() == 1);
    CHECK(Mentions(report.warnings[0].ToString(), "version2.json:15: links.Fears: unknown kind of link."));
    CHECK(LinksIn<Likes>(scene) == "Hero>Dog Guard>Dog Dog>Guard");
    CHECK(LinksIn<OwnedBy>(scene) == "Dog>Guard Sword>Hero");
    CHECK(Id("captain").TryGetLink<Likes>(Id("captain/dog"))->since == Id("captain/sword"));
    CHECK(Id("captain/dog").TryGetLink<Likes>(Id("captain"))->amount == 9);
    CHECK(*Id("captain").TryGetLink<Stance>(Id("hero")) == Stance::Friendly);
    CHECK(SceneToJson(scene, catalog, linkSamples / "version2.json").Value().json ==
          test::TextOf(linkSamples / "version2.json"));
}

TEST_CASE_FIXTURE(LinkFiles, "a file is of version 2 only while it lists a link") {
    LoadInstance();
    const std::string plain = Save();
    CHECK((Mentions(plain, "\"version\": 1") && !Mentions(plain, "links")));
    Id("o").Link<Likes>(Id("o"));
    CHECK(Mentions(Save(), "\"version\": 2"));
    Id("o").Unlink<Likes>();
    CHECK(Save() == plain);
    CHECK(Load(Replaced(Trio(trioLinks), "\"version\": 2", "\"version\": 1")));
}

TEST_CASE_FIXTURE(LinkFiles, "a wrong link is refused with its place and cause, and nothing is added") {
    const std::string cases[][2] = {
        {R"("Likes": [{"from": "a", "to": "d"}])", R"(level.json:3: links.Likes[0].to: no entity in this file has)"},
        {R"("Likes": [{"from": "d", "to": "a", "removed": true}])", "links.Likes[0].from: no entity in this file"},
        {R"("Likes": [{"from": "a"}])", R"(links.Likes[0]: the key "to" is missing)"},
        {R"("Likes": [{"from": "a", "to": null}])", "links.Likes[0].to: expected a string"},
        {R"("Likes": [{"from": "a", "to": "b", "date": {}}])", R"(unknown key. Did you mean "data"?)"},
        {R"("Likes": [["a", "b"]])", "links.Likes[0]: expected an object"},
        {R"("Likes": {})", "links.Likes: expected a list"},
        {R"("Likes": [{"from": "a", "to": "b", "data": {"amount": "x"}}])", "[0].data.amount: expected a number"},
        {R"("Likes": [{"from": "a", "to": "b", "data": null}])", "links.Likes[0].data: expected an object"},
        {R"("Likes": [{"from": "a", "to": "b", "data": {"amount": -200}}])", "nobody is that disliked"},
        {R"("Likes": [{"from": "a", "to": "b", "data": {"since": {"$ref": "d"}}}])", "data.since: no entity"},
        {R"("Likes": [{"from": "a", "to": "b", "removed": 1}])", "links.Likes[0].removed: expected"},
        {R"("Likes": [{"from": "a", "to": "b", "removed": true, "data": {}}])", R"("removed" has no "data")"},
        {R"("Stance": [{"from": "a", "to": "b", "data": "Vary"}])", R"(Did you mean "Wary"?)"},
        {R"("Knot": [{"from": "a", "to": "b"}])", "level.json:3: links.Knot[0].data: a Knot cannot be made from data"},
        {R"("Likes": [{"from": "a", "to": "b"}, {"from": "a", "to": "b"}])",
         R"(links.Likes[1]: the link from "a" to "b" is given twice.)"},
        {R"("OwnedBy": [{"from": "c", "to": "a"}, {"from": "c", "to": "b"}])",
         R"(links.OwnedBy[1]: the link from "c" to "a" is given too, and a source has one target)"}};
    catalog.AddLink<KnotLink>("Knot");
    for (const auto& [links, error] : cases) {
        const std::string report = test::ErrorOf(Load(Trio(links)));
        CHECK_MESSAGE(Mentions(report, error), report);
    }
    CHECK_ERROR("links: expected an object", Load(Replaced(Trio(""), "\"links\": {}", "\"links\": []")));
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(LinkFiles, "former names of links load, and the present name counts where both are given") {
    const LoadReport report = Load(Trio(R"(
        "Loves": [{"from": "a", "to": "b", "data": {"degree": 1}}, {"from": "b", "to": "c", "data": {"degree": 2}}],
        "Likes": [{"from": "a", "to": "b", "data": {"amount": 3}}])"))
                                  .Value();
    REQUIRE(report.warnings.size() == 1);
    CHECK(Mentions(report.warnings[0].ToString(), "links.Loves[0]: the link from \"a\" to \"b\" is given under"));
    CHECK(Id("a").TryGetLink<Likes>(Id("b"))->amount == 3);
    CHECK(Id("b").TryGetLink<Likes>(Id("c"))->amount == 2);
    CHECK_FALSE(Mentions(Save(), "Loves"));
}

TEST_CASE_FIXTURE(LinkFiles, "unknown kinds and fields of links are warned of, copied, and saved again in order") {
    const std::string text = Trio(R"(
        "Likez": [{"from": "c", "to": "a", "data": [{"$ref": "b"}]}, {"from": "a", "to": "b"}, {"from": "b", "to": "c"}],
        "Likes": [{"from": "a", "to": "b", "data": {"why": {"$ref": "c"}}}])");
    CHECK_ERROR("Did you mean \"Likes\"?", SceneFromJson(scene, catalog, text, {}, {.strict = true}));
    CHECK(Load(text).Value().warnings.size() == 2);
    Id("a").TryGetLink<Likes>(Id("b"))->amount = 4;
    const std::string saved = Reload();
    CHECK(Mentions(saved, R"({"amount": 4.0, "since": null, "why": {"$ref": "c"}})"));
    CHECK(Mentions(saved, R"({"from": "c", "to": "a", "data": [{"$ref": "b"}]},
      {"from": "a", "to": "b"},
      {"from": "b", "to": "c"})"));
    Scene copy;
    CHECK(CopyScene(scene, copy, catalog).skipped.empty());
    CHECK(SceneToJson(copy, catalog).Value().json == saved);

    Id("a").Unlink<Likes>();
    Id("c").Destroy();
    CHECK(Warnings().empty());
    CHECK(Mentions(Save(), R"("links": {
    "Likez": [{"from": "a", "to": "b"}]
  })"));
}

TEST_CASE_FIXTURE(LinkFiles, "a kind that is described after it was kept is still saved with one target") {
    struct RidesLink {
        enum : bool { OneTarget = true };
    };
    REQUIRE(Load(Trio(R"("Rides": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}])")));
    catalog.AddLink<RidesLink>("Rides");
    Id("a").Link<RidesLink>(Id("c"));
    Reload();
    CHECK((Id("a").GetTarget<RidesLink>() == Id("c") && Id("b").GetTarget<RidesLink>() == Id("c")));
}

TEST_CASE_FIXTURE(LinkFiles, "saving reports the links that it leaves out, and refuses those that would not load") {
    REQUIRE(Load(Trio("")));
    catalog.AddLink<KnotLink>("Knot");
    catalog.AddLink<NoteLink>("Note").Field("text", &NoteLink::text);
    Id("a").Link<Secret>(Id("b"));
    Id("a").Link<Health>(Id("b"));
    Id("a").Link<KnotLink>(Id("b"), 1);
    CHECK(Mentions(Warnings(), "Secret is not saved: describe it with AddLink, or Ignore it."));
    CHECK(Mentions(Warnings(), "Health is not saved: describe it with AddLink"));
    CHECK(Mentions(Warnings(), "Knot is not saved: it has no default constructor"));
    catalog.Ignore<Secret>();
    CHECK_FALSE(Mentions(Warnings(), "Secret"));

    Id("b").Link<NoteLink>(Id("c"), "\xFF");
    CHECK_ERROR("links.Note[0].data.text: the text is not UTF-8", SceneToJson(scene, catalog));
    CHECK_ERROR("This is the link from", SceneToJson(scene, catalog));
    Id("b").Link<Likes>(Id("c"), -200.0F);
    CHECK_ERROR("links.Likes: nobody is that disliked. This is the link from", SceneToJson(scene, catalog));
}

TEST_CASE_FIXTURE(LinkFiles, "each instance of a prefab has its own links, before an observer hears of it") {
    folder.Write("trio.json",
                 Replaced(Trio(trioLinks), R"("name": "a")", R"("name": "a", "components": {"Marker": {}})"));
    const Prefab prefab = LoadPrefab(catalog, folder / "trio.json").Value();
    std::vector<Entity> seen;
    const Subscription watch = scene.GetRegistry().OnAdd<Marker>(
        [&](EntityId id, Marker&) { seen.push_back(scene.GetEntity(id).GetTarget<Likes>()); });
    const Entity first = prefab.Instantiate(scene);
    const Entity second = prefab.Instantiate(scene);
    CHECK(seen == std::vector{first.GetChildren()[1], second.GetChildren()[1]});
    CHECK(second.TryGetLink<Likes>(seen[1])->since == second.GetChildren()[0]);
    CHECK(second.GetChildren()[0].GetTarget<OwnedBy>() == second);
    CHECK_FALSE(Mentions(Save(), "links"));
}

TEST_CASE_FIXTURE(LinkFiles, "an instance's changed, removed and added links survive, and the rest follow the prefab") {
    LoadInstance();
    Id("x").TryGetLink<Likes>(Id("x/c"))->amount = 5;
    Id("x").Unlink<Likes>(Id("x/b"));
    Id("o").Link<Likes>(Id("x/b"));
    Id("x/b").Link<OwnedBy>(Id("o"));
    CHECK(ChangePrefab(R"("OwnedBy": [{"from": "b", "to": "c"}, {"from": "c", "to": "a"}],
        "Likes": [{"from": "a", "to": "c", "data": {"amount": 2, "since": {"$ref": "a"}}}, {"from": "a", "to": "b"},
                  {"from": "c", "to": "b"}])")
              .warnings.empty());
    CHECK(LinksIn<Likes>(scene) == "a>c c>b o>b");
    CHECK(LinksIn<OwnedBy>(scene) == "c>a b>o");
    const Likes& likes = *Id("x").TryGetLink<Likes>(Id("x/c"));
    CHECK((likes.amount == 5 && likes.since == Id("x")));

    CHECK(UnpackPrefab(Id("x")));
    ChangePrefab("");
    CHECK(LinksIn<Likes>(scene) == "a>c c>b o>b");
}

TEST_CASE_FIXTURE(LinkFiles, "a prefab's link that has only moved keeps its place, and still follows the prefab") {
    LoadInstance();
    const Likes likes = *Id("x").TryGetLink<Likes>(Id("x/c"));
    Id("x").Unlink<Likes>(Id("x/c"));
    Id("x").Link<Likes>(Id("o"));
    Id("x").Link<Likes>(Id("x/c"), likes);
    ChangePrefab(Replaced(trioLinks, "\"amount\": 1", "\"amount\": 7"));
    CHECK(LinksIn<Likes>(scene) == "a>b a>o a>c");
    CHECK(Id("x").TryGetLink<Likes>(Id("x/c"))->amount == 7);
    CHECK(ChangePrefab("").warnings.empty());
    CHECK(LinksIn<Likes>(scene) == "a>o");
}

TEST_CASE_FIXTURE(LinkFiles, "a link goes with an entity that an instance removes, or that its prefab has lost") {
    LoadInstance(R"("Likes": [{"from": "o", "to": "x/c"}, {"from": "x/c", "to": "x", "removed": true}])");
    Id("x/b").Destroy();
    const std::string text = Reload();
    CHECK(LinksIn<Likes>(scene) == "a>c o>c");
    CHECK_FALSE(Mentions(text, "removed"));

    folder.Write("trio.json", SceneText(R"({"id": "a"}, {"id": "b", "parent": "a"})"));
    scene.Clear();
    const LoadReport report = Load(text).Value();
    REQUIRE(report.warnings.size() == 1);
    CHECK(Mentions(report.warnings[0].cause, R"(no entity with the id "x/c". The link is left out.)"));
    CHECK(LinksIn<Likes>(scene).empty());
}

TEST_CASE_FIXTURE(LinkFiles, "the outer file wins where nested prefabs change one link") {
    folder.Write("outer.json", WithLinks(R"({"id": "r"}, {"id": "t", "parent": "r", "prefab": "trio.json"})", R"(
        "Likes": [{"from": "t", "to": "t/c", "data": {"amount": 2, "since": {"$ref": "r"}}}],
        "OwnedBy": [{"from": "t/b", "to": "r"}])"));
    REQUIRE(Load(WithLinks(R"({"id": "x", "prefab": "outer.json"})",
                           R"("Likes": [{"from": "x/t", "to": "x/t/c", "data": {"amount": 3}}])")));
    const Likes& likes = *Id("x/t").TryGetLink<Likes>(Id("x/t/c"));
    CHECK((likes.amount == 3 && likes.since == Id("x")));
    CHECK(Id("x/t/b").GetTarget<OwnedBy>() == Id("x"));
    CHECK(LinksIn<Likes>(scene) == "a>c a>b");
}

TEST_CASE_FIXTURE(LinkFiles, "saving a prefab takes the links within it, and reports one that leaves it") {
    LoadInstance(R"("Likes": [{"from": "x", "to": "o"}, {"from": "o", "to": "x"}, {"from": "x/b", "to": "x/c"}])");
    const SaveReport report = SavePrefab(Id("x"), catalog, folder / "trio.json").Value();
    REQUIRE(report.warnings.size() == 1);
    CHECK(Mentions(report.warnings[0].ToString(), "links.Likes: a link to an entity outside the prefab is not saved."));
    Scene other;
    (void)LoadPrefab(catalog, folder / "trio.json").Value().Instantiate(other);
    CHECK(LinksIn<Likes>(other) == "a>c a>b b>c");

    Reload();
    CHECK(LinksIn<Likes>(scene) == "a>c a>b a>o o>a b>c");
    ChangePrefab("");
    CHECK(LinksIn<Likes>(scene) == "a>o o>a");
}

TEST_CASE_FIXTURE(LinkFiles, "a load that throws takes no entity that was there with it") {
    const Entity old = scene.CreateEntity("old");
    const Subscription watch = scene.GetRegistry().OnAdd<Marker>([&](EntityId id, Marker&) {
        old.Link<OwnedBy>(id);
        throw test::Accident();
    });
    folder.Write("trio.json", Replaced(Trio(trioLinks), R"("name": "c")", R"("components": {"Marker": {}})"));
    CHECK_THROWS_AS(LoadInstance(), test::Accident);
    CHECK_THROWS_AS((void)LoadPrefab(catalog, folder / "trio.json").Value().Instantiate(scene), test::Accident);
    CHECK((old.IsAlive() && scene.GetRegistry().Size() == 1));
    CHECK(LinksIn<OwnedBy>(scene).empty());
}

TEST_CASE_FIXTURE(LinkFiles, "a changed order of siblings survives a save and a copy, inside an instance too") {
    const auto children = [](Entity parent) {
        std::string names;
        parent.EachChild([&](Entity child) { names += child.GetName(); });
        return names;
    };
    LoadInstance();
    scene.CreateEntity("d").SetParent(Id("x"));
    scene.CreateEntity("p").SetParent(Id("o"));
    scene.CreateEntity("q").SetParent(Id("o"));
    Id("x/b").SetSiblingIndex(2);
    Id("o").GetChildren()[1].SetSiblingIndex(0);
    Reload();
    CHECK((children(Id("x")) == "cdb" && children(Id("o")) == "qp"));
    const Entity twin = CopyEntity(Id("x"), scene, catalog).roots[0];
    CHECK(children(twin) == "cdb");
    REQUIRE(SavePrefab(twin, catalog, folder / "twin.json"));
    CHECK(children(LoadPrefab(catalog, folder / "twin.json").Value().Instantiate(scene)) == "cdb");
}
