#pragma once

#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "entity_queue.hpp"

#include <cstddef>
#include <initializer_list>

namespace troupe::detail {

/// The scripts that wait for their turn at `OnCreate`, and then at `OnStart`. Each type has a lane, so that types take
/// their turns in running order. An entry is only an id: its script may have gone, or have had its turn, since.
///
/// Invariant: the totals are the sums over all the lanes. A script that is owed a turn is in its lane, unless a *lapse*
/// has been counted: so queuing never fails for want of memory.
class StartQueue : Pinned {
public:
    /// One type's part of the queue.
    class Lane {
    public:
        explicit Lane(const Heap& heap) noexcept : uncreated_(heap), unstarted_(heap) {}

        [[nodiscard]] std::size_t Uncreated() const noexcept { return uncreated_.Size(); }
        [[nodiscard]] std::size_t Unstarted() const noexcept { return unstarted_.Size(); }

        /// After this, one `PushUncreated` cannot lapse.
        void MakeRoom() { uncreated_.MakeRoom(); }

        void ReleaseMemory() noexcept {
            uncreated_.ReleaseMemory();
            unstarted_.ReleaseMemory();
        }

        /// Calls `visit(id)` for each entry, in the order in which their scripts will start.
        template <class Visit>
        void ForEach(const Visit& visit) const {
            for (const EntityQueue* const queue : {&unstarted_, &uncreated_}) {
                for (const EntityId id : *queue) {
                    visit(id);
                }
            }
        }

    private:
        friend class StartQueue;

        EntityQueue uncreated_;
        EntityQueue unstarted_;
    };

    [[nodiscard]] std::size_t Uncreated() const noexcept { return uncreated_; }
    [[nodiscard]] std::size_t Unstarted() const noexcept { return unstarted_; }
    [[nodiscard]] std::size_t Lapses() const noexcept { return lapses_; }
    [[nodiscard]] bool HasWork() const noexcept { return uncreated_ + unstarted_ + lapses_ != 0; }

    void PushUncreated(Lane& lane, EntityId id) noexcept { ++(lane.uncreated_.TryPush(id) ? uncreated_ : lapses_); }

    /// False if it lapsed.
    [[nodiscard]] bool PushUnstarted(Lane& lane, EntityId id) noexcept {
        const bool pushed = lane.unstarted_.TryPush(id);
        ++(pushed ? unstarted_ : lapses_);
        return pushed;
    }

    EntityId PopUncreated(Lane& lane) noexcept {
        --uncreated_;
        return lane.uncreated_.Pop();
    }

    EntityId PopUnstarted(Lane& lane) noexcept {
        --unstarted_;
        return lane.unstarted_.Pop();
    }

    void Clear(Lane& lane) noexcept {
        uncreated_ -= lane.Uncreated();
        unstarted_ -= lane.Unstarted();
        lane.uncreated_.Clear();
        lane.unstarted_.Clear();
    }

    void NoteLapse() noexcept { ++lapses_; }

    /// Says that so many lapses have been made good.
    void ForgetLapses(std::size_t count) noexcept { lapses_ -= count; }

    template <class Tape>
    void Transfer(Tape& tape, Lane& lane) {
        uncreated_ -= lane.Uncreated();
        unstarted_ -= lane.Unstarted();
        lane.uncreated_.Transfer(tape);
        lane.unstarted_.Transfer(tape);
        uncreated_ += lane.Uncreated();
        unstarted_ += lane.Unstarted();
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(lapses_);
    }

private:
    std::size_t uncreated_ = 0;
    std::size_t unstarted_ = 0;
    std::size_t lapses_ = 0;
};

} // namespace troupe::detail
