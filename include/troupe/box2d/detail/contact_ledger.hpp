#pragma once

#include "../../scene.hpp"
#include "../collision_events.hpp"
#include "physics_state.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// How two entities met.
struct Hit {
    PhysicsVector normal; ///< From the first towards the second.
    PhysicsVector point;
    float impulse = 0;
};

/// Which entities touch, and what each has been told. It goes by entities and not by Box2D's contacts, so that events
/// stay balanced when a body is rebuilt or destroyed, and come in the order of ids.
/// Invariant: a touch that needs any event is in `unsettled_`, so that a step costs nothing for those at rest.
class ContactLedger {
public:
    explicit ContactLedger(Scene& scene) noexcept : scene_(scene) {}

    /// Two of Box2D's shapes have begun to touch. Each call is matched by one of `End`, or by `ForgetShapes`.
    void Begin(EntityId a, EntityId b, bool sensor, const Hit& hit = {}) {
        news_.push_back(
            {Pair::Of(a, b, sensor), true, a < b ? hit : Hit{Reversed(hit.normal), hit.point, hit.impulse}});
    }

    void End(EntityId a, EntityId b, bool sensor) { news_.push_back({Pair::Of(a, b, sensor), false, {}}); }

    /// Box2D's world has been made anew, and will say again what touches.
    void ForgetShapes() {
        news_.clear();
        for (auto at = touches_.begin(); at != touches_.end(); ++at) {
            at->second.shapes = 0;
            Unsettle(at);
        }
    }

    /// Whether two entities pushed on each other in the last step.
    [[nodiscard]] bool AreInContact(EntityId a, EntityId b) const {
        const auto at = touches_.find(Pair::Of(a, b, false));
        return at != touches_.end() && !at->second.interrupted;
    }

    /// Ends an entity's contacts with the next step. Those that go on then begin again.
    void Interrupt(EntityId id) {
        const auto interrupt = [this](Touches::iterator at) {
            at->second.interrupted = true;
            Unsettle(at);
        };
        const Pair least{{id, EntityId()}, false};
        for (auto at = touches_.lower_bound(least); at != touches_.end() && at->first.ids[0] == id; ++at) {
            interrupt(at);
        }
        for (auto at = mirrored_.lower_bound(least); at != mirrored_.end() && at->ids[0] == id; ++at) {
            interrupt(touches_.find(at->Mirror()));
        }
    }

    /// Ends every contact now. Those that go on begin again with the next step.
    void EndAll() {
        for (auto at = touches_.begin(); at != touches_.end(); ++at) {
            at->second.interrupted = true;
            Unsettle(at);
        }
        for (auto& [pair, touch] : touches_) {
            SendExits(pair, touch);
        }
    }

    /// Takes in what a step has found.
    void Absorb() {
        for (const News& news : news_) {
            auto at = touches_.find(news.pair);
            if (news.begins && at == touches_.end()) {
                at = Add(news.pair, {news.hit});
            }
            if (at != touches_.end()) {
                Touch& touch = at->second;
                touch.shapes += news.begins ? 1 : -1;
                touch.fresh = touch.fresh || !news.begins ? touch.fresh : news.hit;
                Unsettle(at);
            }
        }
        news_.clear();
        for (const Touches::iterator at : unsettled_) {
            at->second.current = at->second.shapes > 0 || at->second.fresh;
        }
    }

    /// Exits, then enters. An enter waits until `hasStarted(id)` is true of both. Each event is noted before it is
    /// sent, so if a listener throws, the next call sends the rest.
    template <class HasStarted>
    void Deliver(const HasStarted& hasStarted) {
        turns_ = unsettled_; // a listener may add to that
        std::sort(turns_.begin(), turns_.end(), [](auto a, auto b) { return a->first < b->first; });
        for (const Touches::iterator at : turns_) {
            Touch& touch = at->second;
            const std::optional<Hit> fresh = std::exchange(touch.fresh, std::nullopt);
            if (touch.interrupted || (!touch.current && touch.sides[1] != Side::Untold)) {
                touch.interrupted = false;
                SendExits(at->first, touch);
                if (touch.current) {
                    touch.hit = fresh.value_or(Hit{touch.hit.normal, touch.hit.point});
                    touch.sides[0] = touch.sides[1] = Side::Untold;
                }
            }
        }
        for (const Touches::iterator at : turns_) {
            SendEnters(at->first, at->second, hasStarted);
        }
        std::erase_if(unsettled_, [this](Touches::iterator at) { return Settle(at); });
    }

    void GetState(std::vector<TouchState>& states) const {
        states.clear();
        for (const auto& [pair, touch] : touches_) {
            states.push_back({{pair.ids[0], pair.ids[1]},
                              pair.sensor,
                              touch.hit.normal,
                              touch.hit.point,
                              {touch.sides[0], touch.sides[1]},
                              touch.hit.impulse,
                              touch.interrupted});
        }
    }

    /// `ForgetShapes` must follow.
    void SetState(const std::vector<TouchState>& states) {
        unsettled_.clear();
        touches_.clear();
        mirrored_.clear();
        for (const TouchState& state : states) {
            Add({{state.ids[0], state.ids[1]}, state.sensor},
                {{state.normal, state.point, state.impulse}, {state.sides[0], state.sides[1]}, state.interrupted});
        }
    }

private:
    struct Pair {
        /// With the lesser first.
        static Pair Of(EntityId a, EntityId b, bool sensor) noexcept {
            return a < b ? Pair{{a, b}, sensor} : Pair{{b, a}, sensor};
        }

        [[nodiscard]] Pair Mirror() const noexcept { return {{ids[1], ids[0]}, sensor}; }

        friend bool operator<(const Pair& a, const Pair& b) noexcept {
            return std::tie(a.ids[0], a.ids[1], a.sensor) < std::tie(b.ids[0], b.ids[1], b.sensor);
        }

        EntityId ids[2];
        bool sensor;
    };

    struct Touch {
        [[nodiscard]] PhysicsVector NormalFor(std::size_t side) const noexcept {
            return side == 1 ? hit.normal : Reversed(hit.normal);
        }

        Hit hit;
        Side sides[2] = {Side::Untold, Side::Untold};
        bool interrupted = false;
        bool current = false;       ///< They touched at some time in the last step.
        bool listed = false;        ///< It is in `unsettled_`.
        int shapes = 0;             ///< How many pairs of their shapes touch.
        std::optional<Hit> fresh{}; ///< The first of those that began to in the last step.
    };

    struct News {
        Pair pair;
        bool begins;
        Hit hit;
    };

    using Touches = std::map<Pair, Touch>;

    static PhysicsVector Reversed(PhysicsVector v) noexcept { return {0 - v.x, 0 - v.y}; }

    Touches::iterator Add(const Pair& pair, const Touch& touch) {
        mirrored_.insert(pair.Mirror());
        return touches_.try_emplace(pair, touch).first;
    }

    void Unsettle(Touches::iterator at) {
        if (!std::exchange(at->second.listed, true)) {
            unsettled_.push_back(at);
        }
    }

    /// Returns whether the touch needs no more events for now, and drops it if it is over.
    bool Settle(Touches::iterator at) {
        Touch& touch = at->second;
        if (!touch.current && touch.sides[0] == Side::Done && touch.sides[1] == Side::Done) {
            mirrored_.erase(at->first.Mirror());
            touches_.erase(at);
            return true;
        }
        touch.listed = touch.shapes <= 0 || touch.interrupted || touch.sides[1] == Side::Untold;
        return !touch.listed;
    }

    void SendExits(const Pair& pair, Touch& touch) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (std::exchange(touch.sides[side], Side::Done) == Side::Entered) {
                scene_.GetEvents().Publish(pair.ids[side], CollisionExit{scene_.GetEntity(pair.ids[1 - side]),
                                                                         touch.NormalFor(side), pair.sensor});
            }
        }
    }

    template <class HasStarted>
    void SendEnters(const Pair& pair, Touch& touch, const HasStarted& hasStarted) {
        const Entity both[] = {scene_.GetEntity(pair.ids[0]), scene_.GetEntity(pair.ids[1])};
        if (touch.sides[0] == Side::Untold && !(both[0].IsEnabled() && both[1].IsEnabled())) {
            touch.sides[0] = touch.sides[1] = Side::Done;
        }
        for (std::size_t side = 0; side < 2; ++side) {
            if (touch.sides[side] == Side::Untold && hasStarted(both[0]) && hasStarted(both[1])) {
                touch.sides[side] = both[side].IsEnabled() ? Side::Entered : Side::Done;
                if (touch.sides[side] == Side::Entered) {
                    scene_.GetEvents().Publish(both[side],
                                               CollisionEnter{both[1 - side], touch.NormalFor(side), touch.hit.point,
                                                              pair.sensor, touch.hit.impulse});
                }
            }
        }
    }

    Scene& scene_;
    Touches touches_;
    std::set<Pair> mirrored_; ///< The same pairs with the greater first, to find those of one entity.
    std::vector<News> news_;
    std::vector<Touches::iterator> unsettled_;
    std::vector<Touches::iterator> turns_; ///< Kept for its memory.
};

} // namespace troupe::box2d_detail
