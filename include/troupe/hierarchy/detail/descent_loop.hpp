#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../ecs/detail/loop.hpp"
#include "../../ecs/detail/terms.hpp"
#include "../../scene/entity.hpp"
#include "../from_parent.hpp"
#include "descent.hpp"

#include <bit>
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
struct DescentTerm : Fetch<std::remove_reference_t<P>> {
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

    TROUPE_DETAIL_INLINE static FromParent<T> At(void* address) noexcept {
        return FromParent<T>(static_cast<T*>(address));
    }
};

/// The typed side of a `Descent`. It follows the plan's order to the end, whatever the body changes: so it visits no
/// entity twice, and none that is new.
template <class Spec, class Parameters, class = std::make_index_sequence<Parameters::Size>>
class DescentLoop;

template <class Spec, class... Ps, std::size_t... I>
class DescentLoop<Spec, TypeList<Ps...>, std::index_sequence<I...>> {
public:
    template <class Lead, class Body>
    TROUPE_DETAIL_INLINE static void Run(World& world, Body& body) {
        const HoldUnlessFrozen hold(world.gate);
        // In a frozen registry other threads may be here too, so nothing that is shared is touched.
        const bool frozen = world.gate.frozen != nullptr;
        const Lease<Plan> plan(frozen ? nullptr : &world.spares, frozen ? globalHeap : world.heap);
        plan->CatchUp(world, static_cast<SceneState*>(world.Host())->hierarchy, {&Spec::Spec, Inherited.terms, Width});
        const std::uint32_t* const indices = plan->Indices();
        const Cell* const rows = plan->Rows();
        const Stamp began = world.clock.now;
        for (const Waves::Chunk chunk : plan->Order()) {
            for (std::uint64_t bits = chunk.bits; bits != 0; bits &= bits - 1) {
                const std::size_t position = chunk.base + static_cast<unsigned>(std::countr_zero(bits));
                const Cell* row = rows + position * sizeof...(Ps);
                if (TROUPE_DETAIL_RARELY(world.clock.now != began) && !plan->IsCurrent()) {
                    row = plan->LookUp(indices[position]);
                    if (row == nullptr) {
                        continue;
                    }
                }
                Call<Lead>(world, body, indices + position, row);
            }
        }
    }

private:
    /// A type of its own, so that each query keeps a plan of its own.
    struct Plan : Descent {
        using Descent::Descent;
    };

    static constexpr std::size_t Width = (std::size_t{DescentTerm<Ps>::IsInherited} + ...);

    static constexpr auto Inherited = [] {
        struct {
            std::uint32_t terms[Width];
        } list{};
        std::size_t count = 0;
        ((DescentTerm<Ps>::IsInherited ? (void)(list.terms[count++] = I) : void()), ...);
        return list;
    }();

    template <class Lead, class Body>
    TROUPE_DETAIL_INLINE static void Call([[maybe_unused]] World& world, Body& body,
                                          [[maybe_unused]] const std::uint32_t* index, const Cell* row) {
        if constexpr (std::is_void_v<Lead>) {
            (void)body(DescentTerm<Ps>::At(row[I])...);
        } else {
            Lead lead = HandleMaker<Lead>::Make(world.Host(), world.entities.IdAt(*index));
            (void)body(lead, DescentTerm<Ps>::At(row[I])...);
        }
    }
};

template <class... Ps>
    requires(DescentTerm<Ps>::IsInherited || ...)
struct OtherLoop<TypeList<Ps...>> {
    template <class Handle, bool ReadOnly, class Lead, class... Filters, class Body>
    TROUPE_DETAIL_INLINE static void Run(World& world, Body& body) {
        static_assert(std::is_same_v<Handle, Entity>, "troupe: a registry has no hierarchy. Use the scene's Each.");
        static_assert(FetchedOf<Filters...>::Size == 0,
                      "troupe: between Each's angle brackets go only With, Without and IncludeDisabled.");
        if constexpr (ReadOnly) {
            CheckReadOnly(TypeList<typename DescentTerm<Ps>::Fetched...>{});
        }
        if constexpr (CheckQueryParameters(TypeList<typename DescentTerm<Ps>::Parameter...>{})) {
            using Spec = SpecOf<Handle, typename DescentTerm<Ps>::Fetched..., Filters...>;
            DescentLoop<Spec, TypeList<Ps...>>::template Run<Lead>(world, body);
        }
    }
};

} // namespace troupe::detail
