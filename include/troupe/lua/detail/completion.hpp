#pragma once

#include "handles.hpp"
#include "hidden_methods.hpp"
#include "link_api.hpp"
#include "runtime.hpp"
#include "spelling.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// The names that can come next in a line. Finding them runs none of a script's code.
namespace troupe::detail::lua {

/// Calls `visit()` with each key and value of the value on top, and of the tables that it inherits from, on the stack.
/// It stops, leaving those there, when `visit` returns true.
template <class Visit>
bool ForEachMember(lua_State* L, const Visit& visit) {
    for (int depth = 0; depth < 16 && lua_checkstack(L, 8) != 0; ++depth) {
        const int holder = lua_gettop(L);
        for (lua_pushnil(L); lua_istable(L, holder) && lua_next(L, holder) != 0; lua_pop(L, 1)) {
            if (visit()) {
                return true;
            }
        }
        bool inherits = false;
        if (lua_getmetatable(L, holder) != 0) {
            for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
                if (inherits = TextAt(L, -2) == "__index" && IndexToTable(L); inherits) {
                    break;
                }
            }
        }
        if (!inherits) {
            break;
        }
    }
    return false;
}

/// Whether the text ends as `hero:Link("` does, where a kind of link is named.
inline bool OpensKind(std::string_view text) {
    if (text.empty() || (text.back() != '"' && text.back() != '\'')) {
        return false;
    }
    do {
        text.remove_suffix(1);
    } while (text.ends_with('(') || text.ends_with(' '));
    const auto endsWithOneOf = [text](std::span<const ApiFunction> functions) {
        bool found = false;
        for (const ApiFunction& function : functions) {
            found = found || text.ends_with(Join({":", function.name}));
        }
        return found;
    };
    return endsWithOneOf(EntityLinkFunctions()) || endsWithOneOf(SceneLinkFunctions());
}

/// `path` is like `guard.entity:`, or empty for the globals.
inline std::vector<std::string> MembersAfter(Runtime& runtime, std::string_view path) {
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    std::vector<std::string> names;
    const TypeDescription* type = nullptr;
    bool found = runtime.Protect([&](lua_State* in) { Vm::Push(in, runtime.globals.slot); });
    for (std::size_t end = path.find_first_of(".:"); found && end != path.npos; end = path.find_first_of(".:")) {
        const std::string_view name = path.substr(0, end);
        path.remove_prefix(end + 1);
        if (type != nullptr) {
            found = type->FindField(name) != nullptr;
            type = found ? type->FindField(name)->type : nullptr;
        } else if (found = ForEachMember(L, [&] { return !name.empty() && TextAt(L, -2) == name; }); found) {
            const auto* const reference = HandleAt<Reference>(L, -1, runtime.referenceMeta);
            type = reference != nullptr ? reference->type : nullptr;
        }
    }
    if (found && type != nullptr) {
        for (const TypeDescription::Field& field : type->fields) {
            names.push_back(field.name);
        }
    } else if (found) {
        ForEachMember(L, [&] { return IsIdentifier(TextAt(L, -2)) && (names.emplace_back(TextAt(L, -2)), false); });
    }
    return names;
}

} // namespace troupe::detail::lua
