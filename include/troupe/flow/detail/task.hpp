#pragma once

#include "../../core/detail/containers.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/misuse.hpp"
#include "../../scene.hpp"
#include "../task_owner.hpp"
#include "task_queues.hpp"
#include "task_ref.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace troupe::detail {

/// A float's 0.02 is a hair short of a double's. So whatever is due within this part of a frame counts as due.
inline constexpr double TimeTolerance = 1e-3;

inline double RequireSeconds(const char* operation, double seconds) {
    if (!IsFinite(seconds) && std::bit_cast<std::uint64_t>(seconds) << 12U != 0) {
        Misuse({operation, ": the time is not a number."});
    }
    return Greater(seconds, 0.0);
}

/// The tasks that one phase of one scene runs.
struct Lane : Pinned {
    Lane(Scene& owner, Phase runIn) noexcept : scene(owner), phase(runIn), sleeping(HeapOf(owner)) {}

    [[nodiscard]] double Now() const { return scene.GetTime(phase); }
    [[nodiscard]] std::uint64_t Turn() const noexcept {
        return phase == Phase::FixedUpdate ? scene.GetFixedTickCount() : scene.GetFrameCount();
    }

    Scene& scene;
    Phase phase;
    Timestep dt;               ///< Of the present turn.
    double horizon = 0;        ///< What is due by this time runs in the present turn.
    std::uint64_t started = 0; ///< How many tasks have been.
    std::size_t living = 0;
    SleeperHeap sleeping;
    Ring ready;   ///< For the next turn.
    Ring current; ///< What is left of this one.
};

/// What timers and coroutines share: waiting in a lane, standing still with a disabled owner, and ending with it.
///
/// A task is kept alive by a listener on its owner. So it ends at once when that is cancelled, and lets go of what it
/// holds as any listener does: when no hook is running, and before its script is destroyed.
class Task : public Ring, public Sleeper {
public:
    virtual ~Task() {
        self_.Sever();
        if (lane_ != nullptr) {
            --lane_->living;
        }
    }

    template <class T, class... Args>
    static std::shared_ptr<T> Make(const TaskOwner& owner, Args&&... args) {
        return std::allocate_shared<T>(HeapAllocator<T>(HeapOf(owner.GetScene())), std::forward<Args>(args)...);
    }

    /// Does nothing if the owner is a script that has been removed, since its hook may simply be finishing.
    static void Adopt(const char* operation, const std::shared_ptr<Task>& task, const TaskOwner& owner, Phase phase) {
        const Entity entity = task->entity_ = owner.GetEntity();
        EventChannel& events = owner.GetScene().GetEvents();
        if (owner.GetScript() == nullptr && entity.GetId() && !entity.IsAlive()) {
            Misuse({operation, ": the owner, entity ", std::to_string(entity.GetId().GetIndex()),
                    ", is not alive. Test IsAlive first if it may have been destroyed."});
        }
        task->lane_ = LaneOf(owner.GetScene(), phase);
        task->lane_->sleeping.Reserve(++task->lane_->living);
        task->self_ = TaskRef(*task, HeapOf(owner.GetScene()));
        task->serial = task->lane_->started++;
        task->script_ = owner.GetScript();
        if (!entity.GetId()) {
            task->life_ = events.Subscribe<Scene::ClearedEvent>(Keeper(task));
        } else if (task->script_ == nullptr || Scene::IsScriptAlive(*task->script_)) {
            task->life_ = events.Subscribe<Scene::LifecycleEvent>(entity, Keeper(task));
        }
    }

    [[nodiscard]] const TaskRef& GetRef() const noexcept { return self_; }
    [[nodiscard]] bool IsActive() const noexcept { return life_.IsActive(); }
    [[nodiscard]] bool IsAwake() const noexcept { return IsActive() && (!entity_.GetId() || entity_.IsEnabled()); }
    [[nodiscard]] const Lane& GetLane() const noexcept { return *lane_; }
    [[nodiscard]] Scene& GetScene() const noexcept { return lane_->scene; }
    [[nodiscard]] const ScriptableEntity* GetScript() const noexcept { return script_; }

    /// This may be the end of the task's memory too.
    void Cancel() {
        if (IsActive()) {
            const DeferScope keepOwner = GetScene().GetRegistry().Defer(); // from the destructors of what it holds
            life_.Cancel();
        }
    }

    [[nodiscard]] double GetRemaining() const {
        return !IsActive() || wait_ != Wait::Time ? 0 : Greater(resting_ ? due_ : due_ - lane_->Now(), 0.0);
    }

    // Each of these says when `Run` is next called. It is never in the present turn.

    void WaitFor(double seconds) {
        since_ = lane_->Turn();
        WaitTill(lane_->Now() + seconds);
    }

    void WaitTurn() {
        since_ = lane_->Turn();
        Begin(Wait::Turn);
    }

    void WaitForEndOf(Task& other) {
        WaitForSignal();
        other.joiners_.Append(*this);
    }

    /// For a task that something else will run.
    void WaitForSignal() noexcept {
        Dequeue();
        wait_ = Wait::Signal;
        resting_ = false;
    }

protected:
    /// The caller holds the registry's deferral.
    virtual void Run() = 0;

    /// Destroys what the game gave it.
    virtual void Release() noexcept = 0;

    /// Unlike `WaitFor`, this may fall in the present turn.
    void WaitTill(double due) {
        due_ = due;
        Begin(Wait::Time);
    }

    [[nodiscard]] double GetDue() const noexcept { return due_; }

private:
    enum class Wait : std::uint8_t { Signal, Turn, Time };

    class Keeper {
    public:
        explicit Keeper(std::shared_ptr<Task> task) noexcept : task_(std::move(task)) {}
        Keeper(Keeper&&) noexcept = default;
        ~Keeper() {
            if (task_ != nullptr) {
                task_->End();
            }
        }

        void operator()(const Scene::ClearedEvent& /*event*/) const { task_->Cancel(); }
        void operator()(const Scene::LifecycleEvent& event) const {
            if (event.kind != Scene::LifecycleEvent::Kind::ScriptEnded) {
                task_->FollowOwner();
            } else if (event.script == task_->script_) {
                task_->Cancel();
            }
        }

    private:
        std::shared_ptr<Task> task_;
    };

    struct LaneSet {
        std::shared_ptr<Lane> of[3];
    };

    /// A resource, made on first use: a scene that has no tasks runs nothing for them. A plug-in's goes with it.
    using Lanes = PerModule<LaneSet>;

    static const std::shared_ptr<Lane>& LaneOf(Scene& scene, Phase phase) {
        (void)scene.GetTime(phase); // reports a phase that is none
        std::shared_ptr<Lane>& lane = AssureResource<Lanes>(scene).of[static_cast<std::size_t>(phase)];
        if (lane == nullptr) {
            auto made = std::allocate_shared<Lane>(HeapAllocator<Lane>(HeapOf(scene)), scene, phase);
            const SystemId system = scene.AddSystem(phase, [made](Scene&, Timestep dt) { RunLane(*made, dt); });
            lane = std::move(made);
            scene.SetSystemName(system, "timers and coroutines");
        }
        return lane;
    }

    static void RunLane(Lane& lane, Timestep dt) {
        lane.dt = dt;
        lane.horizon = lane.Now() + static_cast<double>(dt.GetSeconds()) * TimeTolerance;
        lane.current.AppendAll(lane.ready); // after any that an exception left
        {
            Ring early;
            const Finally putBack([&early] {
                while (!early.IsAlone()) {
                    Task& task = static_cast<Task&>(early.First());
                    task.Unlink();
                    task.Begin(Wait::Time);
                }
            });
            while (Sleeper* const sleeper = lane.sleeping.FirstDue(lane.horizon)) {
                static_cast<Task*>(sleeper)->TakeTurn(early);
            }
        }
        while (!lane.current.IsAlone()) {
            static_cast<Task&>(lane.current.First()).TakeTurn(lane.ready);
        }
    }

    /// One that began to wait in this very turn goes to `early`.
    void TakeTurn(Ring& early) {
        Dequeue();
        if (!IsAwake()) {
            Rest();
        } else if (since_ == lane_->Turn()) {
            early.Append(*this);
        } else {
            const DeferScope keepThis = lane_->scene.GetRegistry().Defer();
            Run();
        }
    }

    void Begin(Wait wait) {
        wait_ = wait;
        resting_ = false;
        if (!IsAwake()) {
            Rest();
        } else if (wait == Wait::Time) {
            lane_->sleeping.Add(*this, due_);
        } else {
            lane_->ready.Append(*this);
        }
    }

    void Dequeue() noexcept {
        lane_->sleeping.Remove(*this);
        Unlink();
    }

    /// Leaves the lane, so that a pool of disabled entities costs nothing. `due_` becomes the time that is left.
    void Rest() {
        if (wait_ != Wait::Signal && !std::exchange(resting_, true)) {
            Dequeue();
            due_ -= lane_->Now();
        }
    }

    /// One that waits for a turn rests only when that comes, so it keeps its place if its owner is back by then.
    void FollowOwner() {
        if (IsAwake() && resting_) {
            due_ += lane_->Now();
            Begin(wait_);
        } else if (!IsAwake() && wait_ == Wait::Time) {
            Rest();
        }
    }

    void End() noexcept {
        Dequeue();
        while (!joiners_.IsAlone()) {
            Task& joiner = static_cast<Task&>(joiners_.First());
            joiner.wait_ = Wait::Turn;
            joiner.lane_->ready.Append(joiner);
        }
        Release();
    }

    std::shared_ptr<Lane> lane_;
    TaskRef self_;
    Subscription life_;
    Entity entity_;
    const ScriptableEntity* script_ = nullptr;
    Ring joiners_;
    double due_ = 0;
    std::uint64_t since_ = ~std::uint64_t{0}; ///< The turn in which it began to wait.
    Wait wait_ = Wait::Signal;
    bool resting_ = false;
};

} // namespace troupe::detail
