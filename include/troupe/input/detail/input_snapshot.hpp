#pragma once

#include "../../core/config.hpp"
#include "../gamepad.hpp"
#include "../key.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// All that is either on or off shares one range of codes: keys, buttons, a pad's presence, the loss of focus.
/// Zero stands for anything unknown, and is never on.
using ButtonCode = std::uint32_t;

inline constexpr ButtonCode FirstMouseCode = KeyCount;
inline constexpr ButtonCode UnfocusedCode = FirstMouseCode + MouseButtonCount;
inline constexpr ButtonCode FirstConnectionCode = UnfocusedCode + 1;
inline constexpr ButtonCode FirstPadCode = FirstConnectionCode + PadCount;
inline constexpr ButtonCode ButtonCodeCount = FirstPadCode + PadCount * PadButtonCount;

TROUPE_DETAIL_INLINE constexpr bool IsPad(int pad) noexcept {
    return static_cast<std::uint32_t>(pad) < PadCount;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(Key key) noexcept {
    return static_cast<ButtonCode>(key) < KeyCount ? static_cast<ButtonCode>(key) : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(MouseButton button) noexcept {
    return static_cast<ButtonCode>(button) < MouseButtonCount ? FirstMouseCode + static_cast<ButtonCode>(button) : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(GamepadButton button, int pad) noexcept {
    const auto number = static_cast<ButtonCode>(button);
    return number < PadButtonCount && IsPad(pad) ? FirstPadCode + static_cast<ButtonCode>(pad) * PadButtonCount + number
                                                 : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode ConnectionCode(int pad) noexcept {
    return IsPad(pad) ? FirstConnectionCode + static_cast<ButtonCode>(pad) : 0;
}

/// For a code from `FirstPadCode` on.
constexpr int PadOf(ButtonCode code) noexcept {
    return static_cast<int>((code - FirstPadCode) / PadButtonCount);
}

constexpr std::uint32_t PadButtonOf(ButtonCode code) noexcept {
    return (code - FirstPadCode) % PadButtonCount;
}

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
    bool Append(std::string_view text) noexcept {
        const bool fits = text.size() <= sizeof bytes_ - size_;
        size_ += fits ? text.copy(bytes_ + size_, text.size()) : 0;
        return fits;
    }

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
