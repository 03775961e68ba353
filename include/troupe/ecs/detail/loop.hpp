#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/entity_id.hpp"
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

    TROUPE_DETAIL_INLINE static T* Base(void* address) noexcept { return static_cast<T*>(address); }
    TROUPE_DETAIL_INLINE static T& At(void* address) noexcept { return *static_cast<T*>(address); }
    TROUPE_DETAIL_INLINE static T& Step(T* base, std::size_t i) noexcept { return base[i]; }
    TROUPE_DETAIL_INLINE static T& Back(void* end, std::size_t i) noexcept { return *(static_cast<T*>(end) - i); }
};

/// How an optional one is.
template <class T>
struct Fetch<T*> {
    using Type = T;
    using Result = T*;

    TROUPE_DETAIL_INLINE static T* Base(void* address) noexcept { return static_cast<T*>(address); }
    TROUPE_DETAIL_INLINE static T* At(void* address) noexcept { return static_cast<T*>(address); }
    TROUPE_DETAIL_INLINE static T* Step(T* base, std::size_t i) noexcept {
        return base != nullptr ? base + i : nullptr;
    }
    TROUPE_DETAIL_INLINE static T* Back(void* end, std::size_t i) noexcept {
        return end != nullptr ? static_cast<T*>(end) - i : nullptr;
    }
};

/// A cursor with the room its query needs.
template <class Spec>
struct CursorFor {
    TROUPE_DETAIL_INLINE explicit CursorFor(World& world) : cursor(world, Spec::Spec, room.terms, room.rows) {}

    CursorRoom<Spec::TermCount> room;
    Cursor cursor;
};

/// Names the entities of a batch, from values read once.
template <class Lead, Leader How>
struct Namer {
    TROUPE_DETAIL_INLINE explicit Namer(const Cursor& cursor) noexcept
        : owners(cursor.batch.owners), entitySlots(cursor.world.entities.Slots()), host(cursor.world.Host()),
          begin(cursor.batch.begin) {}

    /// A `Lead` of `std::size_t` asks for the offset instead.
    [[nodiscard]] TROUPE_DETAIL_INLINE Lead Name(std::size_t offset) const noexcept {
        if constexpr (std::is_same_v<Lead, std::size_t>) {
            return offset;
        } else {
            const std::uint32_t index =
                How == Leader::Entities ? begin + static_cast<std::uint32_t>(offset) : owners[offset].Index();
            return HandleMaker<Lead>::Make(host, MakeId(index, entitySlots[index].generation));
        }
    }

    const Owner* owners;
    const EntityTable::Slot* entitySlots;
    WorldHost* host;
    std::uint32_t begin;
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
    template <class Lead, class Spec, class Body>
    TROUPE_DETAIL_INLINE static void Each(CursorFor<Spec>& loop, Body& body) {
        // The hint keeps g++ from lifting the body's constants out past the call, and then reading them from memory.
        for (std::uint32_t done = 0; TROUPE_DETAIL_OFTEN_NOT(loop.cursor.Next(done));) {
            done = RunBatch<Lead, Spec::Leading>(loop.cursor, body);
        }
    }

    /// Does so for the cursor's present batch, and returns how far it got.
    template <class Lead, Leader How, class Body>
    TROUPE_DETAIL_INLINE static std::uint32_t RunBatch(const Cursor& cursor, Body& body) {
        const Batch& batch = cursor.batch;
        if (batch.offsets == nullptr) {
            return Run<Lead, How>(cursor, body,
                                  Fetch<Ts>::Base(IsLead<How, I> ? batch.lead : batch.cells[ColumnOf<How, I>])...);
        }
        return Table<Lead, How>(cursor, body, Cells<Ts>{batch.cells + ColumnOf<How, I> * batch.stride}...);
    }

    /// Calls `body([ids,] spans...)` for each run.
    template <class Body>
    static void EachSpan(Cursor& cursor, Body& body) {
        constexpr bool plain = std::is_invocable_v<Body&, std::span<typename Fetch<Ts>::Type>...>;
        for (std::uint32_t done = 0; cursor.Next(done);) {
            const std::uint32_t length = cursor.SpanLength();
            done = cursor.batch.first + length;
            if constexpr (plain) {
                body(SpanOf<Ts>(cursor, I, length)...);
            } else {
                static_assert(
                    std::is_invocable_v<Body&, std::span<const EntityId>, std::span<typename Fetch<Ts>::Type>...>,
                    "troupe: EachSpan takes a function of one std::span for each of the view's components, in order, "
                    "after an optional std::span<const EntityId>.");
                alignas(EntityId) std::byte room[sizeof(EntityId) << PageShiftFor(1)];
                body(ListIds<const EntityId>(cursor, length, room), SpanOf<Ts>(cursor, I, length)...);
            }
        }
    }

private:
    /// Whether rows leave this term out.
    template <Leader How, std::size_t Term>
    static constexpr bool IsLead = How == Leader::FirstTerm && Term == 0;

    template <Leader How, std::size_t Term>
    static constexpr std::size_t ColumnOf = How == Leader::FirstTerm && Term != 0 ? Term - 1 : Term;

    template <class T>
    struct Cells {
        template <bool Lead>
        [[nodiscard]] TROUPE_DETAIL_INLINE typename Fetch<T>::Result At([[maybe_unused]] void* lead,
                                                                        std::size_t offset) const noexcept {
            if constexpr (Lead) {
                return Fetch<T>::Step(Fetch<T>::Base(lead), offset);
            } else {
                return Fetch<T>::At(column[offset]);
            }
        }

        const Cell* column;
    };

    // Each of these returns how far it got. The test on the clock is rule 3's whole cost, and where the body only
    // does arithmetic the optimiser proves it false and vectorises what is left.

    template <class Lead, Leader How, class Body>
    TROUPE_DETAIL_INLINE static std::uint32_t Run(const Cursor& cursor, Body& body,
                                                  typename Fetch<Ts>::Type*... bases) {
        const ChangeClock& clock = cursor.world.clock;
        const Stamp seen = clock.now;
        const std::size_t count = cursor.batch.count;
        [[maybe_unused]] const Namer<Lead, How> namer(cursor);
        for (std::size_t i = cursor.batch.first; i < count; ++i) {
            if constexpr (std::is_void_v<Lead>) {
                (void)body(Fetch<Ts>::Step(bases, i)...);
            } else {
                auto lead = namer.Name(i);
                (void)body(lead, Fetch<Ts>::Step(bases, i)...);
            }
            if (TROUPE_DETAIL_RARELY(clock.now != seen)) {
                return static_cast<std::uint32_t>(i + 1);
            }
        }
        return static_cast<std::uint32_t>(count);
    }

    template <class Lead, Leader How, class Body>
    TROUPE_DETAIL_INLINE static std::uint32_t Table(const Cursor& cursor, Body& body, Cells<Ts>... cells) {
        const ChangeClock& clock = cursor.world.clock;
        const Stamp seen = clock.now;
        const std::size_t count = cursor.batch.count;
        const std::uint16_t* const offsets = cursor.batch.offsets;
        [[maybe_unused]] void* const first = cursor.batch.lead;
        [[maybe_unused]] const Namer<Lead, How> namer(cursor);
        for (std::size_t i = cursor.batch.first; i < count; ++i) {
            [[maybe_unused]] const std::size_t offset = offsets[i];
            if constexpr (std::is_void_v<Lead>) {
                (void)body(cells.template At<IsLead<How, I>>(first, offset)...);
            } else {
                auto lead = namer.Name(offset);
                (void)body(lead, cells.template At<IsLead<How, I>>(first, offset)...);
            }
            if (TROUPE_DETAIL_RARELY(clock.now != seen)) {
                return static_cast<std::uint32_t>(i + 1);
            }
        }
        return static_cast<std::uint32_t>(count);
    }

    template <class T>
    static std::span<typename Fetch<T>::Type> SpanOf(const Cursor& cursor, std::size_t term, std::size_t length) {
        auto* const data = static_cast<typename Fetch<T>::Type*>(cursor.FirstAddress(term));
        return {data, data != nullptr ? length : 0};
    }

    template <class Id> // so that only a file which uses the span compiles it
    static std::span<Id> ListIds(const Cursor& cursor, std::uint32_t length, std::byte* room) noexcept {
        for (std::uint32_t i = 0; i < length; ++i) {
            ::new (static_cast<void*>(room + i * sizeof(EntityId))) EntityId(cursor.IdAt(cursor.batch.first + i));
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
    Loop<Fetched>::template Each<Lead>(loop, body);
}

/// Runs an `Each` that has a parameter which is not a component. `hierarchy.hpp` specialises it for `FromParent`.
template <class Parameters>
struct OtherLoop {
    template <class Handle, bool ReadOnly, class Lead, class... Filters, class Body>
    static void Run(World& /*world*/, Body& /*body*/) noexcept {
        (void)CheckQueryParameters(Parameters{});
    }
};

template <class List>
inline constexpr bool AreQueryParameters = false;

template <class... Ps>
inline constexpr bool AreQueryParameters<TypeList<Ps...>> = (IsQueryParameter<Ps> && ...);

/// `Each`, with the query read from the body's parameters.
template <class Handle, bool ReadOnly, class... Filters, class Body>
TROUPE_DETAIL_INLINE void Each(World& world, Body& body) {
    static_assert(SignatureOf<Body>::Known, "troupe: Each reads its query from the function's parameters, so they "
                                            "cannot be auto. Name their types, or use View<...>().Each.");
    if constexpr (SignatureOf<Body>::Known) {
        using Parameters = BodyParameters<typename SignatureOf<Body>::Parameters>;
        using Components = typename Parameters::Components;
        if constexpr (AreQueryParameters<Components>) {
            EachOf<Handle, ReadOnly, typename Parameters::Lead, Filters...>(world, body, Components{});
        } else {
            OtherLoop<Components>::template Run<Handle, ReadOnly, typename Parameters::Lead, Filters...>(world, body);
        }
    }
}

} // namespace troupe::detail
