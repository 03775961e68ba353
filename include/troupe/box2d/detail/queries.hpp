#pragma once

#include "../../scene.hpp"
#include "../probe.hpp"
#include "../ray.hpp"
#include "body.hpp"
#include "faults.hpp"
#include "hull.hpp"
#include "world.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

namespace troupe::box2d_detail {

/// Asks a world what is where. No answer depends on the order in which Box2D finds things, which a rewind changes.
class Queries {
public:
    Queries(const Scene& scene, const World& world, const RayFilter& filter) noexcept
        : scene_(scene), world_(world), filter_(filter) {}

    [[nodiscard]] std::optional<RayHit> RayCast(PhysicsVector from, PhysicsVector to) const {
        std::optional<RayHit> nearest;
        EachHit(from, to, [&nearest](const RayHit& hit) {
            nearest = nearest ? (std::min)(*nearest, hit, IsNearer) : hit;
            return (std::min)(1.0F, nearest->fraction * 1.001F + 1e-6F); // a little further, to find any tie
        });
        return nearest;
    }

    [[nodiscard]] std::vector<RayHit> RayCastAll(PhysicsVector from, PhysicsVector to) const {
        std::vector<RayHit> hits;
        EachHit(from, to, [&hits](const RayHit& hit) {
            hits.push_back(hit);
            return 1.0F;
        });
        std::sort(hits.begin(), hits.end(), [](const RayHit& a, const RayHit& b) {
            return a.entity != b.entity ? a.entity.GetId() < b.entity.GetId() : IsNearer(a, b);
        });
        const auto alike = [](const RayHit& a, const RayHit& b) { return a.entity == b.entity; };
        hits.erase(std::unique(hits.begin(), hits.end(), alike), hits.end());
        std::sort(hits.begin(), hits.end(), IsNearer);
        return hits;
    }

    [[nodiscard]] std::optional<RayHit> ShapeCast(const Probe& probe, const PhysicsPose& from, PhysicsVector to) const {
        std::optional<RayHit> nearest;
        const std::optional<Hull> shape = ShapeOf(probe, from);
        if (!shape || !IsWithin(to, WorldReach)) {
            return nearest;
        }
        const Vec path = Vec(to) - PlaceOf(from);
        EachAdmitted(shape->GetBounds().With(shape->In({path, {1, 0}}).GetBounds()),
                     [&](const Piece& piece, const Hull& fixed) {
                         const std::optional<Impact> impact = Slide(fixed, *shape, path);
                         if (impact && (!piece.form.beyond || Dot(path, fixed.Normal(0)) < 0)) {
                             const RayHit hit{EntityOf(piece), Narrow(impact->gap.point), Narrow(impact->gap.normal),
                                              Narrow(impact->fraction)};
                             nearest = nearest ? (std::min)(*nearest, hit, IsNearer) : hit;
                         }
                     });
        return nearest;
    }

    [[nodiscard]] std::vector<Entity> Overlap(const Probe& probe, const PhysicsPose& pose) const {
        std::vector<Entity> found;
        if (const std::optional<Hull> shape = ShapeOf(probe, pose)) {
            EachAdmitted(shape->GetBounds(), [&](const Piece& piece, const Hull& fixed) {
                if (GapBetween(fixed, *shape).distance <= 1e-9) {
                    found.push_back(EntityOf(piece));
                }
            });
        }
        std::sort(found.begin(), found.end(), [](Entity a, Entity b) { return a.GetId() < b.GetId(); });
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

private:
    static bool IsNearer(const RayHit& a, const RayHit& b) noexcept {
        const auto rank = [](const RayHit& hit) {
            return std::tuple(hit.fraction, hit.entity.GetId(), hit.normal.x, hit.normal.y, hit.point.x, hit.point.y);
        };
        return rank(a) < rank(b);
    }

    static std::optional<Hull> ShapeOf(const Probe& probe, const PhysicsPose& pose) noexcept {
        if (!FaultOf(probe).empty() || !FaultOf(pose).empty()) {
            return std::nullopt;
        }
        return Hull::Rounded({}, Wide(probe.width), Wide(probe.height), Wide(probe.radius)).In(Frame(pose));
    }

    [[nodiscard]] Entity EntityOf(const Piece& piece) const { return scene_.GetEntity(piece.part->id); }

    [[nodiscard]] bool Admits(const Piece& piece) const {
        const EntityId ignored = filter_.ignore;
        return (piece.form.category & filter_.mask) != 0 && (!piece.form.sensor || filter_.sensors) &&
               piece.part->id != ignored && piece.part->body->id != ignored && EntityOf(piece).IsEnabled();
    }

    template <class Visit>
    void EachAdmitted(const Bounds& bounds, const Visit& visit) const {
        world_.Query(bounds, [&](const Piece& piece) {
            if (Admits(piece)) {
                visit(piece, piece.form.shape.In(Frame(piece.part->body->pose)));
            }
        });
    }

    /// Box2D knows that only of each of its own shapes, of which a capsule or a polygon may have several.
    static bool IsInsideColliderOf(const Piece& hit, PhysicsVector point) noexcept {
        if (hit.form.kind < 2 || hit.form.beyond) {
            return false;
        }
        const Hull spot{{Frame(hit.part->body->pose).Undo(point)}, 1, 0};
        return std::any_of(hit.part->pieces.begin(), hit.part->pieces.end(), [&](const Piece& piece) {
            return piece.form.kind == hit.form.kind && GapBetween(piece.form.shape, spot).distance <= 0;
        });
    }

    /// `take(hit)` returns how much of the ray is still wanted.
    template <class Take>
    void EachHit(PhysicsVector from, PhysicsVector to, const Take& take) const {
        if (!IsWithin(from, WorldReach) || !IsWithin(to, WorldReach) || Length(Vec(to) - from) < 1e-6) {
            return;
        }
        world_.CastRay(from, to, [&](const Piece& piece, PhysicsVector point, PhysicsVector normal, float fraction) {
            return Admits(piece) && !IsInsideColliderOf(piece, from)
                       ? take(RayHit{EntityOf(piece), point, normal, fraction})
                       : -1;
        });
    }

    const Scene& scene_;
    const World& world_;
    const RayFilter& filter_;
};

} // namespace troupe::box2d_detail
