#include "../support/heap_counts.hpp"
#include "../support/support.hpp"

#include <troupe/flow.hpp>
#include <troupe/links.hpp>
#include <troupe/snapshot.hpp>

#include <string>

using namespace troupe;
using namespace test;

namespace {

struct Sentry : ScriptableEntity {
    void OnStart() {
        Subscribe<Number>(GetEntity(), [this](const Number& number) { looks += number.value; });
        Every(*this, 0.02, [this] { GetScene().GetEvents().Enqueue(GetEntity(), Number{1}); });
    }
    int looks = 0;
};

} // namespace

TEST_CASE("a warm snapshot captures and restores with no allocation") {
    TypeCatalog catalog;
    catalog.AddScript<Sentry>("Sentry");
    Scene scene;
    scene.EmplaceResource<Number>();
    const Entity root = scene.CreateEntity();
    for (int i = 0; i < 3000; ++i) {
        const Entity entity = scene.CreateEntity("Sentry " + std::to_string(i));
        entity.AddComponent<Position>();
        entity.AddScript<Sentry>();
        entity.SetParent(root);
        entity.Link<Tag>(root);
    }
    Snapshot snapshot;
    std::size_t allocations = 0;
    for (int frame = 0; frame < 60; ++frame) {
        scene.GetEvents().Enqueue(Number{});
        const std::size_t before = heap::allocations;
        snapshot.Capture(scene, catalog).Value();
        scene.Update(0.01);
        snapshot.Restore(scene);
        allocations += frame >= 30 ? heap::allocations - before : 0;
        scene.Update(0.01);
    }
    CHECK(allocations == 0);
}
