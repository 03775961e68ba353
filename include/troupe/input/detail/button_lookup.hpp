#pragma once

#include "../../core/config.hpp"
#include "../input_button.hpp"
#include "button_code.hpp"

#include <string>
#include <string_view>

// Between an `InputButton` and its code.
namespace troupe::detail {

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

/// The cause for an error, with the nearest name.
std::string UnknownButton(std::string_view name);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "button_lookup.ipp"
#endif
