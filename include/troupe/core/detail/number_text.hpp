#pragma once

#include "number.hpp"

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <version>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

// Numbers as text, whatever the locale. A float comes back bit for bit.
namespace troupe::detail {

template <class Number, class... Base>
std::optional<Number> FromChars(std::string_view text, Base... base) noexcept {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

template <class Number, class... Base>
std::string ToChars(Number value, Base... base) {
    char text[32];
    return {text, std::to_chars(text, text + sizeof text, value, base...).ptr};
}

/// Finite values only.
template <class Float = float>
std::optional<Float> ParseFloat(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') {
        text.remove_prefix(1);
    }
#ifdef __cpp_lib_to_chars
    const std::optional<Float> value = FromChars<Float>(text);
#else // libc++ reads floats with from_chars only from version 20
    std::istringstream in{std::string(text)};
    in.imbue(std::locale::classic());
    Float read = 0;
    const std::optional<Float> value = in >> read && in.eof() ? std::optional(read) : std::nullopt;
#endif
    return value && IsFinite(*value) ? value : std::nullopt;
}

} // namespace troupe::detail
