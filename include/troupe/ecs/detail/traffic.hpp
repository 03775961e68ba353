#pragma once

#include "../../core/detail/buffer.hpp"
#include "change_clock.hpp"
#include "entity_table.hpp"
#include "pool_table.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// How fast a world is changing: all that the layout learns from. It reads only counts of changes, so that no query and
/// no clock has a say in any order.
class Traffic {
public:
    /// The frames between two measurements.
    static constexpr std::uint64_t Period = 8;

    explicit Traffic(const Heap& heap) noexcept : meters_(heap) {}

    void Measure(const EntityTable& entities, const PoolTable& pools) {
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
            const std::uint64_t switches = pool->Switches() - std::exchange(meter.switches, pool->Switches());
            const bool resorted = std::exchange(meter.reorderedAt, pool->ReorderedAt()) != pool->ReorderedAt();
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

    /// Whether a type has been switched, or sorted anew, for some time.
    [[nodiscard]] bool IsRestless(const Pool& pool) const noexcept { return MeterOf(pool).restless; }
    [[nodiscard]] bool IsCalm(const Pool& pool) const noexcept { return MeterOf(pool).heat == 0; }

    /// Whether entities come and go too fast for their order to repay the moving.
    [[nodiscard]] bool IsChurning() const noexcept { return churning_; }

    /// Births, deaths and switches so far.
    [[nodiscard]] static std::uint64_t Changes(const EntityTable& entities, const PoolTable& pools) noexcept {
        std::uint64_t changes = entities.Births() + entities.Deaths();
        for (const Pool* pool : pools) {
            changes += pool->Switches();
        }
        return changes;
    }

    void Reset() noexcept {
        meters_.Truncate();
        started_ = false;
    }

private:
    struct Meter {
        /// It takes two busy periods to become restless, and up to 32 calm ones to cease.
        void Note(bool busy) noexcept {
            heat = busy ? Lesser(heat + 4, 32) : Greater(heat - 1, 0);
            restless = heat >= 6 || (restless && heat != 0);
        }

        std::uint64_t switches = 0;
        Stamp reorderedAt{};
        int heat = 0;
        bool restless = false;
    };

    [[nodiscard]] Meter MeterOf(const Pool& pool) const noexcept {
        return pool.Number() < meters_.Size() ? meters_[pool.Number()] : Meter{};
    }

    Buffer<Meter> meters_;
    std::uint64_t lives_ = 0;
    bool churning_ = false;
    bool started_ = false;
};

} // namespace troupe::detail
