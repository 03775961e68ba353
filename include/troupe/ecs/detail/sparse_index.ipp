#pragma once

#include "sparse_index.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE SparseIndex::~SparseIndex() {
    for (std::uint32_t* page : pages_) {
        pages_.GetHeap().Free(page, PageBytes, alignof(std::uint32_t));
    }
}

TROUPE_DETAIL_ONCE void SparseIndex::Clear() noexcept {
    for (std::uint32_t* page : pages_) {
        if (page != nullptr) {
            std::memset(page, 0xFF, PageBytes);
        }
    }
}

TROUPE_DETAIL_ONCE void SparseIndex::ReleaseMemory() noexcept {
    for (std::uint32_t*& page : pages_) {
        if (CountEntries(page) == 0) {
            pages_.GetHeap().Free(Exchange(page, nullptr), PageBytes, alignof(std::uint32_t));
        }
    }
}

TROUPE_DETAIL_ONCE std::size_t SparseIndex::CountEntries() const noexcept {
    std::size_t count = 0;
    for (const std::uint32_t* page : pages_) {
        count += CountEntries(page);
    }
    return count;
}

TROUPE_DETAIL_ONCE std::uint32_t SparseIndex::CountEntries(const std::uint32_t* page) noexcept {
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; page != nullptr && i <= Mask; ++i) {
        count += page[i] != Absent ? 1U : 0U;
    }
    return count;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void SparseIndex::AddPage(std::size_t page) {
    pages_.Extend(page + 1, nullptr);
    pages_[page] = static_cast<std::uint32_t*>(pages_.GetHeap().Allocate(PageBytes, alignof(std::uint32_t)));
    std::memset(pages_[page], 0xFF, PageBytes);
}

} // namespace troupe::detail
