#include "../support/support.hpp"

#include <troupe/scene.hpp>

using namespace troupe;
using namespace test;

namespace {

/// The two entities have the same id.
struct TwoScenes {
    Scene here;
    Scene there;
    Entity native = here.CreateEntity();
    Entity stranger = there.CreateEntity();
};

struct Eavesdropper : ScriptableEntity {
    void Follow(Entity entity) {
        Subscribe<Tag>(entity, [](const Tag&) {});
    }
};

} // namespace

TEST_CASE_FIXTURE(TwoScenes, "a registry reports an Entity of another scene, and leaves its own alone") {
    REQUIRE(native.GetId() == stranger.GetId());
    native.AddComponent<Number>(1);
    Registry& registry = here.GetRegistry();
    CHECK_MISUSE("Destroy: entity 0 is in another scene", registry.Destroy(stranger));
    CHECK_MISUSE("another scene", registry.IsAlive(stranger));
    CHECK_MISUSE("another scene", registry.Add<Tag>(stranger));
    CHECK_MISUSE("another scene", registry.AddOrReplace<Number>(stranger));
    CHECK_MISUSE("another scene", registry.GetOrAdd<Number>(stranger));
    CHECK_MISUSE("another scene", registry.Set<Number>(stranger, 2));
    CHECK_MISUSE("another scene", registry.Remove<Number>(stranger));
    CHECK_MISUSE("another scene", registry.Get<Number>(stranger));
    CHECK_MISUSE("another scene", registry.TryGet<Number>(stranger));
    CHECK_MISUSE("another scene", registry.Has<Number>(stranger));
    CHECK_MISUSE("another scene", registry.HasAny<Number>(stranger));
    CHECK_MISUSE("another scene", registry.GetComponentNames(stranger));
    CHECK_MISUSE("another scene", registry.View<Number>().Contains(stranger));
    CHECK_MISUSE("another scene", here.View<Number>().Get<Number>(stranger));
    CHECK_MISUSE("another scene", here.GetEntity(stranger));
    CHECK_MISUSE("another scene", Registry().Destroy(stranger));
    CHECK(registry.Get<Number>(native).value == 1);
    CHECK_FALSE(registry.IsAlive(Entity()));
}

TEST_CASE_FIXTURE(TwoScenes, "so does a loop's element, and a command buffer") {
    stranger.AddComponent<Number>();
    native.AddComponent<Number>();
    for (const auto& row : there.View<Number>()) {
        CHECK_MISUSE("another scene", here.GetRegistry().Destroy(row));
    }
    const auto inTurn = [](std::size_t count, const auto& task) {
        for (std::size_t i = 0; i < count; ++i) {
            task(i);
        }
    };
    CHECK_MISUSE("another scene", here.View<Number>().ParallelEach(
                                      inTurn, [&](CommandBuffer& commands, Number&) { commands.Destroy(stranger); }));
    CHECK(native.IsAlive());
}

TEST_CASE_FIXTURE(TwoScenes, "a scene's events report it, and a channel of no scene takes any") {
    EventChannel& events = here.GetEvents();
    CHECK_MISUSE("another scene", events.Subscribe<Tag>(stranger, [](const Tag&) {}));
    CHECK_MISUSE("another scene", events.Publish(stranger, Tag{}));
    CHECK_MISUSE("another scene", events.Enqueue(stranger, Tag{}));
    CHECK_MISUSE("another scene", events.Enqueue<Number>(stranger, 1));
    CHECK_MISUSE("another scene", native.AddScript<Eavesdropper>().Follow(stranger));

    EventChannel free;
    int heard = 0;
    const Subscription listener = free.Subscribe<Tag>(stranger, [&](const Tag&) { ++heard; });
    free.Publish(stranger, Tag{});
    CHECK(heard == 1);
}
