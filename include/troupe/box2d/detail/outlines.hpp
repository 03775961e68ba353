#pragma once

#include "../../scene.hpp"
#include "../outline.hpp"
#include "colliders.hpp"
#include "faults.hpp"
#include "hull.hpp"
#include "joint_faults.hpp"
#include "joint_plan.hpp"
#include "polygon.hpp"
#include "type_lists.hpp"

#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <vector>

namespace troupe::box2d_detail {

inline std::vector<Vec> RimOf(const Hull& shape) {
    constexpr int StepsInHalfTurn = 16;
    if (shape.count > 2) {
        return {shape.Points().begin(), shape.Points().end()};
    }
    std::vector<Vec> rim;
    for (std::size_t end = 0; end < 2; ++end) {
        const Vec side = shape.count == 2 ? shape.Normal(end) : Vec(end == 0 ? 1 : -1, 0);
        for (int step = 0; step < StepsInHalfTurn + (shape.count == 2 ? 1 : 0); ++step) {
            const double angle = std::numbers::pi * step / StepsInHalfTurn;
            rim.push_back(shape.After(end % shape.count) +
                          shape.radius * Frame({}, side).Turn({std::cos(angle), std::sin(angle)}));
        }
    }
    return rim;
}

template <class Collider>
Outline OutlineOf(Entity entity, const Collider& collider, const PhysicsPose& pose) {
    Outline outline{entity, entity.HasComponent<OneWayPlatform>() ? OutlineKind::OneWay : OutlineKind::Solid, {}, true};
    if constexpr (requires { collider.sensor; }) {
        outline.kind = collider.sensor ? OutlineKind::Sensor : outline.kind;
    } else {
        outline.closed = collider.loop;
    }
    const Frame frame(pose);
    if constexpr (requires { collider.points; }) {
        for (const Vec point : DistinctPoints(collider.points, outline.closed)) {
            outline.points.push_back(Narrow(frame.Apply(point + collider.offset)));
        }
    } else {
        for (const Vec point : RimOf(HullOf(collider))) {
            outline.points.push_back(Narrow(frame.Apply(point)));
        }
    }
    return outline;
}

template <AnyJoint Joint>
Outline OutlineOf(Entity entity, Joint joint, const PhysicsPose& own, const PhysicsPose& other) {
    FillIn(joint, own, other);
    const JointPlan plan = PlanOf(joint, {}, own, other); // as if both were parts of one body at the origin
    Outline outline{entity, OutlineKind::Joint, {PlaceOf(own), plan.site.anchorB, plan.site.anchorA}};
    if constexpr (OneOf<Joint, MouseJoint>) {
        outline.points[2] = joint.target;
    } else if constexpr (OneOf<Joint, MotorJoint>) {
        outline.points = {PlaceOf(own), Narrow(Frame(other).Apply(joint.offset.value_or(PhysicsVector())))};
    }
    if (OtherOf(joint)) {
        outline.points.push_back(PlaceOf(other));
    }
    return outline;
}

/// `poseOf(entity)` returns an optional pose. With `only`, they are that entity's.
template <class PoseOf>
std::vector<Outline> OutlinesOf(const Scene& scene, const PoseOf& poseOf, std::optional<Entity> only = {}) {
    std::vector<Outline> outlines;
    const auto soundPoseOf = [&](Entity entity) {
        const std::optional<PhysicsPose> pose =
            entity == scene.GetEntity(entity.GetId()) ? poseOf(entity) : std::nullopt;
        return pose && FaultOf(*pose).empty() ? pose : std::nullopt;
    };
    decltype(Both(ColliderTypes(), JointTypes()))::Each([&]<class T>(std::size_t /*kind*/) {
        const auto add = [&](Entity entity, const T& component) {
            const std::optional<PhysicsPose> pose = FaultOf(component).empty() ? soundPoseOf(entity) : std::nullopt;
            if constexpr (AnyJoint<T>) {
                const Entity other = OtherOf(component);
                const std::optional<PhysicsPose> otherPose = IsToWorld(component) ? PhysicsPose() : soundPoseOf(other);
                if (pose && otherPose) {
                    outlines.push_back(OutlineOf(entity, component, *pose, *otherPose));
                }
            } else if (pose) {
                outlines.push_back(OutlineOf(entity, component, *pose));
            }
        };
        if (!only) {
            scene.Each(add);
        } else if (const T* const component = only->IsEnabled() ? only->TryGetComponent<const T>() : nullptr) {
            add(*only, *component);
        }
    });
    return outlines;
}

} // namespace troupe::box2d_detail
