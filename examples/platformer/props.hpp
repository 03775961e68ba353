#pragma once

#include "game.hpp"

#include <troupe/physics.hpp>

#include <cstdint>
#include <filesystem>
#include <string>

// What a level is made of, apart from those who live in it.
namespace platformer {

/// The category of colliders that can be stood on. In the prefabs, the player's is 2 and an enemy's is 4.
inline constexpr std::uint16_t Terrain = 1;

struct Coin {};
struct Hazard {};
struct Checkpoint {};

/// Deadly, but from above.
struct Enemy {};

struct Spring {
    float speed = 20;
};

struct Goal {
    std::string next; ///< A level, relative to the data folder. Empty in the last.
};

/// Keeps the box collider the size of the sprite, so that a block is resized in one place.
struct FitCollider {
    float inset = 0;
};

/// A resource.
struct DataFolder {
    static constexpr bool LeftOutOfSnapshots = true;

    std::filesystem::path path;
};

/// Moves a kinematic body there and back.
struct Shuttle : troupe::ScriptableEntity {
    static constexpr int Order = -1; // so that whoever rides it sees this tick's velocity

    void OnFixedUpdate(troupe::Timestep dt, troupe::RigidBody& body) {
        if (seconds <= 0) {
            body.velocity = {};
            return;
        }
        const float before = Progress();
        clock += dt / seconds;
        clock -= clock >= 2 ? 2.0F : 0.0F;
        const float rate = (Progress() - before) / dt;
        body.velocity = {travel.x * rate, travel.y * rate};
    }

    /// From 0 to 1, slowing at the ends.
    [[nodiscard]] float Progress() const {
        const float t = clock < 1 ? clock : 2 - clock;
        return t * t * (3 - 2 * t);
    }

    troupe::PhysicsVector travel{4, 0};
    float seconds = 2; ///< Each way.
    float clock = 0;
};

inline void Fit(const FitCollider& fit, const Sprite& sprite, troupe::BoxCollider& box) {
    box.width = sprite.width - 2 * fit.inset;
    box.height = sprite.height - 2 * fit.inset;
}

inline void FitColliders(troupe::Scene& scene, troupe::Timestep /*dt*/) {
    scene.Each([](const FitCollider& fit, const Sprite& sprite, troupe::BoxCollider& box) { Fit(fit, sprite, box); });
}

/// A scene that is being edited is given physics too. That takes no step, but knows the poses and the outlines.
inline const troupe::Physics& PhysicsOf(troupe::Scene& scene) {
    const auto* const physics = scene.TryGetResource<troupe::Physics>();
    return physics != nullptr ? *physics : troupe::AddPhysics<Transform>(scene, {.followHierarchy = true});
}

/// An entity's transform in the world, since a designer may put anything under a parent.
inline Transform InWorld(troupe::Entity entity) {
    const troupe::PhysicsPose pose = PhysicsOf(entity.GetScene()).GetPose(entity).value_or(troupe::PhysicsPose());
    return {pose.x, pose.y, pose.angle};
}

} // namespace platformer
