#pragma once

#include "../state_action.hpp"

#include <string>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE StateAction::StateAction() noexcept = default;
TROUPE_DETAIL_ONCE StateAction::StateAction(const StateAction& other) = default;
TROUPE_DETAIL_ONCE StateAction::StateAction(StateAction&& other) noexcept = default;
TROUPE_DETAIL_ONCE StateAction& StateAction::operator=(const StateAction& other) = default;
TROUPE_DETAIL_ONCE StateAction& StateAction::operator=(StateAction&& other) noexcept = default;
TROUPE_DETAIL_ONCE StateAction::~StateAction() = default;

TROUPE_DETAIL_ONCE StateAction::StateAction(const char* name) : name_(name) {}
TROUPE_DETAIL_ONCE StateAction::StateAction(std::string name) noexcept : name_(std::move(name)) {}

} // namespace troupe
