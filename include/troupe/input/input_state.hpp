#pragma once

/// @file
/// `InputState`, which an input source writes. Include `<troupe/input.hpp>`.

#include "../core/config.hpp"
#include "detail/input_frame.hpp"
#include "detail/pad_filter.hpp"
#include "gamepad.hpp"
#include "key.hpp"

#include <cstdint>
#include <string_view>

namespace troupe {

class Input;
class InputState;

namespace detail {
InputFrame& FrameOf(InputState& state) noexcept;
InputFrame& TakeForReplay(InputState& state);
} // namespace detail

/// The keyboard, mouse and pads of one window. An `InputSource` writes it, and `Input` reads it. Each thread has a
/// state already, `Input::GetState`. Make another for a second window, a replay or a test, and make it current with
/// `Input::Scope`.
///
/// These are ignored, and are not misuse: an unknown key, button or axis, a pad's number that is out of range, a value
/// that is not finite, a press of what is held, and a release of what is not.
class InputState {
public:
    /// Reports that a key went down. It is ignored while the keyboard is captured.
    void PressKey(Key key);

    /// Reports that a key came up. A press and a release in one frame give both edges.
    void ReleaseKey(Key key);

    /// Reports typed text, as UTF-8. Each ill-formed byte becomes U+FFFD. A frame holds 1,024 bytes of text, and drops
    /// any more. It is ignored while the keyboard is captured.
    void TypeText(std::string_view text);

    /// Reports that a mouse button went down. It is ignored while the mouse is captured.
    void PressMouseButton(MouseButton button);

    /// Reports that a mouse button came up.
    void ReleaseMouseButton(MouseButton button);

    /// Reports the mouse's new position. The first position that the state hears of counts as no movement.
    void MoveMouse(float x, float y);

    /// Reports that the mouse was put somewhere without being moved, as when the game re-centres the cursor. This
    /// changes its position, and adds nothing to its delta.
    void PlaceMouse(float x, float y);

    /// Reports a turn of the wheel, in notches. Positive `x` is to the right, and positive `y` is away from the user.
    /// It is ignored while the mouse is captured.
    void Scroll(float x, float y);

    /// Reports that a pad was plugged in. A report about a pad's button or axis connects it too.
    void ConnectGamepad(int pad);

    /// Reports that a pad was unplugged, which releases its buttons and centres its axes.
    void DisconnectGamepad(int pad);

    /// Reports that a pad's button went down. It is ignored for the sticks' directions and the triggers, which follow
    /// `MoveGamepadAxis`.
    void PressGamepadButton(GamepadButton button, int pad = 0);

    /// Reports that a pad's button came up. It is ignored for the sticks' directions and the triggers.
    void ReleaseGamepadButton(GamepadButton button, int pad = 0);

    /// Reports an axis's raw position, which is clamped to its range. The state applies the dead zone.
    ///
    /// In a poll, give a stick's two axes one after the other, and they count as one movement. An axis that is given
    /// alone takes effect with the source's next call, or as the poll ends.
    void MoveGamepadAxis(GamepadAxis axis, float value, int pad = 0);

    /// Reports that the window gained or lost the focus, which it has at first. Losing it releases what is held, and
    /// pads read as untouched until it returns.
    void SetFocused(bool focused);

    /// Releases every key and button, with the usual edges, and centres every axis. Pads stay connected.
    void ReleaseAll();

    /// Says whether a UI has the keyboard. While it has, the game hears no key or text. Held keys are released as the
    /// next poll begins, or at once inside a poll. A key that is held through the end of a capture counts once it is
    /// pressed again.
    void SetKeyboardCaptured(bool captured);

    /// Says whether a UI has the mouse. While it has, the game hears no click or scroll, but still sees the mouse move.
    /// Held buttons are released as the next poll begins, or at once inside a poll.
    void SetMouseCaptured(bool captured);

    /// Sets the share of a stick's and of a trigger's travel that reads as zero, by default 0.15 and 0.05. A stick's
    /// dead zone is round. The change shows as the next poll begins, or at once inside a poll. Misuse unless each is at
    /// least 0 and below 1.
    void SetDeadZones(float stick, float trigger);

private:
    friend class Input;
    friend detail::InputFrame& detail::FrameOf(InputState&) noexcept;

    /// Until another source is polled, real pads and the UI's capture have no say: the recording has had theirs.
    friend detail::InputFrame& detail::TakeForReplay(InputState&);

    using Kind = detail::InputChange::Kind;

    enum class Driver : std::uint8_t { Live, Replay, Unknown };

    /// A stick's axis that has moved but is not yet in the frame, because the other may follow.
    struct WaitingAxis {
        int pad = -1;
        std::uint32_t number = 0;
    };

    /// The frame, for a live source to write. If a replay drove the last poll, that ends here.
    detail::InputFrame& Live();

    void StopWaiting();

    void Set(detail::ButtonCode code, bool down);

    void Release(detail::ButtonCode first, detail::ButtonCode end);

    /// The pad's raw state, to change and hand to `SetPad`. It counts as connected.
    [[nodiscard]] detail::RawPad ConnectedPad(int pad) const noexcept;

    void SetPad(int pad, const detail::RawPad& raw);

    /// The dead zone is round, so a new X with the old Y could press a button that the stick never reached.
    void SetPadAxis(std::uint32_t number, int pad, float value);

    void SetPadButton(GamepadButton button, int pad, bool down);

    void ReportPads();

    /// Applies the settings. Outside a poll that waits for the next, so that a whole frame sees their edges.
    void Settle();

    /// `Input::Poll` has set `polling_`.
    void BeginPoll();

    detail::InputFrame frame_;
    detail::RawPad pads_[MaxGamepads];
    WaitingAxis waiting_;
    float stickDeadZone_ = 0.15F;
    float triggerDeadZone_ = 0.05F;
    bool keyboardCaptured_ = false;
    bool mouseCaptured_ = false;
    Driver driver_ = Driver::Live;
    bool polling_ = false;
    bool unsettled_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input_state.ipp"
#endif
