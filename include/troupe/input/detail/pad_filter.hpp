#pragma once

#include "../../core/detail/buffer.hpp"
#include "../gamepad.hpp"
#include "input_frame.hpp"

#include <cmath>
#include <cstdint>

namespace troupe::detail {

/// A pad as its back end reports it, and how that becomes what the game sees.
struct RawPad {
    /// Brings the frame into line. A pad that is unplugged, or whose window has no focus, reads as untouched.
    void Report(InputFrame& frame, int pad, float stickDeadZone, float triggerDeadZone) const {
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
            const float length = std::sqrt(axes[axis] * axes[axis] + other * other);
            values[axis] =
                live && length > zone ? axes[axis] / length * ((Lesser(length, 1.0F) - zone) / (1 - zone)) : 0;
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

    bool operator==(const RawPad&) const = default;

    bool connected = false;
    bool buttons[RealPadButtonCount] = {};
    float axes[PadAxisCount] = {};
};

} // namespace troupe::detail
