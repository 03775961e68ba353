#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/misuse.hpp"
#include "birth_span.hpp"
#include "deferred_work.hpp"
#include "entity_table.hpp"
#include "layout.hpp"
#include "misuse_checks.hpp"
#include "pool_table.hpp"
#include "work_counts.hpp"
#include "world_host.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Removes components and destroys entities: at once where no user code can tell, and otherwise after the host and the
/// observers have heard, leaving the memory to `DeferredWork`. None of it needs memory.
class Remover : Pinned {
public:
    Remover(EntityTable& entities, const PoolTable& pools, Gate& gate, Layout& layout, DeferredWork& deferred,
            const MisuseChecks& checks, WorldHost* const& host, WorkCounts& work, const Heap& heap) noexcept;

    /// For a living entity. False if it had no such component, or is losing it already.
    bool Remove(const char* operation, Pool& pool, EntityId id);

    /// For a living entity.
    void Destroy(EntityId id) {
        const std::uint32_t index = id.GetIndex();
        if (gate_.IsHeld() || !IsQuiet(index)) {
            DestroyUnderGate(id);
            return;
        }
        layout_.OnChange(index);
        entities_.ForEachPool(index,
                              [this, index](std::uint32_t number) { deferred_.EraseNow(pools_[number], index); });
        entities_.Destroy(index);
    }

    /// Destroys every entity, in the order of their indices, and then those that this brought into being. It
    /// leaves those in `spared`, unless they go with an ancestor.
    void Clear(const BirthSpan* spared = nullptr);

    /// Call with the number of entities that can die with another, before it grows.
    void ExpectDescendants(std::size_t count) { doomed_.MakeRoom(count); }

    [[nodiscard]] static bool IsBeingObserved(const Pool& pool, std::uint32_t position) noexcept {
        const Owner owner = pool.OwnerOf(position);
        return owner.Has(Owner::Leaving) && !owner.Has(Owner::Observed);
    }

    /// Tells the host and the observers that the entity's component is going, once. The caller holds the gate.
    void Notify(Pool& pool, std::uint32_t index) noexcept;

    void ReleaseMemory() noexcept;

private:
    static constexpr int ObservedClearRounds = 8;
    static constexpr int MaxClearRounds = 100000;

    /// A removal whose observers are being called.
    struct Notice {
        const Pool* pool;
        EntityId id;
        void* component;
        ListenerList::Walk observers;
        Notice* outer;
    };

    [[nodiscard]] TROUPE_DETAIL_HOT bool IsQuiet(std::uint32_t index) const noexcept {
        if (!entities_.Is(index, EntityTable::Wide)) {
            return !entities_.Is(index, EntityTable::Watched | pools_.UserCodeBits());
        }
        bool quiet = !entities_.Is(index, EntityTable::Watched);
        entities_.ForEachPool(index, [&](std::uint32_t number) { quiet = quiet && pools_[number].IsQuiet(); });
        return quiet;
    }

    [[nodiscard]] bool IsAllQuiet() const noexcept;

    /// Leaves every free list as destroying the entities one by one would.
    void ClearInBulk() noexcept;

    TROUPE_DETAIL_HOT void Leave(Pool& pool, std::uint32_t index) {
        pool.CountSwitch();
        layout_.OnChange(pool, index);
        entities_.LeavePool(index, pool.Number());
    }

    void DestroyUnderGate(EntityId id);

    void Dismantle(std::uint32_t index);

    EntityTable& entities_;
    const PoolTable& pools_;
    Gate& gate_;
    Layout& layout_;
    DeferredWork& deferred_;
    const MisuseChecks& checks_;
    WorldHost* const& host_;
    WorkCounts& work_;
    bool observersMuted_ = false;
    Notice* notice_ = nullptr;
    std::size_t dying_ = 0;
    Buffer<std::uint32_t> doomed_; ///< The descendants of the entities that are being destroyed.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "remover.ipp"
#endif
