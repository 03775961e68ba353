#pragma once

#include "layout.hpp"

#include "../../core/detail/finally.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Layout::Layout(EntityTable& entities, const PoolTable& pools, WorkCounts& work,
                                  const Heap& heap) noexcept
    : entities_(entities), pools_(pools), changed_(heap), work_(work), traffic_(heap),
      arrangement_(entities, pools, work, heap) {}

TROUPE_DETAIL_ONCE void Layout::Compact() {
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

TROUPE_DETAIL_ONCE void Layout::Tidy() {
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

TROUPE_DETAIL_ONCE void Layout::Stop() noexcept {
    if (arrangement_.GetStage() != Stage::Off) {
        // One that did not last is a reason to wait longer before the next.
        patience_ = frame_ - begunAt_ < Lasting ? Lesser(4 * patience_ + 1, MostPatience) : 0;
        Rest(patience_ / 2 * Traffic::Period, 0);
    }
}

TROUPE_DETAIL_ONCE void Layout::Reset() noexcept {
    Rest(0, 0);
    traffic_.Reset();
    arrangement_.Roles().Reset();
}

TROUPE_DETAIL_ONCE void Layout::Validate() const {
    arrangement_.Validate();
    Ensure((room_ != 0) == (arrangement_.GetStage() >= Stage::Sweeping), "the layout listens while it has seats");
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Layout::Record(std::uint32_t index) noexcept {
    entities_.Set(index, EntityTable::Settled, false);
    if (changed_.Size() == room_ || !changed_.TryPush(index)) {
        Stop(); // so much has changed that a new arrangement costs no more
    }
}

TROUPE_DETAIL_ONCE void Layout::Rest(std::uint64_t frames, std::uint64_t changes) noexcept {
    arrangement_.End();
    changed_.Truncate();
    room_ = 0;
    inStep_ = false;
    resumeAtFrame_ = frame_ + frames;
    resumeAtChanges_ = Traffic::Changes(entities_, pools_) + changes;
}

TROUPE_DETAIL_ONCE void Layout::Review() {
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

TROUPE_DETAIL_ONCE void Layout::Advance() {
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

} // namespace troupe::detail
