#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../snapshot/detail/listener_pins.hpp"
#include "jobs.hpp"
#include "task_waiter.hpp"

#include <string_view>
#include <utility>
#include <vector>

// A coroutine is a job that is resumed by a timer or a listener. Each wait arms one of those, and then yields.
namespace troupe::detail::lua {

inline void WaitForFrame(Runtime& runtime, JobId id);
inline void FailCoroutine(Runtime& runtime, JobId id, Instance* script, Callee callee);

inline void Disarm(Job& job) {
    job.everyFrame = false;
    job.timer.Cancel();
    job.subscription.Cancel();
}

/// A script can get at the thread by `coroutine.running`, and may have left it running or dead.
inline bool CanResume(lua_State* thread) noexcept {
    lua_Debug frame;
    return lua_status(thread) == LUA_YIELD ||
           (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &frame) == 0 && lua_gettop(thread) != 0);
}

/// Resumes it with what `push(L)` pushes, which may raise. The scene is deferring.
template <class Push>
void ResumeJob(Runtime& runtime, JobId id, const Push& push) {
    Job* job = FindJob(runtime, id);
    Instance* const script = job->script;
    lua_State* const thread = job->thread;
    const Callee callee = job->began;
    const InHook inHook(StateOf(*job->cell->scene).hookDepth);
    const StackMark mark(runtime.current);
    Vm::Push(runtime.current, job->threadAnchor.Slot()); // it may cancel itself
    int status = LUA_ERRRUN;
    const bool fresh = lua_status(thread) == LUA_OK; // it holds its function and arguments
    JobList opened;
    if (!CanResume(thread)) {
        runtime.SetFault("a coroutine of StartCoroutine's was resumed or closed by a script. Leave it to troupe.");
    } else if (runtime.Protect(push) && lua_checkstack(thread, mark.Count()) != 0) {
        const int values = mark.Count() - 1;
        lua_xmove(runtime.current, thread, values);
        job->running = true;
        job->since = TimeOf(*job);
        const Override running(runtime.runningJob, id);
        const Override owning(runtime.owningFile, job->file);
        const Override<JobList*> listing(runtime.opened, &opened);
        status = runtime.Resume(thread, fresh ? lua_gettop(thread) - 1 : values);
    }
    for (const JobId child : opened) {
        if (job = FindJob(runtime, id); job != nullptr && script != nullptr) {
            ListJob(runtime, job->opened, child);
        }
        if (fresh && runtime.opened != nullptr) { // it ran as a part of whatever started it
            ListJob(runtime, *runtime.opened, child);
        }
    }
    if (status != LUA_OK && status != LUA_YIELD) {
        FailCoroutine(runtime, id, script, callee);
    } else if (job = FindJob(runtime, id); job != nullptr && status == LUA_YIELD) {
        job->running = false;
        if (!IsActive(*job)) { // a plain coroutine.yield
            WaitForFrame(runtime, id);
        }
    } else {
        runtime.Cancel(id);
    }
}

/// Gives it a new thread, and runs that up to its first wait. The scene is deferring.
inline void BeginCoroutine(Runtime& runtime, JobId id) {
    Job& job = runtime.jobs[id];
    Disarm(job);
    job.running = true; // looking up the method may run Lua
    Instance* const script = job.script;
    const InHook inHook(StateOf(*job.cell->scene).hookDepth);
    lua_State* thread = nullptr;
    int slot = 0;
    Callee callee = Callee::Function;
    const auto make = [&, function = job.callee.Slot(), list = job.arguments.Slot(),
                       count = job.argumentCount](lua_State* L) {
        Vm::Push(L, list);
        RequireCallee(L, callee = PushCallee(L, function, script));
        luaL_checkstack(L, count + LUA_MINSTACK, "too many arguments");
        for (int i = 1; i <= count; ++i) {
            lua_rawgeti(L, 1, i);
        }
        thread = lua_newthread(L);
        slot = runtime.Keep(L);
        if (lua_checkstack(thread, lua_gettop(L)) == 0) {
            luaL_error(L, "too many arguments");
        }
        lua_xmove(L, thread, lua_gettop(L) - 1);
        lua_settop(L, 0);
    };
    const bool made = runtime.Run(make);
    Anchor anchor(runtime, slot);
    if (!made) {
        FailCoroutine(runtime, id, script, callee);
    } else if (Job* const living = FindJob(runtime, id)) {
        living->threadAnchor = std::move(anchor);
        living->thread = thread;
        living->began = callee;
        ResumeJob(runtime, id, [](lua_State*) {});
    }
}

/// A thread that has failed cannot go on, so once its script is mended it begins again.
inline void FailCoroutine(Runtime& runtime, JobId id, Instance* script, Callee callee) {
    if (!FailJob(runtime, id, script, callee)) {
        return runtime.Cancel(id);
    }
    Job& failed = runtime.jobs[id];
    runtime.Cancel(failed.opened); // or the next try would double them
    Disarm(failed);
    failed.running = false;
    failed.timer = StartTimer(failed, 0, true, [link = JobLink(runtime, id)] {
        if (const Job* const job = link.Find(); job != nullptr && !IsHeldBack(*job)) {
            BeginCoroutine(link.Host(), link.Id());
        }
    });
}

/// One timer serves any number of frames in a row.
inline void WaitForFrame(Runtime& runtime, JobId id) {
    Job& waiting = runtime.jobs[id];
    if (waiting.everyFrame) {
        return;
    }
    Disarm(waiting);
    waiting.everyFrame = true;
    waiting.timer = StartTimer(waiting, 0, true, [link = JobLink(runtime, id)] {
        if (Job* const job = link.Find(); job != nullptr && !job->running && !IsHeldBack(*job)) {
            ResumeJob(link.Host(), link.Id(),
                      [dt = TimeOf(*job) - job->since](lua_State* L) { lua_pushnumber(L, dt); });
        }
    });
}

inline void WaitForTime(Runtime& runtime, JobId id, double seconds) {
    Job& waiting = runtime.jobs[id];
    Disarm(waiting);
    waiting.timer = StartTimer(waiting, seconds, false, [link = JobLink(runtime, id)] {
        if (const Job* const job = link.Find()) {
            IsHeldBack(*job) ? WaitForFrame(link.Host(), link.Id())
                             : ResumeJob(link.Host(), link.Id(), [](lua_State*) {});
        }
    });
}

/// For another job that is active.
inline void WaitForEnd(Runtime& runtime, JobId id, JobId awaited) {
    Job& waiting = runtime.jobs[id];
    Disarm(waiting);
    auto look = [link = JobLink(runtime, id), awaited] {
        Job* const job = link.Find();
        const Job* const other = FindJob(link.Host(), awaited);
        if (job == nullptr || (other != nullptr && IsActive(*other))) {
            return false;
        }
        if (IsHeldBack(*job)) {
            return true;
        }
        Disarm(*job);
        ResumeJob(link.Host(), link.Id(), [](lua_State*) {});
        return false;
    };
    TaskRef waiter = TaskWaiter<decltype(look)>::Start(OwnerOf(waiting), waiting.clock, std::move(look));
    waiting.timer = TaskHandle(waiter);
    waiting.isEffect ? void(waiting.timer.MarkAsEffect()) : void();
    // A snapshot keeps a listener's closure past its entity's death, so another `JobLink` has to tell of that.
    const Listener* const listener = ListenerIn(runtime.jobs[awaited].subscription);
    const EntityId address = listener != nullptr ? ListenerPins::EntityOf(*listener) : EntityId();
    if (Scene& scene = *waiting.cell->scene; runtime.jobs[awaited].cell == waiting.cell &&
                                             runtime.jobs[awaited].thread == nullptr &&
                                             scene.GetRegistry().IsAlive(address)) {
        waiting.subscription = scene.GetEvents().Subscribe<Scene::LifecycleEvent>(
            address, [link = JobLink(runtime, awaited)](const Scene::LifecycleEvent&) {});
    }
    std::vector<TaskRef>& waiters = runtime.jobs[awaited].waiters;
    if (waiters.size() == waiters.capacity()) { // those that were cancelled do not pile up
        EraseIf(waiters, [](const TaskRef& old) { return old.Get() == nullptr; });
        waiters.reserve(2 * waiters.size());
    }
    waiters.push_back(std::move(waiter));
}

inline Result<> WaitForNamed(Runtime& runtime, JobId id, std::string_view event, EntityId address) {
    Disarm(runtime.jobs[id]);
    return Listen(runtime, id, event, address,
                  [](Runtime& host, JobId self, const Job& job, const DataValue& data, EntityId target) {
                      Disarm(host.jobs[self]);
                      ResumeJob(host, self, [&, cell = job.cell](lua_State* L) {
                          PushData(L, host, data, cell);
                          PushEntity(L, host, cell, target);
                      });
                      return false;
                  });
}

} // namespace troupe::detail::lua
