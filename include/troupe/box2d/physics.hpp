/// @file
/// `AddPhysics`, which gives a scene physics, and the `Physics` that it returns. Include `<troupe/box2d.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../scene.hpp"
#include "components.hpp"
#include "detail/adapter.hpp"
#include "outline.hpp"
#include "physics_options.hpp"
#include "probe.hpp"
#include "ray.hpp"

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

class Physics;

namespace box2d_detail {
class Simulation;
struct PhysicsMethods;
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

    /// Returns where that line first meets each entity, nearest first. In all else it is as `RayCast`.
    [[nodiscard]] std::vector<RayHit> RayCastAll(PhysicsVector from, PhysicsVector to,
                                                 const RayFilter& filter = {}) const;

    /// Returns the first collider that `probe` meets as it slides from `from` to `to`, if there is one. A collider that
    /// it touches from the start is hit at once if the probe moves further into it, and otherwise is not.
    ///
    /// As in `RayCast`, a value that is NaN or out of range hits nothing, and a filter of another scene is misuse.
    [[nodiscard]] std::optional<RayHit> ShapeCast(const physics_types::Probe& probe, const PhysicsPose& from,
                                                  PhysicsVector to, const RayFilter& filter = {}) const;

    /// Returns the entities with a collider that `probe` overlaps at `pose`, in the order of their ids. Bad values and
    /// filters are treated as in `ShapeCast`.
    [[nodiscard]] std::vector<Entity> Overlap(const physics_types::Probe& probe, const PhysicsPose& pose,
                                              const RayFilter& filter = {}) const;

    /// Returns where an entity's transform puts it in the world, or nothing if it has none. The entity needs no body.
    /// Misuse if it is in another scene.
    [[nodiscard]] std::optional<PhysicsPose> GetPose(Entity entity) const;

    /// Returns where to draw an entity, so that it moves smoothly at any frame rate: between its body's last two poses,
    /// as far as `Scene::GetFixedAlpha` says. Any value that the game has written since is taken as it is.
    [[nodiscard]] std::optional<PhysicsPose> GetInterpolatedPose(Entity entity) const;

    /// Returns a line for each collider and joint of the enabled entities, leaving out any with a bad value. It reads
    /// the components, so it needs no step. If `interpolated`, it places them as `GetInterpolatedPose` does.
    [[nodiscard]] std::vector<physics_types::Outline> GetOutlines(bool interpolated = false) const;

    /// Returns those of `GetOutlines` that are one entity's. There are none if it is dead, or of another scene.
    [[nodiscard]] std::vector<physics_types::Outline> GetOutlinesOf(Entity entity, bool interpolated = false) const;

    /// Takes in what has been added, moved and changed since the last step, so that queries see it. Each step begins
    /// with this. Its cost grows with the number of bodies.
    void Sync();

private:
    friend struct box2d_detail::PhysicsMethods;

    // What a catalog calls, to which an argument that is left out is null. A pose serves as a point.
    [[nodiscard]] std::optional<RayHit> CallRayCast(const PhysicsPose& from, const PhysicsPose& to,
                                                    const std::optional<RayFilter>& filter) const {
        return RayCast({from.x, from.y}, {to.x, to.y}, filter.value_or(RayFilter()));
    }
    [[nodiscard]] std::vector<RayHit> CallRayCastAll(const PhysicsPose& from, const PhysicsPose& to,
                                                     const std::optional<RayFilter>& filter) const {
        return RayCastAll({from.x, from.y}, {to.x, to.y}, filter.value_or(RayFilter()));
    }
    [[nodiscard]] std::optional<RayHit> CallShapeCast(const physics_types::Probe& probe, const PhysicsPose& from,
                                                      const PhysicsPose& to,
                                                      const std::optional<RayFilter>& filter) const {
        return ShapeCast(probe, from, {to.x, to.y}, filter.value_or(RayFilter()));
    }
    [[nodiscard]] std::vector<Entity> CallOverlap(const physics_types::Probe& probe, const PhysicsPose& pose,
                                                  const std::optional<RayFilter>& filter) const {
        return Overlap(probe, pose, filter.value_or(RayFilter()));
    }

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
