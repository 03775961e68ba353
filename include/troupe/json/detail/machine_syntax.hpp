#pragma once

#include "../../flow/state_condition.hpp"

#include <string_view>

namespace troupe::detail {

inline constexpr std::string_view MachineFormat = "troupe machine";
inline constexpr std::string_view PhaseNames[] = {"FixedUpdate", "Update", "LateUpdate"};

/// The key that says what a condition is, in the order of `StateCondition::Kind`. Code has none.
inline constexpr std::string_view ConditionKeys[] = {
    "is",         "pressed", "released", "held", "actionPressed", "actionReleased",
    "actionHeld", "after",   "event",    "near", "inside"};
static_assert(std::size(ConditionKeys) == static_cast<std::size_t>(StateCondition::Kind::Code));

} // namespace troupe::detail
