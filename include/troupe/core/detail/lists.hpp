#pragma once

#include "../config.hpp"
#include "buffer.hpp"
#include "exchange.hpp"
#include "function_ref.hpp"

#include <cstddef>
#include <cstdint>

// Sorting and erasing in a vector. Each use of `std::sort` or `std::erase_if` makes every
// file that includes it compile some forty functions.
namespace troupe::detail {

/// The numbers below `count`, in the order of `before`. Equals stay in their order.
Buffer<std::uint32_t> SortedPlaces(std::size_t count, FunctionRef<bool(std::size_t, std::size_t)> before);

/// Stable. A short list is sorted by insertion, which allocates nothing.
template <class List, class Before>
void SortList(List& list, const Before& before) {
    using Item = typename List::value_type;
    if (list.size() <= 16) {
        for (std::size_t next = 1; next < list.size(); ++next) {
            if (before(list[next], list[next - 1])) {
                Item held = static_cast<Item&&>(list[next]);
                std::size_t to = next;
                do {
                    list[to] = static_cast<Item&&>(list[to - 1]);
                    --to;
                } while (to != 0 && before(held, list[to - 1]));
                list[to] = static_cast<Item&&>(held);
            }
        }
        return;
    }
    Buffer<std::uint32_t> from =
        SortedPlaces(list.size(), [&](std::size_t a, std::size_t b) -> bool { return before(list[a], list[b]); });
    for (std::uint32_t first = 0; first < list.size(); ++first) { // one cycle of moves at a time
        if (from[first] != first) {
            Item held = static_cast<Item&&>(list[first]);
            std::uint32_t to = first;
            for (; from[to] != first; to = Exchange(from[to], to)) {
                list[to] = static_cast<Item&&>(list[from[to]]);
            }
            list[to] = static_cast<Item&&>(held);
            from[to] = to;
        }
    }
}

template <class List>
void SortList(List& list) {
    SortList(list, [](const auto& a, const auto& b) { return a < b; });
}

/// Keeps the order of the rest.
template <class List, class Unwanted>
void EraseIf(List& list, const Unwanted& unwanted) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (!unwanted(list[i]) && kept++ != i) {
            list[kept - 1] = static_cast<typename List::value_type&&>(list[i]);
        }
    }
    while (list.size() > kept) {
        list.pop_back();
    }
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "lists.ipp"
#endif
