#pragma once

#include "../../core/config.hpp"
#include "../key.hpp"
#include "button_code.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe::detail {

struct ButtonSet {
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr bool Has(ButtonCode code) const noexcept {
        return (words[code / 64] >> (code % 64) & 1U) != 0;
    }

    constexpr void Set(ButtonCode code, bool on) noexcept {
        const std::uint64_t bit = std::uint64_t{1} << (code % 64);
        words[code / 64] = on ? words[code / 64] | bit : words[code / 64] & ~bit;
    }

    std::uint64_t words[(ButtonCodeCount + 63) / 64] = {};
};

/// How things stand at one moment.
struct InputLevels {
    ButtonSet held;
    InputVector mouse;
    bool mouseKnown = false;
    float axes[PadCount * PadAxisCount] = {};
};

/// Text in place, so that a snapshot is plain data.
class TypedText {
public:
    /// Takes all of it or, if there is no room, none.
    bool Append(std::string_view text) noexcept;

    [[nodiscard]] std::string_view Get() const noexcept { return {bytes_, size_}; }

private:
    std::size_t size_ = 0;
    char bytes_[1024] = {};
};

/// What happened over a frame, or since the last fixed tick.
struct InputEdges {
    ButtonSet pressed;
    ButtonSet released;
    std::uint64_t flips = 0; ///< How many of the latest presses and releases these are.
    InputVector mouseDelta;
    InputVector scroll;
    TypedText text;
};

/// The latest presses and releases, in order. Chords need the order, which sets of bits have lost.
struct FlipLog {
    static constexpr std::size_t Capacity = 256;

    void Add(ButtonCode code) noexcept { codes[count++ % Capacity] = static_cast<std::uint16_t>(code); }

    /// 0 is the latest.
    [[nodiscard]] ButtonCode Back(std::uint64_t age) const noexcept { return codes[(count - 1 - age) % Capacity]; }

    std::uint64_t count = 0;
    std::uint16_t codes[Capacity] = {};
};

/// All that a query reads.
struct InputSnapshot : InputLevels {
    InputEdges edges;
    FlipLog log;
};

inline constexpr InputSnapshot NoInput{};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "input_snapshot.ipp"
#endif
