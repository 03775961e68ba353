#include "../reflect/link_types.hpp"
#include "json_fixture.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Workshop : Files {
    Workshop() {
        for (const std::string name : {"a", "b", "c"}) {
            folder.Write(name + ".json", SceneText(R"({"id": "root", "name": ")" + name + R"("},
                {"id": "hat", "name": "hat", "parent": "root"})"));
        }
    }

    Prefab Open(const std::string& name) const { return LoadPrefab(catalog, folder / (name + ".json")).Value(); }
    SaveReport Apply(Entity root, const std::string& name) const {
        return SavePrefab(root, catalog, folder / (name + ".json")).Value();
    }

    /// `a(hat()shield())`
    static std::string Outline(const std::vector<Entity>& entities) {
        std::string text;
        for (const Entity entity : entities) {
            text.append(entity.GetName()).append("(").append(Outline(entity.GetChildren())).append(")");
        }
        return text;
    }

    void CheckLevelComesBack() {
        const std::string before = Outline(GetRootEntities(scene));
        Reload();
        CHECK(Outline(GetRootEntities(scene)) == before);
    }
};

} // namespace

TEST_CASE_FIXTURE(Workshop, "an instance that is saved over its prefab no longer differs from it") {
    const Entity root = Open("a").Instantiate(scene);
    const Entity shield = scene.CreateEntity("shield");
    shield.SetParent(root);
    root.GetChildren().at(0).Destroy();
    root.AddComponent<Health>(7);
    root.AddScript<Follower>().target = shield;
    SUBCASE("by SavePrefab") {
        Apply(root, "a");
    }
    SUBCASE("by SaveScene") {
        (void)SaveScene(scene, catalog, folder / "a.json").Value();
    }
    const std::string id = GetStableId(shield);
    const std::string text = Save();
    CHECK(!test::Mentions(text, "Health"));
    CHECK(!test::Mentions(text, "Follower"));
    CHECK(!test::Mentions(text, "hat"));
    CheckLevelComesBack();
    CHECK(Id(id).GetParent().GetScript<Follower>().target == Id(id));
}

TEST_CASE_FIXTURE(Workshop, "a save that fails, or that gives only the text, leaves the instance as it was") {
    const Entity root = Open("a").Instantiate(scene);
    scene.CreateEntity("shield").SetParent(root);
    const std::string before = Save();
    (void)SceneToJson(scene, catalog, folder / "a.json").Value();
    std::filesystem::create_directory(folder / "a.json.troupe-tmp");
    CHECK_ERROR("cannot write", SavePrefab(root, catalog, folder / "a.json"));
    CHECK(Save() == before);
}

TEST_CASE_FIXTURE(Workshop, "an instance that was added to a prefab stays one, however often that is saved") {
    const Entity root = Open("a").Instantiate(scene);
    Open("b").Instantiate(scene, root).GetChildren().at(0).SetName("cap");
    const std::string first = Apply(root, "a").json;
    CHECK(test::Mentions(first, "b.json"));
    CHECK(Apply(root, "a").json == first);
    CHECK(!test::Mentions(Save(), "b.json"));
    CheckLevelComesBack();
}

TEST_CASE("a level comes back as it was after any changes to an instance that is then applied") {
    for (std::uint64_t seed = 0; seed < test::Seeds(60); ++seed) {
        CAPTURE(seed);
        Workshop shop;
        test::Random random(seed);
        if (seed % 2 == 0) {
            shop.folder.Write("a.json", SceneText(R"({"id": "root", "prefab": "c.json"},
                {"id": "pet", "parent": "root/hat", "prefab": "b.json"}, {"parent": "pet", "prefab": "c.json"})"));
        }
        const Entity root = shop.Open("a").Instantiate(shop.scene);
        const Prefab other = shop.Open("b");
        for (int step = 0; step < 30; ++step) {
            std::vector<Entity> all;
            shop.scene.Each([&all](Entity entity) { all.push_back(entity); });
            const Entity one = all[random.Below(all.size())];
            const Entity two = all[random.Below(all.size())];
            const auto isUnder = [](Entity entity, Entity top) {
                while (entity && entity != top) {
                    entity = entity.GetParent();
                }
                return entity == top;
            };
            switch (random.Below(7)) {
            case 0: shop.scene.CreateEntity("e" + std::to_string(step)).SetParent(one); break;
            case 1: other.Instantiate(shop.scene, random.OneIn(2) ? one : Entity()); break;
            case 2: isUnder(root, one) ? void() : one.Destroy(); break;
            case 3: (void)(one != root && UnpackPrefab(one)); break;
            case 4: shop.Apply(root, "a"); break;
            default: one.SetParent(isUnder(two, one) ? Entity() : two);
            }
        }
        shop.CheckLevelComesBack();
    }
}

TEST_CASE_FIXTURE(Workshop, "an entity within an instance, saved over the prefab that gave it, is not doubled") {
    folder.Write("squad.json", SceneText(R"({"id": "squad"}, {"id": "chief", "parent": "squad", "prefab": "a.json"})"));
    const Entity chief = Open("squad").Instantiate(scene).GetChildren().at(0);
    scene.CreateEntity("shield").SetParent(chief);
    Apply(chief, "a");
    CheckLevelComesBack();
}

TEST_CASE_FIXTURE(Workshop, "prefabs that are saved into each other after they were loaded make no cycle") {
    const std::vector<Prefab> prefabs{Open("a"), Open("b"), Open("c")};
    const auto nest = [&](std::size_t inner, std::size_t outer, const char* name) {
        const Entity root = prefabs[outer].Instantiate(scene);
        prefabs[inner].Instantiate(scene, root);
        return Apply(root, name).warnings;
    };
    CHECK(nest(1, 0, "a").empty());
    CHECK(nest(2, 1, "b").empty());
    CHECK(test::Mentions(nest(0, 2, "c").at(0).cause, "a.json is written in full"));
    CHECK(Outline({Open("a").Instantiate(scene)}) == "a(hat()b(hat()c(hat()a(hat()))))");
}

TEST_CASE_FIXTURE(Workshop, "a prefab that no longer holds the file being saved is not unpacked") {
    const std::string plain = test::TextOf(folder / "a.json");
    folder.Write("a.json", SceneText(R"({"id": "root"}, {"parent": "root", "prefab": "b.json"})"));
    const Entity root = scene.CreateEntity();
    Open("a").Instantiate(scene, root);
    folder.Write("a.json", plain);
    CHECK(test::Mentions(Apply(root, "b").json, "a.json"));
}

TEST_CASE_FIXTURE(Workshop, "a packed prefab that holds the file being saved is unpacked") {
    const LoadOptions packed{.readFile = [](const std::filesystem::path& file) -> Result<std::string> {
        return SceneText(file.filename() == "pack.json" ? R"({"prefab": "b.json"})" : "{}");
    }};
    const Entity root = scene.CreateEntity();
    LoadPrefab(catalog, folder / "pack.json", packed).Value().Instantiate(scene, root);
    CHECK(!test::Mentions(Apply(root, "b").json, "pack.json"));
}

TEST_CASE_FIXTURE(Workshop, "the prefabs inside a prefab stay prefabs when an instance is saved over it") {
    DescribeLinks(catalog);
    folder.Write("b.json",
                 Replaced(SceneText(R"({"id": "root", "name": "b"}, {"id": "hat", "name": "hat", "parent": "root"},
        {"id": "tail", "parent": "root"})"),
                          "]}", R"(], "links": {"Likes": [{"from": "root", "to": "hat"}]}})"));
    folder.Write("a.json", Replaced(SceneText(R"({"id": "root", "prefab": "c.json"},
        {"id": "pet", "parent": "root", "prefab": "b.json", "components": {"Health": {"now": 5}},
         "overrides": {"hat": {"name": "cap", "scripts": {"Follower": {"target": {"$ref": "root"}}}}, "tail": null,
                       "lost": {"name": "kept"}}})"),
                                    "]}", R"(], "links": {"Likes": [{"from": "pet/hat", "to": "root"}]}})"));
    (void)LoadScene(scene, catalog, folder / "a.json").Value();
    const std::string tidy = SceneToJson(scene, catalog, folder / "a.json").Value().json;
    scene.Clear();
    Entity root;
    SUBCASE("an instance") {
        root = Open("a").Instantiate(scene);
    }
    SUBCASE("a member of a larger one") {
        folder.Write("squad.json",
                     SceneText(R"({"id": "squad"}, {"id": "chief", "parent": "squad", "prefab": "a.json"})"));
        root = Open("squad").Instantiate(scene).GetChildren().at(0);
    }
    for (int time = 0; time < 2; ++time) {
        const SaveReport report = Apply(root, "a");
        CHECK(report.json == tidy);
        CHECK(report.warnings.empty());
    }
    root.GetChildren().at(1).GetChildren().at(0).SetName("crown");
    CHECK(Apply(root, "a").json == Replaced(tidy, "cap", "crown"));
    CHECK(GetPrefabPath(root).ends_with("a.json"));
    CHECK(!test::Mentions(Save(), "crown"));
    CheckLevelComesBack();
}

TEST_CASE_FIXTURE(Workshop, "an instance that was added to a prefab, and then unpacked, is saved unpacked") {
    const Entity root = Open("a").Instantiate(scene);
    const Entity added = Open("b").Instantiate(scene, root);
    Apply(root, "a");
    CHECK(UnpackPrefab(added));
    CHECK(!test::Mentions(Apply(root, "a").json, "b.json"));
}

TEST_CASE_FIXTURE(Workshop, "an error in saving names the member of an instance that has the fault") {
    const Entity hat = Open("a").Instantiate(scene).GetChildren().at(0);
    SUBCASE("a Check") {
        hat.AddComponent<Health>().now = -2000;
    }
    SUBCASE("text") {
        hat.AddComponent<Everything>().text = "\xFF";
    }
    CHECK_ERROR("(\"hat\").", SceneToJson(scene, catalog));
}
