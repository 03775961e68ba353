#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../core/detail/function.hpp"
#include "../../scene.hpp"
#include "shared_function.hpp"

#include <type_traits>
#include <utility>

namespace troupe::detail {

/// One type of event, and which of them count.
struct EventTest {
    using Sink = Function<void(EntityId target, const void* event)>;

    template <class E, class Filter>
    static EventTest Of(Filter filter) {
        return {[](EventChannel& events, Sink sink) {
                    return events.Subscribe<E>([sink = std::move(sink)](EntityId target, const E& event) mutable {
                        sink(target, AddressOf(event));
                    });
                },
                decltype(accepts)::Of([filter = std::move(filter)]([[maybe_unused]] Entity self, const void* event) {
                    if constexpr (std::is_invocable_v<const Filter&, const E&>) {
                        return static_cast<bool>(filter(*static_cast<const E*>(event)));
                    } else {
                        return static_cast<bool>(filter(self, *static_cast<const E*>(event)));
                    }
                })};
    }

    Subscription (*subscribe)(EventChannel&, Sink) = nullptr;
    SharedFunction<bool(Entity, const void*)> accepts;
};

} // namespace troupe::detail
