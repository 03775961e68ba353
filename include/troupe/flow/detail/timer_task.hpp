#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../task_handle.hpp"
#include "../task_owner.hpp"
#include "kept_value.hpp"
#include "task.hpp"

#include <cstdint>

namespace troupe::detail {

/// Works out when a timer is next due.
class TimerTask : public Task {
public:
    /// More periods than this in one turn are dropped, or a tiny period would hang the frame.
    static constexpr int MaxCallsInTurn = 64;

    /// `task` is a `TimerTask`.
    static TaskHandle Start(const char* operation, const CountedPtr<Task>& task, const TaskOwner& owner, double seconds,
                            bool repeats, Scene::TaskClock clock);

    [[nodiscard]] double GetPeriod() const noexcept { return period_; }

    [[nodiscard]] bool Repeats() const noexcept { return repeats_; }

    /// For one that a snapshot or a saved game brings back.
    void Reset(double period, bool repeats) noexcept {
        period_ = period;
        repeats_ = repeats;
        calls_ = 0;
    }

protected:
    /// Before the action, which may throw or cancel.
    void Rearm();

private:
    double period_ = 0;
    std::uint64_t turn_ = 0;
    int calls_ = 0;
    bool repeats_ = false;
};

/// The action of a timer that calls a member function of its script.
template <auto Member, class S>
struct MethodCall {
    void operator()() const { (void)(AsDeclarer(script, Member)->*Member)(); }

    [[nodiscard]] static const CallbackShape& TroupeShape() noexcept { return methodCallbackOf<Member>; }

    S* script;
};

template <class Action>
concept IsConstCallable = requires(const Action& action) { action(); };

/// A timer with the game's function.
template <class Action>
class TimerFor final : public TimerTask {
public:
    explicit TimerFor(Action&& action) { action_.Emplace(static_cast<Action&&>(action)); }

private:
    void Run() override {
        CheckCallbackResult<decltype(action_.value())>();
        Rearm();
        (void)action_.value();
    }

    void Release() noexcept override { action_.Reset(); }

    Callback GetCallback() noexcept override {
        if constexpr (requires { action_.value.TroupeShape(); }) {
            return {&action_.value.TroupeShape(), nullptr};
        } else {
            return {&callbackShapeOf<Action, IsConstCallable<Action>>, AddressOf(action_.value)};
        }
    }

    KeptValue<Action> action_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "timer_task.ipp"
#endif
