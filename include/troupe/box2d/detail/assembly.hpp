#pragma once

#include "../physics_options.hpp"
#include "body.hpp"
#include "colliders.hpp"
#include "contact_ledger.hpp"
#include "contact_rules.hpp"
#include "hull.hpp"
#include "physics_state.hpp"
#include "world.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Builds and edits the bodies of Box2D's world, and keeps their records in step with it. An edit disturbs no more
/// than it must, since a contact that is made again has lost what the solver knew of it.
class Assembly {
public:
    Assembly(const PhysicsOptions& options, ContactLedger& ledger)
        : options_(options), rules_(ledger, options.restitutionThreshold) {
        Renew({}, 0);
    }

    // NOLINTBEGIN(bugprone-unchecked-optional-access): it is empty only within `Renew`
    [[nodiscard]] World& GetWorld() noexcept { return *world_; }
    [[nodiscard]] const World& GetWorld() const noexcept { return *world_; }
    // NOLINTEND(bugprone-unchecked-optional-access)

    /// Whether anything has been built, moved or removed since `NoteUnchanged`.
    [[nodiscard]] bool HasChanged() const noexcept { return changed_; }
    void NoteChange() noexcept { changed_ = true; }
    void NoteUnchanged() noexcept { changed_ = false; }

    /// Puts an empty world in place of the old. Each body that is to stay must then be given to `Rebuild`.
    void Renew(PhysicsVector gravity, float lastStep) {
        reshaped_.clear();
        world_.emplace(options_, rules_, gravity, lastStep);
        rules_.GetLedger().ForgetShapes();
        rules_.SetStep(lastStep);
    }

    void Rebuild(Body& body) {
        GetWorld().Create(body);
        for (Part* const part : body.parts) {
            for (Piece& piece : part->pieces) {
                GetWorld().Create(piece);
            }
        }
        Weigh(body);
        World::SetSettings(body);
    }

    void Step(float dt, std::vector<Moved>& moved) {
        moved.clear();
        rules_.SetStep(dt);
        GetWorld().Step(dt, moved);
    }

    void Add(Body& body) {
        GetWorld().Create(body);
        Reshape(body);
    }

    /// Its parts leave the simulation with it.
    void Remove(Body& body) {
        WakeNeighbours(body);
        GetWorld().Destroy(body);
        for (Part* const part : body.parts) {
            part->body = nullptr;
            part->pieces.clear();
        }
        if (body.reshaped) {
            std::erase(reshaped_, &body);
        }
        changed_ = true;
    }

    void Teleport(Body& body, const PhysicsPose& pose) {
        WakeNeighbours(body);
        body.previous = Overridden(body.previous, body.pose, pose);
        body.pose = pose;
        World::SetPose(body);
        World::SetAwake(body, true);
        WakeNeighbours(body);
        changed_ = true;
    }

    static bool IsWithinReach(const std::vector<Cutting>& cuttings) noexcept {
        return std::all_of(cuttings.begin(), cuttings.end(), [](const Cutting& cutting) {
            const auto [low, high] = cutting.form.shape.GetBounds();
            return (std::max)({-low.x, -low.y, high.x, high.y}) <= World::ShapeReach;
        });
    }

    /// Fills in the record of a part that has no body, and does not tell Box2D.
    static void Join(Part& part, Body& body) {
        const auto before = [](const Part* a, const Part* b) { return a->id < b->id; };
        body.parts.insert(std::upper_bound(body.parts.begin(), body.parts.end(), &part, before), &part);
        part.body = &body;
    }

    /// Fills in a part's record from its colliders, and does not tell Box2D.
    static void Describe(Part& part, const std::vector<Cutting>& cuttings) {
        part.pieces.resize(cuttings.size());
        for (std::size_t i = 0; i < cuttings.size(); ++i) {
            part.pieces[i] = {cuttings[i], &part, part.pieces[i].handle};
        }
        const std::optional<OneWayPlatform>& oneWay = part.colliders.oneWay;
        part.up = oneWay ? std::optional(Frame(part.placement).Turn(Unit(oneWay->direction))) : std::nullopt;
    }

    /// Gives a part of a body the shapes that have been cut from its colliders. With `anew`, it keeps none of the old.
    void Fit(Part& part, const std::vector<Cutting>& cuttings, bool anew) {
        anew = anew || cuttings.size() != part.pieces.size();
        WakeNeighbours(part);
        kept_.assign(cuttings.size(), false);
        for (std::size_t i = part.pieces.size(); i-- > 0;) { // Box2D finds the newest soonest
            if (!anew && part.pieces[i].form == cuttings[i].form) {
                kept_[i] = true;
            } else {
                GetWorld().Destroy(part.pieces[i]);
            }
        }
        Describe(part, cuttings);
        for (std::size_t i = 0; i < part.pieces.size(); ++i) {
            if (kept_[i]) {
                World::SetMaterial(part.pieces[i]);
            } else {
                GetWorld().Create(part.pieces[i]);
            }
        }
        WakeNeighbours(part);
        Reshape(*part.body);
    }

    /// Takes a part from a body that stays.
    void Detach(Part& part) {
        Fit(part, {}, true);
        std::erase(std::exchange(part.body, nullptr)->parts, &part);
    }

    /// Works out the mass of each body whose shapes have changed, and calls `visit(body)` for it.
    template <class Visit>
    void Settle(const Visit& visit) {
        for (Body* const body : reshaped_) {
            Weigh(*body);
            World::SetAwake(*body, true);
            visit(*body);
        }
        reshaped_.clear();
    }

private:
    void Reshape(Body& body) {
        if (!std::exchange(body.reshaped, true)) {
            reshaped_.push_back(&body);
        }
        changed_ = true;
    }

    /// Box2D's own sums assert when rounding swallows a shape's inertia.
    static void Weigh(Body& body) {
        body.reshaped = false;
        if (body.type == BodyType::Static) {
            return;
        }
        Moments sum;
        for (const Part* const part : body.parts) {
            for (const Piece& piece : part->pieces) {
                const Moments own = MomentsOf(piece.form.shape);
                const double density = Wide(piece.material.density);
                sum = {sum.area + density * own.area, sum.first + density * own.first,
                       sum.second + density * own.second};
            }
        }
        if (body.IsDynamic() && sum.area > 0) {
            const Vec centre = sum.Centre();
            const double shift = sum.area * Dot(centre, centre);
            body.mass = {sum.area, centre, body.fixedRotation ? 0 : (std::max)(sum.second - shift, 1e-12 * shift)};
        } else {
            body.mass = {body.IsDynamic() ? 1.0 : 0.0, {}, 0}; // with no mass it would not fall
        }
        World::SetMass(body);
        World::SetMotion(body); // a new centre changes the velocity
    }

    /// Box2D lets a body sleep on while the floor is moved from under it, or a sensor is put around it.
    void WakeNeighbours(const Part& part) const {
        const Frame frame(part.body->pose);
        for (const Piece& piece : part.pieces) {
            GetWorld().Query(piece.form.shape.In(frame).GetBounds(),
                             [](const Piece& other) { World::SetAwake(*other.part->body, true); });
        }
    }

    void WakeNeighbours(const Body& body) const {
        for (const Part* const part : body.parts) {
            WakeNeighbours(*part);
        }
    }

    const PhysicsOptions& options_;
    ContactRules rules_;
    std::optional<World> world_;
    std::vector<Body*> reshaped_;
    std::vector<bool> kept_; ///< Kept for its memory.
    bool changed_ = false;
};

} // namespace troupe::box2d_detail
