#pragma once

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/timestep.hpp"
#include "../../input/detail/tick_input.hpp"
#include "../phase.hpp"
#include "fixed_clock.hpp"
#include "profiler.hpp"
#include "scene_parts.hpp"
#include "scene_state.hpp"
#include "system_list.hpp"
#include "timeline.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Runs a scene's frames and phases, and starts, stops and clears it at a safe moment.
/// Invariant: no frame, start, stop or clear begins while it is busy, so no phase is ever half run.
class FrameRunner : Pinned {
public:
    FrameRunner(SceneState& state, Timeline& timeline) noexcept
        : systems(state.heap, state.GetWorld().work.steps), state_(state), world_(state.GetWorld()),
          timeline_(timeline) {
        state_.onSettled = [](FrameRunner& self) {
            self.heldFrames_ = 0;
            self.ApplyRequests();
        };
        state_.runner = this;
    }

    /// Ends the scene's life while all its parts are whole, so that hooks and destructors may still use them.
    void Shutdown() {
        world_.RequireDestroyable(inPhase_);
        const Override busy(inPhase_, true); // no request or frame is acted on from here
        state_.onSettled = nullptr;
        OpenScope::InterruptAll(world_.snapshots);
        state_.lifecycle.Halt();
        for (int pass = 0; pass < 2; ++pass) { // the second is for what the destructors of the first added
            world_.remover.Clear();
            profiler.Remove();
            state_.executor = {};
            systems.Clear();
            state_.EndListeners();
            world_.Shutdown();
        }
    }

    void Update(Timestep dt) {
        BeginFrame("Update");
        timeline_.unscaledStep = UsableSeconds(dt);
        dt = UsableSeconds(timeline_.unscaledStep * timeScale);
        const int ticks = paused || !IsRunning() ? 0 : clock.Advance(static_cast<double>(dt.GetSeconds()));
        const std::size_t run = runs_;
        for (int tick = 0; tick < ticks && !paused && runs_ == run; ++tick) {
            Run(Phase::FixedUpdate, clock.step);
        }
        Run(Phase::Update, dt);
        Run(Phase::LateUpdate, dt);
    }

    void Step() {
        BeginFrame("Step", true);
        const Override stepping(stepping_, true);
        timeline_.unscaledStep = clock.step;
        Run(Phase::FixedUpdate, clock.step);
        Run(Phase::Update, clock.step);
        Run(Phase::LateUpdate, clock.step);
    }

    void RunPhase(Phase phase, Timestep dt) {
        Prepare("RunPhase");
        CollectInput(paused);
        if (phase == lastPhase_ && phase != Phase::LateUpdate) {
            DestroyCondemned(); // this game runs no later phase, so its frame has ended
        }
        if (phase == Phase::Update) {
            timeline_.unscaledStep = UsableSeconds(dt);
            Tidy();
        }
        Run(phase, UsableSeconds(dt));
    }

    void Start() {
        world_.gate.RequireThawed("Start");
        startWanted_ = true;
        ApplyWhenSafe();
    }

    void Stop() {
        world_.gate.RequireThawed("Stop");
        stoppedEarly_ = !everStarted_;
        stopWanted_ = true;
        startWanted_ = false;
        ApplyWhenSafe();
    }

    void Clear() {
        world_.gate.RequireThawed("Clear");
        state_.compacted = state_.compacted && clearWanted_;
        clearWanted_ = true;
        IsBusy() ? state_.parts->survivors.Begin() : state_.parts->survivors.Forget();
        TakeOver();
        ApplyWhenSafe();
    }

    /// Has this module's code carry out a `Clear` that is waiting, since the module that asked for it may go.
    void TakeOver() noexcept { clear_ = &FrameRunner::ClearNow; }

    void SetPaused(bool pause) {
        world_.gate.RequireThawed("SetPaused");
        if (paused || pause) {
            // Also on resuming, or the press that closed a menu would reach the game.
            input_.Collect();
            input_.Drop();
        }
        paused = pause;
    }

    bool RemoveSystem(SystemId id) {
        world_.gate.RequireThawed("RemoveSystem");
        const bool removed = systems.Remove(id);
        if (!inPhase_) {
            systems.Sweep();
        }
        return removed;
    }

    [[nodiscard]] bool IsRunning() const noexcept { return state_.lifecycle.IsRunning(); }

    [[nodiscard]] bool IsBusy() const noexcept { return inPhase_ || state_.hookDepth.IsInHook(); }

    /// Runs work that replaces the scene's contents. A request that a destructor makes meanwhile waits.
    template <class Work>
    void Rewrite(const Work& work) {
        const Override busy(inPhase_, true);
        work();
    }

    /// All that it knows of the game, but for the systems and the input.
    struct Standing {
        Timeline timeline;
        FixedClock clock;
        float timeScale = 1;
        bool paused = false;
        bool autoCompact = true;
        bool everStarted = false;
        Phase lastPhase = Phase::FixedUpdate;
        Phase previousPhase = Phase::LateUpdate;
    };

    [[nodiscard]] Standing GetStanding() const noexcept {
        return {timeline_, clock, timeScale, paused, autoCompact, everStarted_, lastPhase_, previousPhase_};
    }

    void SetStanding(const Standing& standing) noexcept {
        timeline_ = standing.timeline;
        clock = standing.clock;
        timeScale = standing.timeScale;
        paused = standing.paused;
        autoCompact = standing.autoCompact;
        everStarted_ = standing.everStarted;
        lastPhase_ = standing.lastPhase;
        previousPhase_ = standing.previousPhase;
    }

    [[nodiscard]] TickInput& GetInput() noexcept { return input_; }

    FixedClock clock;
    SystemList systems;
    Profiler profiler;
    float timeScale = 1;
    bool paused = false;
    bool autoCompact = true;

private:
    /// More restarts in a row than this are hooks asking for each other for ever; the rest wait for the next phase.
    static constexpr int MaxRequestRounds = 16;

    static constexpr std::size_t ManyHeldFrames = 100;

    [[nodiscard]] bool IsHalted() const noexcept { return paused && !stepping_; }

    void Prepare(const char* operation) {
        world_.gate.RequireThawed(operation);
        if (IsBusy()) {
            Misuse({operation, ": called from one of the scene's own hooks, systems or listeners. ",
                    "Only the game's loop runs frames."});
        }
        if (TROUPE_DETAIL_RARELY(!everStarted_)) {
            if (!Exchange(startWanted_, true) && Exchange(stoppedEarly_, false)) {
                Warn({"Stop was called before the first frame, which starts the scene all the same. To keep it "
                      "stopped, call Start and then Stop before you add scripts."});
            }
        }
        ApplyRequests();
    }

    void BeginFrame(const char* operation, bool evenIfPaused = false) {
        Prepare(operation);
        CollectInput(paused && !evenIfPaused);
        Tidy();
    }

    void CollectInput(bool drop) noexcept {
        input_.Collect();
        if (drop || !IsRunning()) {
            input_.Drop();
        }
    }

    void Tidy() {
        if (TROUPE_DETAIL_RARELY(world_.gate.IsHeld())) {
            NoteHeldFrame();
        } else if (autoCompact) {
            world_.Tidy();
        }
    }

    TROUPE_DETAIL_COLD void NoteHeldFrame() {
        world_.gate.RequestSettle(); // so as to hear of it when the gate opens
        if (++heldFrames_ == ManyHeldFrames && !Exchange(warnedOfHold_, true)) {
            Warn({"a loop or a DeferScope has been open for 100 frames, so the scene can free and tidy nothing. "
                  "Has a view's iterator been kept?"});
        }
    }

    void Run(Phase phase, Timestep dt) {
        {
            // An exception ends the phase too. A Clear left pending would strike inside some later, innocent call.
            bool finished = false;
            const Finally unwind([&] {
                if (!finished) {
                    const Override<bool> noStart(mayStart_, false); // OnCreate might throw as well
                    ApplyRequests();
                }
            });
            const Override inPhase(inPhase_, true);
            CountFrame(phase);
            if (phase == Phase::FixedUpdate && !IsHalted()) {
                ++timeline_.tickCount;
                const TickInput::Tick tick(input_);
                RunBody(phase, dt);
            } else {
                RunBody(phase, dt);
            }
            lastPhase_ = Greater(lastPhase_, phase);
            if (phase == Phase::LateUpdate) {
                DestroyCondemned();
            }
            finished = true;
        }
        systems.Sweep();
        ApplyRequests();
    }

    /// A frame is known by its phases, so that a game with its own clock has frames too.
    void CountFrame(Phase phase) noexcept {
        timeline_.frameCount += previousPhase_ != Phase::FixedUpdate && phase <= previousPhase_ ? 1 : 0;
        previousPhase_ = phase;
    }

    void RunBody(Phase phase, Timestep dt) {
        state_.lifecycle.StartWaiting();
        if (IsRunning() && (phase != Phase::FixedUpdate || !IsHalted())) {
            RunScriptsAndSystems(phase, dt, IsHalted());
        }
        state_.events.Dispatch();
    }

    /// `halted` is read once, so that a pause from a hook does not leave a phase half run.
    void RunScriptsAndSystems(Phase phase, Timestep dt, bool halted) {
        timeline_.times[static_cast<std::size_t>(phase)] += halted ? 0.0 : static_cast<double>(dt.GetSeconds());
        timeline_.unscaled += phase == Phase::Update ? static_cast<double>(timeline_.unscaledStep.GetSeconds()) : 0.0;
        const SystemId latest = systems.Latest();
        SystemList::System* system = systems.First(phase);
        for (ScriptType* type = state_.scripts.FirstType();; type = type->next) {
            for (; system != nullptr && (type == nullptr || system->order < type->hooks->order);
                 system = system->next) {
                if (!system->removed && system->id <= latest && (!halted || system->runsWhenPaused)) {
                    TROUPE_DETAIL_RARELY(profiler.IsSet()) ? profiler.Run(*system, state_.scene, dt)
                                                           : system->run(state_.scene, dt);
                    world_.gate.calls.End();
                }
            }
            if (type == nullptr) {
                return;
            }
            const ScriptClass::UpdateLoop update = type->hooks->update[static_cast<std::size_t>(phase)];
            if (update != nullptr && type->pool.Count() != 0 && (!halted || type->hooks->runWhenPaused)) {
                TROUPE_DETAIL_RARELY(profiler.IsSet())
                ? profiler.Run(*type, world_, phase, dt)
                : update(world_, *type, type->loops[static_cast<std::size_t>(phase)], dt);
                world_.gate.calls.End();
            }
        }
    }

    void DestroyCondemned() {
        while (state_.parts->condemned.Size() != 0) {
            world_.Destroy(state_.parts->condemned.Pop());
        }
    }

    void ApplyWhenSafe() {
        if (!IsBusy()) {
            ApplyRequests();
        } else if (world_.gate.IsHeld()) {
            world_.gate.RequestSettle(); // for a hook that runs outside any phase
        }
    }

    void ApplyRequests() {
        if (IsBusy()) {
            return;
        }
        const Override busy(inPhase_, true);
        for (int round = 0; round < MaxRequestRounds && (stopWanted_ || clearWanted_ || startWanted_); ++round) {
            if (Exchange(clearWanted_, false)) {
                (this->*clear_)();
            }
            if (Exchange(stopWanted_, false) && IsRunning()) {
                StopNow();
            }
            if (mayStart_ && !stopWanted_ && !clearWanted_ && Exchange(startWanted_, false) && !IsRunning()) {
                everStarted_ = true;
                state_.lifecycle.Begin();
                state_.lifecycle.StartWaiting();
            }
        }
    }

    void StopNow() {
        const Finally stop([this] { // even if a listener throws
            state_.lifecycle.Stop();
            ForgetTime();
        });
        state_.lifecycle.Broadcast(StoppingEvent{});
    }

    void ClearNow() {
        world_.gate.calls.End(); // its caller may have thrown
        {
            const Finally done([this] { clearWanted_ ? void() : state_.parts->survivors.Release(); });
            state_.ClearContents();
        }
        ForgetTime();
        if (state_.compacted) { // it was asked for after this, but had less long to wait
            world_.Compact();
        }
        state_.AnnounceCleared();
    }

    void ForgetTime() noexcept {
        clock.saved = 0;
        input_.Drop();
        ++runs_;
    }

    SceneState& state_;
    World& world_;
    Timeline& timeline_;
    TickInput input_;
    std::size_t runs_ = 0;       ///< Advances on Stop and Clear, which drop the ticks that a frame still owes.
    std::size_t heldFrames_ = 0; ///< How many have begun since the gate was last open.
    bool warnedOfHold_ = false;
    bool inPhase_ = false;
    bool stepping_ = false;
    bool mayStart_ = true;
    bool everStarted_ = false;
    bool stoppedEarly_ = false;            ///< Before it had ever started.
    Phase lastPhase_ = Phase::FixedUpdate; ///< The latest in a frame that has ever run.
    Phase previousPhase_ = Phase::LateUpdate;
    bool startWanted_ = false;
    bool stopWanted_ = false;
    bool clearWanted_ = false;
    /// `ClearNow`, while that is wanted. It is a pointer so that a game that never clears does not compile `Compact`.
    void (FrameRunner::*clear_)() = nullptr;
};

} // namespace troupe::detail
