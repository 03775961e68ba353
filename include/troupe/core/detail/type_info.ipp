#pragma once

#include "type_info.hpp"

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
    std::string name(type.name);
    for (const std::string_view noise :
         {"{anonymous}::", "(anonymous namespace)::", "`anonymous-namespace'::", "`anonymous namespace'::"}) {
        for (std::size_t at = name.find(noise); at != std::string::npos; at = name.find(noise)) {
            name.erase(at, noise.size());
        }
    }
    // MSVC says what kind each type is.
    for (const std::string_view kind : {"struct ", "class ", "union ", "enum "}) {
        for (std::size_t at = name.find(kind); at != std::string::npos; at = name.find(kind, at + 1)) {
            if (at == 0 || name[at - 1] == '<' || name[at - 1] == ',') {
                name.erase(at, kind.size());
            }
        }
    }
    return name;
}

} // namespace troupe::detail
