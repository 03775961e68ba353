#pragma once

#include "../result.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE std::string DataError::ToString() const {
    std::string text = file;
    if (line != 0) {
        text += detail::Join({file.empty() ? "line " : ":", std::to_string(line)});
    }
    for (const std::string* part : {&place, &cause}) {
        text += detail::Join({text.empty() || part->empty() ? "" : ": ", *part});
    }
    return text;
}

} // namespace troupe
