#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/pinned.hpp"
#include "entity_table.hpp"
#include "pool.hpp"
#include "pool_table.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// The work that waits until no loop, hook or listener is running: destroying what was removed, and moving components.
///
/// Invariant: the queue of destructors has room for every object that has one, so removing never needs memory. Each
/// pool that has retired positions is in the list of those to reclaim.
class DeferredWork : Pinned {
public:
    DeferredWork(EntityTable& entities, const PoolTable& pools, Gate& gate, const Heap& heap) noexcept
        : entities_(entities), pools_(pools), gate_(gate), heap_(heap), destructors_(heap), rearrangements_(heap) {}

    /// Call before building an object in the pool. It must end in `Retire` or in `Abandon`.
    TROUPE_DETAIL_INLINE void Expect(const Pool& pool) {
        if (pool.Type().destroy != nullptr) {
            destructors_.MakeRoom(expected_ + 1);
            ++expected_;
        }
    }

    /// Frees a position in which the object was never built.
    void Abandon(Pool& pool, std::uint32_t position) noexcept {
        expected_ -= pool.Type().destroy != nullptr ? 1U : 0U;
        pool.Free(position);
    }

    /// Leaves an object in memory until the gate opens. See `Pool::Retire`.
    TROUPE_DETAIL_INLINE void Retire(Pool& pool, std::uint32_t position, bool replaced = false) {
        TROUPE_DETAIL_ASSERT(gate_.IsHeld());
        pool.Retire(position, replaced);
        if (pool.Type().destroy != nullptr) {
            TROUPE_DETAIL_ASSERT(expected_ != 0);
            --expected_;
            destructors_.Push(pool.Number());
        }
        if (Pool*& next = pool.nextToReclaim; next == nullptr) {
            next = toReclaim_ != nullptr ? toReclaim_ : &pool;
            toReclaim_ = &pool;
        }
        gate_.RequestSettle();
    }

    TROUPE_DETAIL_INLINE void RetireEntity(std::uint32_t index) noexcept {
        entities_.Retire(index);
        gate_.RequestSettle();
    }

    /// Takes a component out of a quiet pool while the gate is open.
    TROUPE_DETAIL_INLINE void EraseNow(Pool& pool, std::uint32_t index) {
        TROUPE_DETAIL_ASSERT(pool.IsQuiet() && !gate_.IsHeld());
        pool.Free(pool.Vacate(index));
        if (TROUPE_DETAIL_RARELY(pool.IsMostlyTombstones())) {
            Squeeze(pool);
        }
    }

    /// Runs work that moves components: now, or when the gate next opens.
    template <class Work>
    void Rearrange(const char* operation, Work work) {
        gate_.RequireThawed(operation);
        gate_.IsHeld() ? Postpone(Function<void()>(std::move(work), heap_)) : Move(work);
    }

    /// Runs such work now. The gate must be open.
    template <class Work>
    void Move(Work&& work) {
        TROUPE_DETAIL_ASSERT(!gate_.IsHeld());
        const Freeze freeze(gate_, WhileMoving);
        work();
    }

    /// For the gate, as it opens. Returns false if there is more to do, and the gate has been told so.
    bool Settle() {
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

    void ReleaseMemory() noexcept { destructors_.ShrinkToFit(expected_); }

    /// No component may be half built.
    void Validate() const {
        std::size_t withDestructors = 0;
        for (const Pool* pool : pools_) {
            withDestructors += pool->Type().destroy != nullptr ? pool->Count() : 0;
            Ensure(!pool->HasRetired() || pool->nextToReclaim != nullptr, "what is retired will be reclaimed");
        }
        Ensure(withDestructors == expected_ && destructors_.Room() >= expected_, "each destructor has room to wait");
    }

private:
    static constexpr const char* WhileMoving =
        "while components are being moved or compared. A type whose move or destructor changes the registry needs "
        "a move constructor that disarms its source, or StableAddress.";

    /// The last in the list leads to itself.
    static Pool* NextAfter(const Pool& pool) noexcept {
        return pool.nextToReclaim != &pool ? pool.nextToReclaim : nullptr;
    }

    void Postpone(Function<void()> work) {
        (waiting_ < rearrangements_.Size() ? rearrangements_[waiting_] : rearrangements_.Emplace()) = std::move(work);
        ++waiting_;
        gate_.RequestSettle();
    }

    TROUPE_DETAIL_NOINLINE void Squeeze(Pool& pool) {
        if (pool.Reserved() == 0 && (pool.Type().relocate != nullptr || pool.Count() == 0)) {
            Move([&pool] { pool.Squeeze(pool.Type().relocate); });
        }
    }

    /// Destructors run in the order of removal, and may remove more.
    void Reclaim() noexcept {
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

    EntityTable& entities_;
    const PoolTable& pools_;
    Gate& gate_;
    const Heap& heap_;
    Pool* toReclaim_ = nullptr;
    Buffer<std::uint32_t> destructors_; ///< The pool of each retired object that has one.
    std::size_t expected_ = 0;          ///< Objects that have a destructor, and are not retired.
    OwningList<Function<void()>> rearrangements_;
    std::size_t waiting_ = 0; ///< How many of those are in use.
    std::size_t done_ = 0;
};

} // namespace troupe::detail
