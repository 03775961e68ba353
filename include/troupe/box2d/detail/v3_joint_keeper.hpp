#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 3

#include "body.hpp"
#include "geometry.hpp"
#include "joint_plan.hpp"
#include "v3_joints.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// The joints of one world, with what Box2D needs done for them in each step.
///
/// Box2D solves a joint that has an axis with the levers that it had as the step began. If those change much for the
/// inertia of its bodies, the solver diverges until it overflows. So for a step in which that may happen, such a body
/// is harder to turn, or cannot. A joint that is on its bodies, and is not being torn apart, is left as it is.
class JointKeeper {
public:
    void Tune(b2JointId joint, const JointPlan& plan) {
        TuneJoint(joint, plan);
        all_[b2StoreJointId(joint)] = {joint, b2Joint_GetBodyA(joint), b2Joint_GetBodyB(joint), plan};
    }

    void Forget(b2JointId joint) { all_.erase(b2StoreJointId(joint)); }

    void BeforeStep(float dt) {
        for (auto& [key, joint] : all_) {
            if (joint.plan.breakForce > 0 || joint.plan.breakTorque > 0) {
                joint.jerk = JerkOf(joint, dt);
            }
            if (joint.plan.kind == JointKind::Motor) { // Box2D does not turn the offset with its body
                b2MotorJoint_SetLinearOffset(joint.id,
                                             b2Body_GetWorldVector(joint.a, ToBox2d(PlaceOf(joint.plan.goal))));
            } else if (HasAxis(joint) && (b2Body_IsAwake(joint.a) || b2Body_IsAwake(joint.b))) {
                const float violence = ViolenceAt(joint.a, dt) + ViolenceAt(joint.b, dt);
                const float slid = b2Distance(AnchorB(joint), b2Body_GetWorldCenterOfMass(joint.a));
                Steady(joint, joint.a, joint.plan.site.anchorA, joint.plan.kind == JointKind::Distance ? 0 : slid,
                       violence);
                Steady(joint, joint.b, joint.plan.site.anchorB, 0, violence);
            }
        }
    }

    void AfterStep() {
        for (; !steadied_.empty(); steadied_.pop_back()) {
            b2Body_SetMassData(steadied_.back().first, steadied_.back().second);
        }
    }

    /// Box2D reports only the last sub-step, by which time a jerk is over.
    [[nodiscard]] Load GetLoad(b2JointId joint) const {
        const Load jerk = all_.at(b2StoreJointId(joint)).jerk;
        return {(std::max)(jerk.force, b2Length(b2Joint_GetConstraintForce(joint))),
                (std::max)(jerk.torque, std::abs(b2Joint_GetConstraintTorque(joint)))};
    }

private:
    struct Joint {
        b2JointId id;
        b2BodyId a;
        b2BodyId b;
        JointPlan plan;
        Load jerk{};
    };

    static bool HasAxis(const Joint& joint) noexcept {
        const JointKind kind = joint.plan.kind;
        return kind == JointKind::Distance || kind == JointKind::Prismatic || kind == JointKind::Wheel;
    }

    static b2Vec2 AnchorB(const Joint& joint) {
        return b2Body_GetWorldPoint(joint.b, ToBox2d(joint.plan.site.anchorB));
    }

    /// The load of stopping, within a step, whatever motion of its two bodies a joint forbids.
    static Load JerkOf(const Joint& joint, float dt) {
        const JointPlan& plan = joint.plan;
        if (plan.kind == JointKind::Motor || plan.kind == JointKind::Mouse) {
            return {};
        }
        const b2Vec2 onB = AnchorB(joint);
        const b2Vec2 onA = b2Body_GetWorldPoint(joint.a, ToBox2d(plan.site.anchorA));
        const bool isDistance = plan.kind == JointKind::Distance;
        b2Vec2 forbidden = b2Sub(b2Body_GetWorldPointVelocity(joint.b, onB),
                                 b2Body_GetWorldPointVelocity(joint.a, isDistance ? onA : onB));
        if (HasAxis(joint)) {
            const b2Vec2 axis =
                isDistance ? b2Normalize(b2Sub(onB, onA)) : b2Body_GetWorldVector(joint.a, ToBox2d(plan.site.axis));
            const float along = b2Dot(forbidden, axis);
            const float at = std::clamp(b2Dot(b2Sub(onB, onA), axis), plan.limits.lower, plan.limits.upper);
            const float allowed = isDistance || plan.site.limited
                                      ? std::clamp(along, (plan.limits.lower - at) / dt, (plan.limits.upper - at) / dt)
                                      : along;
            forbidden = isDistance ? b2MulSV(along - allowed, axis) : b2MulSub(forbidden, allowed, axis);
        }
        float yielding = 0;
        for (const auto& [body, point] : {std::pair(joint.a, isDistance ? onA : onB), std::pair(joint.b, onB)}) {
            const b2MassData mass = b2Body_GetMassData(body);
            const float arm = b2Cross(b2Sub(point, b2Body_GetWorldCenterOfMass(body)), b2Normalize(forbidden));
            yielding += (mass.mass > 0 ? 1 / mass.mass : 0) +
                        (mass.rotationalInertia > 0 ? arm * arm / mass.rotationalInertia : 0);
        }
        const bool holdsAngle =
            plan.kind == JointKind::Prismatic || (plan.kind == JointKind::Weld && plan.spring.frequency == 0);
        const float spin = holdsAngle ? b2Body_GetAngularVelocity(joint.b) - b2Body_GetAngularVelocity(joint.a) : 0;
        return {b2Length(forbidden) / yielding / dt,
                std::abs(spin) *
                    MassTogether(b2Body_GetRotationalInertia(joint.a), b2Body_GetRotationalInertia(joint.b)) / dt};
    }

    /// How far a joint may move its anchors in a step, in metres.
    static float ViolenceOf(const Joint& joint, float dt) {
        const JointPlan& plan = joint.plan;
        const b2Vec2 onB = AnchorB(joint);
        const b2Vec2 apart = b2Sub(b2Body_GetLocalPoint(joint.a, onB), ToBox2d(plan.site.anchorA));
        const auto beyondLimits = [&plan](float at) {
            return std::abs(at - std::clamp(at, plan.limits.lower, plan.limits.upper));
        };
        float error = b2Length(apart);
        if (plan.kind == JointKind::Motor || plan.kind == JointKind::Mouse) {
            error = b2Distance(apart, ToBox2d(PlaceOf(plan.goal)));
        } else if (plan.kind == JointKind::Distance) {
            error =
                beyondLimits(error) + (plan.spring.frequency > 0 ? Pull(plan, dt) * std::abs(error - plan.length) : 0);
        } else if (HasAxis(joint)) {
            const float along = b2Dot(apart, ToBox2d(plan.site.axis));
            error = std::abs(b2Cross(apart, ToBox2d(plan.site.axis))) + (plan.site.limited ? beyondLimits(along) : 0) +
                    Pull(plan, dt) * std::abs(along);
        }
        const float driven = plan.motor && plan.kind == JointKind::Prismatic ? std::abs(plan.motor->speed) : 0;
        constexpr float Falling = 10; // metres a second squared, which tells only in a long step
        return error + SwingOf(joint, joint.a, onB, dt) + SwingOf(joint, joint.b, onB, dt) +
               dt * (driven + Falling * dt) +
               dt * b2Distance(b2Body_GetWorldPointVelocity(joint.a, onB), b2Body_GetWorldPointVelocity(joint.b, onB));
    }

    /// How far a joint may move `point` in a step, by turning one of its bodies.
    static float SwingOf(const Joint& joint, b2BodyId body, b2Vec2 point, float dt) {
        const JointPlan& plan = joint.plan;
        const float inertia = b2Body_GetRotationalInertia(body);
        if (inertia <= 0) {
            return 0;
        }
        float turn = 0;
        if (plan.kind == JointKind::Weld || plan.kind == JointKind::Prismatic) {
            const float angle = b2RelativeAngle(b2Body_GetRotation(joint.b), b2Body_GetRotation(joint.a));
            turn = Narrow(std::abs(NearestTurn(Wide(angle - plan.site.angle), 0)));
        } else if (plan.motor) {
            turn = dt * (std::min)(std::abs(plan.motor->speed), dt * plan.motor->strength / inertia);
        }
        return turn * b2Distance(point, b2Body_GetWorldCenterOfMass(body));
    }

    /// The most of its stretch that a spring takes up in a step.
    static float Pull(const JointPlan& plan, float dt) noexcept {
        return (std::min)(1.0F, 2 * plan.spring.frequency * dt);
    }

    float ViolenceAt(b2BodyId body, float dt) {
        ids_.resize(static_cast<std::size_t>(b2Body_GetType(body) == b2_dynamicBody ? b2Body_GetJointCount(body) : 0));
        b2Body_GetJoints(body, ids_.data(), static_cast<int>(ids_.size()));
        float most = 0;
        for (const b2JointId id : ids_) {
            most = (std::max)(most, ViolenceOf(all_.at(b2StoreJointId(id)), dt));
        }
        return most;
    }

    void Steady(const Joint& joint, b2BodyId body, PhysicsVector anchor, float leastLever, float violence) {
        const float together = MassTogether(b2Body_GetMass(joint.a), b2Body_GetMass(joint.b));
        const b2MassData before = b2Body_GetMassData(body);
        const float lever = (std::max)(leastLever, b2Distance(ToBox2d(anchor), before.center));
        const float inertia = (std::max)(before.rotationalInertia, together * lever * lever / 4);
        const bool locks = 10 * together * violence * violence > inertia && lever > 0;
        if (before.rotationalInertia > 0 && (locks || inertia > before.rotationalInertia)) {
            steadied_.emplace_back(body, before);
            b2Body_SetMassData(body, {before.mass, before.center, locks ? 0 : inertia});
        }
    }

    std::map<std::uint64_t, Joint> all_;
    std::vector<std::pair<b2BodyId, b2MassData>> steadied_; ///< With the mass that each had.
    std::vector<b2JointId> ids_;                            ///< Kept for its memory.
};

} // namespace troupe::box2d_detail

#endif
