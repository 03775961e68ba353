#pragma once

#include "../../core/detail/text.hpp"
#include "../../core/detail/utf8.hpp"
#include "../../core/misuse.hpp"
#include "../../core/result.hpp"

#include <cstddef>
#include <string>
#include <string_view>

// Lua's strings and comments hold any bytes, so a file that parses need not be UTF-8.
namespace troupe::detail::lua {

inline std::string_view WithoutByteOrderMark(std::string_view bytes) noexcept {
    return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// A parser's message, led by the likely cause if the parser stopped on the line where the file stops being UTF-8.
inline std::string BlameEncoding(std::string_view bytes, std::size_t line, std::string_view message) {
    const Result<std::string_view> text = DecodeText(bytes, "");
    return !text && text.Error().line == line ? Join({text.Error().cause, " Read as it is: ", message})
                                              : std::string(message);
}

} // namespace troupe::detail::lua
