#pragma once

#include "../physics.hpp"

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR != 0 // or else its one error would be followed by many

#include "outlines.hpp"
#include "simulation.hpp"

#include <optional>
#include <utility>
#include <vector>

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
    return simulation_->Ask("RayCast", filter).RayCast(from, to);
}

TROUPE_DETAIL_ONCE std::vector<RayHit> Physics::RayCastAll(PhysicsVector from, PhysicsVector to,
                                                           const RayFilter& filter) const {
    return simulation_->Ask("RayCastAll", filter).RayCastAll(from, to);
}

TROUPE_DETAIL_ONCE std::optional<RayHit> Physics::ShapeCast(const physics_types::Probe& probe, const PhysicsPose& from,
                                                            PhysicsVector to, const RayFilter& filter) const {
    return simulation_->Ask("ShapeCast", filter).ShapeCast(probe, from, to);
}

TROUPE_DETAIL_ONCE std::vector<Entity> Physics::Overlap(const physics_types::Probe& probe, const PhysicsPose& pose,
                                                        const RayFilter& filter) const {
    return simulation_->Ask("Overlap", filter).Overlap(probe, pose);
}

TROUPE_DETAIL_ONCE std::optional<PhysicsPose> Physics::GetPose(Entity entity) const {
    return simulation_->GetPose(entity, false);
}

TROUPE_DETAIL_ONCE std::optional<PhysicsPose> Physics::GetInterpolatedPose(Entity entity) const {
    return simulation_->GetPose(entity, true);
}

TROUPE_DETAIL_ONCE std::vector<physics_types::Outline> Physics::GetOutlines(bool interpolated) const {
    const auto poseOf = [&](Entity entity) { return simulation_->GetPose(entity, interpolated); };
    return box2d_detail::OutlinesOf(simulation_->GetScene(), poseOf);
}

TROUPE_DETAIL_ONCE std::vector<physics_types::Outline> Physics::GetOutlinesOf(Entity entity, bool interpolated) const {
    const auto poseOf = [&](Entity any) { return simulation_->GetPose(any, interpolated); };
    return box2d_detail::OutlinesOf(simulation_->GetScene(), poseOf, entity);
}

TROUPE_DETAIL_ONCE void Physics::Sync() {
    simulation_->Sync();
}

TROUPE_DETAIL_ONCE Physics& box2d_detail::EmplacePhysics(Scene& scene, Adapter&& adapter, PhysicsOptions&& options) {
    return scene.GetRegistry().EmplaceResource<Physics>(scene, std::move(adapter), std::move(options));
}

} // namespace troupe

#endif
