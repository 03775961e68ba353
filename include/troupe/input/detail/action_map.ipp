#pragma once

#include "../action_map.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE ActionMap::ActionMap(const ActionMap& other) = default;
TROUPE_DETAIL_ONCE ActionMap::ActionMap(ActionMap&& other) noexcept = default;
TROUPE_DETAIL_ONCE ActionMap& ActionMap::operator=(ActionMap&& other) noexcept = default;
TROUPE_DETAIL_ONCE ActionMap::~ActionMap() = default;

TROUPE_DETAIL_ONCE ActionMap& ActionMap::operator=(const ActionMap& other) {
    *this = ActionMap(other); // all or nothing, since the members refer to each other
    return *this;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public
TROUPE_DETAIL_ONCE void ActionMap::Add(std::string_view name, std::vector<InputBinding> bindings) {
    const ActionName key(name);
    if (const Action* old = Find(key)) {
        detail::Misuse({"ActionMap::Add: ", detail::Quote(name), " is taken, by the action ",
                        detail::Quote(NameOf(*old)), ". Use SetBindings to change an action."});
    }
    const Action action{key.hash_, bindings_.size(), bindings.size(), names_.size(), name.size()};
    names_ += name;
    bindings_.Replace(action.firstBinding, 0, bindings.data(), bindings.size());
    actions_.push_back(action); // last, so that a lack of memory adds no action
}

TROUPE_DETAIL_ONCE std::vector<std::string> ActionMap::GetNames() const {
    std::vector<std::string> names(actions_.size());
    for (std::size_t i = 0; i < actions_.size(); ++i) {
        names[i] += NameOf(actions_[i]);
    }
    return names;
}

TROUPE_DETAIL_ONCE void ActionMap::Bind(const ActionName& name, const InputBinding& binding) {
    const Action& action = Get("Bind", name);
    Rebind(action, action.bindingCount, &binding, 1);
}

TROUPE_DETAIL_ONCE void ActionMap::BindAxis(const ActionName& name, InputButton less, InputButton more) {
    Bind(name, InputBinding(less).Toward(InputDirection::Left));
    Bind(name, more);
}

TROUPE_DETAIL_ONCE void ActionMap::BindDirections(const ActionName& name, InputButton up, InputButton left,
                                                  InputButton down, InputButton right) {
    Bind(name, InputBinding(up).Toward(InputDirection::Up));
    Bind(name, InputBinding(down).Toward(InputDirection::Down));
    BindAxis(name, left, right);
}

TROUPE_DETAIL_ONCE void ActionMap::BindStick(const ActionName& name, GamepadStick stick) {
    using enum GamepadButton;
    stick == GamepadStick::Left ? BindDirections(name, LeftStickUp, LeftStickLeft, LeftStickDown, LeftStickRight)
                                : BindDirections(name, RightStickUp, RightStickLeft, RightStickDown, RightStickRight);
}

TROUPE_DETAIL_ONCE std::vector<InputBinding> ActionMap::GetBindings(const ActionName& name) const {
    const Action& action = Get("GetBindings", name);
    const InputBinding* const first = bindings_.begin() + action.firstBinding;
    return {first, first + action.bindingCount};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public
TROUPE_DETAIL_ONCE void ActionMap::SetBindings(const ActionName& name, std::vector<InputBinding> bindings) {
    Rebind(Get("SetBindings", name), 0, bindings.data(), bindings.size());
}

TROUPE_DETAIL_ONCE std::string_view ActionMap::NameOf(const Action& action) const noexcept {
    return {names_.data() + action.nameStart, action.nameSize};
}

TROUPE_DETAIL_ONCE void ActionMap::Rebind(const Action& action, std::size_t kept, const InputBinding* bindings,
                                          std::size_t count) {
    const std::size_t removed = action.bindingCount - kept;
    bindings_.Replace(action.firstBinding + kept, removed, bindings, count);
    for (Action& other : actions_) {
        if (&other == &action) {
            other.bindingCount = kept + count;
        } else if (&other > &action) {
            other.firstBinding = other.firstBinding - removed + count;
        }
    }
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void ActionMap::ReportUnknown(const char* operation, ActionName name) const {
    const std::string_view spelling(name.spelling_, name.size_);
    detail::NearestName nearest(spelling);
    for (const Action& action : actions_) {
        nearest.Consider(NameOf(action));
    }
    detail::Misuse({"ActionMap::", operation, ": unknown action ", detail::Quote(spelling), ".",
                    actions_.empty() ? " Add it first." : "", nearest.Suggest()});
}

} // namespace troupe
