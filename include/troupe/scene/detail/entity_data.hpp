#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A T for each entity index, default until written. Names and relatives are kept this way, and not as components,
/// so that they do not split entities that are otherwise alike into separate runs.
template <class T>
class EntityData : Pinned {
public:
    explicit EntityData(const Heap& heap) noexcept : pages_(heap) {}

    ~EntityData() { ReleaseFrom(0); }

    [[nodiscard]] const T& operator[](std::uint32_t index) const noexcept {
        const std::size_t page = index / PageSize;
        return page < pages_.Size() && pages_[page] != nullptr ? pages_[page]->items[index % PageSize] : blank_;
    }

    /// Allocates only the first time that a page is written.
    [[nodiscard]] T& Write(std::uint32_t index) {
        const std::size_t page = index / PageSize;
        pages_.Extend(page + 1, nullptr);
        if (pages_[page] == nullptr) {
            pages_[page] = pages_.GetHeap().template New<Page>();
        }
        return pages_[page]->items[index % PageSize];
    }

    /// The same, for an index that has been written before. It needs no memory.
    [[nodiscard]] T& Rewrite(std::uint32_t index) noexcept { return pages_[index / PageSize]->items[index % PageSize]; }

    /// Gives back the pages that lie wholly at or past this index.
    void ReleaseFrom(std::uint32_t index) noexcept {
        while (pages_.Size() > (std::size_t{index} + PageSize - 1) / PageSize) {
            if (Page* const page = pages_.Pop()) {
                pages_.GetHeap().Delete(page);
            }
        }
    }

    /// Calls `visit(index)` for each index that may have been written.
    template <class Visit>
    void ForEachIndex(const Visit& visit) const {
        for (std::uint32_t page = 0; page < pages_.Size(); ++page) {
            for (std::uint32_t at = 0; pages_[page] != nullptr && at < PageSize; ++at) {
                visit(page * PageSize + at);
            }
        }
    }

    /// Makes each a default one, and keeps the memory.
    void Blank() noexcept {
        for (Page* const page : pages_) {
            page != nullptr ? void(*page = Page()) : void();
        }
    }

    /// For a T that is plain.
    template <class Tape>
    void Transfer(Tape& tape) {
        const std::size_t count = tape.Pass(pages_.Size());
        for (std::uint32_t page = 0; page < Greater(count, pages_.Size()); ++page) {
            const bool present = page < pages_.Size() && pages_[page] != nullptr;
            if (page < count && tape.Pass(present)) {
                tape.Bytes(&Write(page * PageSize), sizeof(Page));
            } else if (present) {
                *pages_[page] = Page();
            }
        }
    }

private:
    static constexpr std::uint32_t PageSize = 256;

    struct Page {
        T items[PageSize];
    };

    Buffer<Page*> pages_;
    T blank_{};
};

} // namespace troupe::detail
