#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "change_clock.hpp"
#include "component_type.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

enum class Role : std::uint8_t { Required, Optional, Excluded };

struct Term {
    const ComponentType* type;
    Role role;
};

/// What a loop asks for. Each is a constant, so its address names it.
struct QuerySpec {
    const TypeInfo* key;
    const Term* terms; ///< At least one is required.
    std::uint32_t termCount;
    std::uint32_t skip; ///< Owner flags that leave an entity out.
};

/// Some places of the leading pool, and where the matching entities' components are.
struct Stretch {
    enum class Kind : std::uint8_t {
        Run,       ///< Consecutive in every pool. One position for each term.
        Scattered, ///< A column of positions for each term.
        Noted,     ///< A run of one, reached through a note.
    };

    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t count = 0;
    Kind kind = Kind::Run;
    std::size_t offset = 0; ///< Of its positions, in a plan.
};

/// The most entities in a scattered stretch.
inline constexpr std::uint32_t Window = 128;

/// A query's pools, and its plan: the stretches that the last loop found, good until one of those pools changes.
struct Query {
    explicit Query(const Heap& heap) noexcept : pools(heap), stretches(heap), positions(heap) {}

    const QuerySpec* spec = nullptr;
    Buffer<Pool*> pools;
    Buffer<Stretch> stretches;
    Buffer<std::uint32_t> positions;
    Stamp plannedAt{};
    std::uint32_t plannedTo = 0; ///< A loop that stopped early leaves the plan short.
    std::uint32_t leader = 0;
    std::size_t users = 0;
    Stamp openedAt{};
    bool lastWasUnchanged = true; ///< Whether the last loop found the pools as the one before it did.

    [[nodiscard]] bool ChangedSince(Stamp stamp) const noexcept {
        for (const Pool* pool : pools) {
            if (pool->Version() > stamp) {
                return true;
            }
        }
        return false;
    }

    /// The term whose pool sets the order: a script in its own loop, else the last sorted, else the smallest.
    [[nodiscard]] std::uint32_t ChooseLeader() const noexcept {
        if ((spec->skip & Owner::Waiting) != 0) {
            return 0;
        }
        std::uint32_t best = Absent;
        for (std::uint32_t term = 0; term < spec->termCount; ++term) {
            if (spec->terms[term].role != Role::Required) {
                continue;
            }
            const Pool& pool = *pools[term];
            if (best == Absent || pool.sortedAt > pools[best]->sortedAt ||
                (pool.sortedAt == pools[best]->sortedAt && pool.Count() < pools[best]->Count())) {
                best = term;
            }
        }
        return best;
    }
};

} // namespace troupe::detail
