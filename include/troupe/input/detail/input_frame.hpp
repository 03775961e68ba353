#pragma once

#include "../../core/detail/number.hpp"
#include "../../core/detail/utf8.hpp"
#include "input_change.hpp"
#include "input_snapshot.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::detail {

/// When each edge last happened, and running totals of the rest: enough to tell what is new since any moment.
struct InputHistory {
    struct Moment {
        std::uint64_t run = 0; ///< Each replay begins a new one.
        std::uint64_t polls = 0;
        std::uint64_t changes = 0;
        std::uint64_t flips = 0;
        std::uint64_t textBytes = 0;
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

/// The changes that lead from one standing of things to another.
inline std::vector<InputChange> Differences(const InputLevels& from, const InputLevels& to) {
    using Kind = InputChange::Kind;
    std::vector<InputChange> changes;
    if (to.mouseKnown && (!from.mouseKnown || from.mouse != to.mouse)) {
        changes.push_back({Kind::Move, 0, to.mouse});
    }
    for (ButtonCode code = 1; code < ButtonCodeCount; ++code) {
        if (from.held.Has(code) != to.held.Has(code)) {
            changes.push_back({to.held.Has(code) ? Kind::Press : Kind::Release, code, {}});
        }
    }
    for (std::uint32_t axis = 0; axis < PadCount * PadAxisCount; ++axis) {
        if (from.axes[axis] != to.axes[axis]) {
            changes.push_back({Kind::Axis, axis, {to.axes[axis], 0}});
        }
    }
    return changes;
}

/// Turns changes into the snapshot that queries read.
class InputFrame {
public:
    void Begin() noexcept {
        snapshot.edges = {};
        before = snapshot;
        ++history.now.polls;
        history.frameStart = history.now;
        changes.clear();
    }

    /// As `Begin`, and no scene will hear of what came before.
    void BeginAfresh() noexcept {
        ++history.now.run;
        Begin();
    }

    /// Releases everything and centres every axis.
    void LetGo() {
        for (const InputChange& change : Differences(snapshot, {})) {
            Apply(change);
        }
    }

    /// Ignores a change that makes no difference, or whose value is not finite.
    void Apply(const InputChange& change) {
        if (IsFinite(change.value.x) && IsFinite(change.value.y) && Take(change)) {
            ++history.now.changes;
            changes.push_back(change);
        }
    }

    InputSnapshot snapshot;
    InputLevels before; ///< As this frame began.
    InputHistory history;
    std::vector<InputChange> changes; ///< This frame's.

private:
    using Kind = InputChange::Kind;

    bool Take(const InputChange& change) {
        switch (change.kind) {
        case Kind::Press: return SetButton(change.code, true);
        case Kind::Release: return SetButton(change.code, false);
        case Kind::Move: return Move(change.value);
        case Kind::Axis: return SetAxis(change.code, change.value.x);
        case Kind::Character: return Type(EncodeUtf8(change.code));
        case Kind::Scroll:
            return change.value != InputVector{} &&
                   Accumulate(snapshot.edges.scroll, history.now.scrollX, history.now.scrollY, change.value);
        }
        return false;
    }

    bool SetButton(ButtonCode code, bool down) noexcept {
        if (code == 0 || snapshot.held.Has(code) == down) {
            return false;
        }
        snapshot.held.Set(code, down);
        (down ? snapshot.edges.pressed : snapshot.edges.released).Set(code, true);
        (down ? history.pressedAt : history.releasedAt)[code] = history.now.changes + 1;
        snapshot.log.Add(code);
        ++snapshot.edges.flips;
        ++history.now.flips;
        return true;
    }

    bool Move(InputVector to) noexcept {
        const InputVector from = snapshot.mouseKnown ? snapshot.mouse : to;
        const InputVector delta{to.x - from.x, to.y - from.y};
        if ((snapshot.mouseKnown && from == to) ||
            !Accumulate(snapshot.edges.mouseDelta, history.now.mouseX, history.now.mouseY, delta)) {
            return false;
        }
        snapshot.mouse = to;
        snapshot.mouseKnown = true;
        return true;
    }

    bool SetAxis(std::uint32_t axis, float value) noexcept {
        const bool differs = snapshot.axes[axis] != value;
        snapshot.axes[axis] = value;
        return differs;
    }

    bool Type(std::string_view character) noexcept {
        const bool taken = snapshot.edges.text.Append(character);
        history.now.textBytes += taken ? character.size() : 0;
        return taken;
    }

    /// Refuses an amount that would make the frame's sum infinite.
    static bool Accumulate(InputVector& frame, double& totalX, double& totalY, InputVector amount) noexcept {
        const InputVector sum{frame.x + amount.x, frame.y + amount.y};
        if (!IsFinite(sum.x) || !IsFinite(sum.y)) {
            return false;
        }
        frame = sum;
        totalX += static_cast<double>(amount.x);
        totalY += static_cast<double>(amount.y);
        return true;
    }
};

} // namespace troupe::detail
