#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/world.hpp"
#include "script_type.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A scene's script types in running order, and the scripts that each entity has.
/// Invariant: a type is in the running order, is found by its pool, and has that pool hosted, exactly when some module
/// uses it. Otherwise it is vacant, and keeps its address for when its pool holds scripts again.
class ScriptTable : Pinned {
public:
    class EntityWalk;

    explicit ScriptTable(World& world) noexcept : world_(world) {}

    /// The vacant ones too, in no particular order.
    [[nodiscard]] const OwningList<ScriptType>& AllTypes() const noexcept { return types_; }

    [[nodiscard]] ScriptType* FirstType() const noexcept { return first_; }

    /// Null unless it is a pool of scripts.
    [[nodiscard]] TROUPE_DETAIL_HOT ScriptType* TypeOf(const Pool& pool) const noexcept {
        return TypeOf(pool.Number());
    }

    /// Makes a pool one of scripts, or notes another module's use of one.
    TROUPE_DETAIL_NOINLINE void Register(ScriptType::User user, Pool& pool) {
        byPool_.Extend(std::size_t{pool.Number()} + 1, nullptr);
        ScriptType& type = TypeOf(pool) != nullptr ? *TypeOf(pool) : VacantType(pool);
        for (const ScriptType::User& known : type.users) {
            if (known.hooks == user.hooks) {
                return;
            }
        }
        type.users.Push(user);
        // What a hook subscribes or starts ends with the module that ran it, so prefer the one that is never removed.
        if (user.module == world_.pools.GetCreator()) {
            type.users[type.users.Size() - 1] = type.users[0];
            type.users[0] = user;
        }
        type.hooks = type.users[0].hooks;
        TypeOf(pool) == nullptr ? Enlist(type) : void();
    }

    /// Only reads, so it is safe in a parallel loop.
    [[nodiscard]] void* FindInterface(std::uint32_t index, const TypeInfo& wanted) const noexcept {
        const ScriptType* best = nullptr;
        void* found = nullptr;
        world_.entities.ForEachPool(index, [&](std::uint32_t number) {
            const ScriptType* const type = TypeOf(number);
            if (type != nullptr && (best == nullptr || type->RunsBefore(*best))) {
                for (std::size_t i = 0; i < type->hooks->interfaces.count; ++i) {
                    const InterfaceCast& offered = type->hooks->interfaces.casts[i];
                    if (IsSameType(*offered.type, wanted)) {
                        best = type;
                        found = offered.cast(type->Find(index));
                    }
                }
            }
        });
        return found;
    }

    /// Gives each type of a module's to another module that adds it, or else leaves it vacant. The latter must have no
    /// scripts.
    void ForgetTypesOf(const void* module) noexcept {
        for (ScriptType* type : types_) {
            for (ScriptLoop& loop : type->loops) {
                loop.Reset();
            }
        }
        for (ScriptType** link = &first_; *link != nullptr;) {
            ScriptType& type = **link;
            type.users.EraseIf([module](const ScriptType::User& user) { return user.module == module; });
            if (type.users.Empty()) {
                *link = type.next;
                byPool_[type.pool.Number()] = nullptr;
                type.pool.SetHosted(false);
                type.warned = false;
            } else {
                type.hooks = type.users[0].hooks;
                link = &type.next;
            }
        }
    }

    /// No loop may be running.
    void ReleaseMemory() noexcept {
        for (ScriptType* type : types_) {
            type->waiting.ReleaseMemory();
            for (ScriptLoop& loop : type->loops) {
                loop.ReleaseMemory();
            }
        }
    }

    /// Leaves every type vacant, as if the scene had met none. Nothing may be queued.
    void Vacate() noexcept {
        for (ScriptType* type = Exchange(first_, nullptr); type != nullptr; type = type->next) {
            type->users.Truncate();
            byPool_[type->pool.Number()] = nullptr;
            type->pool.SetHosted(false);
        }
    }

    /// The types in running order, with their users.
    template <class Tape>
    void Transfer(Tape& tape) {
        ScriptType* next = first_;
        tape.IsRestoring() ? Vacate() : void();
        while (ScriptType* const type = tape.Pass(next)) {
            tape(type->users);
            tape.IsRestoring() ? Enlist(*type) : void();
            next = type->next;
        }
    }

    void Validate() const {
        for (const Pool* pool : world_.pools) {
            Ensure(pool->IsHosted() == (TypeOf(*pool) != nullptr), "the hosted pools are those of scripts");
        }
        for (const ScriptType* type = first_; type != nullptr; type = type->next) {
            Ensure(type->next == nullptr || type->RunsBefore(*type->next), "script types are in running order");
            for (const ScriptLoop& loop : type->loops) {
                loop.Validate(world_);
            }
        }
    }

private:
    [[nodiscard]] TROUPE_DETAIL_HOT ScriptType* TypeOf(std::uint32_t pool) const noexcept {
        return pool < byPool_.Size() ? byPool_[pool] : nullptr;
    }

    /// Puts a type that has users last among those of its order.
    void Enlist(ScriptType& type) noexcept {
        type.hooks = type.users[0].hooks;
        type.serial = registered_++;
        ScriptType** link = &first_;
        while (*link != nullptr && (*link)->RunsBefore(type)) {
            link = &(*link)->next;
        }
        type.next = *link;
        *link = &type;
        byPool_[type.pool.Number()] = &type;
        type.pool.SetHosted(true);
        world_.pools.ExpectUserCode(type.pool);
    }

    /// One that was left vacant with this pool, or a new one.
    ScriptType& VacantType(Pool& pool) {
        for (ScriptType* type : types_) {
            if (&type->pool == &pool) {
                return *type;
            }
        }
        return types_.Emplace(pool, world_.heap);
    }

    World& world_;
    OwningList<ScriptType> types_{world_.heap};
    Buffer<ScriptType*> byPool_{world_.heap};
    ScriptType* first_ = nullptr;
    std::size_t registered_ = 0;
};

/// Goes through one entity's scripts in running order. Anything may change between steps while the gate is held.
/// It searches for each, so that destroying needs no memory.
class ScriptTable::EntityWalk {
public:
    EntityWalk(const ScriptTable& table, std::uint32_t index) noexcept : table_(table), index_(index) {}

    /// Null at the end.
    ScriptType* Next() noexcept { return left_ > 1 ? Search() : nullptr; }

private:
    ScriptType* Search() noexcept {
        ScriptType* next = nullptr;
        left_ = 0;
        table_.world_.entities.ForEachPool(index_, [&](std::uint32_t number) {
            ScriptType* const type = table_.TypeOf(number);
            if (type != nullptr && (last_ == nullptr || last_->RunsBefore(*type))) {
                next = next == nullptr || type->RunsBefore(*next) ? type : next;
                ++left_;
            }
        });
        last_ = next;
        return next;
    }

    const ScriptTable& table_;
    const std::uint32_t index_;
    const ScriptType* last_ = nullptr;
    std::size_t left_ = 2; ///< How many the latest search found. Having found one, there is no need for another.
};

} // namespace troupe::detail
