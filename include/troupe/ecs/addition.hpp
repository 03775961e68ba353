#pragma once

#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "removal.hpp"

#include <cstdint>

namespace troupe::detail {

/// Adding and replacing components. Each happens whole or not at all, whatever constructors and observers do.
class Addition : public Removal {
public:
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
                graves_.MakeRoom(1);
                Farewell(pool, id.GetIndex());
            }
            if (entities.IsAlive(id)) {
                RequireAddable(operation, type, pool, id, replace);
                // Without memory, a removal that observers have heard of is still carried out.
                const Finally finish([&] {
                    if (!linked && replace && !pool.quiet) {
                        Remove(operation, &pool, id);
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
        return pool.quiet && pool.onAdd.Empty() && !gate.IsHeld();
    }

protected:
    explicit Addition(const Heap& memory) noexcept : Removal(memory) {}
    ~Addition() = default;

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

private:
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
};

} // namespace troupe::detail
