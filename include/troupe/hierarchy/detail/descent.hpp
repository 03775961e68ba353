#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../ecs/detail/query_spec.hpp"
#include "../../ecs/detail/spare.hpp"
#include "../../ecs/detail/world.hpp"
#include "../../scene/detail/hierarchy.hpp"
#include "waves.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The plan of one query that takes `FromParent`: a row of addresses for each match, and an order that has ancestors
/// first. It follows the logs of the pools and of the hierarchy, so a change costs what it affects.
///
/// The order goes through the leader's positions in *waves*. A match is in the same wave as its nearest matching
/// ancestor if it lies after that, and otherwise in the next. So the order depends on the scene, and not on the plan's
/// past.
///
/// Invariant, after `CatchUp`: each match is *known*, as is each ancestor of a known entity. A known entity's node and
/// row follow from its own components and its parent's node.
class Descent : public Spare {
public:
    /// A query, and which of its fetched terms are inherited: their cells hold an ancestor's address.
    struct Shape {
        const QuerySpec* spec;
        const std::uint32_t* inherited;
        std::size_t width; ///< How many those are.
    };

    explicit Descent(const Heap& heap) noexcept;

    /// Brings the plan up to date. It is always given the same arguments.
    void CatchUp(World& world, Hierarchy& hierarchy, const Shape& shape);

    /// The matches' positions.
    [[nodiscard]] TROUPE_DETAIL_INLINE const Buffer<Waves::Chunk>& Order() const noexcept { return waves_.Order(); }

    /// By position: each one's entity, and its row, which has a cell for each fetched term.
    [[nodiscard]] TROUPE_DETAIL_INLINE const std::uint32_t* Indices() const noexcept { return indices_.begin(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Cell* Rows() const noexcept { return rows_.begin(); }

    /// Whether nothing that the plan depends on has changed since `CatchUp`.
    [[nodiscard]] bool IsCurrent() const noexcept;

    /// The entity's row as the scene is now, or null if it does not match. It lasts until the next call.
    [[nodiscard]] const Cell* LookUp(std::uint32_t index) noexcept;

private:
    /// What an entity hands down, apart from addresses: the turn of the nearest match among it and its ancestors.
    struct Node {
        std::uint32_t wave;
        std::uint32_t position;
        std::uint32_t epoch; ///< The entity is known if this is the plan's.
    };

    struct Source {
        ChangeLog* log;
        std::uint64_t version;
    };

    void Bind();

    /// The required pool that was sorted last, or else the first. Null if the entity table leads.
    [[nodiscard]] const Pool* ChooseLead() const noexcept;

    /// Whether the logs still have every change. One that fell short is lengthened for next time.
    [[nodiscard]] bool MayReplay() const noexcept;

    /// False if it gave up, having done more work than starting again would be.
    bool Replay();
    void Rebuild(std::size_t positions);

    [[nodiscard]] bool IsKnown(std::uint32_t index) const noexcept { return nodes_[index].epoch == epoch_; }

    /// Fills a row with the entity's own addresses, and returns its position if it matches.
    std::uint32_t Match(std::uint32_t index, Cell* row) const noexcept;

    /// Works out an entity whose parent is known. True if what it hands down has changed.
    bool Update(std::uint32_t index) noexcept;

    void KnowAncestors(std::uint32_t index);

    World* world_ = nullptr;
    const Hierarchy* hierarchy_ = nullptr;
    Shape shape_{};
    const Pool* lead_ = nullptr;
    Buffer<BoundTerm> terms_;
    Buffer<Source> sources_;
    std::uint32_t epoch_ = 0;
    bool valid_ = false; ///< False while it is half changed.

    // By entity
    Buffer<Node> nodes_;
    Buffer<Cell> handed_; ///< The address of each inherited type, for its children.

    // By position
    Buffer<std::uint32_t> indices_;
    Waves waves_;
    Buffer<Cell> rows_;

    Buffer<Cell> own_;           ///< The row in hand.
    Buffer<std::uint32_t> path_; ///< Ancestors that are not known yet.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "descent.ipp"
#endif
