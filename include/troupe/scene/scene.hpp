#pragma once

/// @file
/// `Scene`, which holds entities, scripts, systems and events, and runs them a frame at a time. Include
/// <troupe/scene.hpp>.

#include "../core/config.hpp"
#include "../core/detail/function.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/detail/signature.hpp"
#include "../core/timestep.hpp"
#include "../ecs/registry.hpp"
#include "../events/event_channel.hpp"
#include "detail/heap_box.hpp"
#include "detail/scene_events.hpp"
#include "detail/scene_state.hpp"
#include "detail/timeline.hpp"
#include "entity.hpp"
#include "native_script_component.hpp"
#include "phase.hpp"
#include "scriptable_entity.hpp"
#include "system_id.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace troupe {

namespace detail {
class FrameRunner;
class ModuleRemoval;
struct Lane;
} // namespace detail

/// What `Scene::View<Ts...>()` returns. It has the members of a registry's `View`, but gives an `Entity` where that
/// gives an `EntityId`.
template <class... Ts>
using SceneView = View<detail::NamedBy<Entity>, Ts...>;

/// Entities with their components and scripts, systems, and an event channel. The game's own loop runs it, a frame at a
/// time. `ScriptableEntity` tells how to write a script, and the order in which things happen in a frame.
///
/// ```cpp
/// Scene scene;
/// Entity player = scene.CreateEntity("Player");
/// player.AddComponent<Position>();
/// player.AddScript<Player>();
/// while (playing) {
///     scene.Update(secondsSinceLastFrame);
///     scene.Each([](const Position& p, const Sprite& s) { Draw(p, s); });
/// }
/// ```
///
/// A scene cannot be copied or moved. One thread at a time may use it, and scenes share nothing. Inside a parallel
/// loop, any call that would change it is misuse.
///
/// *Misuse* is a call that breaks a stated rule. Every build prints a report and aborts: see `SetMisuseHandler`. That,
/// `Timestep`, `EntityId` and `Subscription` are in `core/`. `<troupe/troupe.hpp>` includes all that a scene needs.
class Scene : detail::Pinned {
public:
    /// Makes an empty scene, which takes its memory from `operator new`.
    Scene() : Scene(detail::Heap()) { state_.GetWorld().pools.SetCreator(&detail::thisModule); }

    /// Makes an empty scene that takes its memory from `memory`, which must outlive it. That is a
    /// `std::pmr::memory_resource`, or any object with `allocate(size, alignment)` and
    /// `deallocate(block, size, alignment)`.
    template <detail::MemoryResource Memory>
    explicit Scene(Memory& memory) : Scene(detail::Heap(memory)) {
        state_.GetWorld().pools.SetCreator(&detail::thisModule);
    }

    /// Destroys the entities, which runs their `OnDestroy` hooks; then the systems and listeners; and then the
    /// resources. Misuse from inside one of the scene's own loops, hooks, systems or listeners.
    ~Scene();

    /// Returns the registry that holds the scene's entities, components and resources. Destroying an entity through it
    /// does all that `Entity::Destroy` does.
    [[nodiscard]] Registry& GetRegistry() noexcept { return state_.registry; }

    /// Returns the registry, for reading.
    [[nodiscard]] const Registry& GetRegistry() const noexcept { return state_.registry; }

    /// Returns the scene's event channel. The scene dispatches its queue as each phase ends. A subscription that is
    /// addressed to an entity ends with that entity.
    [[nodiscard]] EventChannel& GetEvents() noexcept { return state_.events; }

    // Entities

    /// Makes an entity that has no components, is enabled and has no parent. The name is optional, and need not be
    /// unique.
    Entity CreateEntity(std::string_view name = {});

    /// Returns the handle for one of this scene's ids. The handle is dead or null if the id is. Misuse for an `Entity`
    /// of another scene.
    [[nodiscard]] TROUPE_DETAIL_INLINE Entity GetEntity(EntityId::Argument id) const {
        const EntityId own = state_.GetWorld().Own("GetEntity", id);
        return own ? detail::HandleMaker<Entity>::Make(state_.GetWorld().Host(), own) : Entity();
    }

    /// Returns the living entity whose id has this index, or a null handle. See `Registry::FindByIndex`.
    [[nodiscard]] Entity FindEntityByIndex(std::uint32_t index) const {
        return GetEntity(state_.registry.FindByIndex(index));
    }

    /// Returns the entity that has this name, enabled or not, or a null handle. Of several, it returns the one that has
    /// had the name longest. This is a look-up in a hash table.
    [[nodiscard]] Entity FindEntityByName(std::string_view name) const;

    /// Calls `body` for each enabled entity that has what its parameters ask for: `T&` or `const T&` for a required
    /// component or script, and a pointer for an optional one. An `Entity` or an `EntityId` may come first. `Filters`
    /// are any of `With`, `Without` and `IncludeDisabled`. The body may change anything, by the rules of
    /// `Registry::Each`.
    ///
    /// ```cpp
    /// scene.Each<Without<Frozen>>([](Entity entity, Position& p, const Velocity* v) {});
    /// ```
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) {
        detail::Each<Entity, false, Filters...>(state_.GetWorld(), body);
    }

    /// Does the same for a constant scene, so every component in the parameters must be `const`.
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) const {
        detail::Each<Entity, true, Filters...>(state_.GetWorld(), body);
    }

    /// Returns a view of the enabled entities that match `Ts`, which are components and filters as for
    /// `Registry::View`. It may be kept for as long as the scene lives, and is always current.
    ///
    /// ```cpp
    /// for (auto [entity, p, v] : scene.View<Position, const Velocity>()) {}
    /// ```
    template <class... Ts>
    [[nodiscard]] SceneView<Ts...> View() noexcept {
        return SceneView<Ts...>(state_.GetWorld());
    }

    /// Returns a view of a constant scene, in which each component is `const`.
    template <class... Ts>
    [[nodiscard]] SceneView<detail::ReadOnlyOf<Ts>...> View() const noexcept {
        return SceneView<detail::ReadOnlyOf<Ts>...>(state_.GetWorld());
    }

    /// @{
    /// Calls `body(source, target, data)` for each link of kind `T`, by the rules of `Entity::EachTarget`. It needs
    /// `<troupe/links.hpp>`. A constant scene gives `const` data.
    template <class T, class Body>
    void EachLink(Body&& body) {
        detail::Links<T>::Each(state_, body);
    }
    template <class T, class Body>
    void EachLink(Body&& body) const {
        detail::Links<const T>::Each(const_cast<detail::SceneState&>(state_), body);
    }
    /// @}

    /// Removes these components or scripts from every entity, enabled or not. See `Registry::RemoveAll`.
    template <detail::Component T, detail::Component... More>
    std::size_t RemoveAllComponents() {
        return state_.registry.RemoveAll<T, More...>();
    }

    // Resources

    /// @{
    /// Does what the function of the same name in the scene's `Registry` does.
    template <class T, class... Args>
    T& EmplaceResource(Args&&... args) {
        return state_.registry.EmplaceResource<T>(static_cast<Args&&>(args)...);
    }
    template <class T>
    T& BindResource(T& resource) {
        return state_.registry.BindResource(resource);
    }
    template <class T>
    void BindResource(const T&& temporary) = delete;
    template <class T>
    [[nodiscard]] T& GetResource() {
        return state_.registry.GetResource<T>();
    }
    template <class T>
    [[nodiscard]] const T& GetResource() const {
        return state_.registry.GetResource<T>();
    }
    template <class T>
    [[nodiscard]] T* TryGetResource() noexcept {
        return state_.registry.TryGetResource<T>();
    }
    template <class T>
    [[nodiscard]] const T* TryGetResource() const noexcept {
        return state_.registry.TryGetResource<T>();
    }
    template <class T>
    bool RemoveResource() {
        return state_.registry.RemoveResource<T>();
    }
    /// @}

    // Running

    /// Runs one frame that lasts `dt` seconds: the fixed ticks that are due, then `Phase::Update`, then
    /// `Phase::LateUpdate`. A `dt` that is negative or not finite counts as zero. Components may move as the frame
    /// begins, so keep no reference to one across this call. Misuse from one of the scene's own hooks or systems, or
    /// from a listener that the scene is running.
    void Update(Timestep dt);

    /// Runs one frame with exactly one fixed tick, paused or not. Each phase is given the fixed step as its `dt`.
    /// Misuse wherever `Update` is.
    void Step();

    /// Runs one phase, for a game that has its own clock and calls this in place of `Update`. The time scale does not
    /// apply. Components may move as `Phase::Update` begins. Misuse wherever `Update` is.
    void RunPhase(Phase phase, Timestep dt);

    /// Runs `OnCreate` and `OnStart` for the waiting scripts, and sets the scene running. The first frame does this if
    /// you have not. It does nothing if the scene is running.
    ///
    /// From a hook or a system, `Start`, `Stop` and `Clear` take effect when the phase ends; or, outside a phase, when
    /// the outermost hook returns.
    void Start();

    /// Runs every script's `OnDestroy`, ends the scripts' subscriptions, and leaves the scripts on their entities,
    /// waiting for the next `Start`. Until then, frames update no script and run no system, but still dispatch events.
    /// It does nothing unless the scene is running, so the first frame still starts the scene, with a warning. See
    /// `Start` for when it takes effect.
    void Stop();

    /// Destroys every entity, and drops queued events and the time that was saved up for fixed ticks. Systems,
    /// resources and the game's own subscriptions stay, and a running scene keeps running. See `Start` for when it
    /// takes effect.
    ///
    /// If it has to wait, then the entities, timers, coroutines and queued events that the calling hook, timer,
    /// listener or system makes before it returns all stay, and their scripts start afterwards. So that caller can go
    /// on to build or load the next level. What others make meanwhile goes, as does what came before a later `Clear`.
    void Clear();

    /// Returns whether the scene has started, and has not been stopped since. A paused scene is still running.
    [[nodiscard]] bool IsRunning() const noexcept;

    /// Pauses or resumes. While the scene is paused there are no fixed ticks, no system runs, scene time stands still,
    /// and only the scripts that are marked `RunWhenPaused` update. Scripts still start, events still arrive, and tasks
    /// on `UnscaledTime` go on. The scripts and systems of a phase that is under way all finish it, and `Step` runs a
    /// whole frame regardless.
    void SetPaused(bool paused);

    /// Returns what `SetPaused` last set. A new scene is not paused.
    [[nodiscard]] bool IsPaused() const noexcept;

    /// Sets whether each frame begins by moving a bounded number of components, so that loops find them side by side.
    /// It is on by default. With it off, beginning a frame moves nothing, and you may call `Registry::Compact`
    /// yourself.
    void SetAutoCompact(bool on);

    // Time

    /// Sets the number by which `Update` multiplies its `dt`. Fixed ticks keep their length, and come more or less
    /// often. Misuse if `scale` is negative or not finite.
    void SetTimeScale(float scale);

    /// Returns the time scale, which is 1 by default.
    [[nodiscard]] float GetTimeScale() const noexcept;

    /// Returns scene time: the sum of each `dt` with which `phase` has run, not counting paused or stopped frames. It
    /// never goes back, even on `Clear`.
    [[nodiscard]] double GetTime(Phase phase = Phase::Update) const {
        RequirePhase("GetTime", phase);
        return timeline_.times[static_cast<std::size_t>(phase)];
    }

    /// Returns the sum of the frames' lengths before the time scale, counting paused frames but not stopped ones.
    [[nodiscard]] double GetUnscaledTime() const noexcept { return timeline_.unscaled; }

    /// The time that a timer or a coroutine goes by: the scene time of a `Phase`, or `Scene::UnscaledTime`.
    class TaskClock {
    public:
        /// Names the scene time of `phase`.
        constexpr TaskClock(Phase phase) noexcept : phase_(phase) {}

        /// Makes the clock of `Phase::FixedUpdate`, as `Phase{}` does.
        constexpr TaskClock() noexcept = default;

        /// Returns the phase in which its tasks run.
        [[nodiscard]] constexpr Phase GetPhase() const noexcept { return phase_; }

        /// True for `Scene::UnscaledTime`.
        [[nodiscard]] constexpr bool IsUnscaled() const noexcept { return unscaled_; }

    private:
        friend class Scene;

        constexpr TaskClock(Phase phase, bool unscaled) noexcept : phase_(phase), unscaled_(unscaled) {}

        Phase phase_{};
        bool unscaled_ = false;
    };

    /// The clock of `GetUnscaledTime`, for a menu's timers and coroutines. They run in `Phase::Update`, even while the
    /// scene is paused, and the time scale does not apply to them.
    static const TaskClock UnscaledTime;

    /// Returns how many frames have begun. Paused frames count.
    [[nodiscard]] std::uint64_t GetFrameCount() const noexcept { return timeline_.frameCount; }

    /// Returns how many fixed ticks have begun.
    [[nodiscard]] std::uint64_t GetFixedTickCount() const noexcept { return timeline_.tickCount; }

    /// Sets the length of a fixed tick. Misuse unless `seconds` is finite and above zero.
    void SetFixedStep(double seconds);

    /// Returns the length of a fixed tick in seconds, which is 1/60 by default.
    [[nodiscard]] double GetFixedStep() const noexcept;

    /// Sets the most fixed ticks that one frame may run, which is 8 by default. Time past them is dropped, so that one
    /// slow frame does not slow the next. Misuse if `ticks` is below 1.
    void SetMaxFixedTicks(int ticks);

    /// Returns how far time has run towards the next fixed tick, from 0 to 1. Use it to draw between two ticks' states.
    [[nodiscard]] float GetFixedAlpha() const noexcept;

    // Systems

    /// Adds a function that is called as `system(scene, dt)` in every such phase from the next on, and returns its id.
    /// Systems and script types take turns, lowest `order` first. Systems of equal order run in the order in which they
    /// were added, after the script types of that order. None runs while the scene is stopped, or while it is
    /// paused, except in `Step`.
    ///
    /// ```cpp
    /// scene.AddSystem(Phase::FixedUpdate, [](Scene& s, Timestep dt) {
    ///     s.Each([dt](Velocity& v) { v.y -= 9.8F * dt; });
    /// });
    /// ```
    template <std::invocable<Scene&, Timestep> System>
    SystemId AddSystem(Phase phase, System system, int order = 0) {
        detail::CheckCallbackResult<std::invoke_result_t<System&, Scene&, Timestep>>();
        RequirePhase("AddSystem", phase);
        state_.GetWorld().gate.RequireThawed("AddSystem");
        return InsertSystem(phase, SystemFunction(static_cast<System&&>(system), state_.heap), order,
                            &detail::thisModule);
    }

    /// Removes a system, which is then not called again. A system may remove itself. Returns false if there is no such
    /// system.
    bool RemoveSystem(SystemId id);

    /// Gives a system the name that a profiler is told, in place of one such as "system 3". Returns false if there is
    /// no such system.
    bool SetSystemName(SystemId id, std::string_view name);

    // Threads

    /// Has `executor` run the update hooks of the scripts that are marked `RunInParallel`, in place of any earlier one.
    /// `executor(count, task)` must call `task(i)` once for each `i` below `count`, on any threads, and return when all
    /// have. The scene keeps a copy. Of a variable that cannot be copied, such as a thread pool, it keeps a reference,
    /// so that must last for as long as the scene runs frames with it.
    template <class Executor>
    void SetExecutor(Executor&& executor) {
        state_.GetWorld().gate.RequireThawed("SetExecutor");
        using Kept = std::conditional_t<std::is_constructible_v<std::decay_t<Executor>, Executor>,
                                        std::decay_t<Executor>, Executor>;
        struct Holder {
            void operator()(std::size_t count, const detail::ParallelTasks::Runner& task) { (void)kept(count, task); }
            Kept kept;
        };
        state_.executor = detail::SceneState::ExecutorFunction(Holder{static_cast<Executor&&>(executor)}, state_.heap);
        state_.executorModule = &detail::thisModule;
    }

    /// Removes the executor, if there is one. Parallel scripts then run on the calling thread, to the same result.
    void RemoveExecutor();

    // Profiling

    /// What a profiler is told, before and after each script type and each system has its turn.
    ///
    /// | field | meaning |
    /// |---|---|
    /// | `std::string_view name` | the name of the script type or the system. It is good only during the call |
    /// | `Phase phase` | the phase that is running |
    /// | `std::size_t scripts` | how many scripts the type has, or zero for a system |
    /// | `bool isEnd` | false before the turn, and true after it, even if the turn threw |
    using ProfileMark = detail::ProfileMark;

    /// Has `profiler(mark)` called before and after each turn, in place of any earlier profiler. A profiler must not
    /// throw, and must not replace or remove itself.
    template <std::invocable<const ProfileMark&> Profiler>
    void SetProfiler(Profiler profiler) {
        state_.GetWorld().gate.RequireThawed("SetProfiler");
        InstallProfiler(ProfilerFunction(static_cast<Profiler&&>(profiler), state_.heap), &detail::thisModule);
    }

    /// Removes the profiler. Harmless if there is none.
    void RemoveProfiler();

    // Tying things to a scene

    /// An event that lets your own code pause or end with an entity or a script, as timers do. It reaches only the
    /// listeners that are addressed to the entity. They cannot stop it, and must not throw. It has a field `kind`, of
    /// the enum `LifecycleEvent::Kind`, and a field `const ScriptableEntity* script`.
    ///
    /// | `kind` | meaning |
    /// |---|---|
    /// | `Enabled`, `Disabled` | the entity or an ancestor was switched. It comes before the scripts' hooks |
    /// | `ScriptEnded` | `script` was removed, destroyed or stopped. It comes after that script's `OnDestroy` |
    ///
    /// ```cpp
    /// Subscription watch = scene.GetEvents().Subscribe<Scene::LifecycleEvent>(entity, listener);
    /// ```
    using LifecycleEvent = detail::LifecycleEvent;

    /// An event that reaches general listeners when any `entity` has been switched, itself or through an ancestor. Its
    /// other field is `enabled`. It comes before the scripts' hooks, and listeners cannot stop it.
    using SwitchedEvent = detail::SwitchedEvent;

    /// An event with no fields, which reaches general listeners as `Stop` begins, while the scripts can still hear
    /// events. Listeners cannot stop it.
    using StoppingEvent = detail::StoppingEvent;

    /// An event with no fields, which reaches general listeners when `Clear` has run. They cannot stop it.
    using ClearedEvent = detail::ClearedEvent;

    /// The event that is published when `Snapshot::Restore` or `LoadGame` has finished. Its one field, `fromFile`, is
    /// true for the latter. Listen for it to bring what is outside the scene into line.
    using RestoredEvent = detail::RestoredEvent;

    class Participant;

    /// Returns whether the script is on an entity, and its removal has not begun. A script that is removed stays in
    /// memory only until the running hook returns, so this cannot test a pointer that was kept for longer.
    [[nodiscard]] static bool IsScriptAlive(const ScriptableEntity& script) noexcept {
        const detail::ScriptLink& link = detail::ScriptTraits<const ScriptableEntity>::LinkOf(script);
        return link.IsAttached() && !link.Is(detail::ScriptLink::Removed);
    }

private:
    friend class detail::ModuleRemoval;
    friend struct detail::Lane;

    using SystemFunction = detail::Function<void(Scene&, Timestep)>;
    using ProfilerFunction = detail::Function<void(const ProfileMark&)>;

    explicit Scene(const detail::Heap& heap);

    SystemId InsertSystem(Phase phase, SystemFunction&& system, int order, const void* module);
    void RunWhenPaused(SystemId system) noexcept;
    void InstallProfiler(ProfilerFunction&& profiler, const void* module);

    static void RequirePhase(const char* operation, Phase phase) {
        if (static_cast<std::size_t>(phase) >= detail::PhaseCount) {
            ReportUnknownPhase(operation);
        }
    }

    [[noreturn]] static void ReportUnknownPhase(const char* operation);

    detail::SceneState state_;
    detail::Timeline timeline_;
    detail::HeapBox<detail::FrameRunner> runner_;
};

inline constexpr Scene::TaskClock Scene::UnscaledTime{Phase::Update, true};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/scene.ipp"
#endif
