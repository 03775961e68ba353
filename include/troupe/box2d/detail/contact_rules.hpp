#pragma once

#include "body.hpp"
#include "contact_ledger.hpp"
#include "geometry.hpp"
#include "hull.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>

namespace troupe::box2d_detail {

/// One of two pieces that Box2D has found to touch, and where its body is at that moment.
struct Toucher {
    [[nodiscard]] const Body& GetBody() const noexcept { return *piece->part->body; }

    const Piece* piece = nullptr;
    Frame frame;
};

/// The normal points from `a` towards `b`.
struct Meeting {
    [[nodiscard]] Meeting Swapped() const noexcept { return {b, a, -normal, point}; }

    /// Of `b`, as `a` sees it.
    [[nodiscard]] Vec GetVelocity() const noexcept {
        return b.GetBody().VelocityAt(point) - a.GetBody().VelocityAt(point);
    }

    Toucher a;
    Toucher b;
    Vec normal;
    Vec point;
};

/// Two points of contact that are closer than this are at a corner. It allows for the skin of Box2D 2.4's polygons.
inline constexpr float CornerSpan = 0.05F;

/// How far a shape may be below a surface, and still be taken to slide along it.
inline constexpr double SeamDepth = 0.01;

/// A capsule has them too, since in Box2D 2.4 its middle is a box.
inline bool HasCorners(const Piece& piece) noexcept {
    return piece.form.shape.count > 1 && !piece.form.beyond;
}

/// Whether `b` only skims a side of `a`, and has caught on that side's corner: as on the next tile of a
/// floor. To ignore such a contact is safe wherever the corner is, since the two overlap by less than `SeamDepth`.
inline bool CatchesOnSeam(const Meeting& meeting, double dt) noexcept {
    const Hull& tile = meeting.a.piece->form.shape;
    if (!HasCorners(*meeting.a.piece)) {
        return false;
    }
    const Frame& frame = meeting.a.frame;
    const Hull other = meeting.b.piece->form.shape.In(frame.Undo(meeting.b.frame));
    const Vec normal = frame.Unturn(meeting.normal);
    for (std::size_t side = 0; side < tile.count; ++side) {
        const Vec up = tile.Normal(side);
        const double depth = Dot(tile.points[side], up) + tile.radius - other.Least(up);
        const double agreement = Dot(normal, up);
        if (depth >= SeamDepth || agreement > 0.99999) {
            continue;
        }
        // One that has only just come to the side's line, or past it, is landing on the corner.
        const auto hasSunkSince = [&](PhysicsPose Body::* then) {
            const Frame before = Frame(meeting.a.GetBody().*then).Undo(Frame(meeting.b.GetBody().*then));
            return meeting.b.piece->form.shape.In(before).Least(up) - other.Least(up) > SeamDepth / 10;
        };
        if ((depth > -SeamDepth && hasSunkSince(&Body::pose)) ||
            (depth > SeamDepth / 10 && hasSunkSince(&Body::previous))) {
            continue;
        }
        const Vec velocity = frame.Unturn(meeting.GetVelocity());
        const double sinking = -Dot(velocity, up);
        const double onward =
            -Dot(velocity, normal - agreement * up) / std::sqrt((std::max)(1e-9, 1 - agreement * agreement));
        // A round shape meets a corner at a slant, which is real unless it is on its way across.
        const bool isCaught = agreement < 0.7 || (other.radius > 0 && onward > 0.05 && onward > sinking);
        if (isCaught && depth + (std::max)(0.0, sinking) * dt < other.Breadth(up) / 4) {
            return true;
        }
    }
    return false;
}

/// Whether `b` stays above a side of the polygon `a` on its way to `end`, and so cannot have hit it.
inline bool SkimsThroughout(const Toucher& a, const Toucher& b, const Frame& end) noexcept {
    const Hull tile = a.piece->form.shape.In(a.frame);
    const Hull before = b.piece->form.shape.In(b.frame);
    const Hull after = b.piece->form.shape.In(end);
    for (std::size_t side = 0; tile.count >= 3 && side < tile.count; ++side) {
        const Vec up = tile.Normal(side);
        if (Dot(tile.points[side], up) - (std::min)(before.Least(up), after.Least(up)) < SeamDepth) {
            return true;
        }
    }
    return false;
}

/// The newton seconds that stop two bodies if neither turns, from the velocities that they had as the step began.
/// Box2D's own figures differ between its versions, and are shared among steps and among points of contact.
inline float ImpulseOf(const Meeting& meeting) noexcept {
    const double closing = -Dot(meeting.GetVelocity(), meeting.normal);
    return Narrow((std::max)(0.0, closing) *
                  MassTogether(meeting.a.GetBody().mass.mass, meeting.b.GetBody().mass.mass));
}

/// Decides which of Box2D's contacts count, and passes those to the ledger.
class ContactRules {
public:
    ContactRules(ContactLedger& ledger, float restitutionThreshold) noexcept
        : ledger_(ledger), threshold_(restitutionThreshold) {}

    void SetStep(float dt) noexcept { dt_ = Wide(dt); }

    /// If this is false, the contact counts, and `IsSolid` need not be asked.
    static bool IsDoubtful(const Piece& a, const Piece& b, bool isAtCorner) noexcept {
        return a.part->up || b.part->up || (isAtCorner && (HasCorners(a) || HasCorners(b)));
    }

    [[nodiscard]] bool IsSolid(const Meeting& meeting, bool isAtCorner) const {
        const Meeting swapped = meeting.Swapped();
        return Supports(meeting) && Supports(swapped) &&
               !(isAtCorner && (CatchesOnSeam(meeting, dt_) || CatchesOnSeam(swapped, dt_)));
    }

    void Begin(const Meeting& meeting) const {
        const Piece& a = *meeting.a.piece;
        const Piece& b = *meeting.b.piece;
        const bool bounces = -Dot(meeting.GetVelocity(), meeting.normal) > Wide(threshold_);
        const float restitution = bounces ? (std::max)(a.material.restitution, b.material.restitution) : 0;
        const Hit hit{Narrow(meeting.normal), Narrow(meeting.point), (1 + restitution) * ImpulseOf(meeting)};
        const bool isFinite =
            IsWithin(hit.normal, FLT_MAX) && IsWithin(hit.point, FLT_MAX) && IsWithin(hit.impulse, FLT_MAX);
        ledger_.Begin(a.part->id, b.part->id, false, isFinite ? hit : Hit());
    }

    [[nodiscard]] ContactLedger& GetLedger() const noexcept { return ledger_; }

private:
    /// False if `a` is a one-way platform that lets `b` through. It holds what it has held, and what comes down on it
    /// with the whole body above.
    [[nodiscard]] bool Supports(const Meeting& meeting) const {
        constexpr double Steepest = 0.5; // the cosine of a slope of 60 degrees
        constexpr double Slack = 0.05;   // metres by which a body may have sunk in
        constexpr double Rising = 1;     // metres a second
        const Part& platform = *meeting.a.piece->part;
        if (!platform.up) {
            return true;
        }
        if (Dot(meeting.normal, meeting.a.frame.Turn(*platform.up)) < Steepest) {
            return false;
        }
        if (ledger_.AreInContact(platform.id, meeting.b.piece->part->id)) {
            return true;
        }
        const Frame rider(meeting.b.GetBody().pose);
        double lowest = DBL_MAX;
        for (const Part* const part : meeting.b.GetBody().parts) {
            for (const Piece& piece : part->pieces) {
                if (!piece.form.sensor && MayMeet(piece, *meeting.a.piece)) {
                    lowest = (std::min)(lowest, piece.form.shape.In(rider).Least(meeting.normal));
                }
            }
        }
        const double top = -meeting.a.piece->form.shape.In(Frame(platform.body->pose)).Least(-meeting.normal);
        const double rising = Dot(meeting.GetVelocity(), meeting.normal);
        return rising < Rising && top - lowest < Slack + (std::max)(0.0, -rising) * dt_;
    }

    ContactLedger& ledger_;
    float threshold_;
    double dt_ = 0;
};

} // namespace troupe::box2d_detail
