#pragma once

#include "../core/buffer.hpp"
#include "../core/pinned.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A T for each entity index, default until written. Names and relatives are kept this way, and not as components,
/// so that they do not split entities that are otherwise alike into separate runs.
template <class T>
class EntityData : Pinned {
public:
    ~EntityData() {
        for (const T* page : pages_) {
            delete[] page;
        }
    }

    [[nodiscard]] const T& operator[](std::uint32_t index) const noexcept {
        const std::size_t page = index / PageSize;
        return page < pages_.Size() && pages_[page] != nullptr ? pages_[page][index % PageSize] : blank_;
    }

    /// Allocates only the first time that a page is written.
    [[nodiscard]] T& Write(std::uint32_t index) {
        const std::size_t page = index / PageSize;
        pages_.Extend(page + 1, nullptr);
        if (pages_[page] == nullptr) {
            pages_[page] = new T[PageSize];
        }
        return pages_[page][index % PageSize];
    }

private:
    static constexpr std::uint32_t PageSize = 256;

    Buffer<T*> pages_;
    T blank_{};
};

} // namespace troupe::detail
