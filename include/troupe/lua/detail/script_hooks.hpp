#pragma once

#include "../../core/detail/override.hpp"
#include "jobs.hpp"
#include "reference.hpp"
#include "runtime.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

// Each Lua script is a script type of the scene's, made at run time. So the scene's own rules give its hooks their
// order.
namespace troupe::detail::lua {

/// The first three are in the order of `Phase`.
inline constexpr const char* HookNames[] = {"OnFixedUpdate", "OnUpdate",  "OnLateUpdate", "OnCreate", "OnStart",
                                            "OnEnable",      "OnDisable", "OnDestroy",    "OnReload"};

/// Calls what `push(L)` pushes above `self`, unless that is nil. Returns whether the script is still going. `opened`
/// gains the jobs that it opens.
template <class Push>
bool CallOnSelf(Instance& script, JobList* opened, const Push& push) {
    Runtime& runtime = *script.file->runtime;
    if (!runtime.IsOpen() || script.stopped || !script.self) {
        return false;
    }
    const Override<SourceFile*> owning(runtime.owningFile, nullptr); // whichever file led to this
    const Override listing(runtime.opened, opened);
    const auto body = [&](lua_State* L) {
        Vm::Push(L, script.self.Slot());
        push(L);
        if (!lua_isnil(L, -1)) {
            lua_pushvalue(L, 1);
            lua_call(L, 1, 0);
        }
        lua_settop(L, 0);
    };
    if (!runtime.Run(body)) {
        StopScript(runtime, script);
    }
    return !script.stopped;
}

/// The script need not have the hook.
inline bool CallHook(Instance& script, const char* hook, JobList* opened = nullptr) {
    return CallOnSelf(script, opened, [hook](lua_State* L) { lua_getfield(L, 1, hook); });
}

/// Calls the constructor of the script's class, if any. Its properties then have their values again, even after an
/// error, since a level may have set those.
inline bool Construct(Instance& script, JobList* opened) {
    const SourceFile& file = *script.file;
    Runtime& runtime = *file.runtime;
    if (!file.constructor || !runtime.IsOpen() || !script.self) {
        return true;
    }
    const StackMark mark(runtime.current);
    const auto save = [&](lua_State* L) {
        Vm::Push(L, script.self.Slot());
        lua_createtable(L, 2 * static_cast<int>(file.defaults.AsObject().size()), 0);
        lua_Integer last = 0;
        for (const DataMember& property : file.defaults.AsObject()) {
            PushText(L, property.key);
            lua_pushvalue(L, -1);
            lua_rawseti(L, 2, ++last);
            lua_rawget(L, 1);
            lua_rawseti(L, 2, ++last);
        }
    };
    if (!runtime.Protect(save)) {
        return StopScript(runtime, script), false;
    }
    const bool going = CallOnSelf(script, opened, [&](lua_State* L) { Vm::Push(L, file.constructor.Slot()); });
    const Override<std::size_t> unlimited(runtime.memory->limit, 0);
    const auto restore = [](lua_State* L) {
        for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i += 2) {
            lua_rawgeti(L, 2, i + 1);
            lua_rawset(L, 1);
        }
    };
    runtime.Protect(restore, mark.First(), mark.First() + 1);
    return going && Scene::IsScriptAlive(script);
}

/// For a hook that runs again if it fails, and so would double its jobs.
inline bool CallOpeningHook(Instance& script, const char* hook, bool constructs = false) {
    JobList opened;
    const bool going = (!constructs || Construct(script, &opened)) && CallHook(script, hook, &opened);
    if (!going) {
        script.file->runtime->Cancel(opened);
    }
    return going;
}

/// Subscribes those of the host's event hooks that the script has and has not subscribed.
inline void SubscribeEventHooks(Instance& script) {
    Runtime& runtime = *script.file->runtime;
    for (std::size_t i = 0; runtime.IsOpen() && script.self && i < runtime.eventHooks.size(); ++i) {
        int name = 0;
        const auto find = [&](lua_State* L) {
            Vm::Push(L, script.self.Slot());
            if (lua_getfield(L, 1, runtime.eventHooks[i].method.c_str()) != LUA_TNIL) {
                PushText(L, runtime.eventHooks[i].method);
                name = runtime.Keep(L);
            }
            lua_settop(L, 0);
        };
        if ((script.eventHooks >> i & 1U) == 0 && runtime.Run(find) && name != 0) {
            Anchor method(runtime, name);
            if (Scene::IsScriptAlive(script)) {
                script.eventHooks |= std::uint64_t{1} << i;
                const Override<JobList*> listing(runtime.opened, nullptr); // whatever added this script
                const JobId id = OpenJob(runtime, &script, CellOf(runtime, script.GetScene()), std::move(method));
                runtime.jobs[id].isEventHook = runtime.jobs[id].mayLackMethod = true;
                SubscribeJob(runtime, id, runtime.eventHooks[i].event, script.GetEntity()).Value();
            }
        }
    }
}

inline void EndJobs(Instance& script) {
    script.file->runtime->Cancel(script.jobs);
    script.eventHooks = 0;
}

/// Tells the script's footprint of the references that `self` holds now.
inline void NoteReferences(Instance& script) noexcept {
    const Runtime& runtime = *script.file->runtime;
    lua_State* const L = runtime.current;
    if (!runtime.IsOpen() || !script.self || lua_checkstack(L, 4) == 0) {
        return;
    }
    const StackMark mark(L);
    Vm::Push(L, script.self.Slot());
    lua_pushnil(L);
    for (std::size_t count = 0; count < Footprint::MaxReferences && lua_next(L, -2) != 0; lua_pop(L, 1)) {
        if (const auto* const reference = HandleAt<Reference>(L, -1, runtime.referenceMeta)) {
            script.footprint.NoteReference(count++, reference);
        }
    }
}

inline void OnCreate(void* object) {
    Instance& script = *static_cast<Instance*>(object);
    SubscribeEventHooks(script);
    script.created = CallOpeningHook(script, "OnCreate", true);
}

inline void OnStart(void* object) {
    Instance& script = *static_cast<Instance*>(object);
    script.started = CallOpeningHook(script, "OnStart");
    NoteReferences(script);
}

/// A script that has stopped gets another chance in the scene's next run.
inline void OnDestroy(void* object) {
    Instance& script = *static_cast<Instance*>(object);
    CallHook(script, "OnDestroy");
    EndJobs(script);
    script.created = script.started = script.stopped = false;
}

/// One protected call serves all the scripts of a type. After an error, another takes up from the next script.
template <std::size_t PhaseNumber>
void UpdateAll(World& world, ScriptType& type, ScriptLoop& /*loop*/, Timestep dt) {
    const SourceFile& file = *static_cast<const SourceFile::Type&>(*type.hooks).file;
    Runtime& runtime = *file.runtime;
    RuntimeQuery query(world, type.pool, Owner::Disabled | Owner::Dormant);
    for (bool finished = false; !finished && runtime.IsOpen() && file.updates[PhaseNumber];) {
        Instance* running = nullptr;
        const auto body = [&](lua_State* L) {
            Vm::PushAnchors(L);
            lua_rawgeti(L, 1, file.updates[PhaseNumber].Slot());
            const auto seconds = static_cast<lua_Number>(dt.GetSeconds());
            while (query.Next()) {
                Instance& script = *static_cast<Instance*>(query.Address());
                if (TROUPE_DETAIL_USUALLY(!script.stopped)) {
                    static_cast<const Instance*>(query.Ahead(2))->footprint.Prefetch(script.footprint);
                    running = &script;
                    runtime.RenewBudget();
                    lua_pushvalue(L, 2);
                    lua_rawgeti(L, 1, script.self.Slot());
                    lua_pushnumber(L, seconds);
                    lua_call(L, 2, 0);
                }
            }
            finished = true;
            lua_settop(L, 0);
        };
        if (!runtime.Run(body)) {
            if (running == nullptr) {
                return runtime.Report();
            }
            StopScript(runtime, *running);
        }
    }
}

inline void MakeScriptType(const std::shared_ptr<SourceFile>& file, int order) {
    file->type = std::make_unique<SourceFile::Type>();
    SourceFile::Type& type = *file->type;
    type.file = file.get();
    type.link = [](void* script) noexcept -> ScriptLink& {
        return ScriptTraits<ScriptableEntity>::LinkOf(*static_cast<Instance*>(script));
    };
    type.onCreate = &OnCreate;
    type.onStart = &OnStart;
    type.onEnable = [](void* script) { CallHook(*static_cast<Instance*>(script), "OnEnable"); };
    type.onDisable = [](void* script) { CallHook(*static_cast<Instance*>(script), "OnDisable"); };
    type.onDestroy = &OnDestroy;
    type.update[0] = &UpdateAll<0>;
    type.update[1] = &UpdateAll<1>;
    type.update[2] = &UpdateAll<2>;
    type.order = order;
    type.copy = &Instance::Copy;
    type.info = {file->name, HashName(file->name), nullptr};
    type.component = componentTypeOf<Instance>;
    type.component.info = &type.info;
    TypeOperations& operations = type.description.internal;
    operations.info = &type.info;
    operations.component = &type.component;
    operations.script = &type;
    operations.destroy = type.component.destroy;
    operations.construct =
        Function<void(void*)>([weak = std::weak_ptr(file)](void* at) { ::new (at) Instance(weak.lock()); });
}

} // namespace troupe::detail::lua
