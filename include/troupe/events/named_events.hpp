#pragma once

#include "../core/detail/number.hpp"
#include "../core/detail/text.hpp"
#include "../core/result.hpp"
#include "event_channel.hpp"
#include "named_event.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace troupe {

/// The declared names of events, and their arguments. One set serves any number of channels. Names often come from
/// data, so a wrong one is an error and not misuse.
class NamedEvents {
    template <class Source>
    using Subscribed = Result<std::conditional_t<std::is_same_v<Source, EventChannel>, Subscription, void>>;

public:
    using Arguments = std::vector<EventArgument>;

    /// Each default also gives its argument's type. Declaring the same again is harmless.
    Result<> Declare(std::string_view name, Arguments defaults = {}) {
        for (std::size_t i = 0; i < defaults.size(); ++i) {
            if (detail::FindKey(defaults, defaults[i].key) != i) {
                return GivenTwice(name, defaults[i].key);
            }
        }
        if (const NamedEvent* const old = Find(name)) {
            return old->arguments_ == defaults ? Result<>()
                                               : Fault(name, "it is declared already, with other arguments.");
        }
        if (name.empty()) {
            return Fault(name, "an event's name cannot be empty.");
        }
        declared_.push_back(NamedEvent(name, std::move(defaults)));
        return {};
    }

    /// Each event with its defaults, in the order of declaration. Good until the next `Declare`.
    [[nodiscard]] std::span<const NamedEvent> GetDeclared() const noexcept { return declared_; }

    /// An argument that is left out takes its default.
    Result<NamedEvent> Make(std::string_view name, Arguments arguments = {}) const {
        const NamedEvent* const declared = Find(name);
        if (declared == nullptr) {
            return Unknown(name);
        }
        NamedEvent event = *declared;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            auto& [key, value] = arguments[i];
            const std::size_t place = detail::FindKey(event.arguments_, key);
            if (place == event.arguments_.size()) {
                return Fault(name, detail::UnknownKey(event.arguments_, key));
            }
            if (detail::FindKey(arguments, key) != i) {
                return GivenTwice(name, key);
            }
            if (EventValue& slot = event.arguments_[place].value; !Assign(slot, value)) {
                return Fault(name, detail::Join({detail::Quote(key), " must be ", detail::KindOf(slot), ", not ",
                                                 detail::KindOf(value), "."}));
            }
        }
        return event;
    }

    Result<> Publish(EventChannel& channel, std::string_view name, Arguments arguments = {}) const {
        return Publish(channel, EntityId{}, name, std::move(arguments));
    }
    Result<> Publish(EventChannel& channel, EntityId id, std::string_view name, Arguments arguments = {}) const {
        const Result<NamedEvent> event = Make(name, std::move(arguments));
        return event ? (channel.Publish(id, event.Value()), Result<>()) : event.Error();
    }

    Result<> Enqueue(EventChannel& channel, std::string_view name, Arguments arguments = {}) const {
        return Enqueue(channel, EntityId{}, name, std::move(arguments));
    }
    Result<> Enqueue(EventChannel& channel, EntityId id, std::string_view name, Arguments arguments = {}) const {
        Result<NamedEvent> event = Make(name, std::move(arguments));
        return event ? (channel.Enqueue(id, std::move(event.Value())), Result<>()) : event.Error();
    }

    /// `source` is a channel, which gives a `Subscription`; or a script, whose subscriptions end with it.
    template <class Source, detail::ListenerOf<NamedEvent> Listener>
    Subscribed<Source> Subscribe(Source& source, std::string_view name, Listener listener) const {
        return Listen(source, name, std::move(listener));
    }
    template <class Source, detail::ListenerOf<NamedEvent> Listener>
    Subscribed<Source> Subscribe(Source& source, EntityId id, std::string_view name, Listener listener) const {
        return Listen(source, name, std::move(listener), id);
    }

private:
    static DataError Fault(std::string_view name, std::string cause) {
        return {"", 0, detail::Join({"event ", detail::Quote(name)}), std::move(cause)};
    }

    static DataError GivenTwice(std::string_view name, std::string_view key) {
        return Fault(name, detail::Join({"the argument ", detail::Quote(key), " is given twice."}));
    }

    [[nodiscard]] DataError Unknown(std::string_view name) const {
        return Fault(
            name, detail::Join({"it is not declared.", detail::SuggestNearest(name, declared_, &NamedEvent::name_)}));
    }

    [[nodiscard]] const NamedEvent* Find(std::string_view name) const noexcept {
        for (const NamedEvent& event : declared_) {
            if (event.name_ == name) {
                return &event;
            }
        }
        return nullptr;
    }

    /// An integer will do for a number, and a whole number for an integer.
    static bool Assign(EventValue& slot, EventValue& value) {
        const auto* const integer = std::get_if<std::int64_t>(&value);
        const auto* const number = std::get_if<double>(&value);
        if (slot.index() == value.index()) {
            slot = std::move(value);
        } else if (integer != nullptr && std::holds_alternative<double>(slot)) {
            slot = static_cast<double>(*integer);
        } else if (number != nullptr && std::holds_alternative<std::int64_t>(slot) && detail::IsWhole(*number)) {
            slot = static_cast<std::int64_t>(*number);
        } else {
            return false;
        }
        return true;
    }

    template <class Source, class Listener, class... Address>
    Subscribed<Source> Listen(Source& source, std::string_view name, Listener listener, Address... address) const {
        auto filter = [wanted = std::string(name), listener = std::move(listener)](EntityId target,
                                                                                   const NamedEvent& event) mutable {
            const bool stop = event.GetName() == wanted && detail::Notify(listener, target, event);
            return stop ? Propagation::Stop : Propagation::Continue;
        };
        if (Find(name) == nullptr) {
            return Unknown(name);
        }
        if constexpr (std::is_same_v<Source, EventChannel>) {
            return source.template Subscribe<NamedEvent>(address..., std::move(filter));
        } else {
            source.template Subscribe<NamedEvent>(address..., std::move(filter));
            return {};
        }
    }

    std::vector<NamedEvent> declared_;
};

} // namespace troupe
