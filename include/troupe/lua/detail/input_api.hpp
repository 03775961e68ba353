#pragma once

#include "../../input.hpp"
#include "call.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Input and actions, by name.
namespace troupe::detail::lua {

template <class Enum>
Enum NamedAt(Call& call, std::span<const char* const> names, std::string_view what) {
    const std::string_view name = call.Text(1);
    const std::optional<Enum> value = ValueNamed<Enum>(names, name);
    if (!value) {
        call.Fail({"unknown ", what, " ", Quote(name), ".", SuggestNearest(name, names)});
    }
    return value.value_or(Enum{});
}

/// Pads are numbered from 0, as in C++.
inline int PadAt(Call& call, int index) {
    if (!lua_isnoneornil(call.L, index) && lua_isinteger(call.L, index) == 0) {
        call.Expected(index, "the number of a pad");
    }
    return static_cast<int>(Greater<lua_Integer>(Lesser<lua_Integer>(lua_tointeger(call.L, index), 1000), -1));
}

inline int ReturnVector(const Call& call, InputVector vector) {
    return call.ReturnNumber(static_cast<double>(vector.x)) + call.ReturnNumber(static_cast<double>(vector.y));
}

template <bool (*Query)(Key) noexcept>
int AskKey(Call& call) {
    return call.ReturnBool(Query(NamedAt<Key>(call, KeyNames, "key")));
}

template <bool (*Query)(MouseButton) noexcept>
int AskMouse(Call& call) {
    return call.ReturnBool(Query(NamedAt<MouseButton>(call, MouseButtonNames, "mouse button")));
}

template <bool (*Query)(GamepadButton, int) noexcept>
int AskPad(Call& call) {
    return call.ReturnBool(Query(NamedAt<GamepadButton>(call, GamepadButtonNames, "pad button"), PadAt(call, 2)));
}

template <InputVector (*Query)() noexcept>
int AskVector(Call& call) {
    return ReturnVector(call, Query());
}

inline int GetGamepadAxis(Call& call) {
    return call.ReturnNumber(static_cast<double>(
        Input::GetGamepadAxis(NamedAt<GamepadAxis>(call, GamepadAxisNames, "axis"), PadAt(call, 2))));
}

inline int IsGamepadConnected(Call& call) {
    return call.ReturnBool(Input::IsGamepadConnected(PadAt(call, 1)));
}

template <auto Query>
int AskAction(Call& call) {
    const ActionMap* const map = call.runtime.options.actions;
    const std::string_view name = call.Text(1);
    if (map == nullptr || !map->Has(ActionName(name))) {
        return call.Fail({"unknown action ", Quote(name), ".",
                          map != nullptr ? SuggestNearest(name, map->GetNames()) : " The host was given no actions."});
    }
    const auto answer = (map->*Query)(ActionName(name));
    if constexpr (std::is_same_v<decltype(answer), const bool>) {
        return call.ReturnBool(answer);
    } else if constexpr (std::is_same_v<decltype(answer), const float>) {
        return call.ReturnNumber(static_cast<double>(answer));
    } else {
        return ReturnVector(call, answer);
    }
}

inline std::span<const ApiFunction> InputFunctions() {
    static constexpr ApiFunction functions[] = {
        {"IsKeyPressed", &Bound<AskKey<&Input::IsKeyPressed>>, "(key: Key): boolean"},
        {"IsKeyJustPressed", &Bound<AskKey<&Input::IsKeyJustPressed>>, "(key: Key): boolean"},
        {"IsKeyJustReleased", &Bound<AskKey<&Input::IsKeyJustReleased>>, "(key: Key): boolean"},
        {"IsMouseButtonPressed", &Bound<AskMouse<&Input::IsMouseButtonPressed>>, "(button: MouseButton): boolean"},
        {"IsMouseButtonJustPressed", &Bound<AskMouse<&Input::IsMouseButtonJustPressed>>,
         "(button: MouseButton): boolean"},
        {"IsMouseButtonJustReleased", &Bound<AskMouse<&Input::IsMouseButtonJustReleased>>,
         "(button: MouseButton): boolean"},
        {"GetMousePosition", &Bound<AskVector<&Input::GetMousePosition>>, "(): number, number"},
        {"GetMouseDelta", &Bound<AskVector<&Input::GetMouseDelta>>, "(): number, number"},
        {"GetScroll", &Bound<AskVector<&Input::GetScroll>>, "(): number, number"},
        {"IsGamepadConnected", &Bound<IsGamepadConnected>, "(pad?: integer): boolean"},
        {"IsGamepadButtonPressed", &Bound<AskPad<&Input::IsGamepadButtonPressed>>,
         "(button: GamepadButton, pad?: integer): boolean"},
        {"IsGamepadButtonJustPressed", &Bound<AskPad<&Input::IsGamepadButtonJustPressed>>,
         "(button: GamepadButton, pad?: integer): boolean"},
        {"IsGamepadButtonJustReleased", &Bound<AskPad<&Input::IsGamepadButtonJustReleased>>,
         "(button: GamepadButton, pad?: integer): boolean"},
        {"GetGamepadAxis", &Bound<GetGamepadAxis>, "(axis: GamepadAxis, pad?: integer): number"}};
    return functions;
}

inline std::span<const ApiFunction> ActionFunctions() {
    static constexpr ApiFunction functions[] = {
        {"IsPressed", &Bound<AskAction<&ActionMap::IsPressed>>, "(action: string): boolean"},
        {"IsJustPressed", &Bound<AskAction<&ActionMap::IsJustPressed>>, "(action: string): boolean"},
        {"IsJustReleased", &Bound<AskAction<&ActionMap::IsJustReleased>>, "(action: string): boolean"},
        {"GetValue", &Bound<AskAction<&ActionMap::GetValue>>, "(action: string): number"},
        {"GetVector", &Bound<AskAction<&ActionMap::GetVector>>, "(action: string): number, number"}};
    return functions;
}

} // namespace troupe::detail::lua
