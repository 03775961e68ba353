#include "json_fixture.hpp"

#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Whirl : ScriptableEntity {
    int speed = 1;
};
struct Wobble : ScriptableEntity {};
struct Stray : ScriptableEntity {};

struct Natives {
    Natives() {
        catalog.AddScript<Whirl>("Whirl").Formerly("Twirl").Field("speed", &Whirl::speed);
        catalog.AddScript<Wobble>("Wobble");
        catalog.AddComponent<Health>("Health");
    }

    static NativeScriptComponent& Of(Entity entity) { return entity.GetComponent<NativeScriptComponent>(); }

    static std::string Level(const std::string& binding, const std::string& scripts) {
        return SceneText(R"({"id": "a", "components": {"troupe::NativeScriptComponent": )" + binding +
                         R"(}, "scripts": {)" + scripts + "}}");
    }

    Result<LoadReport> Load(const std::string& text) {
        return SceneFromJson(other, catalog, text, folder / "level.json");
    }

    std::string Save(Scene& from) { return SceneToJson(from, catalog, folder / "level.json").Value().json; }

    /// What each way of copying and saving makes of `top`. Each must report so many types as left out.
    std::vector<Entity> Descendants(std::size_t reports = 0) {
        std::vector<Entity> made;
        for (const CopyReport& report : {CopyScene(scene, other, catalog), CopyEntity(top, other, catalog)}) {
            CHECK(report.skipped.size() == reports);
            made.push_back(report.roots.at(0));
        }
        const SaveReport saved = SavePrefab(top, catalog, folder / "top.json").Value();
        CHECK(saved.warnings.size() == reports);
        const LoadReport loaded = Load(Save(scene)).Value();
        CHECK(loaded.warnings.empty());
        made.push_back(loaded.roots.at(0));
        made.push_back(LoadPrefab(catalog, folder / "top.json").Value().Instantiate(other));
        return made;
    }

    test::Folder folder;
    TypeCatalog catalog;
    Scene scene;
    Scene other;
    Entity top = scene.CreateEntity();
};

} // namespace

TEST_CASE_FIXTURE(Natives, "a NativeScriptComponent is still bound in every copy and file, described or not") {
    std::vector<std::string> listed{"Whirl", "Wobble"};
    SUBCASE("not described") {}
    SUBCASE("described") {
        catalog.AddComponent<NativeScriptComponent>("Native");
        listed.emplace_back("Native");
    }
    top.AddComponent<NativeScriptComponent>().Bind<Whirl>().speed = 7;
    top.AddScript<Wobble>();
    for (const Entity copy : Descendants()) {
        CHECK(catalog.List(copy) == listed);
        CHECK(copy.GetScript<Whirl>().speed == 7);
        CHECK(Of(copy).Bind<Whirl>().speed == 1);
    }
    for (const Entity copy : Descendants()) {
        copy.RemoveComponent<NativeScriptComponent>();
        CHECK(catalog.List(copy) == std::vector<std::string>{"Wobble"});
    }
    CHECK(top.GetScript<Whirl>().speed == 7);
}

TEST_CASE_FIXTURE(Natives, "a NativeScriptComponent comes through unbound if it was, or if its script is left out") {
    std::size_t reports = 0;
    top.AddComponent<NativeScriptComponent>();
    SUBCASE("unbound") {}
    SUBCASE("not described") {
        Of(top).Bind<Stray>();
        reports = 1;
    }
    SUBCASE("ignored") {
        catalog.Ignore<Whirl>();
        Of(top).Bind<Whirl>();
    }
    for (const Entity copy : Descendants(reports)) {
        copy.AddScript<Stray>();
        copy.AddScript<Whirl>();
        Of(copy).Bind<Wobble>();
        CHECK(copy.HasComponent<Stray, Whirl>());
    }
}

TEST_CASE_FIXTURE(Natives, "an ignored NativeScriptComponent is left out, and its script is not") {
    catalog.Ignore<NativeScriptComponent>();
    top.AddScript<Whirl>();
    const std::string plain = Save(scene);
    top.RemoveScript<Whirl>();
    top.AddComponent<NativeScriptComponent>().Bind<Whirl>();
    CHECK(Save(scene) == plain);
    for (const Entity copy : Descendants()) {
        CHECK(copy.HasScript<Whirl>());
        CHECK_FALSE(copy.HasComponent<NativeScriptComponent>());
    }
}

TEST_CASE_FIXTURE(Natives, "a script that is removed and added again is the bound one, in copies too") {
    top.AddComponent<NativeScriptComponent>().Bind<Whirl>();
    top.RemoveScript<Whirl>();
    for (const Entity copy : Descendants()) {
        CHECK_FALSE(copy.HasScript<Whirl>());
    }
    top.AddScript<Whirl>();
    std::vector<Entity> all = Descendants();
    all.push_back(top);
    for (const Entity entity : all) {
        Of(entity).Unbind();
        CHECK_FALSE(entity.HasScript<Whirl>());
    }
}

TEST_CASE_FIXTURE(Natives, "what an observer binds gives way to what was copied or saved") {
    top.AddComponent<NativeScriptComponent>().Bind<Whirl>().speed = 7;
    bool same = false;
    SUBCASE("another script") {}
    SUBCASE("the same script") {
        same = true;
    }
    const Subscription binder = other.GetRegistry().OnAdd<NativeScriptComponent>(
        [&](EntityId, NativeScriptComponent& added) { same ? void(added.Bind<Whirl>()) : void(added.Bind<Wobble>()); });
    for (const Entity copy : Descendants()) {
        CHECK(copy.GetScript<Whirl>().speed == 7);
        Of(copy).Unbind();
        CHECK(catalog.List(copy).empty());
    }
}

TEST_CASE_FIXTURE(Natives, "an instance saves its binding only where that differs from its prefab's") {
    top.AddComponent<NativeScriptComponent>().Bind<Whirl>();
    (void)SavePrefab(top, catalog, folder / "top.json").Value();
    const Prefab prefab = LoadPrefab(catalog, folder / "top.json").Value();
    scene.Clear();
    prefab.Instantiate(scene);
    CHECK(Save(scene).find("Native") == std::string::npos);
    Of(prefab.Instantiate(scene)).Bind<Wobble>();
    Of(prefab.Instantiate(scene)).Unbind();
    prefab.Instantiate(scene).RemoveComponent<NativeScriptComponent>();

    const LoadReport loaded = Load(Save(scene)).Value();
    CHECK(loaded.warnings.empty());
    CHECK(Save(other) == Save(scene));
    CHECK(loaded.roots.at(1).HasScript<Wobble>());
    for (const Entity root : loaded.roots) {
        CHECK(root.RemoveComponent<NativeScriptComponent>() == (root != loaded.roots.back()));
        CHECK(catalog.List(root).empty());
    }
}

TEST_CASE_FIXTURE(Natives, "a binding follows its script's new name, and is kept with a script that is unknown") {
    const Entity renamed = Load(Level(R"({"script": "Twirl"})", R"("Twirl": {})")).Value().roots.at(0);
    Of(renamed).Unbind();
    CHECK_FALSE(renamed.HasScript<Whirl>());

    other.Clear();
    const LoadReport loaded = Load(Level(R"({"script": "Hover", "later": 3})", R"("Hover": {})")).Value();
    CHECK(loaded.warnings.size() == 2);
    scene.Clear();
    (void)CopyScene(other, scene, catalog);
    CHECK(Save(scene).find(R"("script": "Hover")") != std::string::npos);
    Of(loaded.roots.at(0)).Bind<Whirl>();
    CHECK(Save(other).find(R"("script": "Whirl")") != std::string::npos);
    CHECK(Save(other).find(R"("later": 3)") != std::string::npos);
}

TEST_CASE_FIXTURE(Natives, "a bad binding is bad data with a place") {
    const auto outcome = [&](const std::string& binding) {
        const Result<LoadReport> loaded = Load(Level(binding, R"("Whirl": {})"));
        const DataError fault = loaded ? loaded.Value().warnings.at(0) : loaded.Error();
        CHECK(fault.line == 2);
        return (loaded ? "warning " : "error ") +
               Replaced(fault.place, "entities[0].components.troupe::NativeScriptComponent", "") + ": " + fault.cause;
    };
    CHECK(outcome(R"("Whirl")") == "error : expected an object, but found a string.");
    CHECK(outcome(R"({"script": 3})").starts_with("error .script: expected a string"));
    CHECK(outcome(R"({"script": "Health"})").starts_with(R"(error .script: "Health" is not a C++ script)"));
    CHECK(outcome(R"({"script": "Wobble"})").starts_with(R"(warning .script: the entity has no "Wobble")"));
    CHECK(outcome(R"({"script": "Whril"})").ends_with(R"(Did you mean "Whirl"?)"));
    CHECK(outcome(R"({"scirpt": "Whirl"})").starts_with("warning .scirpt: unknown field."));
}

TEST_CASE_FIXTURE(Natives, "a game's own name for the component loads with no binding, beside troupe's") {
    catalog.AddComponent<NativeScriptComponent>("Native");
    CHECK(Load(WithComponents(R"("Native": {})")).Value().roots.at(0).HasComponent<NativeScriptComponent>());
    other.Clear();
    CHECK(Load(Level(R"({"script": "Whirl"})", R"("Whirl": {})")).Value().warnings.empty());
    CHECK(Save(other).find(R"("Native": {"script": "Whirl"})") != std::string::npos);
}
