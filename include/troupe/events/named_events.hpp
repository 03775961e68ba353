#pragma once

/// @file
/// `NamedEvents`, which declares, sends and listens for events by name. Include `<troupe/named_events.hpp>`.

#include "../core/config.hpp"
#include "../core/detail/life_token.hpp"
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
#include <vector>

namespace troupe {

namespace detail {
template <class T>
class Borrowed;
class GraphBuilder;
} // namespace detail

/// The declared names of events and their arguments, for events that a file or a Lua script defines. One set serves any
/// number of channels. Where C++ knows the event, a type of its own is quicker, and is checked by the compiler.
///
/// ```cpp
/// NamedEvents names;
/// names.Declare("DoorOpened", {{"room", ""}, {"force", 1.0}}).Value();
///
/// Subscription log = names.Subscribe(events, "DoorOpened", [](const NamedEvent& event) {
///     std::puts(event.Get<std::string>("room").c_str());
/// }).Value();
/// names.Publish(events, "DoorOpened", {{"room", "cellar"}}).Value();  // force takes its default
/// ```
///
/// Names often come from data, so a wrong name or argument is an error in a `Result`, and not misuse. After an error
/// nothing has been declared, sent or subscribed. Letter case matters in names. An address that is an `Entity` of
/// another scene is misuse, as it is for a typed event.
class NamedEvents {
    template <class Source>
    using Subscribed = Result<std::conditional_t<std::is_same_v<Source, EventChannel>, Subscription, void>>;

public:
    /// A list of keys and values, written as `{{"room", "cellar"}, {"force", 2.5}}`.
    using Arguments = std::vector<EventArgument>;

    /// Declares an event and its arguments. Each default also gives its argument's type. Declaring exactly the same
    /// again is harmless. Returns an error if the name is empty, a key is given twice, or the name is declared already
    /// with other arguments.
    Result<> Declare(std::string_view name, Arguments defaults = {});

    /// Returns each declared event with its defaults, in the order of declaration. The span is good until the next
    /// `Declare`.
    [[nodiscard]] std::span<const NamedEvent> GetDeclared() const noexcept;

    /// Returns the event without sending it, so that you can give it to a channel later, or many times. The arguments
    /// may come in any order, and one that is left out takes its default. An integer will do for a number, and a whole
    /// number for an integer.
    ///
    /// Returns an error if the name or a key is not declared, a key is given twice, or a value has any other wrong
    /// type.
    Result<NamedEvent> Make(std::string_view name, Arguments arguments = {}) const;

    /// Makes the event, and delivers it at once with `EventChannel::Publish`. Returns the errors of `Make`.
    Result<> Publish(EventChannel& channel, std::string_view name, Arguments arguments = {}) const {
        return Send(&PublishOn, channel, EntityId{}, name, arguments);
    }

    /// Makes the event, and delivers it at once, addressed to `id`. Returns the errors of `Make`.
    Result<> Publish(EventChannel& channel, EntityId::Argument id, std::string_view name,
                     Arguments arguments = {}) const {
        return Send(&PublishOn, channel, id, name, arguments);
    }

    /// Makes the event, and queues it with `EventChannel::Enqueue`, in one order with events of other types. Returns
    /// the errors of `Make`.
    Result<> Enqueue(EventChannel& channel, std::string_view name, Arguments arguments = {}) const {
        return Send(&EnqueueOn, channel, EntityId{}, name, arguments);
    }

    /// Makes the event, and queues it, addressed to `id`. Returns the errors of `Make`.
    Result<> Enqueue(EventChannel& channel, EntityId::Argument id, std::string_view name,
                     Arguments arguments = {}) const {
        return Send(&EnqueueOn, channel, id, name, arguments);
    }

    /// Adds a listener for the events called `name`, addressed or not. Returns an error if the name is not declared.
    ///
    /// If `source` is an `EventChannel`, this returns a `Result<Subscription>`, and the listener lasts as long as that
    /// subscription. If `source` is a script, it returns a `Result<>`, and the listener ends with the script. The
    /// listener does not depend on this set, and may outlive it.
    ///
    /// `listener` takes a `const NamedEvent&`, after an optional `EntityId` for the event's address. It returns `void`
    /// or a `Propagation`.
    template <class Source, detail::ListenerOf<NamedEvent> Listener>
    Subscribed<Source> Subscribe(Source& source, std::string_view name, Listener listener) const {
        return Listen(source, name, std::move(listener), detail::TopicOf(name));
    }

    /// Adds a listener for the events called `name` that are addressed to `id`, and returns as the overload without an
    /// id does. Misuse if `id` is null, or in a scene if it is dead.
    template <class Source, detail::ListenerOf<NamedEvent> Listener>
    Subscribed<Source> Subscribe(Source& source, EntityId::Argument id, std::string_view name,
                                 Listener listener) const {
        return Listen(source, name, std::move(listener), id);
    }

private:
    friend class detail::Borrowed<NamedEvents>;
    friend class detail::GraphBuilder;

    using Sender = void (*)(EventChannel& channel, EntityId::Argument id, NamedEvent& event);

    // These two are inline, so that the channel knows which module uses the type of event.
    static void PublishOn(EventChannel& channel, EntityId::Argument id, NamedEvent& event) {
        channel.Publish(id, event);
    }
    static void EnqueueOn(EventChannel& channel, EntityId::Argument id, NamedEvent& event) {
        channel.Enqueue(id, std::move(event));
    }

    /// Moves from `arguments`.
    Result<> Send(Sender sender, EventChannel& channel, EntityId::Argument id, std::string_view name,
                  Arguments& arguments) const;

    [[nodiscard]] DataError Unknown(std::string_view name) const;
    [[nodiscard]] const NamedEvent* Find(std::string_view name) const noexcept;

    /// The place in `index_` for this name, which is vacant if it is not declared. The index must not be empty.
    [[nodiscard]] std::size_t SlotOf(std::string_view name) const noexcept;

    template <class Source, class Listener>
    Subscribed<Source> Listen(Source& source, std::string_view name, Listener listener,
                              EntityId::Argument address) const {
        auto filter = [wanted = std::string(name), listener = std::move(listener)](EntityId target,
                                                                                   const NamedEvent& event) mutable {
            const bool stop = event.GetName() == wanted && detail::Notify(listener, target, event);
            return stop ? Propagation::Stop : Propagation::Continue;
        };
        if (Find(name) == nullptr) {
            return Unknown(name);
        }
        if constexpr (std::is_same_v<Source, EventChannel>) {
            return source.template Subscribe<NamedEvent>(address, std::move(filter));
        } else {
            source.template Subscribe<NamedEvent>(address, std::move(filter));
            return {};
        }
    }

    std::vector<NamedEvent> declared_;
    /// Places in `declared_` plus one, by open addressing. Its size is a power of two, and at least twice theirs.
    std::vector<std::uint32_t> index_;
    detail::LifeToken life_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/named_events.ipp"
#endif
