#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "adapter.hpp"
#include "body.hpp"
#include "faults.hpp"
#include "physics_state.hpp"

#include <box2d/box2d.h>

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Keeps a body for each enabled entity that has a physics component. It works in the order of the entities' indexes,
/// which does not depend on how pools are arranged.
class BodyTable {
public:
    struct Fault {
        Entity entity;
        DataError error;
    };

    BodyTable(Scene& scene, b2World& world, Adapter adapter)
        : scene_(scene), world_(world), adapter_(std::move(adapter)) {}

    /// As a tick begins, just after the scene has started its waiting scripts.
    void BeginTick() {
        Admit();
        ForEach([this](Body& body, Entity entity) {
            if (!std::exchange(body.started, true)) {
                Follow(body, entity, false);
            }
        });
    }

    /// Brings every body into line with its components.
    void Sync() {
        Admit();
        ForEach([this](Body& body, Entity entity) { Follow(body, entity, true); });
    }

    /// After `Sync`. Hands over velocities, and uses up forces.
    void Drive(float dt) {
        ForEach([dt](Body& body, Entity entity) {
            if (RigidBody* const wanted = entity.TryGetComponent<RigidBody>()) {
                if (body.IsSimulated() && !body.IsStatic()) {
                    body.Drive(*wanted, dt);
                }
                wanted->force = wanted->impulse = {};
                wanted->torque = wanted->angularImpulse = 0;
            }
        });
    }

    /// After the step.
    void WriteBack() {
        ForEach([this](Body& body, Entity entity) {
            if (body.IsSimulated() && !body.IsStatic()) {
                body.CopyVelocity(entity.GetComponent<RigidBody>());
                body.See(adapter_.write(entity, body.GetPose()));
            }
        });
    }

    /// False only for a body that has joined during this tick.
    [[nodiscard]] bool HasStarted(EntityId id) const noexcept {
        const Body* const body = id.GetIndex() < bodies_.size() ? bodies_[id.GetIndex()].get() : nullptr;
        return body == nullptr || body->id != id || body->started;
    }

    void GetState(std::vector<BodyState>& states) const {
        states.clear();
        for (const std::unique_ptr<Body>& body : bodies_) {
            if (body != nullptr) {
                states.push_back(body->GetState());
            }
        }
    }

    /// Fills a world that has been made anew. No old body is kept, since its id may now be another entity's.
    void SetState(const std::vector<BodyState>& states) {
        bodies_.clear();
        std::vector<Body*> sleepers;
        for (const BodyState& state : states) {
            // A file may give a dead entity any index. Its body needs only its turn, since `Admit` begins by removing
            // it.
            if (scene_.GetEntity(state.id).IsAlive()) {
                bodies_.resize(state.id.GetIndex());
            }
            Body& body = *bodies_.emplace_back(std::make_unique<Body>(world_, state.id));
            body.SetState(state);
            if (state.simulated && state.simulated->asleep && world_.GetAllowSleeping()) {
                sleepers.push_back(&body);
            }
        }
        world_.Step(0, 1, 1); // finds what touches, which Box2D does only for bodies that are awake
        for (Body* const body : sleepers) {
            body->Sleep();
        }
        changed_ = false;
    }

    /// Whether a body has joined, left or been teleported since `SetState`.
    [[nodiscard]] bool HasChanged() const noexcept { return changed_; }

    /// Those not yet reported. They wait here so that the game's handler never runs in the middle of a pass.
    std::deque<Fault> faults;

private:
    template <class Visit>
    void ForEach(const Visit& visit) {
        for (const std::unique_ptr<Body>& body : bodies_) {
            if (body != nullptr) {
                visit(*body, scene_.GetEntity(body->id));
            }
        }
    }

    void Admit() {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            std::unique_ptr<Body>& body = bodies_[index];
            if (body != nullptr && (body->id.GetIndex() != index || !Belongs(scene_.GetEntity(body->id)))) {
                changed_ |= body->Leave();
                body.reset();
            }
        }
        scene_.Each([this](EntityId id, const RigidBody&) { Admit(id); });
        scene_.Each([this](EntityId id, const BoxCollider&) { Admit(id); });
        scene_.Each([this](EntityId id, const CircleCollider&) { Admit(id); });
    }

    void Admit(EntityId id) {
        const std::size_t index = id.GetIndex();
        if (index >= bodies_.size()) {
            bodies_.resize(index + 1);
        }
        if (bodies_[index] == nullptr) {
            bodies_[index] = std::make_unique<Body>(world_, id);
        }
    }

    static bool Belongs(Entity entity) noexcept {
        return entity.IsEnabled() && (entity.HasComponent<BoxCollider>() || entity.HasComponent<RigidBody>() ||
                                      entity.HasComponent<CircleCollider>());
    }

    /// Before the step nothing is reported, since a script may yet complete the entity.
    void Follow(Body& body, Entity entity, bool report) {
        std::string_view part = "transform";
        const std::optional<PhysicsPose> pose = adapter_.read(entity);
        std::string_view fault = pose ? FaultOf(*pose) : "there is none. Add the component that AddPhysics was given.";
        const auto checked = [&](std::string_view name, const auto* component) {
            if (component != nullptr && fault.empty()) {
                part = name;
                fault = FaultOf(*component);
            }
            return component;
        };
        Build build;
        if (const auto* const rigid = checked("RigidBody", entity.TryGetComponent<RigidBody>())) {
            build.type = rigid->type;
            build.fixedRotation = rigid->fixedRotation;
        }
        if (const auto* const box = checked("BoxCollider", entity.TryGetComponent<BoxCollider>())) {
            build.box = *box;
        }
        if (const auto* const circle = checked("CircleCollider", entity.TryGetComponent<CircleCollider>())) {
            build.circle = *circle;
        }
        changed_ |= fault.empty() ? body.Follow(build, *pose) : body.Leave();
        if (report && body.fault != fault) {
            body.fault = fault;
            if (!fault.empty()) {
                faults.push_back({entity, {"", 0, PlaceOf(entity, part), body.fault}});
            }
        }
    }

    static std::string PlaceOf(Entity entity, std::string_view part) {
        std::string place = "entity ";
        place += std::to_string(entity.GetId().GetIndex());
        if (!entity.GetName().empty()) {
            place.append(" (\"").append(entity.GetName()).append("\")");
        }
        return place.append(": ").append(part);
    }

    Scene& scene_;
    b2World& world_;
    Adapter adapter_;
    std::vector<std::unique_ptr<Body>> bodies_; ///< By the entity's index.
    bool changed_ = false;
};

} // namespace troupe::box2d_detail
