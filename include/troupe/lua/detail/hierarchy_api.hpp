#pragma once

#include "call.hpp"
#include "loops.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

// What Lua can do with parents and children. Each function checks all that C++ would take for misuse.
namespace troupe::detail::lua {

inline int GetParent(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    return call.failed ? Call::Failed : call.ReturnEntity(entity.cell, entity.Get().GetParent());
}

/// Null for nil.
inline Entity ParentAt(Call& call, int index, const SceneCell* cell) {
    if (call.failed || lua_isnoneornil(call.L, index)) {
        return {};
    }
    const EntityHandle parent = call.WholeEntity(index);
    call.ExpectIn(cell, parent);
    return call.failed ? Entity() : parent.Get();
}

inline int SetParent(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    const Entity parent = ParentAt(call, 2, entity.cell);
    const SceneState* const state = parent ? &StateOf(parent.GetScene()) : nullptr;
    if (state != nullptr &&
        state->hierarchy.IsWithin(parent.GetId().GetIndex(), entity.id.GetIndex(), state->GetWorld().work.steps)) {
        call.Fail({"an entity cannot be a child of itself or of its descendant."});
    }
    return call.failed ? Call::Failed : (entity.Get().SetParent(parent), 0);
}

inline int GetChildren(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    return call.failed ? Call::Failed : call.ReturnEntities(entity.cell, entity.Get().GetChildren());
}

inline int GetChildCount(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    return call.failed ? Call::Failed : call.ReturnCount(entity.Get().GetChildCount());
}

/// Reaching a place among an entity's siblings costs the distance from the nearer end.
inline void ChargeForPlace(Call& call, Entity entity, std::size_t index) {
    const Entity parent = entity.GetParent();
    call.runtime.Charge(parent ? Lesser(index, parent.GetChildCount() - Lesser(index, parent.GetChildCount())) : 0);
}

inline int GetSiblingIndex(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    if (call.failed) {
        return Call::Failed;
    }
    const std::size_t index = entity.Get().GetSiblingIndex();
    ChargeForPlace(call, entity.Get(), index);
    return call.ReturnCount(index);
}

inline int SetSiblingIndex(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    int whole = 0;
    const lua_Integer given = lua_tointegerx(call.L, 2, &whole);
    if (call.Expect(2, LUA_TNUMBER, "an index") && (whole == 0 || given < 0)) {
        call.Fail({"the index must be an integer, from 0."});
    }
    if (call.failed) {
        return Call::Failed;
    }
    const auto index = static_cast<std::size_t>(given < IndexMask ? given : IndexMask);
    ChargeForPlace(call, entity.Get(), index);
    return entity.Get().SetSiblingIndex(index), 0;
}

/// The iterator.
inline int NextRelative(Call& call) {
    LoopState& loop = RunningLoop(call);
    while (loop.cell->scene != nullptr && loop.next != loop.end) {
        const auto [ends, moves] = *loop.next++;
        const Hierarchy& hierarchy = StateOf(*loop.cell->scene).hierarchy;
        const std::uint32_t root = ends.source.GetIndex();
        const std::uint32_t index = ends.target.GetIndex();
        std::uint64_t steps = 0;
        const bool stays =
            ends.AreAlive(*loop.cell) &&
            (loop.over == Over::Descendants ? hierarchy.Moves() == moves || hierarchy.IsWithin(index, root, steps)
                                            : hierarchy.Parent(index) == root);
        call.runtime.Charge(steps);
        if (stays) {
            return call.ReturnEntity(loop.cell, ends.target);
        }
    }
    return 0;
}

inline int ReturnRelativeLoop(Call& call, Over over) {
    const EntityHandle entity = call.LivingEntity(1);
    if (call.failed) {
        return Call::Failed;
    }
    const Hierarchy& hierarchy = StateOf(*entity.cell->scene).hierarchy;
    const std::uint32_t root = entity.id.GetIndex();
    Buffer<Visit> visits(globalHeap);
    const auto enter = [&](std::uint32_t index) {
        if (index != root) {
            visits.Push({{entity.id, IdsIn(*entity.cell).IdAt(index)}, hierarchy.Moves()});
        }
        return index == root || over == Over::Descendants;
    };
    hierarchy.Walk(root, enter, [](std::uint32_t) {});
    return ReturnLoop(call, 2, {over, entity.cell}, visits, &Bound<NextRelative>);
}

inline int EachChild(Call& call) {
    return ReturnRelativeLoop(call, Over::Children);
}

inline int EachDescendant(Call& call) {
    return ReturnRelativeLoop(call, Over::Descendants);
}

inline std::span<const ApiFunction> HierarchyFunctions() {
    static constexpr ApiFunction functions[] = {
        {"GetParent", &Bound<GetParent>, "(): Entity?"},
        {"SetParent", &Bound<SetParent>, "(parent?: Entity)"},
        {"GetChildren", &Bound<GetChildren>, "(): Entity[]"},
        {"GetChildCount", &Bound<GetChildCount>, "(): integer"},
        {"EachChild", &BoundLoop<EachChild>, "(body?: function): fun(): Entity"},
        {"EachDescendant", &BoundLoop<EachDescendant>, "(body?: function): fun(): Entity"},
        {"GetSiblingIndex", &Bound<GetSiblingIndex>, "(): integer"},
        {"SetSiblingIndex", &Bound<SetSiblingIndex>, "(index: integer)"}};
    return functions;
}

} // namespace troupe::detail::lua
