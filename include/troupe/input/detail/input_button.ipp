#pragma once

#include "../input_button.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "name_tables.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE std::string InputButton::GetName() const {
    if (code_ >= detail::FirstPadCode) {
        return detail::Join({"Pad", detail::GamepadButtonNames[detail::PadButtonOf(code_)]});
    }
    return code_ >= detail::FirstMouseCode
               ? detail::Join({"Mouse", detail::MouseButtonNames[code_ - detail::FirstMouseCode]})
               : std::string(detail::KeyNames[code_]);
}

TROUPE_DETAIL_ONCE std::optional<InputButton> InputButton::FromName(std::string_view name) noexcept {
    InputButton button;
    if (detail::EqualIgnoringCase(name.substr(0, 5), "Mouse")) {
        button = static_cast<MouseButton>(detail::PlaceOfName(detail::MouseButtonNames, name.substr(5)));
    } else if (detail::EqualIgnoringCase(name.substr(0, 3), "Pad")) {
        button = static_cast<GamepadButton>(detail::PlaceOfName(detail::GamepadButtonNames, name.substr(3)));
    } else {
        button = static_cast<Key>(detail::PlaceOfName(detail::KeyNames, name));
    }
    // A value beyond its enum's last gives none.
    return button ? std::optional<InputButton>(std::in_place, button) : std::optional<InputButton>();
}

} // namespace troupe
