#include "json_fixture.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Patrol {
    DataValue properties;
};

/// Provides one script, "patrol.txt", and keeps its properties in a component.
class Patrols : public ScriptProvider {
public:
    bool Provides(std::string_view name) override { return name == "patrol.txt"; }
    std::vector<std::string> GetNames() override { return {"patrol.txt"}; }
    Result<DataValue> GetDefaults(std::string_view /*name*/) override {
        return DataValue(DataValue::Object{{"speed", 2}, {"post", EntityId()}});
    }
    std::vector<std::string> List(Entity entity) override {
        return entity.HasComponent<Patrol>() ? GetNames() : std::vector<std::string>();
    }
    Result<DataValue> Get(Entity entity, std::string_view /*name*/) override {
        return entity.GetComponent<Patrol>().properties;
    }
    void Set(Entity entity, std::string_view /*name*/, const DataValue& properties) override {
        entity.AddOrReplaceComponent<Patrol>(
            DataValue::Object{{"speed", *properties.Find("speed")}, {"post", *properties.Find("post")}});
    }
    bool Remove(Entity entity, std::string_view /*name*/) override { return entity.RemoveComponent<Patrol>(); }
};

struct Provided : Files {
    Provided() {
        catalog.AddProvider(patrols);
        catalog.Ignore<Patrol>();
    }

    Patrols patrols;
};

std::string WithPatrol(const std::string& properties) {
    return SceneText(R"({"id": "a", "scripts": {"patrol.txt": {)" + properties + "}}}");
}

} // namespace

TEST_CASE_FIXTURE(Provided, "a provider's script is loaded with its defaults, copied, and saved with what it lacks") {
    CHECK_ERROR(R"(scripts["patrol.txt"].speed: expected a number)", Load(WithPatrol(R"("speed": "fast")")));
    CHECK(Load(WithPatrol(R"("post": {"$ref": "a"}, "sped": 3)")).Value().warnings.at(0).cause ==
          "unknown property. Did you mean \"speed\"?");
    CHECK(test::Mentions(Save(), R"("patrol.txt": {"speed": 2, "post": {"$ref": "a"}, "sped": 3})"));

    const Entity copy = CopyEntity(Id("a"), scene, catalog).roots.at(0);
    CHECK(catalog.Set(copy, "patrol.txt", DataValue::Object{{"speed", 7}}));
    CHECK(catalog.Get(copy, "patrol.txt").Value() == DataValue::Object{{"speed", 7}, {"post", copy.GetId()}});
    CHECK(catalog.Remove(copy, "patrol.txt"));
    CHECK(catalog.List(copy).empty());
}

TEST_CASE_FIXTURE(Provided, "a script that two providers claim is not saved twice") {
    catalog.AddProvider(patrols);
    (void)Load(WithPatrol("")).Value();
    CHECK(catalog.List(Id("a")).size() == 1);

    Patrols rival;
    catalog.AddProvider(rival);
    CHECK_ERROR("two scripts have this name", SceneToJson(scene, catalog));
}

TEST_CASE_FIXTURE(Provided, "100,000 unknown properties are kept in linear time") {
    (void)Load(WithPatrol(ManyMembers(100'000, "1"))).Value();
    CHECK(test::Mentions(Save(), "\"k99999\": 1"));
}

TEST_CASE_FIXTURE(Files, "instantiating a prefab whose catalog or provider has been destroyed is misuse") {
    std::optional<Catalog> types(std::in_place);
    std::optional<Patrols> provider(std::in_place);
    types->AddProvider(*provider);
    const Prefab scripted = LoadPrefab(*types, folder.Write("scripted.json", WithPatrol(""))).Value();
    const Prefab plain = LoadPrefab(*types, folder.Write("plain.json", WithComponents(R"("Health": {})"))).Value();

    types->RemoveProvider(*provider);
    CHECK(scripted.Instantiate(scene).HasComponent<Patrol>());
    provider.emplace(); // another, at the same address
    CHECK_MISUSE(R"(provider of its script "patrol.txt" has been destroyed)", Prefab(scripted).Instantiate(scene));
    CHECK(plain.Instantiate(scene).HasComponent<Health>());
    types.reset();
    CHECK_MISUSE("TypeCatalog that it was loaded with has been destroyed", plain.Instantiate(scene));
    CHECK(scene.GetRegistry().Size() == 2);
}
