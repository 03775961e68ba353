#pragma once

/// @file
/// Keys and buttons as text, for settings and for files. Include `<troupe/input.hpp>`.

#include "detail/name_tables.hpp"
#include "gamepad.hpp"
#include "key.hpp"

#include <optional>
#include <string_view>

namespace troupe {

/// Returns the spelling of the enumerator, such as `LeftShift`, or `Unknown` for a value that is not a key. These names
/// never change, so files may store them.
[[nodiscard]] constexpr std::string_view GetKeyName(Key key) noexcept {
    return detail::NameOf(detail::KeyNames, key);
}

/// Returns the spelling of the enumerator, such as `Left`, or `Unknown` for a value that is not a button.
[[nodiscard]] constexpr std::string_view GetMouseButtonName(MouseButton button) noexcept {
    return detail::NameOf(detail::MouseButtonNames, button);
}

/// Returns the spelling of the enumerator, such as `South`, or `Unknown` for a value that is not a button.
[[nodiscard]] constexpr std::string_view GetGamepadButtonName(GamepadButton button) noexcept {
    return detail::NameOf(detail::GamepadButtonNames, button);
}

/// Returns the key that has this name, in any letter case. Returns nothing for other text, and for `Unknown`.
[[nodiscard]] constexpr std::optional<Key> KeyFromName(std::string_view name) noexcept;

/// Returns the mouse button that has this name, in any letter case, or nothing.
[[nodiscard]] constexpr std::optional<MouseButton> MouseButtonFromName(std::string_view name) noexcept;

/// Returns the pad's button that has this name, in any letter case, or nothing.
[[nodiscard]] constexpr std::optional<GamepadButton> GamepadButtonFromName(std::string_view name) noexcept;

/// @cond
/// Defines those three. As friends in a template they are plain functions, and yet only a file that calls one pays to
/// compile its `std::optional`.
template <class K, class M, class G>
struct TroupeDetailFromName {
    friend constexpr std::optional<K> KeyFromName(std::string_view name) noexcept {
        return detail::ValueNamed<K>(detail::KeyNames, name);
    }
    friend constexpr std::optional<M> MouseButtonFromName(std::string_view name) noexcept {
        return detail::ValueNamed<M>(detail::MouseButtonNames, name);
    }
    friend constexpr std::optional<G> GamepadButtonFromName(std::string_view name) noexcept {
        return detail::ValueNamed<G>(detail::GamepadButtonNames, name);
    }
};
static_assert(sizeof(TroupeDetailFromName<Key, MouseButton, GamepadButton>) != 0); // makes them known
/// @endcond

} // namespace troupe
