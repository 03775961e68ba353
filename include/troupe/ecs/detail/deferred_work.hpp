#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/owning_list.hpp"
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
    static constexpr const char* WhileMoving =
        "while components are being moved or compared. A type whose move or destructor changes the registry needs "
        "a move constructor that disarms its source, or StableAddress.";

    DeferredWork(EntityTable& entities, const PoolTable& pools, Gate& gate, const Heap& heap) noexcept;

    /// Call before building an object in the pool. It must end in `Retire` or in `Abandon`.
    TROUPE_DETAIL_HOT void Expect(const Pool& pool) {
        if (pool.Type().destroy != nullptr) {
            destructors_.MakeRoom(expected_ + 1);
            ++expected_;
        }
    }

    /// Frees a position in which the object was never built.
    void Abandon(Pool& pool, std::uint32_t position) noexcept;

    /// Leaves an object in memory until the gate opens. See `Pool::Retire`.
    TROUPE_DETAIL_HOT void Retire(Pool& pool, std::uint32_t position, bool replaced = false) {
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
    TROUPE_DETAIL_HOT void EraseNow(Pool& pool, std::uint32_t index) {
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
        gate_.IsHeld() ? Postpone(std::move(work)) : Move(work);
    }

    /// Runs such work when the gate, which is held, next opens.
    template <class Work>
    void Postpone(Work work) {
        Queue(Function<void()>(std::move(work), heap_));
    }

    /// Runs such work now. The gate must be open.
    template <class Work>
    void Move(Work&& work) {
        TROUPE_DETAIL_ASSERT(!gate_.IsHeld());
        const Freeze freeze(gate_, WhileMoving);
        work();
    }

    /// For the gate, as it opens. Returns false if there is more to do, and the gate has been told so.
    bool Settle();

    /// For when objects have come or gone behind its back.
    void Recount();

    void ReleaseMemory() noexcept { destructors_.ShrinkToFit(expected_); }

    /// No component may be half built.
    void Validate() const;

private:
    /// The last in the list leads to itself.
    static Pool* NextAfter(const Pool& pool) noexcept;

    void Queue(Function<void()> work);

    void Squeeze(Pool& pool);

    /// Destructors run in the order of removal, and may remove more.
    void Reclaim() noexcept;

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

#if TROUPE_DETAIL_DEFINITIONS
#include "deferred_work.ipp"
#endif
