#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/type_info.hpp"
#include "component_type.hpp"
#include "index.hpp"
#include "owner.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

enum class Role : std::uint8_t { Required, Optional, Excluded };

struct Term {
    const ComponentType* type;
    Role role;
};

/// What a loop walks, and so whose order it has.
enum class Leader : std::uint8_t {
    BestTerm,  ///< The required pool that was sorted last, or else the smallest.
    FirstTerm, ///< Always the first. Its address follows from its position, so rows leave it out.
    Entities,  ///< The entity table, since no term is required.
};

struct QueryShape {
    std::uint32_t termCount;
    std::uint32_t fetchCount; ///< So many of the first terms give addresses. The rest only filter.
    Owner::Flags skip;        ///< Flags that leave an entity out.
    Leader leader;

    /// A row is the addresses of one entity's fetched components, from this term on.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t FirstColumn() const noexcept {
        return leader == Leader::FirstTerm ? 1 : 0;
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Columns() const noexcept { return fetchCount - FirstColumn(); }
};

/// What a loop asks for. Each is a constant, so its address names it.
struct QuerySpec {
    const TypeInfo* key;
    const Term* terms;
    QueryShape shape;
};

/// A term in one registry, and what a loop in progress keeps about it.
struct BoundTerm {
    Pool* pool;
    Role role;
    std::uint32_t position = Absent; ///< Of the entity that matched last.
    std::uint64_t version = 0;       ///< Of the pool's log, when the loop last looked.
};

/// The number of the term that leads, or `Absent` for the entity table.
inline std::uint32_t ChooseLeader(const QueryShape& shape, const BoundTerm* terms) noexcept {
    if (shape.leader != Leader::BestTerm) {
        return shape.leader == Leader::FirstTerm ? 0 : Absent;
    }
    std::uint32_t best = Absent;
    for (std::uint32_t term = 0; term < shape.termCount; ++term) {
        const Pool& pool = *terms[term].pool;
        if (terms[term].role == Role::Required &&
            (best == Absent || pool.SortedAt() > terms[best].pool->SortedAt() ||
             (pool.SortedAt() == terms[best].pool->SortedAt() && pool.Count() < terms[best].pool->Count()))) {
            best = term;
        }
    }
    return best;
}

/// An address in a row, or null for an absent optional component. Not `void*`, which any stored pointer may alias.
using Cell = std::byte*;

/// Offsets into one block of a plan.
struct OffsetRange {
    std::uint16_t begin;
    std::uint16_t end;
};

/// Arithmetic on rows.
class RowFormat {
public:
    TROUPE_DETAIL_INLINE RowFormat(const QueryShape& shape, const BoundTerm* terms) noexcept
        : terms_(terms + shape.FirstColumn()), columns_(shape.Columns()) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Columns() const noexcept { return columns_; }

    /// The cells of `to` are `stride` apart.
    TROUPE_DETAIL_HOT void Copy(Cell* to, const Cell* from, std::size_t stride = 1) const noexcept {
        for (std::size_t column = 0; column < columns_; ++column) {
            to[column * stride] = from[column];
        }
    }

    /// The address that lies `steps` components further on in a column.
    [[nodiscard]] TROUPE_DETAIL_INLINE Cell After(Cell cell, std::size_t column, std::size_t steps) const noexcept {
        return cell != nullptr ? cell + steps * terms_[column].pool->Type().size : nullptr;
    }

    /// Whether `later` lies that far after `row` in every column. The cells of each are `stride` apart.
    [[nodiscard]] bool Continues(const Cell* row, std::size_t steps, const Cell* later,
                                 std::size_t stride = 1) const noexcept {
        for (std::size_t column = 0; column < columns_; ++column) {
            if (After(row[column * stride], column, steps) != later[column * stride]) {
                return false;
            }
        }
        return true;
    }

private:
    const BoundTerm* terms_;
    std::size_t columns_;
};

} // namespace troupe::detail
