#include "shared.hpp"

using namespace troupe;
using namespace both;

/// The program has a smaller one of this name.
struct Mismatched {
    double values[2] = {};
};

namespace {

struct Private {
    double value = 0;
};

struct Counter : ScriptableEntity {
    void OnCreate() {
        Subscribe<Shared>([this](const Shared& event) { GetComponent<Shared>().value += event.value; });
    }
    void OnUpdate(Shared& shared) { ++shared.value; }
};

/// Says when it goes.
struct Witness {
    Witness(Log& to, const char* what) : log(&to), word(what) {}
    Witness(Witness&& other) noexcept : log(std::exchange(other.log, nullptr)), word(other.word) {}
    Witness& operator=(Witness&&) = delete;
    ~Witness() {
        if (log != nullptr) {
            log->words.append(word).append(" ");
        }
    }

    Log* log;
    const char* word;
};

struct Busy : ScriptableEntity {
    explicit Busy(Log& to) : log(to) {}

    void OnCreate() { StartCoroutine(Wait()); }
    void OnUpdate() { GetComponent<Label>().text += "."; }
    void OnDestroy() {
        log.words += GetEntity().HasComponent<Witness>() ? "script " : "script-too-late ";
        GetScene().GetEvents().Enqueue(Witness(log, "event"));
        GetScene().GetEvents().Enqueue(Label{"a farewell that is too long for a small string"});
    }

    Coroutine<> Wait() {
        const Witness local(log, "coroutine");
        co_await WaitForEvent<Private>();
    }

    Log& log;
};

struct Immortal : ScriptableEntity {
    explicit Immortal(const bool& flag) : revives(flag) {}
    Immortal(const Immortal&) = delete;
    Immortal& operator=(const Immortal&) = delete;
    ~Immortal() {
        if (revives) {
            GetScene().CreateEntity().AddScript<Immortal>(revives);
        }
    }

    const bool& revives;
};

void AddBasics(Entity entity) {
    entity.AddComponent<Shared>(7);
    entity.AddComponent<Private>();
    entity.AddScript<Counter>();
}

void AddEverything(Entity entity, Log& log) {
    Scene& scene = entity.GetScene();
    Registry& registry = scene.GetRegistry();
    registry.EmplaceResource<Witness>(log, "resource");
    entity.AddComponent<Label>("a label that is too long for a small string");
    entity.AddComponent<Witness>(log, "component");
    entity.AddComponent<NativeScriptComponent>().Bind<Busy>(log);
    entity.AddScript<Spinner>();
    entity.AddScript<StateMachine>(
        StateGraph::Build({.states = {{.name = "On", .stop = [&log] { log.words += "machine "; }}, {.name = "Off"}},
                           .transitions = {{"On", "Off", {When::Event<Private>()}}}})
            .Value());
    registry.OnRemove<Label>([kept = Witness(log, "observer")](EntityId, Label&) {}).Detach();
    scene.GetEvents().Subscribe<Label>(entity, [kept = Witness(log, "listener")](const Label&) {}).Detach();
    scene.AddSystem(Phase::Update, [kept = Witness(log, "system")](Scene& in, Timestep) { in.Each([](Entity) {}); });
    scene.SetProfiler([kept = Witness(log, "profiler")](const Scene::ProfileMark&) {});
    log.timer = Every(scene, 0, [kept = Witness(log, "timer")] {});
    (void)GetStableId(entity);
}

/// No script of the plug-in's owns these, so only their own module can end them.
void AddFlow(Entity entity, Log& log) {
    log.timer = After(entity, 60, [kept = Witness(log, "timer")] {});
    StartCoroutine(entity.GetScene(), [&log]() -> Coroutine<> {
        const Witness local(log, "coroutine");
        co_await WaitSeconds(60);
    });
    entity.AddScript<BasicStateMachine<Private>>(
        StateGraph::Build({.states = {{.name = "On", .stop = [&log] { log.words += "machine "; }}}}).Value());
}

struct Herald : ScriptableEntity {
    static constexpr bool RunInParallel = true;
    void OnUpdate() const { GetScene().GetEvents().Enqueue(Shared{5}); }
};

void AddRelations(Entity entity, Log& log) {
    Scene& scene = entity.GetScene();
    entity.Link<Witness>(entity, log, "link");
    entity.Link<Label>(entity, "a label that is too long for a small string");
    entity.AddScript<Herald>();
    scene.SetExecutor([kept = Witness(log, "executor")](std::size_t count, const auto& task) {
        while (count != 0) {
            task(--count);
        }
    });
    scene.Each([](Shared&, FromParent<Shared>) {});
}

void AddApart(Registry& registry, EventChannel& events, Log& log) {
    registry.Add<Witness>(registry.Create(), log, "component");
    events.Subscribe<Shared>([kept = Witness(log, "listener")](const Shared&) {}).Detach();
    events.Enqueue(Witness(log, "event"));
}

} // namespace

EXPORTED void StartPlugin(const ModuleContext& host, Plugin& plugin) {
    SetModuleContext(host);
    plugin = {ModuleId::Here(),
              [](Key key) { return Input::IsKeyPressed(key); },
              &AddBasics,
              &AddEverything,
              [](Entity entity, const StateGraph& graph) { entity.AddScript<StateMachine>(graph); },
              &AddFlow,
              [](Entity entity) { entity.AddComponent<NativeScriptComponent>().Bind<Ear>(); },
              [](Entity entity) { entity.AddComponent<Mismatched>(); },
              [](Entity entity, const bool& revives) { entity.AddScript<Immortal>(revives); },
              &AddApart,
              [] { return new Scene; },
              &AddRelations};
}
