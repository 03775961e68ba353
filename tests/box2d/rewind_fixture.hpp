#pragma once

#include "../support/support.hpp"

#include <troupe/physics.hpp>
#include <troupe/reflect.hpp>
#include <troupe/save_game.hpp>
#include <troupe/snapshot.hpp>

#include <cstdint>
#include <string>

namespace test {

/// A transform that rounds: it counts 1,024ths of a metre, and has no angle.
struct Coarse {
    int x = 0, y = 0;
};

/// What the scripts of a `Yard` have heard. It is no part of the game.
struct Heard {
    std::string text;
};

/// Counts its entity's contacts, and writes each down.
struct Feeler : troupe::ScriptableEntity {
    void OnCollisionEnter(const troupe::CollisionEnter& hit) { Note(1, hit.other); }
    void OnCollisionExit(const troupe::CollisionExit& hit) { Note(-1, hit.other); }

    void Note(int change, troupe::Entity other) {
        contacts += change;
        GetResource<Heard>()
            .text.append(std::to_string(GetEntity().GetId().GetIndex()))
            .append(change > 0 ? "+" : "-")
            .append(std::to_string(other.GetId().GetIndex()))
            .append(" ");
    }

    int contacts = 0;
};

/// A scene that can be captured and saved, with a floor whose top is at y = 0. The floor's index is 0.
struct Yard {
    explicit Yard(bool isExact) : exact(isExact) {
        troupe::DescribeAllPhysics(catalog);
        catalog.AddComponent<Coarse>("Coarse").Field("x", &Coarse::x).Field("y", &Coarse::y);
        catalog.AddScript<Feeler>("Feeler").Field("contacts", &Feeler::contacts);
        scene.BindResource(heard);
        AddPhysics();
        Place(0, -0.5F).AddComponent<troupe::BoxCollider>({.width = 60});
    }

    void AddPhysics() {
        troupe::AddPhysics<Coarse>(
            scene,
            [](const Coarse& at) {
                return troupe::PhysicsPose{static_cast<float>(at.x) / 1024, static_cast<float>(at.y) / 1024};
            },
            [](Coarse& at, const troupe::PhysicsPose& pose) { at = Round(pose.x, pose.y); },
            {.gravity = {0, -10},
             .onError = [this](troupe::Entity, const troupe::DataError&) { ++errors; },
             .exactRewind = exact,
             .followHierarchy = true});
    }

    static Coarse Round(float x, float y) { return {static_cast<int>(x * 1024), static_cast<int>(y * 1024)}; }
    static float HeightOf(troupe::Entity entity) { return static_cast<float>(entity.GetComponent<Coarse>().y) / 1024; }

    troupe::Entity Place(float x, float y) {
        const troupe::Entity entity = scene.CreateEntity();
        entity.AddComponent<Coarse>(Round(x, y));
        return entity;
    }

    troupe::Entity Crate(float x, float y) {
        const troupe::Entity crate = Place(x, y);
        crate.AddComponent<troupe::RigidBody>();
        crate.AddComponent<troupe::BoxCollider>();
        crate.AddScript<Feeler>();
        return crate;
    }

    /// Returns the top crate.
    troupe::Entity Stack(float x, int height) {
        troupe::Entity top;
        for (int i = 0; i < height; ++i) {
            top = Crate(x + 0.02F * static_cast<float>(i % 3), 0.51F + 1.02F * static_cast<float>(i));
        }
        return top;
    }

    void Ticks(int count) {
        for (int i = 0; i < count; ++i) {
            scene.Step();
        }
    }

    troupe::Physics& GetPhysics() { return scene.GetResource<troupe::Physics>(); }
    [[nodiscard]] std::uint64_t Hash() const { return troupe::HashScene(scene, catalog); }
    std::string Save() { return troupe::GameToJson(scene, catalog).Value().json; }
    void Load(const std::string& json) {
        (void)troupe::GameFromJson(scene, catalog, json, {}, {.strict = true}).Value();
    }

    bool exact;
    int errors = 0;
    Heard heard;
    troupe::TypeCatalog catalog;
    troupe::Scene scene;
};

/// A moment of a `Yard`, to go back to by either road.
struct Moment {
    explicit Moment(Yard& yard) : json(yard.Save()), hash(yard.Hash()) {
        snapshot.Capture(yard.scene, yard.catalog).Value();
    }

    void Return(Yard& yard, bool byFile) const {
        byFile ? yard.Load(json) : snapshot.Restore(yard.scene);
        yard.heard.text.clear();
        REQUIRE(yard.Hash() == hash);
    }

    troupe::Snapshot snapshot;
    std::string json;
    std::uint64_t hash;
};

} // namespace test
