#pragma once

#include "../../core/detail/report.hpp"
#include "../../scene.hpp"
#include "../data_value.hpp"
#include "data_editing.hpp"
#include "raw_value.hpp"

#include <string>
#include <string_view>

namespace troupe::detail {

/// For the data that a scene's resource, or with `owner` one of its living entities, is about to be given.
inline void RequireOwnEntities(const char* operation, const Scene& scene, EntityId owner, std::string_view name,
                               const DataValue& fields) {
    detail::ForEachEntityIn(fields, [&](const DataValue& reference) {
        if (const WorldHost* const host = SceneOfEntityIn(reference); host != nullptr && host != HostOf(scene)) {
            Misuse({operation, ": the ", name,
                    owner ? " for " + WorldOf(scene.GetRegistry()).checks.Describe(owner) : "",
                    " refers to an entity of another scene, whose id would name a stranger here. ",
                    "Data can refer only to entities of its own scene."});
        }
    });
}

inline void RequireOwnEntities(const char* operation, Entity owner, std::string_view name, const DataValue& fields) {
    RequireOwnEntities(operation, owner.GetScene(), owner, name, fields);
}

} // namespace troupe::detail
