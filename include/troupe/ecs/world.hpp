#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "addition.hpp"
#include "component_type.hpp"
#include "query.hpp"
#include "resource_table.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace troupe::detail {

/// A component that every entity gets once some loop requires no other. It gives that loop a pool to walk.
struct Everyone {};

/// The whole of a registry, untyped. To `Addition` it adds the making of entities, pools and queries.
class World : public Addition {
public:
    World(Registry& owner, const Heap& memory) noexcept : Addition(memory), registry(owner) {}
    ~World() { Shutdown(); }

    void RequireDestroyable(bool busy = false) const {
        if (busy || gate.IsHeld()) {
            Misuse({"a registry or scene was destroyed from inside one of its own loops, hooks, systems or ",
                    "listeners. Destroy it after that has returned."});
        }
    }

    /// Ends the entities, then the observers, then the resources, clearing after each whatever its destructors left.
    void Shutdown() {
        RequireDestroyable();
        Clear();
        CancelObservers();
        Clear();
        resources.Clear();
        CancelObservers();
        Clear();
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool& PoolFor() {
        using Plain = std::remove_const_t<T>;
        const auto& entry = poolsByType_.Peek<Plain>();
        return TROUPE_DETAIL_RARELY(entry.type != &typeInfoOf<Plain>) ? PoolFor(componentTypeOf<Plain>)
                                                                      : *static_cast<Pool*>(entry.value);
    }

    /// While the registry is frozen, a type with no pool gets one that is always empty.
    TROUPE_DETAIL_NOINLINE Pool& PoolFor(const ComponentType& type) {
        if (void* found = poolsByType_.FindExactly(*type.info)) {
            return *static_cast<Pool*>(found);
        }
        auto* pool = static_cast<Pool*>(poolsByType_.Find(*type.info));
        if (pool != nullptr && (pool->type.size != type.size || pool->type.alignment != type.alignment)) {
            Misuse({DisplayName(*type.info), " has another size or alignment in another library. Build both from the ",
                    "same definition, or give each its own name."});
        }
        if (gate.frozen != nullptr) {
            return pool != nullptr ? *pool : emptyPool_;
        }
        poolsByType_.MakeRoom();
        if (pool == nullptr) {
            pool = &VacantPool();
            Renew(*pool, type);
        }
        pool->users.Push(&type);
        poolsByType_.Insert(*type.info, pool);
        return *pool;
    }

    /// The query that all loops with this spec share.
    [[nodiscard]] TROUPE_DETAIL_INLINE Query& QueryFor(const QuerySpec& spec) {
        void* found = queriesByKey_.FindExactly(*spec.key);
        return found != nullptr ? *static_cast<Query*>(found) : AddQuery(spec);
    }

    void Resolve(const QuerySpec& spec, Query& query) {
        query.pools.Truncate();
        for (std::uint32_t term = 0; term < spec.termCount; ++term) {
            const ComponentType& type = *spec.terms[term].type;
            query.pools.Push(IsSameType(*type.info, typeInfoOf<Everyone>) ? &EveryonePool() : &PoolFor(type));
        }
        query.spec = &spec; // last, since it says that the query is whole
    }

    [[nodiscard]] bool IsInternal(const Pool& pool) const noexcept { return &pool == everyone_; }

    TROUPE_DETAIL_INLINE EntityId Create() {
        gate.RequireThawed("Create");
        clock.Advance(); // a loop may be holding the old slots
        const EntityId id = entities.Create(layout.BirthFlags());
        if (TROUPE_DETAIL_RARELY(everyone_ != nullptr)) {
            EnrolNew(id);
        }
        return id;
    }

    /// Gives each pool of a module's to another module that uses it, or else leaves it vacant. The latter must be empty
    /// and unobserved, and no loop may be running.
    void ForgetTypesOf(const void* module) noexcept {
        layout.Stop();
        queriesByKey_.EraseIf([](const TypeInfo&) { return true; });
        queries_.Clear();
        poolsByType_.EraseIf([module](const TypeInfo& type) { return type.module == module; });
        for (Pool* pool : pools) {
            pool->users.EraseIf([module](const ComponentType* type) { return type->info->module == module; });
            if (pool->users.Empty()) {
                Renew(*pool, emptyPool_.type);
            } else {
                pool->type = *pool->users[0];
            }
        }
        clock.Advance();
    }

    [[nodiscard]] const void* GetCreator() const noexcept { return everyoneType_.info->module; }

    ResourceTable resources{heap};
    Registry& registry;

private:
    /// The first that a plug-in left vacant, or a new one. It stays vacant until it has a user.
    Pool& VacantPool() {
        for (Pool* pool : pools) {
            if (pool->users.Empty()) {
                return *pool;
            }
        }
        return pools.Emplace(emptyPool_.type, static_cast<std::uint32_t>(pools.Size()), clock, gate, heap);
    }

    void Renew(Pool& pool, const ComponentType& type) noexcept {
        const std::uint32_t number = pool.number;
        pool.~Pool();
        ::new (static_cast<void*>(&pool)) Pool(type, number, clock, gate, heap);
        pool.pages.context = host;
        type.plain ? ExpectNoUserCode(pool) : ExpectUserCode(pool);
    }

    void CancelObservers() {
        const Hold hold(gate);
        for (const Pool* pool : pools) {
            pool->onAdd.CancelAll();
            pool->onRemove.CancelAll();
        }
    }

    TROUPE_DETAIL_NOINLINE Query& AddQuery(const QuerySpec& spec) {
        Query resolved(heap);
        Resolve(spec, resolved);
        queriesByKey_.MakeRoom();
        Query& query = queries_.Emplace(std::move(resolved));
        queriesByKey_.Insert(*spec.key, &query);
        return query;
    }

    Pool& EveryonePool() {
        if (everyone_ == nullptr || everyone_->Count() != entities.Living()) { // memory may have run out halfway
            gate.RequireThawed("The first loop that requires no component");
            everyone_ = &PoolFor(everyoneType_);
            for (std::uint32_t index = 0; index < entities.SlotCount(); ++index) {
                if (entities.IsAlive(index) && everyone_->Find(index) == Absent) {
                    Enrol(index);
                }
            }
        }
        return *everyone_;
    }

    TROUPE_DETAIL_NOINLINE void EnrolNew(EntityId id) {
        if (!Attempt([&] { Enrol(id.GetIndex()); })) {
            Destroy(id);
            Heap::ReportExhausted();
        }
    }

    void Enrol(std::uint32_t index) {
        (void)everyone_->sparse.Assure(index);
        Prepare(*everyone_, index);
        Link(*everyone_, index, everyone_->Claim());
    }

    Pool* everyone_ = nullptr;
    const ComponentType& everyoneType_ = componentTypeOf<Everyone>; ///< The creator's, which outlasts any plug-in.
    TypeMap<1> queriesByKey_{heap};
    OwningList<Query> queries_{heap};
};

} // namespace troupe::detail
