#include "../support/warnings.hpp"
#include "probe.hpp"

#include <troupe/scene.hpp>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Levels : Stage {
    /// The names of the living entities, in the order of the alphabet.
    std::string Names() {
        std::string names;
        scene.Each<IncludeDisabled>([&](Entity entity) { names += entity.GetName(); });
        std::ranges::sort(names);
        return names;
    }

    std::function<void()> Rebuild(const std::string& name) {
        return [this, name] {
            scene.Clear();
            scene.CreateEntity(name);
        };
    }

    std::function<void()> Make(const std::string& name) {
        return [this, name] { scene.CreateEntity(name); };
    }
};

} // namespace

TEST_CASE_FIXTURE(Levels, "what a hook makes after Clear stays, and what its neighbours make goes") {
    char hook = 0;
    for (const char each : std::string("CSFUL")) {
        SUBCASE(std::string(1, each).c_str()) {
            hook = each;
        }
    }
    for (int i = 0; i < 3; ++i) { // so that some slots are reused, and some are new
        scene.CreateEntity("gap").Destroy();
    }
    Spawn("a").On(hook, Make("x"));
    Spawn("b").On(hook, [&] {
        scene.CreateEntity("w");
        scene.Clear();
        scene.CreateEntity("n");
        scene.CreateEntity("o").SetParent(scene.FindEntityByName("n"));
    });
    Spawn("c").On(hook, Make("y"));
    Spawn<Probe<1>>("d").On(hook, Make("z"));
    scene.Update(1);
    CHECK(Names() == "no");
}

TEST_CASE_FIXTURE(Levels, "so it is for a system, and for a listener") {
    SUBCASE("a system") {
        scene.AddSystem(Phase::Update, [&](Scene&, Timestep) { Rebuild("n")(); });
        scene.AddSystem(Phase::Update, [&](Scene&, Timestep) { Make("x")(); });
        scene.Update(0);
    }
    SUBCASE("a listener") {
        const Subscription first = scene.GetEvents().Subscribe<Tag>([&](const Tag&) { Rebuild("n")(); });
        const Subscription second = scene.GetEvents().Subscribe<Tag>([&](const Tag&) { Make("x")(); });
        Spawn("a").On('U', [&] {
            scene.GetEvents().Publish(Tag{});
            scene.CreateEntity("y");
        });
        scene.Update(0);
    }
    SUBCASE("a hook outside any frame") {
        Probe<>& probe = Spawn("a").On('X', Rebuild("n"));
        scene.Start();
        probe.GetEntity().SetEnabled(false);
    }
    CHECK(Names() == "n");
}

TEST_CASE_FIXTURE(Levels, "the caller's loops and listeners are part of the caller") {
    const Subscription hud = scene.GetEvents().Subscribe<Tag>([&](const Tag&) { Make("h")(); });
    Spawn("a").On('U', [&] {
        scene.Each([&](const Probe<>&) { scene.Clear(); });
        scene.GetEvents().Publish(Tag{});
        scene.Each([&](const Probe<>&) { scene.CreateEntity("i"); });
        scene.CreateEntity("j");
    });
    scene.Update(0);
    CHECK(Names() == "hij");
}

TEST_CASE_FIXTURE(Levels, "a later Clear takes an earlier one's level") {
    SUBCASE("of another caller") {
        Spawn("a").On('U', Rebuild("m"));
        Spawn("b").On('U', [&] {
            Rebuild("n")();
            Make("o")();
        });
        scene.Update(0);
    }
    SUBCASE("of the caller around it, which goes on building") {
        const Subscription inner = scene.GetEvents().Subscribe<Tag>([&](const Tag&) { Rebuild("n")(); });
        Spawn("a").On('U', [&] {
            Rebuild("m")();
            scene.GetEvents().Publish(Tag{});
            Make("o")();
        });
        scene.Update(0);
    }
    CHECK(Names() == "no");
    scene.Clear();
    CHECK(Names() == "");
}

TEST_CASE_FIXTURE(Levels, "the new level's scripts start after the old have ended, and keep what they make") {
    Spawn("a")
        .On('S',
            [&] {
                scene.Clear();
                Spawn("n").On('S', Make("o"));
            })
        .On('D', Make("x"));
    scene.Update(0);
    CHECK(Take("CSD") == "aC aS aD nC nS");
    CHECK(Names() == "no");
}

TEST_CASE_FIXTURE(Levels, "an old entity goes though its parent is new, and a new one goes with an old parent") {
    const Entity old = scene.CreateEntity("x");
    const Entity other = scene.CreateEntity("y");
    Spawn("a").On('U', [&] {
        scene.Clear();
        old.SetParent(scene.CreateEntity("n"));
        scene.CreateEntity("z").SetParent(other);
    });
    scene.Update(0);
    CHECK(Names() == "n");
}

TEST_CASE_FIXTURE(Levels, "the caller of Clear finds its own entity by name, and the others find the old one") {
    const Entity old = scene.CreateEntity("p");
    Spawn("a").On('U', [&] {
        scene.Clear();
        CHECK(scene.FindEntityByName("p") == old); // to read its score, say
        const Entity fresh = scene.CreateEntity("p");
        CHECK(scene.FindEntityByName("p") == fresh);
    });
    Spawn("b").On('U', [&] { CHECK(scene.FindEntityByName("p") == old); });
    scene.Update(0);
    CHECK(Take("U") == "aU bU");
}

TEST_CASE_FIXTURE(Levels, "the caller's queued events and DestroyLater hold too") {
    std::vector<int> heard;
    EventChannel& events = scene.GetEvents();
    const Subscription hear = events.Subscribe<Number>([&](const Number& n) { heard.push_back(n.value); });
    const Subscription first = events.Subscribe<Tag>([&](const Tag&) {
        events.Enqueue<Number>(1);
        scene.Clear();
        events.Enqueue<Number>(2);
        scene.CreateEntity("x").DestroyLater();
    });
    const Subscription second = events.Subscribe<Tag>([&](const Tag&) { events.Enqueue<Number>(3); });
    events.Enqueue(Tag{});
    scene.Update(0);
    CHECK(heard == std::vector{2});
    CHECK(Names() == "");
}

TEST_CASE_FIXTURE(Levels, "a caller that throws keeps what it had made, and Compact takes none of it") {
    std::vector<EntityId> crowd(5000);
    scene.GetRegistry().Create(crowd);
    scene.GetRegistry().Clear();
    scene.AddSystem(Phase::Update, [&](Scene&, Timestep) {
        Rebuild("n")();
        scene.GetRegistry().Compact();
        Make("o")();
        throw Accident();
    });
    CHECK_THROWS_AS(scene.Update(0), Accident);
    CHECK(Names() == "no");
}

TEST_CASE_FIXTURE(Levels, "the events that a hook queues after Clear wait for the new level") {
    EventChannel& events = scene.GetEvents();
    const Subscription hud = events.Subscribe<Number>(
        [&](const Number& n) { Make(std::to_string(n.value))(), log += std::to_string(n.value) + "N "; });
    Spawn("a").On('U', [&] {
        events.Enqueue<Number>(1);
        scene.Clear();
        Spawn("n");
        events.Enqueue<Number>(2);
    });
    Spawn("b").On('U', [&] { events.Enqueue<Number>(3); });
    scene.Start();
    Take();
    scene.Update(0);
    CHECK(Take("NDS") == "1N 3N aD bD nS 2N");
    CHECK(Names() == "2n");
}

TEST_CASE_FIXTURE(Levels, "a first frame that overrides an earlier Stop says so, unless there was a Start") {
    Spawn("a");
    scene.Stop();
    SUBCASE("with no Start") {
        CHECK(Mentions(WarningsOf([&] { scene.Update(0); }), "Stop was called before the first frame"));
    }
    SUBCASE("with one") {
        scene.Start();
    }
    CHECK(WarningsOf([&] { scene.Update(0); }) == "");
    CHECK(Take("CS") == "aC aS");
}
