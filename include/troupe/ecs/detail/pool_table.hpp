#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_map.hpp"
#include "../../core/misuse.hpp"
#include "change_clock.hpp"
#include "component_type.hpp"
#include "entity_table.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace troupe::detail {

struct Nothing {};

/// A registry's pools, by number and by type.
///
/// Invariants: a pool keeps its address and its number. One that no module uses is vacant: it is empty, and serves the
/// next new type.
class PoolTable : Pinned {
public:
    using Entry = TypeMap<256>::Entry;

    PoolTable(ChangeClock& clock, Gate& gate, const Heap& heap) noexcept;

    [[nodiscard]] TROUPE_DETAIL_HOT Pool& operator[](std::size_t number) const noexcept { return pools_[number]; }
    [[nodiscard]] std::size_t Size() const noexcept { return pools_.Size(); }
    [[nodiscard]] Pool* const* begin() const noexcept { return pools_.begin(); }
    [[nodiscard]] Pool* const* end() const noexcept { return pools_.end(); }

    /// T's pool if the entry's type says so, and otherwise some other pool: never null.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const Entry& Peek() const noexcept {
        return byType_.Peek<T>();
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool* Find() const noexcept {
        return static_cast<Pool*>(byType_.Find<std::remove_const_t<T>>());
    }
    [[nodiscard]] Pool* Find(const TypeInfo& type) const noexcept { return static_cast<Pool*>(byType_.Find(type)); }

    /// `Assure`, with the usual case inlined.
    [[nodiscard]] TROUPE_DETAIL_HOT Pool& AssureQuickly(const ComponentType& type) {
        const Entry& entry = byType_.Peek(*type.info);
        return TROUPE_DETAIL_RARELY(entry.type != type.info) ? Assure(type) : *static_cast<Pool*>(entry.value);
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool& Assure() {
        using Plain = std::remove_const_t<T>;
        const Entry& entry = Peek<Plain>();
        return TROUPE_DETAIL_RARELY(entry.type != &typeInfoOf<Plain>) ? Assure(componentTypeOf<Plain>)
                                                                      : *static_cast<Pool*>(entry.value);
    }

    /// While the registry is frozen, a type with no pool gets one that is always empty.
    Pool& Assure(const ComponentType& type);

    /// Says that removing from this pool may run an observer, or the host's code.
    void ExpectUserCode(Pool& pool) noexcept;

    /// Of the pools that have a bit in an entity's word, those that are not quiet.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t UserCodeBits() const noexcept { return userCodeBits_; }

    /// What new pools keep at the head of each slab of memory.
    void SetContext(void* context) noexcept { context_ = context; }

    /// The module that made the registry, which outlasts any plug-in.
    [[nodiscard]] const void* GetCreator() const noexcept { return creator_; }

    /// For an inline constructor, which alone knows the module that called it.
    void SetCreator(const void* module) noexcept { creator_ = module; }

    [[nodiscard]] bool IsUsedOnlyBy(const Pool& pool, const void* module) const noexcept;

    /// Gives each pool of a module's to another module that uses it, or else leaves it vacant. The latter must be empty
    /// and unobserved, and no loop may be running.
    void ForgetTypesOf(const void* module) noexcept;

    /// Checks each pool, and that the entities agree with them.
    void Validate(const EntityTable& entities) const;

private:
    /// A pool's type as one module that uses it has it.
    struct User {
        const Pool* pool;
        const ComponentType* type;
    };

    [[nodiscard]] const ComponentType* FirstUserOf(const Pool& pool) const noexcept;

    /// The first that a plug-in left vacant, or a new one.
    Pool& Vacant();

    void Renew(Pool& pool, const ComponentType& type) noexcept;

    ChangeClock& clock_;
    Gate& gate_;
    const Heap& heap_;
    OwningList<Pool> pools_;
    std::uint32_t userCodeBits_ = 0;
    void* context_ = nullptr;
    Buffer<User> users_;
    Pool empty_{componentTypeOf<Nothing>, 0, clock_, gate_, heap_};
    TypeMap<256> byType_{heap_, &empty_};
    const void* creator_ = nullptr;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "pool_table.ipp"
#endif
