#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/invariant.hpp"
#include "index.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace troupe::detail {

/// The word beside each position in a pool. Only this class knows its bits. It is one of:
///
/// - living: the index of the component's entity, and flags;
/// - a tombstone: nothing is there. It links the pool's free list;
/// - retired: an object that no entity has, being built or waiting for its destructor. It links the retired queue;
/// - journaled: changed under a loop. It gives the number of the journal entry that says how.
class Owner {
public:
    using Flags = std::uint32_t;

    static constexpr Flags Disabled = 1U << 30; ///< A copy of the entity's flag, so that loops need no look-up.
    static constexpr Flags Dormant = 1U << 29;  ///< The host has yet to wake it. See `Pool::SetHosted`.
    static constexpr Flags Leaving = 1U << 28;  ///< Its remove observers have begun.
    static constexpr Flags Observed = 1U << 27; ///< Its remove observers have finished.

    Owner() = default;

    TROUPE_DETAIL_INLINE static constexpr Owner Living(std::uint32_t index, Flags flags) noexcept {
        return Owner(index | flags);
    }
    TROUPE_DETAIL_INLINE static constexpr Owner Tombstone(std::uint32_t next) noexcept {
        return Owner(TombstoneKind | next);
    }
    TROUPE_DETAIL_INLINE static constexpr Owner Retired(std::uint32_t next) noexcept {
        return Owner(RetiredKind | next);
    }
    static constexpr Owner Journaled(std::uint32_t entry) noexcept { return Owner(JournaledKind | entry); }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsLiving() const noexcept { return (bits_ & NotLiving) == 0; }
    [[nodiscard]] bool IsTombstone() const noexcept { return (bits_ & ~IndexMask) == TombstoneKind; }
    [[nodiscard]] bool IsRetired() const noexcept { return (bits_ & ~IndexMask) == RetiredKind; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsJournaled() const noexcept {
        return (bits_ & ~IndexMask) == JournaledKind;
    }

    /// Living, and with none of the flags that a loop skips.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsVisible(Flags skip) const noexcept {
        return (bits_ & (NotLiving | skip)) == 0;
    }

    /// The entity's, if this is living.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Index() const noexcept { return bits_ & IndexMask; }

    /// What it leads to, if it is not living.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Link() const noexcept {
        TROUPE_DETAIL_ASSERT(!IsLiving());
        return bits_ & IndexMask;
    }

    [[nodiscard]] bool Has(Flags flag) const noexcept {
        TROUPE_DETAIL_ASSERT(IsLiving());
        return (bits_ & flag) != 0;
    }

    void Set(Flags flag, bool on) noexcept {
        TROUPE_DETAIL_ASSERT(IsLiving());
        bits_ = on ? bits_ | flag : bits_ & ~flag;
    }

    /// How many of `count` words are visible in `lead`, and name the same entities in `other`, from the first on.
    static std::uint32_t CountAgreeing(const Owner* lead, const Owner* other, std::uint32_t count,
                                       Flags skip) noexcept {
        constexpr std::uint32_t identity = NotLiving | IndexMask;
        skip |= NotLiving;
        std::size_t i = 0;
        for (; i + Stride <= count; i += Stride) {
            std::uint64_t differences = 0;
            std::uint64_t flags = 0;
            for (std::size_t j = 0; j < Stride; j += 2) {
                differences |= PairAt(lead + i + j) ^ PairAt(other + i + j);
                flags |= PairAt(lead + i + j);
            }
            if (((differences & (identity * Twice)) | (flags & (skip * Twice))) != 0) {
                break;
            }
        }
        while (i < count && (((lead[i].bits_ ^ other[i].bits_) & identity) | (lead[i].bits_ & skip)) == 0) {
            ++i;
        }
        return static_cast<std::uint32_t>(i);
    }

    /// How many of `count` words, from the first on, a loop can pass over with no further look.
    static std::uint32_t CountHidden(const Owner* words, std::uint32_t count, Flags skip) noexcept {
        std::uint32_t i = 0;
        while (i < count && !words[i].IsVisible(skip) && !words[i].IsJournaled()) {
            ++i;
            // Words that are hidden for one reason tend to lie together.
            for (; i % Stride == 0 && i + Stride <= count && AreAllHidden(words + i, skip); i += Stride) {
            }
        }
        return i;
    }

private:
    static constexpr std::uint32_t NotLiving = 1U << 31; ///< With this set, the flags' bits give the kind.
    static constexpr std::uint32_t TombstoneKind = NotLiving;
    static constexpr std::uint32_t RetiredKind = NotLiving | 1U << IndexBits;
    static constexpr std::uint32_t JournaledKind = NotLiving | 2U << IndexBits;

    static constexpr std::uint32_t Stride = 16; ///< Words that are tested at once: a cache line.
    static constexpr std::uint64_t Twice = 0x100000001U;

    TROUPE_DETAIL_INLINE explicit constexpr Owner(std::uint32_t bits) noexcept : bits_(bits) {}

    TROUPE_DETAIL_HOT static std::uint64_t PairAt(const Owner* words) noexcept {
        std::uint64_t pair = 0;
        std::memcpy(&pair, words, sizeof pair);
        return pair;
    }

    /// May give false for words that are hidden for different reasons.
    static bool AreAllHidden(const Owner* words, Flags skip) noexcept {
        std::uint32_t all = ~0U;
        std::uint32_t any = 0;
        for (std::size_t i = 0; i < Stride; ++i) {
            all &= words[i].bits_;
            any |= words[i].bits_;
        }
        return (all & (NotLiving | skip)) != 0 && (any & JournaledKind) != JournaledKind;
    }

    std::uint32_t bits_;
};

} // namespace troupe::detail
