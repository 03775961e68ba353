#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/utf8.hpp"
#include "lua_api.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// Names, strings, numbers and keys as Lua's source writes them.
namespace troupe::detail::lua {

inline bool IsNameCharacter(char c) noexcept {
    return (ToLower(c) >= 'a' && ToLower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

/// Whether it can stand as a name in Lua.
inline bool IsIdentifier(std::string_view text) {
    constexpr std::string_view reserved =
        " and break do else elseif end false for function global goto if in local nil "
        "not or repeat return then true until while ";
    return !text.empty() && (text[0] < '0' || text[0] > '9') && std::ranges::all_of(text, &IsNameCharacter) &&
           reserved.find(Join({" ", text, " "})) == reserved.npos;
}

/// As a Lua string, itself in UTF-8 whatever bytes it stands for.
inline std::string Literal(std::string_view text) {
    std::string quoted = "\"";
    while (!text.empty()) {
        const char* const start = text.data();
        const std::uint32_t c = TakeUtf8(text);
        if (c == '"' || c == '\\' || c == '\n') {
            quoted += {'\\', c == '\n' ? 'n' : *start};
        } else if (c < ' ' || c == 0x7F || (c == ReplacementCharacter && text.data() == start + 1)) {
            quoted += '\\' + std::to_string(1000 + static_cast<unsigned char>(*start)).substr(1);
        } else {
            quoted.append(start, static_cast<std::size_t>(text.data() - start));
        }
    }
    return quoted + '"';
}

/// A number that reads back as the same value and the same kind.
inline std::string SpellNumber(lua_State* L, int index) {
    if (lua_isinteger(L, index) != 0) {
        return ToChars(lua_tointeger(L, index));
    }
    const std::string digits = ToChars(static_cast<double>(lua_tonumber(L, index)));
    return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

/// Orders a table's keys, whose own order varies from run to run: numbers, then the rest by their text.
struct SortedKey {
    SortedKey(lua_State* L, int index, std::string spelt)
        : isNumber(lua_type(L, index) == LUA_TNUMBER), number(isNumber ? lua_tonumber(L, index) : 0),
          text(std::move(spelt)) {}

    friend bool operator<(const SortedKey& a, const SortedKey& b) noexcept {
        return a.isNumber != b.isNumber ? a.isNumber : a.number != b.number ? a.number < b.number : a.text < b.text;
    }

    bool isNumber;
    double number;
    std::string text;
};

} // namespace troupe::detail::lua
