#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A set of small numbers. A walk goes up through it, passes 4,096 absent ones in a step, and sees changes ahead of it.
class NumberSet {
public:
    static constexpr std::size_t NoMore = ~std::size_t{0};

    explicit NumberSet(const Heap& heap) noexcept : words_(heap) {}

    /// After this, the set can hold any number up to `number`.
    void MakeRoomFor(std::size_t number) { words_.Extend(WordOf(number) + 1, 0); }

    void Set(std::size_t number, bool present) noexcept {
        std::uint64_t& word = words_[WordOf(number)];
        SetBit(word, number % 64, present);
        SetBit(words_[number / Block * Stride], number / 64 % 64, word != 0);
    }

    /// Empties it, and keeps room for the numbers below `count`, which it must have had.
    void Reset(std::size_t count) noexcept {
        words_.Truncate(count != 0 ? WordOf(count - 1) + 1 : 0);
        for (std::uint64_t& word : words_) {
            word = 0;
        }
        words_.ShrinkToFit();
    }

    /// The lowest member that is not below `from`, or `NoMore`.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Next(std::size_t from) const noexcept {
        while (WordOf(from) < words_.Size()) {
            if (const std::uint64_t rest = words_[WordOf(from)] >> from % 64; rest != 0) {
                return from + Lowest(rest);
            }
            const std::uint64_t later = words_[from / Block * Stride] >> from / 64 % 64 >> 1U;
            from = later != 0 ? (from / 64 + 1 + Lowest(later)) * 64 : (from / Block + 1) * Block;
        }
        return NoMore;
    }

private:
    // A block is a word that says which of the next 64 are not zero, and then those.
    static constexpr std::size_t Block = 4096;
    static constexpr std::size_t Stride = 65;

    TROUPE_DETAIL_INLINE static std::size_t WordOf(std::size_t number) noexcept {
        return number / 64 + number / Block + 1;
    }

    TROUPE_DETAIL_INLINE static std::size_t Lowest(std::uint64_t word) noexcept {
        return static_cast<std::size_t>(std::countr_zero(word));
    }

    static void SetBit(std::uint64_t& word, std::size_t bit, bool on) noexcept {
        word = (word & ~(std::uint64_t{1} << bit)) | static_cast<std::uint64_t>(on) << bit;
    }

    Buffer<std::uint64_t> words_;
};

} // namespace troupe::detail
