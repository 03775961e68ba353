#pragma once

#include "../../core/config.hpp"
#include "button_code.hpp"
#include "input_frame.hpp"

namespace troupe::detail {

/// A pad as its back end reports it, and how that becomes what the game sees.
struct RawPad {
    /// Brings the frame into line. A pad that is unplugged, or whose window has no focus, reads as untouched.
    void Report(InputFrame& frame, int pad, float stickDeadZone, float triggerDeadZone) const;

    bool operator==(const RawPad&) const = default;

    bool connected = false;
    bool buttons[RealPadButtonCount] = {};
    float axes[PadAxisCount] = {};
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "pad_filter.ipp"
#endif
