#pragma once

#include "../input_events.hpp"

#include "../../core/detail/override.hpp"
#include "../../core/detail/utf8.hpp"
#include "../../core/module_context.hpp"
#include "../../input/detail/input_frame.hpp"

#include <cstddef>
#include <utility>

namespace troupe {

namespace detail {

inline void PublishButton(EventChannel& events, ButtonCode code, bool down) {
    if (code < FirstMouseCode) {
        events.Publish(KeyEvent{static_cast<Key>(code), down});
    } else if (code < UnfocusedCode) {
        events.Publish(MouseButtonEvent{static_cast<MouseButton>(code - FirstMouseCode), down});
    } else if (code == UnfocusedCode) {
        events.Publish(FocusEvent{!down});
    } else if (code < FirstPadCode) {
        events.Publish(GamepadConnectionEvent{static_cast<int>(code - FirstConnectionCode), down});
    } else {
        events.Publish(GamepadButtonEvent{PadOf(code), static_cast<GamepadButton>(PadButtonOf(code)), down});
    }
}

} // namespace detail

TROUPE_DETAIL_ONCE void PublishInputEvents(EventChannel& events) {
    using Kind = detail::InputChange::Kind;
    const detail::InputFrame& frame = detail::FrameOf(Input::GetState());
    detail::InputSnapshot moment = frame.snapshot;
    static_cast<detail::InputLevels&>(moment) = frame.before;
    moment.log.count -= std::exchange(moment.edges.flips, 0);
    const detail::Override<const detail::InputSnapshot*> current(detail::CurrentThreadInput().snapshot, &moment);
    // By number, since a listener may write to the state.
    for (std::size_t i = 0; i < frame.changes.size(); ++i) {
        const detail::InputChange change = frame.changes[i];
        switch (change.kind) {
        case Kind::Press:
        case Kind::Release:
            moment.held.Set(change.code, change.kind == Kind::Press);
            moment.log.Add(change.code);
            ++moment.edges.flips;
            detail::PublishButton(events, change.code, change.kind == Kind::Press);
            break;
        case Kind::Move:
        case Kind::Place: {
            const bool moved = std::exchange(moment.mouseKnown, true) && change.kind == Kind::Move;
            const InputVector from = moved ? moment.mouse : change.value;
            moment.mouse = change.value;
            events.Publish(MouseMoveEvent{change.value, {change.value.x - from.x, change.value.y - from.y}});
            break;
        }
        case Kind::Scroll: events.Publish(ScrollEvent{change.value}); break;
        case Kind::Character: events.Publish(TextEvent{detail::EncodeUtf8(change.code)}); break;
        case Kind::Axis: moment.axes[change.code] = change.value.x; break;
        }
    }
}

} // namespace troupe
