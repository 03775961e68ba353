#pragma once

#include "own_id.hpp"

#include "report.hpp"

#include <cstdio>

namespace troupe::detail {

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void ReportOtherScene(const char* operation, EntityId id) {
    char index[16];
    (void)std::snprintf(index, sizeof index, "%lu", static_cast<unsigned long>(id.GetIndex()));
    Misuse({operation, ": entity ", index, " is in another scene, and its id would name a stranger here. ",
            "Use the registry or the events of its own GetScene()."});
}

} // namespace troupe::detail
