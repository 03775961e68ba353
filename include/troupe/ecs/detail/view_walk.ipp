#pragma once

#include "view_walk.hpp"

#include "../../core/detail/report.hpp"

#include <new>

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE ViewWalk::Pace ViewWalk::Start(World& world, const QuerySpec& spec) {
    ::new (static_cast<void*>(&cursor_)) Cursor(world, spec, terms_, rows_);
    open_ = true;
    world_ = &world;
    pace_.clock = &world.clock;
    spec_ = &spec;
    stop_ = 0;
    ListWithCoroutine(&Interrupt);
    cursor_.Next(0) ? Present() : End();
    return pace_;
}

TROUPE_DETAIL_ONCE void ViewWalk::CopyFrom(const ViewWalk& other) {
    if (this != &other) {
        Buffer<EntityId> listed(other.listed_.GetHeap());
        listed.Append(other.listed_.begin(), other.listed_.Size());
        Follow(other);
        listed_.Swap(listed);
    }
}

TROUPE_DETAIL_ONCE void ViewWalk::MoveFrom(ViewWalk& other) noexcept {
    if (this != &other) {
        Follow(other);
        listed_.Swap(other.listed_);
        other.Abandon();
    }
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void ViewWalk::ReportEnded() {
    Misuse({"an iterator was read at the end of the view. Compare it with end() first."});
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE ViewWalk::Pace ViewWalk::Refill() {
    if (listed_.Empty()) {
        const bool more = open_ && cursor_.Next(Element());
        more ? Present() : End();
        return pace_;
    }
    // Closing may run destructors, which must not find this half changed, so the gate stays shut until the end.
    const HoldUnlessFrozen hold(world_->gate);
    while (++place_ < listed_.Size()) {
        if (OpenAt(listed_[place_])) {
            return pace_;
        }
    }
    End();
    return pace_;
}

TROUPE_DETAIL_ONCE void ViewWalk::Present() noexcept {
    pace_.inRun = cursor_.batch.offsets == nullptr;
    FindEndOfRun();
    SetLeft(cursor_.batch.count - cursor_.batch.first);
    pace_.seen = pace_.clock->now;
}

TROUPE_DETAIL_ONCE void ViewWalk::FindEndOfRun() noexcept {
    for (std::size_t column = pace_.inRun ? cursor_.Columns() : 0; column-- != 0;) {
        ends_[column] = cursor_.EndOfRun(column);
    }
}

TROUPE_DETAIL_ONCE bool ViewWalk::OpenAt(EntityId id) {
    Close();
    ::new (static_cast<void*>(&cursor_)) Cursor(*world_, *spec_, terms_, rows_);
    open_ = true;
    Unlist();
    ListWithCoroutine(&Interrupt);
    cursor_.NarrowTo(id);
    if (!cursor_.Next(0)) {
        Close();
        return false;
    }
    Present();
    return true;
}

TROUPE_DETAIL_ONCE void ViewWalk::Follow(const ViewWalk& other) noexcept {
    Abandon();
    pace_ = other.pace_;
    stop_ = other.stop_;
    open_ = other.open_;
    world_ = other.world_;
    spec_ = other.spec_;
    place_ = other.place_;
    if (open_) {
        ::new (static_cast<void*>(&cursor_)) Cursor(other.cursor_, terms_, rows_);
        FindEndOfRun();
        ListWithCoroutine(&Interrupt);
    } else if (world_ != nullptr) {
        ListIn(world_->dependants, &Orphan);
    }
}

TROUPE_DETAIL_ONCE void ViewWalk::Close() {
    pace_.inRun = false;
    if (Exchange(open_, false)) {
        Unlist();
        ListIn(world_->dependants, &Orphan);
        SetLeft(1);
        cursor_.~Cursor();
    }
}

TROUPE_DETAIL_ONCE void ViewWalk::End() {
    Unlist();
    world_ = nullptr;
    pace_.left = 0;
    stop_ = Absent;
    Buffer<EntityId>(globalHeap).Swap(listed_); // the world's heap may go before this does
    pace_.inRun = false;
    if (Exchange(open_, false)) {
        cursor_.~Cursor();
    }
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void ViewWalk::Abandon() noexcept {
    if (!open_ || world_->gate.frozen != nullptr) {
        End();
        return;
    }
    Gate& gate = world_->gate;
    gate.Enter();
    End();
    gate.LeaveWithoutThrowing();
}

TROUPE_DETAIL_ONCE void ViewWalk::ListRest() {
    Buffer<EntityId> ids(world_->heap);
    ids.Push(cursor_.IdIfPresent(Element()));
    for (std::uint32_t done = Element() + 1; cursor_.Next(done); done = cursor_.batch.count) {
        for (std::uint32_t element = cursor_.batch.first; element < cursor_.batch.count; ++element) {
            ids.Push(cursor_.IdAt(element));
        }
    }
    listed_.Swap(ids);
    place_ = 0;
}

TROUPE_DETAIL_ONCE bool ViewWalk::Interrupt(OpenScope& scope) noexcept {
    ViewWalk& walk = static_cast<ViewWalk&>(scope);
    Gate& gate = walk.world_->gate;
    gate.Enter();
    const bool listed = !walk.listed_.Empty() || Attempt([&walk] { walk.ListRest(); });
    listed ? walk.Close() : walk.End();
    gate.LeaveWithoutThrowing();
    return listed;
}

TROUPE_DETAIL_ONCE bool ViewWalk::Orphan(OpenScope& scope) noexcept {
    static_cast<ViewWalk&>(scope).End();
    static_cast<ViewWalk&>(scope).SetLeft(1); // the loop has yet to take its last step
    return true;
}

} // namespace troupe::detail
