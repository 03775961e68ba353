#include "probe.hpp"

#include <memory>

using namespace troupe;
using namespace test;

static_assert(!std::is_move_constructible_v<Scene>);

TEST_CASE_FIXTURE(Stage, "every OnCreate runs before any OnStart, never inside AddScript, and before any update") {
    Spawn("a");
    Spawn<Probe<1>>("b");
    CHECK(Take().empty());
    scene.Update(2);
    CHECK(Take() == "aC bC aS bS aF bF aF bF aU bU aL bL");
    Spawn("c");
    CHECK(Take().empty());
    scene.Update(0);
    CHECK(Take("CS") == "cC cS");
}

TEST_CASE_FIXTURE(Stage, "OnDestroy runs once, then the destructor, however a script goes") {
    const Entity entity = Spawn("a").GetEntity();
    scene.Start();
    SUBCASE("destroyed") {
        entity.Destroy();
    }
    SUBCASE("destroyed through the registry") {
        scene.GetRegistry().Destroy(entity);
    }
    SUBCASE("removed") {
        CHECK(entity.RemoveScript<Probe<>>());
    }
    SUBCASE("removed through the registry") {
        CHECK(scene.GetRegistry().Remove<Probe<>>(entity));
    }
    SUBCASE("cleared") {
        scene.Clear();
    }
    SUBCASE("cleared through the registry") {
        scene.GetRegistry().Clear();
    }
    SUBCASE("stopped, and then destroyed") {
        scene.Stop();
        CHECK(Counted::living == 1);
        entity.Destroy();
    }
    SUBCASE("with its scene") {
        owner.reset();
    }
    CHECK(Take() == "aC aS aD");
    CHECK(Counted::living == 0);
}

TEST_CASE_FIXTURE(Stage, "a script destroyed before it started gets neither OnCreate nor OnDestroy") {
    scene.Start();
    Spawn("a").GetEntity().Destroy();
    Spawn("b").On('C', [this] { scene.FindEntityByName("c").Destroy(); });
    Spawn("c");
    scene.Update(0);
    CHECK(Take() == "bC bS bU bL");
}

TEST_CASE_FIXTURE(Stage, "a script may destroy itself from any hook, and its neighbours miss no turn") {
    for (const char hook : {'C', 'S', 'F', 'U', 'L', 'D'}) {
        Spawn("a");
        Probe<>& doomed = Spawn("b");
        Spawn("c");
        doomed.On(hook, [&] {
            doomed.GetEntity().Destroy();
            CHECK(doomed.GetEntity().IsAlive() == (hook == 'D'));
            CHECK(scene.CreateEntity().GetId().GetIndex() != doomed.GetEntity().GetId().GetIndex());
        });
        scene.Update(1);
        scene.Clear();
        CHECK(Mentions(log, "aU "));
        CHECK(Mentions(log, "cU "));
        CHECK(Take("D").size() == 8);
    }
}

TEST_CASE_FIXTURE(Stage, "scripts spawned by OnCreate or OnStart are created and started before their first update") {
    Spawn("a").On('C', [this] { Spawn<Probe<1>>("b").On('C', [this] { Spawn("c"); }); }).On('S', [this] {
        Spawn("d");
    });
    scene.Update(0);
    CHECK(Take("CSU") == "aC bC cC aS dC cS dS bS aU cU dU bU");
}

TEST_CASE_FIXTURE(Stage, "a script added during a phase waits for the next, whatever its type's turn") {
    Spawn("a").On('U', [this] { Spawn<Probe<1>>("b"); });
    Spawn<Probe<1>>("x").GetEntity().Destroy();
    scene.Update(0);
    CHECK(Take() == "aC aS aU bC bS aL bL");
}

TEST_CASE_FIXTURE(Stage, "an OnDestroy that spawns its like ends, in Stop, Clear and the scene's destruction") {
    struct Phoenix : ScriptableEntity {
        void OnDestroy() { GetScene().CreateEntity("ash").AddScript<Phoenix>(); }
        Counted counted;
    };
    scene.CreateEntity().AddScript<Phoenix>();
    scene.Start();
    scene.Stop();
    CHECK(Counted::living == 2);
    scene.Start();
    scene.Clear();
    CHECK(scene.GetRegistry().Size() == 0);
    scene.CreateEntity().AddScript<Phoenix>();
    scene.Update(0);
}

TEST_CASE_FIXTURE(Stage, "Stop from a hook waits for the phase to end, and each run pairs OnCreate with OnDestroy") {
    Probe<>& a = Spawn("a").On('U', [this] { scene.Stop(); });
    Spawn("b");
    scene.Update(0);
    CHECK(Take() == "aC bC aS bS aU bU aD bD");
    scene.Update(1);
    CHECK_FALSE(scene.IsRunning());
    CHECK(Take().empty());
    a.On('U', [this] {
        scene.Stop();
        scene.Start();
    });
    scene.Start();
    scene.Update(0);
    CHECK(Take("CDL") == "aC bC aD bD aC bC aL bL");
}

TEST_CASE_FIXTURE(Stage, "Clear from a hook waits for the phase to end") {
    Spawn("a").On('F', [this] { scene.Clear(); });
    Spawn("b");
    scene.Update(3);
    CHECK(Take("FUD") == "aF bF aD bD");
    CHECK(scene.IsRunning());
}

TEST_CASE_FIXTURE(Stage, "Stop from a hook outside any phase waits for the hook to return") {
    const Entity a = Spawn("a")
                         .On('D',
                             [this] {
                                 scene.Stop();
                                 log += "afterD ";
                             })
                         .GetEntity();
    Spawn("b");
    scene.Start();
    a.Destroy();
    CHECK(Take("D") == "aD afterD bD");
}

TEST_CASE_FIXTURE(Stage, "Clear drops queued events and saved-up time, and keeps the rest") {
    const Subscription listener = scene.GetEvents().Subscribe<Counted>([this](const Counted&) { log += "eventU "; });
    scene.AddSystem(Phase::FixedUpdate, [this](Scene&, Timestep) { log += "systemF "; });
    scene.GetRegistry().EmplaceResource<Number>(4);
    scene.Update(0.75);
    scene.GetEvents().Enqueue(Counted());
    scene.Clear();
    scene.Update(0.5);
    CHECK(Take().empty());
    scene.GetEvents().Enqueue(Counted());
    scene.Update(0.5);
    CHECK(Take() == "systemF eventU");
    CHECK(scene.GetRegistry().GetResource<Number>().value == 4);
}

TEST_CASE_FIXTURE(Stage, "running a frame from a hook is misuse") {
    Probe<>& a = Spawn("a");
    for (const char hook : {'C', 'U', 'X', 'D'}) {
        a.On(hook, [this] {
            CHECK_MISUSE("Update: called from one of the scene's own hooks", scene.Update(0));
            CHECK_MISUSE("Step", scene.Step());
            CHECK_MISUSE("RunPhase", scene.RunPhase(Phase::Update, 0));
        });
    }
    scene.Update(0);
    a.GetEntity().SetEnabled(false);
    a.GetEntity().Destroy();
    CHECK(Take("CUXD") == "aC aU aX aD");
}

TEST_CASE_FIXTURE(Stage, "a hook that throws leaves the scene usable, and no hook runs twice") {
    Probe<>& a = Spawn("a").On('C', [] { throw Accident(); }).On('U', [] { throw Accident(); });
    Spawn("b");
    CHECK_THROWS_AS(scene.Update(0), Accident);
    CHECK_THROWS_AS(scene.Update(0), Accident);
    CHECK(Take() == "aC bC aS bS aU");
    a.actions.clear();
    scene.Update(0);
    scene.Stop();
    CHECK(Take() == "aU bU aL bL aD bD");
}

TEST_CASE_FIXTURE(Stage, "a script that spawns its like for ever in OnCreate does not hang the frame") {
    struct Endless : ScriptableEntity {
        void OnCreate() {
            GetScene().CreateEntity().AddScript<Endless>();
            GetEntity().Destroy();
        }
    };
    scene.CreateEntity().AddScript<Endless>();
    scene.Start();
    CHECK(scene.GetRegistry().Size() == 1);
}

TEST_CASE_FIXTURE(Stage, "DestroyLater destroys at the end of the frame") {
    Probe<>& a = Spawn("a");
    a.On('U', [&] {
        a.GetEntity().DestroyLater();
        a.GetEntity().DestroyLater();
    });
    SUBCASE("run by Update") {
        scene.Update(0);
        CHECK(Take() == "aC aS aU aL aD");
    }
    SUBCASE("run by a game that has no late phase") {
        scene.RunPhase(Phase::Update, 0);
        scene.RunPhase(Phase::Update, 0);
        CHECK(Take() == "aC aS aU aD");
    }
}

TEST_CASE_FIXTURE(Stage, "a script's subscriptions end with its run, and are silent while it is disabled") {
    struct Listener : ScriptableEntity {
        void OnCreate() {
            Subscribe<&Listener::OnNumber>(*this);
            Subscribe<&Listener::OnTag>(GetEntity(), *this);
            Subscribe<Position>([this](const Position&) {
                GetEntity().Destroy();
                Subscribe<&Listener::OnNumber>(*this); // too late: it must not outlive the script
                *heard += counted.Value();
            });
        }
        void OnNumber(const Number& n) const { *heard += n.value; }
        void OnTag(const Tag& /*tag*/) const { *heard += 10; }

        int* heard;
        Counted counted{100};
    };
    int heard = 0;
    const Entity entity = scene.CreateEntity();
    entity.AddScript<Listener>(&heard);
    const auto publish = [&] {
        heard = 0;
        scene.GetEvents().Publish(Number{1});
        scene.GetEvents().Publish(entity, Tag{});
        scene.GetEvents().Publish(scene.CreateEntity(), Tag{});
        return heard;
    };
    scene.Start();
    CHECK(publish() == 11);
    entity.SetEnabled(false);
    CHECK(publish() == 0);
    entity.SetEnabled(true);
    scene.Stop();
    CHECK(publish() == 0);
    scene.Start();
    CHECK(publish() == 11);
    scene.GetEvents().Publish(Position{});
    CHECK(heard == 111);
    CHECK(publish() == 0);
}

TEST_CASE_FIXTURE(Stage, "a subscription addressed to an entity ends with it, and delivery holds rule 3") {
    const Entity entity = scene.CreateEntity();
    const Counted& held = entity.AddComponent<Counted>(5);
    const Subscription own = scene.GetEvents().Subscribe<Tag>(entity, [&](const Tag&) { entity.Destroy(); });
    int seen = 0;
    const Subscription general = scene.GetEvents().Subscribe<Tag>([&](const Tag&) { seen = held.Value(); });
    scene.GetEvents().Publish(entity, Tag{});
    CHECK(seen == 5);
    CHECK(Counted::living == 0);
    CHECK_FALSE(own.IsActive());
    CHECK_MISUSE("Subscribe<test::Tag>: entity 0 is not alive",
                 scene.GetEvents().Subscribe<Tag>(entity, [](const Tag&) {}));
}

TEST_CASE_FIXTURE(Stage, "a Clear asked for in a phase that then throws happens as that phase ends") {
    Spawn("a").On('U', [this] {
        scene.Clear();
        throw Accident();
    });
    CHECK_THROWS_AS(scene.Update(0), Accident);
    CHECK(Take("D") == "aD");
    const Entity menu = scene.CreateEntity();
    scene.Update(0);
    CHECK(menu.IsAlive());
}

TEST_CASE_FIXTURE(Stage, "no update follows OnDestroy, even if an observer runs a frame") {
    const Entity entity = Spawn("a").GetEntity();
    entity.AddComponent<Tag>();
    const Subscription observer = scene.GetRegistry().OnRemove<Tag>([this](EntityId, Tag&) { scene.Update(1); });
    scene.Start();
    entity.Destroy();
    CHECK(Take() == "aC aS aD");
}

TEST_CASE_FIXTURE(Stage, "what an observer has captured may use the whole scene as the scene ends") {
    std::shared_ptr<void> capture(nullptr, [this](void*) {
        scene.GetEvents().Enqueue(Counted());
        Spawn("late");
        log += "captureD ";
    });
    scene.GetRegistry().OnAdd<Tag>([held = std::move(capture)](EntityId, Tag&) {}).Detach();
    scene.Start();
    owner.reset();
    CHECK(Take() == "captureD");
}

TEST_CASE("an entity's listeners hear of its switches before the hooks, and of a script's end after OnDestroy") {
    Stage stage;
    const Probe<>& probe = stage.Spawn("a");
    const Entity entity = probe.GetEntity();
    const Subscription watch =
        stage.scene.GetEvents().Subscribe<Scene::LifecycleEvent>(entity, [&](const Scene::LifecycleEvent& event) {
            const bool ended = event.kind == Scene::LifecycleEvent::Kind::ScriptEnded;
            CHECK(event.script == (ended ? &probe : nullptr));
            CHECK(Scene::IsScriptAlive(probe) == !ended);
            stage.log += ended ? "!D " : event.kind == Scene::LifecycleEvent::Kind::Enabled ? "!E " : "!X ";
        });
    stage.scene.Start();
    entity.SetEnabled(false);
    entity.SetEnabled(true);
    entity.Destroy();
    CHECK(stage.Take("EXD") == "!X aX !E aE aD !D");
}

TEST_CASE("when an OnDisable throws, the scripts after it are told as the next phase begins") {
    struct Touchy : ScriptableEntity {
        void OnDisable() {
            ++told;
            if (throws) {
                throw test::Accident();
            }
        }

        bool throws = false;
        int told = 0;
    };
    Scene scene;
    const Entity parent = scene.CreateEntity();
    const Entity child = scene.CreateEntity();
    child.SetParent(parent);
    const Touchy& first = parent.AddScript<Touchy>(true);
    const Touchy& second = child.AddScript<Touchy>();
    scene.Start();
    CHECK_THROWS_AS(parent.SetEnabled(false), test::Accident);
    scene.Update(0);
    CHECK(first.told == 1);
    CHECK(second.told == 1);
}

TEST_CASE("general listeners hear of each entity that is switched") {
    Scene scene;
    const Entity parent = scene.CreateEntity("parent");
    scene.CreateEntity("child").SetParent(parent);
    std::string heard;
    const Subscription listening =
        scene.GetEvents().Subscribe<Scene::SwitchedEvent>([&](const Scene::SwitchedEvent& event) {
            heard.append(event.enabled ? "+" : "-").append(scene.GetEntity(event.entity).GetName());
        });
    parent.SetEnabled(false);
    parent.SetEnabled(false);
    parent.SetEnabled(true);
    CHECK(heard == "-parent-child+parent+child");
}

TEST_CASE("Stop is announced while scripts still run, and happens even if a listener throws") {
    struct Ender : ScriptableEntity {
        void OnDestroy() { ended = true; }
        bool ended = false;
    };
    Scene scene;
    const Ender& ender = scene.CreateEntity().AddScript<Ender>();
    const Subscription listening = scene.GetEvents().Subscribe<Scene::StoppingEvent>([&](const Scene::StoppingEvent&) {
        CHECK(!ender.ended);
        throw test::Accident();
    });
    scene.Start();
    CHECK_THROWS_AS(scene.Stop(), test::Accident);
    CHECK((ender.ended && !scene.IsRunning()));
}
