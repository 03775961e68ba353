#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "index.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace troupe::detail {

/// Maps an entity's index to its position in a pool. Pages appear on first use,
/// so memory follows the entities present and not the highest index.
class SparseIndex : Pinned {
public:
    explicit SparseIndex(const Heap& heap) noexcept : pages_(heap) {}

    ~SparseIndex();

    /// What a look-up needs, read ahead of any test so that the compiler may lift the reads out of a loop.
    struct Reader {
        [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Find(std::uint32_t index) const noexcept {
            const std::size_t page = index >> Shift;
            return page < count && pages[page] != nullptr ? pages[page][index & Mask] : Absent;
        }

        /// For an index that has had a position.
        [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t& At(std::uint32_t index) const noexcept {
            return pages[index >> Shift][index & Mask];
        }

        std::uint32_t* const* pages;
        std::size_t count;
    };

    [[nodiscard]] TROUPE_DETAIL_INLINE Reader Read() const noexcept { return {pages_.begin(), pages_.Size()}; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Find(std::uint32_t index) const noexcept {
        return Read().Find(index);
    }

    /// For an index that has had a position.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t& At(std::uint32_t index) noexcept {
        return pages_[index >> Shift][index & Mask];
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasPageFor(std::uint32_t index) const noexcept {
        return index >> Shift < pages_.Size() && pages_[index >> Shift] != nullptr;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t& Assure(std::uint32_t index) {
        if (TROUPE_DETAIL_RARELY(!HasPageFor(index))) {
            AddPage(index >> Shift);
        }
        return At(index);
    }

    void Clear() noexcept;

    /// Gives back the pages that have no entry.
    void ReleaseMemory() noexcept;

    [[nodiscard]] std::size_t CountEntries() const noexcept;

    /// No index from `slotCount` on has an entry, which keeps a small world's snapshot small.
    template <class Tape>
    void Transfer(Tape& tape, std::size_t slotCount) {
        const std::size_t count = tape.Pass(Lesser(pages_.Size(), (slotCount + Mask) >> Shift));
        for (std::size_t page = 0; page < Greater(count, pages_.Size()); ++page) {
            const bool present = page < pages_.Size() && pages_[page] != nullptr;
            if (page < count && tape.Pass(present)) {
                present ? void() : AddPage(page);
                const std::size_t used = Lesser<std::size_t>(slotCount - (page << Shift), Mask + 1);
                tape.Bytes(pages_[page], used * sizeof(std::uint32_t));
                tape.IsRestoring()
                    ? void(std::memset(pages_[page] + used, 0xFF, PageBytes - used * sizeof(std::uint32_t)))
                    : void();
            } else if (present && tape.IsRestoring()) {
                std::memset(pages_[page], 0xFF, PageBytes);
            }
        }
    }

private:
    static constexpr std::uint32_t Shift = 11;
    static constexpr std::uint32_t Mask = (1U << Shift) - 1;
    static constexpr std::size_t PageBytes = (Mask + 1) * sizeof(std::uint32_t);

    static std::uint32_t CountEntries(const std::uint32_t* page) noexcept;

    void AddPage(std::size_t page);

    Buffer<std::uint32_t*> pages_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "sparse_index.ipp"
#endif
