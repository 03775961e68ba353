#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/settings.hpp"
#include "handles.hpp"
#include "jobs.hpp"
#include "runtime.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a host has in one scene, as snapshots and saved games need it.
namespace troupe::detail::lua {

/// In no particular order.
inline std::vector<Instance*> ScriptsIn(const Runtime& runtime, const SceneCell& cell) {
    std::vector<Instance*> scripts;
    for (const auto& [self, script] : runtime.instances) {
        Scene::IsScriptAlive(*script) && &script->GetScene() == cell.scene ? scripts.push_back(script) : void();
    }
    return scripts;
}

/// Whether the entity keeps a script whose file is missing.
inline bool Awaits(Entity entity, std::string_view name) {
    const auto* const kept = entity.IsAlive() ? entity.TryGetComponent<const KeptParts>() : nullptr;
    bool awaits = false;
    for (std::size_t i = 0; kept != nullptr && i < kept->parts.size(); ++i) {
        awaits = awaits || (kept->parts[i].name == name && IsAwaitedScript(kept->parts[i]));
    }
    return awaits;
}

/// Calls `visit(id, job)` for each of a list that is part of the game's state, oldest first.
template <class Visit>
void ForEachGameJob(Runtime& runtime, const JobList& jobs, const Visit& visit) {
    for (const JobId id : jobs) {
        Job* const job = FindJob(runtime, id);
        job != nullptr&& IsActive(*job) && !job->isEffect ? visit(id, *job) : void();
    }
}

inline bool IsCoroutine(const Job& job) noexcept {
    return job.thread != nullptr || (job.event.empty() && job.subscription.IsActive());
}

/// For a message.
inline std::string NameScript(const SceneCell& cell, EntityId entity, std::string_view script) {
    return Join({"the ", script, " of ", Describe(cell, entity)});
}

inline std::string NameOwnerOf(const Job& job) {
    return job.script != nullptr ? NameScript(*job.cell, job.script->GetEntity(), job.script->file->name)
           : job.file != nullptr ? Join({"the scene, for ", job.file->name})
                                 : "the scene";
}

/// A job's method, or where its function is defined.
inline std::string NameCallee(const Runtime& runtime, const Job& job) {
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    Vm::Push(L, job.callee.Slot());
    if (!lua_isfunction(L, -1)) {
        return std::string(TextAt(L, -1));
    }
    lua_Debug function;
    lua_getinfo(L, ">S", &function);
    return Join({"the function at ", Legible(function.short_src), ":", std::to_string(function.linedefined)});
}

inline constexpr std::string_view EffectAdvice = "; or if it is only for show, call MarkAsEffect on its task.";

/// `verb` is "rewound" or "saved".
inline DataError RefuseCoroutine(const Runtime& runtime, const Job& job, std::string_view verb) {
    return {"", 0, NameOwnerOf(job),
            Join({"a coroutine is running ", NameCallee(runtime, job), ", and cannot be ", verb,
                  ". Use timers, with their state in self", EffectAdvice})};
}

/// What has to wait until the scene is whole, since it runs the game's code.
struct Aftermath {
    std::vector<std::string> messages;                     ///< For `onError`.
    std::vector<std::pair<EntityId, std::string>> renewed; ///< Scripts whose code is newer than their state.
};

/// Ends the jobs that were set aside, and whose scripts have not come back.
inline void EndSpared(SceneLink& link) {
    for (const SparedJob& spared : std::exchange(link.spared, {})) {
        spared.job.WakeWaiters();
        spared.job.timer.Cancel();
    }
}

/// Ends the scene's own jobs, apart from its effects and those that `stays(id)`.
template <class Stays>
void EndSceneJobs(Runtime& runtime, SceneLink& link, const Stays& stays) {
    EraseIf(link.jobs, [&](JobId id) {
        const Job* const job = FindJob(runtime, id);
        return job == nullptr || (!job->isEffect && !stays(id) && (runtime.Cancel(id), true));
    });
}

} // namespace troupe::detail::lua
