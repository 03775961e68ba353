#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "../physics_options.hpp"
#include "../ray.hpp"
#include "adapter.hpp"
#include "body.hpp"
#include "body_table.hpp"
#include "contact_ledger.hpp"
#include "faults.hpp"
#include "impulses.hpp"
#include "physics_participant.hpp"
#include "physics_state.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <memory>
#include <optional>
#include <utility>

namespace troupe::box2d_detail {

/// The Box2D world behind a `Physics`, and the systems that step it.
///
/// A world holds more than Box2D lets be read or set, such as its tree and the order of its contacts. So under
/// `exactRewind` it is made again after every change: whenever the game runs, it is the very world that a restore
/// makes.
class Simulation final : public PhysicsParticipant {
public:
    Simulation(Scene& scene, Adapter adapter, PhysicsOptions options)
        : PhysicsParticipant(scene, options.exactRewind), scene_(scene), options_(std::move(options)),
          world_(b2Vec2(0, 0)), bodies_(scene, world_, std::move(adapter)) {
        SetGravity(options_.gravity).Value(); // the value of an error is misuse
        if (options_.velocityIterations < 1 || options_.positionIterations < 1) {
            Refuse("AddPhysics", "each count of iterations must be at least 1.");
        }
        world_.SetContactListener(&contacts_);
        RenewIf(true);
        const auto begin = [this](Scene&, Timestep) {
            bodies_.BeginTick();
            RenewIf(bodies_.HasChanged());
        };
        const auto step = [this](Scene&, Timestep dt) { Step(dt); };
        begin_ = scene.AddSystem(Phase::FixedUpdate, begin, INT_MIN);
        step_ = scene.AddSystem(Phase::FixedUpdate, step, options_.order);
        scene.SetSystemName(begin_, "Physics: begin tick");
        scene.SetSystemName(step_, "Physics: step");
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

    [[nodiscard]] PhysicsVector GetGravity() const noexcept { return FromBox2d(world_.GetGravity()); }

    Result<> SetGravity(PhysicsVector gravity) {
        if (!IsWithin(gravity, GravityReach)) {
            return DataError{"", 0, "gravity", "x and y must be from -10,000 to 10,000."};
        }
        if (gravity != GetGravity()) {
            world_.SetGravity(ToBox2d(gravity));
            for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
                body->SetAwake(true);
            }
        }
        return {};
    }

    [[nodiscard]] std::optional<RayHit> RayCast(PhysicsVector from, PhysicsVector to, const RayFilter& filter) const {
        if (filter.ignore.IsOfOtherThan(scene_)) {
            Refuse("RayCast", "the entity to ignore is in another scene. Use the Physics of its own scene.");
        }
        if (!IsWithin(from, WorldReach) || !IsWithin(to, WorldReach) ||
            (ToBox2d(to) - ToBox2d(from)).LengthSquared() < 1e-12F) {
            return std::nullopt;
        }
        Nearest nearest(scene_, filter);
        world_.RayCast(&nearest, ToBox2d(from), ToBox2d(to));
        return nearest.hit;
    }

    void Sync() {
        const std::shared_ptr<Simulation> keep = self_;
        bodies_.Sync();
        RenewIf(bodies_.HasChanged());
        Report();
    }

private:
    struct Nearest final : b2RayCastCallback {
        Nearest(const Scene& within, const RayFilter& wanted) noexcept : scene(within), filter(wanted) {}

        float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) override {
            const Entity entity = scene.GetEntity(Body::Of(*fixture).id);
            if (!entity.IsEnabled() || entity.GetId() == filter.ignore || (fixture->IsSensor() && !filter.sensors) ||
                (fixture->GetFilterData().categoryBits & filter.mask) == 0) {
                return -1; // as if it were not there
            }
            hit = RayHit{entity, FromBox2d(point), FromBox2d(normal), fraction};
            return fraction;
        }

        const Scene& scene;
        RayFilter filter;
        std::optional<RayHit> hit;
    };

    /// Reports misuse.
    static void Refuse(const char* operation, const char* cause) {
        Result<>(DataError{"", 0, operation, cause}).Value();
    }

    void GetState(PhysicsState& state) override {
        GetWorld(state.world);
        contacts_.GetState(state.touches);
        for (const BodyTable::Fault& waiting : bodies_.faults) { // a handler threw before their turn
            for (BodyState& body : state.world.bodies) {
                if (body.id == waiting.entity.GetId()) {
                    body.fault.clear();
                }
            }
        }
    }

    void SetState(const PhysicsState* state) override {
        const PhysicsState fresh{{options_.gravity, 0, {}, {}}, {}};
        const PhysicsState& wanted = state != nullptr ? *state : fresh;
        bodies_.faults.clear();
        SetWorld(wanted.world);
        contacts_.SetState(wanted.touches);
    }

    void GetWorld(WorldState& state) {
        state.gravity = GetGravity();
        state.lastStep = lastStep_;
        bodies_.GetState(state.bodies);
        CaptureImpulses(world_, state.impulses);
    }

    /// What it makes depends on `state` alone.
    void SetWorld(const WorldState& state) {
        std::destroy_at(&world_);
        std::construct_at(&world_, ToBox2d(state.gravity));
        world_.SetAllowSleeping(!options_.exactRewind); // the time that a body has rested cannot be carried over
        lastStep_ = state.lastStep;
        world_.Step(lastStep_, 1, 1); // while it is empty: Box2D scales impulses by the length of the step before
        bodies_.SetState(state.bodies);
        RestoreImpulses(world_, state.impulses);
        contacts_.ListenTo(world_);
    }

    void RenewIf(bool changed) {
        if (options_.exactRewind && changed) {
            GetWorld(renewal_);
            SetWorld(renewal_);
        }
    }

    void Report() {
        while (!bodies_.faults.empty()) {
            const BodyTable::Fault fault = std::move(bodies_.faults.front());
            bodies_.faults.pop_front();
            if (options_.onError) {
                options_.onError(fault.entity, fault.error);
            } else {
                (void)std::fprintf(stderr, "troupe: %s\n", fault.error.ToString().c_str());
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
        bodies_.Drive(dt);
        contacts_.Step(world_, dt, options_.velocityIterations, options_.positionIterations);
        lastStep_ = dt;
        RenewIf(true);
        bodies_.WriteBack();
        Report();
        contacts_.Deliver(scene_, [this](EntityId id) { return bodies_.HasStarted(id); });
    }

    Scene& scene_;
    PhysicsOptions options_;
    ContactLedger contacts_;
    b2World world_;
    BodyTable bodies_;
    float lastStep_ = 0;
    WorldState renewal_; ///< Kept for its memory.
    SystemId begin_{};
    SystemId step_{};
    std::shared_ptr<Simulation> self_;
};

} // namespace troupe::box2d_detail
