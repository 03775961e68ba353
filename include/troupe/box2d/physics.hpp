/// @file
/// `AddPhysics`, which gives a scene physics, and the `Physics` that it returns. Include `<troupe/box2d.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../scene.hpp"
#include "components.hpp"
#include "detail/adapter.hpp"
#include "physics_options.hpp"
#include "ray.hpp"

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

namespace troupe {

class Physics;

namespace box2d_detail {
class Simulation;
Physics& EmplacePhysics(Scene& scene, Adapter&& adapter, PhysicsOptions&& options);
} // namespace box2d_detail

/// A scene's Box2D world, which is stepped in each fixed tick. `AddPhysics` makes it, as a resource of the scene.
///
/// ```cpp
/// Physics& physics = AddPhysics<Transform>(scene);
///
/// Entity ball = scene.CreateEntity("Ball");
/// ball.AddComponent<Transform>(0, 5);
/// ball.AddComponent<RigidBody>();
/// ball.AddComponent<CircleCollider>({.radius = 0.5F});
/// ```
///
/// Each step writes the transforms of kinematic and dynamic bodies. Writing one yourself is a teleport, which keeps the
/// velocity. A disabled entity leaves the simulation until it is enabled.
class Physics {
public:
    /// Says that the resource is not copied, and needs no description. Its state takes part in snapshots, saved games
    /// and the scene's hash as the `Scene::Participant` named "physics". See `PhysicsOptions::exactRewind`.
    static constexpr bool LeftOutOfSnapshots = true;

    /// Is for `AddPhysics` to call, and not for a game.
    Physics(Scene& scene, box2d_detail::Adapter adapter, PhysicsOptions options);
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    /// Destroys the Box2D world, and takes its systems out of the scene.
    ~Physics();

    /// Returns gravity, in metres a second squared.
    [[nodiscard]] PhysicsVector GetGravity() const noexcept;

    /// Changes gravity, which wakes every body. It returns an error, and changes nothing, unless `x` and `y` are from
    /// -10,000 to 10,000.
    Result<> SetGravity(PhysicsVector gravity);

    /// Returns the first collider on the line from `from` to `to`, if there is one. It sees colliders where the last
    /// step or `Sync` left them, and passes through any that it starts inside.
    ///
    /// A ray of no length hits nothing. Nor does one with an end that is NaN, or more than 1,000,000 metres from the
    /// origin on an axis. Misuse if the filter ignores an `Entity` of another scene.
    [[nodiscard]] std::optional<RayHit> RayCast(PhysicsVector from, PhysicsVector to,
                                                const RayFilter& filter = {}) const;

    /// Takes in what has been added, moved and changed since the last step, so that ray casts see it. Each step begins
    /// with this. Its cost grows with the number of bodies.
    void Sync();

private:
    box2d_detail::Simulation* simulation_; ///< Owned. A smart pointer would bring `<memory>` into each script's file.
};

/// Gives a scene physics, for a `Transform` component of any form. `read` turns a transform into a pose, and `write`
/// stores a pose in a transform, which may round it. Returns the scene's new `Physics` resource.
///
/// ```cpp
/// AddPhysics<Pixels>(scene,
///     [](const Pixels& p) { return PhysicsPose{p.left / 32, -p.top / 32}; },
///     [](Pixels& p, const PhysicsPose& pose) { p = {pose.x * 32, -pose.y * 32}; });
/// ```
///
/// Misuse if the scene already has physics, or an option is out of range.
template <class Transform, std::invocable<const Transform&> Read, std::invocable<Transform&, const PhysicsPose&> Write>
    requires std::convertible_to<std::invoke_result_t<Read, const Transform&>, PhysicsPose>
Physics& AddPhysics(Scene& scene, Read read, Write write, PhysicsOptions options = {}) {
    return box2d_detail::EmplacePhysics(scene, box2d_detail::AdapterOf<Transform>(read, write), std::move(options));
}

/// Gives a scene physics, for a `Transform` component with `x` and `y` in metres, and perhaps `angle` in radians.
/// Returns the scene's new `Physics` resource.
///
/// Misuse if the scene already has physics, or an option is out of range.
template <class Transform>
    requires std::floating_point<decltype(Transform::x)> && std::floating_point<decltype(Transform::y)>
Physics& AddPhysics(Scene& scene, PhysicsOptions options = {}) {
    const auto read = [](const Transform& transform) { return box2d_detail::ReadFields(transform); };
    const auto write = [](Transform& transform, const PhysicsPose& pose) {
        box2d_detail::WriteFields(transform, pose);
    };
    return AddPhysics<Transform>(scene, read, write, std::move(options));
}

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/physics.ipp"
#endif
