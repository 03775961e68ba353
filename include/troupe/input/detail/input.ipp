#pragma once

#include "../input.hpp"

#include "button_lookup.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE Input::Scope::Scope(InputState& state) noexcept
    : current_(detail::CurrentThreadInput(), {&detail::FrameOf(state).snapshot, &state}) {}

TROUPE_DETAIL_ONCE void Input::Poll(InputSource& source) {
    InputState& state = detail::CurrentInputState();
    const detail::Override polling(state.polling_, true);
    state.BeginPoll();
    source.Poll(state);
    (void)state.Live();
}

TROUPE_DETAIL_ONCE InputButton Input::GetJustPressedButton() noexcept {
    const detail::ButtonSet& pressed = detail::CurrentSnapshot().edges.pressed;
    for (detail::ButtonCode code = 1; code < detail::ButtonCodeCount; ++code) {
        if (pressed.Has(code) && detail::ButtonOf(code)) {
            return detail::ButtonOf(code);
        }
    }
    return {};
}

} // namespace troupe
