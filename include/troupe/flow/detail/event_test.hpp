#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../scene.hpp"
#include "shared_function.hpp"

#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Where a listener passes its events. The code is behind a pointer, so that a plug-in's can be replaced while the
/// listener keeps its turn.
struct EventSink {
    void (*hear)(EventSink& self, EntityId target, const void* event) = nullptr;
};

/// One type of event, and which of them count.
struct EventTest {
    /// Adds a listener for `address`, which may be a topic, or a general one if that is null.
    using Subscriber = Subscription (*)(EventChannel& events, EntityId address, EventSink& sink);

    template <class E>
    static Subscription SubscribeTo(EventChannel& events, EntityId address, EventSink& sink) {
        const auto pass = [&sink](EntityId target, const E& event) { sink.hear(sink, target, AddressOf(event)); };
        return address ? events.Subscribe<E>(address, pass) : events.Subscribe<E>(pass);
    }

    template <class E, class Filter>
    static EventTest Of(Filter filter) {
        return {&SubscribeTo<E>,
                decltype(accepts)::Of([filter = std::move(filter)]([[maybe_unused]] Entity self, const void* event) {
                    if constexpr (std::is_invocable_v<const Filter&, const E&>) {
                        return static_cast<bool>(filter(*static_cast<const E*>(event)));
                    } else {
                        return static_cast<bool>(filter(self, *static_cast<const E*>(event)));
                    }
                })};
    }

    Subscriber subscribe = nullptr; ///< The same for all of one module's tests of one type.
    SharedFunction<bool(Entity, const void*)> accepts;
    EntityId topic{}; ///< Unless it is null, it accepts no event of another.
};

} // namespace troupe::detail
