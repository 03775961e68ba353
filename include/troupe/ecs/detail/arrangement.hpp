#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "census.hpp"
#include "entity_table.hpp"
#include "followers.hpp"
#include "pool_table.hpp"
#include "seating.hpp"
#include "traffic.hpp"
#include "type_roles.hpp"
#include "work_counts.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// One ordering of the pools, from its census until it is given up. It counts the kinds of entity, sets rows aside for
/// each, and sweeps the entities into them. From then on it moves only those that changed, so that the work follows the
/// churn and not the size of the world. `Layout` says when.
class Arrangement {
public:
    enum class Stage : std::uint8_t { Off, Counting, Sweeping, Steady };

    Arrangement(EntityTable& entities, const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept;

    [[nodiscard]] TROUPE_DETAIL_INLINE Stage GetStage() const noexcept { return stage_; }
    [[nodiscard]] TypeRoles& Roles() noexcept { return roles_; }

    /// Whether more than one in `share` has come and found no seat, or most have gone.
    [[nodiscard]] bool IsOutgrown(std::size_t share) const noexcept;

    /// With no `traffic` it is exact: every type counts, every kind is seated, and there is no room to grow.
    void Begin(const Traffic* traffic);

    /// Leaves every component where it is.
    void End() noexcept;

    /// Goes on for about this many entities. It ends by itself if no order would be worth having.
    void Advance(std::size_t budget);

    /// For the entities that were born, died, or gained or lost a tracked type.
    void Reseat(const Buffer<std::uint32_t>& changed);

    /// Has the pools that it orders fill their tombstones from the front, and so all alike.
    void TrimPools() noexcept;

    /// After `End`.
    void ReleaseMemory() noexcept;

    void Validate() const;

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(stage_, exact_, anchor_, next_, standingAtFirst_, livingAtFirst_);
        roles_.Transfer(tape);
        census_.Transfer(tape);
        followers_.Transfer(tape);
        seating_.Transfer(tape);
    }

private:
    friend class LayoutRecord;

    void Enter(Stage stage) noexcept {
        stage_ = stage;
        next_ = anchor_ = 0;
    }

    [[nodiscard]] bool NeedsSeat(std::uint32_t index) const noexcept;

    void Count(std::size_t budget);

    [[nodiscard]] bool DeservesSeats(const Census::Entry& entry) const noexcept;

    /// Tags multiply the kinds, and are cheap to filter on, so they are the first thing to do without.
    void Weigh();

    void Open();

    /// In each anchor's order, and then in that of the indices.
    void Sweep(std::size_t budget);

    void Seat(std::uint32_t index, EntityKind kind);

    EntityTable& entities_;
    const PoolTable& pools_;
    TypeRoles roles_;
    Census census_;
    Followers followers_;
    Seating seating_;
    Stage stage_ = Stage::Off;
    bool exact_ = false;
    std::uint32_t anchor_ = 0; ///< The rank of the one that is being swept.
    std::uint32_t next_ = 0;   ///< The next entity, or position in that anchor.
    std::size_t standingAtFirst_ = 0;
    std::size_t livingAtFirst_ = 0;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "arrangement.ipp"
#endif
