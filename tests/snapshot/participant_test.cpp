#include "../support/support.hpp"

#include <troupe/snapshot.hpp>

#include <optional>

using namespace troupe;
using namespace test;

namespace {

struct Weather : Scene::Participant {
    explicit Weather(Scene& scene, const char* name = "weather") : Participant(scene, name) {}
    Result<DataValue> Save() override {
        return rain < 0 ? Result<DataValue>(DataError{"", 0, "rain", "it is negative."}) : DataValue(rain);
    }
    void Load(const DataValue& data) override { rain = data.IsNumber() ? data.AsInteger() : 99; }
    std::int64_t rain = 0;
};

} // namespace

TEST_CASE("a participant is captured, restored and hashed, also as a resource") {
    const TypeCatalog catalog;
    Scene scene;
    Weather& weather = scene.EmplaceResource<Weather>(scene);
    Snapshot dry;
    Snapshot wet;
    dry.Capture(scene, catalog).Value();
    const std::uint64_t hash = HashScene(scene, catalog);
    weather.rain = 5;
    CHECK(HashScene(scene, catalog) != hash);
    wet.Capture(scene, catalog).Value();
    Weather late(scene, "late");
    dry.Restore(scene);
    CHECK((weather.rain == 0 && late.rain == 99));
    wet.Restore(scene);
    CHECK(weather.rain == 5);
    CHECK_MISUSE("\"late\" already", Weather(scene, "late"));
}

TEST_CASE("a participant's error fails the capture, and leaves the snapshot as it was") {
    const TypeCatalog catalog;
    std::optional<Scene> scene(std::in_place);
    Weather first(*scene, "first");
    std::optional<Weather> second(std::in_place, *scene, "second");
    Snapshot snapshot;
    snapshot.Capture(*scene, catalog).Value();
    first.rain = 3;
    second->rain = -1;
    CHECK_ERROR("second: rain: it is negative.", snapshot.Capture(*scene, catalog));
    second.reset();
    snapshot.Restore(*scene);
    CHECK(first.rain == 0);
    scene.reset();
}
