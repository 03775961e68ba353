#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/signature.hpp"
#include "marshal.hpp"

#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

// The game's own functions, for Lua to call. A failure is noted in the `Call`, and the count of results then means
// nothing.
namespace troupe::detail::lua {

class Call;

/// Makes it a global. Misuse if that fails.
void Register(Runtime& runtime, std::string_view path, Function<int(Call&)> function);

/// Fails the call, and returns false, unless Lua gave what the parameters take.
bool ReadArguments(Call& call, IncomingList parameters);

/// Returns how many they are.
int ReturnValues(Call& call, OutgoingList values);
int ReturnError(Call& call, const DataError& error);

/// What a parameter is read into. Text is copied, and a scene is borrowed.
template <class T>
using Stored = std::conditional_t<
    std::is_convertible_v<T, std::string_view>, std::string,
    std::conditional_t<std::is_same_v<std::remove_cvref_t<T>, Scene>, Scene*, std::remove_cvref_t<T>>>;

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
        return value ? 0 : ReturnError(call, value.Error());
    } else if constexpr (IsResult<Plain>) {
        return value ? lua::ReturnAll(call, value.Value()) : ReturnError(call, value.Error());
    } else if constexpr (IsSeveral<Plain>) {
        return std::apply([&call](auto&... each) { return ReturnValues(call, {lua::Send(each)...}); }, value);
    } else {
        return ReturnValues(call, {lua::Send(value)});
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

template <class F, class... Ps>
int CallRegistered(Call& call, F& function, TypeList<Ps...>) {
    const auto invoke = [&](Stored<Ps>&... held) {
        if (!ReadArguments(call, {lua::Receive(held)...})) {
            return 0;
        }
        if constexpr (std::is_void_v<decltype(function(lua::Pass<Ps>(held)...))>) {
            return function(lua::Pass<Ps>(held)...), 0;
        } else {
            return lua::ReturnAll(call, function(lua::Pass<Ps>(held)...));
        }
    };
    std::tuple<Stored<Ps>...> arguments;
    return std::apply(invoke, arguments);
}

/// `Parameters` is a `TypeList` of what the function takes.
template <class Parameters, class F>
void RegisterAs(Runtime& runtime, std::string_view path, F function) {
    Register(runtime, path, Function<int(Call&)>([function = std::move(function)](Call& call) mutable {
                 return lua::CallRegistered(call, function, Parameters{});
             }));
}

} // namespace troupe::detail::lua

#if TROUPE_DETAIL_DEFINITIONS
#include "registered.ipp"
#endif
