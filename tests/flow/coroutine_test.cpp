#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <functional>
#include <memory>
#include <string>
#include <utility>

using namespace troupe;
using namespace test;

namespace {

/// Logs its end, which shows when a coroutine's locals go.
struct Local {
    Local(std::string& journal, std::string label) : log(journal), name(std::move(label)) {}
    Local(const Local&) = delete;
    Local& operator=(const Local&) = delete;
    ~Local() { log += name; }

    std::string& log;
    std::string name;
};

struct Actor : ScriptableEntity {
    explicit Actor(std::string& journal) : log(journal), end(journal, "~script ") {}

    Coroutine<> Outer(std::function<void()> inside) {
        const Local local(log, "~outer ");
        co_await Inner(std::move(inside));
        log += "after ";
    }

    Coroutine<> Inner(std::function<void()> inside) {
        const Local local(log, "~inner ");
        co_await WaitSeconds(1);
        inside();
        log += std::to_string(counted.Value()) + " ";
        co_await WaitUntil([] { return true; });
        log += "more ";
    }

    std::string& log;
    Local end;
    Counted counted{7};
};

Coroutine<int> Count(int depth) {
    if (depth == 0) {
        co_await WaitNextFrame();
        co_return 0;
    }
    co_return 1 + co_await Count(depth - 1);
}

Coroutine<std::unique_ptr<int>> AtOnce(int value) {
    co_return std::make_unique<int>(value);
}

Coroutine<> Throwing() {
    co_await WaitNextFrame();
    throw Accident();
}

Coroutine<> Delay(Coroutine<> then) {
    co_await WaitSeconds(1);
    co_await std::move(then);
}

Coroutine<> Greet(const Actor& actor) {
    actor.log += "hello ";
    co_await WaitSeconds(1);
}

struct Theatre {
    std::string Take() { return std::exchange(log, ""); }

    std::string log;
    Scene scene;
    Entity entity = scene.CreateEntity();
    Actor& actor = entity.AddScript<Actor>(log);
};

} // namespace

TEST_CASE_FIXTURE(Theatre, "a coroutine runs at once, then waits for seconds, a frame and a condition") {
    bool open = false;
    const TaskHandle task = StartCoroutine(entity, [&]() -> Coroutine<> {
        log += "a";
        co_await WaitSeconds(2);
        log += "b";
        const Timestep dt = co_await WaitNextFrame();
        log += dt.GetSeconds() == 0.5F ? "c" : "?";
        co_await WaitUntil([&] { return open; });
        log += "d";
    });
    for (const double dt : {1.0, 1.0, 0.5, 1.0, 1.0}) {
        log += "|";
        scene.Update(dt);
    }
    open = true;
    CHECK(task.IsActive());
    scene.Update(1);
    CHECK(Take() == "a||b|c||d");
    CHECK_FALSE(task.IsActive());
}

TEST_CASE("the next frame is the next one, whichever hook began the wait") {
    struct Waiter : ScriptableEntity {
        void OnStart() { Begin(0); }
        void OnFixedUpdate() { Begin(1); }
        void OnUpdate() { Begin(2); }
        void OnLateUpdate() { Begin(3); }
        void Begin(int hook) {
            if (hook == wanted && std::exchange(wanted, -1) >= 0) {
                StartCoroutine(Wait());
            }
        }
        Coroutine<> Wait() {
            const std::uint64_t began = GetScene().GetFrameCount();
            co_await WaitNextFrame();
            waited = GetScene().GetFrameCount() - began;
        }
        int wanted = 0;
        std::uint64_t waited = 0;
    };
    Scene scene;
    scene.Start();
    for (int hook = 0; hook < 4; ++hook) {
        const Waiter& waiter = scene.CreateEntity().AddScript<Waiter>(hook);
        for (int frame = 0; frame < 3; ++frame) {
            scene.Update(0.05);
        }
        CHECK(waiter.waited == 1);
    }
}

TEST_CASE_FIXTURE(Theatre, "a coroutine in fixed ticks resumes in each") {
    int ticks = 0;
    const auto count = [&]() -> Coroutine<> {
        for (;; ++ticks) {
            co_await WaitNextFrame();
        }
    };
    StartCoroutine(scene, count, Phase::FixedUpdate);
    scene.Update(3.0 / 60);
    CHECK(ticks == 3);
}

TEST_CASE_FIXTURE(Theatre, "a coroutine receives every event that it loops on, and none while disabled") {
    StartCoroutine(actor, [&]() -> Coroutine<> {
        for (;;) {
            const Number any = co_await WaitForEvent<Number>();
            const Number own = co_await WaitForEvent<Number>(entity);
            log += std::to_string(any.value) + std::to_string(own.value);
        }
    });
    EventChannel& events = scene.GetEvents();
    for (int i = 1; i <= 6; ++i) {
        events.Enqueue(i % 3 == 0 ? entity.GetId() : EntityId{}, Number{i});
    }
    scene.Update(0);
    CHECK(Take() == "1346");
    entity.SetEnabled(false);
    events.Publish(Number{7});
    entity.SetEnabled(true);
    events.Publish(Number{8});
    events.Publish(entity, Number{9});
    CHECK(Take() == "89");
}

TEST_CASE_FIXTURE(Theatre, "a coroutine awaits another's result, however many or deep") {
    long long sum = 0;
    StartCoroutine(scene, [&]() -> Coroutine<> {
        for (int i = 0; i < 100'000; ++i) {
            const std::unique_ptr<int> value = co_await AtOnce(1);
            sum += *value;
        }
        sum += co_await Count(100'000);
    });
    CHECK(sum == 100'000);
    StartCoroutine(scene, Count(100'000)).Cancel();
    scene.Update(1);
    CHECK(sum == 200'000);
}

TEST_CASE_FIXTURE(Theatre, "a coroutine waits for one that was started apart, however that ends") {
    const Entity other = scene.CreateEntity();
    const TaskHandle finishes = StartCoroutine(scene, Count(0));
    const TaskHandle dies = After(other, 100, [] {});
    StartCoroutine(actor, [&]() -> Coroutine<> {
        co_await finishes;
        log += "finished ";
        co_await finishes;
        co_await TaskHandle();
        co_await dies;
        log += "died ";
    });
    scene.Update(1);
    scene.Update(1);
    CHECK(Take() == "finished ");
    other.Destroy();
    CHECK(Take().empty());
    scene.Update(1);
    CHECK(Take() == "died ");
}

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

TEST_CASE_FIXTURE(Theatre, "a disabled owner's coroutine neither starts nor goes on") {
    entity.SetEnabled(false);
    StartCoroutine(actor, [&]() -> Coroutine<> {
        for (;; co_await WaitNextFrame()) {
            log += "x";
        }
    });
    for (const bool enabled : {false, true, true, false, true}) {
        entity.SetEnabled(enabled);
        log += "|";
        scene.Update(1);
    }
    CHECK(Take() == "||x|x||x");
}

TEST_CASE_FIXTURE(Theatre, "an exception reaches the awaiting coroutine, or else the game, and ends only its own") {
    StartCoroutine(scene, [&]() -> Coroutine<> {
        try {
            co_await Throwing();
        } catch (const Accident&) {
            log += "caught ";
        }
    });
    const TaskHandle thrower = StartCoroutine(scene, Throwing());
    const TaskHandle bystander = StartCoroutine(scene, Count(0));
    CHECK_THROWS_AS(scene.Update(1), Accident);
    CHECK((Take() == "caught " && !thrower.IsActive() && bystander.IsActive()));
    scene.Update(1);
    CHECK_FALSE(bystander.IsActive());
}

TEST_CASE_FIXTURE(Theatre, "a coroutine with no owner, used twice, or awaiting itself is misuse") {
    CHECK_MISUSE("Give it an owner", StartCoroutine(Throwing()));
    Coroutine<int> once = Count(0);
    const auto start = [&] { return StartCoroutine(scene, std::move(once)); };
    start();
    CHECK_MISUSE("started or awaited already", start());
    TaskHandle self;
    self = StartCoroutine(scene, [&]() -> Coroutine<> {
        co_await WaitNextFrame();
        co_await self;
    });
    CHECK_MISUSE("its own end", scene.Update(1));
}

TEST_CASE_FIXTURE(Theatre, "a loop on an event misses none when an earlier listener publishes another") {
    EventChannel& events = scene.GetEvents();
    const Subscription chain = events.Subscribe<Number>([&](const Number& n) {
        if (n.value > 1) {
            events.Publish(Number{n.value - 1});
        }
    });
    StartCoroutine(actor, [&]() -> Coroutine<> {
        for (int i = 0; i < 4; ++i) {
            const Number heard = co_await WaitForEvent<Number>();
            log += std::to_string(heard.value);
        }
        co_await WaitSeconds(1);
        log += "slept";
    });
    events.Publish(Number{3});
    CHECK(Take() == "123");
    events.Publish(Number{2});
    CHECK(Take() == "1");
    scene.Update(1);
    CHECK(Take() == "slept");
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
