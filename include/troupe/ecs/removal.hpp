#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "upkeep.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Removing components and destroying entities: at once where no user code can tell, and otherwise after the hooks
/// and observers, leaving the memory to `Upkeep`.
class Removal : public Upkeep {
public:
    bool Remove(const char* operation, Pool* pool, EntityId id) {
        const std::uint32_t index = id.GetIndex();
        if (pool == nullptr || !entities.IsAlive(id)) {
            return false;
        }
        std::uint32_t& word = entities.Word(index);
        if (TROUPE_DETAIL_RARELY((word & (EntityTable::Spilled | EntityTable::Tracked)) != 0 || !pool->quiet ||
                                 gate.IsHeld())) {
            return RemoveWithCare(operation, *pool, id);
        }
        if ((word & pool->bit) == 0) {
            return false;
        }
        word &= ~pool->bit;
        ReleaseNow(*pool, index);
        return true;
    }

    void Destroy(EntityId id) {
        if (!entities.IsAlive(id)) {
            return;
        }
        const std::uint32_t index = id.GetIndex();
        if (gate.IsHeld() || !IsQuiet(index)) {
            DestroyWithCare(id);
            return;
        }
        layout.OnChange(index);
        entities.ForEachPool(index, [this, index](std::uint32_t number) { ReleaseNow(pools[number], index); });
        entities.Kill(index);
        entities.Recycle(index);
    }

    /// Destroys every entity, in the order of their indices, and then those that this brought into being.
    void Clear() {
        gate.RequireThawed("Clear");
        for (int round = 0; CountUndoomed() != 0; ++round) {
            if (round == MaxClearRounds) {
                Misuse({"Clear: destructors keep creating entities, so the registry cannot be emptied."});
            }
            const Hold hold(gate);
            // An observer that replaces whatever is destroyed would otherwise never let this end.
            const Override muted(observersMuted_, observersMuted_ || round >= ObservedClearRounds);
            for (std::uint32_t index = 0, end = entities.SlotCount(); index < end; ++index) {
                // A child goes with its root, so that the whole family is there for their hooks.
                if (entities.IsAlive(index) && !(entities.Is(index, EntityTable::Watched) && host->HasParent(index))) {
                    Destroy(entities.IdAt(index));
                }
            }
        }
    }

    /// Says that removing from this pool may run a destructor, hook or observer.
    void ExpectUserCode(Pool& pool) noexcept {
        pool.quiet = false;
        loudBits_ |= pool.bit;
    }

    /// Call with the number of entities that have a parent, before it grows, so that destroying needs no memory.
    void ExpectDescendants(std::size_t count) { doomed_.MakeRoom(count); }

protected:
    explicit Removal(const Heap& memory) noexcept : Upkeep(memory) {}
    ~Removal() = default;

    void ExpectNoUserCode(Pool& pool) noexcept {
        pool.quiet = true;
        loudBits_ &= ~pool.bit;
    }

    [[nodiscard]] static bool IsBeingObserved(Pool& pool, std::uint32_t position) noexcept {
        return (pool.OwnerOf(position) & (Owner::Leaving | Owner::Observed)) == Owner::Leaving;
    }

    /// Runs what is due before a component goes, once.
    void Farewell(Pool& pool, std::uint32_t index) noexcept {
        const std::uint32_t position = pool.quiet ? Absent : pool.Find(index);
        if (position == Absent) {
            return;
        }
        if ((pool.OwnerOf(position) & Owner::Leaving) != 0) {
            // An observer is destroying the entity. Those after it are due now, while the entity is still whole.
            for (Notice* notice = notice_; notice != nullptr; notice = notice->outer) {
                if (notice->pool == &pool && notice->id.GetIndex() == index) {
                    notice->observers.Finish(notice->id, notice->component);
                }
            }
            return;
        }
        pool.OwnerOf(position) |= Owner::Leaving;
        Notice notice{&pool, entities.IdAt(index), pool.pages.Address(position),
                      observersMuted_ ? ListenerList::Walk{} : pool.onRemove.BeginWalk(), notice_};
        const Override current(notice_, &notice);
        if (pool.script != nullptr) {
            host->EndScript(*pool.script, index);
        }
        notice.observers.Finish(notice.id, notice.component);
        if (pool.Find(index) == position) {
            pool.OwnerOf(position) |= Owner::Observed;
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
        if (!entities.Is(index, EntityTable::Spilled)) {
            return !entities.Is(index, EntityTable::Watched | loudBits_);
        }
        bool quiet = !entities.Is(index, EntityTable::Watched);
        entities.ForEachPool(index, [&](std::uint32_t number) { quiet = quiet && pools[number].quiet; });
        return quiet;
    }

    [[nodiscard]] std::size_t CountUndoomed() const noexcept { return entities.Living() - dying_; }

    TROUPE_DETAIL_NOINLINE bool RemoveWithCare(const char* operation, Pool& pool, EntityId id) {
        const std::uint32_t index = id.GetIndex();
        if (pool.Find(index) == Absent) {
            return false;
        }
        if (pool.quiet && !gate.IsHeld()) {
            layout.OnChange(index);
            entities.LeavePool(index, pool.number);
            ReleaseNow(pool, index);
            return true;
        }
        RequireChangeable(operation, pool.type.info, id);
        if (IsBeingObserved(pool, pool.Find(index))) {
            return false;
        }
        const Hold hold(gate);
        Farewell(pool, index);
        if (entities.IsAlive(id)) {
            layout.OnChange(index);
            entities.LeavePool(index, pool.number);
            Bury(pool, pool.Vacate(index, clock.Advance()));
        }
        return true;
    }

    TROUPE_DETAIL_NOINLINE void DestroyWithCare(EntityId id) {
        RequireChangeable("Destroy", nullptr, id);
        if (entities.Is(id.GetIndex(), EntityTable::Dying)) {
            return;
        }
        const Hold hold(gate);
        if (IsQuiet(id.GetIndex())) {
            Dismantle(id.GetIndex());
            return;
        }
        const std::size_t first = doomed_.Size();
        if (entities.Is(id.GetIndex(), EntityTable::Watched)) {
            host->ListDescendants(id.GetIndex(), doomed_);
        }
        const std::size_t end = doomed_.Size();
        const auto forEachDoomed = [&](auto visit) {
            for (std::size_t i = first; i <= end; ++i) {
                visit(i < end ? doomed_[i] : id.GetIndex());
            }
        };
        const Override dying(dying_, dying_ + end - first + 1);
        forEachDoomed([this](std::uint32_t index) { entities.Word(index) |= EntityTable::Dying; });
        forEachDoomed([this](std::uint32_t index) {
            if (host != nullptr) {
                host->EndScripts(index);
            }
            entities.ForEachPool(index, [this, index](std::uint32_t number) { Farewell(pools[number], index); });
        });
        forEachDoomed([this](std::uint32_t index) { Dismantle(index); });
        doomed_.Truncate(first);
    }

    void Dismantle(std::uint32_t index) {
        if (entities.Is(index, EntityTable::Watched)) {
            host->Forget(index);
        }
        layout.OnChange(index);
        entities.ForEachPool(index, [this, index](std::uint32_t number) {
            Bury(pools[number], pools[number].Vacate(index, clock.Advance()));
        });
        entities.Kill(index);
        RecycleLater(index);
    }

    std::uint32_t loudBits_ = 0; ///< Of the pools that have a bit in an entity's word, those that are not quiet.
    bool observersMuted_ = false;
    Notice* notice_ = nullptr;
    std::size_t dying_ = 0;
    Buffer<std::uint32_t> doomed_{heap}; ///< The descendants of the entities that are being destroyed.
};

} // namespace troupe::detail
