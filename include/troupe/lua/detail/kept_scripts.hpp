#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/settings.hpp"
#include "handles.hpp"
#include "runtime.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The settings of a script that is not on its entity, which are among the entity's `KeptParts`.
namespace troupe::detail::lua {

inline void KeepSettings(Entity entity, std::string_view name, Settings settings, bool wasRemoved) {
    Part part{std::string(name), nullptr, nullptr, true, wasRemoved};
    StoreSettings(part, std::move(settings));
    entity.GetOrAddComponent<KeptParts>().parts.push_back(std::move(part));
}

/// For a script whose file is missing. `SupplyAwaited` adds it.
inline void AwaitScript(Runtime& runtime, Entity entity, std::string_view name, Settings settings) {
    KeepSettings(entity, name, std::move(settings), false);
    if (runtime.IsOpen() && CellOf(runtime, entity.GetScene()) != nullptr) {
        runtime.awaited[std::string(name)];
    }
}

/// For what `Runtime::awaited` has for a script.
inline bool IsStillBroken(const std::shared_ptr<SourceFile>& tried) noexcept {
    return tried != nullptr && tried->type == nullptr;
}

/// For a script that is about to be removed: unknown data returns if it is added again.
inline void KeepUnknownSettings(const Instance& script, Entity entity) {
    Settings unknown;
    for (const Setting& setting : script.settings) {
        if (script.file->defaults.Find(setting.key) == nullptr) {
            unknown.push_back(setting);
        }
    }
    if (!unknown.empty() && !entity.IsBeingDestroyed()) {
        KeepSettings(entity, script.file->name, std::move(unknown), true);
    }
}

/// Moves what is kept for a script into its new settings, wherever those are silent. `file` is null if it is missing.
inline void TakeKeptSettings(KeptParts& kept, std::string_view name, const SourceFile* file, Settings& settings) {
    const auto isWanted = [name](const Part& part) { return part.name == name && MayHoldSettings(part); };
    for (const Part& part : kept.parts) {
        const MemberFinder given(settings);
        for (Setting& setting : isWanted(part) ? SettingsOf(part) : Settings()) {
            const bool wentWithScript =
                part.hasUnknown && file != nullptr && file->defaults.Find(setting.key) != nullptr;
            if (given.Find(setting.key) == Absent && !wentWithScript) {
                settings.push_back(std::move(setting));
            }
        }
    }
    EraseIf(kept.parts, isWanted);
}

} // namespace troupe::detail::lua
