#pragma once

#include "../../core/detail/loan.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/entity_id.hpp"

namespace troupe::detail {

/// Lets a scene hear of, or refuse, a subscription addressed to an entity; and check the object of a member
/// function that is subscribed.
struct AddressCheck {
    void (*call)(WorldHost* scene, const TypeInfo& event, EntityId id) = nullptr;
    void (*lend)(WorldHost* scene, const Loan& loan, EntityId id) = nullptr;
    WorldHost* scene = nullptr;
};

} // namespace troupe::detail
