#pragma once

#include "call.hpp"
#include "link_access.hpp"
#include "loops.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// What Lua can do with links. Each function checks all that C++ would take for misuse.
namespace troupe::detail::lua {

/// The kind that the second argument names. Null after a failure.
inline const TypeDescription* KindAt(Call& call) {
    const std::string_view name = call.Text(2, "the name of a kind of link");
    const TypeDescription* const kind = call.runtime.catalog.Find(name);
    if (!call.failed && (kind == nullptr || kind->role != TypeDescription::Role::Link)) {
        call.Fail({"unknown kind of link ", Quote(name), ".",
                   SuggestNearest(name, call.runtime.catalog.GetNames(TypeDescription::Role::Link))});
    }
    return call.failed ? nullptr : kind;
}

/// The arguments `source:Function(kind, target)`. The entities may be dead.
struct NamedLink {
    explicit NamedLink(Call& call) : source(call.AnyEntity(1)), kind(KindAt(call)), target(call.AnyEntity(3)) {
        call.ExpectIn(source.cell, target);
    }

    /// Returns whether there is such a link. The search goes down both ends' lists, and the script pays for each step.
    bool Find(Call& call) {
        ends = {source.id, target.id};
        const LinkTable* const table = call.failed ? nullptr : LinksIn(*source.cell, *kind);
        if (table != nullptr && ends.AreAlive(*source.cell)) {
            std::uint64_t steps = 0;
            ends.number = table->Find(source.id.GetIndex(), target.id.GetIndex(), &steps);
            call.runtime.Charge(steps);
        }
        return ends.number != Absent;
    }

    EntityHandle source;
    const TypeDescription* kind;
    EntityHandle target;
    HeldLink ends;
};

/// Returns those of a living link's ends that are asked for, and then its data: a reference, or a plain value.
inline int ReturnLink(Call& call, SceneCell* cell, const TypeDescription& kind, HeldLink ends, bool source = false,
                      bool target = false) {
    const std::optional<DataValue> plain = PlainValueOfPart(kind, ends.Find(*cell, kind), HostOf(*cell->scene));
    return call.Return([&](lua_State* L) {
        if (source) {
            PushEntity(L, call.runtime, cell, ends.source);
        }
        if (target) {
            PushEntity(L, call.runtime, cell, ends.target);
        }
        plain ? PushData(L, call.runtime, *plain, cell) : PushLink(L, call.runtime, cell, kind, ends);
    });
}

inline int TryGetLink(Call& call) {
    if (lua_isnil(call.L, 3)) { // as `GetTarget` may have given
        return call.AnyEntity(1), KindAt(call), lua_pushnil(call.L), 1;
    }
    NamedLink link(call);
    return link.Find(call) ? ReturnLink(call, link.source.cell, *link.kind, link.ends) : (lua_pushnil(call.L), 1);
}

inline int LinkTo(Call& call) {
    call.WholeEntity(1);
    NamedLink link(call);
    if (call.failed) {
        return Call::Failed;
    }
    if (const Entity target = link.target.Get(); !target.IsAlive() || target.IsBeingDestroyed()) {
        return call.Fail({"the target is dead or being destroyed. Test IsAlive and IsBeingDestroyed if it may be."});
    }
    const DataValue fields = call.Data(4, link.kind, link.source.cell, link.kind->name);
    if (call.failed ||
        call.Finish(call.runtime.catalog.Link(link.source.Get(), link.kind->name, link.target.Get(), fields)) != 0) {
        return Call::Failed;
    }
    return link.Find(call) ? ReturnLink(call, link.source.cell, *link.kind, link.ends) : 0;
}

/// Adds the links of a living entity, or for `Over::Links` of its scene.
inline void ListLinks(Over over, EntityHandle entity, const TypeDescription& kind, Buffer<Visit>& visits) {
    const LinkTable* const table = LinksIn(*entity.cell, kind);
    if (table == nullptr) {
        return;
    }
    const EntityTable& ids = IdsIn(*entity.cell);
    const auto list = [&](std::uint32_t link) {
        visits.Push({{ids.IdAt(table->Source(link)), ids.IdAt(table->Target(link)), link}, table->Serial(link)});
    };
    over == Over::Links
        ? table->Each(list)
        : table->Each(over == Over::Targets ? LinkTable::From : LinkTable::To, entity.id.GetIndex(), list);
}

/// Returns whether it was there.
inline bool EndLink(const SceneCell& cell, const TypeDescription& kind, HeldLink ends) {
    return ends.Find(cell, kind) != nullptr &&
           (kind.internal.linking->remove(*cell.scene, kind, ends.source, ends.target), true);
}

/// Only a missing target means all of them: one that is nil by mistake must not.
inline int Unlink(Call& call) {
    if (!lua_isnoneornil(call.L, 3)) {
        NamedLink link(call);
        return call.ReturnBool(link.Find(call) && EndLink(*link.source.cell, *link.kind, link.ends));
    }
    const EntityHandle source = call.AnyEntity(1);
    const TypeDescription* const kind = KindAt(call);
    if (kind == nullptr || lua_isnil(call.L, 3)) {
        return call.ReturnBool(false);
    }
    Buffer<Visit> visits(globalHeap);
    if (source.Get()) {
        ListLinks(Over::Targets, source, *kind, visits);
    }
    std::size_t removed = 0;
    for (const Visit& visit : visits) {
        removed += EndLink(*source.cell, *kind, visit.ends) ? 1U : 0U;
    }
    call.runtime.Charge(removed);
    return call.ReturnCount(removed);
}

inline int GetTarget(Call& call) {
    const EntityHandle source = call.LivingEntity(1);
    const TypeDescription* const kind = KindAt(call);
    const LinkTable* const table = kind != nullptr ? LinksIn(*source.cell, *kind) : nullptr;
    const std::uint32_t link = table != nullptr ? table->First(LinkTable::From, source.id.GetIndex()) : Absent;
    return link != Absent ? call.ReturnEntity(source.cell, IdsIn(*source.cell).IdAt(table->Target(link)))
                          : (lua_pushnil(call.L), 1);
}

/// The iterator.
inline int NextLink(Call& call) {
    LoopState& loop = RunningLoop(call);
    const LinkTable* const table = LinksIn(*loop.cell, *loop.kind);
    while (table != nullptr && loop.next != loop.end) {
        const auto [ends, serial] = *loop.next++;
        if (ends.AreAlive(*loop.cell) && ends.IsCurrent(*table) && table->Serial(ends.number) == serial) {
            return ReturnLink(call, loop.cell, *loop.kind, ends, loop.over != Over::Targets,
                              loop.over != Over::Sources);
        }
    }
    return 0;
}

inline int ReturnLinkLoop(Call& call, Over over, EntityHandle entity) {
    const TypeDescription* const kind = KindAt(call);
    if (kind == nullptr) {
        return Call::Failed;
    }
    Buffer<Visit> visits(globalHeap);
    ListLinks(over, entity, *kind, visits);
    return ReturnLoop(call, 3, {over, entity.cell, kind}, visits, &Bound<NextLink>);
}

inline int EachTarget(Call& call) {
    return ReturnLinkLoop(call, Over::Targets, call.LivingEntity(1));
}

inline int EachSource(Call& call) {
    return ReturnLinkLoop(call, Over::Sources, call.LivingEntity(1));
}

inline int EachLink(Call& call) {
    return ReturnLinkLoop(call, Over::Links, {call.LivingScene(1), {}});
}

inline std::span<const ApiFunction> EntityLinkFunctions() {
    static constexpr ApiFunction functions[] = {
        {"Link", &Bound<LinkTo>, "(kind: string, target: Entity, fields?: any): any"},
        {"Unlink", &Bound<Unlink>, "(kind: string, target?: Entity): boolean|integer"},
        {"TryGetLink", &Bound<TryGetLink>, "(kind: string, target: Entity?): any?"},
        {"GetTarget", &Bound<GetTarget>, "(kind: string): Entity?"},
        {"EachTarget", &BoundLoop<EachTarget>, "(kind: string, body?: function): fun(): Entity, any"},
        {"EachSource", &BoundLoop<EachSource>, "(kind: string, body?: function): fun(): Entity, any"}};
    return functions;
}

inline std::span<const ApiFunction> SceneLinkFunctions() {
    static constexpr ApiFunction functions[] = {
        {"EachLink", &BoundLoop<EachLink>, "(kind: string, body?: function): fun(): Entity, Entity, any"}};
    return functions;
}

} // namespace troupe::detail::lua
