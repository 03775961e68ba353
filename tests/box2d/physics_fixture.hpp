#pragma once

#include "../support/support.hpp"

#include <troupe/box2d.hpp>

#include <string>
#include <utility>
#include <vector>

namespace test {

struct Placement {
    float x = 0, y = 0, angle = 0;
};

/// A scene with a gravity of 10, and a floor whose top is at y = 0.
struct Simulation {
    Simulation() {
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
    troupe::Physics& physics = troupe::AddPhysics<Placement>(
        scene, {.gravity = {0, -10}, .onError = [this](troupe::Entity, const troupe::DataError& error) {
                    errors.push_back(error.ToString());
                }});
    troupe::Entity floor = scene.CreateEntity("floor");
};

} // namespace test
