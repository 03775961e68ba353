#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/findings.hpp"
#include "spelling.hpp"
#include "values.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

inline constexpr std::string_view VariablesHeading = "-- troupe saved variables, version ";
inline constexpr std::size_t MaxVariablesBytes = std::size_t{16} << 20U;
inline constexpr std::string_view TooManyVariables = "saved variables are limited to 16 MiB and 1,000,000 values.";

/// Writes a table in the form of a Lua literal, with its keys in order.
class VariablesWriter {
public:
    VariablesWriter(lua_State* L, Findings& findings) noexcept : L_(L), findings_(findings) {}

    std::string Write(int table) {
        std::string text = Join({VariablesHeading, "1\n", WriteValue(table, {nullptr, "Saved"}), "\n"});
        if (text.size() > MaxVariablesBytes) {
            findings_.Fail({}, 0, {TooManyVariables});
        }
        return text;
    }

private:
    std::string Fail(const Place& place, std::string_view cause) {
        findings_.Fail(place, 0, {cause});
        return {};
    }

    std::string WriteValue(int index, const Place& place) {
        bytes_ += TextAt(L_, index).size();
        if (++values_ > MaxTableValues || bytes_ > MaxVariablesBytes) {
            return Fail(place, TooManyVariables);
        }
        const int type = IsEntityTable(L_, index) ? LUA_TUSERDATA : lua_type(L_, index);
        switch (type) {
        case LUA_TBOOLEAN: return lua_toboolean(L_, index) != 0 ? "true" : "false";
        case LUA_TNUMBER: return SpellNumber(L_, index);
        case LUA_TSTRING: return Literal(TextAt(L_, index));
        case LUA_TTABLE: return WriteTable(lua_absindex(L_, index), place);
        default:
            return Fail(place, Join({"a ", lua_typename(L_, type),
                                     " cannot be saved: only booleans, numbers, strings and tables of them."}));
        }
    }

    std::string WriteTable(int table, const Place& place) {
        const void* const address = lua_topointer(L_, table);
        if (Contains(open_, address)) {
            return Fail(place, "this table contains itself.");
        }
        if (open_.Size() == MaxTableDepth || lua_checkstack(L_, 4) == 0) {
            return Fail(place, TooDeep);
        }
        open_.Push(address);
        const StackMark mark(L_);
        std::vector<std::pair<SortedKey, std::string>> entries;
        for (lua_pushnil(L_); !findings_.error && lua_next(L_, table) != 0; lua_pop(L_, 1)) {
            const std::string key =
                IsDataTable(L_, -2) ? Fail(place, "a table cannot be saved as a key.") : WriteValue(-2, place);
            const std::string_view name = TextAt(L_, -2);
            const bool isIndex = lua_isinteger(L_, -2) != 0 && lua_tointeger(L_, -2) >= 0;
            const Place inner =
                isIndex ? place[static_cast<std::size_t>(lua_tointeger(L_, -2))] : place[name.empty() ? key : name];
            SortedKey sorted(L_, -2, IsIdentifier(name) ? std::string(name) : Join({"[", key, "]"}));
            entries.emplace_back(std::move(sorted), WriteValue(-1, inner));
        }
        open_.Pop();
        SortList(entries, [](const auto& a, const auto& b) { return a.first < b.first; });
        const std::string indent(2 * open_.Size(), ' ');
        std::string text = "{";
        for (const auto& [key, value] : entries) {
            text += Join({"\n  ", indent, key.text, " = ", value, ","});
        }
        return entries.empty() ? "{}" : Join({text, "\n", indent, "}"});
    }

    lua_State* L_;
    Findings& findings_;
    Buffer<const void*> open_{globalHeap};
    std::size_t values_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace troupe::detail::lua
