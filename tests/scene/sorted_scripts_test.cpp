// Scripts that run in the order of a sorted component.
#include "probe.hpp"

#include <algorithm>
#include <functional>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Depth {
    int value = 0;
};

using Drawn = std::vector<int>;

struct Painter : ScriptableEntity {
    static constexpr bool RunInSortedOrder = true;

    void OnStart() { started = true; }
    void OnFixedUpdate() { ++ticks; }
    void OnUpdate(Timestep /*dt*/, const Position* /*position*/, const Depth& depth) {
        const bool own = &depth == &GetComponent<Depth>() &&
                         TryGetComponent<Number>() == GetScene().GetRegistry().TryGet<Number>(GetEntity());
        GetResource<Drawn>().push_back(started && own ? depth.value : -1);
        if (const auto once = std::exchange(action, nullptr)) {
            once();
        }
    }
    void OnLateUpdate(Depth& depth) const { OnLate(depth.value); }
    void OnLate(int value) const { GetResource<Number>().value = GetResource<Number>().value % 1000 * 10 + value; }

    std::function<void()> action;
    bool started = false;
    int ticks = 0;
};

struct Canvas : Stage {
    Canvas() { scene.GetRegistry().EmplaceResource<Number>(); }

    Painter& Add(int depth) {
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Depth>(depth);
        return entity.AddScript<Painter>();
    }

    void Sort(int sign = 1) {
        scene.GetRegistry().Sort<Depth>(
            [sign](const Depth& a, const Depth& b) { return sign * a.value < sign * b.value; });
    }

    Drawn Frame() {
        drawn.clear();
        scene.Update(1);
        return drawn;
    }

    Drawn& drawn = scene.GetRegistry().EmplaceResource<Drawn>();
};

} // namespace

TEST_CASE_FIXTURE(Canvas, "a script that asks for it follows the sorted component that its hook takes") {
    const Painter& painter = Add(2);
    Add(3);
    Add(1);
    scene.CreateEntity().AddComponent<Depth>(9);
    CHECK(Frame().size() == 3);
    Sort();
    CHECK(Frame() == Drawn{1, 2, 3});
    Sort(-1);
    CHECK(Frame() == Drawn{3, 2, 1});
    CHECK(painter.ticks == 3);
}

TEST_CASE_FIXTURE(Canvas, "a sort from a hook orders the next loop, and not the one in progress") {
    Add(2).action = [&] { Sort(-1); };
    Add(4);
    Add(3);
    Add(1);
    Sort();
    CHECK(Frame() == Drawn{1, 2, 3, 4});
    CHECK(scene.GetRegistry().GetResource<Number>().value == 4321);
}

TEST_CASE_FIXTURE(Canvas, "a sorted loop passes over scripts that are new, gone or disabled") {
    const Entity bare = scene.CreateEntity();
    bare.AddComponent<Depth>(5);
    const Entity doomed = Add(4).GetEntity();
    const Entity hidden = Add(3).GetEntity();
    const Entity renewed = Add(6).GetEntity();
    Add(2);
    Add(1).action = [&] {
        bare.AddScript<Painter>();
        doomed.Destroy();
        hidden.SetEnabled(false);
        renewed.RemoveScript<Painter>();
        renewed.AddScript<Painter>();
        Add(0);
        Sort();
    };
    Sort();
    CHECK(Frame() == Drawn{1, 2});
    CHECK(Frame() == Drawn{0, 1, 2, 5, 6});
}

TEST_CASE_FIXTURE(Canvas, "the order holds in a crowd that changes, is tidied, and fetches other components") {
    Random random(11U);
    std::vector<Entity> crowd;
    for (int frame = 0; frame < 60; ++frame) {
        for (int i = 0; i < (frame == 0 ? 3000 : frame < 30 ? 20 : 0); ++i) {
            crowd.push_back(Add(static_cast<int>(random.Below(5000))).GetEntity());
            if (!random.OneIn(8)) {
                crowd.back().AddComponent<Number>();
            }
            if (const Entity other = crowd[random.Below(crowd.size())]; random.OneIn(3)) {
                random.OneIn(2) ? other.Destroy() : (void)other.RemoveScript<Painter>();
                crowd.erase(std::find(crowd.begin(), crowd.end(), other));
            }
        }
        if (frame < 30) {
            Sort();
        }
        Drawn expected;
        for (const Entity entity : crowd) {
            expected.push_back(entity.GetComponent<Depth>().value);
        }
        std::sort(expected.begin(), expected.end());
        REQUIRE(Frame() == expected);
    }
}
