// What a coroutine holds across a wait: loops, deferrals and references.
#include "../support/support.hpp"
#include "../support/warnings.hpp"

#include <troupe/flow.hpp>

#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Lamps {
    Lamps() {
        for (int i = 0; i < 5; ++i) {
            lamps.push_back(scene.CreateEntity());
            lamps.back().AddComponent<Number>(i);
        }
    }

    Coroutine<> LightOneByOne() {
        for (auto [entity, number] : scene.View<Number>()) {
            lit += std::to_string(number.value);
            co_await WaitNextFrame();
        }
        lit += ".";
    }

    /// Whether a destroyed entity's component goes at once, as it does when nothing holds the registry.
    bool FreesAtOnce() {
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Counted>();
        entity.Destroy();
        return Counted::living == 0;
    }

    void Frames(int count) {
        for (int i = 0; i < count; ++i) {
            scene.Update(0.01);
        }
    }

    std::string lit;
    std::optional<Scene> owner{std::in_place};
    Scene& scene = *owner;
    std::vector<Entity> lamps;
};

struct Anchored {
    Anchored() = default;
    Anchored(Anchored&&) = delete;
};

struct Regrowing {
    Coroutine<> Regrow() {
        ++size;
        co_return;
    }
    int size = 0;
};

template <class Parameter>
Coroutine<> Take(int /*first*/, Parameter /*argument*/) {
    co_await WaitNextFrame();
}

} // namespace

TEST_CASE_FIXTURE(Lamps, "a range-for that waits holds nothing, and goes on with the entities that still match") {
    StartCoroutine(scene, LightOneByOne());
    CHECK(FreesAtOnce());
    lamps[1].Destroy();
    scene.CreateEntity().AddComponent<Number>(9);
    scene.GetRegistry().Sort<Number>([](const Number& a, const Number& b) { return a.value > b.value; });
    Frames(1);
    lamps[3].SetEnabled(false);
    lamps[4].SetComponent<Number>(7);
    CHECK(FreesAtOnce());
    Frames(3);
    CHECK(lit == "027.");
}

TEST_CASE_FIXTURE(Lamps, "an iterator that is read after a wait finds its component afresh") {
    StartCoroutine(scene, [&]() -> Coroutine<> {
        const auto first = scene.View<Number, Tag*>().begin();
        for (;;) {
            co_await WaitNextFrame();
            const auto [entity, number, tag] = *first;
            lit += entity == lamps[0] && tag == nullptr ? std::to_string(number.value) : "?";
        }
    });
    lamps[0].AddOrReplaceComponent<Number>(8);
    Frames(1);
    CHECK(lit == "8");
    lamps[0].RemoveComponent<Number>();
    CHECK_MISUSE("has no test::Number", Frames(1));
}

TEST_CASE_FIXTURE(Lamps, "such a coroutine can be ended in any way") {
    const Entity director = scene.CreateEntity();
    TaskHandle task = StartCoroutine(director, LightOneByOne());
    Frames(1);
    SUBCASE("cancelled") {
        task.Cancel();
    }
    SUBCASE("with its owner") {
        director.Destroy();
    }
    SUBCASE("by Clear") {
        scene.Clear();
    }
    SUBCASE("with the scene") {
        owner.emplace();
    }
    CHECK_FALSE(task.IsActive());
    CHECK(FreesAtOnce());
    Frames(1);
    CHECK(lit == "01");
}

TEST_CASE_FIXTURE(Lamps, "loops may nest around a wait, in callers, and over another scene that ends first") {
    std::optional<Scene> hud(std::in_place);
    hud->CreateEntity().AddComponent<Tag>();
    hud->CreateEntity().AddComponent<Tag>();
    StartCoroutine(scene, [&]() -> Coroutine<> {
        for ([[maybe_unused]] const Entity label : hud->View<Tag>()) {
            co_await LightOneByOne();
        }
        lit += "!";
    });
    Frames(2);
    hud.reset();
    Frames(10);
    CHECK(lit == "01234.!");
}

TEST_CASE_FIXTURE(Lamps, "a DeferScope ends at a wait, with one warning") {
    const auto hold = [&]() -> Coroutine<> {
        const DeferScope scope = scene.GetRegistry().Defer();
        co_await WaitNextFrame();
    };
    CHECK(Mentions(WarningsOf([&] { StartCoroutine(scene, hold); }), "waited inside a DeferScope"));
    CHECK(FreesAtOnce());
    CHECK(WarningsOf([&] { StartCoroutine(scene, hold), Frames(2); }) == "");
    CHECK(FreesAtOnce());
}

TEST_CASE_FIXTURE(Lamps, "an iterator that is kept for 100 frames draws a warning, and a scope around each does not") {
    const auto deferEachFrame = [&] {
        for (int i = 0; i < 200; ++i) {
            const DeferScope scope = scene.GetRegistry().Defer();
            Frames(1);
        }
    };
    CHECK(WarningsOf(deferEachFrame) == "");
    const auto kept = scene.View<Number>().begin();
    CHECK(WarningsOf([&] { Frames(99); }) == "");
    CHECK(Mentions(WarningsOf([&] { Frames(1); }), "open for 100 frames"));
    CHECK(WarningsOf([&] { Frames(200); }) == "");
}

TEST_CASE_FIXTURE(Lamps, "a coroutine that borrows a component which can move draws one warning that names the type") {
    const Entity self = lamps[0];
    const auto start = [&](Coroutine<> coroutine) {
        return WarningsOf([&] { StartCoroutine(self, std::move(coroutine)); });
    };
    CHECK(Mentions(start(Take<Number&>(0, lamps[3].GetComponent<Number>())), "test::Number"));
    CHECK(start(Take<Number&>(0, lamps[3].GetComponent<Number>())) == "");
    CHECK(Mentions(start(Take<const Velocity*>(0, &lamps[1].AddComponent<Velocity>())), "test::Velocity"));
    CHECK(Mentions(start(Take<float&>(0, self.AddComponent<Position>().y)), "test::Position"));
    CHECK(Mentions(start(self.AddComponent<Regrowing>().Regrow()), "Regrowing"));
}

TEST_CASE_FIXTURE(Lamps, "a copy, a local of a component's type, and a component that stays put draw none") {
    Number local;
    CHECK(WarningsOf([&] {
              StartCoroutine(lamps[0], Take<Number>(0, lamps[0].GetComponent<Number>()));
              StartCoroutine(lamps[0], Take<Number&>(0, local));
              StartCoroutine(lamps[0], Take<Number*>(0, nullptr));
              StartCoroutine(lamps[0], Take<void*>(0, &local));
              StartCoroutine(lamps[0], Take<Anchored&>(0, lamps[0].AddComponent<Anchored>()));
          }) == "");
}

TEST_CASE_FIXTURE(Lamps, "waiting for an event of another scene's entity is misuse") {
    Scene other;
    const Entity stranger = other.CreateEntity();
    CHECK_MISUSE("another scene",
                 StartCoroutine(scene, [&]() -> Coroutine<> { co_await WaitForEvent<Tag>(stranger); }));
}
