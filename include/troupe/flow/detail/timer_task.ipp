#pragma once

#include "timer_task.hpp"

#include "../../core/detail/exchange.hpp"
#include "lane.hpp"
#include "seconds.hpp"

// <cmath> is slow to compile, so it is used only where the built-in is lacking.
#if !defined(__GNUC__) && !defined(__clang__)
#include <cmath>
#endif

namespace troupe::detail {

inline double Remainder(double dividend, double divisor) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_fmod(dividend, divisor);
#else
    return std::fmod(dividend, divisor);
#endif
}

TROUPE_DETAIL_ONCE TaskHandle TimerTask::Start(const char* operation, const CountedPtr<Task>& task,
                                               const TaskOwner& owner, double seconds, bool repeats,
                                               Scene::TaskClock clock) {
    auto& timer = static_cast<TimerTask&>(*task);
    timer.period_ = RequireSeconds(operation, seconds);
    timer.repeats_ = repeats;
    timer.Adopt(operation, owner, clock);
    timer.WaitFor(timer.period_);
    return TaskHandle(timer.GetRef());
}

TROUPE_DETAIL_ONCE void TimerTask::Rearm() {
    const Lane& lane = GetLane();
    calls_ = Exchange(turn_, lane.turn) == lane.turn ? calls_ + 1 : 1;
    // From when it was due, and not from now, so that it does not drift.
    const double next = GetDue() + period_;
    if (!repeats_) {
        Cancel();
    } else if (period_ == 0) {
        WaitTurn();
    } else if (calls_ < MaxCallsInTurn || next > lane.horizon) {
        WaitTill(next);
    } else {
        WaitFor(lane.horizon - lane.now + period_ - Remainder(lane.horizon - next, period_));
    }
}

} // namespace troupe::detail
