#pragma once

#include "type_info.hpp"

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
    for (std::string_view rest = type.name; !rest.empty();) {
        std::size_t skipped = 0;
        for (const std::string_view noise : noises) {
            skipped = rest.substr(0, noise.size()) == noise ? noise.size() : skipped;
        }
        // Noise is looked for only where a word begins.
        std::size_t end = skipped;
        while (skipped == 0 && end < rest.size() && std::strchr("<,:( ", rest[end++]) == nullptr) {
        }
        name += rest.substr(skipped, end - skipped);
        rest = rest.substr(end);
    }
    return name;
}

} // namespace troupe::detail
