#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/construct.hpp"
#include "../../core/entity_id.hpp"
#include "../../scene/detail/link_port.hpp"
#include "../../scene/entity.hpp"
#include "link_set.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace troupe::detail {

/// The typed side of links. `Kind` may be const. The ids are of this scene, but may be null or dead.
template <class Kind>
struct Links<Kind, true> {
    using T = std::remove_const_t<Kind>;

    template <class... Args>
    static Kind& Link(SceneState& state, EntityId source, EntityId target, Args&&... args) {
        if constexpr (IsPlainValue<T>) {
            T value = Make<T>(static_cast<Args&&>(args)...);
            LinkTable& table = LinkSet::Prepare(state, linkTypeOf<T>, source, target);
            void* const address = LinkSet::Of(state)->Attach(table, source.GetIndex(), target.GetIndex());
            return *::new (address) T(static_cast<T&&>(value));
        } else {
            LinkTable& table = LinkSet::Prepare(state, linkTypeOf<T>, source, target);
            if constexpr (std::is_move_assignable_v<T>) {
                if (const std::uint32_t link = table.Find(source.GetIndex(), target.GetIndex()); link != Absent) {
                    const Hold keepData(state.GetWorld().gate); // a constructor or an assignment may remove the link
                    *table.Data().At<T>(link) = Make<T>(static_cast<Args&&>(args)...);
                    return *table.Data().At<T>(link);
                }
            }
            auto build = [&](void* address) { MakeAt<T>(address, static_cast<Args&&>(args)...); };
            const LinkSet::Builder call = [](void* self, void* address) {
                (*static_cast<decltype(build)*>(self))(address);
            };
            return *static_cast<T*>(LinkSet::Of(state)->Insert(table, source, target, call, &build));
        }
    }

    static bool Unlink(SceneState& state, EntityId source, EntityId target) {
        LinkTable* const table = TableOf(state);
        const std::uint32_t link = Find(state, table, source, target);
        if (link != Absent) {
            state.GetWorld().checks.RequireChangeable("Unlink", &typeInfoOf<T>, source);
            LinkSet::Of(state)->Remove(*table, link);
        }
        return link != Absent;
    }

    /// For a living source.
    static std::size_t UnlinkAll(SceneState& state, EntityId source) {
        std::size_t removed = 0;
        if (LinkTable* const table = TableOf(state)) {
            table->Each(LinkTable::From, source.GetIndex(), [&](std::uint32_t link) {
                state.GetWorld().checks.RequireChangeable("Unlink", &typeInfoOf<T>, source);
                LinkSet::Of(state)->Remove(*table, link);
                ++removed;
            });
        }
        return removed;
    }

    static Kind* TryGet(const SceneState& state, EntityId source, EntityId target) noexcept {
        const LinkTable* const table = TableOf(state);
        const std::uint32_t link = Find(state, table, source, target);
        return link != Absent ? table->Data().At<T>(link) : nullptr;
    }

    static Entity GetTarget(SceneState& state, EntityId source) {
        state.GetWorld().checks.RequireAlive("GetTarget", &typeInfoOf<T>, source);
        const LinkTable* const table = TableOf(state);
        const std::uint32_t link = table != nullptr ? table->First(LinkTable::From, source.GetIndex()) : Absent;
        return link != Absent ? At(state, table->Target(link)) : Entity();
    }

    template <class Body>
    static void EachTarget(SceneState& state, EntityId source, Body& body) {
        EachOf<LinkTable::From>("EachTarget", state, source, body);
    }

    template <class Body>
    static void EachSource(SceneState& state, EntityId target, Body& body) {
        EachOf<LinkTable::To>("EachSource", state, target, body);
    }

    template <class Body>
    static void Each(SceneState& state, Body& body) {
        if (const LinkTable* const table = TableOf(state)) {
            table->Each([&](std::uint32_t link) {
                Call(body, *table, link, At(state, table->Source(link)), At(state, table->Target(link)));
            });
        }
    }

private:
    TROUPE_DETAIL_INLINE static LinkTable* TableOf(const SceneState& state) noexcept {
        return state.links != nullptr ? LinkSet::Of(state)->Find<T>() : nullptr;
    }

    TROUPE_DETAIL_INLINE static Entity At(SceneState& state, std::uint32_t index) noexcept {
        return HandleMaker<Entity>::Make(&state, state.GetWorld().entities.IdAt(index));
    }

    TROUPE_DETAIL_INLINE static std::uint32_t Find(const SceneState& state, const LinkTable* table, EntityId source,
                                                   EntityId target) noexcept {
        const EntityTable& entities = state.GetWorld().entities;
        return table != nullptr && entities.IsAlive(source) && entities.IsAlive(target)
                   ? table->Find(source.GetIndex(), target.GetIndex())
                   : Absent;
    }

    template <LinkTable::Side Side, class Body>
    TROUPE_DETAIL_INLINE static void EachOf(const char* operation, SceneState& state, EntityId id, Body& body) {
        state.GetWorld().checks.RequireAlive(operation, &typeInfoOf<T>, id);
        if (const LinkTable* const table = TableOf(state)) {
            table->Each(Side, id.GetIndex(), [&](std::uint32_t link) {
                Call(body, *table, link,
                     At(state, Side == LinkTable::From ? table->Target(link) : table->Source(link)));
            });
        }
    }

    template <class Body, class... Ends>
    TROUPE_DETAIL_INLINE static void Call(Body& body, const LinkTable& table, std::uint32_t link, Ends... ends) {
        if constexpr (std::is_invocable_v<Body&, Ends&..., Kind&>) {
            (void)body(ends..., *table.Data().At<Kind>(link));
        } else {
            static_assert(std::is_invocable_v<Body&, Ends&...>,
                          "troupe: a loop over links takes a function of an Entity, or for EachLink of two, and then "
                          "optionally of a reference to the link's data. In a const scene that is const.");
            (void)body(ends...);
        }
    }
};

} // namespace troupe::detail
