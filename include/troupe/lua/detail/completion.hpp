#pragma once

#include "handles.hpp"
#include "link_api.hpp"
#include "members.hpp"
#include "runtime.hpp"
#include "spelling.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// The names that can come next in a line. Finding them runs none of a script's code.
namespace troupe::detail::lua {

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
            const TypeDescription* const member = TypeOfMember(*type, name);
            found = member != nullptr;
            type = found ? &Unwrapped(*member) : nullptr;
        } else if (found = MemberSearch(L, [&] { return !name.empty() && TextAt(L, -2) == name; }).All(); found) {
            const auto* const reference = HandleAt<Reference>(L, -1, runtime.referenceMeta);
            type = reference != nullptr ? reference->type : nullptr;
        }
    }
    if (found && type != nullptr) {
        for (const TypeDescription::Field& field : NamedPartsOf(*type)) {
            names.push_back(field.name);
        }
        for (const TypeDescription::Method& method : type->methods) {
            names.push_back(method.name);
        }
    } else if (found) {
        MemberSearch(L, [&] {
            return IsIdentifier(TextAt(L, -2)) && (names.emplace_back(TextAt(L, -2)), false);
        }).All();
    }
    return names;
}

} // namespace troupe::detail::lua
