#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../flow/timer.hpp"
#include "call.hpp"
#include "event_data.hpp"
#include "runtime.hpp"
#include "values.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Calling scripts back: from events, timers and waits. A callback holds only its job's id, and looks it up each time,
// since any Lua that runs may cancel any job.
namespace troupe::detail::lua {

/// Reports the latest fault, and silences the script until its file is next reloaded.
inline void StopScript(Runtime& runtime, Instance& script) {
    if (!std::exchange(script.stopped, true)) {
        runtime.Refund(); // or its endless loop would stop whoever published the event too
        const Entity entity = script.GetEntity();
        runtime.fault.script = script.file->name;
        runtime.fault.file = runtime.fault.file.empty() ? script.file->name : runtime.fault.file;
        runtime.fault.entity = entity;
        runtime.fault.entityName = entity.IsAlive() ? entity.GetName() : "";
        runtime.Report();
    }
}

inline Job* FindJob(Runtime& runtime, JobId id) {
    const auto found = runtime.jobs.find(id);
    return found != runtime.jobs.end() ? &found->second : nullptr;
}

inline bool IsActive(const Job& job) noexcept {
    return job.running || job.timer.IsActive() || job.subscription.IsActive();
}

/// What a job's timer or listener holds. The scene may end either of those without a word, as when an entity dies, so
/// it is the end of this that tells those who wait for the job.
class JobLink {
public:
    JobLink(Runtime& runtime, JobId id) : runtime_(runtime.shared_from_this()), id_(id) {}
    JobLink(const JobLink&) = default;
    JobLink(JobLink&&) noexcept = default;
    JobLink& operator=(const JobLink&) = delete;
    ~JobLink() {
        const Job* const job = runtime_ != nullptr ? Find() : nullptr;
        if (job != nullptr && !job->waiters.empty() && !IsActive(*job)) {
            job->WakeWaiters();
        }
    }

    [[nodiscard]] Runtime& Host() const noexcept { return *runtime_; }
    [[nodiscard]] JobId Id() const noexcept { return id_; }

    /// Null once the job has been cancelled.
    [[nodiscard]] Job* Find() const noexcept { return FindJob(*runtime_, id_); }

private:
    std::shared_ptr<Runtime> runtime_;
    JobId id_;
};

/// Those that have ended do not pile up.
inline void ListJob(Runtime& runtime, JobList& jobs, JobId id) {
    if (jobs.size() == jobs.capacity()) {
        EraseIf(jobs, [&](JobId old) {
            const Job* const job = FindJob(runtime, old);
            return job == nullptr || (!IsActive(*job) && !job->called && (runtime.Cancel(old), true));
        });
        jobs.reserve(2 * jobs.size());
    }
    jobs.push_back(id);
}

/// A job of the scene's that is started as a file runs, or by such a job, belongs to that version of the file. So a
/// reload never doubles it.
inline JobId OpenJob(Runtime& runtime, Instance* script, SceneCell* cell, Anchor callee) {
    const JobId id = ++runtime.lastJob;
    ListJob(runtime, script != nullptr ? script->jobs : runtime.scenes[cell->scene].jobs, id);
    SourceFile* const file = script == nullptr ? runtime.owningFile : nullptr;
    if (file != nullptr) {
        ListJob(runtime, file->jobs, id);
    }
    if (runtime.opened != nullptr) {
        ListJob(runtime, *runtime.opened, id);
    }
    Job& job = runtime.jobs[id];
    job.file = file;
    job.script = script;
    job.cell = cell;
    job.callee = std::move(callee);
    return id;
}

/// Pushes a callee's function, then any `self`. A method is looked up now, so it is the latest code; if it has gone,
/// its name is pushed in its place. Raises.
inline Callee PushCallee(lua_State* L, int callee, const Instance* script) {
    Vm::Push(L, callee);
    if (script == nullptr) {
        return Callee::Function;
    }
    Vm::Push(L, script->self.Slot());
    if (lua_type(L, -2) != LUA_TSTRING) {
        return Callee::Function;
    }
    lua_pushvalue(L, -2);
    return lua_gettable(L, -2) != LUA_TNIL ? (lua_replace(L, -3), Callee::Method)
                                           : (lua_pop(L, 1), Callee::MissingMethod);
}

/// For what `PushCallee` has just pushed. Raises.
inline void RequireCallee(lua_State* L, Callee callee) {
    if (callee == Callee::MissingMethod) {
        luaL_error(L, "the script no longer has the method %s", lua_tostring(L, -2));
    }
}

/// Reports the latest fault. Returns whether the job is to be tried again once its script is mended.
inline bool FailJob(Runtime& runtime, JobId id, Instance* script, Callee callee) {
    Job* const job = FindJob(runtime, id);
    std::string fault = runtime.Failure().ToString();
    const bool beyondMending = job != nullptr && job->fault == fault && callee != Callee::Method;
    if (script == nullptr || beyondMending) {
        if (beyondMending) {
            runtime.fault.message += " (a reload did not mend this task, so it is cancelled)";
            runtime.Refund();
        }
        runtime.Cancel(id);
        runtime.Report();
        return false;
    }
    const bool isCause = job != nullptr && !script->stopped;
    if (isCause) {
        job->fault = std::move(fault);
    }
    StopScript(runtime, *script);
    return isCause && FindJob(runtime, id) != nullptr && Scene::IsScriptAlive(*script);
}

enum class JobResult : std::uint8_t { Done, SaidStop, ToBeRetried };

/// Calls a job's function with what `push(L)` pushes, and lists in `opened` the jobs that it opens. The scene is
/// deferring.
template <class Push>
JobResult CallJob(Runtime& runtime, JobId id, const Job& job, const Push& push, JobList* opened = nullptr) {
    Instance* const script = job.script;
    const int slot = job.callee.Slot();
    const bool mayLackMethod = job.mayLackMethod;
    const bool isRetry = !job.fault.empty();
    const InHook inHook(StateOf(*job.cell->scene).hookDepth);
    const Override owning(runtime.owningFile, job.file);
    const Override listing(runtime.opened, opened);
    Callee callee = Callee::Function;
    bool stop = false;
    const auto body = [&](lua_State* L) {
        callee = PushCallee(L, slot, script);
        if (callee != Callee::MissingMethod || !mayLackMethod) {
            RequireCallee(L, callee);
            push(L);
            lua_call(L, lua_gettop(L) - 1, 1);
            stop = TextAt(L, -1) == "Stop";
        }
        lua_settop(L, 0);
    };
    if (!runtime.Run(body)) {
        return FailJob(runtime, id, script, callee) ? JobResult::ToBeRetried : JobResult::Done;
    }
    if (Job* const mended = isRetry ? FindJob(runtime, id) : nullptr) {
        mended->fault.clear();
    }
    return stop ? JobResult::SaidStop : JobResult::Done;
}

/// A job whose script has stopped keeps its turn for when the script is mended.
inline bool IsHeldBack(const Job& job) noexcept {
    return job.script != nullptr && job.script->stopped;
}

/// The two phases of a frame share one time.
inline double TimeOf(const Job& job) {
    const Scene& scene = *job.cell->scene;
    const bool ticks = job.clock.GetPhase() == Phase::FixedUpdate;
    return job.clock.IsUnscaled() ? scene.GetUnscaledTime() : scene.GetTime(ticks ? Phase::FixedUpdate : Phase::Update);
}

inline TaskOwner OwnerOf(const Job& job) {
    return job.script != nullptr ? TaskOwner(*job.script) : TaskOwner(*job.cell->scene);
}

template <class Action>
TaskHandle StartTimer(const Job& job, double seconds, bool repeats, Action action) {
    const TaskOwner owner = OwnerOf(job);
    TaskHandle timer = repeats ? Every(owner, seconds, std::move(action), job.clock)
                               : After(owner, seconds, std::move(action), job.clock);
    job.isEffect ? void(timer.MarkAsEffect()) : void();
    return timer;
}

/// For a timer that fires once. Returns whether the call is still owed.
inline bool CallOnce(Runtime& runtime, JobId id, Job& job) {
    if (IsHeldBack(job)) {
        return true;
    }
    job.called = true;
    JobList opened;
    const bool owed = CallJob(runtime, id, job, [](lua_State*) {}, &opened) == JobResult::ToBeRetried;
    if (owed) {
        runtime.Cancel(opened); // or the next try would double them
        runtime.jobs[id].called = false;
    }
    return owed;
}

inline void ArmTimer(Runtime& runtime, JobId id, double seconds, bool repeats) {
    Job& armed = runtime.jobs[id];
    armed.timer = StartTimer(armed, seconds, repeats, [link = JobLink(runtime, id), repeats] {
        Runtime& host = link.Host();
        if (Job* const job = link.Find(); job != nullptr && !repeats) {
            CallOnce(host, link.Id(), *job) ? ArmTimer(host, link.Id(), 0, false) : host.Cancel(link.Id());
        } else if (job != nullptr && !IsHeldBack(*job)) {
            CallJob(host, link.Id(), *job, [](lua_State*) {});
        }
    });
}

/// Hears an event by name, typed or named, for `address` or for all. `hear(job, data, target)` may return true to stop
/// it.
template <class Hear>
Result<> Listen(Runtime& runtime, JobId id, std::string_view name, EntityId address, Hear hear) {
    Job& listening = runtime.jobs[id];
    Scene& scene = *listening.cell->scene;
    const auto deliver = [link = JobLink(runtime, id), hear](EntityId target, const auto& makeData) {
        const Job* const job = link.Find();
        const bool awake = job != nullptr &&
                           (job->script == nullptr || (!job->script->stopped && job->script->GetEntity().IsEnabled()));
        return awake && hear(link.Host(), link.Id(), *job, makeData(), target);
    };
    if (const TypeDescription* const type = runtime.catalog.Find(name);
        type != nullptr && type->internal.subscribe != nullptr) {
        const auto sink = [deliver, type, host = HostOf(scene)](EntityId target, const void* event) {
            return deliver(target, [&] { return ScriptDataOf(*type, event, host); });
        };
        listening.subscription = type->internal.subscribe(scene.GetEvents(), address, TypeOperations::EventSink(sink));
        return {};
    }
    const auto listener = [deliver](EntityId target, const NamedEvent& event) {
        return deliver(target, [&] { return ArgumentsOf(event); }) ? Propagation::Stop : Propagation::Continue;
    };
    Result<Subscription> named = address ? runtime.Events().Subscribe(scene.GetEvents(), address, name, listener)
                                         : runtime.Events().Subscribe(scene.GetEvents(), name, listener);
    if (!named) {
        return UnknownEvent(runtime, name);
    }
    listening.subscription = std::move(named.Value());
    return {};
}

inline Result<> SubscribeJob(Runtime& runtime, JobId id, std::string_view event, EntityId address) {
    runtime.jobs[id].event = event;
    return Listen(runtime, id, event, address,
                  [](Runtime& host, JobId self, const Job& job, const DataValue& data, EntityId target) {
                      const auto push = [&, cell = job.cell](lua_State* L) {
                          PushData(L, host, data, cell);
                          PushEntity(L, host, cell, target);
                      };
                      return CallJob(host, self, job, push) == JobResult::SaidStop;
                  });
}

} // namespace troupe::detail::lua
