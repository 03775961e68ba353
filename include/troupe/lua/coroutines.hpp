#pragma once

#include "jobs.hpp"

#include <string_view>

// A coroutine is a job that is resumed by a timer or a listener. Each wait arms one of those, and then yields.
namespace troupe::detail::lua {

inline void WaitForFrame(Runtime& runtime, JobId id);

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
    const ScriptLifecycle::InHook inHook(StateOf(*job->cell->scene).scripts);
    const StackMark mark(runtime.current);
    Vm::Push(runtime.current, job->callee.Slot()); // it may cancel itself
    int status = LUA_ERRRUN;
    if (!CanResume(thread)) {
        runtime.SetFault("a coroutine of StartCoroutine's was resumed or closed by a script. Leave it to troupe.");
    } else if (runtime.Protect(push) && lua_checkstack(thread, mark.Count()) != 0) {
        const int values = mark.Count() - 1;
        const bool fresh = lua_status(thread) == LUA_OK; // it holds its function and arguments
        lua_xmove(runtime.current, thread, values);
        job->running = true;
        job->since = job->cell->scene->GetTime();
        const Override running(runtime.runningJob, id);
        const Override owning(runtime.owningFile, job->file);
        status = runtime.Resume(thread, fresh ? lua_gettop(thread) - 1 : values);
    }
    if (job = FindJob(runtime, id); job != nullptr && status == LUA_YIELD) {
        job->running = false;
        if (!IsActive(*job)) { // a plain coroutine.yield
            WaitForFrame(runtime, id);
        }
    } else {
        runtime.Cancel(id);
    }
    if (status != LUA_OK && status != LUA_YIELD) {
        FailJob(runtime, id, script);
    }
}

/// One timer serves any number of frames in a row.
inline void WaitForFrame(Runtime& runtime, JobId id) {
    Job& waiting = runtime.jobs[id];
    if (waiting.everyFrame) {
        return;
    }
    Disarm(waiting);
    waiting.everyFrame = true;
    waiting.timer = StartTimer(waiting, 0, true, [host = runtime.shared_from_this(), id] {
        if (Job* const job = FindJob(*host, id); job != nullptr && !job->running && !IsHeldBack(*job)) {
            ResumeJob(*host, id,
                      [dt = job->cell->scene->GetTime() - job->since](lua_State* L) { lua_pushnumber(L, dt); });
        }
    });
}

inline void WaitForTime(Runtime& runtime, JobId id, double seconds) {
    Job& waiting = runtime.jobs[id];
    Disarm(waiting);
    waiting.timer = StartTimer(waiting, seconds, false, [host = runtime.shared_from_this(), id] {
        if (const Job* const job = FindJob(*host, id)) {
            IsHeldBack(*job) ? WaitForFrame(*host, id) : ResumeJob(*host, id, [](lua_State*) {});
        }
    });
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
