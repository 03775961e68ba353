#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../ecs/detail/loop.hpp"
#include "../../ecs/detail/terms.hpp"
#include "../../scene/entity.hpp"
#include "../from_parent.hpp"
#include "descent.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Without this, one that was taken by reference would pass for a component, which no entity has.
template <class T>
inline constexpr bool IsQueryParameter<FromParent<T>&> = false;

template <class T>
inline constexpr bool IsQueryParameter<const FromParent<T>&> = false;

/// What a loop fetches for one of its body's parameters.
template <class P, class Plain = std::remove_cvref_t<P>>
struct DescentTerm {
    static constexpr bool IsInherited = false;
    using Fetched = std::remove_reference_t<P>;
    using Parameter = P;
};

/// For a `FromParent`, that is the entity's own component, to hand down.
template <class P, class T>
struct DescentTerm<P, FromParent<T>> {
    static constexpr bool IsInherited = true;
    using Fetched = T*;
    using Parameter = T*;
};

/// The typed side of a `Descent`.
template <class Lead, class Spec, class Body, class Parameters, class = std::make_index_sequence<Parameters::Size>>
class DescentLoop;

template <class Lead, class Spec, class Body, class... Ps, std::size_t... I>
class DescentLoop<Lead, Spec, Body, TypeList<Ps...>, std::index_sequence<I...>> {
public:
    static void Run(World& world, Body& body) {
        CursorFor<Spec> loop(world);
        Descent descent(world, static_cast<SceneState*>(world.Host())->hierarchy, Spec::Spec.shape, loop.room.terms,
                        Inherited.terms, Width);
        for (std::uint32_t done = 0; loop.cursor.Next(done);) {
            const Visit visit{descent.Read(), descent, world, body};
            done = Loop<TypeList<Fetched<Ps>...>>::template RunBatch<EntityId, Spec::Leading>(loop.cursor, visit);
        }
    }

private:
    template <class P>
    using Fetched = typename DescentTerm<P>::Fetched;

    /// How many of the parameters before this one are inherited.
    template <std::size_t Term>
    static constexpr std::size_t ColumnOf = (0 + ... + std::size_t{I < Term && DescentTerm<Ps>::IsInherited});

    static constexpr std::size_t Width = ColumnOf<sizeof...(Ps)>;

    static constexpr auto Inherited = [] {
        struct {
            std::uint32_t terms[Width];
        } list{};
        ((DescentTerm<Ps>::IsInherited ? (void)(list.terms[ColumnOf<I>] = I) : void()), ...);
        return list;
    }();

    /// Calls the body, with the `FromParent`s still plain pointers.
    TROUPE_DETAIL_INLINE static void Call(Body& body, [[maybe_unused]] World& world, [[maybe_unused]] EntityId id,
                                          typename Fetch<Fetched<Ps>>::Result... components) {
        if constexpr (std::is_void_v<Lead>) {
            (void)body(static_cast<Ps>(Wrapped<Ps>(components))...);
        } else {
            Lead lead = HandleMaker<Lead>::Make(world.Host(), id);
            (void)body(lead, static_cast<Ps>(Wrapped<Ps>(components))...);
        }
    }

    template <class P>
    using Wrapped = std::conditional_t<DescentTerm<P>::IsInherited, std::remove_cvref_t<P>, P>;

    TROUPE_DETAIL_NOINLINE static void Climb(Descent& descent, World& world, Body& body, std::uint32_t index) {
        Cell cells[Spec::TermCount];
        for (descent.Begin(index); (index = descent.Next(cells)) != Absent;) {
            Call(body, world, world.entities.IdAt(index), Fetch<Fetched<Ps>>::At(cells[I])...);
        }
    }

    struct Visit {
        TROUPE_DETAIL_INLINE void operator()(EntityId id, typename Fetch<Fetched<Ps>>::Result... own) const {
            const std::size_t row = std::size_t{id.GetIndex()} + 1;
            const std::size_t parent = reader.ParentRow(id.GetIndex());
            if (TROUPE_DETAIL_RARELY(reader.marks[row] >= reader.first)) {
                return;
            }
            if (TROUPE_DETAIL_RARELY(reader.marks[parent] != reader.latest)) {
                return Climb(descent, world, body, id.GetIndex());
            }
            reader.marks[row] = reader.latest;
            Call(body, world, id, HandDown<Ps, I>(own, row, parent)...);
        }

        /// For an inherited term, notes what the entity hands down, and returns what it is handed.
        template <class P, std::size_t Term>
        TROUPE_DETAIL_INLINE typename Fetch<Fetched<P>>::Result
        HandDown(typename Fetch<Fetched<P>>::Result own, [[maybe_unused]] std::size_t row,
                 [[maybe_unused]] std::size_t parent) const noexcept {
            if constexpr (DescentTerm<P>::IsInherited) {
                Cell const above = reader.handed[parent * Width + ColumnOf<Term>];
                reader.handed[row * Width + ColumnOf<Term>] =
                    own != nullptr ? static_cast<Cell>(const_cast<void*>(static_cast<const void*>(own))) : above;
                return Fetch<Fetched<P>>::At(above);
            } else {
                return own;
            }
        }

        const Descent::Reader reader;
        Descent& descent;
        World& world;
        Body& body;
    };
};

template <class... Ps>
    requires(DescentTerm<Ps>::IsInherited || ...)
struct OtherLoop<TypeList<Ps...>> {
    template <class Handle, bool ReadOnly, class Lead, class... Filters, class Body>
    static void Run(World& world, Body& body) {
        static_assert(std::is_same_v<Handle, Entity>, "troupe: a registry has no hierarchy. Use the scene's Each.");
        static_assert(FetchedOf<Filters...>::Size == 0,
                      "troupe: between Each's angle brackets go only With, Without and IncludeDisabled.");
        if constexpr (ReadOnly) {
            CheckReadOnly(TypeList<typename DescentTerm<Ps>::Fetched...>{});
        }
        if constexpr (CheckQueryParameters(TypeList<typename DescentTerm<Ps>::Parameter...>{})) {
            using Spec = SpecOf<Handle, typename DescentTerm<Ps>::Fetched..., Filters...>;
            DescentLoop<Lead, Spec, Body, TypeList<Ps...>>::Run(world, body);
        }
    }
};

} // namespace troupe::detail
