#pragma once

#include "../../reflect.hpp"
#include "faults.hpp"

namespace troupe::box2d_detail {

template <class Collider>
void DescribeCommonFields(TypeBuilder<Collider> type) {
    constexpr bool HasInside = requires { &Collider::density; };
    type.Field("offset", &Collider::offset);
    if constexpr (HasInside) {
        type.Field("density", &Collider::density);
    }
    type.Field("friction", &Collider::friction).Field("restitution", &Collider::restitution);
    if constexpr (HasInside) {
        type.Field("sensor", &Collider::sensor);
    }
    type.Field("category", &Collider::category).Field("mask", &Collider::mask).Check([](const Collider& collider) {
        return FaultOf(collider);
    });
}

} // namespace troupe::box2d_detail
