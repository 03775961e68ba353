#pragma once

#include "call.hpp"
#include "coroutines.hpp"
#include "hidden_methods.hpp"
#include "jobs.hpp"
#include "scene_api.hpp"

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
    lua_pushvalue(L, 1);
    for (int depth = 0; depth < 100 && luaL_getmetafield(L, -1, "__index") != LUA_TNIL && IndexToTable(L); ++depth) {
        lua_remove(L, -2);
        for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
            if (lua_type(L, -2) == LUA_TSTRING && lua_rawequal(L, -1, function) != 0) {
                lua_pushvalue(L, -2);
                lua_gettable(L, 1); // a derived class may have another of that name
                if (lua_rawequal(L, -1, function) != 0) {
                    lua_copy(L, -3, function);
                    return lua_settop(L, function);
                }
                lua_pop(L, 1);
            }
        }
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

/// Takes the name of the clock that may come before a task's other arguments, and moves `index` past it.
inline Scene::TaskClock ClockAt(Call& call, int& index) {
    if (lua_type(call.L, index) != LUA_TSTRING) {
        return Phase::Update;
    }
    if (const std::string_view name = TextAt(call.L, index++); name != "UnscaledTime") {
        call.Fail({"unknown clock ", Quote(name), R"(. Only "UnscaledTime" may come before the other arguments.)"});
    }
    return Scene::UnscaledTime;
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
    const Scene::TaskClock clock = ClockAt(call, index);
    const double seconds = SecondsAt(call, index);
    Anchor callee = CalleeAt(call, owner, index + 1);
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

inline JobId JobAt(Call& call) {
    const JobId* const id = HandleAt<JobId>(call.L, 1, call.runtime.jobMeta);
    return id != nullptr ? *id : (call.Expected(1, "a task (call it with a colon)"), JobId{0});
}

inline int CancelJob(Call& call) {
    return call.runtime.Cancel(JobAt(call)), 0;
}

inline int IsJobActive(Call& call) {
    const Job* const job = FindJob(call.runtime, JobAt(call));
    return call.ReturnBool(job != nullptr && IsActive(*job));
}

inline std::span<const ApiFunction> OwnerFunctions() {
    static constexpr ApiFunction functions[] = {
        {"Subscribe", &Bound<Subscribe>, "(event: string|Entity, ...: any): Task"},
        {"After", &Bound<StartTimerJob<false>>, "(seconds: number, action: function): Task", true},
        {"Every", &Bound<StartTimerJob<true>>, "(seconds: number, action: function): Task", true},
        {"StartCoroutine", &Bound<StartCoroutine>, "(body: function, ...: any): Task", true}};
    return functions;
}

inline std::span<const ApiFunction> TaskFunctions() {
    static constexpr ApiFunction functions[] = {{"Cancel", &Bound<CancelJob>, "()"},
                                                {"IsActive", &Bound<IsJobActive>, "(): boolean"}};
    return functions;
}

} // namespace troupe::detail::lua
