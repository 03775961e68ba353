#pragma once

#include "tick_input.hpp"

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/module_context.hpp"
#include "../input_state.hpp"
#include "current_input.hpp"

#include <cstddef>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void TickInput::Collect() noexcept {
    const InputFrame& frame = FrameOf(CurrentInputState());
    const InputHistory& history = frame.history;
    const bool known =
        history.origin == source_ && seen_.run == history.now.run && seen_.changes <= history.now.changes;
    // After a restore, a state that is no copy has gone on, and what was pressed meanwhile is of the undone future.
    const bool restored = Exchange(restored_, false);
    if (!known || history.now.polls - seen_.polls > (restored && history.origin == &history ? 1 : MaxPollsBehind)) {
        seen_ = history.frameStart;
        restored ? void() : Drop();
    }
    if (seen_.changes != history.now.changes) {
        Merge(history, frame.snapshot.edges.text.Get());
    }
    source_ = history.origin;
    seen_ = history.now;
}

TROUPE_DETAIL_ONCE void TickInput::Drop() noexcept {
    saved_ = {};
}

TROUPE_DETAIL_ONCE TickInput::Tick::Tick(TickInput& input) noexcept
    : snapshot_(CurrentSnapshot()), current_(CurrentThreadInput().snapshot, &snapshot_) {
    snapshot_.edges = input.saved_;
    input.Drop();
}

TROUPE_DETAIL_ONCE void TickInput::Merge(const InputHistory& history, std::string_view text) noexcept {
    saved_.flips += history.now.flips - seen_.flips;
    const auto unseen =
        static_cast<std::size_t>(Lesser<std::uint64_t>(history.now.textBytes - seen_.textBytes, text.size()));
    (void)saved_.text.Append(text.substr(text.size() - unseen));
    for (ButtonCode code = 1; code < ButtonCodeCount; ++code) {
        if (history.pressedAt[code] > seen_.changes) {
            saved_.pressed.Set(code, true);
        }
        if (history.releasedAt[code] > seen_.changes) {
            saved_.released.Set(code, true);
        }
    }
    saved_.mouseDelta.x += static_cast<float>(history.now.mouseX - seen_.mouseX);
    saved_.mouseDelta.y += static_cast<float>(history.now.mouseY - seen_.mouseY);
    saved_.scroll.x += static_cast<float>(history.now.scrollX - seen_.scrollX);
    saved_.scroll.y += static_cast<float>(history.now.scrollY - seen_.scrollY);
}

} // namespace troupe::detail
