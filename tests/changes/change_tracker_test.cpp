#include "../support/support.hpp"

#include <troupe/changes.hpp>
#include <troupe/scene.hpp>

#include <array>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Such as "->1 2->3 4->".
std::string News(ChangeTracker<Number>& tracker) {
    std::string news;
    tracker.Each([&](EntityId, const Number* before, const Number* now) {
        news += news.empty() ? "" : " ";
        news += (before != nullptr ? std::to_string(before->value) : "") + "->";
        news += now != nullptr ? std::to_string(now->value) : "";
    });
    return news;
}

EntityId Make(Registry& registry, int value) {
    const EntityId id = registry.Create();
    registry.Add<Number>(id, value);
    return id;
}

struct Small {
    int value = 0;
};

struct Large {
    int value = 0;
    std::array<int, 700> bulk{};
};

struct Owning {
    int value = 0;
    std::string text = "too long to be stored in place";
    bool operator==(const Owning&) const = default;
};

/// Random changes, from outside a look and inside, against a reader that knows only what its tracker has told it.
template <class T>
class Watched {
public:
    explicit Watched(std::uint64_t seed) : random_(seed) {}

    /// Returns how many changes were reported.
    std::size_t Play(int rounds) {
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t left = random_.OneIn(6) ? 300 : random_.Below(6); left != 0; --left) {
                Change();
            }
            scene_.Update(0.02);
            if (random_.OneIn(3)) {
                registry_.Each([&](T&) { random_.OneIn(40) ? (Change(), Look(false)) : void(); });
            }
            if (random_.OneIn(2)) {
                Look(true);
            }
            if (!random_.OneIn(4)) {
                Look(false);
            }
        }
        return reports_;
    }

private:
    void Change() {
        std::erase_if(ids_, [this](EntityId id) { return !registry_.IsAlive(id); });
        const int value = static_cast<int>(random_.Below(4));
        if (ids_.size() < 20 || (ids_.size() < 400 && random_.OneIn(3))) {
            registry_.Add<T>(ids_.emplace_back(registry_.Create()), value);
        }
        const EntityId id = ids_[random_.Below(ids_.size())];
        const std::size_t choice = random_.Below(1000);
        if (choice < 400) {
            registry_.GetOrAdd<T>(id).value = value;
        } else if (choice < 500) {
            registry_.AddOrReplace<T>(id, value);
        } else if (choice < 700) {
            registry_.Remove<T>(id);
            if (random_.OneIn(2)) {
                registry_.Add<T>(id, value);
            }
        } else if (choice < 800) {
            registry_.GetOrAdd<Position>(id);
        } else if (choice < 850) {
            scene_.GetEntity(id).SetEnabled(value != 0);
        } else if (choice < 993) {
            registry_.Destroy(id);
        } else if (choice < 996) {
            registry_.Sort<T>([](const T& a, const T& b) { return a.value < b.value; });
        } else {
            choice < 999 ? registry_.Compact() : registry_.Clear();
        }
    }

    void Look(bool meddle) {
        try {
            tracker_.Each([&](EntityId id, const T* before, const T* now) {
                ++reports_;
                REQUIRE((before != nullptr) == known_.contains(id));
                REQUIRE((before == nullptr || before->value == known_.at(id)));
                REQUIRE((before == nullptr || now == nullptr || before->value != now->value));
                REQUIRE((now == nullptr || now == registry_.TryGet<T>(id)));
                now != nullptr ? (void)(known_[id] = now->value) : (void)known_.erase(id);
                if (meddle && random_.OneIn(2)) {
                    Change();
                }
                if (meddle && random_.OneIn(30)) {
                    throw Accident();
                }
            });
        } catch (const Accident&) {
            return;
        }
        if (!meddle) {
            std::map<EntityId, int> truth;
            registry_.Each([&](EntityId id, const T& component) { truth[id] = component.value; });
            REQUIRE(known_ == truth);
        }
    }

    Random random_;
    Scene scene_;
    Registry& registry_ = scene_.GetRegistry();
    ChangeTracker<T> tracker_{scene_};
    std::vector<EntityId> ids_;
    std::map<EntityId, int> known_;
    std::size_t reports_ = 0;
};

} // namespace

TEST_CASE("a tracker reports additions, changes and removals once, and each tracker for itself") {
    Registry registry;
    ChangeTracker<Number> early(registry);
    CHECK(News(early) == "");
    const EntityId first = Make(registry, 1);
    const EntityId second = Make(registry, 2);
    Number& kept = registry.Get<Number>(second);
    CHECK(News(early) == "->1 ->2");
    CHECK(News(early) == "");
    kept.value = 3;
    ChangeTracker<Number> late(registry);
    CHECK(News(late) == "->1 ->3");
    registry.Remove<Number>(first);
    CHECK(News(early) == "1-> 2->3");
    CHECK(News(late) == "1->");
}

TEST_CASE("what ends as it began is no change, wherever it has been moved") {
    Registry registry;
    const EntityId first = Make(registry, 2);
    const EntityId second = Make(registry, 1);
    ChangeTracker<Number> tracker(registry);
    News(tracker);
    registry.Set<Number>(first, 9);
    registry.Set<Number>(first, 2);
    registry.Remove<Number>(second);
    const EntityId passer = Make(registry, 7);
    registry.Add<Number>(second, 1);
    registry.Destroy(passer);
    registry.Sort<Number>([](const Number& a, const Number& b) { return a.value < b.value; });
    CHECK(News(tracker) == "");
}

TEST_CASE("a slot that is reused between two looks is one removal and one addition") {
    Registry registry;
    const EntityId old = Make(registry, 1);
    ChangeTracker<Number> tracker(registry);
    News(tracker);
    registry.Destroy(old);
    const EntityId fresh = Make(registry, 1);
    REQUIRE(fresh.GetIndex() == old.GetIndex());
    std::vector<std::pair<EntityId, bool>> reports;
    tracker.Each([&](EntityId id, const Number*, const Number* now) { reports.emplace_back(id, now != nullptr); });
    CHECK(reports == std::vector{std::pair{old, false}, std::pair{fresh, true}});
}

TEST_CASE("a tag is reported as it comes and goes, and a NaN only as it comes") {
    Registry registry;
    const EntityId id = registry.Create();
    ChangeTracker<Tag> tags(registry);
    ChangeTracker<const Position> positions(registry);
    const auto count = [&] {
        int reports = 0;
        tags.Each([&](EntityId, const Tag*, const Tag*) { ++reports; });
        positions.Each([&](EntityId, const Position*, const Position*) { reports += 10; });
        return reports;
    };
    registry.Add<Tag>(id);
    float& x = registry.Add<Position>(id).x;
    CHECK(count() == 11);
    x = std::numeric_limits<float>::quiet_NaN();
    CHECK(count() == 10);
    x = -x;
    registry.Remove<Tag>(id);
    CHECK(count() == 1);
}

TEST_CASE("a tracker and its scene die in either order, and one that is left reports the removals") {
    auto scene = std::make_unique<Scene>();
    scene->CreateEntity().AddComponent<Number>(1);
    ChangeTracker<Number> first(*scene);
    std::optional<ChangeTracker<Number>> brief(std::in_place, *scene);
    scene->EmplaceResource<ChangeTracker<Number>>(*scene);
    News(first);
    ChangeTracker<Number> moved = std::move(first);
    brief.reset();
    scene.reset();
    CHECK(News(moved) == "1->");
    CHECK(News(moved) == "");
    CHECK_MISUSE("moved from", News(first)); // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

TEST_CASE("a script may destroy itself from its own tracker's body, which must not look again") {
    struct Bar : ScriptableEntity {
        explicit Bar(Scene& scene) : tracker(scene) {}
        ChangeTracker<Number> tracker;
    };
    Scene scene;
    scene.CreateEntity().AddComponent<Number>();
    scene.CreateEntity().AddComponent<Number>();
    const Entity entity = scene.CreateEntity();
    ChangeTracker<Number>& tracker = entity.AddScript<Bar>(scene).tracker;
    int reports = 0;
    tracker.Each([&](EntityId, const Number*, const Number*) {
        CHECK_MISUSE("inside itself", News(tracker));
        entity.Destroy();
        ++reports;
    });
    CHECK(reports == 2);
}

TEST_CASE("a reader that has only its tracker's reports knows every value, whatever changes and whenever") {
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        CAPTURE(seed);
        CHECK(Watched<Small>(seed).Play(120) > 1000);
        CHECK(Watched<Large>(seed).Play(60) > 300);
        CHECK(Watched<Owning>(seed).Play(60) > 300);
    }
}

TEST_CASE("a tracker changes the order of no loop") {
    const auto play = [](bool look) {
        Scene scene;
        ChangeTracker<Velocity> tracker(scene);
        Random random(3);
        std::vector<Entity> entities(3000);
        for (int frame = 0; frame < 60; ++frame) {
            if (look) {
                tracker.Each([](EntityId, const Velocity*, const Velocity*) {});
            }
            for (int i = 0; i < 200; ++i) {
                Entity& entity = entities[random.Below(entities.size())];
                std::exchange(entity, scene.CreateEntity()).Destroy();
                entity.AddComponent<Position>();
                if (random.OneIn(2)) {
                    entity.AddComponent<Velocity>();
                }
            }
            scene.Update(0.02);
        }
        std::vector<EntityId> order;
        scene.Each([&](EntityId id, Position&) { order.push_back(id); });
        return order;
    };
    CHECK(play(true) == play(false));
}
