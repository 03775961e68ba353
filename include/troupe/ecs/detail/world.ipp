#pragma once

#include "world.hpp"

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* World::LookUp(const TypeInfo& type, EntityId id) const noexcept {
    const Pool* const pool = pools.Find(type);
    const std::uint32_t position = pool != nullptr && entities.IsAlive(id) ? pool->Find(id.GetIndex()) : Absent;
    return position != Absent ? pool->Address(position) : nullptr;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* World::TryAttach(Pool& pool, EntityId id) noexcept {
    const std::uint32_t index = id.GetIndex();
    const std::uint32_t bit = EntityTable::BitOf(pool.Number());
    if (!entities.IsAlive(id) || entities.Is(index, Unusual(pool) | EntityTable::Disabled | bit) || bit == 0 ||
        gate.frozen != nullptr || !pool.HasRoomFor(index)) {
        return nullptr;
    }
    pool.CountSwitch(entities.Is(index, EntityTable::Settled));
    void* const address = pool.Fill(pool.Claim(), index, 0);
    entities.FlipPool(index, bit);
    return address;
}

TROUPE_DETAIL_ONCE void World::SetDisabled(std::uint32_t index, bool disabled) noexcept {
    entities.Set(index, EntityTable::Disabled, disabled);
    entities.ForEachPool(index, [&](std::uint32_t number) {
        pools[number].SetFlag(pools[number].Find(index), Owner::Disabled, disabled);
    });
}

TROUPE_DETAIL_ONCE bool World::RemoveResource(const TypeInfo& type) {
    gate.RequireThawed("RemoveResource");
    const Hold hold(gate);
    gate.RequestSettle();
    return resources.Remove(type);
}

TROUPE_DETAIL_ONCE void World::Tidy() {
    if (!gate.IsHeld()) {
        (void)Attempt([this] { deferred.Move([this] { layout.Tidy(); }); });
    }
}

TROUPE_DETAIL_ONCE void World::Compact() {
    deferred.Rearrange("Compact", [this] {
        layout.Compact();
        for (Pool* pool : pools) {
            pool->ReleaseMemory(snapshots != nullptr && (!pool->Type().plain || pool->Type().relocate == nullptr));
        }
        entities.ReleaseMemory();
        queries.ReleaseMemory();
        deferred.ReleaseMemory();
        remover.ReleaseMemory();
        sorter.ReleaseMemory();
        Spare::DropAll(spares, heap);
        if (host_ != nullptr) {
            host_->ReleaseMemory(entities.SlotCount());
        }
    });
}

TROUPE_DETAIL_ONCE void World::RequireDestroyable(bool busy) const {
    if (busy || gate.IsHeld()) {
        Misuse({"a registry or scene was destroyed from inside one of its own loops, hooks, systems or ",
                "listeners. Destroy it after that has returned."});
    }
}

TROUPE_DETAIL_ONCE void World::Shutdown() {
    RequireDestroyable();
    remover.Clear();
    CancelObservers();
    remover.Clear();
    resources.Clear();
    CancelObservers();
    remover.Clear();
}

TROUPE_DETAIL_ONCE void World::ForgetTypesOf(const void* module) noexcept {
    layout.Reset();
    queries.Clear();
    Spare::DropAll(spares, heap);
    pools.ForgetTypesOf(module);
}

TROUPE_DETAIL_ONCE void World::Validate() {
    entities.Validate();
    pools.Validate(entities);
    deferred.Validate();
    layout.Validate();
    queries.Validate(entities, clock.now);
}

TROUPE_DETAIL_ONCE void World::Settle() {
    if (!deferred.Settle()) {
        return;
    }
    sorter.ForgetRanks();
    resources.DestroyRemoved(); // after the components, which may have been using them
    if (host_ != nullptr) {
        host_->OnSettled();
    }
}

TROUPE_DETAIL_ONCE void World::CancelObservers() {
    const Hold hold(gate);
    for (const Pool* pool : pools) {
        pool->onAdd.CancelAll();
        pool->onRemove.CancelAll();
    }
}

TROUPE_DETAIL_ONCE World::World(Registry& owner, const Heap& memory) noexcept : heap(memory), registry(owner) {}

TROUPE_DETAIL_ONCE World::~World() {
    Shutdown();
    OpenScope::InterruptAll(dependants);
    Spare::DropAll(spares, heap);
}

} // namespace troupe::detail
