#pragma once

#include "inserter.hpp"

#include "../../core/detail/finally.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Inserter::Inserter(EntityTable& entities, Gate& gate, Layout& layout, DeferredWork& deferred,
                                      Remover& remover, const MisuseChecks& checks) noexcept
    : entities_(entities), gate_(gate), layout_(layout), deferred_(deferred), remover_(remover), checks_(checks) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* Inserter::Attach(const char* operation, const TypeInfo& type,
                                                                 Pool& pool, EntityId id) {
    RequireAddable(operation, type, pool, id, false);
    pool.MakeRoomFor(id.GetIndex());
    Enlist(pool, id.GetIndex());
    return Fill(pool, id.GetIndex(), pool.Claim());
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* Inserter::Announce(Pool& pool, EntityId id, void* address) {
    {
        const Hold hold(gate_);
        pool.onAdd.Call(id, address);
    }
    return Relocated(pool, id, address);
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* Inserter::Insert(const char* operation, const TypeInfo& type,
                                                                 Pool& pool, EntityId id, bool replace, Builder build,
                                                                 void* arguments) {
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

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Inserter::RequireReplaceable(const char* operation, const TypeInfo& type,
                                                                            const Pool& pool, EntityId id,
                                                                            bool replace) const {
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

TROUPE_DETAIL_ONCE void* Inserter::Relocated(const Pool& pool, EntityId id, void* address) const noexcept {
    const std::uint32_t position = entities_.IsAlive(id) ? pool.Find(id.GetIndex()) : Absent;
    return position != Absent ? pool.Address(position) : address;
}

} // namespace troupe::detail
