#pragma once

#include "../../core/detail/number.hpp"
#include "../../core/detail/number_text.hpp"
#include "../data_value.hpp"

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// JSON has no infinity and no NaN, so they are strings. Any NaN but the usual one is followed by its bits, which
// std::to_chars would lose.
namespace troupe::detail {

template <class Float, class Bits>
struct SpecialNumbers {
    static constexpr Bits Sign = Bits{1} << (8 * sizeof(Bits) - 1);
    static constexpr Bits Infinity = static_cast<Bits>(sizeof(Bits) == 4 ? 0x7F800000U : 0x7FF0000000000000U);
    static constexpr Bits NaN = Infinity | Infinity >> 1U;

    static std::string Spell(const Float& number) {
        const auto bits = std::bit_cast<Bits>(number);
        return bits == NaN                 ? "NaN"
               : bits == Infinity          ? "Infinity"
               : bits == (Sign | Infinity) ? "-Infinity"
                                           : "NaN:" + ToChars(bits, 16);
    }

    static std::optional<DataValue> Read(std::string_view text) {
        const Bits given = text.starts_with("NaN:") ? FromChars<Bits>(text.substr(4), 16).value_or(0) : 0;
        const Bits bits = text == "NaN"                ? NaN
                          : text == "Infinity"         ? Infinity
                          : text == "-Infinity"        ? Sign | Infinity
                          : (given & ~Sign) > Infinity ? given
                                                       : 0;
        return bits != 0 ? std::optional<DataValue>(std::bit_cast<Float>(bits)) : std::nullopt;
    }
};

using SpecialFloats = SpecialNumbers<float, std::uint32_t>;
using SpecialDoubles = SpecialNumbers<double, std::uint64_t>;

/// Within a script's table no type tells a number from a string, so a file has `{"$number": "Infinity"}` there.
inline constexpr std::string_view NumberKey = "$number";

/// A number as it is, the number that a string spells, or nothing.
inline std::optional<DataValue> NumberIn(const DataValue& value, bool single) {
    if (!value.Is(DataValue::Kind::String)) {
        return value.IsNumber() ? std::optional(value) : std::nullopt;
    }
    const std::string& text = value.AsString();
    return (text.starts_with("NaN:") ? text.size() == 12 : single) ? SpecialFloats::Read(text)
                                                                   : SpecialDoubles::Read(text);
}

} // namespace troupe::detail
