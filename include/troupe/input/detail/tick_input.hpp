#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../core/module_context.hpp"
#include "../input.hpp"
#include "../input_state.hpp"
#include "input_snapshot.hpp"

namespace troupe::detail {

/// Saves up input edges for a scene's next fixed tick, so that each is seen by exactly one.
class TickInput {
public:
    /// A scene that has not looked for more polls than this was set aside, as under a menu. What was pressed
    /// meanwhile was not meant for it.
    static constexpr std::uint64_t MaxPollsBehind = 64;

    /// Takes in what is new since the last call.
    void Collect() noexcept {
        InputState* const state = &CurrentInputState();
        const InputFrame& frame = FrameOf(*state);
        const InputHistory& history = frame.history;
        const bool known = state == source_ && seen_.run == history.now.run && seen_.changes <= history.now.changes;
        if (!known || history.now.polls - seen_.polls > MaxPollsBehind) {
            seen_ = history.frameStart;
            Drop();
        }
        if (seen_.changes != history.now.changes) {
            Merge(history, frame.snapshot.edges.text.Get());
        }
        source_ = state;
        seen_ = history.now;
    }

    void Drop() noexcept { saved_ = {}; }

    /// Shows the saved edges to `Input` for its lifetime, and uses them up.
    class Tick : Pinned {
    public:
        explicit Tick(TickInput& input) noexcept
            : snapshot_(CurrentSnapshot()), current_(CurrentThreadInput().snapshot, &snapshot_) {
            snapshot_.edges = input.saved_;
            input.Drop();
        }

    private:
        InputSnapshot snapshot_;
        Override<const InputSnapshot*> current_;
    };

private:
    void Merge(const InputHistory& history, std::string_view text) noexcept {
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

    InputEdges saved_;
    const InputState* source_ = nullptr; ///< Only ever compared.
    InputHistory::Moment seen_;
};

} // namespace troupe::detail
