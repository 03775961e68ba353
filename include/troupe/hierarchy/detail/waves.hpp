#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../ecs/detail/index.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Positions that each have the number of a wave, in order of wave and then of position. Wave 0 is most often nearly
/// all of them, so it is kept as bits and is never sorted.
class Waves {
public:
    /// Some of the 64 positions from `base` on.
    struct Chunk {
        std::uint64_t bits;
        std::size_t base;
    };

    explicit Waves(const Heap& heap) noexcept;

    [[nodiscard]] std::size_t Size() const noexcept { return waves_.Size(); }

    /// Covers at least so many positions. New ones are in no wave.
    void Extend(std::size_t positions);

    /// Covers none, and keeps the memory.
    void Clear() noexcept;

    /// `Absent` takes the position out.
    TROUPE_DETAIL_HOT void Set(std::uint32_t position, std::uint32_t wave) noexcept {
        if (const std::uint32_t old = Exchange(waves_[position], wave); old != wave) {
            const std::uint64_t bit = std::uint64_t{1} << position % 64;
            chunks_[position / 64].bits ^= old == 0 || wave == 0 ? bit : 0;
            later_[position / 64] ^= IsLater(old) != IsLater(wave) ? bit : 0;
            sorted_ = sorted_ && !IsLater(old) && !IsLater(wave);
        }
    }

    /// Call after any change, and before `Order`.
    void Sort();

    [[nodiscard]] TROUPE_DETAIL_INLINE const Buffer<Chunk>& Order() const noexcept { return chunks_; }

private:
    TROUPE_DETAIL_INLINE static bool IsLater(std::uint32_t wave) noexcept { return wave != 0 && wave != Absent; }

    Buffer<std::uint32_t> waves_;
    Buffer<std::uint64_t> later_;  ///< A bit for each position that is in a later wave.
    Buffer<Chunk> chunks_;         ///< One for each of those words, with wave 0; and then the later waves.
    Buffer<std::uint32_t> starts_; ///< These two are for `Sort`.
    Buffer<std::uint32_t> listed_;
    bool sorted_ = true;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "waves.ipp"
#endif
