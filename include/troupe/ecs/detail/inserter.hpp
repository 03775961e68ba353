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
             const MisuseChecks& checks) noexcept
        : entities_(entities), gate_(gate), layout_(layout), deferred_(deferred), remover_(remover), checks_(checks) {}

    /// Gives the entity a position in the pool. The caller builds a plain value there, and runs no user code.
    TROUPE_DETAIL_NOINLINE void* Attach(const char* operation, const TypeInfo& type, Pool& pool, EntityId id) {
        RequireAddable(operation, type, pool, id, false);
        pool.MakeRoomFor(id.GetIndex());
        Enlist(pool, id.GetIndex());
        return Fill(pool, id.GetIndex(), pool.Claim());
    }

    /// Tells the observers of a new component, and returns where it is afterwards.
    TROUPE_DETAIL_NOINLINE void* Announce(Pool& pool, EntityId id, void* address) {
        {
            const Hold hold(gate_);
            pool.onAdd.Call(id, address);
        }
        return Relocated(pool, id, address);
    }

    /// Adds or replaces a component whose constructor may throw, or may itself change the registry.
    TROUPE_DETAIL_NOINLINE void* Insert(const char* operation, const TypeInfo& type, Pool& pool, EntityId id,
                                        bool replace, Builder build, void* arguments) {
        RequireAddable(operation, type, pool, id, replace);
        pool.MakeRoomFor(id.GetIndex());
        deferred_.Expect(pool);
        void* address = nullptr;
        {
            const Hold hold(gate_);
            const std::uint32_t position = pool.Claim();
            pool.Withhold(position);
            address = pool.Address(position);
            bool built = false;
            bool linked = false;
            const Finally undo([&] {
                if (!linked) {
                    built ? deferred_.Retire(pool, position) : deferred_.Abandon(pool, position);
                }
            });
            build(arguments, pool, position);
            built = true;
            if (replace) {
                remover_.Notify(pool, id.GetIndex());
            }
            if (entities_.IsAlive(id)) {
                RequireAddable(operation, type, pool, id, replace);
                // Without memory, a removal that observers have heard of is still carried out.
                const Finally finish([&] {
                    if (!linked && replace && !pool.IsQuiet()) {
                        remover_.Remove(operation, pool, id);
                    }
                });
                Supersede(pool, id.GetIndex(), position);
                linked = true;
                pool.onAdd.Call(id, address);
            }
        }
        return Relocated(pool, id, address);
    }

    /// Whether a plain value may simply be written over the entity's present one, because nobody could tell.
    [[nodiscard]] bool MayOverwrite(const Pool& pool) const noexcept {
        return pool.IsQuiet() && pool.onAdd.Empty() && !gate_.IsHeld();
    }

private:
    TROUPE_DETAIL_INLINE void RequireAddable(const char* operation, const TypeInfo& type, const Pool& pool, EntityId id,
                                             bool replace) const {
        if (TROUPE_DETAIL_RARELY(!entities_.IsAlive(id) || entities_.Is(id.GetIndex(), EntityTable::Dying) ||
                                 gate_.frozen != nullptr || pool.Find(id.GetIndex()) != Absent)) {
            RequireReplaceable(operation, type, pool, id, replace);
        }
    }

    TROUPE_DETAIL_NOINLINE void RequireReplaceable(const char* operation, const TypeInfo& type, const Pool& pool,
                                                   EntityId id, bool replace) const {
        checks_.RequireAlive(operation, &type, id);
        checks_.RequireChangeable(operation, &type, id);
        if (entities_.Is(id.GetIndex(), EntityTable::Dying)) {
            checks_.Report(operation, &type, id, "is being destroyed, so nothing can be added to it.");
        }
        if (Remover::IsBeingObserved(pool, pool.Find(id.GetIndex()))) {
            checks_.Report(operation, &type, id, "is losing this type. Add it again after the removal has returned.");
        }
        if (!replace) {
            checks_.Report(operation, &type, id,
                           Join({"already has a ", DisplayName(type), ". ",
                                 pool.IsHosted() ? "Remove it first." : "To replace it, use the AddOrReplace form."}));
        }
    }

    /// The last part of adding that can run out of memory.
    TROUPE_DETAIL_INLINE void Enlist(Pool& pool, std::uint32_t index) {
        entities_.JoinPool(index, pool.Number());
        pool.CountSwitch(entities_.Is(index, EntityTable::Settled));
        layout_.OnChange(pool, index);
    }

    TROUPE_DETAIL_INLINE void* Fill(Pool& pool, std::uint32_t index, std::uint32_t position) {
        return pool.Fill(position, index, entities_.Is(index, EntityTable::Disabled) ? Owner::Disabled : 0);
    }

    TROUPE_DETAIL_INLINE void Supersede(Pool& pool, std::uint32_t index, std::uint32_t position) {
        pool.MakeRoomToFill(index);
        Enlist(pool, index);
        if (pool.Find(index) != Absent) {
            deferred_.Retire(pool, pool.Vacate(index), true);
        }
        Fill(pool, index, position);
    }

    [[nodiscard]] void* Relocated(const Pool& pool, EntityId id, void* address) const noexcept {
        const std::uint32_t position = entities_.IsAlive(id) ? pool.Find(id.GetIndex()) : Absent;
        return position != Absent ? pool.Address(position) : address;
    }

    EntityTable& entities_;
    Gate& gate_;
    Layout& layout_;
    DeferredWork& deferred_;
    Remover& remover_;
    const MisuseChecks& checks_;
};

} // namespace troupe::detail
