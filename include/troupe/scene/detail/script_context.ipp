#pragma once

#include "script_context.hpp"

#include "../../core/detail/report.hpp"

namespace troupe::detail {

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void ReportUnattached(const char* operation, const TypeInfo* type) {
    Misuse({Spell(operation, type), ": this script is not on an entity: its constructor is still running, or it ",
            "was not made by AddScript. Do this in OnCreate."});
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void ReportMissingFor(const ScriptLink& link, const TypeInfo& type) {
    const World& world = SceneOf(link, "GetComponent", &type).GetWorld();
    world.checks.ReportMissing("GetComponent", type, world.entities.IdAt(link.Index()));
}

} // namespace troupe::detail
