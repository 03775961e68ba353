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
/// Invariant: it has a cursor exactly when it is open. In a run, `rows` begins with the run's first row. One that has a
/// world and no cursor is waiting, and is in the world's `waitingLoops`.
class ViewWalk : OpenScope {
public:
    /// Makes a walk that has ended. `terms` and `rows` are those of a `CursorRoom`.
    TROUPE_DETAIL_INLINE ViewWalk(BoundTerm* terms, Cell* rows) noexcept : terms_(terms), rows_(rows) {}

    TROUPE_DETAIL_INLINE ~ViewWalk() noexcept { world_ != nullptr ? Abandon() : void(); }

    void Begin(World& world, const QuerySpec& spec);
    void CopyFrom(const ViewWalk& other);
    void MoveFrom(ViewWalk& other) noexcept;

    TROUPE_DETAIL_INLINE void Step() {
        if (TROUPE_DETAIL_RARELY(++step_ == stop_ || clock_->now != seen_)) {
            Refill();
        }
    }

    /// For reading the present entity after a wait. Misuse if it no longer matches, or if the walk has ended.
    void Reopen();

    /// How many steps it has taken, or `Absent` once it has ended.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Steps() const noexcept { return step_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsOpen() const noexcept { return open_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsInRun() const noexcept { return inRun_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Cursor& GetCursor() const noexcept { return cursor_; }

    /// Its place in the cursor's batch.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Element() const noexcept { return step_ + bias_; }

private:
    void Refill();

    /// Takes up the cursor's new batch.
    void Present() noexcept;

    /// Saves each step a load.
    void CopyRow() noexcept;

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

    std::uint32_t step_ = Absent;
    std::uint32_t stop_ = 0; ///< The step at which the batch runs out.
    std::uint32_t bias_ = 0;
    bool open_ = false;
    bool inRun_ = false; ///< Open, and not in a table.
    const ChangeClock* clock_ = nullptr;
    Stamp seen_{};
    World* world_ = nullptr; ///< Null once it has ended.
    const QuerySpec* spec_ = nullptr;
    BoundTerm* const terms_;
    Cell* const rows_;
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
