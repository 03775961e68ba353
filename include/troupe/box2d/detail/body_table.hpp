#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "assembly.hpp"
#include "body_builder.hpp"
#include "contact_ledger.hpp"
#include "joint_table.hpp"
#include "lookout.hpp"
#include "member.hpp"
#include "motion.hpp"
#include "physics_state.hpp"
#include "roster.hpp"
#include "transforms.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Keeps the simulation in line with the scene, and the scene with the simulation. Beyond the lookout's comparisons,
/// it works only on what has changed or moved, and in the order of the entities' indexes.
class BodyTable {
public:
    struct Report {
        Entity entity;
        DataError error;
    };

    BodyTable(Scene& scene, const Transforms& transforms, Assembly& assembly, ContactLedger& ledger)
        : scene_(scene), transforms_(transforms), assembly_(assembly), joints_(scene, assembly, members_),
          builder_(assembly, members_, joints_), lookout_(scene, transforms), roster_(scene, members_, ledger) {}

    [[nodiscard]] Members& GetMembers() noexcept { return members_; }
    [[nodiscard]] JointTable& GetJoints() noexcept { return joints_; }
    [[nodiscard]] Roster& GetRoster() noexcept { return roster_; }

    /// As a tick begins, just after the scene has started its waiting scripts. New entities join, so that queries see
    /// them, but nothing is reported, since a script may yet complete one.
    void BeginTick() {
        roster_.InterruptBare();
        turns_.assign(roster_.pending.begin(), roster_.pending.end());
        Admit();
        std::erase_if(following_, [](Member* member) { return std::exchange(member->started, true); });
        FollowBodies();
    }

    /// Brings every body and joint into line with its components.
    void Sync() {
        turns_.assign(roster_.pending.begin(), roster_.pending.end());
        lookout_.Scan(turns_);
        AddDescendants();
        Admit();
        FollowBodies();
        for (const EntityId id : std::exchange(joints_.unsettled, {})) {
            if (Member* const member = members_.Find(id)) {
                following_.push_back(member);
            }
        }
        const auto before = [](const Member* a, const Member* b) { return a->id < b->id; };
        std::sort(following_.begin(), following_.end(), before);
        following_.erase(std::unique(following_.begin(), following_.end()), following_.end());
        roster_.pending.clear();
        for (Member* const member : following_) {
            Finish(*member);
        }
    }

    /// After `Sync`. Hands over velocities, and uses up forces.
    void Drive(float dt) {
        lookout_.EachDriven([dt](Member& member, RigidBody& wanted) {
            if (member.body && member.body->type != BodyType::Static) {
                box2d_detail::Drive(*member.body, wanted, dt);
            }
            wanted.force = wanted.impulse = {};
            wanted.torque = wanted.angularImpulse = 0;
        });
    }

    /// After the step, stops each body whose numbers have overflowed where it was, and returns whether there was any.
    bool StopOverflowed(std::vector<Moved>& moved) {
        bool any = false;
        for (Moved& now : moved) {
            if (!IsWithin(PlaceOf(now.pose), 4 * WorldReach) || !IsWithin(now.pose.angle, 2e9F) ||
                !IsWithin(now.velocity, FLT_MAX) || !IsWithin(now.angularVelocity, FLT_MAX)) {
                now = {now.body, now.body->pose, {}, 0, true};
                now.body->bounces.clear();
                AddReport(now.body->id, {"RigidBody", "its joints pull so hard that the numbers overflowed, so it was "
                                                      "stopped. Make them agree, or make the masses more alike."});
                any = true;
            }
            // `Drive` takes no more, so a restored body would otherwise differ.
            now.velocity = {Capped(Wide(now.velocity.x)), Capped(Wide(now.velocity.y))};
            now.angularVelocity = Capped(Wide(now.angularVelocity));
        }
        return any;
    }

    /// After the step.
    void WriteBack(const std::vector<Moved>& moved) {
        for (const Moved& now : moved) {
            Body& body = *now.body;
            Member& member = *body.member;
            body.previous = now.awake ? body.pose : now.pose;
            body.pose = now.pose;
            body.motion = {now.velocity, now.angularVelocity, body.motion.gravityScale};
            lookout_.WriteVelocity(member, body.motion);
            if (member.nesting == 0) {
                lookout_.WritePose(member, body.pose);
            } else {
                member.hasMoved = true;
            }
            if (!IsWithin(PlaceOf(body.pose), World::BodyReach) || !IsWithin(body.pose.angle, 1e9F)) {
                roster_.pending.insert(member.id);
            }
        }
        for (const auto& [order, member] : nested_) { // one that stays still must be written if its parent has moved
            if (member->body && (std::exchange(member->hasMoved, false) ||
                                 transforms_.Read(scene_.GetEntity(member->id)) != member->seen)) {
                lookout_.WritePose(*member, member->body->pose);
            }
        }
    }

    /// False only for an entity that has joined during this tick.
    [[nodiscard]] bool HasStarted(EntityId id) noexcept {
        const Member* const member = members_.Find(id);
        return member == nullptr || member->started;
    }

    void GetState(std::vector<BodyState>& states) {
        states.clear();
        members_.Each([&states](const Member& member) { states.push_back(BodyBuilder::GetState(member)); });
        for (const Report& waiting : reports) { // a handler threw before their turn
            for (BodyState& state : states) {
                if (state.id == waiting.entity.GetId()) {
                    state.fault.clear();
                }
            }
        }
    }

    /// Fills a world that has been made anew. No old member is kept, since its id may now be another entity's.
    void SetState(const std::vector<BodyState>& states) {
        reports.clear();
        nested_.clear();
        lookout_.Clear();
        joints_.Clear();
        members_.Clear();
        for (const BodyState& state : states) {
            Member& member = members_.Add(state.id);
            member.started = state.started;
            member.reported = state.fault;
        }
        for (const bool isPart : {false, true}) {
            for (const BodyState& state : states) {
                if (state.simulated && state.simulated->owner.has_value() == isPart) {
                    builder_.SetState(*members_.Find(state.id), *state.simulated);
                }
            }
        }
        Rebuild();
        joints_.Restore();
        roster_.ListAll();
    }

    /// Puts every body and joint into a world that has been made anew.
    void Rebuild() {
        members_.Each([this](Member& member) {
            if (member.body) {
                assembly_.Rebuild(*member.body);
            }
        });
        joints_.Rebuild();
    }

    /// Those not yet made. They wait here so that the game's handler never runs in the middle of a pass.
    std::deque<Report> reports;

private:
    /// A change to an entity may move those below it, or give them another body.
    void AddDescendants() {
        if (!transforms_.FollowsHierarchy()) {
            return;
        }
        std::set<EntityId> below;
        for (const EntityId id : turns_) {
            lookout_.ForgetAncestor(id);
            if (const Entity entity = scene_.GetEntity(id); entity && !below.contains(id)) {
                entity.EachDescendant([&below](Entity each) {
                    if (Belongs(each)) {
                        below.insert(each);
                    }
                });
            }
        }
        turns_.insert(turns_.end(), below.begin(), below.end());
    }

    /// Adds and removes members for `turns_`, and lists those that are left in `following_`.
    void Admit() {
        std::sort(turns_.begin(), turns_.end());
        turns_.erase(std::unique(turns_.begin(), turns_.end()), turns_.end());
        for (const bool bodiesOnly : {true, false}) { // a body takes all its parts at once, which is quicker
            for (const EntityId id : turns_) {
                Member* const member = members_.At(id);
                if (member != nullptr && (member->body || !bodiesOnly) && !Belongs(scene_.GetEntity(member->id))) {
                    Dismiss(*member);
                }
            }
        }
        following_.clear();
        for (const EntityId id : turns_) {
            if (Belongs(scene_.GetEntity(id))) {
                Member* const member = members_.Find(id);
                following_.push_back(member != nullptr ? member : &members_.Add(id));
            }
        }
    }

    void Dismiss(Member& member) {
        builder_.Leave(member);
        joints_.DropAll(member.id);
        lookout_.Forget(member);
        Nest(member, 0);
        members_.Remove(member);
    }

    void FollowBodies() {
        parts_.clear();
        for (Member* const member : following_) {
            const Entity entity = scene_.GetEntity(member->id);
            const Site site = transforms_.Locate(entity);
            Nest(*member, site.isNested && !site.owner ? site.depth : 0);
            if (site.owner) {
                parts_.emplace_back(member, site);
            } else {
                builder_.Follow(*member, entity, site);
            }
        }
        for (const auto& [member, site] : parts_) {
            builder_.Follow(*member, scene_.GetEntity(member->id), site);
        }
        assembly_.Settle([this](const Body& body) {
            for (const Part* const part : body.parts) {
                joints_.Disturb(part->id);
            }
        });
    }

    void Nest(Member& member, std::size_t nesting) {
        if (member.nesting != nesting) {
            nested_.erase({std::exchange(member.nesting, nesting), member.id});
            if (nesting != 0) {
                nested_.emplace(std::pair(nesting, member.id), &member);
            }
        }
    }

    /// Follows a member's joints, and notes what it has been taken in from.
    void Finish(Member& member) {
        const JointTable::Outcome joined = joints_.Follow(member);
        const Fault fault = member.fault ? member.fault : joined.fault;
        lookout_.Note(member, members_);
        if (!member.started || member.part.body == nullptr || joined.isWaiting) {
            roster_.pending.insert(roster_.pending.end(), member.id);
        }
        if (member.reported != fault.cause) {
            member.reported = fault.cause;
            if (fault) {
                AddReport(member.id, fault);
            }
        }
    }

    void AddReport(EntityId id, const Fault& fault) {
        const Entity entity = scene_.GetEntity(id);
        std::string place = "entity ";
        place += std::to_string(id.GetIndex());
        if (!entity.GetName().empty()) {
            place.append(" (\"").append(entity.GetName()).append("\")");
        }
        reports.push_back({entity, {"", 0, place.append(": ").append(fault.part), std::string(fault.cause)}});
    }

    Scene& scene_;
    const Transforms& transforms_;
    Assembly& assembly_;
    Members members_;
    JointTable joints_;
    BodyBuilder builder_;
    Lookout lookout_;
    Roster roster_;
    std::map<std::pair<std::size_t, EntityId>, Member*> nested_; ///< The bodies under other bodies, parents first.

    // Kept for their memory.
    std::vector<EntityId> turns_;
    std::vector<Member*> following_;
    std::vector<std::pair<Member*, Site>> parts_;
};

} // namespace troupe::box2d_detail
