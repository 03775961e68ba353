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
    Layout(EntityTable& entities, const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept
        : entities_(entities), pools_(pools), changed_(heap), work_(work), traffic_(heap),
          arrangement_(entities, pools, work, heap) {}

    TROUPE_DETAIL_INLINE void OnBirth(std::uint32_t index) noexcept {
        if (TROUPE_DETAIL_RARELY(room_ != 0)) {
            Record(index);
        }
    }

    /// Call before an entity dies.
    TROUPE_DETAIL_INLINE void OnChange(std::uint32_t index) noexcept {
        if (room_ != 0 && entities_.Is(index, EntityTable::Settled)) {
            Record(index);
        }
    }

    /// Call when an entity gains or loses a component.
    TROUPE_DETAIL_INLINE void OnChange(const Pool& pool, std::uint32_t index) noexcept {
        if (pool.IsTracked()) {
            OnChange(index);
        }
    }

    void Compact() {
        for (Pool* pool : pools_) {
            pool->ForgetSort();
        }
        const Finally finish([this] {
            Rest(0, entities_.Living() / 64 + 16);
            arrangement_.ReleaseMemory();
            changed_.Free();
        });
        Stop();
        ++work_.layouts;
        arrangement_.Begin(nullptr);
        arrangement_.Advance(Absent / 8);
        arrangement_.Roles().Assign(&traffic_); // so that only a later change is news to `Tidy`
    }

    void Tidy() {
        if (arrangement_.GetStage() == Stage::Off && entities_.Living() < SmallWorld) {
            return;
        }
        bool finished = false;
        const Finally stopIfThrown([&] { finished ? void() : Stop(); });
        if (frame_++ % Traffic::Period == 0) {
            Review();
        }
        arrangement_.Reseat(changed_);
        changed_.Truncate();
        if (arrangement_.GetStage() != Stage::Off) {
            Advance();
        }
        finished = true;
    }

    /// Gives up the arrangement. `Tidy` will begin another.
    void Stop() noexcept {
        if (arrangement_.GetStage() != Stage::Off) {
            // One that did not last is a reason to wait longer before the next.
            patience_ = frame_ - begunAt_ < Lasting ? Lesser(4 * patience_ + 1, MostPatience) : 0;
            Rest(patience_ / 2 * Traffic::Period, 0);
        }
    }

    /// Also forgets all that it knew of the pools.
    void Reset() noexcept {
        Rest(0, 0);
        traffic_.Reset();
        arrangement_.Roles().Reset();
    }

    void Validate() const {
        arrangement_.Validate();
        Ensure((room_ != 0) == (arrangement_.GetStage() >= Stage::Sweeping), "the layout listens while it has seats");
    }

private:
    using Stage = Arrangement::Stage;

    static constexpr std::size_t SmallWorld = 64; ///< Below this, order makes no difference to speed.
    static constexpr std::uint64_t Lasting = 512; ///< Frames in which an arrangement has repaid its making.
    static constexpr std::uint64_t MostPatience = 63;

    TROUPE_DETAIL_NOINLINE void Record(std::uint32_t index) noexcept {
        entities_.Set(index, EntityTable::Settled, false);
        if (changed_.Size() == room_ || !changed_.TryPush(index)) {
            Stop(); // so much has changed that a new arrangement costs no more
        }
    }

    void Rest(std::uint64_t frames, std::uint64_t changes) noexcept {
        arrangement_.End();
        changed_.Truncate();
        room_ = 0;
        inStep_ = false;
        resumeAtFrame_ = frame_ + frames;
        resumeAtChanges_ = Traffic::Changes(entities_, pools_) + changes;
    }

    void Review() {
        traffic_.Measure(entities_, pools_);
        const bool outdated = arrangement_.Roles().AreOutdated(traffic_);
        // After one that did not last, the next is borne with for longer.
        const bool strict = patience_ == 0 || frame_ - begunAt_ >= Lasting / 2;
        if (outdated || traffic_.IsChurning() || arrangement_.IsOutgrown(strict ? 32 : 4)) {
            Stop();
        }
        inStep_ =
            inStep_ && !outdated && arrangement_.Roles().AreUniform() && arrangement_.Roles().Switches() < switchLimit_;
        if (arrangement_.GetStage() == Stage::Off && !inStep_ && !traffic_.IsChurning() && frame_ >= resumeAtFrame_ &&
            (outdated || Traffic::Changes(entities_, pools_) >= resumeAtChanges_)) {
            ++work_.layouts;
            begunAt_ = frame_;
            arrangement_.Begin(&traffic_);
        }
    }

    void Advance() {
        const std::size_t living = entities_.Living();
        arrangement_.Advance(1024 + living / 32);
        if (arrangement_.GetStage() == Stage::Off) {
            Rest(Lasting / 2, living / 4); // no order is worth having, until the world is another
        } else if (arrangement_.GetStage() == Stage::Steady && arrangement_.Roles().AreUniform()) {
            arrangement_.TrimPools();
            Rest(0, 0);
            inStep_ = true;
            switchLimit_ = arrangement_.Roles().Switches() + living / 64 + 16;
        } else if (room_ == 0 && arrangement_.GetStage() != Stage::Counting) {
            changed_.MakeRoom(living / 8 + 1024);
            room_ = living / 8 + 1024;
        }
    }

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
