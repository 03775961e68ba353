#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/invariant.hpp"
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

    PoolTable(ChangeClock& clock, Gate& gate, const Heap& heap) noexcept
        : clock_(clock), gate_(gate), heap_(heap), pools_(heap), users_(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE Pool& operator[](std::size_t number) const noexcept { return pools_[number]; }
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

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool& Assure() {
        using Plain = std::remove_const_t<T>;
        const Entry& entry = Peek<Plain>();
        return TROUPE_DETAIL_RARELY(entry.type != &typeInfoOf<Plain>) ? Assure(componentTypeOf<Plain>)
                                                                      : *static_cast<Pool*>(entry.value);
    }

    /// While the registry is frozen, a type with no pool gets one that is always empty.
    TROUPE_DETAIL_NOINLINE Pool& Assure(const ComponentType& type) {
        if (void* found = byType_.FindExactly(*type.info)) {
            return *static_cast<Pool*>(found);
        }
        Pool* pool = Find(*type.info);
        if (pool != nullptr && (pool->Type().size != type.size || pool->Type().alignment != type.alignment)) {
            Misuse({DisplayName(*type.info), " has another size or alignment in another library. Build both from the ",
                    "same definition, or give each its own name."});
        }
        if (gate_.frozen != nullptr) {
            return pool != nullptr ? *pool : empty_;
        }
        byType_.MakeRoom();
        users_.MakeRoom(1);
        if (pool == nullptr) {
            pool = &Vacant();
            Renew(*pool, type);
        }
        users_.Push({pool, &type});
        byType_.Insert(*type.info, pool);
        return *pool;
    }

    /// Says that removing from this pool may run an observer, or the host's code.
    void ExpectUserCode(Pool& pool) noexcept {
        pool.ExpectUserCode();
        userCodeBits_ |= EntityTable::BitOf(pool.Number());
    }

    /// Of the pools that have a bit in an entity's word, those that are not quiet.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t UserCodeBits() const noexcept { return userCodeBits_; }

    /// What new pools keep at the head of each slab of memory.
    void SetContext(void* context) noexcept { context_ = context; }

    /// The module that made the registry, which outlasts any plug-in.
    [[nodiscard]] const void* GetCreator() const noexcept { return empty_.Type().info->module; }

    [[nodiscard]] bool IsUsedOnlyBy(const Pool& pool, const void* module) const noexcept {
        std::size_t others = 0;
        for (const User& user : users_) {
            others += user.pool == &pool && user.type->info->module != module ? 1U : 0U;
        }
        return others == 0 && FirstUserOf(pool) != nullptr;
    }

    /// Gives each pool of a module's to another module that uses it, or else leaves it vacant. The latter must be empty
    /// and unobserved, and no loop may be running.
    void ForgetTypesOf(const void* module) noexcept {
        byType_.EraseIf([module](const TypeInfo& type) { return type.module == module; });
        users_.EraseIf([module](const User& user) { return user.type->info->module == module; });
        for (Pool* pool : pools_) {
            const ComponentType* const heir = FirstUserOf(*pool);
            heir != nullptr ? pool->Retype(*heir) : Renew(*pool, empty_.Type());
        }
        clock_.Advance();
    }

    /// Checks each pool, and that the entities agree with them.
    void Validate(const EntityTable& entities) const {
        std::size_t components = 0;
        for (const Pool* pool : pools_) {
            pool->Validate();
            const std::uint32_t bit = EntityTable::BitOf(pool->Number());
            Ensure((userCodeBits_ & bit) == (pool->IsQuiet() ? 0 : bit), "the pools with user code are known");
            components += pool->Count();
        }
        for (std::uint32_t index = 0; index < entities.SlotCount(); ++index) {
            entities.ForEachPool(index, [&](std::uint32_t number) {
                const std::uint32_t position = pools_[number].Find(index);
                Ensure(position != Absent && components-- != 0, "an entity is in the pools that it lists");
                Ensure(pools_[number].OwnerOf(position).Has(Owner::Disabled) ==
                           entities.Is(index, EntityTable::Disabled),
                       "a component is disabled with its entity");
            });
        }
        Ensure(components == 0, "an entity lists the pools that it is in");
    }

private:
    /// A pool's type as one module that uses it has it.
    struct User {
        const Pool* pool;
        const ComponentType* type;
    };

    [[nodiscard]] const ComponentType* FirstUserOf(const Pool& pool) const noexcept {
        for (const User& user : users_) {
            if (user.pool == &pool) {
                return user.type;
            }
        }
        return nullptr;
    }

    /// The first that a plug-in left vacant, or a new one.
    Pool& Vacant() {
        for (Pool* pool : pools_) {
            if (pool->Type().info == empty_.Type().info) {
                return *pool;
            }
        }
        return pools_.Emplace(empty_.Type(), static_cast<std::uint32_t>(pools_.Size()), clock_, gate_, heap_);
    }

    void Renew(Pool& pool, const ComponentType& type) noexcept {
        TROUPE_DETAIL_ASSERT(pool.Count() == 0 && !pool.HasRetired());
        const std::uint32_t number = pool.Number();
        pool.~Pool();
        ::new (static_cast<void*>(&pool)) Pool(type, number, clock_, gate_, heap_);
        pool.SetContext(context_);
        const std::uint32_t bit = EntityTable::BitOf(number);
        userCodeBits_ = pool.IsQuiet() ? userCodeBits_ & ~bit : userCodeBits_ | bit;
    }

    ChangeClock& clock_;
    Gate& gate_;
    const Heap& heap_;
    OwningList<Pool> pools_;
    std::uint32_t userCodeBits_ = 0;
    void* context_ = nullptr;
    Buffer<User> users_;
    Pool empty_{componentTypeOf<Nothing>, 0, clock_, gate_, heap_};
    TypeMap<256> byType_{heap_, &empty_};
};

} // namespace troupe::detail
