#pragma once

#include "../core/detail/text.hpp"
#include "detail/input_snapshot.hpp"
#include "gamepad.hpp"
#include "key.hpp"
#include "key_names.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class InputButton;

namespace detail {
constexpr ButtonCode CodeOf(InputButton button, int pad) noexcept;
constexpr InputButton ButtonOf(ButtonCode code) noexcept;
} // namespace detail

/// A key, a mouse button or a pad's button. `InputButton{}` is none, and is never pressed.
class InputButton {
public:
    constexpr InputButton() noexcept = default;
    constexpr InputButton(Key key) noexcept : code_(detail::CodeOf(key)) {}
    constexpr InputButton(MouseButton button) noexcept : code_(detail::CodeOf(button)) {}
    constexpr InputButton(GamepadButton button) noexcept : code_(detail::CodeOf(button, 0)) {}

    /// `Space`, `MouseLeft`, `PadSouth`.
    [[nodiscard]] std::string GetName() const {
        if (code_ >= detail::FirstPadCode) {
            return detail::Join({"Pad", detail::GamepadButtonNames[detail::PadButtonOf(code_)]});
        }
        return code_ >= detail::FirstMouseCode
                   ? detail::Join({"Mouse", detail::MouseButtonNames[code_ - detail::FirstMouseCode]})
                   : std::string(detail::KeyNames[code_]);
    }

    /// Letter case does not matter.
    [[nodiscard]] static std::optional<InputButton> FromName(std::string_view name) noexcept {
        if (detail::EqualIgnoringCase(name.substr(0, 5), "Mouse")) {
            return MouseButtonFromName(name.substr(5));
        }
        if (detail::EqualIgnoringCase(name.substr(0, 3), "Pad")) {
            return GamepadButtonFromName(name.substr(3));
        }
        return KeyFromName(name);
    }

    constexpr explicit operator bool() const noexcept { return code_ != 0; }
    friend constexpr bool operator==(InputButton, InputButton) noexcept = default;

private:
    friend constexpr detail::ButtonCode detail::CodeOf(InputButton, int) noexcept;
    friend constexpr InputButton detail::ButtonOf(detail::ButtonCode) noexcept;

    detail::ButtonCode code_ = 0; ///< For a pad's button, that of pad 0.
};

namespace detail {

constexpr ButtonCode CodeOf(InputButton button, int pad) noexcept {
    return button.code_ < FirstPadCode ? button.code_
                                       : CodeOf(static_cast<GamepadButton>(PadButtonOf(button.code_)), pad);
}

/// None for a code that is not a button's.
constexpr InputButton ButtonOf(ButtonCode code) noexcept {
    InputButton button;
    button.code_ = code >= FirstPadCode ? FirstPadCode + PadButtonOf(code) : code < UnfocusedCode ? code : 0;
    return button;
}

TROUPE_DETAIL_COLD inline std::string UnknownButton(std::string_view name) {
    std::vector<std::string> names;
    for (ButtonCode code = 1; code < FirstPadCode + PadButtonCount; ++code) {
        if (const InputButton button = ButtonOf(code)) {
            names.push_back(button.GetName());
        }
    }
    return Join({"unknown key or button ", Quote(name), ".", SuggestNearest(name, names)});
}

} // namespace detail
} // namespace troupe
