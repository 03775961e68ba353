#pragma once

#include "../named_event.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "event_arguments.hpp"

#include <cstddef>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE bool operator==(const EventArgument& a, const EventArgument& b) {
    return a.key == b.key && a.value == b.value;
}

TROUPE_DETAIL_ONCE NamedEvent::NamedEvent(std::string_view name, std::vector<EventArgument> arguments)
    : topic_(detail::TopicOf(name)), name_(name), arguments_(std::move(arguments)) {}

TROUPE_DETAIL_ONCE NamedEvent::NamedEvent(const NamedEvent& other) = default;
TROUPE_DETAIL_ONCE NamedEvent::NamedEvent(NamedEvent&& other) noexcept = default;
TROUPE_DETAIL_ONCE NamedEvent& NamedEvent::operator=(const NamedEvent& other) = default;
TROUPE_DETAIL_ONCE NamedEvent& NamedEvent::operator=(NamedEvent&& other) noexcept = default;
TROUPE_DETAIL_ONCE NamedEvent::~NamedEvent() = default;

TROUPE_DETAIL_ONCE std::span<const EventArgument> NamedEvent::GetArguments() const noexcept {
    return {arguments_.data(), arguments_.size()};
}

TROUPE_DETAIL_ONCE const EventValue* NamedEvent::Find(std::string_view key) const noexcept {
    const std::size_t place = detail::FindKey(arguments_, key);
    return place < arguments_.size() ? &arguments_[place].value : nullptr;
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void NamedEvent::ReportMisread(std::string_view key,
                                                                     const EventValue& wanted) const {
    const EventValue* const value = Find(key);
    detail::Misuse({"NamedEvent::Get: ", detail::Quote(name_), ": ",
                    value != nullptr
                        ? detail::Join({detail::Quote(key), " is ", detail::EventValueKinds[value->index()], ", not ",
                                        detail::EventValueKinds[wanted.index()], "."})
                        : detail::UnknownKey(arguments_, key)});
}

} // namespace troupe
