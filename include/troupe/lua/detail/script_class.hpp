#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "class_constructor.hpp"
#include "members.hpp"
#include "property_classes.hpp"
#include "runtime.hpp"
#include "script_hooks.hpp"
#include "self_metatable.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

// Taking the table that a file returned as a script's class.
namespace troupe::detail::lua {

/// What is wrong with the key and the value on top, if they are meant for a hook; or nothing. `hook` is set to that.
inline std::string CheckHook(const Runtime& runtime, std::string_view& hook) {
    const std::string_view key = TextAt(runtime.current, -2);
    const bool isFunction = lua_isfunction(runtime.current, -1);
    std::string bare(key);
    EraseIf(bare, [](char c) { return c == '_'; });
    for (std::size_t i = 0; i < std::size(HookNames) + runtime.eventHooks.size(); ++i) {
        hook = i < std::size(HookNames) ? HookNames[i] : runtime.eventHooks[i - std::size(HookNames)].method.c_str();
        if (key == hook ? !isFunction : isFunction && EqualIgnoringCase(bare, hook)) {
            return key == hook ? Join({hook, " must be a function."})
                               : Join({key, " would never be called. Spell it ", hook, "."});
        }
    }
    return {};
}

/// What is wrong with the hooks among the members at an absolute index, or nothing. A base may be a library's, with
/// names of its own. So what is wrong there is a warning, and only if the script lacks the hook.
inline std::string CheckHooks(const SourceFile& file, int members) {
    Runtime& runtime = *file.runtime;
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    std::string_view hook;
    for (lua_pushnil(L); lua_next(L, members) != 0; lua_pop(L, 1)) {
        if (std::string fault = CheckHook(runtime, hook); !fault.empty()) {
            return fault;
        }
    }
    const auto isDefined = [&] {
        const StackMark inner(L);
        lua_pushvalue(L, members);
        return MemberSearch(L, [&] { return TextAt(L, -2) == hook; }).All();
    };
    const auto warn = [&] {
        const std::string fault = CheckHook(runtime, hook);
        if (!fault.empty() && !isDefined() && runtime.IsFirstWarningOf(file.name + fault)) {
            Warn({file.name, ": in a base of this script, ", fault});
        }
        return false;
    };
    lua_pushvalue(L, members);
    MemberSearch(L, warn).Inherited();
    return {};
}

/// What is wrong with a script's declared properties, or nothing.
inline std::string ReadDefaults(Runtime& runtime, int index, DataValue& defaults) {
    DataReader reader(runtime, nullptr);
    defaults = reader.Read(index, nullptr, {nullptr, "Properties"});
    if (defaults.Is(DataValue::Kind::Null) || defaults == DataValue::List()) {
        defaults = DataValue::Object();
    }
    if (reader.findings.error) {
        return reader.Fault();
    }
    if (!defaults.Is(DataValue::Kind::Object) || defaults.Find("entity") != nullptr ||
        defaults.Find("scene") != nullptr) {
        return R"(Properties is a table of defaults by name, and no name is "entity" or "scene".)";
    }
    return reader.cell != nullptr ? "a property's default cannot be an entity. Use NoEntity." : "";
}

/// What is read from a script's class, in its order on the stack.
enum class ClassPart : std::uint8_t {
    Members = PhaseCount,
    Properties,
    Order,
    RunWhenPaused,
    RunInParallel,
    Constructor
};

/// Pushes each `ClassPart` of the class at index 1, after its update hooks. Returns the name of a constructor that
/// nothing will call, or null. Raises.
inline const char* PushClassParts(lua_State* L) {
    PushMembers(L, 1);
    for (std::size_t phase = 0; phase < PhaseCount; ++phase) {
        lua_getfield(L, -1, HookNames[phase]);
        lua_insert(L, -2);
    }
    for (const char* key : {"Properties", "Order", "RunWhenPaused", "RunInParallel"}) {
        lua_getfield(L, 1, key);
    }
    const char* const constructor = ConstructorName(L, 1);
    if (constructor != nullptr && !NeedsArguments(L, 1, constructor)) {
        return lua_getfield(L, 1, constructor), nullptr;
    }
    const bool hasOnCreate = lua_getfield(L, 1, "OnCreate") != LUA_TNIL;
    lua_pop(L, 1);
    lua_pushnil(L);
    return hasOnCreate ? nullptr : constructor;
}

/// Makes the value at an absolute index the file's class, for old instances too; or sets the fault, and changes
/// nothing.
inline bool AdoptClass(const std::shared_ptr<SourceFile>& file, int table) {
    Runtime& runtime = *file->runtime;
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    const auto at = [&](ClassPart part) { return mark.First() + static_cast<int>(part); };
    if (!IsDataTable(L, table)) {
        return runtime.SetFault("a script must end by returning its table."), false;
    }
    const char* uncalled = nullptr;
    if (!runtime.Run([&](lua_State* in) { uncalled = PushClassParts(in); }, table)) {
        return false;
    }
    DataValue defaults;
    std::string fault = CheckHooks(*file, at(ClassPart::Members));
    fault = fault.empty() ? ReadDefaults(runtime, at(ClassPart::Properties), defaults) : fault;
    const lua_Integer order = lua_tointeger(L, at(ClassPart::Order));
    if (fault.empty() && !lua_isnil(L, at(ClassPart::Order)) &&
        (lua_isinteger(L, at(ClassPart::Order)) == 0 || order != static_cast<int>(order))) {
        fault = "Order must be an integer of 32 bits.";
    }
    if (fault.empty() && lua_rawequal(L, table, at(ClassPart::Members)) == 0 && defaults.Find("class") != nullptr) {
        fault = R"(no property can be named "class", since this script's class library uses that name.)";
    }
    if (!fault.empty()) {
        runtime.SetFault(std::move(fault));
        return false;
    }
    if (!runtime.Run([&](lua_State* in) { SelfMetatable(in, runtime, defaults).Push(); }, table)) {
        return false;
    }
    const Override<std::size_t> unlimited(runtime.memory->limit, 0); // so that the change is whole
    int metatable = file->metatable.Slot();
    const auto point = [&](lua_State* in) {
        if (metatable == 0) {
            lua_newtable(in);
            metatable = runtime.Keep(in);
        }
        Vm::Push(in, metatable);
        CopyOver(in, 1, 2);
    };
    if (!runtime.Protect(point, -1)) {
        return false;
    }
    if (file->type == nullptr) {
        file->metatable = Anchor(runtime, metatable);
        MakeScriptType(file, static_cast<int>(order));
    }
    for (int phase = 0; phase < static_cast<int>(PhaseCount); ++phase) {
        file->updates[phase] =
            lua_isnil(L, mark.First() + phase) ? Anchor() : Anchor::Of(runtime, mark.First() + phase);
    }
    const int constructor = at(ClassPart::Constructor);
    file->constructor = lua_isnil(L, constructor) ? Anchor() : Anchor::Of(runtime, constructor);
    file->type->runWhenPaused = lua_toboolean(L, at(ClassPart::RunWhenPaused)) != 0;
    file->defaults = std::move(defaults);
    const int properties = at(ClassPart::Properties);
    file->classedDefaults = HoldsObjects(L, properties) ? Anchor::Of(runtime, properties) : Anchor();
    if (lua_toboolean(L, at(ClassPart::RunInParallel)) != 0 && runtime.IsFirstWarningOf(file->name + " in parallel")) {
        Warn({file->name, " sets RunInParallel, but a Lua script cannot run in parallel, since a Lua state serves one ",
              "thread. It runs as usual. Remove the setting, or write the script in C++."});
    }
    if (uncalled != nullptr && runtime.IsFirstWarningOf(file->name + uncalled)) {
        Warn({file->name, ": troupe does not call the constructor ", uncalled, ", since it takes arguments. Call self:",
              uncalled, "(...) from OnCreate, or use Properties in place of its parameters."});
    }
    return true;
}

} // namespace troupe::detail::lua
