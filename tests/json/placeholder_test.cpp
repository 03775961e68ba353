#include "../reflect/link_types.hpp"
#include "../support/folder.hpp"
#include "../support/support.hpp"

#include <troupe/edit_tools.hpp>
#include <troupe/json.hpp>

#include <filesystem>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

constexpr const char* Knight = R"({"format": "troupe scene", "version": 1, "entities": [
    {"id": "knight", "name": "Knight", "enabled": false,
     "components": {"Health": {"now": 7, "lives": 9}, "Marker": {}, "Transform": {"position": {"x": 1, "y": 2}, "angle": 3}}},
    {"id": "hat", "name": "Hat", "parent": "knight", "components": {"Health": {"now": 5, "lives": 6}}},
    {"id": "plume", "name": "Plume", "parent": "hat"},
    {"id": "sword", "name": "Sword", "parent": "knight"},
    {"id": "horse", "name": "Horse", "parent": "knight"}]})";

constexpr const char* Castle = R"({"format": "troupe scene", "version": 2, "entities": [
    {"id": "sir", "prefab": "knight.json", "enabled": true,
     "components": {"HitPoints": {"current": 100}, "Marker": null, "Transform": {"position": {"x": 4}}},
     "overrides": {"hat": {"components": {"Health": {"lives": 1}}}, "sword": null}},
    {"id": "squire", "name": "Squire", "parent": "sir/horse", "scripts": {"Follower": {"target": {"$ref": "sir/plume"}}}}],
    "links": {"Likes": [{"from": "squire", "to": "sir/horse"}]}})";

struct Ruin {
    /// What the level is, once its prefab is back.
    std::string Whole() {
        folder.Write("knight.json", Knight);
        Scene scene;
        CHECK(LoadScene(scene, catalog, level).Value().warnings.empty());
        return SceneToJson(scene, catalog, level).Value().json;
    }

    LinkCatalog catalog;
    test::Folder folder;
    std::filesystem::path level = folder.Write("castle.json", Castle);
};

} // namespace

TEST_CASE_FIXTURE(Ruin,
                  "a level that is saved while its prefab is missing or broken loses nothing, and gains nothing") {
    const std::string expected = Whole();
    std::string cause = "knight.json";
    SUBCASE("missing") {
        std::filesystem::remove(folder / "knight.json");
    }
    SUBCASE("broken") {
        folder.Write("knight.json", R"({"format": "troupe scene", "version": 1, "entities": [{"name": 3}]})");
        cause = "entities[0].name";
    }
    for (int round = 0; round < 2; ++round) {
        Scene scene;
        CHECK_ERROR(cause, LoadScene(scene, catalog, level));
        CHECK_ERROR(cause, LoadScene(scene, catalog, level, {.strict = true, .placeholders = true}));
        const LoadReport report = LoadScene(scene, catalog, level, {.placeholders = true}).Value();
        REQUIRE(report.warnings.size() == 1);
        CHECK(test::Mentions(report.warnings[0].cause, cause));
        CHECK(test::Mentions(edit_tools::ListFaults(report.roots.at(0), catalog).at(0).text, "placeholder"));
        CHECK(edit_tools::ListOverrides(report.roots[0], catalog).empty());
        (void)SaveScene(scene, catalog, level).Value();
    }
    CHECK(Whole() == expected);
}

TEST_CASE_FIXTURE(Ruin, "a placeholder that is edited and copied overrides only what was changed") {
    Scene scene;
    const Entity sir = LoadScene(scene, catalog, level, {.placeholders = true}).Value().roots.at(0);
    sir.GetComponent<Transform>().position.y = 8;
    CopyEntity(sir, scene, catalog).roots.at(0).SetName("Twin");
    (void)SaveScene(scene, catalog, level).Value();
    (void)Whole();
    Scene mended;
    const LoadReport report = LoadScene(mended, catalog, level).Value();
    REQUIRE(report.roots.size() == 2);
    for (const Entity knight : report.roots) {
        const Transform& at = knight.GetComponent<Transform>();
        CHECK((at.position.x == 4 && at.position.y == 8 && at.angle == 3));
        CHECK((knight.GetComponent<Health>().now == 100 && knight.GetComponent<Health>().lives == 9));
        CHECK((knight.IsEnabled() && !knight.HasComponent<Marker>() && knight.GetChildCount() == 2));
    }
}
