#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/address_of.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/entity_id.hpp"
#include "../../ecs/detail/pages.hpp"
#include "same_value.hpp"
#include "shadow_index.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A tracker's copy of a pool. It keeps each value at its component's position, so a look compares two arrays.
/// Invariant: a position holds a value exactly when it has an id.
template <class T>
class Shadow : ShadowIndex {
public:
    explicit Shadow(World& target) : ShadowIndex(target) {}

    ~Shadow() {
        for (std::uint32_t position = 0; !std::is_trivially_destructible_v<T> && position < ids.Size(); ++position) {
            if (ids[position]) {
                values_.At<T>(position)->T::~T();
            }
        }
    }

    template <class Body>
    void Look(Body& body) {
        if (looking) {
            Misuse({"ChangeTracker::Each: called from inside itself. Give each reader a tracker of its own."});
        }
        Gate none;
        const HoldUnlessFrozen hold(world != nullptr ? world->gate : none); // first, since its end may destroy this
        const Override busy(looking, true);
        Realign();
        for (Displaced& gone : displaced_) {
            if (const EntityId id = Exchange(gone.id, EntityId())) {
                (void)body(id, AddressOf(std::as_const(gone.value)), static_cast<const T*>(nullptr));
            }
        }
        displaced_.clear();
        const std::uint32_t extent =
            pool != nullptr ? Lesser(pool->Extent(), static_cast<std::uint32_t>(ids.Size())) : 0;
        for (std::uint32_t begin = 0; begin < extent; begin += Span) {
            const std::uint32_t count = Lesser(Span, extent - begin);
            const T* const now = pool->Memory().At<T>(begin);
            T* const kept = values_.At<T>(begin);
            const std::uint64_t added = stale[begin / BlockSize];
            if (Plain && added == 0 && AreSameBytes(kept, now, count)) {
                continue;
            }
            for (std::uint32_t i = 0; i < count; ++i) {
                if (TROUPE_DETAIL_RARELY((added & BitOf(begin + i)) != 0 || MayDiffer(begin + i, kept[i], now[i]))) {
                    Report(begin + i, body);
                }
            }
        }
    }

private:
    static constexpr bool Plain = std::is_trivially_copyable_v<T>;

    /// How many are compared at once. They lie in one page.
    static constexpr std::uint32_t Span = Lesser(BlockSize, 1U << PageShift<T>);

    /// A value whose component has left its position. The id is null once that has been dealt with.
    struct Displaced {
        Displaced(EntityId owner, T& from) : id(owner), value(std::move_if_noexcept(from)) {}

        EntityId id;
        T value;
    };

    TROUPE_DETAIL_INLINE static bool AreSameBytes(const void* a, const void* b, std::size_t count) noexcept {
        return std::is_empty_v<T> || std::memcmp(a, b, count * sizeof(T)) == 0;
    }

    /// For a position that was not stale when the look began. What has been removed since is still in memory.
    TROUPE_DETAIL_INLINE bool MayDiffer(std::uint32_t position, const T& kept, const T& now) const {
        if constexpr (Plain) {
            return !AreSameBytes(AddressOf(kept), AddressOf(now), 1);
        } else {
            return ids[position] && !(kept == now);
        }
    }

    Displaced& Displace(std::uint32_t position) {
        Displaced& displaced = displaced_.emplace_back(ids[position], *values_.At<T>(position));
        ids[position] = {};
        values_.At<T>(position)->T::~T();
        return displaced;
    }

    /// Moves the values after their components. Those of components that have gone are left in `displaced_`. Afterwards
    /// only the positions of new components are stale, and the gate keeps any other entity from taking those.
    void Realign() {
        CatchUp(typeInfoOf<T>);
        values_.GrowTo(ids.Size());
        for (std::uint32_t block = 0; block < stale.Size(); ++block) {
            for (std::uint64_t bits = stale[block]; bits != 0; bits &= bits - 1) {
                const std::uint32_t position = block * BlockSize + static_cast<std::uint32_t>(std::countr_zero(bits));
                const EntityId owner = OwnerNow(position);
                if (ids[position] && ids[position] != owner) {
                    Displace(position);
                }
                if (ids[position] == owner) {
                    Settle(position, owner);
                }
            }
        }
        for (Displaced& moved : displaced_) {
            if (const std::uint32_t position = PositionNow(moved.id); position != Absent) {
                ::new (values_.Address(position)) T(std::move_if_noexcept(moved.value));
                Settle(position, Exchange(moved.id, EntityId()));
            }
        }
    }

    /// Brings one position up to date, and tells the body if that is a change.
    template <class Body>
    TROUPE_DETAIL_NOINLINE void Report(std::uint32_t position, Body& body) {
        const EntityId id = OwnerNow(position);
        const T* const now = pool->Memory().At<T>(position);
        T* const kept = values_.At<T>(position);
        if (id && IsStale(position)) {
            ::new (static_cast<void*>(kept)) T(*now);
            Settle(position, id);
            (void)body(id, static_cast<const T*>(nullptr), now);
        } else if (id && id == ids[position] && !SameValue(*kept, *now)) {
            Displaced& before = Displace(position); // if the copy throws, the next look puts it back
            ::new (static_cast<void*>(kept)) T(*now);
            Settle(position, Exchange(before.id, EntityId()));
            (void)body(id, AddressOf(std::as_const(before.value)), now);
            displaced_.pop_back();
        } else if (Plain && !ids[position]) { // what is left in a hole would make each later look stop here
            std::memcpy(static_cast<void*>(kept), static_cast<const void*>(now), sizeof(T));
        }
    }

    Pages values_{componentTypeOf<T>, globalHeap};
    std::vector<Displaced> displaced_;
};

} // namespace troupe::detail
