#pragma once

#include "../support/support.hpp"

#include <troupe/physics.hpp>

#include <string>
#include <utility>
#include <vector>

namespace test {

struct Placement {
    float x = 0, y = 0, angle = 0;
};

/// A scene with a gravity of 10, and a floor whose top is at y = 0.
struct Simulation {
    explicit Simulation(troupe::PhysicsOptions options = {}) : physics(Begin(std::move(options))) {
        floor.AddComponent<Placement>(0.0F, -0.5F);
        floor.AddComponent<troupe::BoxCollider>({.width = 40});
    }

    /// A dynamic box of one metre and one kilogram.
    troupe::Entity Crate(const std::string& name, float x, float y) {
        const troupe::Entity crate = scene.CreateEntity(name);
        crate.AddComponent<Placement>(x, y);
        crate.AddComponent<troupe::RigidBody>();
        crate.AddComponent<troupe::BoxCollider>();
        return crate;
    }

    /// A static, round sensor.
    troupe::Entity Zone(const std::string& name, float x, float y) {
        const troupe::Entity zone = scene.CreateEntity(name);
        zone.AddComponent<Placement>(x, y);
        zone.AddComponent<troupe::CircleCollider>({.sensor = true});
        return zone;
    }

    /// An entity with a transform and these components.
    template <class... Components>
    troupe::Entity Make(Placement at, const Components&... components) {
        const troupe::Entity made = scene.CreateEntity();
        made.AddComponent<Placement>(at);
        (made.AddComponent<Components>(components), ...);
        return made;
    }

    troupe::Physics& Begin(troupe::PhysicsOptions options) {
        options.gravity = {0, -10};
        options.onError = [this](troupe::Entity, const troupe::DataError& error) {
            errors.push_back(error.ToString());
        };
        return troupe::AddPhysics<Placement>(scene, std::move(options));
    }

    /// Takes a step, and returns the errors since the last call as one text.
    std::string Errors() {
        scene.Step();
        std::string all;
        for (const std::string& error : std::exchange(errors, {})) {
            all += error;
        }
        return all;
    }

    void Ticks(int count) {
        for (int i = 0; i < count; ++i) {
            scene.Step();
        }
    }

    static Placement& At(troupe::Entity entity) { return entity.GetComponent<Placement>(); }
    static troupe::RigidBody& BodyOf(troupe::Entity entity) { return entity.GetComponent<troupe::RigidBody>(); }
    static bool IsNear(float value, float wanted) { return value > wanted - 0.03F && value < wanted + 0.03F; }

    std::vector<std::string> errors;
    troupe::Scene scene;
    troupe::Physics& physics;
    troupe::Entity floor = scene.CreateEntity("floor");
};

/// Counts an entity's contacts.
struct Tally : troupe::ScriptableEntity {
    void OnCollisionEnter(const troupe::CollisionEnter& hit) {
        ++enters;
        last = hit;
    }
    void OnCollisionExit(const troupe::CollisionExit& /*hit*/) { ++exits; }

    int enters = 0;
    int exits = 0;
    troupe::CollisionEnter last;
};

} // namespace test
