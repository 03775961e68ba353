#pragma once

/// @file
/// `InputButton`, which stands for any key or button. Include `<troupe/input.hpp>`.

#include "../core/config.hpp"
#include "detail/button_code.hpp"
#include "gamepad.hpp"
#include "key.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

class InputButton;

namespace detail {
constexpr ButtonCode CodeOf(InputButton button, int pad) noexcept;
constexpr InputButton ButtonOf(ButtonCode code) noexcept;
} // namespace detail

/// A key, a mouse button or a pad's button, for bindings. Each of the three converts to it. `InputButton{}` is none,
/// and is never pressed.
class InputButton {
public:
    /// Makes the button that is none.
    constexpr InputButton() noexcept = default;

    /// Stands for a key. `Key::Unknown` gives none.
    constexpr InputButton(Key key) noexcept : code_(detail::CodeOf(key)) {}

    /// Stands for a mouse button.
    constexpr InputButton(MouseButton button) noexcept : code_(detail::CodeOf(button)) {}

    /// Stands for a pad's button. It does not say on which pad: see `ActionMap::SetGamepad`.
    constexpr InputButton(GamepadButton button) noexcept : code_(detail::CodeOf(button, 0)) {}

    /// Returns a name such as `Space`, `MouseLeft` or `PadSouth`, or `Unknown` for none. Files may store these names.
    [[nodiscard]] std::string GetName() const;

    /// Returns the button that `GetName` gives this name, in any letter case. Returns nothing for other text, and for
    /// `Unknown`.
    [[nodiscard]] static std::optional<InputButton> FromName(std::string_view name) noexcept;

    /// Returns false for none.
    constexpr explicit operator bool() const noexcept { return code_ != 0; }

    /// Two are equal if they stand for the same key or button.
    friend constexpr bool operator==(InputButton, InputButton) noexcept = default;

private:
    friend constexpr detail::ButtonCode detail::CodeOf(InputButton, int) noexcept;
    friend constexpr InputButton detail::ButtonOf(detail::ButtonCode) noexcept;

    detail::ButtonCode code_ = 0; ///< For a pad's button, that of pad 0.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input_button.ipp"
#endif
