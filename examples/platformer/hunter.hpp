#pragma once

#include "game.hpp"
#include "player.hpp"
#include "props.hpp"

#include <troupe/flow.hpp>
#include <troupe/physics.hpp>

#include <cmath>

// The enemy whose mind is data/hunter-machine.json, and the words that the file may use.
namespace platformer {

struct Hunter {
    float walkSpeed = 1.5F;
    float chargeSpeed = 6;
    float sight = 6;
    Colour calm{0.55F, 0.35F, 0.75F};
    Colour angry{0.95F, 0.25F, 0.25F};
};

inline float Facing(const Sprite& sprite) {
    return sprite.facesLeft ? -1.0F : 1.0F;
}

/// By a wall or a drop.
inline bool IsBlocked(troupe::Entity self, const Sprite& sprite) {
    const troupe::Physics& physics = PhysicsOf(self.GetScene());
    const Transform at = InWorld(self);
    const troupe::PhysicsVector ahead{at.x + Facing(sprite) * (sprite.width / 2 + 0.15F), at.y};
    return physics.RayCast({at.x, at.y}, ahead, {.mask = Terrain}) ||
           !physics.RayCast(ahead, {ahead.x, at.y - sprite.height - 0.5F}, {.mask = Terrain});
}

inline bool SeesPlayer(troupe::Entity self, const Hunter& hunter, const Sprite& sprite) {
    const troupe::Physics& physics = PhysicsOf(self.GetScene());
    const Transform at = InWorld(self);
    const auto seen = physics.RayCast({at.x, at.y}, {at.x + Facing(sprite) * hunter.sight, at.y});
    return seen && seen->entity.HasScript<Player>();
}

inline void AddHunterWords(troupe::MachineLibrary& library) {
    using troupe::CollisionEnter;
    using troupe::Entity;
    using troupe::RigidBody;
    using troupe::When;

    library.AddAction("Walk", [](const Hunter& hunter, const Sprite& sprite, RigidBody& body) {
        body.velocity.x = Facing(sprite) * hunter.walkSpeed;
    });
    library.AddAction("Charge", [](const Hunter& hunter, const Sprite& sprite, RigidBody& body) {
        body.velocity.x = Facing(sprite) * hunter.chargeSpeed;
    });
    library.AddAction("Halt", [](RigidBody& body) { body.velocity.x = 0; });
    library.AddAction("Hop", [](RigidBody& body) { body.velocity = {0, 5}; });
    library.AddAction("TurnRound", [](Sprite& sprite) { sprite.facesLeft = !sprite.facesLeft; });
    library.AddAction("LookCalm", [](const Hunter& hunter, Sprite& sprite) { sprite.colour = hunter.calm; });
    library.AddAction("LookAngry", [](const Hunter& hunter, Sprite& sprite) { sprite.colour = hunter.angry; });
    library.AddAction("Tumble", [](Entity self, RigidBody& body) {
        self.RemoveComponent<troupe::BoxCollider>();
        body = {.velocity = {0, 6}, .angularVelocity = 8};
    });
    library.AddAction("Vanish", [](Entity self) { self.DestroyLater(); });

    library.AddCondition("Blocked", [](Entity self, const Sprite& sprite) { return IsBlocked(self, sprite); });
    library.AddCondition("SeesPlayer", [](Entity self, const Hunter& hunter, const Sprite& sprite) {
        return SeesPlayer(self, hunter, sprite);
    });
    library.AddCondition(
        "Bumped", When::Event<CollisionEnter>([](const CollisionEnter& hit) { return std::abs(hit.normal.x) > 0.5F; }));
    library.AddCondition("Stomped", When::Event<CollisionEnter>([](const CollisionEnter& hit) {
                             return hit.other.HasScript<Player>() && hit.normal.y < -0.5F;
                         }));
}

/// Machines are given in play and never saved, so that a level does not depend on one build of the graph.
inline void GiveHuntersTheirMachine(troupe::Scene& scene, const troupe::StateGraph& graph) {
    scene.Each<troupe::With<Hunter>>([&](troupe::Entity hunter, const Transform&) {
        const auto* const machine = hunter.TryGetScript<troupe::StateMachine>();
        if (machine == nullptr || machine->GetGraph() != graph) {
            hunter.RemoveScript<troupe::StateMachine>();
            if (hunter) { // a stop action may have destroyed it
                hunter.AddScript<troupe::StateMachine>(graph);
            }
        }
    });
}

} // namespace platformer
