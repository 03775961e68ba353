#pragma once

#include "pad_filter.hpp"

#include "../../core/detail/buffer.hpp"
#include "vector_length.hpp"

#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void RawPad::Report(InputFrame& frame, int pad, float stickDeadZone, float triggerDeadZone) const {
    using Kind = InputChange::Kind;
    const bool live = connected && !frame.snapshot.held.Has(UnfocusedCode);
    if (connected) {
        frame.Apply({Kind::Press, ConnectionCode(pad), {}});
    }
    float values[PadAxisCount] = {};
    for (std::uint32_t axis = 0; axis < PadAxisCount; ++axis) {
        // A stick's dead zone is round, so that a slight diagonal does not snap to an axis.
        const float other = axis < StickAxisCount ? axes[axis ^ 1U] : 0;
        const float zone = axis < StickAxisCount ? stickDeadZone : triggerDeadZone;
        const float length = LengthOf(axes[axis], other);
        values[axis] = live && length > zone ? axes[axis] / length * ((Lesser(length, 1.0F) - zone) / (1 - zone)) : 0;
        frame.Apply({Kind::Axis, static_cast<std::uint32_t>(pad) * PadAxisCount + axis, {values[axis], 0}});
    }
    for (std::uint32_t button = 0; button < PadButtonCount; ++button) {
        const ButtonCode code = CodeOf(static_cast<GamepadButton>(button), pad);
        const bool down = button < RealPadButtonCount ? live && buttons[button]
                                                      : values[HalfAxisOf(button).axis] * HalfAxisOf(button).sign >=
                                                            (frame.snapshot.held.Has(code) ? 0.4F : 0.5F);
        frame.Apply({down ? Kind::Press : Kind::Release, code, {}});
    }
    if (!connected) {
        frame.Apply({Kind::Release, ConnectionCode(pad), {}});
    }
}

} // namespace troupe::detail
