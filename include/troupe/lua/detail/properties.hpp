#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/text.hpp"
#include "../../reflect/detail/settings.hpp"
#include "property_classes.hpp"
#include "runtime.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A script's `self` holds the value of each property, and its `Instance` the settings that those came from. A script
// writes to `self` unobserved, so it has set a property if the two are found to differ.
namespace troupe::detail::lua {

/// The bits in `Instance::setInSelf`.
inline constexpr std::size_t MaxSetInSelf = 64;

/// For the property at a place among the defaults.
inline bool IsSetInSelf(const Instance& script, std::size_t place) noexcept {
    return place < MaxSetInSelf && (script.setInSelf >> place & 1U) != 0;
}

/// Reads the value that `push(L)` leaves on top.
template <class Push>
Result<DataValue> ReadPushed(Runtime& runtime, SceneCell* cell, std::string_view key, const Push& push) {
    const StackMark mark(runtime.current);
    if (!runtime.Protect(push)) {
        return runtime.Failure();
    }
    DataReader reader(runtime, cell);
    DataValue value = reader.Read(-1, nullptr, {nullptr, key});
    return reader.findings.error ? Result<DataValue>(*reader.findings.error) : Result<DataValue>(std::move(value));
}

inline Result<DataValue> ReadProperty(const Instance& script, SceneCell* cell, std::string_view key) {
    return ReadPushed(*script.file->runtime, cell, key, [&](lua_State* L) {
        Vm::Push(L, script.self.Slot());
        PushText(L, key);
        lua_rawget(L, 1);
    });
}

/// Replaces the value on top with what of it is data: in a table, no function, and no table a second time. The table
/// at `seen` has those that were met. Raises.
inline void KeepOnlyData(lua_State* L, Runtime& runtime, SceneCell* cell, int seen, std::size_t depth) {
    luaL_checkstack(L, 8, nullptr);
    const int value = lua_gettop(L);
    if (!IsDataTable(L, value) || runtime.instances.contains(lua_topointer(L, value))) {
        DataReader reader(runtime, cell);
        (void)reader.Read(value, nullptr, {});
        if (reader.findings.error) {
            lua_pushnil(L);
            lua_replace(L, value);
        }
        return;
    }
    if (lua_rawgetp(L, seen, lua_topointer(L, value)) == LUA_TNIL && depth < MaxTableDepth) {
        lua_pushboolean(L, 1);
        lua_rawsetp(L, seen, lua_topointer(L, value));
        lua_newtable(L);
        for (lua_pushnil(L); lua_next(L, value) != 0;) {
            KeepOnlyData(L, runtime, cell, seen, depth + 1);
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, value + 2);
        }
    } else {
        lua_pushnil(L);
    }
    lua_replace(L, value);
    lua_settop(L, value);
}

/// For a property that the script has spoiled, as by putting a function in its table.
inline Result<DataValue> SalvageProperty(const Instance& script, SceneCell* cell, std::string_view key) {
    Runtime& runtime = *script.file->runtime;
    return ReadPushed(runtime, cell, key, [&](lua_State* L) {
        lua_newtable(L);
        Vm::Push(L, script.self.Slot());
        PushText(L, key);
        lua_rawget(L, 2);
        KeepOnlyData(L, runtime, cell, 1, 0);
    });
}

/// With `keepOwn`, a field that `self` has already stays. Sets the fault on a failure.
inline bool WriteProperty(const Instance& script, SceneCell* cell, std::string_view key, const DataValue& value,
                          bool keepOwn = false) {
    Runtime& runtime = *script.file->runtime;
    return runtime.Protect([&](lua_State* L) {
        Vm::Push(L, script.self.Slot());
        PushText(L, key);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) == LUA_TNIL || !keepOwn) {
            lua_pop(L, 1);
            PushProperty(L, *script.file, value, cell);
            lua_rawset(L, 1);
        }
        lua_settop(L, 0);
    });
}

/// Brings `self` up to date with its settings and defaults, which were `oldSettings` and `oldDefaults`. A property
/// whose value is as it was is left alone, so that a table keeps its identity and its metatable. So is one of `spared`.
inline bool UpdateProperties(Instance& script, SceneCell* cell, Settings& oldSettings, const DataValue& oldDefaults,
                             const std::vector<std::string>& spared = {}) {
    bool done = true;
    for (const DataMember& old : oldDefaults.AsObject()) {
        if (script.file->defaults.Find(old.key) == nullptr) {
            done = WriteProperty(script, cell, old.key, {}) && done;
        }
    }
    for (const DataMember& declared : script.file->defaults.AsObject()) {
        DataValue scratch;
        DataValue oldScratch;
        const Setting* const setting = FindSetting(script.settings, declared.key);
        const DataValue& value = PropertyValue(setting, declared.value, scratch);
        const DataValue* const old = oldDefaults.Find(declared.key);
        if (old == nullptr || (!Contains(spared, declared.key) &&
                               PropertyValue(FindSetting(oldSettings, declared.key), *old, oldScratch) != value)) {
            done = WriteProperty(script, cell, declared.key, value, old == nullptr && setting == nullptr) && done;
        }
    }
    return done;
}

/// Sets a property to the value that `self` has, whatever its type.
inline void SetToLiveValue(Instance& script, const DataMember& declared, const DataValue& live) {
    Setting* const old = FindSetting(script.settings, declared.key);
    (old != nullptr ? *old : script.settings.emplace_back()) =
        Setting{declared.key, live, FitsProperty(declared.value, live) ? Setting::Form::Whole : Setting::Form::Stray};
}

/// Brings the settings up to date with the property at a place among `defaults`, which now has the value `live`.
inline void NoteLiveValue(Instance& script, SceneCell* cell, const DataValue& defaults, std::size_t place,
                          const DataValue& live) {
    const DataMember& declared = defaults.AsObject()[place];
    if (IsSetInSelf(script, place)) {
        script.setInSelf &= ~(std::uint64_t{1} << place);
        return SetToLiveValue(script, declared, live);
    }
    const Setting* const setting = FindSetting(script.settings, declared.key);
    DataValue scratch;
    const DataValue& given = PropertyValue(setting, declared.value, scratch);
    if (given == live) {
        return;
    }
    // Lua tells fewer things apart than data does, such as an empty list and an empty object.
    Runtime& runtime = *script.file->runtime;
    const Result<DataValue> held =
        ReadPushed(runtime, cell, declared.key, [&](lua_State* L) { PushData(L, runtime, given, cell); });
    std::optional<DataValue> change = ChangesFrom(held ? held.Value() : given, live);
    if (!change) {
        return;
    }
    const bool isWhole =
        setting != nullptr && setting->form != Setting::Form::Partial && IsInUse(*setting, declared.value);
    if (isWhole || !FitsProperty(declared.value, live)) {
        SetToLiveValue(script, declared, live);
    } else {
        ChangeProperty(script.settings, declared, std::move(*change));
    }
}

/// Adds a message for each setting that a change of its property's type has put out of use. There is one for a property
/// in each version of a file.
inline void ListMisfits(SourceFile& file, Entity entity, const Settings& settings, std::vector<std::string>& messages) {
    for (const Setting& setting : settings) {
        const DataValue* const usual = file.defaults.Find(setting.key);
        if (usual != nullptr && !IsInUse(setting, *usual) && !Contains(file.misfits, setting.key)) {
            file.misfits.push_back(setting.key);
            messages.push_back(
                Join({"the property ", Quote(setting.key), " is now ", DescribeProperty(*usual), ", but ",
                      WorldOf(entity.GetScene().GetRegistry()).checks.Describe(entity), " sets it to ",
                      DataValue::Describe(setting.value.GetKind()),
                      ". Each such value is kept and saved, and its script has the default. A file that holds one ",
                      "will not load, so set the property again, or change its type back."}));
        }
    }
}

inline void ReportMisfits(const SourceFile& file, std::vector<std::string>& messages) {
    for (std::string& message : messages) {
        file.runtime->SetFault(std::move(message));
        file.runtime->fault.file = file.name;
        file.runtime->Report();
    }
}

} // namespace troupe::detail::lua
