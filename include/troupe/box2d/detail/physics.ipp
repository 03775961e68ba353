#pragma once

#include "../physics.hpp"

#include "simulation.hpp"

#include <optional>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE Physics::Physics(Scene& scene, box2d_detail::Adapter adapter, PhysicsOptions options)
    : simulation_(box2d_detail::Simulation::Begin(scene, std::move(adapter), std::move(options))) {}

TROUPE_DETAIL_ONCE Physics::~Physics() {
    simulation_->End();
}

TROUPE_DETAIL_ONCE PhysicsVector Physics::GetGravity() const noexcept {
    return simulation_->GetGravity();
}

TROUPE_DETAIL_ONCE Result<> Physics::SetGravity(PhysicsVector gravity) {
    return simulation_->SetGravity(gravity);
}

TROUPE_DETAIL_ONCE std::optional<RayHit> Physics::RayCast(PhysicsVector from, PhysicsVector to,
                                                          const RayFilter& filter) const {
    return simulation_->RayCast(from, to, filter);
}

TROUPE_DETAIL_ONCE void Physics::Sync() {
    simulation_->Sync();
}

TROUPE_DETAIL_ONCE Physics& box2d_detail::EmplacePhysics(Scene& scene, Adapter&& adapter, PhysicsOptions&& options) {
    return scene.GetRegistry().EmplaceResource<Physics>(scene, std::move(adapter), std::move(options));
}

} // namespace troupe
