#pragma once

#include "../state_condition.hpp"

#include <string_view>

namespace troupe {

TROUPE_DETAIL_ONCE StateCondition::StateCondition() noexcept = default;
TROUPE_DETAIL_ONCE StateCondition::StateCondition(const StateCondition& other) = default;
TROUPE_DETAIL_ONCE StateCondition::StateCondition(StateCondition&& other) noexcept = default;
TROUPE_DETAIL_ONCE StateCondition& StateCondition::operator=(const StateCondition& other) = default;
TROUPE_DETAIL_ONCE StateCondition& StateCondition::operator=(StateCondition&& other) noexcept = default;
TROUPE_DETAIL_ONCE StateCondition::~StateCondition() = default;

TROUPE_DETAIL_ONCE StateCondition::StateCondition(Kind ofKind, std::string_view ofName) : kind(ofKind), name(ofName) {}

TROUPE_DETAIL_ONCE StateCondition StateCondition::operator!() const {
    StateCondition opposite = *this;
    opposite.negated = !negated;
    return opposite;
}

TROUPE_DETAIL_ONCE StateCondition When::Named(std::string_view condition) {
    return {Kind::Named, condition};
}

TROUPE_DETAIL_ONCE StateCondition When::JustPressed(InputBinding input) {
    return OfInput(Kind::Pressed, input);
}

TROUPE_DETAIL_ONCE StateCondition When::JustReleased(InputBinding input) {
    return OfInput(Kind::Released, input);
}

TROUPE_DETAIL_ONCE StateCondition When::Held(InputBinding input) {
    return OfInput(Kind::Held, input);
}

TROUPE_DETAIL_ONCE StateCondition When::ActionJustPressed(std::string_view action) {
    return {Kind::ActionPressed, action};
}

TROUPE_DETAIL_ONCE StateCondition When::ActionJustReleased(std::string_view action) {
    return {Kind::ActionReleased, action};
}

TROUPE_DETAIL_ONCE StateCondition When::ActionHeld(std::string_view action) {
    return {Kind::ActionHeld, action};
}

TROUPE_DETAIL_ONCE StateCondition When::After(double seconds) {
    return OfAmount(Kind::After, "", seconds);
}

TROUPE_DETAIL_ONCE StateCondition When::Event(std::string_view name) {
    return {Kind::Event, name};
}

TROUPE_DETAIL_ONCE StateCondition When::Near(std::string_view other, double distance) {
    return OfAmount(Kind::Near, other, distance);
}

TROUPE_DETAIL_ONCE StateCondition When::Inside(MachineCorner low, MachineCorner high) {
    StateCondition condition(Kind::Inside, "");
    condition.low = {low.x, low.y, low.z.value_or(detail::OpenBelow)};
    condition.high = {high.x, high.y, high.z.value_or(detail::OpenAbove)};
    return condition;
}

TROUPE_DETAIL_ONCE StateCondition When::OfInput(Kind kind, InputBinding input) {
    StateCondition condition(kind, "");
    condition.input = input;
    return condition;
}

TROUPE_DETAIL_ONCE StateCondition When::OfAmount(Kind kind, std::string_view name, double amount) {
    StateCondition condition(kind, name);
    condition.amount = amount;
    return condition;
}

} // namespace troupe
