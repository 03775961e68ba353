#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/open_scope.hpp"
#include "../../core/entity_id.hpp"
#include "cursor.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The untyped part of a view's iterator: a loop that is stepped from outside, and can be copied.
///
/// A coroutine may wait in the middle of one. Components may then move, so the walk lists the entities that it has yet
/// to visit, and closes its cursor. From then on it opens a cursor for each entity of the list.
///
/// Invariant: it has a cursor exactly when it is open. One that has a world and no cursor is waiting, and is in the
/// world's `dependants`.
class ViewWalk : OpenScope {
public:
    /// Makes a walk that has ended. `terms` and `rows` are those of a `CursorRoom`. In a run, `ends` is given the
    /// address past the end of each column, so that a step needs only `Left`.
    TROUPE_DETAIL_INLINE ViewWalk(BoundTerm* terms, Cell* rows, Cell* ends) noexcept
        : terms_(terms), rows_(rows), ends_(ends) {}

    TROUPE_DETAIL_INLINE ~ViewWalk() noexcept { world_ != nullptr ? Abandon() : void(); }

    TROUPE_DETAIL_INLINE void Begin(World& world, const QuerySpec& spec) { Take(Start(world, spec)); }
    void CopyFrom(const ViewWalk& other);
    void MoveFrom(ViewWalk& other) noexcept;

    TROUPE_DETAIL_INLINE void Step() {
        if (TROUPE_DETAIL_RARELY(--pace_.left == 0 || pace_.clock->now != pace_.seen)) {
            Take(Refill());
        }
    }

    // For reading the present entity after a wait. They write nothing, so a loop can keep its pace in registers.

    /// Misuse if the walk has ended.
    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId ListedId() const {
        if (TROUPE_DETAIL_RARELY(world_ == nullptr)) {
            ReportEnded();
        }
        return listed_[place_];
    }

    /// Misuse if the entity has lost a component that is `required`.
    [[nodiscard]] TROUPE_DETAIL_INLINE void* LookUp(EntityId id, std::size_t term, bool required) const {
        const TypeInfo& type = *spec_->terms[term].type->info;
        void* const found = world_->LookUp(type, id);
        if (TROUPE_DETAIL_RARELY(found == nullptr && required)) {
            world_->checks.ReportMissing("View", type, id);
        }
        return found;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE WorldHost* Host() const noexcept { return world_->Host(); }

    /// Whether both have ended, or have taken as many steps.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsLevelWith(const ViewWalk& other) const noexcept {
        if (TROUPE_DETAIL_RARELY(other.Left() != 0)) {
            return Steps() == other.Steps();
        }
        return Left() == 0; // the same, with less to read in a range-for
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsOpen() const noexcept { return open_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsInRun() const noexcept { return pace_.inRun; }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Cursor& GetCursor() const noexcept { return cursor_; }

    /// How many of the cursor's batch are left, with the present one.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Left() const noexcept { return pace_.left; }

    /// Its place in that batch.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Element() const noexcept { return cursor_.batch.count - Left(); }

private:
    /// What each step reads. The functions that a loop calls return it, so that the loop can keep it in registers.
    struct Pace {
        std::uint32_t left = 0; ///< Zero only at the end.
        bool inRun = false;     ///< Open, and not in a table.
        const ChangeClock* clock = nullptr;
        Stamp seen{};
    };

    /// Member by member, or the optimiser would lose sight of them.
    TROUPE_DETAIL_INLINE void Take(const Pace& pace) noexcept {
        pace_.left = pace.left;
        pace_.inRun = pace.inRun;
        pace_.clock = pace.clock;
        pace_.seen = pace.seen;
    }

    [[nodiscard]] std::uint32_t Steps() const noexcept { return stop_ - pace_.left; }

    void SetLeft(std::uint32_t left) noexcept {
        stop_ = Steps() + left;
        pace_.left = left;
    }

    Pace Start(World& world, const QuerySpec& spec);
    Pace Refill();
    [[noreturn]] static void ReportEnded();

    /// Takes up the cursor's new batch.
    void Present() noexcept;

    void FindEndOfRun() noexcept;

    /// Opens a cursor for this entity alone, if it matches.
    bool OpenAt(EntityId id);

    /// All of a copy but its list.
    void Follow(const ViewWalk& other) noexcept;

    /// Lists the present entity and those to come.
    void ListRest();

    void Close();
    void End();

    /// `End`, for a destructor. Standard algorithms take no iterator whose destructor may throw.
    void Abandon() noexcept;

    // For a coroutine's wait, and for the end of the registry during one.
    static bool Interrupt(OpenScope& scope) noexcept;
    static bool Orphan(OpenScope& scope) noexcept;

    Pace pace_;
    std::uint32_t stop_ = Absent; ///< The step at which the batch runs out, or `Absent` at the end.
    bool open_ = false;
    World* world_ = nullptr; ///< Null once it has ended.
    const QuerySpec* spec_ = nullptr;
    BoundTerm* const terms_;
    Cell* const rows_;
    Cell* const ends_;
    Buffer<EntityId> listed_{globalHeap}; ///< Empty until the first wait.
    std::size_t place_ = 0;               ///< Of the present entity in that list.
    union {
        Cursor cursor_;
    };
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "view_walk.ipp"
#endif
