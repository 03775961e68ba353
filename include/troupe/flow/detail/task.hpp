#pragma once

#include "../../core/config.hpp"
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

    // For `CountedPtr`.
    void Delete() noexcept { delete_(*this); }
    std::size_t holders = 0;

protected:
    /// The caller holds the registry's deferral.
    virtual void Run() = 0;

    /// Destroys what the game gave it.
    virtual void Release() noexcept = 0;

    /// Unlike `WaitFor`, this may fall in the present turn.
    void WaitTill(double due);

    [[nodiscard]] double GetDue() const noexcept { return due_; }

private:
    enum class Wait : std::uint8_t { Signal, Turn, Time };

    /// The listener that keeps a task alive.
    class Keeper {
    public:
        explicit Keeper(Task& task) noexcept : task_(&task) {}
        Keeper(Keeper&&) noexcept = default;
        ~Keeper();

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

    static const CountedPtr<Lane>& LaneOf(Scene& scene, Scene::TaskClock clock);
    static void RunLane(Lane& lane, Timestep dt);

    /// One that began to wait in this very turn goes to `early`.
    void TakeTurn(Ring& early);

    void Begin(Wait wait);
    void Dequeue() noexcept;

    /// Leaves the lane, so that a pool of disabled entities costs nothing. `due_` becomes the time that is left.
    void Rest();

    /// One that waits for a turn rests only when that comes, so it keeps its place if its owner is back by then.
    void FollowOwner();

    void End() noexcept;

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
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "task.ipp"
#endif
