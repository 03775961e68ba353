#pragma once

#include "../input_binding.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "button_lookup.hpp"
#include "name_tables.hpp"

#include <cstddef>
#include <optional>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE std::string InputBinding::ToText() const {
    std::string text;
    for (const InputButton button : buttons) {
        if (button) {
            text += detail::Join({text.empty() ? "" : "+", button.GetName()});
        }
    }
    return direction == InputDirection::Right
               ? text
               : detail::Join({text, ":", detail::NameOf(detail::InputDirectionNames, direction)});
}

TROUPE_DETAIL_ONCE Result<InputBinding> InputBinding::FromText(std::string_view text) {
    const auto fault = [whole = text](std::string cause) {
        return DataError{"", 0, detail::Quote(whole), std::move(cause)};
    };
    InputBinding binding;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        const std::string_view name = detail::Trim(text.substr(colon + 1));
        const std::size_t way = detail::PlaceOfName(detail::InputDirectionNames, name);
        if (way == std::size(detail::InputDirectionNames)) {
            return fault(detail::Join({"unknown direction ", detail::Quote(name), ".",
                                       detail::SuggestNearest(name, detail::InputDirectionNames)}));
        }
        binding.direction = static_cast<InputDirection>(way);
        text = text.substr(0, colon);
    }
    for (InputButton& button : binding.buttons) {
        const std::size_t plus = text.find('+');
        const std::string_view name = detail::Trim(text.substr(0, plus));
        const std::optional<InputButton> named = InputButton::FromName(name);
        if (!named) {
            return fault(name.empty() ? "the name of a key or button is missing." : detail::UnknownButton(name));
        }
        button = *named;
        if (plus == std::string_view::npos) {
            return binding;
        }
        text.remove_prefix(plus + 1);
    }
    return fault("a chord has at most four buttons.");
}

} // namespace troupe
