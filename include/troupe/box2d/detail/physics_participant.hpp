#pragma once

#include "../../scene.hpp"
#include "../../snapshot/participant.hpp"
#include "physics_state.hpp"
#include "state_data.hpp"

#include <memory>

namespace troupe::box2d_detail {

/// Gives a `PhysicsState` to snapshots, saved games and the hash, and takes one back.
class PhysicsParticipant : public Scene::Participant {
public:
    PhysicsParticipant(Scene& scene, bool isExact)
        : Participant(scene, FreeName(scene)), isExact_(isExact),
          successor_(scene.GetEvents().Subscribe<PhysicsReplaced>([this](const PhysicsReplaced&) { Leave(); })) {}

    Result<> Capture(std::unique_ptr<Memento>& memento) final {
        if (memento == nullptr) {
            memento = std::make_unique<StateMemento>();
        }
        GetState(static_cast<StateMemento&>(*memento).state);
        return {};
    }

    void Restore(const Memento* memento) final {
        SetState(memento != nullptr ? &static_cast<const StateMemento*>(memento)->state : nullptr);
    }

    Result<DataValue> Save() final {
        PhysicsState state;
        GetState(state);
        return ToData(state);
    }

    Result<> Check(const DataValue& data) final {
        PhysicsState state;
        return data.Is(DataValue::Kind::Null) ? Result<>() : FromData(data, state);
    }

    void Load(const DataValue& data) final {
        PhysicsState state;
        SetState(FromData(data, state) ? &state : nullptr);
    }

    DataValue Describe() final {
        PhysicsState state;
        GetState(state);
        if (!isExact_) { // a world that is made again finds its own points of contact, which may be others
            state.world.impulses.clear();
        }
        return ToData(state);
    }

protected:
    /// Overwrites all of `state`, and changes nothing else.
    virtual void GetState(PhysicsState& state) = 0;

    /// Null is the state that `AddPhysics` began with.
    virtual void SetState(const PhysicsState* state) = 0;

private:
    struct StateMemento final : Memento {
        PhysicsState state;
    };

    struct PhysicsReplaced {};

    /// A `Physics` that a hook has removed lasts until the hook returns, and the hook may add another before that.
    static const char* FreeName(Scene& scene) {
        scene.GetEvents().Publish(PhysicsReplaced{});
        return "physics";
    }

    bool isExact_;
    Subscription successor_;
};

} // namespace troupe::box2d_detail
