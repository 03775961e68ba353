#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "change_clock.hpp"
#include "index.hpp"
#include "owner.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// What was added to a pool, or replaced in it, while loops were walking it. A loop visits the positions that were
/// filled when it began, and loops nest, so each change is dated.
///
/// Invariant: it is empty while no loop is walking the pool.
class Journal {
public:
    struct Entry {
        Owner owner; ///< What the position's word would be.
        std::uint32_t position;
        Stamp filled;
        Stamp replaced;            ///< Zero unless `AddOrReplace` put the entity's component elsewhere.
        std::uint32_t nextRetired; ///< If it was replaced: its link in the retired queue.

        /// Whether a loop that began then must find the entity here.
        [[nodiscard]] bool IsSeenBy(Stamp began) const noexcept {
            return filled <= began && (replaced == Stamp{} || replaced > began);
        }
    };

    explicit Journal(const Heap& heap) noexcept : entries_(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsOpen() const noexcept { return reach_ != 0; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Empty() const noexcept { return entries_.Empty(); }

    /// Whether a loop in progress may come to this position.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Covers(std::uint32_t position) const noexcept { return position < reach_; }

    [[nodiscard]] Entry& operator[](Owner word) const noexcept {
        TROUPE_DETAIL_ASSERT(word.IsJournaled() && word.Link() < entries_.Size());
        return entries_.begin()[word.Link()];
    }

    /// When a component that a loop had yet to leave was last replaced.
    [[nodiscard]] Stamp ReplacedAt() const noexcept { return replacedAt_; }
    void MarkReplaced(Owner word, Stamp now) noexcept { (*this)[word].replaced = replacedAt_ = now; }

    /// For one addition, which may also be a replacement.
    void MakeRoom() { entries_.MakeRoom(2); }

    /// Returns the position's new word.
    TROUPE_DETAIL_NOINLINE Owner Add(Owner owner, std::uint32_t position, Stamp filled) {
        entries_.Push({owner, position, filled, Stamp{}, NoLink});
        return Owner::Journaled(static_cast<std::uint32_t>(entries_.Size() - 1));
    }

    TROUPE_DETAIL_INLINE void BeginLoop(std::size_t extent) noexcept {
        ++loops_;
        reach_ = extent;
    }

    /// After the last loop, gives each entry to `close`, and forgets it.
    template <class Close>
    TROUPE_DETAIL_INLINE void EndLoop(const Close& close) noexcept {
        TROUPE_DETAIL_ASSERT(loops_ != 0);
        if (--loops_ == 0) {
            reach_ = 0;
            for (const Entry& entry : entries_) {
                close(entry);
            }
            entries_.Truncate();
        }
    }

    void ReleaseMemory() noexcept { entries_.Free(); }

    void Validate() const { Ensure(loops_ != 0 || (Empty() && !IsOpen()), "a journal ends with its last loop"); }

private:
    std::size_t reach_ = 0;
    std::size_t loops_ = 0;
    Buffer<Entry> entries_;
    Stamp replacedAt_{};
};

} // namespace troupe::detail
