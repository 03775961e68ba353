#pragma once

#include "task.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/misuse.hpp"
#include "../../scene/detail/frame_runner.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../../scene/detail/scene_parts.hpp"
#include "lane.hpp"
#include "seconds.hpp"

#include <cstddef>
#include <string>

namespace troupe::detail {

TROUPE_DETAIL_ONCE Task::Task() noexcept = default;

TROUPE_DETAIL_ONCE Task::~Task() {
    self_.Sever();
    if (lane_) {
        --lane_->living;
    }
}

TROUPE_DETAIL_ONCE void Task::Adopt(const char* operation, const TaskOwner& owner, Scene::TaskClock clock) {
    entity_ = owner.GetEntity();
    if (owner.GetScript() == nullptr && entity_.GetId() && !entity_.IsAlive()) {
        Misuse({operation, ": the owner, entity ", std::to_string(entity_.GetId().GetIndex()),
                ", is not alive. Test IsAlive first if it may have been destroyed."});
    }
    lane_ = LaneOf(owner.GetScene(), clock);
    lane_->sleeping.Reserve(++lane_->living);
    self_ = TaskRef(*this, *heap_);
    serial = lane_->started++;
    script_ = owner.GetScript();
    tag_ = StateOf(owner.GetScene()).parts->survivors.TagForNew();
    if (!entity_.GetId() || script_ == nullptr || Scene::IsScriptAlive(*script_)) {
        Subscribe();
    }
}

TROUPE_DETAIL_ONCE void Task::Subscribe() {
    life_ = subscribe_(GetScene().GetEvents(), entity_.GetId(), *this);
    GetKeeper()->role = Listener::Role::Keeper;
}

TROUPE_DETAIL_ONCE Task* Task::KeptBy(Listener& listener) noexcept {
    const bool keeps = listener.role == Listener::Role::Keeper && !listener.cancelled;
    return keeps ? &static_cast<const Keeper*>(listener.Function())->Get() : nullptr;
}

TROUPE_DETAIL_ONCE Task::Callback Task::GetCallback() noexcept {
    return {};
}

TROUPE_DETAIL_ONCE void Task::SetSchedule(const Schedule& schedule) {
    Dequeue();
    due_ = schedule.due;
    since_ = schedule.since;
    wait_ = schedule.wait;
    resting_ = schedule.resting;
    if (!resting_) {
        wait_ == Wait::Time ? lane_->sleeping.Add(*this, due_) : lane_->ready.Append(*this);
    }
}

TROUPE_DETAIL_ONCE void Task::Unpin() noexcept {
    if (--pins_ == 0 && ended_) {
        Release();
    }
    --holders == 0 ? Delete() : void();
}

TROUPE_DETAIL_ONCE void Task::Revive() {
    if (!IsActive()) {
        Subscribe();
        ended_ = false;
    }
}

TROUPE_DETAIL_ONCE void Task::MoveLast() noexcept {
    serial = lane_->started++;
}

TROUPE_DETAIL_ONCE void Task::Suspend() {
    Rest();
    since_ = Schedule().since;
}

TROUPE_DETAIL_ONCE bool Task::IsAwake() const noexcept {
    return IsActive() && (!entity_.GetId() || entity_.IsEnabled());
}

TROUPE_DETAIL_ONCE Scene& Task::GetScene() const noexcept {
    return lane_->scene;
}

TROUPE_DETAIL_ONCE Timestep Task::GetTimestep() const noexcept {
    return lane_->dt;
}

TROUPE_DETAIL_ONCE void Task::Cancel() {
    if (IsActive()) {
        const DeferScope keepOwner = GetScene().GetRegistry().Defer(); // from the destructors of what it holds
        life_.Cancel();
    }
}

TROUPE_DETAIL_ONCE double Task::GetRemaining() const {
    return !IsActive() || wait_ != Wait::Time ? 0 : Greater(resting_ ? due_ : due_ - lane_->now, 0.0);
}

TROUPE_DETAIL_ONCE void Task::WaitFor(double seconds) {
    since_ = lane_->turn;
    WaitTill(lane_->now + seconds);
}

TROUPE_DETAIL_ONCE void Task::WaitTurn() {
    since_ = lane_->turn;
    Begin(Wait::Turn);
}

TROUPE_DETAIL_ONCE void Task::WaitForEndOf(Task& other) {
    WaitForSignal();
    other.joiners_.Append(*this);
}

TROUPE_DETAIL_ONCE void Task::WaitForSignal() noexcept {
    Dequeue();
    wait_ = Wait::Signal;
    resting_ = false;
}

TROUPE_DETAIL_ONCE void Task::Signal() noexcept {
    if (wait_ == Wait::Signal && IsActive()) {
        wait_ = Wait::Turn;
        lane_->current.Append(*this);
    }
}

TROUPE_DETAIL_ONCE void Task::WaitTill(double due) {
    due_ = due;
    Begin(Wait::Time);
}

TROUPE_DETAIL_ONCE Task::Keeper::~Keeper() {
    if (task_) {
        task_->End();
    }
}

TROUPE_DETAIL_ONCE void Task::Keeper::operator()(const Scene::ClearedEvent& /*event*/) const {
    if (task_->tag_ != StateOf(task_->GetScene()).parts->survivors.SparedTag()) {
        task_->Cancel();
    }
}

TROUPE_DETAIL_ONCE void Task::Keeper::operator()(const Scene::LifecycleEvent& event) const {
    if (event.kind != Scene::LifecycleEvent::Kind::ScriptEnded) {
        task_->FollowOwner();
    } else if (event.script == task_->script_) {
        task_->Cancel();
    }
}

TROUPE_DETAIL_ONCE const CountedPtr<Lane>& Task::LaneOf(Scene& scene, Scene::TaskClock clock) {
    const Phase phase = clock.GetPhase();
    (void)scene.GetTime(phase); // reports a phase that is none
    CountedPtr<Lane>& lane =
        AssureResource<PerModule<Lanes>>(scene).of[clock.IsUnscaled() ? PhaseCount : static_cast<std::size_t>(phase)];
    if (!lane) {
        const CountedPtr<Lane> made(HeapOf(scene).New<Lane>(scene, clock));
        const SystemId system = scene.AddSystem(phase, [held = made](Scene&, Timestep dt) { RunLane(*held, dt); });
        lane = made;
        lane->Introduce(system);
        StateOf(scene).runner->systems.Find(system)->isOwn = true;
    }
    StateOf(scene).runner->systems.Meet(lane->system);
    return lane;
}

TROUPE_DETAIL_ONCE void Task::RunLane(Lane& lane, Timestep dt) {
    lane.dt = lane.LengthOfTurn(dt);
    lane.horizon = lane.now + static_cast<double>(lane.dt.GetSeconds()) * TimeTolerance;
    lane.current.AppendAll(lane.ready); // after any that an exception left
    {
        Ring early;
        const Finally putBack([&early] {
            while (!early.IsAlone()) {
                Task& task = static_cast<Task&>(early.Next());
                task.Unlink();
                task.Begin(Wait::Time);
            }
        });
        while (Sleeper* const sleeper = lane.sleeping.FirstDue(lane.horizon)) {
            static_cast<Task*>(sleeper)->TakeTurn(early);
        }
    }
    while (!lane.current.IsAlone()) {
        static_cast<Task&>(lane.current.Next()).TakeTurn(lane.ready);
    }
}

TROUPE_DETAIL_ONCE void Task::TakeTurn(Ring& early) {
    Dequeue();
    if (!IsAwake()) {
        Rest();
    } else if (since_ == lane_->turn) {
        early.Append(*this);
    } else {
        Gate& gate = WorldOf(lane_->scene.GetRegistry()).gate;
        const Hold keepThis(gate);
        Run();
        gate.calls.End();
    }
}

TROUPE_DETAIL_ONCE void Task::Begin(Wait wait) {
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

TROUPE_DETAIL_ONCE void Task::Dequeue() noexcept {
    lane_->sleeping.Remove(*this);
    Unlink();
}

TROUPE_DETAIL_ONCE void Task::Rest() {
    if (wait_ != Wait::Signal && !Exchange(resting_, true)) {
        Dequeue();
        due_ -= lane_->now;
    }
}

TROUPE_DETAIL_ONCE void Task::FollowOwner() {
    if (IsAwake() && resting_) {
        due_ += lane_->now;
        Begin(wait_);
    } else if (!IsAwake() && wait_ == Wait::Time) {
        Rest();
    }
}

TROUPE_DETAIL_ONCE void Task::End() noexcept {
    Dequeue();
    while (!joiners_.IsAlone()) {
        Task& joiner = static_cast<Task&>(joiners_.Next());
        joiner.wait_ = Wait::Turn;
        joiner.lane_->ready.Append(joiner);
    }
    ended_ = true;
    pins_ == 0 ? Release() : void();
}

} // namespace troupe::detail
