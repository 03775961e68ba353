#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../reflect/detail/prefab_origins.hpp"
#include "awaited_scripts.hpp"
#include "properties.hpp"
#include "runtime.hpp"
#include "script_hooks.hpp"
#include "source_files.hpp"
#include "table_names.hpp"
#include "values.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Gives a script the properties that it would have if its scene were saved with the old file, and loaded with the new.
inline void RenewProperties(Instance& script, SceneCell* cell, const DataValue& oldDefaults,
                            const PrefabOrigins& origins, std::vector<std::string>& messages) {
    const DataValue& defaults = script.file->defaults;
    const auto keepsType = [&](const std::string& key) {
        const DataValue* const now = defaults.Find(key);
        const DataValue* const old = oldDefaults.Find(key);
        return now != nullptr && old != nullptr && DescribeProperty(*now) == DescribeProperty(*old);
    };
    std::vector<std::string> notData; // only the script can have made them so
    for (std::size_t i = 0; i < oldDefaults.AsObject().size(); ++i) {
        const DataMember& old = oldDefaults.AsObject()[i];
        Result<DataValue> live = ReadProperty(script, cell, old.key);
        if (!live) {
            live = SalvageProperty(script, cell, old.key);
            if (keepsType(old.key)) {
                notData.push_back(old.key);
            }
        }
        if (live) {
            NoteLiveValue(script, cell, oldDefaults, i, live.Value());
        } else if (IsSetInSelf(script, i) && !keepsType(old.key)) {
            messages.push_back(Join({"the value of ", Quote(old.key), " cannot be kept: ", live.Error().ToString()}));
        }
    }
    script.setInSelf = 0;
    Settings oldSettings = script.settings;
    for (Setting& setting : script.settings) {
        if (setting.form == Setting::Form::Stray && defaults.Find(setting.key) != nullptr &&
            FitsProperty(DefaultOf(defaults, setting.key), setting.value)) {
            setting.form = Setting::Form::Whole;
        }
    }
    EraseIf(script.settings,
            [&](const Setting& setting) { return setting.form == Setting::Form::Stray && !keepsType(setting.key); });
    origins.Conform(script.GetEntity(), script.file->name, script.settings, oldDefaults);
    UpdateProperties(script, cell, oldSettings, oldDefaults, notData);
}

/// Takes a script up again if it had stopped, and tells it of the reload.
inline void RenewHooks(Instance& script) {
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

/// Goes through the scripts of a file that one scene has, in the order in which they run.
template <class Visit>
void ForEachInstance(const SourceFile& file, const Scene* scene, const Visit& visit) {
    World& world = WorldOf(scene->GetRegistry());
    for (RuntimeQuery query(world, world.pools.Assure(file.type->component)); query.Next();) {
        if (Instance& script = *static_cast<Instance*>(query.Address()); script.self) {
            visit(script);
        }
    }
}

/// Every script has its new properties before any of the game's code runs, since that may read or copy any of them.
inline void RenewAll(SourceFile& file, const DataValue& oldDefaults) {
    Runtime& runtime = *file.runtime;
    Buffer<const Scene*> scenes(globalHeap);
    std::vector<std::string> misfits;
    file.misfits.clear();
    for (const auto& [scene, link] : runtime.scenes) {
        if (link.types.contains(&file)) {
            scenes.Push(scene);
            const Override<std::size_t> unlimited(runtime.memory->limit, 0); // so that the change is whole
            SceneCell* const cell = link.cell;
            const PrefabOrigins origins(*cell->scene);
            ForEachInstance(file, scene, [&](Instance& script) {
                RenewProperties(script, cell, oldDefaults, origins, misfits);
                ListMisfits(file, script.GetEntity(), script.settings, misfits);
            });
        }
    }
    ReportMisfits(file, misfits);
    for (const Scene* scene : scenes) {
        if (runtime.scenes.contains(scene) && runtime.scenes[scene].types.contains(&file)) {
            ForEachInstance(file, scene, RenewHooks);
        }
    }
}

/// Lists a file before those that required it, last first.
inline void ListUsers(Runtime& runtime, const std::shared_ptr<SourceFile>& file, Buffer<const SourceFile*>& seen,
                      std::vector<std::shared_ptr<SourceFile>>& list) {
    if (!Contains(seen, file.get())) {
        seen.Push(file.get());
        for (const std::string& user : file->users) {
            ListUsers(runtime, runtime.files[user], seen, list);
        }
        list.push_back(file);
    }
}

inline bool ReloadOne(const std::shared_ptr<SourceFile>& file) {
    const DataValue oldDefaults = file->defaults;
    TableNames(*file->runtime).Remember();
    const bool ran = RunFile(file);
    file->version += ran ? 1U : 0U;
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
    Buffer<const SourceFile*> seen(globalHeap);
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
    return reloaded + SupplyAwaited(runtime, reloaded != 0);
}

} // namespace troupe::detail::lua
