#pragma once

#include "../../core/detail/buffer.hpp"
#include "entity_table.hpp"
#include "index.hpp"
#include "type_roles.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The kinds of entity in a world, numbered as they were first met, and how many there are of each.
class Census {
public:
    struct Entry {
        EntityKind kind;
        std::uint32_t members;
        std::uint32_t firstType; ///< Its grouped types are `TypeAt` [firstType, endType).
        std::uint32_t endType;

        [[nodiscard]] bool HasTypes() const noexcept { return firstType != endType; }
    };

    explicit Census(const Heap& heap) noexcept : entries_(heap), types_(heap), table_(heap) {}

    [[nodiscard]] const Buffer<Entry>& Entries() const noexcept { return entries_; }
    [[nodiscard]] std::uint32_t TypeAt(std::size_t at) const noexcept { return types_[at]; }

    /// The kind's number, or `Absent`.
    [[nodiscard]] std::uint32_t Find(EntityKind kind) const noexcept {
        return table_.Empty() ? Absent : table_[Probe(kind.signature)];
    }

    /// Past `mostKinds`, an entity of a new kind is not counted.
    void Count(const EntityTable& entities, const TypeRoles& roles, std::uint32_t index, std::size_t mostKinds) {
        const EntityKind kind = roles.KindOf(index);
        if (const std::uint32_t number = Find(kind); number != Absent) {
            ++entries_[number].members;
        } else if (entries_.Size() < mostKinds) {
            const auto firstType = static_cast<std::uint32_t>(types_.Size());
            entities.ForEachPool(index, [&](std::uint32_t pool) {
                roles.PartOf(pool) == TypeRoles::Part::Grouped ? types_.Push(pool) : void();
            });
            Add({kind, 1, firstType, static_cast<std::uint32_t>(types_.Size())});
        }
    }

    void Clear() noexcept {
        entries_.Truncate();
        types_.Truncate();
        table_.Truncate();
    }

    void ReleaseMemory() noexcept {
        entries_.Free();
        types_.Free();
        table_.Free();
    }

private:
    [[nodiscard]] std::size_t Probe(std::uint64_t signature) const noexcept {
        std::size_t at = static_cast<std::uint32_t>(signature) & (table_.Size() - 1);
        while (table_[at] != Absent && entries_[table_[at]].kind.signature != signature) {
            at = (at + 1) & (table_.Size() - 1);
        }
        return at;
    }

    void Add(const Entry& entry) {
        entries_.Push(entry);
        auto number = static_cast<std::uint32_t>(entries_.Size() - 1);
        if (const std::size_t size = table_.Size(); entries_.Size() * 2 > size) {
            table_.Truncate();
            table_.Extend(Greater<std::size_t>(size * 2, 64), Absent);
            number = 0;
        }
        for (; number < entries_.Size(); ++number) {
            table_[Probe(entries_[number].kind.signature)] = number;
        }
    }

    Buffer<Entry> entries_;
    Buffer<std::uint32_t> types_;
    Buffer<std::uint32_t> table_; ///< Open addressing, by signature.
};

} // namespace troupe::detail
