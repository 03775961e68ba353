#pragma once

#include "../core/detail/number.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/misuse.hpp"
#include "../core/timestep.hpp"
#include "../ecs/registry.hpp"
#include "../events/event_channel.hpp"
#include "detail/frame_runner.hpp"
#include "detail/scene_events.hpp"
#include "detail/scene_state.hpp"
#include "entity.hpp"
#include "native_script_component.hpp"
#include "phase.hpp"
#include "scriptable_entity.hpp"

#include <concepts>
#include <cstdint>
#include <string_view>
#include <utility>

namespace troupe {

/// What `Scene::View<Ts...>()` returns.
template <class... Ts>
using SceneView = detail::BasicView<Entity, Ts...>;

/// Entities, their scripts and their events, run a frame at a time by the game's own loop.
class Scene : detail::Pinned {
public:
    /// Reaches the listeners addressed to an entity when it is switched on or off, and when one of its scripts ends a
    /// run. It is for tying something to a script or an entity. A listener cannot stop it, and must not throw.
    using LifecycleEvent = detail::LifecycleEvent;

    /// Reaches general listeners after `Clear`. A listener cannot stop it.
    using ClearedEvent = detail::ClearedEvent;

    /// What a profiler is told, before and after each script type and each system has its turn.
    using ProfileMark = detail::ProfileMark;

    Scene() : Scene(detail::Heap()) {}

    /// Takes its memory from `memory`, which must outlive it: a `std::pmr::memory_resource`, or anything like one.
    template <detail::MemoryResource Memory>
    explicit Scene(Memory& memory) : Scene(detail::Heap(memory)) {}

    ~Scene() { runner_.Shutdown(); }

    [[nodiscard]] Registry& GetRegistry() noexcept { return state_.registry; }
    [[nodiscard]] const Registry& GetRegistry() const noexcept { return state_.registry; }
    [[nodiscard]] EventChannel& GetEvents() noexcept { return state_.events; }

    // Entities

    Entity CreateEntity(std::string_view name = {}) {
        const EntityId id = state_.registry.Create();
        if (!name.empty()) {
            bool named = false;
            const detail::Finally undo([&] { state_.registry.Destroy(named ? EntityId() : id); });
            state_.SetName(id, name);
            named = true;
        }
        return GetEntity(id);
    }

    /// The handle for an id. It is dead or null if the id is.
    [[nodiscard]] Entity GetEntity(EntityId id) const noexcept {
        return id ? detail::HandleMaker<Entity>::Make(state_.GetWorld().Host(), id) : Entity();
    }

    /// Of the entities with this name, enabled or not, the one that has had it longest; or null.
    [[nodiscard]] Entity FindEntityByName(std::string_view name) const {
        const std::uint32_t index = state_.names.Find(name);
        return index != detail::Absent ? GetEntity(state_.GetWorld().entities.IdAt(index)) : Entity();
    }

    /// False once the script's removal has begun, though it stays in memory until the running hook returns.
    [[nodiscard]] static bool IsScriptAlive(const ScriptableEntity& script) noexcept {
        const detail::ScriptLink& link = detail::ScriptTraits<const ScriptableEntity>::LinkOf(script);
        return link.IsAttached() && !link.Is(detail::ScriptLink::Removed);
    }

    /// As `Registry::Each`. The body may take an `Entity` first. Disabled entities need `IncludeDisabled`.
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) {
        detail::Each<Entity, false, Filters...>(state_.GetWorld(), body);
    }
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) const {
        detail::Each<Entity, true, Filters...>(state_.GetWorld(), body);
    }

    template <class... Ts>
    [[nodiscard]] SceneView<Ts...> View() noexcept {
        return SceneView<Ts...>(state_.GetWorld());
    }
    template <class... Ts>
    [[nodiscard]] SceneView<Ts...> View() const noexcept {
        detail::CheckReadOnly(detail::FetchedOf<Ts...>{});
        return SceneView<Ts...>(state_.GetWorld());
    }

    // Running. From a hook, Start, Stop and Clear take effect when the phase ends.

    /// Runs `OnCreate` and `OnStart` for the waiting scripts. The first `Update` does this if you have not.
    void Start() { runner_.Start(); }

    /// Runs `OnDestroy`, ends the scripts' subscriptions, and leaves them waiting for the next `Start`.
    void Stop() { runner_.Stop(); }

    /// Destroys every entity, and drops queued events and saved-up time. Systems, resources and the game's own
    /// subscriptions stay.
    void Clear() { runner_.Clear(); }

    [[nodiscard]] bool IsRunning() const noexcept { return runner_.IsRunning(); }

    /// One frame: the fixed ticks that are due, then Update, then LateUpdate. A `dt` that is negative or not finite
    /// counts as zero. Components may move as it begins.
    void Update(Timestep dt) { runner_.Update(dt); }

    /// One frame with one fixed tick, paused or not.
    void Step() { runner_.Step(); }

    /// One phase, for a game that has its own clock.
    void RunPhase(Phase phase, Timestep dt) {
        RequirePhase("RunPhase", phase);
        runner_.RunPhase(phase, dt);
    }

    /// While paused there are no fixed ticks, systems rest, and only scripts marked `RunWhenPaused` update.
    void SetPaused(bool paused) { runner_.SetPaused(paused); }
    [[nodiscard]] bool IsPaused() const noexcept { return runner_.paused; }

    /// Multiplies the time given to `Update`. Fixed ticks keep their length, and come more or less often.
    void SetTimeScale(float scale) {
        state_.GetWorld().gate.RequireThawed("SetTimeScale");
        if (!detail::IsFinite(scale) || scale < 0) {
            detail::Misuse({"SetTimeScale: the scale must be finite, and zero or more."});
        }
        runner_.timeScale = scale;
    }
    [[nodiscard]] float GetTimeScale() const noexcept { return runner_.timeScale; }

    /// Scene time: the seconds that this phase has been given while the scene ran unpaused. It never goes back.
    [[nodiscard]] double GetTime(Phase phase = Phase::Update) const {
        RequirePhase("GetTime", phase);
        return runner_.times[static_cast<std::size_t>(phase)];
    }

    /// How many have begun.
    [[nodiscard]] std::uint64_t GetFrameCount() const noexcept { return runner_.frameCount; }
    [[nodiscard]] std::uint64_t GetFixedTickCount() const noexcept { return runner_.tickCount; }

    void SetFixedStep(double seconds) {
        state_.GetWorld().gate.RequireThawed("SetFixedStep");
        if (!detail::IsFinite(seconds) || seconds <= 0) {
            detail::Misuse({"SetFixedStep: the step must be a finite number of seconds above zero."});
        }
        runner_.clock.step = seconds;
    }
    [[nodiscard]] double GetFixedStep() const noexcept { return runner_.clock.step; }

    /// The most fixed ticks in one frame. Time past them is dropped.
    void SetMaxFixedTicks(int ticks) {
        state_.GetWorld().gate.RequireThawed("SetMaxFixedTicks");
        if (ticks < 1) {
            detail::Misuse({"SetMaxFixedTicks: the limit must be at least 1. To stop ticks, use SetPaused."});
        }
        runner_.clock.maxTicks = ticks;
    }

    /// How far time has run towards the next fixed tick, from 0 to 1, for interpolation.
    [[nodiscard]] float GetFixedAlpha() const noexcept { return runner_.clock.Alpha(); }

    /// Whether each frame begins by moving a bounded number of components into runs. On by default.
    void SetAutoCompact(bool on) {
        state_.GetWorld().gate.RequireThawed("SetAutoCompact");
        runner_.autoCompact = on;
        if (!on) {
            state_.GetWorld().layout.Stop();
        }
    }

    // Systems

    /// Runs `system(scene, dt)` in each such phase from the next on. It shares `order` with scripts, and follows them
    /// on a tie.
    template <std::invocable<Scene&, Timestep> System>
    SystemId AddSystem(Phase phase, System system, int order = 0) {
        RequirePhase("AddSystem", phase);
        state_.GetWorld().gate.RequireThawed("AddSystem");
        return runner_.systems.Add(phase, detail::Function<void(Scene&, Timestep)>(std::move(system), state_.heap),
                                   order, &detail::thisModule);
    }

    /// False if there is no such system.
    bool RemoveSystem(SystemId id) { return runner_.RemoveSystem(id); }

    /// For a profiler to show. False if there is no such system.
    bool SetSystemName(SystemId id, std::string_view name) {
        state_.GetWorld().gate.RequireThawed("SetSystemName");
        detail::SystemList::System* const system = runner_.systems.Find(id);
        if (system != nullptr) {
            detail::Buffer<char> text(state_.heap);
            text.Append(name.data(), name.size());
            system->name = std::move(text);
        }
        return system != nullptr;
    }

    // Profiling. A profiler must not throw, nor replace itself.

    template <std::invocable<const ProfileMark&> Profiler>
    void SetProfiler(Profiler profiler) {
        state_.GetWorld().gate.RequireThawed("SetProfiler");
        runner_.profiler = detail::Function<void(const ProfileMark&)>(std::move(profiler), state_.heap);
        runner_.profilerModule = &detail::thisModule;
    }

    void RemoveProfiler() {
        state_.GetWorld().gate.RequireThawed("RemoveProfiler");
        runner_.profiler = {};
    }

private:
    friend class detail::ModuleRemoval;

    explicit Scene(const detail::Heap& heap) : state_(*this, heap), runner_(state_) {
        Registry& registry = GetRegistry();
        registry
            .OnAdd<NativeScriptComponent>([this](EntityId id, NativeScriptComponent& component) {
                component.entity_ = GetEntity(id);
                component.registry_ = &GetRegistry();
            })
            .Detach();
        registry.OnRemove<NativeScriptComponent>([](EntityId, NativeScriptComponent& component) { component.Unbind(); })
            .Detach();
    }

    static void RequirePhase(const char* operation, Phase phase) {
        if (static_cast<std::size_t>(phase) >= detail::PhaseCount) {
            detail::Misuse({operation, ": the phase is none of FixedUpdate, Update and LateUpdate."});
        }
    }

    detail::SceneState state_;
    detail::FrameRunner runner_;
};

namespace detail {

inline const Heap& HeapOf(const Scene& scene) noexcept {
    return WorldOf(scene.GetRegistry()).heap;
}

/// The scene's T, made from `args` on first use.
template <class T, class... Args>
T& AssureResource(Scene& scene, Args&... args) {
    T* const known = scene.GetRegistry().TryGetResource<T>();
    return known != nullptr ? *known : scene.GetRegistry().EmplaceResource<T>(args...);
}

} // namespace detail
} // namespace troupe
