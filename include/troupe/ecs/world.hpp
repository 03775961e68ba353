#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "component_type.hpp"
#include "query.hpp"
#include "removal.hpp"
#include "resource_table.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// A component that every entity gets once some loop requires no other. It gives that loop a pool to walk.
struct Everyone {};

/// The whole of a registry, untyped. To `Removal` it adds what makes things: entities, components, pools and queries.
class World : public Removal {
public:
    explicit World(Registry& owner) noexcept : registry(owner) {}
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
        Pool* pool = FindPool<T>();
        return TROUPE_DETAIL_RARELY(pool == nullptr) ? PoolFor(componentTypeOf<std::remove_const_t<T>>) : *pool;
    }

    /// While the registry is frozen, a type with no pool gets one that is always empty.
    TROUPE_DETAIL_NOINLINE Pool& PoolFor(const ComponentType& type) {
        if (void* found = poolsByType_.Find(*type.info)) {
            return *static_cast<Pool*>(found);
        }
        if (gate.frozen != nullptr) {
            return emptyPool_;
        }
        poolsByType_.MakeRoom();
        Pool& pool = pools.Emplace(type, static_cast<std::uint32_t>(pools.Size()), clock, gate);
        poolsByType_.Insert(*type.info, &pool);
        pool.pages.context = host;
        pool.quiet = true;
        if (!type.plain) {
            ExpectUserCode(pool);
        }
        return pool;
    }

    /// The query that all loops with this spec share.
    [[nodiscard]] TROUPE_DETAIL_INLINE Query& QueryFor(const QuerySpec& spec) {
        void* found = queriesByKey_.Find(*spec.key);
        return found != nullptr ? *static_cast<Query*>(found) : AddQuery(spec);
    }

    void Resolve(const QuerySpec& spec, Query& query) {
        query.spec = &spec;
        for (std::uint32_t term = 0; term < spec.termCount; ++term) {
            const ComponentType& type = *spec.terms[term].type;
            query.pools.Push(IsSameType(*type.info, typeInfoOf<Everyone>) ? &EveryonePool() : &PoolFor(type));
        }
    }

    [[nodiscard]] bool IsInternal(const Pool& pool) const noexcept { return &pool == everyone_; }

    TROUPE_DETAIL_INLINE EntityId Create() {
        gate.RequireThawed("Create");
        clock.Advance(); // a loop may be holding the old slots
        const EntityId id = entities.Create(layout.BirthFlags());
        if (TROUPE_DETAIL_RARELY(everyone_ != nullptr)) {
            Enrol(id.GetIndex());
        }
        return id;
    }

    /// Gives the entity a place in the pool. The caller builds a component there without running user code.
    TROUPE_DETAIL_NOINLINE void* Attach(const char* operation, const TypeInfo& type, Pool& pool, EntityId id) {
        if (TROUPE_DETAIL_RARELY(!entities.IsAlive(id) || entities.Is(id.GetIndex(), EntityTable::Dying) ||
                                 gate.frozen != nullptr || pool.sparse.Assure(id.GetIndex()) != Absent)) {
            RequireAddable(operation, type, pool, id, false);
        }
        Prepare(pool, id.GetIndex());
        return Link(pool, id.GetIndex(), pool.Claim());
    }

    /// `Attach` for the usual case, with no calls; or null, having changed nothing.
    TROUPE_DETAIL_NOINLINE void* TryAttach(Pool& pool, EntityId id) noexcept {
        constexpr std::uint32_t unusual = EntityTable::Dying | EntityTable::Spilled | EntityTable::Tracked;
        const std::uint32_t index = id.GetIndex();
        if (!entities.IsAlive(id) || entities.Is(index, unusual | pool.bit) || pool.bit == 0 ||
            gate.frozen != nullptr || !pool.sparse.HasPageFor(index) || !pool.HasPlainRoom()) {
            return nullptr;
        }
        std::uint32_t& word = entities.Word(index);
        const std::uint32_t joined = word | pool.bit;
        void* const address = Link(pool, index, pool.Claim());
        word = joined;
        return address;
    }

    /// Tells the observers of a new component, and returns where it is afterwards.
    TROUPE_DETAIL_NOINLINE void* Announce(Pool& pool, EntityId id, void* address) {
        {
            const Hold hold(gate);
            pool.onAdd.Call(id, address);
        }
        return Relocated(pool, id, address);
    }

    using Builder = void (*)(void* arguments, Pool& pool, std::uint32_t position);

    /// Adds or replaces a component whose constructor may throw, or may itself change the registry.
    TROUPE_DETAIL_NOINLINE void* Insert(const char* operation, const TypeInfo& type, Pool& pool, EntityId id,
                                        bool replace, Builder build, void* arguments) {
        RequireAddable(operation, type, pool, id, replace);
        pool.MakeRoom();
        void* address = nullptr;
        {
            const Hold hold(gate);
            const std::uint32_t position = pool.Claim();
            pool.Word(position) = Owner::Ghost;
            address = pool.pages.Address(position);
            bool built = false;
            bool linked = false;
            const Finally undo([&] {
                if (!linked) {
                    built ? Bury(pool, position) : pool.Release(position);
                }
            });
            build(arguments, pool, position);
            built = true;
            if (replace) {
                Farewell(pool, id.GetIndex());
            }
            if (entities.IsAlive(id)) {
                RequireAddable(operation, type, pool, id, replace);
                Supersede(pool, id.GetIndex(), position);
                linked = true;
                pool.onAdd.Call(id, address);
            }
        }
        return Relocated(pool, id, address);
    }

    /// Whether a plain value may simply be written over the entity's present one, because nobody could tell.
    [[nodiscard]] bool MayOverwrite(const Pool& pool) const noexcept {
        return pool.quiet && pool.onAdd.Empty() && !gate.IsHeld();
    }

    ResourceTable resources;
    Registry& registry;

private:
    void CancelObservers() {
        const Hold hold(gate);
        for (const Pool* pool : pools) {
            pool->onAdd.CancelAll();
            pool->onRemove.CancelAll();
        }
    }

    TROUPE_DETAIL_NOINLINE Query& AddQuery(const QuerySpec& spec) {
        Query& query = queries_.Emplace();
        Resolve(spec, query);
        queriesByKey_.Insert(*spec.key, &query);
        return query;
    }

    Pool& EveryonePool() {
        if (everyone_ == nullptr) {
            gate.RequireThawed("The first loop that requires no component");
            everyone_ = &PoolFor<Everyone>();
            for (std::uint32_t index = 0; index < entities.SlotCount(); ++index) {
                if (entities.IsAlive(index)) {
                    Enrol(index);
                }
            }
        }
        return *everyone_;
    }

    TROUPE_DETAIL_NOINLINE void Enrol(std::uint32_t index) {
        (void)everyone_->sparse.Assure(index);
        Prepare(*everyone_, index);
        Link(*everyone_, index, everyone_->Claim());
    }

    TROUPE_DETAIL_NOINLINE void RequireAddable(const char* operation, const TypeInfo& type, Pool& pool, EntityId id,
                                               bool replace) const {
        RequireAlive(operation, &type, id);
        RequireChangeable(operation, &type, id);
        if (entities.Is(id.GetIndex(), EntityTable::Dying)) {
            Report(operation, &type, id, "is being destroyed, so nothing can be added to it.");
        }
        const std::uint32_t position = pool.Find(id.GetIndex());
        if (position != Absent && IsBeingObserved(pool, position)) {
            Report(operation, &type, id, "is losing this type. Add it again after the removal has returned.");
        }
        if (position != Absent && !replace) {
            Report(operation, &type, id,
                   Join({"already has a ", DisplayName(type), ". ",
                         pool.script != nullptr ? "Remove it first." : "To replace it, use the AddOrReplace form."}));
        }
    }

    /// The part of adding that can run out of memory.
    TROUPE_DETAIL_INLINE void Prepare(Pool& pool, std::uint32_t index) {
        pool.MakeRoom();
        layout.OnChange(index);
        entities.JoinPool(index, pool.number);
    }

    /// Returns the component's address. Every address is found before any store, since some processors hold back a
    /// load until they know where all earlier stores go.
    TROUPE_DETAIL_INLINE void* Link(Pool& pool, std::uint32_t index, std::uint32_t position) {
        std::uint32_t& entry = pool.sparse.At(index);
        std::uint32_t& word = pool.Word(position);
        void* const address = pool.pages.Address(position);
        const std::uint32_t owner = index | (entities.Word(index) & Owner::Disabled) | pool.birthFlags;
        pool.Fill(position, word, owner, clock.Advance());
        entry = position;
        return address;
    }

    void Supersede(Pool& pool, std::uint32_t index, std::uint32_t position) {
        const std::uint32_t old = pool.sparse.Assure(index);
        graves_.MakeRoom(1);
        Prepare(pool, index);
        if (old != Absent) {
            pool.Forward(pool.Vacate(index, clock.Advance()));
            graves_.Push({&pool, old});
            gate.RequestSettle();
        }
        Link(pool, index, position);
    }

    [[nodiscard]] void* Relocated(const Pool& pool, EntityId id, void* address) const noexcept {
        const std::uint32_t position = entities.IsAlive(id) ? pool.Find(id.GetIndex()) : Absent;
        return position != Absent ? pool.pages.Address(position) : address;
    }

    Pool* everyone_ = nullptr;
    TypeMap<1> queriesByKey_;
    OwningList<Query> queries_;
};

} // namespace troupe::detail
