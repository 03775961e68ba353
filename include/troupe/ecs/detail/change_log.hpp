#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/pinned.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The latest changes to a pool, or to the entity table, in a ring. A reader keeps the `Version` that it last saw, and
/// either catches up entry by entry or learns that it has missed too much. Writing never allocates.
class ChangeLog : Pinned {
public:
    struct Entry {
        std::uint32_t index;    ///< The entity that came, went, moved, or had a flag changed.
        std::uint32_t position; ///< Where.
    };

    explicit ChangeLog(const Heap& heap) noexcept : wide_(heap) {}

    TROUPE_DETAIL_INLINE void Write(std::uint32_t index, std::uint32_t position) noexcept {
        ring_[version_++ & mask_] = {index, position};
    }

    /// Says that anything may have changed.
    void WriteAll() noexcept { oldest_ = ++version_; }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint64_t Version() const noexcept { return version_; }

    /// Whether every entry from that version on can be read.
    [[nodiscard]] bool Reaches(std::uint64_t version) const noexcept;

    [[nodiscard]] TROUPE_DETAIL_INLINE Entry operator[](std::uint64_t version) const noexcept {
        TROUPE_DETAIL_ASSERT(version < version_ && Reaches(version));
        return ring_[version & mask_];
    }

    /// For a reader that fell this far behind. It leaves a margin, so that a steady game soon stops allocating.
    void TryWiden(std::size_t behind) noexcept;

    void ReleaseMemory() noexcept {
        wide_.Free();
        Use(narrow_, NarrowSize);
    }

private:
    static constexpr std::size_t NarrowSize = 8; ///< Enough for what one turn of a loop's body usually changes.

    void Use(Entry* ring, std::size_t size) noexcept;

    std::uint64_t version_ = 0;
    std::uint64_t mask_ = NarrowSize - 1;
    Entry* ring_ = narrow_;
    std::uint64_t oldest_ = 0;
    Entry narrow_[NarrowSize] = {};
    Buffer<Entry> wide_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "change_log.ipp"
#endif
