#pragma once

#include "../config.hpp"
#include "../entity_id.hpp"

namespace troupe::detail {

[[noreturn]] void ReportOtherScene(const char* operation, EntityId id);

/// Returns the id. Misuse if it came from an `Entity` whose scene is not `host`, which is null for a registry alone.
TROUPE_DETAIL_INLINE EntityId OwnId(const char* operation, const WorldHost* const& host, const EntityId::Argument& id) {
    if (TROUPE_DETAIL_RARELY(ArgumentScene::Of(id) != nullptr && ArgumentScene::Of(id) != host)) {
        ReportOtherScene(operation, id);
    }
    return id;
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "own_id.ipp"
#endif
