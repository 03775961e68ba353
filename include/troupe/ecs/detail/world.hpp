#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/open_scope.hpp"
#include "../../core/detail/own_id.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/fwd.hpp"
#include "../../core/misuse.hpp"
#include "change_clock.hpp"
#include "deferred_work.hpp"
#include "entity_table.hpp"
#include "inserter.hpp"
#include "layout.hpp"
#include "misuse_checks.hpp"
#include "pool_table.hpp"
#include "query_cache.hpp"
#include "remover.hpp"
#include "resource_table.hpp"
#include "sorter.hpp"
#include "spare.hpp"
#include "work_counts.hpp"
#include "world_host.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// The whole of a registry, untyped. Each part owns its state; docs/storage.md has a diagram. What is here is what
/// takes several parts at once, and the quickest case of getting, adding and removing, where the parts are at fixed
/// distances and no pointer need be followed to reach them.
class World : Pinned {
    WorldHost* host_ = nullptr; // first, since the parts refer to it

public:
    World(Registry& owner, const Heap& memory) noexcept;
    ~World();

    [[nodiscard]] TROUPE_DETAIL_INLINE WorldHost* Host() const noexcept { return host_; }

    /// Call before there are any pools, and with null before the host ends.
    void SetHost(WorldHost* host) noexcept {
        host_ = host;
        pools.SetContext(host);
    }

    /// See `OwnId`.
    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId Own(const char* operation, const EntityId::Argument& id) const {
        if (TROUPE_DETAIL_RARELY(id.host_ != nullptr && id.host_ != host_)) {
            ReportOtherScene(operation, id.id_);
        }
        return id.id_;
    }

    // Getting

    /// All that does not depend on the id is read before the first test, so that a loop of look-ups reads it once.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGet(EntityId id) const noexcept {
        using Plain = std::remove_const_t<T>;
        const PoolTable::Entry& entry = pools.Peek<Plain>();
        const Pool& pool = *static_cast<const Pool*>(entry.value);
        const SparseIndex::Reader sparse = pool.Index();
        std::byte* const* const table = pool.Memory().Table();
        const EntityTable::Slot* const entitySlots = entities.Slots();
        const std::size_t slotCount = entities.SlotCount();
        if (TROUPE_DETAIL_RARELY(entry.type != &typeInfoOf<Plain>)) {
            return static_cast<T*>(LookUp(typeInfoOf<Plain>, id));
        }
        if (id.GetIndex() >= slotCount || entitySlots[id.GetIndex()].generation != id.GetGeneration()) {
            return nullptr;
        }
        const std::uint32_t position = sparse.Find(id.GetIndex());
        if (position == Absent) {
            return nullptr;
        }
        T* const found = Pages::At<T>(table, position);
        TROUPE_DETAIL_ASSUME(found != nullptr);
        return found;
    }

    /// For an index that cannot have been reused.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGet(std::uint32_t index) const noexcept {
        const Pool* pool = pools.Find<T>();
        const std::uint32_t position = pool != nullptr ? pool->Find(index) : Absent;
        return position != Absent ? pool->Memory().At<T>(position) : nullptr;
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& Get(const char* operation, EntityId id) const {
        T* const found = TryGet<T>(id);
        if (TROUPE_DETAIL_RARELY(found == nullptr)) {
            checks.ReportMissing(operation, typeInfoOf<std::remove_const_t<T>>, id);
        }
        return *found;
    }

    TROUPE_DETAIL_PURE void* LookUp(const TypeInfo& type, EntityId id) const noexcept;

    // Changing

    TROUPE_DETAIL_HOT EntityId Create() {
        gate.RequireThawed("Create");
        const EntityId id = entities.Create();
        layout.OnBirth(id.GetIndex());
        return id;
    }

    /// `Inserter::Attach` for the usual case, with no calls; or null, having changed nothing.
    void* TryAttach(Pool& pool, EntityId id) noexcept;

    /// False if the entity is dead or has no such component. `pool` may be null.
    bool Remove(const char* operation, Pool* pool, EntityId id) {
        if (pool == nullptr || !entities.IsAlive(id)) {
            return false;
        }
        const std::uint32_t index = id.GetIndex();
        if (TROUPE_DETAIL_RARELY(entities.Is(index, Unusual(*pool)) || !pool->IsQuiet() || gate.IsHeld())) {
            return remover.Remove(operation, *pool, id);
        }
        const std::uint32_t bit = EntityTable::BitOf(pool->Number());
        if (!entities.Is(index, bit)) {
            return false;
        }
        entities.FlipPool(index, bit);
        pool->CountSwitch();
        deferred.EraseNow(*pool, index);
        return true;
    }

    /// Harmless on a dead or null id.
    TROUPE_DETAIL_HOT void Destroy(EntityId id) {
        if (entities.IsAlive(id)) {
            remover.Destroy(id);
        }
    }

    void SetDisabled(std::uint32_t index, bool disabled) noexcept;

    /// False if there is none. Under the gate, an owned one stays in memory until that opens.
    bool RemoveResource(const TypeInfo& type);

    // Order

    /// One frame's tidying. Order is only for speed, so without memory a frame goes on without it.
    void Tidy();

    /// Lays the pools out at once, and gives back the memory that holds nothing.
    void Compact();

    template <class T, class Less>
    void Sort(Less& less) {
        gate.RequireThawed("Sort");
        Pool* const pool = pools.Find<T>();
        if (pool == nullptr) {
            return;
        }
        if (!gate.IsHeld()) {
            deferred.Move([&] { sorter.Sort<T>(*pool, less); });
        } else if constexpr ((std::is_empty_v<Less> && std::is_copy_constructible_v<Less>) || std::is_pointer_v<Less>) {
            // It refers to nothing of the caller's, so it can compare later, and take in what has changed by then.
            deferred.Postpone([this, less]() mutable { sorter.Sort<T>(*pools.Find<T>(), less); });
        } else {
            const Freeze freeze(gate, DeferredWork::WhileMoving);
            deferred.Postpone([this, notes = sorter.Rank<T>(*pool, less, entities)] {
                sorter.SortByRank(*pools.Find<T>(), RelocatorOf<T>(), notes, entities);
            });
        }
    }

    // Ending

    void RequireDestroyable(bool busy = false) const;

    /// Ends the entities, then the observers, then the resources, clearing after each whatever its destructors left.
    void Shutdown();

    /// See `PoolTable::ForgetTypesOf`.
    void ForgetTypesOf(const void* module) noexcept;

    /// Checks every invariant of every part. It may be called inside a loop, but not from a constructor or destructor.
    void Validate();

    const Heap heap;
    ChangeClock clock;
    Gate gate{[](void* self) { static_cast<World*>(self)->Settle(); }, this};
    WorkCounts work;
    EntityTable entities{clock, heap};
    PoolTable pools{clock, gate, heap};
    MisuseChecks checks{entities, gate, host_};
    Layout layout{entities, pools, work, heap};
    DeferredWork deferred{entities, pools, gate, heap};
    Remover remover{entities, pools, gate, layout, deferred, checks, host_, work, heap};
    Inserter inserter{entities, gate, layout, deferred, remover, checks};
    QueryCache queries{pools, heap};
    Sorter sorter{heap};
    ResourceTable resources{heap};
    Spare* spares = nullptr;
    OpenScope* dependants = nullptr; ///< Told when the registry ends: trackers, and the loops of waiting coroutines.
    OpenScope* snapshots = nullptr;  ///< While there are any, what they may put back keeps its address.
    Registry& registry;

private:
    /// The flags of an entity whose gaining or losing of this type needs more than a bit to be flipped.
    TROUPE_DETAIL_INLINE static EntityTable::Flags Unusual(const Pool& pool) noexcept {
        return EntityTable::Dying | EntityTable::Wide | (pool.IsTracked() ? EntityTable::Settled : 0);
    }

    void Settle();

    void CancelObservers();
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "world.ipp"
#endif
