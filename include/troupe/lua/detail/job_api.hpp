#pragma once

#include "../../flow/detail/clock_names.hpp"
#include "call.hpp"
#include "coroutines.hpp"
#include "jobs.hpp"
#include "members.hpp"
#include "scene_api.hpp"

#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>

// Subscriptions, timers and coroutines, for a script or a scene.
namespace troupe::detail::lua {

/// The first argument: a script's self, or a scene. `self.entity` is not trusted, since the script can change it.
struct JobOwner {
    explicit JobOwner(Call& call)
        : script(call.ScriptAt(1)), cell(script != nullptr ? CellOf(call.runtime, *script) : call.LivingScene(1)) {
        if (cell == nullptr) {
            call.Fail({"the scene has been destroyed."});
        }
        if (!call.failed && script == nullptr && HandleAt<SceneCell>(call.L, 1, call.runtime.sceneMeta) == nullptr) {
            call.Fail({"expected a scene, or a script that is still on its entity."});
        }
    }

    /// A script that has been removed may still be finishing a hook, but nothing would end what it started.
    [[nodiscard]] bool HasEnded() const noexcept { return script != nullptr && !Scene::IsScriptAlive(*script); }

    Instance* script;
    SceneCell* cell;
};

/// Replaces the function on top with its name, if the table at index 1 inherits it. Raises.
inline void PreferName(lua_State* L) {
    const int function = lua_gettop(L);
    const auto isIt = [&] {
        if (lua_rawequal(L, -1, function) == 0 || lua_type(L, -2) != LUA_TSTRING) {
            return false;
        }
        lua_pushvalue(L, -2);
        lua_gettable(L, 1); // a derived class may have another of that name
        const bool same = lua_rawequal(L, -1, function) != 0;
        return lua_pop(L, 1), same;
    };
    lua_pushvalue(L, 1);
    if (MemberSearch(L, isIt).Inherited()) {
        lua_copy(L, -2, function);
    }
    lua_settop(L, function);
}

/// A script's method is kept by its name, so that it is the new code after a reload.
inline Anchor CalleeAt(Call& call, const JobOwner& owner, int index) {
    int slot = 0;
    if (call.Expect(index, LUA_TFUNCTION, "a function")) {
        call.Return(
            [&](lua_State* L) {
                lua_pushvalue(L, 2);
                owner.script != nullptr ? PreferName(L) : void();
                slot = call.runtime.Keep(L);
            },
            1, index);
    }
    return {call.runtime, slot};
}

inline int ReturnJob(Call& call, JobId id) {
    return call.Return([&](lua_State* L) { PushHandle(L, id, call.runtime.jobMeta, 0); });
}

inline double SecondsAt(Call& call, int index) {
    const double seconds = lua_tonumber(call.L, index);
    if (call.Expect(index, LUA_TNUMBER, "a number of seconds") && !IsFinite(seconds)) {
        call.Fail({"the time must be finite."});
    }
    return seconds;
}

inline constexpr std::string_view ClockAdvice =
    R"(A clock is "FixedUpdate", "Update", "LateUpdate" or "UnscaledTime".)";

/// Sets `clock`, and returns true, if the value there names one.
inline bool ReadClock(lua_State* L, int index, Scene::TaskClock& clock) noexcept {
    const std::string_view name = TextAt(L, index);
    for (std::size_t i = 0; i < std::size(ClockNames); ++i) {
        if (name == ClockNames[i]) {
            clock = i < PhaseCount ? Scene::TaskClock(static_cast<Phase>(i)) : Scene::UnscaledTime;
            return true;
        }
    }
    return false;
}

/// Takes the name of the clock that may come before a task's other arguments, and moves `index` past it.
inline Scene::TaskClock ClockAt(Call& call, int& index) {
    Scene::TaskClock clock = Phase::Update;
    if (lua_type(call.L, index) == LUA_TSTRING) {
        if (!ReadClock(call.L, index, clock)) {
            call.Fail({"unknown clock ", Quote(TextAt(call.L, index)), ". ", ClockAdvice});
        }
        ++index;
    }
    return clock;
}

inline int Subscribe(Call& call) {
    const JobOwner owner(call);
    if (!call.failed && owner.HasEnded()) {
        return ReturnJob(call, 0);
    }
    int index = 2;
    const EntityId address = AddressAt(call, index, owner.cell, true);
    const std::string_view name = call.Text(index, "the name of an event");
    Anchor callee = CalleeAt(call, owner, index + 1);
    if (call.failed) {
        return Call::Failed;
    }
    const JobId id = OpenJob(call.runtime, owner.script, owner.cell, std::move(callee));
    call.Finish(SubscribeJob(call.runtime, id, name, address));
    return ReturnJob(call, id);
}

template <bool Repeats>
int StartTimerJob(Call& call) {
    const JobOwner owner(call);
    int index = 2;
    Scene::TaskClock clock = ClockAt(call, index);
    const double seconds = SecondsAt(call, index);
    Anchor callee = CalleeAt(call, owner, index + 1);
    if (const int last = index + 2; !call.failed && !lua_isnoneornil(call.L, last)) {
        if (!ReadClock(call.L, last, clock)) {
            WarnOfArgument(call.runtime, call.L, Repeats ? "Every" : "After", last - 1,
                           Join({"Only a clock may follow the action. ", ClockAdvice}));
        } else if (index != 2) {
            call.Fail({"a task has one clock, which comes either first or last."});
        }
    }
    if (call.failed || owner.HasEnded()) {
        return ReturnJob(call, 0);
    }
    const JobId id = OpenJob(call.runtime, owner.script, owner.cell, std::move(callee));
    call.runtime.jobs[id].clock = clock;
    ArmTimer(call.runtime, id, seconds, Repeats);
    return ReturnJob(call, id);
}

/// A coroutine counts from zero, so one that is short would cost nothing.
inline int ChargeForCoroutine(Call& call) {
    call.runtime.Charge(100);
    return !call.runtime.IsOverBudget()
               ? 0
               : call.Fail({"this call ran past the limit of ", std::to_string(call.runtime.options.instructionLimit),
                            " instructions. Do coroutines start each other without end?"});
}

/// Keeps a list of some arguments.
inline Anchor PackFrom(Call& call, int first, int count) {
    const StackMark mark(call.L);
    int slot = 0;
    call.Return([&](lua_State* L) { lua_createtable(L, count, 0), lua_pushvalue(L, -1), slot = call.runtime.Keep(L); });
    for (int i = 0; !call.failed && i < count; ++i) { // it has the room, so this does not raise
        lua_pushvalue(call.L, first + i);
        lua_rawseti(call.L, mark.First(), i + 1);
    }
    return {call.runtime, slot};
}

/// It runs at once, up to its first wait.
inline int StartCoroutine(Call& call) {
    const JobOwner owner(call);
    int index = 2;
    const Scene::TaskClock clock = ClockAt(call, index);
    if (!call.Expect(index, LUA_TFUNCTION, "a function") || ChargeForCoroutine(call) != 0 || call.failed ||
        owner.HasEnded()) {
        return ReturnJob(call, 0);
    }
    const int count = lua_gettop(call.L) - index;
    Anchor callee = CalleeAt(call, owner, index);
    Anchor arguments = count != 0 ? PackFrom(call, index + 1, count) : Anchor();
    if (call.failed) {
        return Call::Failed;
    }
    const JobId id = OpenJob(call.runtime, owner.script, owner.cell, std::move(callee));
    Job& job = call.runtime.jobs[id];
    job.clock = clock;
    job.arguments = std::move(arguments);
    job.argumentCount = count;
    const DeferScope keepScript = owner.cell->scene->GetRegistry().Defer();
    BeginCoroutine(call.runtime, id);
    return ReturnJob(call, id);
}

/// Arms the running coroutine with `arm(id)`, and yields. One that has been cancelled just yields, for good.
template <class Arm>
int Wait(Call& call, const Arm& arm) {
    const JobId id = call.runtime.runningJob;
    const Job* const job = FindJob(call.runtime, id);
    if (id == 0 || (job != nullptr && job->thread != call.L) || lua_isyieldable(call.L) == 0) {
        return call.Fail({"only a function that was given to StartCoroutine can wait."});
    }
    if (job != nullptr && !call.failed) {
        arm(id, *job);
    }
    return Call::Yielded;
}

inline int WaitSeconds(Call& call) {
    const double seconds = SecondsAt(call, 1);
    return Wait(call, [&](JobId id, const Job&) { WaitForTime(call.runtime, id, seconds); });
}

inline int WaitNextFrame(Call& call) {
    return Wait(call, [&](JobId id, const Job&) { WaitForFrame(call.runtime, id); });
}

inline int WaitForEvent(Call& call) {
    return Wait(call, [&](JobId id, const Job& job) {
        int index = 1;
        const EntityId address = AddressAt(call, index, job.cell, true);
        const std::string_view name = call.Text(index, "the name of an event");
        (void)(call.failed || call.Finish(WaitForNamed(call.runtime, id, name, address)) != 0);
    });
}

/// Lua calls this again after each wait, and with `answered` after a condition that itself has waited. Raises.
inline int PollCondition(lua_State* L, int /*status*/, lua_KContext answered) {
    if (answered == 0) {
        lua_settop(L, 1);
        lua_pushvalue(L, 1);
        lua_callk(L, 0, 1, 1, &PollCondition);
    }
    return lua_toboolean(L, -1) != 0 ? 0 : Dispatch(L, &WaitNextFrame, &PollCondition);
}

/// Raises.
inline int WaitUntil(lua_State* L) {
    return PollCondition(L, LUA_OK, 0);
}

inline JobId JobAt(Call& call, std::string_view wanted = "a task (call it with a colon)") {
    const JobId* const id = HandleAt<JobId>(call.L, 1, call.runtime.jobMeta);
    return id != nullptr ? *id : (call.Expected(1, wanted), JobId{0});
}

inline int WaitFor(Call& call) {
    const JobId awaited = JobAt(call, "a task");
    const Job* const other = FindJob(call.runtime, awaited);
    if (other == nullptr || !IsActive(*other)) {
        return 0;
    }
    return Wait(call, [&](JobId id, const Job&) { WaitForEnd(call.runtime, id, awaited); });
}

inline int CancelJob(Call& call) {
    return call.runtime.Cancel(JobAt(call)), 0;
}

inline int IsJobActive(Call& call) {
    const Job* const job = FindJob(call.runtime, JobAt(call));
    return call.ReturnBool(job != nullptr && IsActive(*job));
}

inline int MarkJobAsEffect(Call& call) {
    if (Job* const job = FindJob(call.runtime, JobAt(call))) {
        job->isEffect = true;
        job->timer.MarkAsEffect();
    }
    return call.failed ? Call::Failed : (lua_settop(call.L, 1), 1);
}

inline std::span<const ApiFunction> OwnerFunctions() {
    static constexpr ApiFunction functions[] = {
        {"Subscribe", &Bound<Subscribe>, "(name: string, handler: function): Task", ApiFunction::Prefix::Address},
        {"After", &Bound<StartTimerJob<false>>, "(seconds: number, action: function, clock?: Clock): Task",
         ApiFunction::Prefix::Clock},
        {"Every", &Bound<StartTimerJob<true>>, "(seconds: number, action: function, clock?: Clock): Task",
         ApiFunction::Prefix::Clock},
        {"StartCoroutine", &Bound<StartCoroutine>, "(body: function, ...: any): Task", ApiFunction::Prefix::Clock}};
    return functions;
}

inline std::span<const ApiFunction> TaskFunctions() {
    static constexpr ApiFunction functions[] = {{"Cancel", &Bound<CancelJob>, "()"},
                                                {"IsActive", &Bound<IsJobActive>, "(): boolean"},
                                                {"MarkAsEffect", &Bound<MarkJobAsEffect>, "(): Task"}};
    return functions;
}

} // namespace troupe::detail::lua
