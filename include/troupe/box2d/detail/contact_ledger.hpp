#pragma once

#include "../../scene.hpp"
#include "../collision_events.hpp"
#include "body.hpp"
#include "physics_state.hpp"

#include <box2d/box2d.h>

#include <cstddef>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Which entities touch, and what each has been told. It goes by entities and not by Box2D's contacts, so that events
/// stay balanced when a body is rebuilt or destroyed, and come in the order of ids.
class ContactLedger final : public b2ContactListener {
public:
    void Step(b2World& world, float dt, int velocityIterations, int positionIterations) {
        for (auto& [pair, touch] : touches_) {
            touch.current = false;
        }
        world.Step(dt, velocityIterations, positionIterations);
        isNewWorld_ = false;
        for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            if (contact->IsTouching()) {
                Note(*contact);
            }
        }
    }

    /// Exits, then enters. An enter waits until `hasStarted(id)` is true of both. Each event is noted before it is
    /// sent, so if a listener throws, the next call sends the rest.
    template <class HasStarted>
    void Deliver(Scene& scene, const HasStarted& hasStarted) {
        for (auto at = touches_.begin(); at != touches_.end();) {
            auto& [pair, touch] = *at;
            const bool over = !touch.current && touch.sides[1] != Side::Untold;
            for (std::size_t side = 0; over && side < 2; ++side) {
                if (std::exchange(touch.sides[side], Side::Done) == Side::Entered) {
                    scene.GetEvents().Publish(pair.ids[side], CollisionExit{scene.GetEntity(pair.ids[1 - side]),
                                                                            touch.NormalFor(side), pair.sensor});
                }
            }
            at = over ? touches_.erase(at) : std::next(at);
        }
        for (auto at = touches_.begin(); at != touches_.end();) {
            auto& [pair, touch] = *at;
            const Entity both[] = {scene.GetEntity(pair.ids[0]), scene.GetEntity(pair.ids[1])};
            if (touch.sides[0] == Side::Untold && !(both[0].IsEnabled() && both[1].IsEnabled())) {
                at = touches_.erase(at);
                continue;
            }
            for (std::size_t side = 0; side < 2; ++side) {
                if (touch.sides[side] == Side::Untold && hasStarted(both[0]) && hasStarted(both[1])) {
                    touch.sides[side] = both[side].IsEnabled() ? Side::Entered : Side::Done;
                    if (touch.sides[side] == Side::Entered) {
                        scene.GetEvents().Publish(both[side], CollisionEnter{both[1 - side], touch.NormalFor(side),
                                                                             touch.point, pair.sensor});
                    }
                }
            }
            ++at;
        }
    }

    /// Hears of the contacts of a world that has been made anew.
    void ListenTo(b2World& world) {
        world.SetContactListener(this);
        isNewWorld_ = true;
    }

    void GetState(std::vector<TouchState>& states) const {
        states.clear();
        for (const auto& [pair, touch] : touches_) {
            states.push_back(
                {{pair.ids[0], pair.ids[1]}, pair.sensor, touch.normal, touch.point, {touch.sides[0], touch.sides[1]}});
        }
    }

    void SetState(const std::vector<TouchState>& states) {
        touches_.clear();
        for (const TouchState& state : states) {
            touches_.emplace_hint(touches_.end(), Pair{{state.ids[0], state.ids[1]}, state.sensor},
                                  Touch{state.normal, state.point, {state.sides[0], state.sides[1]}});
        }
    }

private:
    struct Pair {
        EntityId ids[2]; ///< The lesser first.
        bool sensor;

        friend bool operator<(const Pair& a, const Pair& b) noexcept {
            return std::tie(a.ids[0], a.ids[1], a.sensor) < std::tie(b.ids[0], b.ids[1], b.sensor);
        }
    };

    struct Touch {
        [[nodiscard]] PhysicsVector NormalFor(std::size_t side) const noexcept {
            return side == 1 ? normal : PhysicsVector{0 - normal.x, 0 - normal.y};
        }

        PhysicsVector normal; ///< From the first towards the second.
        PhysicsVector point;
        Side sides[2] = {Side::Untold, Side::Untold};
        bool current = false;
    };

    /// A fast body may touch and part within one step.
    void BeginContact(b2Contact* contact) override { Note(*contact); }

    /// A new world's contacts have begun unheard.
    void PreSolve(b2Contact* contact, const b2Manifold* /*before*/) override {
        if (isNewWorld_) {
            Note(*contact);
        }
    }

    void Note(b2Contact& contact) {
        const EntityId a = Body::Of(*contact.GetFixtureA()).id;
        const EntityId b = Body::Of(*contact.GetFixtureB()).id;
        const bool sensor = contact.GetFixtureA()->IsSensor() || contact.GetFixtureB()->IsSensor();
        const auto [at, isNew] = touches_.try_emplace(a < b ? Pair{{a, b}, sensor} : Pair{{b, a}, sensor});
        Touch& touch = at->second;
        touch.current = true;
        if (isNew && !sensor) {
            b2WorldManifold manifold{};
            contact.GetWorldManifold(&manifold);
            const b2Vec2& last = manifold.points[contact.GetManifold()->pointCount == 2 ? 1 : 0];
            touch.normal = FromBox2d(a < b ? manifold.normal : -manifold.normal);
            touch.point = FromBox2d(0.5F * (manifold.points[0] + last));
        }
    }

    std::map<Pair, Touch> touches_;
    bool isNewWorld_ = false;
};

} // namespace troupe::box2d_detail
