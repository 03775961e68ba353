#include "coroutine_fixture.hpp"

#include <memory>
#include <string>
#include <utility>

using namespace troupe;
using namespace test;
using namespace theatre;

namespace {

Coroutine<> Delay(Coroutine<> then) {
    co_await WaitSeconds(1);
    co_await std::move(then);
}

Coroutine<> Greet(const Actor& actor) {
    actor.log += "hello ";
    co_await WaitSeconds(1);
}

} // namespace

TEST_CASE_FIXTURE(Theatre, "a sleeping coroutine's locals go with its owner: innermost first, and before the script") {
    const TaskHandle task = StartCoroutine(actor.Outer([] {}));
    SUBCASE("by Destroy") {
        entity.Destroy();
    }
    SUBCASE("by RemoveScript") {
        entity.RemoveScript<Actor>();
    }
    SUBCASE("by Clear") {
        scene.Clear();
    }
    SUBCASE("by Stop") {
        scene.Start();
        scene.Stop();
        log += "~script ";
    }
    SUBCASE("by the destructor of another entity's component") {
        const Entity killer = scene.CreateEntity();
        killer.AddComponent<std::shared_ptr<void>>(nullptr, [this](void*) { entity.Destroy(); });
        killer.Destroy();
    }
    CHECK_FALSE(task.IsActive());
    scene.Update(5);
    CHECK(Take() == "~inner ~outer ~script ");
}

TEST_CASE("the scene's end destroys a coroutine's locals") {
    std::string log;
    {
        Scene scene;
        StartCoroutine(scene.CreateEntity().AddScript<Actor>(log).Outer([] {}));
    }
    CHECK(log == "~inner ~outer ~script ");
}

TEST_CASE_FIXTURE(Theatre, "a coroutine that destroys its owner runs to its next wait, and no further") {
    StartCoroutine(actor.Outer([this] { entity.Destroy(); }));
    scene.Update(1);
    CHECK(Take() == "7 ~inner ~outer ~script ");
}

TEST_CASE_FIXTURE(Theatre, "so does one that destroys its owner before its first wait") {
    const TaskHandle task = StartCoroutine(actor, [&, counted = Counted(3)]() -> Coroutine<> {
        entity.Destroy();
        log += std::to_string(counted.Value() + actor.counted.Value());
        co_await actor.Inner([] {});
        log += "never";
    });
    CHECK((Take() == "10~script " && !task.IsActive() && Counted::living == 0));
}

TEST_CASE_FIXTURE(Theatre, "a coroutine may cancel itself") {
    TaskHandle task;
    task = StartCoroutine(actor.Outer([&] { task.Cancel(); }));
    scene.Update(1);
    CHECK(Take() == "7 ~inner ~outer ");
}

TEST_CASE_FIXTURE(Theatre, "a condition may destroy the owner") {
    int tests = 0;
    StartCoroutine(actor, [&]() -> Coroutine<> {
        co_await WaitUntil([&] { return ++tests == 2 && (entity.Destroy(), true); });
        log += "never";
    });
    scene.Update(1);
    CHECK(Take() == "~script ");
}

TEST_CASE_FIXTURE(Theatre, "awaiting another script's member ends with that script, rather than outlive its this") {
    const TaskHandle task = StartCoroutine(scene, [&]() -> Coroutine<> {
        co_await actor.Inner([] {});
        log += "back ";
        co_await actor.Inner([] {});
    });
    scene.Update(1);
    entity.Destroy();
    CHECK((Take() == "7 more ~inner back ~inner ~script " && !task.IsActive()));
}

TEST_CASE_FIXTURE(Theatre, "a coroutine that has not begun ends with its script, whatever takes that one's place") {
    Coroutine<> later = Greet(actor);
    Coroutine<> member = actor.Inner([] {});
    Coroutine<> adopted = Greet(actor);
    const TaskHandle waiting = StartCoroutine(scene, Delay(Greet(actor)));
    SUBCASE("a script on another entity") {
        entity.Destroy();
        entity = scene.CreateEntity();
    }
    SUBCASE("a script on the same entity") {
        entity.RemoveScript<Actor>();
    }
    const Actor& heir = entity.AddScript<Actor>(log);
    CHECK_FALSE(StartCoroutine(scene, std::move(later)).IsActive());
    CHECK_FALSE(StartCoroutine(std::move(member)).IsActive());
    CHECK_FALSE(StartCoroutine(heir, std::move(adopted)).IsActive());
    scene.Update(1);
    CHECK_FALSE(waiting.IsActive());
    CHECK(Take() == "~script ");
}

TEST_CASE_FIXTURE(Theatre, "a coroutine that has not begun may outlive its script's memory") {
    auto other = std::make_unique<Scene>();
    Coroutine<> member = other->CreateEntity().AddScript<Actor>(log).Inner([] {});
    SUBCASE("after Compact") {
        other->Clear();
        other->GetRegistry().Compact();
    }
    SUBCASE("after the scene's end") {
        other.reset();
    }
    CHECK_FALSE(StartCoroutine(std::move(member)).IsActive());
}

TEST_CASE_FIXTURE(Theatre, "a coroutine that has not begun outlasts a switch, and the end of a neighbouring script") {
    struct Neighbour : ScriptableEntity {};
    entity.AddScript<Neighbour>();
    StartCoroutine(scene, Delay(Greet(actor)));
    entity.RemoveScript<Neighbour>();
    entity.SetEnabled(false);
    scene.Update(1);
    CHECK(Take() == "hello ");
}

TEST_CASE_FIXTURE(Theatre, "a coroutine ends with a script that destroys its entity as it is removed") {
    struct Vital : ScriptableEntity {
        void OnDestroy() const { GetEntity().Destroy(); }
        Coroutine<> Nap() const { co_await WaitSeconds(seconds); }
        double seconds = 9;
    };
    const Vital& vital = entity.AddScript<Vital>();
    scene.Start();
    const TaskHandle task = StartCoroutine(scene, vital.Nap());
    entity.RemoveScript<Vital>();
    CHECK_FALSE(task.IsActive());
}

TEST_CASE_FIXTURE(Theatre, "calling a coroutine of a script that is on no entity is misuse") {
    const Actor loose(log);
    CHECK_MISUSE("calling a Coroutine: this script is not on an entity", Greet(loose));
}

TEST_CASE_FIXTURE(Theatre, "a script as the first parameter ends those that await it, unless it is started apart") {
    const TaskHandle joined = StartCoroutine(scene, [&]() -> Coroutine<> { co_await Greet(actor); });
    StartCoroutine(scene, [&]() -> Coroutine<> {
        co_await StartCoroutine(Greet(actor));
        log += "on ";
    });
    entity.Destroy();
    CHECK_FALSE(joined.IsActive());
    scene.Update(1);
    CHECK(Take() == "hello hello ~script on ");
}

TEST_CASE_FIXTURE(Theatre, "a coroutine ends with the entity whose event it waits for") {
    const Entity boss = scene.CreateEntity();
    const TaskHandle task = StartCoroutine(actor, [&]() -> Coroutine<> {
        const Local local(log, "~local ");
        for (;;) {
            const Number order = co_await WaitForEvent<Number>(boss);
            if (order.value == 1) {
                co_await WaitSeconds(1);
            } else {
                boss.Destroy();
            }
        }
    });
    SUBCASE("which dies during the wait") {
        boss.Destroy();
    }
    SUBCASE("which dies during the wait, while the owner is disabled") {
        entity.SetEnabled(false);
        boss.Destroy();
    }
    SUBCASE("which dies before the wait") {
        scene.GetEvents().Publish(boss, Number{1});
        boss.Destroy();
        CHECK(task.IsActive());
        scene.Update(1);
    }
    SUBCASE("which it destroys itself") {
        scene.GetEvents().Publish(boss, Number{2});
    }
    SUBCASE("which dies as it is cancelled") {
        const DeferScope together = scene.GetRegistry().Defer();
        boss.Destroy();
        task.Cancel();
    }
    CHECK_FALSE(task.IsActive());
    CHECK(Take() == "~local ");
    CHECK_MISUSE(">: the address is the null entity. Leave it out to wait", WaitForEvent<Number>(Entity()));
}

TEST_CASE_FIXTURE(Theatre, "a coroutine that hears an entity's last event goes on") {
    struct Boss : ScriptableEntity {
        void OnDestroy() const { GetScene().GetEvents().Publish(GetEntity(), Tag{}); }
    };
    const Entity boss = scene.CreateEntity();
    boss.AddScript<Boss>();
    scene.Start();
    StartCoroutine(actor, [&]() -> Coroutine<> {
        co_await WaitForEvent<Tag>(boss);
        co_await WaitForEvent<Tag>();
        log += "won";
    });
    boss.Destroy();
    scene.GetEvents().Publish(Tag{});
    CHECK(Take() == "won");
}

TEST_CASE_FIXTURE(Theatre, "locals outlast a listener that destroys the owner, and then find its components gone") {
    entity.AddComponent<Number>();
    StartCoroutine(actor, [&]() -> Coroutine<> {
        const std::shared_ptr<void> guard(nullptr,
                                          [&](void*) { log += actor.HasComponent<Number>() ? "? " : "gone "; });
        const Counted counted(5);
        const Subscription fatal = scene.GetEvents().Subscribe<Tag>([&](const Tag&) {
            entity.Destroy();
            log += std::to_string(counted.Value()) + " ";
        });
        co_await WaitSeconds(1);
    });
    scene.GetEvents().Publish(Tag{});
    CHECK(Take() == "5 gone ~script ");
}

TEST_CASE_FIXTURE(Theatre, "in a stopped scene a coroutine neither begins nor hears events") {
    const auto listen = [&]() -> Coroutine<> {
        for (log += "+";;) {
            const Number heard = co_await WaitForEvent<Number>();
            log += std::to_string(heard.value);
        }
    };
    scene.Start();
    StartCoroutine(entity, listen);
    scene.Stop();
    StartCoroutine(scene, listen);
    scene.GetEvents().Publish(Number{1});
    scene.GetEvents().Enqueue(Number{2});
    scene.Update(1);
    CHECK(Take() == "+");
    scene.Start();
    scene.Update(1);
    scene.GetEvents().Publish(Number{3});
    CHECK(Take() == "+33");
}
