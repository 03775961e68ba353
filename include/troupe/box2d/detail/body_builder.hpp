#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "assembly.hpp"
#include "body.hpp"
#include "colliders.hpp"
#include "faults.hpp"
#include "joint_table.hpp"
#include "member.hpp"
#include "physics_state.hpp"
#include "transforms.hpp"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Brings one member's body and shapes into line with its components, or with a saved state.
class BodyBuilder {
public:
    BodyBuilder(Assembly& assembly, Members& members, JointTable& joints) noexcept
        : assembly_(assembly), members_(members), joints_(joints) {}

    /// The member whose body this one joins must have been followed first. It changes nothing if nothing has changed.
    void Follow(Member& member, Entity entity, const Site& site) {
        Colliders colliders = Colliders::Of(entity);
        const RigidBody* const rigid = entity.TryGetComponent<RigidBody>();
        const PhysicsPose pose = site.pose.value_or(PhysicsPose());
        const PhysicsPose placement = site.owner ? pose : PhysicsPose();
        Part& part = member.part;
        const bool isSame = part.body != nullptr && placement == part.placement && AreSame(colliders, part.colliders);
        Member* const owner = site.owner ? members_.Find(site.owner) : &member;
        const RigidBody* const ruling = site.owner ? site.owner.TryGetComponent<RigidBody>() : rigid;

        member.fault = FaultOf(site, rigid, colliders, isSame, ruling != nullptr && ruling->type == BodyType::Dynamic);
        std::vector<Cutting> cuttings;
        if (!member.fault && !isSame) {
            cuttings = Cut(colliders, placement);
            member.fault = Assembly::IsWithinReach(cuttings)
                               ? Fault()
                               : Fault{"colliders", "with Box2D 3 they must be within 25,000 metres of their body."};
        }
        if (member.fault || owner == nullptr || (owner != &member && !owner->body)) {
            return Leave(member);
        }
        if (owner == &member) {
            Place(member, rigid, pose);
        } else if (part.body != nullptr && part.body->member != owner) {
            Leave(member);
        }
        const bool joins = part.body == nullptr;
        const bool anew = std::exchange(member.interrupted, false);
        if (joins && owner->body) {
            Assembly::Join(part, *owner->body);
        }
        if (joins || anew || !isSame) {
            part.colliders = std::move(colliders);
            part.placement = placement;
            assembly_.Fit(part, isSame ? Cut(part.colliders, placement) : cuttings, anew);
        }
    }

    /// Takes a member out of the simulation, with any whose colliders are part of its body.
    void Leave(Member& member) {
        if (member.body) {
            for (const Part* const part : member.body->parts) {
                joints_.Release(part->id);
            }
            assembly_.Remove(*member.body);
            member.body.reset();
        } else if (member.part.body != nullptr) {
            joints_.Release(member.id);
            assembly_.Detach(member.part);
        }
    }

    /// It leaves out the settings, which are given again before the next step.
    static BodyState GetState(const Member& member) {
        BodyState state{member.id, member.started, member.reported, {}};
        if (const Body* const body = member.part.body) {
            SimulatedState& simulated = state.simulated.emplace();
            simulated.colliders = member.part.colliders;
            simulated.owner = body->id != member.id ? std::optional(body->id) : std::nullopt;
            simulated.pose = simulated.owner ? member.part.placement : body->pose;
            if (!simulated.owner) {
                simulated.type = body->type;
                simulated.fixedRotation = body->fixedRotation;
                simulated.previous = body->previous != body->pose ? std::optional(body->previous) : std::nullopt;
                simulated.seen = member.seen;
                simulated.velocity = body->motion.velocity;
                simulated.angularVelocity = body->motion.angularVelocity;
                simulated.gravityScale = body->motion.gravityScale;
                simulated.asleep = body->type != BodyType::Static && !World::IsAwake(*body);
            }
        }
        return state;
    }

    /// Fills in a new member's records, and does not tell Box2D. Any owner must have been given its state first.
    void SetState(Member& member, const SimulatedState& state) {
        Part& part = member.part;
        part.colliders = state.colliders;
        part.placement = state.owner ? state.pose : PhysicsPose();
        const std::vector<Cutting> cuttings = Cut(part.colliders, part.placement);
        if (!Assembly::IsWithinReach(cuttings)) {
            return; // it was saved with another Box2D, and the next step reports it
        }
        if (!state.owner) {
            Body& body = NewBody(member, state.type, state.fixedRotation, state.pose);
            body.previous = state.previous.value_or(state.pose);
            body.motion = {state.velocity, state.angularVelocity, state.gravityScale};
            member.seen = state.seen;
        }
        if (Member* const owner = members_.Find(state.owner.value_or(member.id)); owner != nullptr && owner->body) {
            Assembly::Join(part, *owner->body);
            Assembly::Describe(part, cuttings);
        }
    }

private:
    /// A NaN must not be taken for the number that it has replaced, even with -ffast-math.
    static bool AreSame(const Colliders& now, const Colliders& before) {
        bool sound = true;
        now.Each([&sound]<class T>(const T& collider, std::size_t /*kind*/) {
            if constexpr (OneOf<T, PolygonCollider, ChainCollider>) {
                sound = sound && LineFaultOf(collider).empty();
            } else {
                sound = sound && box2d_detail::FaultOf(collider).empty();
            }
        });
        return sound && now == before;
    }

    static Fault FaultOf(const Site& site, const RigidBody* rigid, const Colliders& colliders, bool areChecked,
                         bool isDynamic) {
        Fault fault{"transform", TransformFaultOf(site)};
        const auto consider = [&fault](std::string_view part, const auto& value) {
            fault = fault ? fault : Fault{part, box2d_detail::FaultOf(value)};
        };
        if (rigid != nullptr) {
            consider("RigidBody", *rigid);
        }
        colliders.Each([&]<class T>(const T& collider, std::size_t kind) {
            if (!areChecked) {
                consider(ColliderNames[kind], collider);
            }
            if (!fault && isDynamic && OneOf<T, ChainCollider>) {
                fault = {ColliderNames[kind],
                         "a chain has no inside, so its body cannot be dynamic. Use a PolygonCollider."};
            }
        });
        if (colliders.oneWay) {
            consider("OneWayPlatform", *colliders.oneWay);
        }
        return fault;
    }

    static std::string_view TransformFaultOf(const Site& site) noexcept {
        if (!site.pose) {
            return "there is none. Add the component that AddPhysics was given.";
        }
        if (site.depth > Transforms::Deepest) {
            return "the entity may have at most 64 ancestors.";
        }
        if (const std::string_view cause = box2d_detail::FaultOf(*site.pose); !cause.empty()) {
            return cause;
        }
        if (site.owner) {
            return IsWithin(PlaceOf(*site.pose), LargestSize)
                       ? ""
                       : "it must be within 10,000 metres of the body that it is part of.";
        }
        return IsWithin(PlaceOf(*site.pose), World::BodyReach)
                   ? ""
                   : "with Box2D 3, x and y must be within 50,000 metres of zero.";
    }

    static Body& NewBody(Member& member, BodyType type, bool fixedRotation, const PhysicsPose& pose) {
        member.body = Body();
        Body& body = *member.body;
        body.id = member.id;
        body.member = &member;
        body.type = type;
        body.fixedRotation = fixedRotation;
        body.pose = body.previous = pose;
        return body;
    }

    /// Its joints wake their other ends. After a large turn they are made again, since Box2D 2.4 counts whole turns.
    void Teleport(Body& body, const PhysicsPose& goal) {
        for (const Part* const part : body.parts) {
            if (std::abs(goal.angle - body.pose.angle) > 3) {
                joints_.Release(part->id);
            } else {
                joints_.Disturb(part->id);
            }
        }
        assembly_.Teleport(body, goal);
    }

    /// Gives a member a body of its own, at `pose`.
    void Place(Member& member, const RigidBody* rigid, const PhysicsPose& pose) {
        const BodyType type = rigid != nullptr ? rigid->type : BodyType::Static;
        const bool fixedRotation = rigid != nullptr && rigid->fixedRotation;
        const PhysicsPose seen = std::exchange(member.seen, pose);
        PhysicsPose goal = pose;
        if (member.body) {
            // What the game has left alone is taken from the body, since the transform may hold it less exactly.
            goal = Overridden(member.body->pose, seen, pose);
            if (member.body->type == type && member.body->fixedRotation == fixedRotation) {
                if (pose != seen) {
                    Teleport(*member.body, goal);
                }
                return;
            }
        }
        Leave(member);
        assembly_.Add(NewBody(member, type, fixedRotation, goal));
    }

    Assembly& assembly_;
    Members& members_;
    JointTable& joints_;
};

} // namespace troupe::box2d_detail
