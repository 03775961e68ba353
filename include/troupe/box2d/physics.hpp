#pragma once

#include "../scene.hpp"
#include "components.hpp"
#include "detail/body.hpp"
#include "detail/body_table.hpp"
#include "detail/contact_ledger.hpp"
#include "detail/faults.hpp"
#include "ray.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <climits>
#include <concepts>
#include <cstdio>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

namespace troupe {

struct PhysicsOptions {
    PhysicsVector gravity{0, -9.81F};
    int order = 1000; ///< Of the step among the scripts and systems of `FixedUpdate`.
    int velocityIterations = 8;
    int positionIterations = 3;

    /// Hears once of an entity that cannot be simulated. By default it writes to stderr.
    std::function<void(Entity, const DataError&)> onError{};
};

/// A scene's Box2D world. `AddPhysics` makes it a resource.
class Physics {
public:
    /// Not for games to call: use `AddPhysics`.
    Physics(Scene& scene, box2d_detail::Adapter adapter, PhysicsOptions options)
        : scene_(scene), options_(std::move(options)), world_(b2Vec2(0, 0)),
          bodies_(scene, world_, std::move(adapter)) {
        // The value of an error is misuse.
        SetGravity(options_.gravity).Value();
        if (options_.velocityIterations < 1 || options_.positionIterations < 1) {
            Result<>(DataError{"", 0, "AddPhysics", "each count of iterations must be at least 1."}).Value();
        }
        world_.SetContactListener(&contacts_);
        const auto begin = [this](Scene&, Timestep) { bodies_.BeginTick(); };
        const auto step = [this](Scene&, Timestep dt) { Step(dt); };
        scene.SetSystemName(scene.AddSystem(Phase::FixedUpdate, begin, INT_MIN), "Physics: begin tick");
        scene.SetSystemName(scene.AddSystem(Phase::FixedUpdate, step, options_.order), "Physics: step");
    }

    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics() = default;

    [[nodiscard]] PhysicsVector GetGravity() const noexcept { return box2d_detail::FromBox2d(world_.GetGravity()); }

    Result<> SetGravity(PhysicsVector gravity) {
        if (!box2d_detail::IsWithin(gravity, 1e4F)) {
            return DataError{"", 0, "gravity", "x and y must be from -10,000 to 10,000."};
        }
        if (gravity != GetGravity()) {
            world_.SetGravity(box2d_detail::ToBox2d(gravity));
            for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
                body->SetAwake(true);
            }
        }
        return {};
    }

    /// The first collider on the way, but not one that the ray starts inside. Colliders are where the last step or
    /// `Sync` left them. A ray of no length, or with an end that is not in the world, hits nothing.
    [[nodiscard]] std::optional<RayHit> RayCast(PhysicsVector from, PhysicsVector to,
                                                const RayFilter& filter = {}) const {
        using namespace box2d_detail;
        if (!IsWithin(from, WorldReach) || !IsWithin(to, WorldReach) ||
            (ToBox2d(to) - ToBox2d(from)).LengthSquared() < 1e-12F) {
            return std::nullopt;
        }
        Nearest nearest(scene_, filter);
        world_.RayCast(&nearest, ToBox2d(from), ToBox2d(to));
        return nearest.hit;
    }

    /// Takes in what has been added, moved and changed since the last step, for ray casts. Each step begins with this.
    void Sync() {
        bodies_.Sync();
        Report();
    }

private:
    struct Nearest final : b2RayCastCallback {
        Nearest(const Scene& within, const RayFilter& wanted) noexcept : scene(within), filter(wanted) {}

        float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) override {
            const Entity entity = scene.GetEntity(box2d_detail::Body::Of(*fixture).id);
            if (!entity.IsEnabled() || entity.GetId() == filter.ignore || (fixture->IsSensor() && !filter.sensors) ||
                (fixture->GetFilterData().categoryBits & filter.mask) == 0) {
                return -1; // as if it were not there
            }
            hit = RayHit{entity, box2d_detail::FromBox2d(point), box2d_detail::FromBox2d(normal), fraction};
            return fraction;
        }

        const Scene& scene;
        RayFilter filter;
        std::optional<RayHit> hit;
    };

    void Report() {
        while (!bodies_.faults.empty()) {
            const box2d_detail::BodyTable::Fault fault = std::move(bodies_.faults.front());
            bodies_.faults.pop_front();
            if (options_.onError) {
                options_.onError(fault.entity, fault.error);
            } else {
                (void)std::fprintf(stderr, "troupe: %s\n", fault.error.ToString().c_str());
            }
        }
    }

    void Step(float dt) {
        if (dt < 1e-6F) { // Box2D divides by it
            return;
        }
        dt = (std::min)(dt, 1.0F);
        bodies_.Sync();
        bodies_.Drive(dt);
        contacts_.Step(world_, dt, options_.velocityIterations, options_.positionIterations);
        bodies_.WriteBack();
        Report();
        contacts_.Deliver(scene_, [this](EntityId id) { return bodies_.HasStarted(id); });
    }

    Scene& scene_;
    PhysicsOptions options_;
    box2d_detail::ContactLedger contacts_;
    b2World world_;
    box2d_detail::BodyTable bodies_;
};

/// Gives a scene physics, once. `read` and `write` turn the game's `Transform` component into a pose, and back.
template <class Transform, std::invocable<const Transform&> Read, std::invocable<Transform&, const PhysicsPose&> Write>
    requires std::convertible_to<std::invoke_result_t<Read, const Transform&>, PhysicsPose>
Physics& AddPhysics(Scene& scene, Read read, Write write, PhysicsOptions options = {}) {
    box2d_detail::Adapter adapter{[read](Entity entity) -> std::optional<PhysicsPose> {
                                      const Transform* const transform = entity.TryGetComponent<Transform>();
                                      return transform != nullptr ? std::optional<PhysicsPose>(read(*transform))
                                                                  : std::nullopt;
                                  },
                                  [read, write](Entity entity, const PhysicsPose& pose) -> PhysicsPose {
                                      Transform& transform = entity.GetComponent<Transform>();
                                      write(transform, pose);
                                      return read(std::as_const(transform));
                                  }};
    return scene.GetRegistry().EmplaceResource<Physics>(scene, std::move(adapter), std::move(options));
}

/// The same for a transform with `x` and `y` in metres, and perhaps `angle` in radians.
template <class Transform>
    requires std::floating_point<decltype(Transform::x)> && std::floating_point<decltype(Transform::y)>
Physics& AddPhysics(Scene& scene, PhysicsOptions options = {}) {
    const auto read = [](const Transform& transform) {
        PhysicsPose pose{static_cast<float>(transform.x), static_cast<float>(transform.y)};
        if constexpr (requires { transform.angle; }) {
            pose.angle = static_cast<float>(transform.angle);
        }
        return pose;
    };
    const auto write = [](Transform& transform, const PhysicsPose& pose) {
        transform.x = pose.x;
        transform.y = pose.y;
        if constexpr (requires { transform.angle; }) {
            transform.angle = pose.angle;
        }
    };
    return AddPhysics<Transform>(scene, read, write, std::move(options));
}

} // namespace troupe
