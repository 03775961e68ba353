#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "index.hpp"
#include "owner.hpp"
#include "pages.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The positions in a pool that hold nothing, last freed first. The links are the tombstones themselves, so freeing a
/// position needs no memory.
///
/// Invariant: each tombstone is listed once. While there are back links, each but the first has the right one.
class FreeList {
public:
    explicit FreeList(const Heap& heap) noexcept : previous_(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE bool Empty() const noexcept { return size_ == 0; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Size() const noexcept { return size_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t First() const noexcept {
        return static_cast<std::uint32_t>(first_);
    }

    TROUPE_DETAIL_HOT void Push(Owner& word, std::uint32_t position) noexcept {
        const std::uint32_t next = First();
        first_ = position;
        ++size_;
        word = Owner::Tombstone(next);
        if (!previous_.Empty() && next != NoLink) {
            previous_[next] = position;
        }
    }

    /// Unlists `First`, whose word this is.
    TROUPE_DETAIL_HOT void Pop(Owner word) noexcept {
        TROUPE_DETAIL_ASSERT(word.IsTombstone());
        first_ = word.Link();
        --size_;
    }

    /// Lists `position` in the place of `filled`, whose tombstone it has been given. Unless `filled` is the first, this
    /// needs back links.
    void Replace(const Pages& pages, std::uint32_t filled, std::uint32_t position) noexcept;

    void Clear() noexcept {
        first_ = NoLink;
        size_ = 0;
    }

    /// Back links cost four bytes for each position, so only a pool that the layout is moving has them.
    void AddBackLinks(const Pages& pages);

    void DropBackLinks() noexcept { previous_.Free(); }

    /// Call before the pool's pages grow to this.
    void Expect(std::size_t capacity);

    /// After the pool's words, from which it works out the back links.
    template <class Tape>
    void Transfer(Tape& tape, const Pages& pages) {
        tape(first_, size_);
        const bool linked = tape.Pass(!previous_.Empty());
        if (tape.IsRestoring()) {
            linked ? LinkBack(pages) : previous_.Truncate();
        }
    }

    void Validate(const Pages& pages, std::size_t extent) const;

private:
    void LinkBack(const Pages& pages);

    std::size_t first_ = NoLink; ///< Wider than it need be, so that no store to a word or an index can alias it.
    std::size_t size_ = 0;
    Buffer<std::uint32_t> previous_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "free_list.ipp"
#endif
