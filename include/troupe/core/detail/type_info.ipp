#pragma once

#include "type_info.hpp"

#include "report.hpp"

#include <cstring>

namespace troupe::detail {

TROUPE_DETAIL_ONCE bool IsPortableName(std::string_view name) noexcept {
    for (const char* mark :
         {"{anonymous", "(anonymous", "`", "<lambda", "(lambda", "<unnamed", "(unnamed", ")::", "detail::PerModule<"}) {
        if (name.find(mark) != std::string_view::npos) {
            return false;
        }
    }
    return true;
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE std::string DisplayName(const TypeInfo& type) {
    // What compilers put before a name. MSVC also says what kind each type is.
    constexpr const char* noises[] = {"{anonymous}::",
                                      "(anonymous namespace)::",
                                      "`anonymous-namespace'::",
                                      "`anonymous namespace'::",
                                      "struct ",
                                      "class ",
                                      "union ",
                                      "enum "};
    std::string name;
    bool beginsWord = true;
    for (std::string_view rest = type.name; !rest.empty();) {
        std::size_t skipped = 0;
        for (const std::string_view noise : noises) {
            skipped = beginsWord && rest.substr(0, noise.size()) == noise ? noise.size() : skipped;
        }
        if (skipped == 0) {
            name += rest.substr(0, 1);
            beginsWord = std::strchr("<,:( ", rest[0]) != nullptr;
        }
        rest = rest.substr(skipped == 0 ? 1 : skipped);
    }
    return name;
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE std::string Spell(const char* operation, const TypeInfo* type) {
    return type != nullptr ? Join({operation, "<", DisplayName(*type), ">"}) : Join({operation});
}

} // namespace troupe::detail
