#pragma once

#include "../named_events.hpp"

#include "../../core/detail/number.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "event_arguments.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>

namespace troupe {
namespace detail {

inline DataError NamedEventError(std::string_view name, std::string cause) {
    return {"", 0, Join({"event ", Quote(name)}), std::move(cause)};
}

inline DataError ArgumentGivenTwice(std::string_view name, std::string_view key) {
    return NamedEventError(name, Join({"the argument ", Quote(key), " is given twice."}));
}

/// An integer will do for a number, and a whole number for an integer.
inline bool AssignArgument(EventValue& slot, EventValue& value) {
    const auto* const integer = std::get_if<std::int64_t>(&value);
    const auto* const number = std::get_if<double>(&value);
    if (slot.index() == value.index()) {
        slot = std::move(value);
    } else if (integer != nullptr && std::holds_alternative<double>(slot)) {
        slot = static_cast<double>(*integer);
    } else if (number != nullptr && std::holds_alternative<std::int64_t>(slot) && IsWhole(*number)) {
        slot = static_cast<std::int64_t>(*number);
    } else {
        return false;
    }
    return true;
}

} // namespace detail

TROUPE_DETAIL_ONCE Result<> NamedEvents::Declare(std::string_view name, Arguments defaults) {
    for (std::size_t i = 0; i < defaults.size(); ++i) {
        if (detail::FindKey(defaults, defaults[i].key) != i) {
            return detail::ArgumentGivenTwice(name, defaults[i].key);
        }
    }
    if (const NamedEvent* const old = Find(name)) {
        return old->arguments_ == defaults
                   ? Result<>()
                   : detail::NamedEventError(name, "it is declared already, with other arguments.");
    }
    if (name.empty()) {
        return detail::NamedEventError(name, "an event's name cannot be empty.");
    }
    if (index_.size() < 2 * (declared_.size() + 1)) {
        index_ = std::vector<std::uint32_t>(index_.empty() ? 16 : 2 * index_.size());
        for (std::uint32_t i = 0; i < declared_.size(); ++i) {
            index_[SlotOf(declared_[i].name_)] = i + 1;
        }
    }
    const std::size_t slot = SlotOf(name);
    declared_.push_back(NamedEvent(name, std::move(defaults)));
    index_[slot] = static_cast<std::uint32_t>(declared_.size());
    return {};
}

TROUPE_DETAIL_ONCE std::span<const NamedEvent> NamedEvents::GetDeclared() const noexcept {
    return {declared_.data(), declared_.size()};
}

TROUPE_DETAIL_ONCE Result<NamedEvent> NamedEvents::Make(std::string_view name, Arguments arguments) const {
    const NamedEvent* const declared = Find(name);
    if (declared == nullptr) {
        return Unknown(name);
    }
    NamedEvent event = *declared;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        auto& [key, value] = arguments[i];
        const std::size_t place = detail::FindKey(event.arguments_, key);
        if (place == event.arguments_.size()) {
            return detail::NamedEventError(name, detail::UnknownKey(event.arguments_, key));
        }
        if (detail::FindKey(arguments, key) != i) {
            return detail::ArgumentGivenTwice(name, key);
        }
        if (EventValue& slot = event.arguments_[place].value; !detail::AssignArgument(slot, value)) {
            return detail::NamedEventError(
                name, detail::Join({detail::Quote(key), " must be ", detail::EventValueKinds[slot.index()], ", not ",
                                    detail::EventValueKinds[value.index()], "."}));
        }
    }
    return event;
}

TROUPE_DETAIL_ONCE Result<> NamedEvents::Send(Sender sender, EventChannel& channel, EntityId::Argument id,
                                              std::string_view name, Arguments& arguments) const {
    Result<NamedEvent> event = Make(name, std::move(arguments));
    if (!event) {
        return event.Error();
    }
    sender(channel, id, event.Value());
    return {};
}

TROUPE_DETAIL_ONCE DataError NamedEvents::Unknown(std::string_view name) const {
    return detail::NamedEventError(
        name, detail::Join({"it is not declared.", detail::SuggestNearest(name, declared_, &NamedEvent::name_)}));
}

TROUPE_DETAIL_ONCE const NamedEvent* NamedEvents::Find(std::string_view name) const noexcept {
    const std::uint32_t place = index_.empty() ? 0 : index_[SlotOf(name)];
    return place != 0 ? &declared_[place - 1] : nullptr;
}

TROUPE_DETAIL_ONCE std::size_t NamedEvents::SlotOf(std::string_view name) const noexcept {
    const std::size_t mask = index_.size() - 1;
    std::size_t slot = detail::HashName(name) & mask;
    while (index_[slot] != 0 && declared_[index_[slot] - 1].name_ != name) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

} // namespace troupe
