#pragma once

#include "body.hpp"
#include "joint_plan.hpp"

namespace troupe::box2d_detail {

/// Fills in the part of a joint's definition that means the same in both versions of Box2D.
template <class Definition>
void SetSite(Definition& definition, const JointSite& site) noexcept {
    definition.collideConnected = site.collide;
    if constexpr (requires { definition.localAnchorA; }) {
        definition.localAnchorA = ToBox2d(site.anchorA);
        definition.localAnchorB = ToBox2d(site.anchorB);
    }
    if constexpr (requires { definition.localAxisA; }) {
        definition.localAxisA = ToBox2d(site.axis);
    }
}

} // namespace troupe::box2d_detail
