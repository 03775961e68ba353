#pragma once

#include "../../scene.hpp"
#include "../joints.hpp"
#include "assembly.hpp"
#include "body.hpp"
#include "joint_faults.hpp"
#include "joint_plan.hpp"
#include "member.hpp"
#include "type_lists.hpp"

#include <cmath>
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Keeps one of Box2D's joints for each joint component whose two entities are in the simulation.
/// Invariant: a joint is released before either entity leaves its body.
class JointTable {
public:
    JointTable(Scene& scene, Assembly& assembly, Members& members) noexcept
        : scene_(scene), assembly_(assembly), members_(members) {}

    /// What `Follow` has found.
    struct Outcome {
        Fault fault;
        bool isWaiting = false; ///< A joint is not in the world, and may join it with no change to its own entity.
    };

    /// Brings a member's joints into line with its components.
    Outcome Follow(Member& member) {
        Outcome outcome;
        JointTypes::Each([&]<class T>(std::size_t kind) {
            const Key key{member.id, kind};
            T* const component = scene_.GetRegistry().TryGet<T>(member.id);
            if (component == nullptr) {
                return Drop(key);
            }
            const Entity other = OtherOf(*component);
            Joint& joint = Enter(key, other.GetId() && other == scene_.GetEntity(other.GetId()) ? other : Entity());
            const std::string_view cause = Connect(joint, key, member.part, *component);
            outcome.fault = outcome.fault || cause.empty() ? outcome.fault : Fault{JointNames[kind], cause};
            outcome.isWaiting = outcome.isWaiting || !joint.handle;
        });
        return outcome;
    }

    /// Forgets the joints that an entity has.
    void DropAll(EntityId id) {
        for (std::size_t kind = 0; kind < JointTypes::Count && !joints_.empty(); ++kind) {
            Drop({id, kind});
        }
    }

    /// Takes the joints at either end of an entity out of the world, until their entities are followed again.
    void Release(EntityId id) {
        EachAt(id, [this](const Key& key, Joint& joint) {
            Unmake(key, joint);
            unsettled.push_back(key.first);
        });
    }

    /// Has the joints at either end of an entity tuned again, and their bodies woken, since it has been moved or
    /// weighed anew.
    void Disturb(EntityId id) {
        EachAt(id, [this](const Key& key, Joint& joint) {
            joint.isTuned = false;
            unsettled.push_back(key.first);
        });
    }

    /// After a step.
    void Break() {
        for (const Key& key : breakable_) {
            const Joint& joint = joints_.at(key);
            const auto exceeds = [](float load, float limit) { return limit > 0 && load > limit; };
            const Load load = joint.handle ? assembly_.GetWorld().GetLoad(*joint.handle) : Load();
            if (exceeds(load.force, joint.plan.breakForce) || exceeds(load.torque, joint.plan.breakTorque)) {
                broken_.push_back(key);
                scene_.GetEvents().Enqueue(
                    key.first, JointBreak{joint.plan.kind, scene_.GetEntity(joint.other), load.force, load.torque});
            }
        }
        for (const Key& key : broken_) {
            Drop(key);
            ended_.push_back(key);
        }
        broken_.clear();
    }

    /// Removes the components of the joints that are over. The game's observers may run.
    void RemoveEnded() {
        while (!ended_.empty()) {
            const Key key = ended_.front();
            ended_.pop_front();
            JointTypes::Each([&]<class T>(std::size_t kind) {
                if (kind == key.second) {
                    scene_.GetRegistry().Remove<T>(key.first);
                }
            });
        }
    }

    /// Puts the joints into a world that has been made anew.
    void Rebuild() {
        for (auto& [key, joint] : joints_) {
            if (joint.handle) {
                joint.handle = assembly_.GetWorld().Create(joint.plan, joint.a, *joint.b);
                assembly_.GetWorld().Tune(*joint.handle, joint.plan);
            }
        }
    }

    /// Takes the joints of members that have been restored from their components, and writes nothing. They are tuned
    /// again by the next step, which wakes their bodies: the components may have been edited as the bodies slept.
    void Restore() {
        isRestoring_ = true;
        members_.Each([this](Member& member) {
            if (JointTypes::AnyOn(scene_.GetEntity(member.id))) {
                Follow(member);
            }
        });
        isRestoring_ = false;
    }

    /// For when the world and the members have gone.
    void Clear() {
        joints_.clear();
        byOther_.clear();
        breakable_.clear();
        ended_.clear();
        unsettled.clear();
    }

    /// The entities whose joints must be followed again.
    std::vector<EntityId> unsettled;

private:
    using Key = std::pair<EntityId, std::size_t>; ///< The entity that has it, and its place in `JointTypes`.

    struct Joint {
        EntityId other;
        Body* a = nullptr; ///< Null for the world.
        Body* b = nullptr;
        JointPlan plan;
        std::optional<JointHandle> handle;
        bool isTuned = false;
    };

    /// Whether an anchor is so far from a body, for its size, that the solver would diverge until it overflows. That
    /// comes sooner in a joint that has an axis.
    template <class T>
    static bool IsTooFar(const Body* body, PhysicsVector anchor) noexcept {
        constexpr double Longest = OneOf<T, DistanceJoint, PrismaticJoint, WheelJoint> ? 20 : 300; // radii of gyration
        const Mass mass = body != nullptr ? body->mass : Mass();
        return mass.inertia > 0 && Length(anchor - mass.centre) > Longest * std::sqrt(mass.inertia / mass.mass);
    }

    template <class Visit>
    void EachAt(EntityId id, const Visit& visit) {
        for (auto at = joints_.lower_bound({id, 0}); at != joints_.end() && at->first.first == id; ++at) {
            visit(at->first, at->second);
        }
        for (auto at = byOther_.lower_bound({id, {}}); at != byOther_.end() && at->first == id; ++at) {
            visit(at->second, joints_.at(at->second));
        }
    }

    Joint& Enter(const Key& key, EntityId other) {
        if (const auto found = joints_.find(key); found != joints_.end() && found->second.other != other) {
            Drop(key);
        }
        Joint& joint = joints_[key];
        joint.other = other;
        byOther_.insert({other, key});
        return joint;
    }

    void Drop(const Key& key) {
        if (const auto found = joints_.find(key); found != joints_.end()) {
            Unmake(key, found->second);
            byOther_.erase({found->second.other, key});
            joints_.erase(found);
        }
    }

    void Unmake(const Key& key, Joint& joint) {
        if (const std::optional<JointHandle> handle = std::exchange(joint.handle, std::nullopt)) {
            assembly_.GetWorld().Destroy(*handle);
            assembly_.NoteChange();
            breakable_.erase(key);
        }
    }

    /// Makes, tunes or unmakes a joint, and returns what is wrong with it.
    template <class T>
    std::string_view Connect(Joint& joint, const Key& key, const Part& own, T& component) {
        const auto rest = [&](std::string_view cause) {
            Unmake(key, joint);
            return cause;
        };
        const Entity other = OtherOf(component);
        if (other.GetId() != joint.other) {
            return rest("other is in another scene.");
        }
        if (joint.other && !other.IsAlive()) {
            if (!isRestoring_) {
                ended_.push_back(key);
            }
            return rest("");
        }
        if (const std::string_view cause = FaultOf(component); !cause.empty()) {
            return rest(cause);
        }
        if (IsToWorld(component) == static_cast<bool>(joint.other)) {
            return rest("set either other or toWorld. A copy or a file that leaves other out makes it null.");
        }
        const Member* const partner = members_.Find(joint.other);
        if (partner == nullptr && other.IsEnabled()) {
            return rest("other has no body. Give it a RigidBody or a collider, or set toWorld in its place.");
        }
        const Part world;
        const Part& theirs = partner != nullptr ? partner->part : world;
        if (own.body == nullptr || (joint.other && theirs.body == nullptr)) {
            return rest("");
        }
        if (own.body == theirs.body) {
            return rest("other is part of the same body. A joint needs two.");
        }
        if (!own.body->IsDynamic() && (theirs.body == nullptr || !theirs.body->IsDynamic())) {
            const auto isRigid = [this](const Body* body) {
                return body != nullptr && scene_.GetRegistry().Has<RigidBody>(body->id);
            };
            return rest(
                isRigid(own.body) || isRigid(theirs.body)
                    ? ""
                    : "neither end has a RigidBody. A joint is part of a parent's body only with followHierarchy.");
        }
        T filled = component;
        if (FillIn(filled, PoseOf(own), PoseOf(theirs)) && isRestoring_) {
            return rest("");
        }
        JointPlan plan = PlanOf(filled, static_cast<JointKind>(key.second), own.placement, theirs.placement);
        plan.site.weights = {own.body->mass.mass, own.body->mass.inertia,
                             theirs.body != nullptr ? theirs.body->mass.mass : 0,
                             theirs.body != nullptr ? theirs.body->mass.inertia : 0};
        if (IsTooFar<T>(own.body, plan.site.anchorB) || IsTooFar<T>(theirs.body, plan.site.anchorA)) {
            return rest("an anchor is too far from a body that can turn, for its size. Bring it closer, or hang the "
                        "body on a DistanceJoint from a point on it.");
        }
        if (const std::string_view cause = FaultOf(filled); !cause.empty()) {
            return rest(cause);
        }
        component = filled;
        Make(joint, key, plan, theirs.body, *own.body);
        return "";
    }

    static PhysicsPose PoseOf(const Part& part) noexcept {
        return part.body != nullptr ? Combine(part.body->pose, part.placement) : PhysicsPose();
    }

    void Make(Joint& joint, const Key& key, const JointPlan& plan, Body* a, Body& b) {
        if (joint.handle && joint.isTuned && plan == joint.plan) {
            return;
        }
        if (plan.site != joint.plan.site) {
            Unmake(key, joint);
        }
        World& world = assembly_.GetWorld();
        const JointHandle handle = joint.handle ? *joint.handle : world.Create(plan, a, b);
        world.Tune(handle, plan);
        joint = {joint.other, a, &b, plan, handle, !isRestoring_};
        if (plan.breakForce > 0 || plan.breakTorque > 0) {
            breakable_.insert(key);
        } else {
            breakable_.erase(key);
        }
        World::SetAwake(b, true);
        if (a != nullptr) {
            World::SetAwake(*a, true);
        }
        assembly_.NoteChange();
    }

    Scene& scene_;
    Assembly& assembly_;
    Members& members_;
    std::map<Key, Joint> joints_;
    std::set<std::pair<EntityId, Key>> byOther_;
    std::set<Key> breakable_; ///< Those in the world that have a limit.
    std::vector<Key> broken_; ///< Kept for its memory.
    std::deque<Key> ended_;
    bool isRestoring_ = false;
};

} // namespace troupe::box2d_detail
