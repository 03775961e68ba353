#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "arrangement.hpp"
#include "entity_table.hpp"
#include "pool_table.hpp"
#include "traffic.hpp"
#include "work_counts.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Decides when to order the pools so that loops are long runs: all at once (`Compact`), or a little in each frame
/// (`Tidy`) for as long as that pays.
///
/// Its state, and that of its parts, is numbers alone, with no address among them.
class Layout : Pinned {
public:
    Layout(EntityTable& entities, const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept;

    TROUPE_DETAIL_HOT void OnBirth(std::uint32_t index) noexcept {
        if (TROUPE_DETAIL_RARELY(room_ != 0)) {
            Record(index);
        }
    }

    /// Call before an entity dies.
    TROUPE_DETAIL_HOT void OnChange(std::uint32_t index) noexcept {
        if (room_ != 0 && entities_.Is(index, EntityTable::Settled)) {
            Record(index);
        }
    }

    /// Call when an entity gains or loses a component.
    TROUPE_DETAIL_HOT void OnChange(const Pool& pool, std::uint32_t index) noexcept {
        if (pool.IsTracked()) {
            OnChange(index);
        }
    }

    void Compact();

    void Tidy();

    /// Gives up the arrangement. `Tidy` will begin another.
    void Stop() noexcept;

    /// Also forgets all that it knew of the pools.
    void Reset() noexcept;

    void Validate() const;

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(room_, changed_, frame_, begunAt_, patience_, resumeAtFrame_, resumeAtChanges_, inStep_, switchLimit_);
        traffic_.Transfer(tape);
        arrangement_.Transfer(tape);
    }

private:
    friend class LayoutRecord;

    using Stage = Arrangement::Stage;

    static constexpr std::size_t SmallWorld = 64; ///< Below this, order makes no difference to speed.
    static constexpr std::uint64_t Lasting = 512; ///< Frames in which an arrangement has repaid its making.
    static constexpr std::uint64_t MostPatience = 63;

    void Record(std::uint32_t index) noexcept;

    void Rest(std::uint64_t frames, std::uint64_t changes) noexcept;

    void Review();

    void Advance();

    std::size_t room_ = 0; ///< How many changes it takes between two frames. Zero while it has no seats.
    EntityTable& entities_;
    const PoolTable& pools_;
    Buffer<std::uint32_t> changed_;
    WorkCounts& work_;
    Traffic traffic_;
    Arrangement arrangement_;
    std::uint64_t frame_ = 0;
    std::uint64_t begunAt_ = 0;
    std::uint64_t patience_ = 0;
    std::uint64_t resumeAtFrame_ = 0;
    std::uint64_t resumeAtChanges_ = 0;
    bool inStep_ = false; ///< Every entity is alike. Births and deaths then keep the pools in step with no help.
    std::uint64_t switchLimit_ = 0;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "layout.ipp"
#endif
