#pragma once

#include "../../core/detail/contains.hpp"
#include "runtime.hpp"
#include "script_hooks.hpp"
#include "source_files.hpp"
#include "values.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Whether a property was declared before, with the type that it has now.
inline bool IsUnchanged(const DataMember& property, const DataValue& oldDefaults) noexcept {
    const DataValue* const old = oldDefaults.Find(property.key);
    const auto isTable = [](const DataValue& value) { return value.GetKind() >= DataValue::Kind::List; };
    return old != nullptr &&
           (old->GetKind() == property.value.GetKind() || (old->IsNumber() && property.value.IsNumber()) ||
            (isTable(*old) && isTable(property.value)));
}

/// Gives a script the properties that are new to it or of a new type, and takes it up again if it had stopped.
inline void Renew(Instance& script, const DataValue& oldDefaults) {
    Runtime& runtime = *script.file->runtime;
    const DataValue::Object& defaults = script.file->defaults.AsObject();
    runtime.Protect([&](lua_State* L) {
        Vm::Push(L, script.self.Slot());
        for (const DataMember& property : defaults) {
            PushText(L, property.key);
            lua_pushvalue(L, -1);
            const bool isOwn = lua_rawget(L, 1) != LUA_TNIL && oldDefaults.Find(property.key) == nullptr;
            if (!isOwn && !IsUnchanged(property, oldDefaults)) {
                lua_pop(L, 1);
                PushData(L, runtime, property.value, nullptr);
                lua_rawset(L, 1);
            }
            lua_settop(L, 1);
        }
        lua_settop(L, 0);
    });
    const ScriptLink& link = ScriptTraits<ScriptableEntity>::LinkOf(script);
    const InHook inHook(StateOf(script.GetScene()).hookDepth);
    const bool wasStopped = std::exchange(script.stopped, false);
    if (wasStopped && link.Is(ScriptLink::Created) && !script.created) {
        EndJobs(script); // its OnCreate starts afresh
        OnCreate(&script);
    } else if (link.Is(ScriptLink::Created)) {
        SubscribeEventHooks(script);
    }
    if (wasStopped && link.Is(ScriptLink::Started) && !script.started) {
        OnStart(&script);
    }
    if (link.Is(ScriptLink::Created)) {
        CallHook(script, "OnReload");
    }
}

/// In the order in which they run, scene by scene.
inline void RenewAll(const SourceFile& file, const DataValue& oldDefaults) {
    Runtime& runtime = *file.runtime;
    std::vector<const Scene*> scenes;
    scenes.reserve(runtime.scenes.size());
    for (const auto& [scene, link] : runtime.scenes) {
        scenes.push_back(scene);
    }
    for (const Scene* scene : scenes) {
        World* const world = runtime.scenes.contains(scene) ? &WorldOf(scene->GetRegistry()) : nullptr;
        if (world == nullptr || !runtime.scenes[scene].types.contains(&file)) {
            continue;
        }
        for (RuntimeQuery query(*world, world->pools.Assure(file.type->component)); query.Next();) {
            if (Instance& script = *static_cast<Instance*>(query.Address()); script.self) {
                Renew(script, oldDefaults);
            }
        }
    }
}

/// Lists a file before those that required it, last first.
inline void ListUsers(Runtime& runtime, const std::shared_ptr<SourceFile>& file, std::vector<const SourceFile*>& seen,
                      std::vector<std::shared_ptr<SourceFile>>& list) {
    if (!Contains(seen, file.get())) {
        seen.push_back(file.get());
        for (const std::string& user : file->users) {
            ListUsers(runtime, runtime.files[user], seen, list);
        }
        list.push_back(file);
    }
}

inline bool ReloadOne(const std::shared_ptr<SourceFile>& file) {
    const DataValue oldDefaults = file->defaults;
    const bool ran = RunFile(file);
    if (ran && file->type != nullptr) {
        RenewAll(*file, oldDefaults);
    }
    return ran;
}

/// Runs a file's new text, and then the files that required it, so that they hold its new value. A fault in one of
/// those is reported; one in this file is returned.
inline Result<> Reload(const std::shared_ptr<SourceFile>& file) {
    Runtime& runtime = *file->runtime;
    if (!ReloadOne(file)) {
        return runtime.Failure();
    }
    std::vector<const SourceFile*> seen;
    std::vector<std::shared_ptr<SourceFile>> users;
    ListUsers(runtime, file, seen, users);
    for (std::size_t i = users.size() - 1; i-- != 0;) {
        if (!users[i]->loading && !ReloadOne(users[i])) {
            runtime.Report();
        }
    }
    return {};
}

inline std::size_t ReloadChanged(Runtime& runtime) {
    std::size_t reloaded = 0;
    for (const auto& [name, file] : runtime.files) { // a map, so files that are added meanwhile disturb nothing
        if (Refresh(*file) || (!file->missing.empty() && !file->loading && Exists(runtime, file->missing))) {
            Reload(file) ? void(++reloaded) : runtime.Report();
        }
    }
    return reloaded;
}

} // namespace troupe::detail::lua
