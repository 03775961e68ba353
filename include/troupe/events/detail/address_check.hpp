#pragma once

#include "../../core/detail/type_info.hpp"
#include "../../core/entity_id.hpp"

namespace troupe::detail {

/// Lets a scene hear of, or refuse, a subscription addressed to an entity.
struct AddressCheck {
    void (*call)(WorldHost* scene, const TypeInfo& event, EntityId id) = nullptr;
    WorldHost* scene = nullptr;
};

} // namespace troupe::detail
