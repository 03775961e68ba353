#pragma once

#include "../lua_options.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "../../core/result.hpp"

#include <string>

namespace troupe {

TROUPE_DETAIL_ONCE std::string LuaError::ToString() const {
    std::string text = DataError{file, line, "", message}.ToString();
    if (!script.empty()) {
        text += detail::Join({"\n", script, " has stopped on entity ", std::to_string(entity.GetIndex()),
                              entityName.empty() ? "" : " (" + detail::Quote(entityName) + ")", "."});
    }
    return traceback.empty() ? text : detail::Join({text, "\n", traceback});
}

} // namespace troupe
