#pragma once

#include "../../core/config.hpp"
#include "runtime.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The entries of the tables that bind troupe's functions, and the check of each call against its entry.
namespace troupe::detail::lua {

/// For a closure whose first upvalue is the box. Null once the host has closed.
inline Runtime* RuntimeInUpvalue(lua_State* L) noexcept {
    return static_cast<Runtime*>(static_cast<Box*>(lua_touserdata(L, lua_upvalueindex(1)))->vm);
}

/// What a signature says of how many arguments there may be.
struct Arity {
    enum class Rest : std::uint8_t { Nothing, Names, Any };

    constexpr explicit Arity(std::string_view signature) noexcept {
        const std::string_view parameters = signature.substr(0, signature.find(')'));
        for (const char c : parameters.substr(0, parameters.find("..."))) {
            named += c == ':' ? 1 : 0;
        }
        if (parameters.find("...") != std::string_view::npos) {
            rest = parameters.ends_with("...: string") ? Rest::Names : Rest::Any;
        }
    }

    int named = 0;
    Rest rest = Rest::Nothing;
};

/// A function for scripts, with its parameters and results as the definitions file gives them. One with no signature is
/// a metamethod or stands in for one of Lua's own, and its calls are not checked.
struct ApiFunction {
    /// What may come before the parameters: a clock's name, or the entity that an event is addressed to.
    enum class Prefix : std::uint8_t { Nothing, Clock, Address };

    /// Whether its first parameter names a kind of link.
    [[nodiscard]] bool TakesKind() const noexcept { return signature.starts_with("(kind: "); }

    const char* name;
    lua_CFunction function;
    std::string_view signature{};
    Prefix prefix = Prefix::Nothing;
    Arity arity{signature};
};

/// Whether a script chose the arguments of the running C function. A handler or a loop's body need not use them all.
inline bool IsCalledByScript(lua_State* L) noexcept {
    lua_Debug caller;
    if (lua_getstack(L, 1, &caller) == 0 || lua_getinfo(L, "Sn", &caller) == 0) {
        return false;
    }
    return *caller.what != 'C' || (caller.name != nullptr && std::string_view(caller.name).ends_with("pcall"));
}

/// Warns, once for each of troupe's functions, that the running one makes no use of an argument.
TROUPE_DETAIL_COLD inline void WarnOfArgument(Runtime& runtime, lua_State* L, std::string_view function, int number,
                                              std::string_view advice) noexcept {
    if (!IsCalledByScript(L) || !runtime.IsFirstWarningOf(function)) {
        return;
    }
    std::string place;
    lua_Debug frame;
    for (int level = 1; level < 8 && place.empty() && lua_getstack(L, level, &frame) != 0; ++level) {
        if (lua_getinfo(L, "Sl", &frame) != 0 && frame.currentline > 0 && std::string_view(frame.source) != OwnSource) {
            place = Join({frame.short_src, ":", std::to_string(frame.currentline), ": "});
        }
    }
    Warn({place, function, " ignores argument ", std::to_string(number), ". ", advice});
}

/// `self` is 1 for a method, and otherwise 0. A nil loses nothing, and so is not counted.
inline void CheckArity(lua_State* L, const ApiFunction& api, int self) noexcept {
    const bool beginsWithName = lua_type(L, self + 1) == LUA_TSTRING;
    const bool prefixed = api.prefix == (beginsWithName ? ApiFunction::Prefix::Clock : ApiFunction::Prefix::Address);
    const int top = lua_gettop(L);
    int extra = self + (prefixed ? 1 : 0) + api.arity.named + 1;
    while (extra <= top && api.arity.rest == Arity::Rest::Names && lua_type(L, extra) == LUA_TSTRING) {
        ++extra;
    }
    while (extra <= top && lua_isnil(L, extra)) {
        ++extra;
    }
    Runtime* const runtime = extra <= top ? RuntimeInUpvalue(L) : nullptr;
    if (runtime != nullptr && !runtime->HasWarnedOf(api.name)) {
        WarnOfArgument(*runtime, L, api.name, extra - self,
                       Join({"It takes ", api.signature.substr(0, api.signature.find(')') + 1), "."}));
    }
}

/// The upvalues of a `CallApi`: the box, the entry, and how many arguments certainly need no check.
inline constexpr int ApiUpvalues = 3;

/// Raises.
inline int CallApi(lua_State* L) {
    const ApiFunction& api = *static_cast<const ApiFunction*>(lua_touserdata(L, lua_upvalueindex(2)));
    const auto usual = static_cast<int>(lua_tointeger(L, lua_upvalueindex(3)));
    if (lua_gettop(L) > usual && api.arity.rest != Arity::Rest::Any) {
        CheckArity(L, api, usual - api.arity.named);
    }
    return api.function(L);
}

/// How a table's functions are called: as `table.Name()`, or with a `self` that their signatures leave out.
enum class CalledAs : std::uint8_t { Function, Method };

/// Adds the functions to the table on top. Raises.
inline void SetFunctions(lua_State* L, std::span<const ApiFunction> functions, CalledAs form) {
    for (const ApiFunction& each : functions) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        if (each.signature.empty()) {
            lua_pushcclosure(L, each.function, 1);
        } else {
            lua_pushlightuserdata(L, const_cast<ApiFunction*>(&each));
            lua_pushinteger(L, each.arity.named + (form == CalledAs::Method ? 1 : 0));
            lua_pushcclosure(L, &CallApi, ApiUpvalues);
        }
        lua_setfield(L, -2, each.name);
    }
}

} // namespace troupe::detail::lua
