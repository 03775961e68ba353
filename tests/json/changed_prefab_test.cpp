#include "json_fixture.hpp"

#include <filesystem>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct ChangingPrefab : Files {
    /// With no parent, it has no gem.
    void WriteKing(const std::string& gemParent) const {
        const std::string gem = gemParent.empty() ? "" : R"(, {"id": "gem", "parent": ")" + gemParent + "\"}";
        folder.Write("king.json", SceneText(R"({"id": "body"}, {"id": "hat", "parent": "body"})" + gem));
    }

    std::vector<DataError> Open(const std::string& text) {
        scene.Clear();
        return Load(text).Value().warnings;
    }
};

} // namespace

TEST_CASE_FIXTURE(ChangingPrefab, "a level still opens when the prefab loses an entity that it hangs on or refers to") {
    for (const bool ownId : {false, true}) {
        CAPTURE(ownId);
        scene.Clear();
        WriteKing("body");
        const Entity king = LoadPrefab(catalog, folder / "king.json").Value().Instantiate(scene);
        const Entity gem = king.GetChildren().at(1);
        const std::string id = GetStableId(king);
        if (ownId) {
            (void)GetStableId(gem);
        }
        scene.CreateEntity("Glow").SetParent(gem);
        scene.CreateEntity("Thief").AddScript<Follower>().target = gem;
        const std::string text = Save();

        WriteKing("");
        CHECK_ERROR("has no entity", SceneFromJson(scene, catalog, text, folder / "level.json", {.strict = true}));
        const std::vector<DataError> warnings = Open(text);
        REQUIRE(warnings.size() == (ownId ? 3 : 2));
        CHECK(test::Mentions(warnings[warnings.size() - 2].cause, "root stands in as the parent"));
        CHECK(warnings.back().place == "entities[2].scripts.Follower.target");
        CHECK(scene.FindEntityByName("Glow").GetParent() == Id(id));
        CHECK(scene.FindEntityByName("Thief").GetScript<Follower>().target == Entity());
        CHECK(Open(Save()).size() == (ownId ? 1 : 0));
    }
}

TEST_CASE_FIXTURE(ChangingPrefab, "a lost entity is traced to its instance, whose own id may have slashes") {
    WriteKing("");
    const std::vector<DataError> warnings = Open(SceneText(R"({"id": "x", "parent": "a/b/hta"},
        {"id": "a", "prefab": "king.json"}, {"id": "a/b", "prefab": "king.json"})"));
    CHECK(Id("x").GetParent() == Id("a/b"));
    CHECK(test::Mentions(warnings.at(0).cause, R"(Did you mean "hat"?)"));
}

TEST_CASE_FIXTURE(ChangingPrefab, "a root that stands in for a lost parent makes no cycle") {
    WriteKing("");
    Open(SceneText(R"({"id": "k", "prefab": "king.json", "parent": "throne"}, {"id": "throne", "parent": "k/gem"})"));
    CHECK(GetRootEntities(scene) == std::vector{Id("throne")});
    CHECK(Id("k").GetParent() == Id("throne"));
}

TEST_CASE_FIXTURE(ChangingPrefab, "an override of an entity that has moved under a removed one is reported and kept") {
    WriteKing("hat");
    const std::vector<DataError> warnings = Open(SceneText(R"(
        {"id": "k", "prefab": "king.json", "overrides": {"hat": null, "gem": {"name": "Ruby"}}},
        {"id": "glow", "parent": "k/gem", "scripts": {"Follower": {"target": {"$ref": "k/gem"}}}})"));
    REQUIRE(warnings.size() == 3);
    CHECK(warnings[0].place == "entities[0].overrides.gem");
    CHECK(test::Mentions(warnings[0].cause, R"(under "hat", which is removed)"));
    CHECK(warnings[2].cause == R"(the instance "k" has no entity with the id "k/gem". The reference becomes null.)");
    CHECK(Id("glow").GetParent() == Id("k"));
    const std::string text = Reload();
    CHECK(Save() == text);

    WriteKing("body");
    CHECK(Open(text).empty());
    CHECK(Id("k/gem").GetName() == "Ruby");
}

TEST_CASE_FIXTURE(ChangingPrefab, "an entity that went only with its parent returns when the prefab moves it") {
    WriteKing("hat");
    CHECK(Open(SceneText(R"({"id": "k", "prefab": "king.json", "overrides": {"hat": null}})")).empty());
    const std::string text = Save();
    WriteKing("body");
    Open(text);
    CHECK(Id("k").GetChildren() == std::vector{Id("k/gem")});
}

TEST_CASE_FIXTURE(ChangingPrefab, "an override that gives a parent keeps its entity when the prefab's parent goes") {
    WriteKing("hat");
    CHECK(Open(SceneText(R"({"id": "k", "prefab": "king.json", "overrides": {"hat": null, "gem": {"parent": "k"}}})"))
              .empty());
    CHECK(Id("k").GetChildren() == std::vector{Id("k/gem")});
}
