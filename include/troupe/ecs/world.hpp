#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/function.hpp"
#include "../core/gate.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "component_type.hpp"
#include "layout.hpp"
#include "query.hpp"
#include "resource_table.hpp"
#include "store.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// A component that every entity gets once some loop requires no other. It gives that loop a pool to walk.
struct Everyone {};

/// Every change of a registry's structure, untyped. A change shows at once; while the gate is held, the memory it
/// frees is kept, and nothing moves.
class World : public Store {
public:
    explicit World(Registry& owner) noexcept
        : Store([](void* self) { static_cast<World*>(self)->Settle(); }, this), layout(entities, pools),
          registry(owner) {}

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

    /// Says that removing from this pool may run a destructor, hook or observer.
    void ExpectUserCode(Pool& pool) noexcept {
        pool.quiet = false;
        loudBits_ |= pool.bit;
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

    /// Runs work that moves components: now, or when the gate is next free.
    void Rearrange(const char* operation, Function<void(World&)> work) {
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
    ResourceTable resources;
    Registry& registry;

private:
    static constexpr int ObservedClearRounds = 8;
    static constexpr int MaxClearRounds = 100000;
    static constexpr const char* WhileMoving =
        "while components are being moved or compared. A type whose move or destructor changes the registry needs "
        "a move constructor that disarms its source, or StableAddress.";

    struct Grave {
        Pool* pool;
        std::uint32_t position;
    };

    /// A removal whose observers are being called.
    struct Notice {
        const Pool* pool;
        EntityId id;
        void* component;
        ListenerList::Walk observers;
        Notice* outer;
    };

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

    [[nodiscard]] static bool IsBeingObserved(Pool& pool, std::uint32_t position) noexcept {
        return (pool.OwnerOf(position) & (Owner::Leaving | Owner::Observed)) == Owner::Leaving;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsQuiet(std::uint32_t index) const noexcept {
        if (!entities.Is(index, EntityTable::Spilled)) {
            return !entities.Is(index, EntityTable::Watched | loudBits_);
        }
        bool quiet = !entities.Is(index, EntityTable::Watched);
        entities.ForEachPool(index, [&](std::uint32_t number) { quiet = quiet && pools[number].quiet; });
        return quiet;
    }

    [[nodiscard]] std::size_t CountUndoomed() const noexcept { return entities.Living() - doomed_.Size(); }

    TROUPE_DETAIL_INLINE void ReleaseNow(Pool& pool, std::uint32_t index) {
        pool.ReleaseUnmarked(pool.Vacate(index, clock.Advance()));
        if (TROUPE_DETAIL_RARELY(pool.IsMostlyHoles())) {
            Squeeze(pool);
        }
    }

    TROUPE_DETAIL_NOINLINE void Squeeze(Pool& pool) {
        if (pool.seats == 0 && (pool.type.relocate != nullptr || pool.Count() == 0)) {
            if (!pool.type.plain) {
                MarkAllHoles(); // a move constructor might run a loop
            }
            const Freeze freeze(gate, WhileMoving);
            pool.Squeeze();
        }
    }

    void Bury(Pool& pool, std::uint32_t position) {
        pool.Word(position) = Owner::Ghost;
        graves_.Push({&pool, position});
        gate.RequestSettle();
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
        const Finally pop([this, first] { doomed_.Truncate(first); });
        if (entities.Is(id.GetIndex(), EntityTable::Watched)) {
            host->ListSubtree(id.GetIndex(), doomed_);
        } else {
            doomed_.Push(id.GetIndex());
        }
        const std::size_t end = doomed_.Size();
        for (std::size_t i = first; i < end; ++i) {
            entities.Word(doomed_[i]) |= EntityTable::Dying;
        }
        for (std::size_t i = first; i < end; ++i) {
            const std::uint32_t index = doomed_[i];
            if (host != nullptr) {
                host->EndScripts(index);
            }
            entities.ForEachPool(index, [this, index](std::uint32_t number) { Farewell(pools[number], index); });
        }
        for (std::size_t i = first; i < end; ++i) {
            Dismantle(doomed_[i]);
        }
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
        // Until the gate opens an index still names its last entity, which lets loops and scripts skip the generation.
        unrecycled_.Push(index);
        gate.RequestSettle();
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
        Function<void(World&)> work = std::move(rearrangements_[nextRearrangement_++]);
        if (nextRearrangement_ == rearrangements_.Size()) {
            rearrangements_.Clear();
            nextRearrangement_ = 0;
        }
        gate.RequestSettle();
        MarkAllHoles();
        const Freeze freeze(gate, WhileMoving);
        work(*this);
    }

    std::uint32_t loudBits_ = 0; ///< Of the pools that have a bit in an entity's word, those that are not quiet.
    bool observersMuted_ = false;
    Notice* notice_ = nullptr;
    Pool* everyone_ = nullptr;
    Buffer<Grave> graves_;
    Buffer<std::uint32_t> unrecycled_;
    Buffer<std::uint32_t> doomed_;
    Buffer<Pool*> thinned_;
    OwningList<Function<void(World&)>> rearrangements_;
    std::size_t nextRearrangement_ = 0;
    TypeMap<1> queriesByKey_;
    OwningList<Query> queries_;
};

} // namespace troupe::detail
