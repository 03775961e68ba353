#pragma once

#include "../../core/detail/signature.hpp"
#include "call.hpp"
#include "marshal.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

// The game's own functions, for Lua to call.
namespace troupe::detail::lua {

template <class T>
int ReturnValue(Call& call, T&& value) {
    return Marshal(call.runtime).Push(std::forward<T>(value)) ? 1 : call.Fail({call.runtime.fault.message});
}

template <class T>
inline constexpr bool IsResult = false;
template <class T>
inline constexpr bool IsResult<Result<T>> = true;

template <class T>
inline constexpr bool IsSeveral = false;
template <class... Ts>
inline constexpr bool IsSeveral<std::tuple<Ts...>> = true;
template <class A, class B>
inline constexpr bool IsSeveral<std::pair<A, B>> = true;

template <class T>
int ReturnAll(Call& call, T&& value) {
    using Plain = std::remove_cvref_t<T>;
    if constexpr (std::is_same_v<Plain, Result<>>) {
        return call.Finish(value);
    } else if constexpr (IsResult<Plain>) {
        return value ? ReturnAll(call, value.Value()) : call.Fail(value.Error());
    } else if constexpr (IsSeveral<Plain>) {
        std::apply([&](auto&&... each) { (ReturnValue(call, each), ...); }, value);
        return static_cast<int>(std::tuple_size_v<Plain>);
    } else {
        return ReturnValue(call, std::forward<T>(value));
    }
}

template <class P, class Held>
decltype(auto) Pass(Held& held) noexcept {
    if constexpr (std::is_same_v<Held, Scene*>) {
        return *held;
    } else if constexpr (std::is_same_v<P, const char*>) {
        return held.c_str();
    } else {
        static_assert(
            !std::is_lvalue_reference_v<P> || std::is_const_v<std::remove_reference_t<P>>,
            "troupe: a function for Lua is given copies, so changing one would do nothing. Take it by value or as "
            "const, and return what has changed; or take the Entity.");
        return std::move(held);
    }
}

/// Almost any use of a dead entity is misuse, which a script must not be able to cause.
template <class T>
void RequireLiving([[maybe_unused]] Call& call, [[maybe_unused]] const T& argument, [[maybe_unused]] int number) {
    if constexpr (std::is_same_v<T, std::optional<Entity>>) {
        argument ? RequireLiving(call, *argument, number) : void();
    } else if constexpr (std::is_same_v<T, Entity>) {
        if (!argument.IsAlive()) {
            call.Fail({"argument ", std::to_string(number), ": expected a living entity, but got ",
                       lua_isnoneornil(call.L, number) ? "nil." : "one that has been destroyed."});
        }
    }
}

template <class F, class... Ps>
int CallRegistered(Call& call, F& function, TypeList<Ps...>) {
    if (const int given = lua_gettop(call.L); given > static_cast<int>(sizeof...(Ps))) {
        return call.Fail(
            {"it takes ", std::to_string(sizeof...(Ps)), " arguments, but got ", std::to_string(given), "."});
    }
    std::tuple<Stored<Ps>...> arguments;
    if (Marshal marshal(call.runtime); !marshal.ReadAll(1, arguments, "argument")) {
        return call.Fail(marshal.error);
    }
    [[maybe_unused]] int number = 0;
    std::apply([&](const auto&... held) { (RequireLiving(call, held, ++number), ...); }, arguments);
    if (call.failed) {
        return Call::Failed;
    }
    const auto invoke = [&](auto&... held) -> decltype(auto) { return function(Pass<Ps>(held)...); };
    if constexpr (std::is_void_v<decltype(std::apply(invoke, arguments))>) {
        return std::apply(invoke, arguments), 0;
    } else {
        return ReturnAll(call, std::apply(invoke, arguments));
    }
}

inline int CallUpvalue(Call& call) {
    return (*static_cast<Function<int(Call&)>*>(lua_touserdata(call.L, lua_upvalueindex(2))))(call);
}

/// Pushes the table that holds the last part of a name such as `Game.Audio.Play`, and that part. Raises.
inline void PushPath(lua_State* L, const Runtime& runtime, std::string_view path, bool create) {
    Vm::Push(L, runtime.globals.slot);
    for (std::size_t dot = path.find('.'); dot != path.npos; dot = path.find('.')) {
        PushText(L, path.substr(0, dot));
        lua_pushvalue(L, -1);
        if (lua_gettable(L, -3) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
            if (create) {
                lua_pushvalue(L, -2);
                lua_pushvalue(L, -2);
                lua_settable(L, -5);
            }
        }
        lua_replace(L, -3);
        lua_pop(L, 1);
        path.remove_prefix(dot + 1);
    }
    PushText(L, path);
}

/// Pushes a global, or nil.
inline bool PushGlobal(Runtime& runtime, std::string_view path) {
    return runtime.Run([&](lua_State* L) { PushPath(L, runtime, path, false), lua_gettable(L, 1), lua_remove(L, 1); });
}

/// Sets a global to the value on top.
inline bool SetGlobal(Runtime& runtime, std::string_view path) {
    return runtime.Run(
        [&](lua_State* L) { PushPath(L, runtime, path, true), lua_pushvalue(L, 1), lua_settable(L, 2), lua_pop(L, 1); },
        -1);
}

inline Result<> Register(Runtime& runtime, std::string_view path, Function<int(Call&)> function) {
    if (!runtime.IsOpen()) {
        return ClosedError();
    }
    const StackMark mark(runtime.current);
    void* const kept = &runtime.functions.Emplace(std::move(function));
    const auto make = [kept](lua_State* L) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        lua_pushlightuserdata(L, kept);
        lua_pushcclosure(L, &Bound<CallUpvalue>, 2);
    };
    return runtime.Protect(make) && SetGlobal(runtime, path) ? Result<>() : runtime.Failure();
}

} // namespace troupe::detail::lua
