#pragma once

#include "../core/fwd.hpp"
#include "../core/number.hpp"
#include "input_change.hpp"
#include "input_snapshot.hpp"
#include "key.hpp"

#include <cstdint>
#include <vector>

namespace troupe {

class Input;

namespace detail {

struct InputInternals;

/// When each edge last happened, and how far the mouse has gone in all: enough to tell what is new since any moment.
struct InputHistory {
    struct Moment {
        std::uint64_t changes = 0;
        double mouseX = 0;
        double mouseY = 0;
        double scrollX = 0;
        double scrollY = 0;
    };

    Moment now;
    Moment frameStart;
    std::uint64_t pressedAt[ButtonCodeCount] = {};
    std::uint64_t releasedAt[ButtonCodeCount] = {};
};

} // namespace detail

/// The keyboard and mouse of one window. A source writes it, and `Input` reads it.
/// Unknown codes, values that are not finite, and presses of what is held already are ignored.
class InputState {
public:
    void PressKey(Key key) { Apply({Kind::Press, detail::CodeOf(key), {}}); }
    void ReleaseKey(Key key) { Apply({Kind::Release, detail::CodeOf(key), {}}); }
    void PressMouseButton(MouseButton button) { Apply({Kind::Press, detail::CodeOf(button), {}}); }
    void ReleaseMouseButton(MouseButton button) { Apply({Kind::Release, detail::CodeOf(button), {}}); }

    /// Takes a position. The first one causes no movement.
    void MoveMouse(float x, float y) { Apply({Kind::Move, 0, {x, y}}); }

    /// Takes an amount, in notches. Positive y is away from the user, positive x to the right.
    void Scroll(float x, float y) { Apply({Kind::Scroll, 0, {x, y}}); }

    /// Releases whatever is held, with the usual edges.
    void ReleaseAll() {
        for (detail::ButtonCode code = 1; code < detail::ButtonCodeCount; ++code) {
            Apply({Kind::Release, code, {}});
        }
    }

private:
    friend struct detail::InputInternals;
    using Kind = detail::InputChange::Kind;

    void BeginFrame() noexcept {
        snapshot_.edges = {};
        history_.frameStart = history_.now;
        changes_.clear();
    }

    void Apply(const detail::InputChange& change) {
        if (detail::IsFinite(change.value.x) && detail::IsFinite(change.value.y) && Take(change)) {
            ++history_.now.changes;
            changes_.push_back(change);
        }
    }

    /// False if the change makes no difference.
    bool Take(const detail::InputChange& change) noexcept {
        switch (change.kind) {
        case Kind::Press: return SetButton(change.code, true);
        case Kind::Release: return SetButton(change.code, false);
        case Kind::Move: return Move(change.value);
        case Kind::Scroll:
            Accumulate(snapshot_.edges.scroll, history_.now.scrollX, history_.now.scrollY, change.value);
            return change.value != InputVector{};
        }
        return false;
    }

    bool SetButton(detail::ButtonCode code, bool down) noexcept {
        if (code == 0 || snapshot_.held.Has(code) == down) {
            return false;
        }
        snapshot_.held.Set(code, down);
        (down ? snapshot_.edges.pressed : snapshot_.edges.released).Set(code, true);
        (down ? history_.pressedAt : history_.releasedAt)[code] = history_.now.changes + 1;
        return true;
    }

    bool Move(InputVector to) noexcept {
        const InputVector from = mouseKnown_ ? snapshot_.mouse : to;
        const bool moved = !mouseKnown_ || from != to;
        Accumulate(snapshot_.edges.mouseDelta, history_.now.mouseX, history_.now.mouseY,
                   {to.x - from.x, to.y - from.y});
        snapshot_.mouse = to;
        mouseKnown_ = true;
        return moved;
    }

    static void Accumulate(InputVector& frame, double& totalX, double& totalY, InputVector amount) noexcept {
        frame = {frame.x + amount.x, frame.y + amount.y};
        totalX += static_cast<double>(amount.x);
        totalY += static_cast<double>(amount.y);
    }

    detail::InputSnapshot snapshot_;
    detail::InputHistory history_;
    std::vector<detail::InputChange> changes_; ///< This frame's.
    bool mouseKnown_ = false;
};

/// The library's own way into a state.
struct detail::InputInternals {
    static const InputSnapshot& Snapshot(const InputState& state) noexcept { return state.snapshot_; }
    static const InputHistory& History(const InputState& state) noexcept { return state.history_; }
    static const std::vector<InputChange>& Changes(const InputState& state) noexcept { return state.changes_; }
    static void BeginFrame(InputState& state) noexcept { state.BeginFrame(); }
    static void Apply(InputState& state, const InputChange& change) { state.Apply(change); }
};

} // namespace troupe
