#pragma once

#include "button_lookup.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"

namespace troupe::detail {

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE std::string UnknownButton(std::string_view name) {
    std::string names[FirstPadCode + PadButtonCount];
    NearestName nearest(name);
    for (ButtonCode code = 1; code < FirstPadCode + PadButtonCount; ++code) {
        if (const InputButton button = ButtonOf(code)) {
            names[code] += button.GetName();
            nearest.Consider(names[code]);
        }
    }
    return Join({"unknown key or button ", Quote(name), ".", nearest.Suggest()});
}

} // namespace troupe::detail
