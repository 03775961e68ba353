#pragma once

#include "remover.hpp"

#include "../../core/detail/override.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Remover::Remover(EntityTable& entities, const PoolTable& pools, Gate& gate, Layout& layout,
                                    DeferredWork& deferred, const MisuseChecks& checks, WorldHost* const& host,
                                    WorkCounts& work, const Heap& heap) noexcept
    : entities_(entities), pools_(pools), gate_(gate), layout_(layout), deferred_(deferred), checks_(checks),
      host_(host), work_(work), doomed_(heap) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE bool Remover::Remove(const char* operation, Pool& pool, EntityId id) {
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

TROUPE_DETAIL_ONCE void Remover::Clear(const BirthSpan* spared) {
    gate_.RequireThawed("Clear");
    if (entities_.Living() != 0) {
        layout_.Stop();
    }
    if ((spared == nullptr || !spared->IsUsed()) && IsAllQuiet()) {
        ClearInBulk();
    }
    const auto goes = [spared](std::uint32_t index) {
        return index != Absent && (spared == nullptr || !spared->Contains(index));
    };
    for (int round = 0; entities_.Living() != dying_; ++round) {
        if (round == MaxClearRounds) {
            Misuse({"Clear: destructors keep creating entities, so the registry cannot be emptied."});
        }
        const std::uint64_t deaths = entities_.Deaths();
        const Hold hold(gate_);
        // An observer that replaces whatever is destroyed would otherwise never let this end.
        const Override muted(observersMuted_, observersMuted_ || round >= ObservedClearRounds);
        for (std::uint32_t index = 0, end = entities_.SlotCount(); index < end; ++index) {
            // A child goes with its root, so that the whole family is there for their hooks.
            if (entities_.IsAlive(index) && goes(index) &&
                !(entities_.Is(index, EntityTable::Watched) && goes(host_->ParentOf(index)))) {
                DestroyUnderGate(entities_.IdAt(index));
            }
        }
        if (entities_.Deaths() == deaths) { // only the spared are left
            return;
        }
    }
}

TROUPE_DETAIL_ONCE void Remover::Notify(Pool& pool, std::uint32_t index) noexcept {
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

TROUPE_DETAIL_ONCE void Remover::ReleaseMemory() noexcept {
    if (entities_.Living() == 0) {
        doomed_.Free();
    }
}

TROUPE_DETAIL_ONCE bool Remover::IsAllQuiet() const noexcept {
    bool quiet = !gate_.IsHeld() && entities_.Living() != 0;
    for (const Pool* pool : pools_) {
        quiet = quiet && (pool->IsQuiet() || pool->Count() == 0);
    }
    for (std::uint32_t index = 0; quiet && host_ != nullptr && index < entities_.SlotCount(); ++index) {
        quiet = !entities_.Is(index, EntityTable::Watched);
    }
    return quiet;
}

TROUPE_DETAIL_ONCE void Remover::ClearInBulk() noexcept {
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

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Remover::DestroyUnderGate(EntityId id) {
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

TROUPE_DETAIL_ONCE void Remover::Dismantle(std::uint32_t index) {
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

} // namespace troupe::detail
