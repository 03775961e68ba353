#pragma once

#include "view_walk.hpp"

#include "../../core/detail/report.hpp"

#include <new>

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void ViewWalk::Begin(World& world, const QuerySpec& spec) {
    ::new (static_cast<void*>(&cursor_)) Cursor(world, spec, terms_, rows_);
    open_ = true;
    world_ = &world;
    clock_ = &world.clock;
    spec_ = &spec;
    step_ = 0;
    ListWithCoroutine(&Interrupt);
    cursor_.Next(0) ? Present() : End();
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

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void ViewWalk::Reopen() {
    if (world_ == nullptr || !OpenAt(listed_[place_])) {
        Misuse({"a view's iterator was read at the end of the view, or after a wait in which its entity stopped ",
                "matching. Read it before the wait."});
    }
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void ViewWalk::Refill() {
    if (listed_.Empty()) {
        const bool more = open_ && cursor_.Next(Element());
        more ? Present() : End();
        return;
    }
    // Closing may run destructors, which must not find this half changed, so the gate stays shut until the end.
    const HoldUnlessFrozen hold(world_->gate);
    while (++place_ < listed_.Size()) {
        if (OpenAt(listed_[place_])) {
            return;
        }
    }
    End();
}

TROUPE_DETAIL_ONCE void ViewWalk::Present() noexcept {
    inRun_ = cursor_.batch.offsets == nullptr;
    CopyRow();
    bias_ = cursor_.batch.first - step_;
    stop_ = cursor_.batch.count - bias_;
    seen_ = clock_->now;
}

TROUPE_DETAIL_ONCE void ViewWalk::CopyRow() noexcept {
    for (std::size_t column = inRun_ ? cursor_.Columns() : 0; column-- != 0;) {
        rows_[column] = cursor_.batch.cells[column];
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
    step_ = other.step_;
    stop_ = other.stop_;
    bias_ = other.bias_;
    open_ = other.open_;
    inRun_ = other.inRun_;
    clock_ = other.clock_;
    seen_ = other.seen_;
    world_ = other.world_;
    spec_ = other.spec_;
    place_ = other.place_;
    if (open_) {
        ::new (static_cast<void*>(&cursor_)) Cursor(other.cursor_, terms_, rows_);
        CopyRow();
        ListWithCoroutine(&Interrupt);
    } else if (world_ != nullptr) {
        ListIn(world_->waitingLoops, &Orphan);
    }
}

TROUPE_DETAIL_ONCE void ViewWalk::Close() {
    inRun_ = false;
    if (Exchange(open_, false)) {
        Unlist();
        ListIn(world_->waitingLoops, &Orphan);
        stop_ = step_ + 1;
        cursor_.~Cursor();
    }
}

TROUPE_DETAIL_ONCE void ViewWalk::End() {
    Unlist();
    world_ = nullptr;
    step_ = Absent;
    stop_ = step_ + 1;
    Buffer<EntityId>(globalHeap).Swap(listed_); // the world's heap may go before this does
    inRun_ = false;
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
    return true;
}

} // namespace troupe::detail
