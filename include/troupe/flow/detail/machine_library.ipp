#pragma once

#include "../machine_library.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "library_entries.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE MachineLibrary::MachineLibrary(const MachineLibrary& other)
    : entries_(other.entries_ != nullptr ? new detail::LibraryEntries(*other.entries_) : nullptr),
      placeTest_(other.placeTest_), input_(other.input_), events_(other.events_) {}

TROUPE_DETAIL_ONCE MachineLibrary::MachineLibrary(MachineLibrary&& other) noexcept {
    *this = std::move(other);
}

TROUPE_DETAIL_ONCE MachineLibrary& MachineLibrary::operator=(const MachineLibrary& other) {
    if (this != &other) {
        *this = MachineLibrary(other);
    }
    return *this;
}

TROUPE_DETAIL_ONCE MachineLibrary& MachineLibrary::operator=(MachineLibrary&& other) noexcept {
    detail::LibraryEntries* const taken = detail::Exchange(other.entries_, nullptr);
    delete detail::Exchange(entries_, taken);
    placeTest_ = std::move(other.placeTest_);
    input_ = other.input_;
    events_ = other.events_;
    return *this;
}

TROUPE_DETAIL_ONCE MachineLibrary::~MachineLibrary() {
    delete entries_;
}

TROUPE_DETAIL_ONCE MachineLibrary& MachineLibrary::AddCondition(std::string_view name, StateCondition condition) {
    if (condition.kind == StateCondition::Kind::Named) {
        detail::Misuse({"AddCondition: ", detail::Quote(name), " is only another name. Give the condition itself."});
    }
    AssureEntries().Add("AddCondition", detail::LibraryEntries::Kind::Condition, name).condition = std::move(condition);
    return *this;
}

TROUPE_DETAIL_ONCE std::vector<std::string> MachineLibrary::GetActionNames() const {
    return entries_ != nullptr ? entries_->Names(detail::LibraryEntries::Kind::Action) : std::vector<std::string>();
}

TROUPE_DETAIL_ONCE std::vector<std::string> MachineLibrary::GetConditionNames() const {
    return entries_ != nullptr ? entries_->Names(detail::LibraryEntries::Kind::Condition) : std::vector<std::string>();
}

TROUPE_DETAIL_ONCE std::vector<std::string> MachineLibrary::GetTargetNames() const {
    return entries_ != nullptr ? entries_->Names(detail::LibraryEntries::Kind::Target) : std::vector<std::string>();
}

TROUPE_DETAIL_ONCE MachineLibrary& MachineLibrary::KeepAction(std::string_view name, StateAction action) {
    AssureEntries().Add("AddAction", detail::LibraryEntries::Kind::Action, name).action = std::move(action);
    return *this;
}

TROUPE_DETAIL_ONCE MachineLibrary& MachineLibrary::KeepTarget(std::string_view name, detail::TargetFinder target) {
    AssureEntries().Add("AddTarget", detail::LibraryEntries::Kind::Target, name).target = std::move(target);
    return *this;
}

TROUPE_DETAIL_ONCE detail::LibraryEntries& MachineLibrary::AssureEntries() {
    if (entries_ == nullptr) {
        entries_ = new detail::LibraryEntries;
    }
    return *entries_;
}

} // namespace troupe
