#include "../support/support.hpp"
#include "../support/test_memory.hpp"
#include "../support/work.hpp"

#include <troupe/flow.hpp>
#include <troupe/links.hpp>
#include <troupe/reflect.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/troupe.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

std::string diary;

struct Bomb : ScriptableEntity {
    void OnCreate() {
        diary += "create ";
        Subscribe<Number>([this](const Number& number) { heard += number.value; });
    }
    void OnStart() {
        fuse = After(*this, 1, [this] { diary += "bang" + std::to_string(charge.Value()) + " "; });
    }
    void OnDestroy() { diary += "destroy "; }

    Counted charge{7};
    TaskHandle fuse;
    int heard = 0;
};

template <char Letter>
struct Speaker : ScriptableEntity {
    void OnUpdate() { diary += Letter; }
};

struct Text {
    std::string words;
};
struct Handle {
    Counted mesh;
};
struct Near {
    std::string how;
};

struct Glow : ScriptableEntity {
    void OnStart() {
        Every(*this, 0, [this] { ++beats; });
        Subscribe<Number>([this](const Number&) { ++heard; });
    }
    Counted life;
    int beats = 0;
    int heard = 0;
};

struct Touchy {
    Touchy() = default;
    Touchy(Touchy&&) noexcept = default;
    Touchy(const Touchy& other) : life(fails ? throw Accident() : other.life) {}
    Counted life;
    static inline bool fails = false;
};

struct TouchyScript : ScriptableEntity {
    void OnStart() {
        Every(*this, 0, [] { diary += "tick "; });
    }
    Touchy touchy;
};

struct Stage {
    Stage() {
        diary.clear();
        catalog.AddScript<Bomb>("Bomb").Field("heard", &Bomb::heard);
        catalog.AddScript<Speaker<'a'>>("A");
        catalog.AddScript<Speaker<'b'>>("B");
        catalog.AddComponent<Position>("Position").Field("x", &Position::x);
    }

    void Capture() { REQUIRE(ErrorOf(snapshot.Capture(scene, catalog)) == "(it succeeded)"); }

    void Restore() {
        snapshot.Restore(scene);
        detail::StateOf(scene).Validate();
    }

    TypeCatalog catalog;
    Scene scene;
    Snapshot snapshot;
    Entity entity = scene.CreateEntity("First");
};

} // namespace

TEST_CASE_FIXTURE(Stage, "the timer of a script that was destroyed fires on time, on a script that is alive") {
    const Bomb* const bomb = &entity.AddScript<Bomb>();
    scene.Update(0.5);
    Capture();
    const TaskHandle fuse = bomb->fuse;
    entity.Destroy();
    CHECK_FALSE(fuse.IsActive());
    const Entity other = scene.CreateEntity("Other");
    other.AddScript<Bomb>();
    scene.Update(0.1);
    diary.clear();
    Restore();
    CHECK(diary.empty());
    CHECK_FALSE(other.IsAlive());
    CHECK(entity.GetName() == "First");
    CHECK(&entity.GetComponent<Bomb>() == bomb);
    CHECK(fuse.GetRemaining() == 0.5);
    CHECK(bomb->fuse.IsActive());
    scene.GetEvents().Publish(Number{3});
    CHECK(bomb->heard == 3);
    scene.Update(0.49);
    CHECK(diary.empty());
    scene.Update(0.02);
    scene.Update(5);
    CHECK(diary == "bang7 ");
}

TEST_CASE_FIXTURE(Stage, "a handle that a script's copy constructor leaves out is good again") {
    struct Mine : ScriptableEntity {
        Mine() = default;
        Mine(const Mine& other) : ScriptableEntity(other), power(other.power) {}
        int power = 1;
        TaskHandle fuse;
    };
    catalog.AddScript<Mine>("Mine");
    Mine& mine = entity.AddScript<Mine>();
    mine.fuse = After(mine, 2, [] {});
    Capture();
    scene.Update(3);
    Restore();
    CHECK(mine.fuse.GetRemaining() == 2);
}

TEST_CASE_FIXTURE(Stage, "all comes back after the scene has been cleared and has given back its memory") {
    std::vector<std::pair<Entity, const Bomb*>> bombs;
    for (int i = 0; i < 3000; ++i) {
        const Entity made = scene.CreateEntity("Bomb " + std::to_string(i));
        made.AddComponent<Position>(static_cast<float>(i), 0.0F);
        made.SetParent(entity);
        made.Link<Number>(entity, i);
        bombs.emplace_back(made, &made.AddScript<Bomb>());
    }
    scene.Update(0.1);
    Capture();
    const std::uint64_t hash = HashScene(scene, catalog);
    scene.Clear();
    scene.GetRegistry().Compact();
    CHECK(HashScene(scene, catalog) != hash);
    Restore();
    CHECK(HashScene(scene, catalog) == hash);
    std::size_t home = 0;
    for (const auto& [made, bomb] : bombs) {
        home += &made.GetComponent<Bomb>() == bomb && made.TryGetLink<Number>(entity) != nullptr ? 1U : 0U;
    }
    CHECK(home == bombs.size());
    CHECK(scene.FindEntityByName("Bomb 2999") == bombs.back().first);
    entity.Destroy();
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Stage, "a snapshot of half-done tidying gives the same order from then on") {
    Random random(1);
    for (int i = 0; i < 6000; ++i) {
        const Entity made = scene.CreateEntity();
        made.AddComponent<Position>();
        random.OneIn(2) ? void(made.AddComponent<Velocity>()) : void();
    }
    const auto start = OrderOf<Position>(scene.GetRegistry());
    for (int frame = 0; frame < 100 && OrderOf<Position>(scene.GetRegistry()) == start; ++frame) {
        scene.Update(0);
    }
    Capture();
    std::vector<std::vector<EntityId>> orders;
    for (int frame = 0; frame < 12; ++frame) {
        scene.Update(0);
        orders.push_back(OrderOf<Position>(scene.GetRegistry()));
    }
    REQUIRE(orders.front() != orders.back());
    Restore();
    for (const std::vector<EntityId>& order : orders) {
        scene.Update(0);
        CHECK(OrderOf<Position>(scene.GetRegistry()) == order);
    }
}

TEST_CASE_FIXTURE(Stage, "what was first met after the capture is as if it had not been") {
    const StateGraph graph = StateGraph::Build({.states = {{.name = "On", .tick = [] { diary += 'm'; }}}}).Value();
    const auto timer = [this] { Every(scene, 0, [] { diary += 't'; }); };
    Capture();
    entity.AddScript<Speaker<'a'>>();
    entity.AddScript<Speaker<'b'>>();
    entity.AddComponent<Text>("undescribed, and long enough to allocate");
    scene.EmplaceResource<Text>("so is this one, which the snapshot never saw");
    timer();
    entity.AddScript<StateMachine>(graph);
    scene.Update(0);
    CHECK(std::exchange(diary, "") == "abtm");
    Restore();
    CHECK(scene.GetRegistry().GetComponentNames(entity).empty());
    CHECK(scene.TryGetResource<Text>() == nullptr);
    CHECK_FALSE(scene.IsRunning());
    entity.AddScript<Speaker<'b'>>();
    entity.AddScript<Speaker<'a'>>();
    entity.AddScript<StateMachine>(graph);
    scene.Start();
    timer();
    scene.Update(0);
    CHECK(diary == "bamt");
}

TEST_CASE_FIXTURE(Stage, "restoring in the wrong place is misuse") {
    CHECK_MISUSE("the snapshot is empty", snapshot.Restore(scene));
    Capture();
    auto other = std::make_unique<Scene>();
    CHECK_MISUSE("another scene", snapshot.Restore(*other));
    CHECK_MISUSE("between frames", scene.Each([this](Entity) { snapshot.Restore(scene); }));
    scene.AddSystem(Phase::Update, [this](Scene&, Timestep) {
        CHECK_MISUSE("between frames", snapshot.Restore(scene));
        CHECK_MISUSE("between frames", snapshot.Capture(scene, catalog));
        diary += "tried";
    });
    scene.Update(0);
    CHECK(diary == "tried");
    snapshot.Capture(*other, catalog).Value();
    other.reset();
    CHECK(snapshot.IsEmpty());
    CHECK_MISUSE("has been destroyed", snapshot.Restore(scene));
}

TEST_CASE_FIXTURE(Stage, "the game's later listeners and systems stay, and only one event is heard") {
    entity.AddScript<Bomb>();
    entity.AddComponent<Position>();
    const Entity plain = scene.CreateEntity();
    scene.Update(0);
    Capture();
    EventChannel& events = scene.GetEvents();
    const Entity late = scene.CreateEntity();
    entity.Destroy();
    const Subscription kept[] = {events.Subscribe<Number>([](const Number&) { diary += "general "; }),
                                 events.Subscribe<Number>(plain, [](const Number&) { diary += "addressed "; }),
                                 events.Subscribe<Number>(late, [](const Number&) { diary += "late "; }),
                                 events.Subscribe<Scene::RestoredEvent>([](const Scene::RestoredEvent& event) {
                                     diary += event.fromFile ? "file " : "restored ";
                                 }),
                                 scene.GetRegistry().OnAdd<Position>([](EntityId, Position&) { diary += "added "; })};
    scene.AddSystem(Phase::Update, [](Scene&, Timestep) { diary += "system "; });
    diary.clear();
    Restore();
    events.Publish(plain, Number{1});
    scene.Update(0);
    CHECK(diary == "restored general addressed system ");
    CHECK_FALSE(kept[2].IsActive());
    plain.Destroy();
    CHECK_FALSE(kept[1].IsActive());
}

TEST_CASE_FIXTURE(Stage, "a detached listener comes back with the entity that it is addressed to") {
    scene.GetEvents()
        .Subscribe<Number>(entity, [word = std::string(20, 'x')](const Number&) { diary += word[0]; })
        .Detach();
    Capture();
    entity.Destroy();
    Restore();
    Restore();
    scene.GetEvents().Publish(entity, Number{});
    CHECK(diary == "x");
}

TEST_CASE_FIXTURE(Stage, "what cannot be rewound is named with its owner and the way out, and the snapshot stays") {
    Capture();
    std::vector<std::string> words;
    SUBCASE("a component") {
        entity.AddComponent<Text>();
        words = {"First", "Text", "AddComponent", "Ignore"};
    }
    SUBCASE("a script") {
        entity.AddScript<Speaker<'c'>>();
        words = {"First", "Speaker", "AddScript"};
    }
    SUBCASE("a link") {
        entity.Link<Near>(entity);
        words = {"First", "Near", "AddLink"};
    }
    SUBCASE("a resource") {
        scene.EmplaceResource<Text>();
        words = {"resources", "Text", "AddResource"};
    }
    SUBCASE("an event") {
        scene.GetEvents().Enqueue(Text{});
        words = {"queue", "Text", "AddEvent"};
    }
    SUBCASE("a type with no copy") {
        catalog.AddComponent<Subscription>("Subscription");
        entity.AddComponent<Subscription>();
        words = {"First", "cannot be copied"};
    }
    SUBCASE("a coroutine") {
        StartCoroutine(entity.AddScript<Speaker<'a'>>(), []() -> Coroutine<> { co_await WaitSeconds(9); });
        words = {"First", "Speaker", "coroutine", "MarkAsEffect"};
    }
    SUBCASE("a timer") {
        After(scene, 1, [text = std::string()]() mutable { text += '!'; });
        words = {"the scene", "mutable", "MarkAsEffect"};
    }
    SUBCASE("a listener") {
        entity.AddScript<Speaker<'a'>>().Subscribe<Number>(
            [text = std::string()](const Number&) mutable { text += '!'; });
        words = {"First", "Speaker", "Number", "mutable"};
    }
    for (const std::string& word : words) {
        CHECK_ERROR(word, snapshot.Capture(scene, catalog));
    }
    Restore();
    CHECK(scene.GetRegistry().GetComponentNames(entity).empty());
    Capture();
}

TEST_CASE_FIXTURE(Stage, "an effect runs on through a restore, unless that takes its owner") {
    scene.Update(10);
    const TaskHandle early = After(entity, 3, [] { diary += "early "; }).MarkAsEffect();
    const TaskHandle flash = StartCoroutine(entity, []() -> Coroutine<> {
                                 co_await WaitSeconds(5);
                                 diary += "flash ";
                             }).MarkAsEffect();
    Capture();
    const auto guard = []() -> Coroutine<> {
        const Counted local;
        co_await WaitSeconds(9);
    };
    const TaskHandle ofEntity = StartCoroutine(scene.CreateEntity(), guard).MarkAsEffect();
    const TaskHandle ofScript = StartCoroutine(entity.AddScript<Speaker<'a'>>(), guard).MarkAsEffect();
    const TaskHandle unmarked = StartCoroutine(scene, guard);
    scene.Update(4);
    Restore();
    CHECK(flash.GetRemaining() == 1);
    CHECK_FALSE((early.IsActive() || ofEntity.IsActive() || ofScript.IsActive() || unmarked.IsActive()));
    CHECK(Counted::living == 0);
    scene.Update(1);
    CHECK(diary == "aearly flash ");
}

TEST_CASE_FIXTURE(Stage, "an ignored type stays as it is on what survives, and goes with what does not") {
    catalog.Ignore<Handle>();
    catalog.Ignore<Glow>();
    catalog.Ignore<Near>();
    const Entity doomed = scene.CreateEntity();
    const Entity other = scene.CreateEntity();
    doomed.AddComponent<Handle>();
    const Glow& glow = entity.AddScript<Glow>();
    scene.Update(0);
    Capture();
    doomed.Destroy();
    entity.AddComponent<Handle>(Counted(5));
    entity.Link<Near>(other, "kept");
    const Entity late = scene.CreateEntity();
    late.AddComponent<Handle>();
    late.AddScript<Glow>();
    entity.Link<Near>(late);
    scene.EmplaceResource<Handle>(Counted(6));
    scene.Update(0);
    entity.SetEnabled(false);
    Restore();
    CHECK_FALSE(doomed.HasComponent<Handle>());
    CHECK(entity.GetComponent<Handle>().mesh.Value() == 5);
    CHECK(scene.GetResource<Handle>().mesh.Value() == 6);
    CHECK(Counted::living == 3);
    CHECK(entity.GetTarget<Near>() == other);
    const int beats = glow.beats;
    scene.Update(0);
    scene.GetEvents().Publish(Number{});
    CHECK((beats != 0 && glow.beats == beats + 1 && glow.heard == 1));
    other.Destroy();
    CHECK_FALSE(entity.GetTarget<Near>());
}

TEST_CASE_FIXTURE(Stage, "an ignored component that the same entities have leaves tidying as it was") {
    catalog.Ignore<Handle>();
    const auto spawn = [this](int count) {
        for (int i = 0; i < count; ++i) {
            const Entity made = scene.CreateEntity();
            made.AddComponent<Position>();
            i % 3 != 0 ? void(made.AddComponent<Handle>(Counted(i))) : void();
        }
    };
    spawn(5000);
    scene.Update(0);
    scene.Update(0);
    Capture();
    const auto play = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            spawn(5);
            scene.Update(0);
        }
        return OrderOf<Position, Handle>(scene.GetRegistry());
    };
    const std::vector<EntityId> first = play();
    Restore();
    CHECK(play() == first);
    CHECK(scene.GetRegistry().Get<Handle>(scene.GetRegistry().FindByIndex(5000)).mesh.Value() == 4999);
}

TEST_CASE_FIXTURE(Stage, "a resource goes back to its old address, and a bound one is left alone") {
    catalog.AddResource<Text>("Text");
    Position bound;
    scene.BindResource(bound);
    const Number* const number = &scene.EmplaceResource<Number>(1);
    const Text* const text = &scene.EmplaceResource<Text>("a text that is long enough to allocate");
    Capture();
    bound.x = 2;
    scene.RemoveResource<Number>();
    scene.RemoveResource<Text>();
    scene.EmplaceResource<Text>("another");
    Restore();
    CHECK(&scene.GetResource<Number>() == number);
    CHECK(&scene.GetResource<Text>() == text);
    CHECK((number->value == 1 && text->words.size() > 20 && bound.x == 2));
}

TEST_CASE_FIXTURE(Stage, "stable ids come back with their entities") {
    const std::string id = GetStableId(entity);
    Capture();
    entity.Destroy();
    const std::string later = GetStableId(scene.CreateEntity());
    Restore();
    CHECK(FindByStableId(scene, id) == entity);
    CHECK_FALSE(FindByStableId(scene, later));
}

TEST_CASE_FIXTURE(Stage, "a press that waits for a tick is kept, and one of the undone future is not") {
    InputState state;
    const Input::Scope scope(state);
    ScriptedInput keys;
    keys.Tap(Key::A).Wait().Tap(Key::B).Wait().Wait().Tap(Key::C);
    scene.AddSystem(Phase::FixedUpdate, [](Scene&, Timestep) {
        for (const Key key : {Key::A, Key::B, Key::C}) {
            diary += Input::IsKeyJustPressed(key) ? 'y' : 'n';
        }
    });
    const auto frame = [&](double dt) {
        Input::Poll(keys);
        scene.Update(dt);
    };
    frame(0.001);
    Capture();
    frame(0.001);
    frame(0.001);
    Restore();
    frame(0.02);
    CHECK(diary == "yny");
}

TEST_CASE_FIXTURE(Stage, "destructors may change the scene while it is restored") {
    struct Meddler {
        ~Meddler() {
            if (scene != nullptr) {
                scene->CreateEntity("Ghost").AddComponent<Handle>();
                scene->GetEvents().Publish(Number{1});
                scene->GetEvents().Enqueue(Text{"queued by a destructor, at some length"});
                After(*scene, 0, [] { diary += "ghost "; });
            }
        }
        Scene* scene;
    };
    const Bomb& bomb = entity.AddScript<Bomb>();
    scene.Update(0);
    Capture();
    const std::uint64_t hash = HashScene(scene, catalog);
    scene.CreateEntity().AddComponent<Meddler>(&scene);
    diary.clear();
    Restore();
    CHECK(HashScene(scene, catalog) == hash);
    scene.Update(0);
    CHECK((diary.empty() && bomb.heard == 0));
}

TEST_CASE_FIXTURE(Stage, "a copy constructor that throws costs only its own object") {
    catalog.AddComponent<Touchy>("Touchy");
    catalog.AddScript<TouchyScript>("TouchyScript");
    entity.AddComponent<Touchy>();
    entity.AddComponent<Position>();
    entity.AddScript<TouchyScript>();
    entity.Link<Touchy>(entity);
    scene.EmplaceResource<Touchy>();
    scene.Start();
    scene.GetEvents().Enqueue(Touchy());
    Capture();
    entity.Destroy();
    Touchy::fails = true;
    CHECK_THROWS_AS(snapshot.Restore(scene), Accident);
    Touchy::fails = false;
    detail::StateOf(scene).Validate();
    scene.Update(0);
    CHECK(scene.GetRegistry().GetComponentNames(entity).size() == 1);
    CHECK((diary.empty() && scene.TryGetResource<Touchy>() == nullptr && !entity.GetTarget<Touchy>()));
    Restore();
    scene.Update(0);
    CHECK(diary == "tick ");
    Touchy::fails = true;
    CHECK_THROWS_AS((void)snapshot.Capture(scene, catalog), Accident);
    Touchy::fails = false;
    CHECK(snapshot.IsEmpty());
}

TEST_CASE("a snapshot lets go of all that it keeps, whether it or the scene ends first") {
    for (const bool sceneFirst : {false, true}) {
        TestMemory memory;
        TypeCatalog catalog;
        catalog.AddScript<Bomb>("Bomb");
        std::optional<Scene> scene(std::in_place, memory);
        Snapshot snapshot;
        scene->EmplaceResource<Number>();
        scene->CreateEntity("Bomb").AddScript<Bomb>().Subscribe<Tag>([held = Counted()](const Tag&) {});
        After(*scene, 1, [held = Counted()] {});
        scene->Update(0);
        snapshot.Capture(*scene, catalog).Value();
        Snapshot moved = std::move(snapshot);
        scene->Clear();
        scene->RemoveResource<Number>();
        CHECK(Counted::living == 3);
        sceneFirst ? scene.reset() : moved.Clear();
        CHECK(Counted::living == 0);
        scene.reset();
        CHECK((memory.bytesHeld == 0 && memory.mismatches == 0));
    }
}
