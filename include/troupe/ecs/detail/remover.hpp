#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/misuse.hpp"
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
            const MisuseChecks& checks, WorldHost* const& host, WorkCounts& work, const Heap& heap) noexcept
        : entities_(entities), pools_(pools), gate_(gate), layout_(layout), deferred_(deferred), checks_(checks),
          host_(host), work_(work), doomed_(heap) {}

    /// For a living entity. False if it had no such component, or is losing it already.
    TROUPE_DETAIL_NOINLINE bool Remove(const char* operation, Pool& pool, EntityId id) {
        const std::uint32_t index = id.GetIndex();
        if (pool.Find(index) == Absent) {
            return false;
        }
        checks_.RequireChangeable(operation, pool.Type().info, id);
        if (pool.IsQuiet()) {
            Leave(pool, index);
            gate_.IsHeld() ? deferred_.Retire(pool, pool.Vacate(index)) : deferred_.EraseNow(pool, index);
            return true;
        }
        if (IsBeingObserved(pool, pool.Find(index))) {
            return false;
        }
        const Hold hold(gate_);
        Notify(pool, index);
        if (entities_.IsAlive(id)) {
            Leave(pool, index);
            deferred_.Retire(pool, pool.Vacate(index));
        }
        return true;
    }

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

    /// Destroys every entity, in the order of their indices, and then those that this brought into being.
    void Clear() {
        gate_.RequireThawed("Clear");
        if (entities_.Living() != 0) {
            layout_.Stop();
        }
        if (IsAllQuiet()) {
            ClearInBulk();
        }
        for (int round = 0; entities_.Living() != dying_; ++round) {
            if (round == MaxClearRounds) {
                Misuse({"Clear: destructors keep creating entities, so the registry cannot be emptied."});
            }
            const Hold hold(gate_);
            // An observer that replaces whatever is destroyed would otherwise never let this end.
            const Override muted(observersMuted_, observersMuted_ || round >= ObservedClearRounds);
            for (std::uint32_t index = 0, end = entities_.SlotCount(); index < end; ++index) {
                // A child goes with its root, so that the whole family is there for their hooks.
                if (entities_.IsAlive(index) &&
                    !(entities_.Is(index, EntityTable::Watched) && host_->HasParent(index))) {
                    DestroyUnderGate(entities_.IdAt(index));
                }
            }
        }
    }

    /// Call with the number of entities that have a parent, before it grows.
    void ExpectDescendants(std::size_t count) { doomed_.MakeRoom(count); }

    [[nodiscard]] static bool IsBeingObserved(const Pool& pool, std::uint32_t position) noexcept {
        const Owner owner = pool.OwnerOf(position);
        return owner.Has(Owner::Leaving) && !owner.Has(Owner::Observed);
    }

    /// Tells the host and the observers that the entity's component is going, once. The caller holds the gate.
    void Notify(Pool& pool, std::uint32_t index) noexcept {
        const std::uint32_t position = pool.IsQuiet() ? Absent : pool.Find(index);
        if (position == Absent) {
            return;
        }
        if (pool.OwnerOf(position).Has(Owner::Leaving)) {
            // An observer is destroying the entity. Those after it are due now, while the entity is still whole.
            for (Notice* notice = notice_; notice != nullptr; notice = notice->outer) {
                if (notice->pool == &pool && notice->id.GetIndex() == index) {
                    notice->observers.Finish(notice->id, notice->component);
                }
            }
            return;
        }
        pool.SetFlag(position, Owner::Leaving, true);
        Notice notice{&pool, entities_.IdAt(index), pool.Address(position),
                      observersMuted_ ? ListenerList::Walk{} : pool.onRemove.BeginWalk(), notice_};
        const Override current(notice_, &notice);
        if (pool.IsHosted()) {
            host_->OnRemoving(pool, index);
        }
        notice.observers.Finish(notice.id, notice.component);
        if (pool.Find(index) == position) {
            pool.SetFlag(position, Owner::Observed, true);
        }
    }

    void ReleaseMemory() noexcept {
        if (entities_.Living() == 0) {
            doomed_.Free();
        }
    }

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

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsQuiet(std::uint32_t index) const noexcept {
        if (!entities_.Is(index, EntityTable::Wide)) {
            return !entities_.Is(index, EntityTable::Watched | pools_.UserCodeBits());
        }
        bool quiet = !entities_.Is(index, EntityTable::Watched);
        entities_.ForEachPool(index, [&](std::uint32_t number) { quiet = quiet && pools_[number].IsQuiet(); });
        return quiet;
    }

    [[nodiscard]] bool IsAllQuiet() const noexcept {
        bool quiet = !gate_.IsHeld() && entities_.Living() != 0;
        for (const Pool* pool : pools_) {
            quiet = quiet && (pool->IsQuiet() || pool->Count() == 0);
        }
        for (std::uint32_t index = 0; quiet && host_ != nullptr && index < entities_.SlotCount(); ++index) {
            quiet = !entities_.Is(index, EntityTable::Watched);
        }
        return quiet;
    }

    /// Leaves every free list as destroying the entities one by one would.
    void ClearInBulk() noexcept {
        work_.bulkCleared += entities_.Living();
        std::uint32_t shortPools = EntityTable::Wide;
        for (Pool* pool : pools_) {
            if (pool->Count() != 0) {
                pool->Extent() > Pool::FewTombstones ? pool->Reset()
                                                     : (void)(shortPools |= EntityTable::BitOf(pool->Number()));
            }
        }
        for (std::uint32_t index = 0; index < entities_.SlotCount(); ++index) {
            if (!entities_.IsAlive(index)) {
                continue;
            }
            if (entities_.Is(index, shortPools)) {
                entities_.ForEachPool(index, [this, index](std::uint32_t number) {
                    Pool& pool = pools_[number];
                    pool.Count() != 0 ? pool.Free(pool.Vacate(index)) : void();
                });
            }
            entities_.Destroy(index);
        }
    }

    TROUPE_DETAIL_INLINE void Leave(Pool& pool, std::uint32_t index) {
        pool.CountSwitch();
        layout_.OnChange(pool, index);
        entities_.LeavePool(index, pool.Number());
    }

    TROUPE_DETAIL_NOINLINE void DestroyUnderGate(EntityId id) {
        checks_.RequireChangeable("Destroy", nullptr, id);
        if (entities_.Is(id.GetIndex(), EntityTable::Dying)) {
            return;
        }
        const Hold hold(gate_);
        if (IsQuiet(id.GetIndex())) {
            Dismantle(id.GetIndex());
            return;
        }
        const std::size_t first = doomed_.Size();
        if (entities_.Is(id.GetIndex(), EntityTable::Watched)) {
            host_->ListDescendants(id.GetIndex(), doomed_);
        }
        const std::size_t end = doomed_.Size();
        const auto forEachDoomed = [&](auto visit) {
            for (std::size_t i = first; i <= end; ++i) {
                visit(i < end ? doomed_[i] : id.GetIndex());
            }
        };
        const Override dying(dying_, dying_ + end - first + 1);
        forEachDoomed([this](std::uint32_t index) { entities_.Set(index, EntityTable::Dying); });
        forEachDoomed([this](std::uint32_t index) {
            if (host_ != nullptr) {
                host_->OnDestroying(index);
            }
            entities_.ForEachPool(index, [this, index](std::uint32_t number) {
                pools_[number].onRemove.Empty() ? void() : Notify(pools_[number], index);
            });
        });
        forEachDoomed([this](std::uint32_t index) { Dismantle(index); });
        doomed_.Truncate(first);
    }

    void Dismantle(std::uint32_t index) {
        if (entities_.Is(index, EntityTable::Watched)) {
            host_->Forget(index);
        }
        layout_.OnChange(index);
        entities_.ForEachPool(index, [this, index](std::uint32_t number) {
            Pool& pool = pools_[number];
            deferred_.Retire(pool, pool.Vacate(index));
        });
        deferred_.RetireEntity(index);
    }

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
