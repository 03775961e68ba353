#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/function.hpp"
#include "../core/gate.hpp"
#include "../core/pinned.hpp"
#include "layout.hpp"
#include "store.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// The work that waits until no loop, hook or listener is running: freeing what was removed, and moving components.
class Upkeep : public Store {
public:
    /// Runs work that moves components: now, or when the gate is next free.
    void Rearrange(const char* operation, Function<void(Upkeep&)> work) {
        gate.RequireThawed(operation);
        const Hold hold(gate);
        rearrangements_.Emplace(std::move(work));
        gate.RequestSettle();
    }

    void Tidy() {
        if (!gate.IsHeld()) {
            MarkAllHoles();
            const Freeze freeze(gate, WhileMoving);
            layout.Tidy();
        }
    }

    /// Call before freezing, since a loop in a frozen registry may not write even this.
    void MarkAllHoles() const noexcept {
        for (Pool* pool : pools) {
            pool->MarkHoles();
        }
    }

    Layout layout;

protected:
    Upkeep() noexcept
        : Store([](void* self) { static_cast<Upkeep*>(self)->Settle(); }, this), layout(entities, pools) {}
    ~Upkeep() = default;

    struct Grave {
        Pool* pool;
        std::uint32_t position;
    };

    TROUPE_DETAIL_INLINE void ReleaseNow(Pool& pool, std::uint32_t index) {
        pool.ReleaseUnmarked(pool.Vacate(index, clock.Advance()));
        if (TROUPE_DETAIL_RARELY(pool.IsMostlyHoles())) {
            Squeeze(pool);
        }
    }

    void Bury(Pool& pool, std::uint32_t position) {
        pool.Word(position) = Owner::Ghost;
        graves_.Push({&pool, position});
        gate.RequestSettle();
    }

    Buffer<Grave> graves_;
    Buffer<std::uint32_t> unrecycled_;

private:
    static constexpr const char* WhileMoving =
        "while components are being moved or compared. A type whose move or destructor changes the registry needs "
        "a move constructor that disarms its source, or StableAddress.";

    TROUPE_DETAIL_NOINLINE void Squeeze(Pool& pool) {
        if (pool.seats == 0 && (pool.type.relocate != nullptr || pool.Count() == 0)) {
            if (!pool.type.plain) {
                MarkAllHoles(); // a move constructor might run a loop
            }
            const Freeze freeze(gate, WhileMoving);
            pool.Squeeze();
        }
    }

    void Settle() {
        EmptyGraves();
        // Whatever follows may throw, and the gate must come back for the rest.
        const Finally remind([this] {
            if (!thinned_.Empty() || nextRearrangement_ < rearrangements_.Size()) {
                gate.RequestSettle();
            }
        });
        while (!thinned_.Empty()) {
            Pool& pool = *thinned_.Pop();
            if (pool.IsMostlyHoles()) {
                Squeeze(pool);
            }
        }
        if (nextRearrangement_ < rearrangements_.Size()) {
            RunNextRearrangement();
        } else if (host != nullptr) {
            host->OnSettled();
        }
    }

    void EmptyGraves() {
        gate.Enter();
        const Finally leave([this] { gate.LeaveUnsettled(); });
        for (std::size_t i = 0; i < graves_.Size(); ++i) { // destructors may dig more
            const auto [pool, position] = graves_[i];
            if (pool->type.destroy != nullptr) {
                pool->type.destroy(pool->pages.Address(position));
            }
            pool->Release(position);
            if (pool->IsMostlyHoles() && (thinned_.Empty() || thinned_[thinned_.Size() - 1] != pool)) {
                thinned_.Push(pool);
            }
        }
        graves_.Truncate();
        for (const std::uint32_t index : unrecycled_) {
            entities.Recycle(index);
        }
        unrecycled_.Truncate();
    }

    void RunNextRearrangement() {
        Function<void(Upkeep&)> work = std::move(rearrangements_[nextRearrangement_++]);
        if (nextRearrangement_ == rearrangements_.Size()) {
            rearrangements_.Clear();
            nextRearrangement_ = 0;
        }
        gate.RequestSettle();
        MarkAllHoles();
        const Freeze freeze(gate, WhileMoving);
        work(*this);
    }

    Buffer<Pool*> thinned_;
    OwningList<Function<void(Upkeep&)>> rearrangements_;
    std::size_t nextRearrangement_ = 0;
};

} // namespace troupe::detail
