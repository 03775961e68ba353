#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/callback_shape.hpp"
#include "../../core/detail/heap.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../task_owner.hpp"
#include "counted_ptr.hpp"
#include "ring.hpp"
#include "sleeper.hpp"
#include "task_ref.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

struct Lane;

/// What timers and coroutines share: waiting in a lane, standing still with a disabled owner, and ending with it.
///
/// A task is kept alive by a listener on its owner. So it ends at once when that is cancelled, and lets go of what it
/// holds as any listener does: when no hook is running, and before its script is destroyed. It also belongs to the
/// module that the listener does, which is why a template subscribes it.
class Task : public Ring, public Sleeper {
public:
    Task() noexcept;

    // A virtual function that is not declared inline would put the vtable, and all that it calls, in every file.
    TROUPE_DETAIL_ONCE virtual ~Task();

    /// Makes a task in the memory of its owner's scene. It belongs to the module that makes this call.
    template <class T, class... Args>
    static CountedPtr<Task> Make(const TaskOwner& owner, Args&&... args) {
        const Heap& heap = HeapOf(owner.GetScene());
        Task* const task = heap.New<T>(static_cast<Args&&>(args)...);
        task->heap_ = &heap;
        task->delete_ = [](Task& self) noexcept { self.heap_->Delete(static_cast<T*>(&self)); };
        task->subscribe_ = &SubscribeKeeper<>;
        return CountedPtr<Task>(task);
    }

    /// Does nothing if the owner is a script that has been removed, since its hook may simply be finishing.
    void Adopt(const char* operation, const TaskOwner& owner, Scene::TaskClock clock);

    [[nodiscard]] const TaskRef& GetRef() const noexcept { return self_; }
    [[nodiscard]] bool IsActive() const noexcept { return life_.IsActive(); }
    [[nodiscard]] bool IsAwake() const noexcept;
    [[nodiscard]] const Lane& GetLane() const noexcept { return *lane_; }
    [[nodiscard]] Scene& GetScene() const noexcept;
    [[nodiscard]] const ScriptableEntity* GetScript() const noexcept { return script_; }
    [[nodiscard]] EntityId GetEntityId() const noexcept { return entity_.GetId(); }
    [[nodiscard]] double GetRemaining() const;

    /// The length of its lane's present turn.
    [[nodiscard]] Timestep GetTimestep() const noexcept;

    /// This may be the end of the task's memory too.
    void Cancel();

    // Each of these says when `Run` is next called. It is never in the present turn.

    void WaitFor(double seconds);
    void WaitTurn();
    void WaitForEndOf(Task& other);

    /// For a task that something else will run.
    void WaitForSignal() noexcept;

    /// Ends a wait for a signal. If its lane is running, it runs in this turn, unless it began to wait in that.
    void Signal() noexcept;

    // Snapshots and saved games

    enum class Wait : std::uint8_t { Signal, Turn, Time };

    /// When it will next run.
    struct Schedule {
        double due = 0;
        std::uint64_t since = ~std::uint64_t{0}; ///< The turn in which it began to wait.
        Wait wait = Wait::Signal;
        bool resting = false; ///< Its owner is disabled, and `due` is the time that is left.
    };

    /// The game's function. A coroutine has none.
    struct Callback {
        const CallbackShape* shape = nullptr;
        void* address = nullptr;
    };

    /// The scene's lane for a clock, which is made on first use.
    static const CountedPtr<Lane>& LaneOf(Scene& scene, Scene::TaskClock clock);

    /// The task that a listener keeps alive, if that is its role.
    [[nodiscard]] static Task* KeptBy(Listener& listener) noexcept;

    [[nodiscard]] TROUPE_DETAIL_ONCE virtual Callback GetCallback() noexcept;

    [[nodiscard]] Schedule GetSchedule() const noexcept { return {due_, since_, wait_, resting_}; }

    /// It must be active. If it waits for a turn, it goes to the back of the queue.
    void SetSchedule(const Schedule& schedule);

    [[nodiscard]] Listener* GetKeeper() const noexcept { return ListenerIn(life_); }

    /// Keeps it, with what the game gave it, after it has ended.
    void Pin() noexcept {
        ++holders;
        ++pins_;
    }

    /// This may be the end of the task's memory.
    void Unpin() noexcept;

    /// Makes one that is pinned active again, if it is not.
    void Revive();

    /// Has it lose ties to all the tasks that there are. `SetSchedule` must follow.
    void MoveLast() noexcept;

    /// Has it stand still while the scene's time is set.
    void Suspend();

    /// One that waits for a turn rests only when that comes, so it keeps its place if its owner is back by then.
    void FollowOwner();

    // For `CountedPtr`.
    void Delete() noexcept { delete_(*this); }
    std::uint32_t holders = 0;

protected:
    /// The caller holds the registry's deferral.
    virtual void Run() = 0;

    /// Destroys what the game gave it.
    virtual void Release() noexcept = 0;

    /// Unlike `WaitFor`, this may fall in the present turn.
    void WaitTill(double due);

    [[nodiscard]] double GetDue() const noexcept { return due_; }

private:
    /// The listener that keeps a task alive.
    class Keeper {
    public:
        explicit Keeper(Task& task) noexcept : task_(&task) {}
        Keeper(Keeper&&) noexcept = default;
        ~Keeper();

        [[nodiscard]] Task& Get() const noexcept { return *task_; }

        void operator()(const Scene::ClearedEvent& event) const;
        void operator()(const Scene::LifecycleEvent& event) const;

    private:
        CountedPtr<Task> task_;
    };

    /// `owner` is null for the scene.
    template <class = void>
    static Subscription SubscribeKeeper(EventChannel& events, EntityId owner, Task& task) {
        return owner ? events.Subscribe<Scene::LifecycleEvent>(owner, Keeper(task))
                     : events.Subscribe<Scene::ClearedEvent>(Keeper(task));
    }

    static void RunLane(Lane& lane, Timestep dt);

    /// One that began to wait in this very turn goes to `early`.
    void TakeTurn(Ring& early);

    void Begin(Wait wait);
    void Dequeue() noexcept;

    /// Leaves the lane, so that a pool of disabled entities costs nothing. `due_` becomes the time that is left.
    void Rest();

    void End() noexcept;

    void Subscribe();

    std::uint32_t pins_ = 0;
    const Heap* heap_ = nullptr;
    void (*delete_)(Task&) noexcept = nullptr;
    Subscription (*subscribe_)(EventChannel&, EntityId, Task&) = nullptr;
    CountedPtr<Lane> lane_;
    TaskRef self_;
    Subscription life_;
    Entity entity_;
    const ScriptableEntity* script_ = nullptr;
    Ring joiners_;
    double due_ = 0;
    std::uint64_t since_ = ~std::uint64_t{0}; ///< The turn in which it began to wait.
    std::uint32_t tag_ = 0;                   ///< See `Survivors`.
    Wait wait_ = Wait::Signal;
    bool resting_ = false;
    bool ended_ = false;

public:
    bool isEffect = false; ///< See `TaskHandle::MarkAsEffect`.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "task.ipp"
#endif
