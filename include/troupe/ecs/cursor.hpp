#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/pinned.hpp"
#include "query.hpp"
#include "scanner.hpp"
#include "world.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A loop in progress. It hands out batches, each good until the registry next changes: from the query's plan while
/// that holds, and from the scanner after that.
class Cursor : Pinned {
public:
    /// `scratch` has room for `Window` values for each term.
    TROUPE_DETAIL_NOINLINE Cursor(World& target, const QuerySpec& spec, std::uint32_t* scratch)
        : world(target), scratch_(scratch), seen_(target.clock.now) {
        if (TROUPE_DETAIL_RARELY(world.gate.frozen != nullptr)) {
            // Other threads may be here too, so touch nothing that is shared, the game's allocator included.
            Query query(globalHeap);
            world.Resolve(spec, query);
            query_ = globalHeap.New<Query>(std::move(query));
            mode_ = Mode::Private;
            Begin(query_->ChooseLeader());
            return;
        }
        Open(world.QueryFor(spec));
    }

    /// For a query that the caller keeps.
    TROUPE_DETAIL_NOINLINE Cursor(World& target, Query& query, std::uint32_t* scratch) noexcept
        : world(target), scratch_(scratch), seen_(target.clock.now) {
        Open(query);
    }

    /// A share of another cursor's loop, for one task of a parallel loop.
    Cursor(const Cursor& whole, std::uint32_t begin, std::uint32_t end, std::uint32_t* scratch) noexcept
        : world(whole.world), query_(whole.query_), scratch_(scratch), seen_(world.clock.now), mode_(Mode::Share) {
        Begin(whole.leader_);
        next_ = begin;
        end_ = end;
    }

    TROUPE_DETAIL_NOINLINE ~Cursor() noexcept(false) {
        if (mode_ == Mode::Whole) {
            --query_->users;
            Leader().EndLeading();
            world.gate.Leave();
        } else if (mode_ == Mode::Private) {
            globalHeap.Delete(query_);
        }
    }

    /// Moves on, given where in the batch the caller stopped. False at the end.
    TROUPE_DETAIL_NOINLINE bool Next(std::uint32_t done) {
        if (world.clock.now != seen_) {
            if (query_->ChangedSince(seen_)) {
                if (done < count) {
                    next_ = isRun ? begin_ + done : positions[leader_ * stride + done - 1] + 1;
                }
                count = 0;
                planned_ = false;
                reach_ = 1; // one change foretells another, so look ahead only as far as they stay away
            }
            seen_ = world.clock.now;
        }
        first = done;
        if (done < count) {
            return true;
        }
        first = 0;
        if (planned_ && planIndex_ < query_->stretches.Size()) {
            const Stretch& stretch = query_->stretches[planIndex_++];
            Present(stretch, query_->positions.begin() + stretch.offset, stretch.count);
            return true;
        }
        return Scan();
    }

    /// Where the component of a term is, for element `i` of the batch.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Position(std::size_t term, std::uint32_t i) const noexcept {
        if (isRun) {
            return positions[term] == Absent ? Absent : positions[term] + i;
        }
        return positions[term * stride + i];
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId IdAt(std::uint32_t i) const noexcept {
        return world.entities.IdAt(owners[isRun ? i : LeaderColumn()[i] - begin_] & IndexMask);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE const std::uint32_t* LeaderColumn() const noexcept {
        return positions + leader_ * stride;
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Begin() const noexcept { return begin_; }
    [[nodiscard]] std::uint32_t End() const noexcept { return end_; }
    [[nodiscard]] bool SawIncomplete() const noexcept { return scanner_.SawIncomplete(); }

    /// How many elements from `first` lie side by side in each of the first `terms` pools.
    [[nodiscard]] std::uint32_t SpanLength(std::size_t terms) const noexcept {
        std::uint32_t length = count - first;
        for (std::size_t term = 0; term < terms && !isRun; ++term) {
            const std::uint32_t* const column = positions + term * stride + first;
            const std::uint32_t step = column[0] == Absent ? 0 : 1;
            length = step == 0 ? length : Lesser(length, pools[term]->pages.LeftInPage(column[0]));
            std::uint32_t i = 1;
            while (i < length && column[i] == column[0] + i * step) {
                ++i;
            }
            length = i;
        }
        return length;
    }

    World& world;
    Pool* const* pools = nullptr;

    // The batch: elements [first, count).
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool isRun = true;
    const std::uint32_t* positions = nullptr;
    std::size_t stride = 0;
    const std::uint32_t* owners = nullptr; ///< Of the leading pool, from `Begin()`.

private:
    enum class Mode : std::uint8_t { Whole, Private, Share };

    static constexpr std::uint32_t FullReach = 4096;

    [[nodiscard]] Pool& Leader() const noexcept { return *pools[leader_]; }

    void Open(Query& query) noexcept {
        query_ = &query;
        seen_ = world.clock.now;
        const bool unchanged = !query.ChangedSince(std::exchange(query.openedAt, seen_));
        planned_ = query.plannedAt != Stamp{} && !query.ChangedSince(query.plannedAt);
        if (!planned_) {
            for (Pool* pool : query.pools) {
                pool->MarkHoles();
            }
        }
        // Pools that change before every loop would never repay the cost of keeping a plan.
        if (!planned_ && query.users == 0 && (unchanged || query.lastWasUnchanged)) {
            query.stretches.Truncate();
            query.positions.Truncate();
            query.plannedTo = 0;
            query.plannedAt = seen_;
            query.leader = query.ChooseLeader();
            planned_ = true;
        }
        query.lastWasUnchanged = unchanged;
        Begin(planned_ ? query.leader : query.ChooseLeader());
        ++query.users;
        Leader().BeginLeading();
        world.gate.Enter();
    }

    void Begin(std::uint32_t leader) noexcept {
        pools = query_->pools.begin();
        leader_ = leader;
        end_ = Leader().Extent();
        scanner_ = Scanner(*query_, leader, seen_, scratch_);
    }

    bool Scan() {
        next_ = planned_ ? query_->plannedTo : next_;
        // An enclosing loop may be reading the plan, so only its sole user adds to it.
        planned_ = planned_ && query_->users == 1;
        Stretch stretch;
        if (!scanner_.Next(next_, end_, reach_, stretch)) {
            count = 0;
            next_ = end_;
            if (planned_) {
                query_->plannedTo = end_;
            }
            return false;
        }
        reach_ = Lesser(reach_ * 8, FullReach);
        planned_ = planned_ && Record(stretch);
        Present(stretch, scratch_, Window);
        return true;
    }

    /// False if there is no memory. The plan then ends short of this stretch.
    bool Record(Stretch stretch) noexcept {
        Buffer<std::uint32_t>& saved = query_->positions;
        const std::size_t terms = query_->spec->termCount;
        stretch.offset = saved.Size();
        const bool scattered = stretch.kind == Stretch::Kind::Scattered;
        if (!saved.TryMakeRoom(terms * (scattered ? stretch.count : 1)) || !query_->stretches.TryPush(stretch)) {
            return false;
        }
        for (std::size_t term = 0; term < terms; ++term) {
            scattered ? saved.Append(scratch_ + term * Window, stretch.count) : saved.Push(scratch_[term]);
        }
        query_->plannedTo = stretch.end;
        ++planIndex_;
        return true;
    }

    void Present(const Stretch& stretch, const std::uint32_t* where, std::size_t columnStride) noexcept {
        begin_ = stretch.begin;
        next_ = stretch.end;
        count = stretch.count;
        isRun = stretch.kind != Stretch::Kind::Scattered;
        positions = where;
        stride = columnStride;
        owners = Leader().pages.Owners(begin_);
        if (stretch.kind == Stretch::Kind::Noted) {
            notedOwner_ = Leader().NoteOf(*owners).owner;
            owners = &notedOwner_;
        }
    }

    Query* query_ = nullptr;
    std::uint32_t* scratch_;
    Stamp seen_;
    Scanner scanner_;
    std::size_t planIndex_ = 0;
    std::uint32_t leader_ = 0;
    std::uint32_t begin_ = 0;
    std::uint32_t next_ = 0;
    std::uint32_t end_ = 0;
    std::uint32_t reach_ = FullReach;
    std::uint32_t notedOwner_ = 0;
    bool planned_ = false;
    Mode mode_ = Mode::Whole;
};

} // namespace troupe::detail
