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
    [[nodiscard]] std::uint32_t Find(EntityKind kind) const noexcept;

    /// Past `mostKinds`, an entity of a new kind is not counted.
    void Count(const EntityTable& entities, const TypeRoles& roles, std::uint32_t index, std::size_t mostKinds);

    void Clear() noexcept;

    void ReleaseMemory() noexcept;

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(entries_, types_, table_);
    }

private:
    friend class LayoutRecord;

    [[nodiscard]] std::size_t Probe(std::uint64_t signature) const noexcept;

    void Add(const Entry& entry);

    Buffer<Entry> entries_;
    Buffer<std::uint32_t> types_;
    Buffer<std::uint32_t> table_; ///< Open addressing, by signature.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "census.ipp"
#endif
