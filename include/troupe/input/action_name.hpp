#pragma once

/// @file
/// `ActionName`, by which an `ActionMap` finds an action. Include `<troupe/input.hpp>`.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe {

/// An action's name, as a number. A string literal becomes one at compile time, so `actions.IsPressed("Jump")` compares
/// no text. Letter case matters.
class ActionName {
public:
    /// Converts a string literal, at compile time.
    template <std::size_t Size>
    consteval ActionName(const char (&literal)[Size]) noexcept : ActionName(std::string_view(literal)) {}

    /// Converts any other text, which need not outlive this. Keep the result if you use it every frame.
    constexpr explicit ActionName(std::string_view text) noexcept {
        for (const char c : text) {
            hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
            if (size_ < sizeof spelling_) {
                spelling_[size_++] = c;
            }
        }
    }

private:
    friend class ActionMap;

    std::uint64_t hash_ = 0xCBF29CE484222325U;
    char spelling_[39] = {}; ///< Its start, for a report. A copy, so that the text need not outlive this.
    std::uint8_t size_ = 0;
};

} // namespace troupe
