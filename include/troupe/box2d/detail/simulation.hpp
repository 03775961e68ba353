#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "../physics_options.hpp"
#include "../ray.hpp"
#include "adapter.hpp"
#include "assembly.hpp"
#include "body_table.hpp"
#include "bullets.hpp"
#include "contact_ledger.hpp"
#include "faults.hpp"
#include "physics_participant.hpp"
#include "physics_state.hpp"
#include "queries.hpp"
#include "transforms.hpp"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// The Box2D world behind a `Physics`, and the systems that step it.
///
/// A world holds more than Box2D lets be read or set, such as its tree and the order of its contacts. So under
/// `exactRewind` it is made again after every change: whenever the game runs, it is the very world that a restore
/// makes.
class Simulation final : public PhysicsParticipant {
public:
    Simulation(Scene& scene, Adapter adapter, PhysicsOptions options)
        : PhysicsParticipant(scene, options.exactRewind), scene_(scene), options_(Checked(std::move(options))),
          transforms_(std::move(adapter), options_.followHierarchy), contacts_(scene), assembly_(options_, contacts_),
          bodies_(scene, transforms_, assembly_, contacts_) {
        SetGravity(options_.gravity).Value(); // the value of an error is misuse
        const auto begin = [this](Scene&, Timestep) {
            bodies_.BeginTick();
            RenewIf(assembly_.HasChanged());
        };
        const auto step = [this](Scene&, Timestep dt) { Step(dt); };
        begin_ = scene.AddSystem(Phase::FixedUpdate, begin, INT_MIN);
        step_ = scene.AddSystem(Phase::FixedUpdate, step, options_.order);
        scene.SetSystemName(begin_, "Physics: begin tick");
        scene.SetSystemName(step_, "Physics: step");
        stopping_ = scene.GetEvents().Subscribe<Scene::StoppingEvent>([this](const Scene::StoppingEvent&) {
            const std::shared_ptr<Simulation> keep = self_;
            contacts_.EndAll();
        });
    }

    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation() override = default;

    /// Makes one that lasts until `End`.
    static Simulation* Begin(Scene& scene, Adapter adapter, PhysicsOptions options) {
        const auto made = std::make_shared<Simulation>(scene, std::move(adapter), std::move(options));
        made->self_ = made;
        return made.get();
    }

    /// The game may remove the resource from a listener, so a step that is under way finishes first.
    void End() {
        const std::shared_ptr<Simulation> last = std::move(self_);
        Leave();
        scene_.RemoveSystem(begin_);
        scene_.RemoveSystem(step_);
    }

    [[nodiscard]] const Scene& GetScene() const noexcept { return scene_; }
    [[nodiscard]] PhysicsVector GetGravity() const noexcept { return gravity_; }

    Result<> SetGravity(PhysicsVector gravity) {
        if (!IsWithin(gravity, GravityReach)) {
            return DataError{"", 0, "gravity", "x and y must be from -10,000 to 10,000."};
        }
        if (gravity != std::exchange(gravity_, gravity)) {
            assembly_.GetWorld().SetGravity(gravity);
            bodies_.GetMembers().Each([](const Member& member) {
                if (member.body) {
                    World::SetAwake(*member.body, true);
                }
            });
        }
        return {};
    }

    [[nodiscard]] Queries Ask(const char* operation, const RayFilter& filter) const {
        if (filter.ignore.IsOfOtherThan(scene_)) {
            Refuse(operation, "the entity to ignore is in another scene. Use the Physics of its own scene.");
        }
        return {scene_, assembly_.GetWorld(), filter};
    }

    [[nodiscard]] std::optional<PhysicsPose> GetPose(Entity entity, bool interpolated) {
        if (entity.GetId() && entity != scene_.GetEntity(entity.GetId())) {
            Refuse(interpolated ? "GetInterpolatedPose" : "GetPose",
                   "the entity is in another scene. Use the Physics of its own scene.");
        }
        const std::optional<PhysicsPose> own = transforms_.ReadOwn(entity);
        for (Entity above = entity; interpolated && own && above; above = transforms_.ParentOf(above)) {
            const Member* const member = bodies_.GetMembers().Find(above);
            if (member == nullptr || !member->body) {
                continue;
            }
            const std::optional<PhysicsPose> written = transforms_.Read(above);
            if (member->body->previous == member->body->pose || !written) {
                break;
            }
            const auto between = [alpha = scene_.GetFixedAlpha()](float from, float to) {
                return from + alpha * (to - from);
            };
            const auto [from, to] = std::pair(member->body->previous, member->body->pose);
            const PhysicsPose pose = Overridden(
                {between(from.x, to.x), between(from.y, to.y), between(from.angle, to.angle)}, member->seen, *written);
            return above == entity ? pose : Combine(pose, transforms_.InWorld(entity.GetParent(), *own, above));
        }
        return transforms_.Read(entity);
    }

    void Sync() {
        const std::shared_ptr<Simulation> keep = self_;
        bodies_.Sync();
        RenewIf(assembly_.HasChanged());
        Report();
    }

private:
    /// Reports misuse.
    static void Refuse(const char* operation, const char* cause) {
        Result<>(DataError{"", 0, operation, cause}).Value();
    }

    static PhysicsOptions Checked(PhysicsOptions options) {
        if (options.velocityIterations < 1 || options.positionIterations < 1 || options.subSteps < 1) {
            Refuse("AddPhysics", "subSteps and each count of iterations must be at least 1.");
        }
        if (!IsWithin(options.restitutionThreshold, 0, 1e6F)) {
            Refuse("AddPhysics", "restitutionThreshold must be from 0 to 1,000,000.");
        }
        return options;
    }

    void GetState(PhysicsState& state) override {
        state.world.gravity = gravity_;
        state.world.lastStep = lastStep_;
        bodies_.GetState(state.world.bodies);
        assembly_.GetWorld().GetImpulses(state.world.impulses);
        contacts_.GetState(state.touches);
    }

    /// What it makes depends on `state` and the joints' components alone.
    void SetState(const PhysicsState* state) override {
        const PhysicsState fresh{{options_.gravity, 0, {}, {}}, {}};
        const PhysicsState& wanted = state != nullptr ? *state : fresh;
        gravity_ = wanted.world.gravity;
        lastStep_ = wanted.world.lastStep;
        contacts_.SetState(wanted.touches);
        assembly_.Renew(gravity_, lastStep_);
        bodies_.SetState(wanted.world.bodies);
        assembly_.GetWorld().SetImpulses(wanted.world.impulses);
        assembly_.NoteUnchanged();
        if (!options_.exactRewind) {
            PutToSleep(wanted.world.bodies);
        }
    }

    /// Box2D must first find what the sleepers touch, since it does not look at them again.
    void PutToSleep(const std::vector<BodyState>& states) {
        const auto sleeps = [](const BodyState& state) { return state.simulated && state.simulated->asleep; };
        if (std::none_of(states.begin(), states.end(), sleeps)) {
            return;
        }
        assembly_.GetWorld().FindContacts();
        Members& members = bodies_.GetMembers();
        members.Each([](const Member& member) { // first, since it may wake a body's neighbours
            if (member.body) {
                World::SetMotion(*member.body);
            }
        });
        for (const BodyState& state : states) {
            if (const std::optional<Body>& body = members.Find(state.id)->body; body && sleeps(state)) {
                World::SetAwake(*body, false);
            }
        }
    }

    void RenewIf(bool changed) {
        if (options_.exactRewind && changed) {
            assembly_.GetWorld().GetImpulses(impulses_);
            Renew(impulses_);
        }
    }

    void Renew(const std::vector<ImpulseState>& impulses) {
        assembly_.Renew(gravity_, lastStep_);
        bodies_.Rebuild();
        assembly_.GetWorld().SetImpulses(impulses);
        assembly_.NoteUnchanged();
    }

    /// The game's code may run from here on.
    void Report() {
        bodies_.GetJoints().RemoveEnded();
        while (!bodies_.reports.empty()) {
            const BodyTable::Report report = std::move(bodies_.reports.front());
            bodies_.reports.pop_front();
            if (options_.onError) {
                options_.onError(report.entity, report.error);
            } else {
                (void)std::fprintf(stderr, "troupe: %s\n", report.error.ToString().c_str());
            }
        }
    }

    void Step(float dt) {
        if (dt < ShortestStep) {
            return;
        }
        const std::shared_ptr<Simulation> keep = self_;
        dt = (std::min)(dt, LongestStep);
        bodies_.Sync();
        RenewIf(assembly_.HasChanged());
        bodies_.Drive(dt);
        assembly_.Step(dt, moved_);
        lastStep_ = dt;
        const bool overflowed = bodies_.StopOverflowed(moved_);
        bodies_.WriteBack(moved_);
        SweepBullets(assembly_.GetWorld(), moved_, contacts_);
        contacts_.Absorb();
        bodies_.GetJoints().Break();
        if (overflowed) { // a NaN spreads through Box2D's tree
            Renew({});
        } else {
            RenewIf(true);
        }
        Report();
        contacts_.Deliver([this](EntityId id) { return bodies_.HasStarted(id); });
        bodies_.GetRoster().InterruptBare();
    }

    Scene& scene_;
    PhysicsOptions options_;
    Transforms transforms_;
    ContactLedger contacts_;
    Assembly assembly_;
    BodyTable bodies_;
    PhysicsVector gravity_;
    float lastStep_ = 0;
    std::vector<Moved> moved_;           ///< Kept for its memory.
    std::vector<ImpulseState> impulses_; ///< Kept for its memory.
    SystemId begin_{};
    SystemId step_{};
    Subscription stopping_;
    std::shared_ptr<Simulation> self_;
};

} // namespace troupe::box2d_detail
