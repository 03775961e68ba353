#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "../core/type_map.hpp"
#include "change_clock.hpp"
#include "component_type.hpp"
#include "entity_table.hpp"
#include "pool.hpp"
#include "world_host.hpp"

#include <cstdint>
#include <string>

namespace troupe::detail {

/// `Get<Velocity>`, or just the operation if `type` is null.
TROUPE_DETAIL_COLD std::string Spell(const char* operation, const TypeInfo* type) {
    return type != nullptr ? Join({operation, "<", DisplayName(*type), ">"}) : operation;
}

struct Nothing {};

/// A registry's entities and pools, with the operations that only read them.
class Store : Pinned {
public:
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool* FindPool() const noexcept {
        return static_cast<Pool*>(poolsByType_.Find<std::remove_const_t<T>>());
    }

    /// All that does not depend on the id is read before the first test, so that a loop of look-ups reads it once.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGet(EntityId id) const noexcept {
        using Plain = std::remove_const_t<T>;
        const auto& entry = poolsByType_.Peek<Plain>();
        const Pool& pool = *static_cast<const Pool*>(entry.value);
        const SparseIndex::Reader sparse = pool.sparse.Read();
        std::byte* const* const table = pool.pages.Table();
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
        const Pool* pool = FindPool<T>();
        const std::uint32_t position = pool != nullptr ? pool->Find(index) : Absent;
        return position != Absent ? pool->pages.At<T>(position) : nullptr;
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& Get(const char* operation, EntityId id) const {
        T* const found = TryGet<T>(id);
        if (TROUPE_DETAIL_RARELY(found == nullptr)) {
            ReportMissing(operation, typeInfoOf<std::remove_const_t<T>>, id);
        }
        return *found;
    }

    TROUPE_DETAIL_PURE TROUPE_DETAIL_NOINLINE void* LookUp(const TypeInfo& type, EntityId id) const noexcept {
        const auto* const pool = static_cast<const Pool*>(poolsByType_.Find(type));
        const std::uint32_t position = pool != nullptr && entities.IsAlive(id) ? pool->Find(id.GetIndex()) : Absent;
        return position != Absent ? pool->pages.Address(position) : nullptr;
    }

    /// `entity 12 ("Player")`
    [[nodiscard]] TROUPE_DETAIL_COLD std::string Describe(EntityId id) const {
        if (!id) {
            return "the null entity";
        }
        const std::string_view name = host != nullptr && entities.IsAlive(id) ? host->NameOf(id.GetIndex()) : "";
        const std::string text = Join({"entity ", std::to_string(id.GetIndex())});
        return name.empty() ? text : Join({text, " (\"", name, "\")"});
    }

    /// Reports `operation<type>: entity problem`. `type` may be null.
    [[noreturn]] TROUPE_DETAIL_COLD void Report(const char* operation, const TypeInfo* type, EntityId id,
                                                std::string_view problem) const {
        Misuse({Spell(operation, type), ": ", Describe(id), " ", problem});
    }

    TROUPE_DETAIL_INLINE void RequireAlive(const char* operation, const TypeInfo* type, EntityId id) const {
        if (TROUPE_DETAIL_RARELY(!entities.IsAlive(id))) {
            Report(operation, type, id, "is not alive. Test IsAlive first if it may have been destroyed.");
        }
    }

    void RequireChangeable(const char* operation, const TypeInfo* type, EntityId id) const {
        if (TROUPE_DETAIL_RARELY(gate.frozen != nullptr)) {
            Report(operation, type, id, Join({"cannot be changed ", gate.frozen}));
        }
    }

    [[noreturn]] TROUPE_DETAIL_COLD void ReportMissing(const char* operation, const TypeInfo& type, EntityId id) const {
        RequireAlive(operation, &type, id);
        Report(operation, &type, id,
               Join({"has no ", DisplayName(type), ". Use Try", operation, " if it may be absent."}));
    }

    const Heap heap;
    EntityTable entities{heap};
    ChangeClock clock;
    Gate gate;
    OwningList<Pool> pools{heap};
    WorldHost* host = nullptr;

protected:
    Store(const Heap& memory, void (*settle)(void*), void* owner) noexcept : heap(memory), gate(settle, owner) {}
    ~Store() = default;

    Pool emptyPool_{componentTypeOf<Nothing>, 0, clock, gate, heap};
    TypeMap<256> poolsByType_{heap, &emptyPool_};
};

} // namespace troupe::detail
