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

    /// Order is only for speed, so without memory a frame goes on without it.
    void Tidy() {
        if (!gate.IsHeld() && !Attempt([this] { Move([](Upkeep& world) { world.layout.Tidy(); }); })) {
            layout.Stop();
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
    explicit Upkeep(const Heap& memory) noexcept
        : Store(
              memory, [](void* self) { static_cast<Upkeep*>(self)->Settle(); }, this),
          layout(entities, pools, heap) {}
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

    // Removing must not fail. What these two have no memory to list is found by a search when the gate opens.

    void Bury(Pool& pool, std::uint32_t position) noexcept {
        pool.Word(position) = Owner::Ghost;
        if (TROUPE_DETAIL_RARELY(!graves_.TryPush({&pool, position}))) {
            pool.Word(position) = Owner::UnlistedGrave;
            anyUnlisted_ = true;
        }
        gate.RequestSettle();
    }

    /// Until the gate opens an index still names its last entity, which lets loops and scripts skip the generation.
    void RecycleLater(std::uint32_t index) noexcept {
        if (TROUPE_DETAIL_RARELY(!unrecycled_.TryPush(index))) {
            anyUnlisted_ = true;
        }
        gate.RequestSettle();
    }

    Buffer<Grave> graves_{heap};

private:
    static constexpr const char* WhileMoving =
        "while components are being moved or compared. A type whose move or destructor changes the registry needs "
        "a move constructor that disarms its source, or StableAddress.";

    TROUPE_DETAIL_NOINLINE void Squeeze(Pool& pool) {
        if (pool.seats == 0 && !pool.HasUnlistedHoles() && (pool.type.relocate != nullptr || pool.Count() == 0)) {
            if (!pool.type.plain) {
                MarkAllHoles(); // a move constructor might run a loop
            }
            const Freeze freeze(gate, WhileMoving);
            pool.Squeeze();
        }
    }

    template <class Work>
    void Move(Work&& work) {
        for (Pool* pool : pools) {
            pool->MarkHoles();
            if (TROUPE_DETAIL_RARELY(pool->HasUnlistedHoles())) {
                pool->ListHoles();
            }
        }
        const Freeze freeze(gate, WhileMoving);
        work(*this);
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
        EmptyListedGraves();
        if (TROUPE_DETAIL_RARELY(anyUnlisted_)) {
            EmptyUnlistedGraves();
        }
        for (const std::uint32_t index : unrecycled_) {
            entities.Recycle(index);
        }
        unrecycled_.Truncate();
    }

    void EmptyListedGraves() noexcept {
        for (std::size_t i = 0; i < graves_.Size(); ++i) { // destructors may dig more
            EmptyGrave(*graves_[i].pool, graves_[i].position);
        }
        graves_.Truncate();
    }

    TROUPE_DETAIL_COLD void EmptyUnlistedGraves() noexcept {
        while (std::exchange(anyUnlisted_, false)) {
            for (std::size_t number = 0; number < pools.Size(); ++number) {
                for (std::uint32_t position = 0; position < pools[number].Extent(); ++position) {
                    if (pools[number].Word(position) == Owner::UnlistedGrave) {
                        EmptyGrave(pools[number], position);
                    }
                }
            }
            EmptyListedGraves();
        }
        unrecycled_.Truncate();
        entities.RecycleAll();
    }

    TROUPE_DETAIL_INLINE void EmptyGrave(Pool& pool, std::uint32_t position) noexcept {
        gate.DisposeAll(); // what a script's listeners hold goes before the script does
        if (pool.type.destroy != nullptr) {
            pool.type.destroy(pool.pages.Address(position));
        }
        pool.Release(position);
        if (pool.IsMostlyHoles() && (thinned_.Empty() || thinned_[thinned_.Size() - 1] != &pool)) {
            (void)thinned_.TryPush(&pool);
        }
    }

    void RunNextRearrangement() {
        Function<void(Upkeep&)> work = std::move(rearrangements_[nextRearrangement_++]);
        if (nextRearrangement_ == rearrangements_.Size()) {
            rearrangements_.Clear();
            nextRearrangement_ = 0;
        }
        gate.RequestSettle();
        Move(work);
    }

    Buffer<std::uint32_t> unrecycled_{heap};
    Buffer<Pool*> thinned_{heap};
    OwningList<Function<void(Upkeep&)>> rearrangements_{heap};
    std::size_t nextRearrangement_ = 0;
    bool anyUnlisted_ = false;
};

} // namespace troupe::detail
