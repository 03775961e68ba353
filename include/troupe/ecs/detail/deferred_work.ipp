#pragma once

#include "deferred_work.hpp"

#include "../../core/detail/finally.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE DeferredWork::DeferredWork(EntityTable& entities, const PoolTable& pools, Gate& gate,
                                              const Heap& heap) noexcept
    : entities_(entities), pools_(pools), gate_(gate), heap_(heap), destructors_(heap), rearrangements_(heap) {}

TROUPE_DETAIL_ONCE void DeferredWork::Abandon(Pool& pool, std::uint32_t position) noexcept {
    expected_ -= pool.Type().destroy != nullptr ? 1U : 0U;
    pool.Free(position);
}

TROUPE_DETAIL_ONCE bool DeferredWork::Settle() {
    Reclaim();
    // Whatever follows may throw, and the gate must come back for the rest.
    const Finally remind([this] {
        if (toReclaim_ != nullptr || done_ < waiting_) {
            gate_.RequestSettle();
        }
    });
    while (Pool* const pool = toReclaim_) {
        toReclaim_ = NextAfter(*pool);
        pool->nextToReclaim = nullptr;
        if (pool->IsMostlyTombstones()) {
            Squeeze(*pool);
        }
    }
    if (done_ == waiting_) {
        return true;
    }
    Function<void()> work = std::move(rearrangements_[done_++]);
    if (done_ == waiting_) {
        done_ = waiting_ = 0;
    }
    gate_.RequestSettle();
    Move(work);
    return false;
}

TROUPE_DETAIL_ONCE void DeferredWork::Recount() {
    expected_ = 0;
    for (const Pool* pool : pools_) {
        expected_ += pool->Type().destroy != nullptr ? pool->Count() : 0;
    }
    destructors_.MakeRoom(expected_);
}

TROUPE_DETAIL_ONCE void DeferredWork::Validate() const {
    std::size_t withDestructors = 0;
    for (const Pool* pool : pools_) {
        withDestructors += pool->Type().destroy != nullptr ? pool->Count() : 0;
        Ensure(!pool->HasRetired() || pool->nextToReclaim != nullptr, "what is retired will be reclaimed");
    }
    Ensure(withDestructors == expected_ && destructors_.Room() >= expected_, "each destructor has room to wait");
}

TROUPE_DETAIL_ONCE Pool* DeferredWork::NextAfter(const Pool& pool) noexcept {
    return pool.nextToReclaim != &pool ? pool.nextToReclaim : nullptr;
}

TROUPE_DETAIL_ONCE void DeferredWork::Queue(Function<void()> work) {
    (waiting_ < rearrangements_.Size() ? rearrangements_[waiting_] : rearrangements_.Emplace()) = std::move(work);
    ++waiting_;
    gate_.RequestSettle();
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void DeferredWork::Squeeze(Pool& pool) {
    if (pool.Reserved() == 0 && (pool.Type().relocate != nullptr || pool.Count() == 0)) {
        Move([&pool] { pool.Squeeze(pool.Type().relocate); });
    }
}

TROUPE_DETAIL_ONCE void DeferredWork::Reclaim() noexcept {
    gate_.Enter();
    for (std::size_t i = 0; i < destructors_.Size(); ++i) {
        gate_.DisposeAll(); // what an object's listeners hold goes before the object does
        pools_[destructors_[i]].ReclaimOne();
    }
    destructors_.Truncate();
    for (Pool* pool = toReclaim_; pool != nullptr; pool = NextAfter(*pool)) {
        while (pool->HasRetired()) {
            pool->ReclaimOne();
        }
    }
    entities_.FreeRetired();
    gate_.LeaveUnsettled();
}

} // namespace troupe::detail
