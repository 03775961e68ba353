#pragma once

// For tests that hold a speed heuristic to the work that it saves. They count, and never time.
#include "support.hpp"

#include <troupe/ecs.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace test {

/// The work that an action adds to a registry's counts.
template <class Action>
troupe::detail::WorkCounts WorkOf(troupe::Registry& registry, Action action) {
    troupe::detail::WorkCounts& work = troupe::detail::WorldOf(registry).work;
    work = {};
    action();
    return work;
}

template <class... Ts>
std::size_t SpansOf(troupe::Registry& registry) {
    std::size_t spans = 0;
    registry.View<Ts...>().EachSpan([&](auto...) { ++spans; });
    return spans;
}

template <class... Ts>
std::vector<troupe::EntityId> OrderOf(troupe::Registry& registry) {
    std::vector<troupe::EntityId> order;
    registry.View<Ts...>().Each([&](troupe::EntityId id, auto&&...) { order.push_back(id); });
    return order;
}

template <class T>
void Toggle(troupe::Registry& registry, troupe::EntityId id) {
    registry.Remove<T>(id) ? void() : (void)registry.Add<T>(id);
}

template <class T>
void Shuffle(std::vector<T>& items, Random& random) {
    for (std::size_t i = items.size(); i > 1; --i) {
        std::swap(items[i - 1], items[random.Below(i)]);
    }
}

} // namespace test
