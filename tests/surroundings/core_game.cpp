// A little of every layer that needs only the standard library.
#include "game.hpp"

#include <cstddef>
#include <new>

namespace {

struct Hit {
    int damage = 0;
};

struct Player : troupe::ScriptableEntity {
    void OnCreate() { Subscribe<&Player::OnHit>(GetEntity(), *this); }
    void OnStart() { StartCoroutine(Recover()); }
    void OnHit(const Hit& hit) { GetComponent<Health>().now -= hit.damage; }

    void OnUpdate(troupe::Timestep dt, Position& position) const {
        if (troupe::Input::IsKeyPressed(troupe::Key::D)) {
            position.x += speed * dt;
        }
    }

    troupe::Coroutine<> Recover() {
        co_await troupe::WaitForEvent<Hit>(GetEntity());
        co_await troupe::WaitSeconds(0.5);
        GetComponent<Health>().shielded = true;
    }

    float speed = 2;
};

troupe::InputRecording RecordARun() {
    troupe::ScriptedInput source;
    troupe::InputRecording recording;
    source.Press(troupe::Key::D);
    for (int frame = 0; frame < 8; ++frame) {
        troupe::Input::Poll(source);
        recording.Record(0.25F);
    }
    return troupe::InputRecording::FromText(recording.ToText()).Value();
}

void PlayALevel(troupe::Scene& scene) {
    const troupe::Entity player = scene.CreateEntity("Player");
    player.AddComponent<Position>();
    player.AddComponent<Health>().legacy = Entity{Input::Pads};
    player.AddScript<Player>();
    troupe::After(scene, 0.5, [&] { scene.GetEvents().Publish(player, Hit{3}); });

    troupe::MachineLibrary library;
    const troupe::MachineDefinition definition{.states = {{.name = "Calm"}, {.name = "Angry"}},
                                               .transitions = {{"Calm", "Angry", {troupe::When::After(1)}}}};
    const troupe::Entity guard = scene.CreateEntity("Guard");
    guard.AddScript<troupe::StateMachine>(troupe::StateGraph::Build(definition, library).Value());

    troupe::ActionMap actions;
    actions.Add("Run", {troupe::Key::D});
    int keyEvents = 0;
    const troupe::Subscription keys =
        scene.GetEvents().Subscribe<troupe::KeyEvent>([&](const troupe::KeyEvent& /*event*/) { ++keyEvents; });

    troupe::InputReplay replay(RecordARun());
    troupe::InputState input;
    const troupe::Input::Scope scope(input);
    while (!replay.IsFinished()) {
        troupe::Input::Poll(replay);
        troupe::PublishInputEvents(scene.GetEvents());
        scene.Update(replay.GetTimestep());
    }
    EXPECT(actions.IsPressed("Run") && keyEvents == 1);
    EXPECT(player.GetComponent<Position>().x == 4);
    EXPECT(player.GetComponent<Health>().now == 7 && player.GetComponent<Health>().shielded);
    EXPECT(guard.GetScript<troupe::StateMachine>().GetState() == "Angry");
    guard.Destroy();
}

void CopyALevel(troupe::Scene& scene) {
    troupe::TypeCatalog catalog;
    Describe(catalog);
    catalog.AddScript<Player>("Player").Field("speed", &Player::speed);
    troupe::Scene copy;
    (void)troupe::CopyScene(scene, copy, catalog);
    int health = 0;
    copy.Each([&](troupe::Entity /*entity*/, const Position& /*position*/, const Health& of) { health += of.now; });
    EXPECT(health == 7);
}

void LoopInTasks() {
    troupe::Registry registry;
    for (int i = 0; i < 10; ++i) {
        registry.Add<Health>(registry.Create(), i);
    }
    const auto inTurn = [](std::size_t count, const auto& task) {
        for (std::size_t i = 0; i < count; ++i) {
            task(i);
        }
    };
    registry.View<const Health>().ParallelEach(
        inTurn, [](troupe::CommandBuffer& commands, troupe::EntityId id, const Health& health) {
            if (health.now < 4) {
                commands.Destroy(id);
            }
        });
    EXPECT(registry.Count<Health>() == 6);
}

struct CarriedBy {
    static constexpr bool DiesWithTarget = true;
};

struct Healer : troupe::ScriptableEntity {
    static constexpr bool RunInParallel = true;
    void OnUpdate(Health& health) const { ++health.now; }
};

void Relate() {
    troupe::Scene scene;
    const troupe::Entity hero = scene.CreateEntity();
    const troupe::Entity pet = scene.CreateEntity();
    hero.AddComponent<Health>(5);
    hero.AddScript<Healer>();
    pet.AddComponent<Health>(0);
    pet.SetParent(hero);
    scene.CreateEntity().Link<CarriedBy>(pet);
    scene.Update(0);
    scene.Each([](Health& own, troupe::FromParent<const Health> above) { own.now += above ? above->now : 0; });
    int total = 0;
    troupe::ChangeTracker<Health> tracker(scene);
    tracker.Each([&](troupe::EntityId /*id*/, const Health* /*before*/, const Health* now) { total += now->now; });
    hero.Destroy();
    EXPECT(total == 12 && scene.GetRegistry().Size() == 0);
}

void PublishByName() {
    troupe::NamedEvents names;
    troupe::EventChannel events;
    EXPECT(names.Declare("Opened", {{"loud", false}}));
    bool loud = false;
    const troupe::Subscription heard =
        names.Subscribe(events, "Opened", [&](const troupe::NamedEvent& event) { loud = event.Get<bool>("loud"); })
            .Value();
    EXPECT(names.Publish(events, "Opened", {{"loud", true}}) && loud);
}

struct Arena {
    void* allocate(std::size_t size, std::size_t alignment) {
        ++blocks;
        return ::operator new(size, std::align_val_t{alignment});
    }
    void deallocate(void* block, std::size_t /*size*/, std::size_t alignment) {
        --blocks;
        ::operator delete(block, std::align_val_t{alignment});
    }

    int blocks = 0;
};

struct Level : troupe::GameState {
    explicit Level(bool* flag) : played(flag) {}

    void OnUpdate(troupe::Timestep /*dt*/) override { *played = true; }

    bool* played;
};

} // namespace

void PlayCore() {
    Arena arena;
    {
        troupe::Scene scene(arena);
        PlayALevel(scene);
        CopyALevel(scene);
        EXPECT(arena.blocks > 0);
    }
    EXPECT(arena.blocks == 0);
    LoopInTasks();
    Relate();
    PublishByName();

    bool played = false;
    troupe::StateStack states;
    states.Push<Level>(&played);
    states.Update(1);
    EXPECT(played);
}
