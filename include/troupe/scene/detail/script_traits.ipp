#pragma once

#include "script_traits.hpp"

#include "../../core/detail/report.hpp"
#include "script_type.hpp"

#include <cstdint>
#include <string>

namespace troupe::detail {

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void WarnOfSkippedScripts(ScriptType& type, const QuerySpec& spec) {
    if (type.warned) {
        return;
    }
    std::string needs;
    for (std::uint32_t term = 1; term < spec.shape.termCount; ++term) {
        if (spec.terms[term].role == Role::Required) {
            needs += Join({needs.empty() ? "" : ", ", DisplayName(*spec.terms[term].type->info)});
        }
    }
    type.warned = true;
    Warn({"a ", DisplayName(*type.pool.Type().info), " was not updated, because its entity lacks a component that ",
          "its hook requires (", needs, "). Add it, or take it by pointer."});
}

} // namespace troupe::detail
