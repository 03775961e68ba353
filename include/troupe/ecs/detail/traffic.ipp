#pragma once

#include "traffic.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void Traffic::Measure(const EntityTable& entities, const PoolTable& pools) {
    meters_.Extend(pools.Size(), {});
    const std::size_t living = entities.Living();
    std::uint64_t tagSwitches = 0;
    std::size_t immovable = 0;
    for (const Pool* pool : pools) {
        immovable += pool->Type().relocate == nullptr ? pool->Count() : 0;
        tagSwitches += pool->Type().isTag ? pool->Switches() - meters_[pool->Number()].switches : 0;
    }
    for (const Pool* pool : pools) {
        Meter& meter = meters_[pool->Number()];
        const std::uint64_t switches = pool->Switches() - Exchange(meter.switches, pool->Switches());
        const bool resorted = Exchange(meter.reorderedAt, pool->ReorderedAt()) != pool->ReorderedAt();
        // A tag that is left out of the groups costs only a filter, so it takes few switches to make that the
        // better.
        const bool busy = pool->Type().isTag ? switches != 0 && tagSwitches > living / 4096
                                             : switches > Greater<std::size_t>(living / 128, 8);
        meter.Note(started_ && (busy || (resorted && pool->IsSorted())));
    }
    const std::uint64_t lives = entities.Births() + entities.Deaths();
    // Only one of an entity's anchors can be in step with its other types, so with several, order is worth less.
    const std::size_t bearable = living / (immovable > 2 * living ? 400 : 64) + 16;
    churning_ = started_ && (lives - lives_) / 2 > Period * bearable;
    lives_ = lives;
    started_ = true;
}

TROUPE_DETAIL_ONCE std::uint64_t Traffic::Changes(const EntityTable& entities, const PoolTable& pools) noexcept {
    std::uint64_t changes = entities.Births() + entities.Deaths();
    for (const Pool* pool : pools) {
        changes += pool->Switches();
    }
    return changes;
}

TROUPE_DETAIL_ONCE void Traffic::Meter::Note(bool busy) noexcept {
    heat = busy ? Lesser(heat + 4, 32) : Greater(heat - 1, 0);
    restless = heat >= 6 || (restless && heat != 0);
}

TROUPE_DETAIL_ONCE Traffic::Meter Traffic::MeterOf(const Pool& pool) const noexcept {
    return pool.Number() < meters_.Size() ? meters_[pool.Number()] : Meter{};
}

} // namespace troupe::detail
