#pragma once

#include "../core/misuse.hpp"
#include "detail/task.hpp"
#include "task_handle.hpp"
#include "task_owner.hpp"

#include <cmath>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace troupe {

namespace detail {

/// Works out when a timer is next due.
class Timer : public Task {
public:
    /// More periods than this in one turn are dropped, or a tiny period would hang the frame.
    static constexpr int MaxCallsInTurn = 64;

    static TaskHandle Start(const char* operation, const std::shared_ptr<Timer>& timer, const TaskOwner& owner,
                            double seconds, bool repeats, Phase phase) {
        timer->period_ = RequireSeconds(operation, seconds);
        timer->repeats_ = repeats;
        Adopt(operation, timer, owner, phase);
        timer->WaitFor(timer->period_);
        return TaskHandle(timer->GetRef());
    }

protected:
    /// Before the action, which may throw or cancel.
    void Rearm() {
        const Lane& lane = GetLane();
        calls_ = std::exchange(turn_, lane.Turn()) == lane.Turn() ? calls_ + 1 : 1;
        // From when it was due, and not from now, so that it does not drift.
        const double next = GetDue() + period_;
        if (!repeats_) {
            Cancel();
        } else if (period_ == 0) {
            WaitTurn();
        } else if (calls_ < MaxCallsInTurn || next > lane.horizon) {
            WaitTill(next);
        } else {
            WaitFor(lane.horizon - lane.Now() + period_ - std::fmod(lane.horizon - next, period_));
        }
    }

private:
    double period_ = 0;
    std::uint64_t turn_ = 0;
    int calls_ = 0;
    bool repeats_ = false;
};

template <class Action>
class TimerFor final : public Timer {
public:
    explicit TimerFor(Action action) : action_(std::move(action)) {}

private:
    void Run() override {
        Rearm();
        (void)(*action_)();
    }

    void Release() noexcept override { action_.reset(); }

    std::optional<Action> action_;
};

} // namespace detail

/// Calls `action` once, in the first such phase at least `seconds` of scene time from now; never in this frame or tick.
template <std::invocable Action>
TaskHandle After(const TaskOwner& owner, double seconds, Action action, Phase phase = Phase::Update) {
    return detail::Timer::Start("After", detail::Task::Make<detail::TimerFor<Action>>(owner, std::move(action)), owner,
                                seconds, false, phase);
}

/// Calls `action` once for each period that passes, without drift. A period of zero means once a frame or tick.
template <std::invocable Action>
TaskHandle Every(const TaskOwner& owner, double seconds, Action action, Phase phase = Phase::Update) {
    return detail::Timer::Start("Every", detail::Task::Make<detail::TimerFor<Action>>(owner, std::move(action)), owner,
                                seconds, true, phase);
}

} // namespace troupe
