#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/misuse.hpp"
#include "deferred_work.hpp"
#include "entity_table.hpp"
#include "layout.hpp"
#include "misuse_checks.hpp"
#include "pool.hpp"
#include "remover.hpp"

#include <cstdint>

namespace troupe::detail {

/// Adds and replaces components. Each happens whole or not at all, whatever constructors and observers do.
class Inserter : Pinned {
public:
    using Builder = void (*)(void* arguments, Pool& pool, std::uint32_t position);

    Inserter(EntityTable& entities, Gate& gate, Layout& layout, DeferredWork& deferred, Remover& remover,
             const MisuseChecks& checks) noexcept;

    /// Gives the entity a position in the pool. The caller builds a plain value there, and runs no user code.
    void* Attach(const char* operation, const TypeInfo& type, Pool& pool, EntityId id);

    /// Tells the observers of a new component, and returns where it is afterwards.
    void* Announce(Pool& pool, EntityId id, void* address);

    /// Adds or replaces a component whose constructor may throw, or may itself change the registry.
    void* Insert(const char* operation, const TypeInfo& type, Pool& pool, EntityId id, bool replace, Builder build,
                 void* arguments);

    /// Whether a plain value may simply be written over the entity's present one, because nobody could tell.
    [[nodiscard]] bool MayOverwrite(const Pool& pool) const noexcept {
        return pool.IsQuiet() && pool.onAdd.Empty() && !gate_.IsHeld();
    }

private:
    TROUPE_DETAIL_HOT void RequireAddable(const char* operation, const TypeInfo& type, const Pool& pool, EntityId id,
                                          bool replace) const {
        if (TROUPE_DETAIL_RARELY(!entities_.IsAlive(id) || entities_.Is(id.GetIndex(), EntityTable::Dying) ||
                                 gate_.frozen != nullptr || pool.Find(id.GetIndex()) != Absent)) {
            RequireReplaceable(operation, type, pool, id, replace);
        }
    }

    void RequireReplaceable(const char* operation, const TypeInfo& type, const Pool& pool, EntityId id,
                            bool replace) const;

    /// The last part of adding that can run out of memory.
    TROUPE_DETAIL_HOT void Enlist(Pool& pool, std::uint32_t index) {
        entities_.JoinPool(index, pool.Number());
        pool.CountSwitch(entities_.Is(index, EntityTable::Settled));
        layout_.OnChange(pool, index);
    }

    TROUPE_DETAIL_INLINE void* Fill(Pool& pool, std::uint32_t index, std::uint32_t position) {
        return pool.Fill(position, index, entities_.Is(index, EntityTable::Disabled) ? Owner::Disabled : 0);
    }

    TROUPE_DETAIL_HOT void Supersede(Pool& pool, std::uint32_t index, std::uint32_t position) {
        pool.MakeRoomToFill(index);
        Enlist(pool, index);
        if (pool.Find(index) != Absent) {
            deferred_.Retire(pool, pool.Vacate(index), true);
        }
        Fill(pool, index, position);
    }

    [[nodiscard]] void* Relocated(const Pool& pool, EntityId id, void* address) const noexcept;

    EntityTable& entities_;
    Gate& gate_;
    Layout& layout_;
    DeferredWork& deferred_;
    Remover& remover_;
    const MisuseChecks& checks_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "inserter.ipp"
#endif
