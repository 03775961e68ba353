#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/birth_span.hpp"
#include "../../ecs/detail/query_spec.hpp"
#include "../../ecs/detail/spare.hpp"
#include "../../ecs/detail/world.hpp"
#include "../../scene/detail/hierarchy.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Puts one loop's ancestors before their descendants, and hands their components down.
///
/// The loop goes in its usual order. Each entity that it comes to is *marked*, and notes what its children *inherit*.
/// If the parent has no mark yet, the loop climbs to it first. Nothing is kept from one loop to the next, so
/// reparenting costs nothing here, and the order depends on the scene alone.
///
/// Invariant: an entity has had its turn if its mark is this loop's. What it hands down holds if that is the latest
/// mark, which is replaced whenever a parent or an inherited type's pool changes.
class Descent : Pinned {
    /// A type of its own, so that writing one disturbs nothing that the optimiser knows.
    enum class Mark : std::uint32_t {};

public:
    /// What the loop needs for an entity that comes after its parent. It is good until the registry next changes.
    /// Entities have their index plus one as a *row*, so that `Absent` has row 0: it is always marked, and hands down
    /// nothing.
    struct Reader {
        [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t ParentRow(std::uint32_t index) const noexcept {
            return index < parentCount ? std::uint32_t{parents[index] + 1} : 0;
        }

        const std::uint32_t* parents;
        std::size_t parentCount;
        Mark* marks;
        Cell* handed; ///< For each row, the address of each inherited type.
        Mark first;
        Mark latest;
    };

    /// `terms` are the loop's, and the `width` numbers at `inherited` say which of them are handed down.
    Descent(World& world, const Hierarchy& hierarchy, const QueryShape& shape, const BoundTerm* terms,
            const std::uint32_t* inherited, std::size_t width);
    ~Descent();

    [[nodiscard]] TROUPE_DETAIL_INLINE Reader Read() {
        Heed();
        return reader_;
    }

    /// Makes an entity due, and with it each ancestor that has not had its turn.
    TROUPE_DETAIL_INLINE void Begin(std::uint32_t index) { memory_->path.Push(index); }

    /// Returns the topmost entity that is due and matches, or `Absent`. `cells` gets the address of each fetched term,
    /// or for an inherited one the ancestor's.
    std::uint32_t Next(Cell* cells);

private:
    struct Memory : Spare {
        explicit Memory(const Heap& heap) noexcept : marks(heap), handed(heap), path(heap) {}

        Buffer<Mark> marks;
        Buffer<Cell> handed;
        Buffer<std::uint32_t> path; ///< A stack of the entities that are due.
        std::uint32_t marksUsed = 0;
    };

    TROUPE_DETAIL_INLINE void Heed() { world_.clock.now != seen_ ? HeedChanges() : void(); }

    void HeedChanges();
    void NewMark();

    [[nodiscard]] std::uint64_t CountChanges() const noexcept;

    /// Fills `cells` with the entity's own addresses, and says whether it matches.
    bool LookUp(std::uint32_t index, Cell* cells) const noexcept;

    World& world_;
    const Hierarchy& hierarchy_;
    const QueryShape shape_;
    const BoundTerm* const terms_;
    const std::uint32_t* const inherited_;
    const std::size_t width_;
    const Lease<Memory> memory_;
    BirthSpan newcomers_;
    Reader reader_{};
    Stamp seen_{};
    std::uint64_t changes_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "descent.ipp"
#endif
