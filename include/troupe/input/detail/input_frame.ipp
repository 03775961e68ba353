#pragma once

#include "input_frame.hpp"

#include "../../core/detail/code_point.hpp"
#include "../../core/detail/number.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE PlainVector<InputChange> Differences(const InputLevels& from, const InputLevels& to) {
    using Kind = InputChange::Kind;
    PlainVector<InputChange> changes;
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

TROUPE_DETAIL_ONCE void InputFrame::Begin() noexcept {
    snapshot.edges = {};
    before = snapshot;
    ++history.now.polls;
    history.frameStart = history.now;
    changes.clear();
}

TROUPE_DETAIL_ONCE void InputFrame::BeginAfresh() noexcept {
    ++history.now.run;
    Begin();
}

TROUPE_DETAIL_ONCE void InputFrame::LetGo() {
    for (const InputChange& change : Differences(snapshot, {})) {
        Apply(change);
    }
}

TROUPE_DETAIL_ONCE void InputFrame::Apply(const InputChange& change) {
    if (IsFinite(change.value.x) && IsFinite(change.value.y) && Take(change)) {
        ++history.now.changes;
        changes.push_back(change);
    }
}

TROUPE_DETAIL_ONCE bool InputFrame::Take(const InputChange& change) {
    switch (change.kind) {
    case Kind::Press: return SetButton(change.code, true);
    case Kind::Release: return SetButton(change.code, false);
    case Kind::Move: return Move(change.value);
    case Kind::Place: return Place(change.value);
    case Kind::Axis: return SetAxis(change.code, change.value.x);
    case Kind::Character: return Type(EncodeUtf8(change.code));
    case Kind::Scroll:
        return change.value != InputVector{} &&
               Accumulate(snapshot.edges.scroll, history.now.scrollX, history.now.scrollY, change.value);
    }
    return false;
}

TROUPE_DETAIL_ONCE bool InputFrame::SetButton(ButtonCode code, bool down) noexcept {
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

TROUPE_DETAIL_ONCE bool InputFrame::Move(InputVector to) noexcept {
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

TROUPE_DETAIL_ONCE bool InputFrame::Place(InputVector at) noexcept {
    const bool differs = !snapshot.mouseKnown || snapshot.mouse != at;
    snapshot.mouse = at;
    snapshot.mouseKnown = true;
    return differs;
}

TROUPE_DETAIL_ONCE bool InputFrame::SetAxis(std::uint32_t axis, float value) noexcept {
    const bool differs = snapshot.axes[axis] != value;
    snapshot.axes[axis] = value;
    return differs;
}

TROUPE_DETAIL_ONCE bool InputFrame::Type(std::string_view character) noexcept {
    const bool taken = snapshot.edges.text.Append(character);
    history.now.textBytes += taken ? character.size() : 0;
    return taken;
}

TROUPE_DETAIL_ONCE bool InputFrame::Accumulate(InputVector& frame, double& totalX, double& totalY,
                                               InputVector amount) noexcept {
    const InputVector sum{frame.x + amount.x, frame.y + amount.y};
    if (!IsFinite(sum.x) || !IsFinite(sum.y)) {
        return false;
    }
    frame = sum;
    totalX += static_cast<double>(amount.x);
    totalY += static_cast<double>(amount.y);
    return true;
}

} // namespace troupe::detail
