#pragma once

#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/signature.hpp"
#include "cursor.hpp"
#include "terms.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Turns an id into what a loop hands out. The scene layer adds `Entity`.
template <class Handle>
struct HandleMaker;

template <>
struct HandleMaker<EntityId> {
    TROUPE_DETAIL_INLINE static EntityId Make(WorldHost* /*host*/, EntityId id) noexcept { return id; }
};

/// How a required component is reached.
template <class T>
struct Fetch {
    using Type = T;
    using Result = T&;

    TROUPE_DETAIL_INLINE static T* Find(std::byte* const* table, std::uint32_t position) noexcept {
        return Pages::At<T>(table, position);
    }
    TROUPE_DETAIL_INLINE static T& Offset(T* base, std::size_t i) noexcept { return base[i]; }
};

/// How an optional one is.
template <class T>
struct Fetch<T*> {
    using Type = T;
    using Result = T*;

    TROUPE_DETAIL_INLINE static T* Find(std::byte* const* table, std::uint32_t position) noexcept {
        return position != Absent ? Pages::At<T>(table, position) : nullptr;
    }
    TROUPE_DETAIL_INLINE static T* Offset(T* base, std::size_t i) noexcept {
        return base != nullptr ? base + i : nullptr;
    }
};

/// A cursor with the room its query needs.
template <class Spec>
struct CursorFor {
    // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): the scanner writes the scratch before it is read
    TROUPE_DETAIL_INLINE explicit CursorFor(World& world) : cursor(world, Spec::Spec, scratch) {}
    CursorFor(const Cursor& whole, std::uint32_t begin, std::uint32_t end) noexcept
        : cursor(whole, begin, end, scratch) {}
    // NOLINTEND(cppcoreguidelines-pro-type-member-init)

    std::uint32_t scratch[Spec::TermCount * Window];
    Cursor cursor;
};

/// The typed inner loops, over the components `Ts`.
template <class List, class Indices = std::make_index_sequence<List::Size>>
struct Loop;

template <class... Ts, std::size_t... I>
struct Loop<TypeList<Ts...>, std::index_sequence<I...>> {
    /// What a body that takes these components is given first: nothing if it accepts that, else the entity.
    template <class Body, class Handle, class... Prefix>
    using LeadFor =
        std::conditional_t<std::is_invocable_v<Body&, Prefix..., typename Fetch<Ts>::Result...>, void, Handle>;

    template <class Body, class Handle>
    static constexpr bool Accepts() noexcept {
        if constexpr (std::is_void_v<LeadFor<Body, Handle>>) {
            return true;
        } else {
            return std::is_invocable_v<Body&, Handle, typename Fetch<Ts>::Result...>;
        }
    }

    /// Calls `body([entity,] components...)` for each match.
    template <class Lead, class Body>
    TROUPE_DETAIL_INLINE static void Each(Cursor& cursor, Body& body) {
        // The hint keeps g++ from lifting the body's constants out past the call, and then reading them from memory.
        for (std::uint32_t done = 0; TROUPE_DETAIL_OFTEN_NOT(cursor.Next(done));) {
            done = Batch<Lead>(cursor, body);
        }
    }

    /// Does so for the cursor's present batch, and returns how far it got.
    template <class Lead, class Body>
    TROUPE_DETAIL_INLINE static std::uint32_t Batch(const Cursor& cursor, Body& body) {
        if (cursor.isRun) {
            return Run<Lead>(cursor, body, Fetch<Ts>::Find(cursor.pools[I]->pages.Table(), cursor.positions[I])...);
        }
        return Scatter<Lead>(cursor, body,
                             Column<Ts>{cursor.pools[I]->pages.Table(), cursor.positions + I * cursor.stride}...);
    }

    /// Calls `body([ids,] spans...)` for each run.
    template <class Body>
    static void EachSpan(Cursor& cursor, Body& body) {
        constexpr bool plain = std::is_invocable_v<Body&, std::span<typename Fetch<Ts>::Type>...>;
        for (std::uint32_t done = 0; cursor.Next(done);) {
            const std::uint32_t length = cursor.SpanLength(sizeof...(Ts));
            done = cursor.first + length;
            if constexpr (plain) {
                body(SpanOf<Ts>(cursor, I, length)...);
            } else {
                static_assert(
                    std::is_invocable_v<Body&, std::span<const EntityId>, std::span<typename Fetch<Ts>::Type>...>,
                    "troupe: EachSpan takes a function of one std::span for each of the view's components, in order, "
                    "after an optional std::span<const EntityId>.");
                alignas(EntityId) std::byte room[sizeof(EntityId) << PageShiftFor(1)];
                body(ListIds(cursor, length, room), SpanOf<Ts>(cursor, I, length)...);
            }
        }
    }

private:
    template <class T>
    struct Column {
        std::byte* const* table;
        const std::uint32_t* positions;
    };

    // Each of these returns how far it got. The test on the clock is rule 3's whole cost, and where the body only
    // does arithmetic the optimiser proves it false and vectorises what is left.

    template <class Lead, class Body>
    TROUPE_DETAIL_INLINE static std::uint32_t Run(const Cursor& cursor, Body& body,
                                                  typename Fetch<Ts>::Type*... bases) {
        const ChangeClock& clock = cursor.world.clock;
        const Stamp seen = clock.now;
        const std::size_t count = cursor.count;
        [[maybe_unused]] const Namer<Lead> namer(cursor);
        for (std::size_t i = cursor.first; i < count; ++i) {
            if constexpr (std::is_void_v<Lead>) {
                (void)body(Fetch<Ts>::Offset(bases, i)...);
            } else {
                auto lead = namer.Name(i, i);
                (void)body(lead, Fetch<Ts>::Offset(bases, i)...);
            }
            if (TROUPE_DETAIL_RARELY(clock.now != seen)) {
                return static_cast<std::uint32_t>(i + 1);
            }
        }
        return static_cast<std::uint32_t>(count);
    }

    template <class Lead, class Body>
    TROUPE_DETAIL_INLINE static std::uint32_t Scatter(const Cursor& cursor, Body& body, Column<Ts>... columns) {
        const ChangeClock& clock = cursor.world.clock;
        const Stamp seen = clock.now;
        const std::size_t count = cursor.count;
        [[maybe_unused]] const Namer<Lead> namer(cursor);
        [[maybe_unused]] const std::uint32_t* const leader = cursor.LeaderColumn();
        [[maybe_unused]] const std::uint32_t begin = cursor.Begin();
        for (std::size_t i = cursor.first; i < count; ++i) {
            if constexpr (std::is_void_v<Lead>) {
                (void)body(Fetch<Ts>::Offset(Fetch<Ts>::Find(columns.table, columns.positions[i]), 0)...);
            } else {
                auto lead = namer.Name(i, leader[i] - begin);
                (void)body(lead, Fetch<Ts>::Offset(Fetch<Ts>::Find(columns.table, columns.positions[i]), 0)...);
            }
            if (TROUPE_DETAIL_RARELY(clock.now != seen)) {
                return static_cast<std::uint32_t>(i + 1);
            }
        }
        return static_cast<std::uint32_t>(count);
    }

    /// Names the entities of a batch, from values read once.
    template <class Lead>
    struct Namer {
        TROUPE_DETAIL_INLINE explicit Namer(const Cursor& cursor) noexcept
            : owners(cursor.owners), entitySlots(cursor.world.entities.Slots()), host(cursor.world.host) {}

        /// A `Lead` of `std::size_t` asks for the element's number instead.
        [[nodiscard]] TROUPE_DETAIL_INLINE Lead Name([[maybe_unused]] std::size_t element,
                                                     [[maybe_unused]] std::size_t offset) const noexcept {
            if constexpr (std::is_same_v<Lead, std::size_t>) {
                return element;
            } else {
                const std::uint32_t index = owners[offset] & IndexMask;
                return HandleMaker<Lead>::Make(host, MakeId(index, entitySlots[index].generation));
            }
        }

        const std::uint32_t* owners;
        const EntityTable::Slot* entitySlots;
        WorldHost* host;
    };

    template <class T>
    static std::span<typename Fetch<T>::Type> SpanOf(const Cursor& cursor, std::size_t term, std::size_t length) {
        auto* const data = Fetch<T>::Find(cursor.pools[term]->pages.Table(), cursor.Position(term, cursor.first));
        return {data, data != nullptr ? length : 0};
    }

    static std::span<const EntityId> ListIds(const Cursor& cursor, std::uint32_t length, std::byte* room) noexcept {
        for (std::uint32_t i = 0; i < length; ++i) {
            ::new (static_cast<void*>(room + i * sizeof(EntityId))) EntityId(cursor.IdAt(cursor.first + i));
        }
        return {std::launder(reinterpret_cast<const EntityId*>(room)), length};
    }
};

template <class Handle, bool ReadOnly, class Lead, class... Filters, class Body, class... Ps>
TROUPE_DETAIL_INLINE void EachOf(World& world, Body& body, TypeList<Ps...>) {
    static_assert(std::is_void_v<Lead> || std::is_same_v<Lead, EntityId> || std::is_same_v<Lead, Handle>,
                  "troupe: a registry's loop gives an EntityId. For an Entity, use the scene's Each.");
    static_assert(FetchedOf<Filters...>::Size == 0,
                  "troupe: Each takes its components from the function's parameters. Between its angle brackets go "
                  "only With, Without and IncludeDisabled.");
    using Fetched = TypeList<std::remove_reference_t<Ps>...>;
    if constexpr (ReadOnly) {
        CheckReadOnly(Fetched{});
    }
    CursorFor<SpecOf<Handle, std::remove_reference_t<Ps>..., Filters...>> loop(world);
    Loop<Fetched>::template Each<Lead>(loop.cursor, body);
}

/// `Each`, with the query read from the body's parameters.
template <class Handle, bool ReadOnly, class... Filters, class Body>
TROUPE_DETAIL_INLINE void Each(World& world, Body& body) {
    static_assert(SignatureOf<Body>::Known, "troupe: Each reads its query from the function's parameters, so they "
                                            "cannot be auto. Name their types, or use View<...>().Each.");
    if constexpr (SignatureOf<Body>::Known) {
        using Parameters = BodyParameters<typename SignatureOf<Body>::Parameters>;
        if constexpr (CheckQueryParameters(typename Parameters::Components{})) {
            EachOf<Handle, ReadOnly, typename Parameters::Lead, Filters...>(world, body,
                                                                            typename Parameters::Components{});
        }
    }
}

} // namespace troupe::detail
