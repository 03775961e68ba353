#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 3

#include "body.hpp"
#include "contact_rules.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>

namespace troupe::box2d_detail {

inline Piece& PieceOf(b2ShapeId shape) noexcept {
    return *static_cast<Piece*>(b2Shape_GetUserData(shape));
}

/// Where Box2D has a piece's body now, which in a step may differ from its record.
inline Frame FrameOf(const Piece& piece) noexcept {
    const b2Transform now = b2Body_GetTransform(piece.part->body->handle.body);
    return {FromBox2d(now.p), PhysicsVector{now.q.c, now.q.s}};
}

template <class Event>
std::span<const Event> EventsOf(const Event* events, int count) noexcept {
    return {events, static_cast<std::size_t>(count)};
}

/// Tells the rules of Box2D 3's solid contacts.
class ContactListener {
public:
    explicit ContactListener(const ContactRules& rules) noexcept : rules_(rules) {}

    /// Before a shape is destroyed. Its contacts end in the next step's events, which name only the shape.
    void Retire(const Piece& piece) { retired_.emplace(b2StoreShapeId(piece.handle), piece.part->id); }

    /// Seams are looked for only in what is not dynamic, for the reason that `Filter` gives.
    static bool NeedsPreSolve(const Piece& piece) noexcept {
        return piece.form.oneWay || (piece.form.shape.count > 2 && !piece.part->body->IsDynamic());
    }

    /// Box2D calls this for each new pair, and for what `fast` may have passed through once it has moved. In that case
    /// the manifold that it gives `PreSolve` is read from the wrong kind of shape, unless `target` is no rounder than
    /// `fast`. So such a pair is left for the next step to find.
    static bool Filter(b2ShapeId target, b2ShapeId fast, void* self) {
        const Piece& a = PieceOf(target);
        const Piece& b = PieceOf(fast);
        const auto rank = [](const Form& form) {
            return form.beyond ? 4U : (std::min)(form.shape.count, std::size_t{3});
        };
        if (!HasMoved(b)) {
            return true;
        }
        if (b.part->body->fixedRotation && !IsWorthStopping(a, b, static_cast<const ContactListener*>(self)->gravity)) {
            return false;
        }
        const bool isMisread = rank(a.form) < rank(b.form) && (NeedsPreSolve(a) || NeedsPreSolve(b));
        return !isMisread && !SkimsThroughout(ToucherOf(a), ToucherOf(b), FrameOf(b));
    }

    /// Box2D calls this for each contact, and for what a fast body has hit.
    static bool PreSolve(b2ShapeId shapeA, b2ShapeId shapeB, b2Manifold* manifold, void* self) {
        const Piece& a = PieceOf(shapeA);
        const Piece& b = PieceOf(shapeB);
        const bool isAtCorner =
            manifold->pointCount < 2 ||
            b2DistanceSquared(manifold->points[0].anchorA, manifold->points[1].anchorA) < CornerSpan * CornerSpan;
        if (manifold->pointCount == 0 || !ContactRules::IsDoubtful(a, b, isAtCorner)) {
            return true;
        }
        return static_cast<const ContactListener*>(self)->rules_.IsSolid(MeetingOf(a, b, *manifold),
                                                                         isAtCorner && !HasMoved(b));
    }

    /// After a step, and before the bodies' records have been brought up to date.
    void Collect(b2WorldId world) {
        ContactLedger& ledger = rules_.GetLedger();
        const b2ContactEvents contacts = b2World_GetContactEvents(world);
        for (const b2ContactEndTouchEvent& event : EventsOf(contacts.endEvents, contacts.endCount)) {
            ledger.End(EntityOf(event.shapeIdA), EntityOf(event.shapeIdB), false);
        }
        for (const b2ContactBeginTouchEvent& event : EventsOf(contacts.beginEvents, contacts.beginCount)) {
            rules_.Begin(MeetingOf(PieceOf(event.shapeIdA), PieceOf(event.shapeIdB), event.manifold));
        }
        if (!retired_.empty()) {
            retired_ = decltype(retired_)(); // clearing would cost what it once held
        }
    }

    PhysicsVector gravity;

private:
    [[nodiscard]] EntityId EntityOf(b2ShapeId shape) const {
        const auto found = retired_.find(b2StoreShapeId(shape));
        return found != retired_.end() ? found->second : PieceOf(shape).part->id;
    }

    /// Whether the step has already moved the piece's body.
    static bool HasMoved(const Piece& piece) noexcept {
        const Body& body = *piece.part->body;
        return b2DistanceSquared(b2Body_GetPosition(body.handle.body), ToBox2d(PlaceOf(body.pose))) > 1e-6F;
    }

    /// A character counts as fast at almost any speed: see `World::SetMass`. Stopping it short loses the rest of its
    /// step, so that is done only if it is truly fast, or is falling on a polygon.
    static bool IsWorthStopping(const Piece& target, const Piece& character, Vec down) noexcept {
        const Hull& shape = character.form.shape;
        const Vec path = FrameOf(character).at - PlaceOf(character.part->body->pose);
        return Length(path) > (std::min)(shape.Breadth({1, 0}), shape.Breadth({0, 1})) / 4 ||
               (target.form.shape.count > 2 && Dot(path, down) > SeamDepth * Length(down));
    }

    /// With its body where it was as the step began.
    static Toucher ToucherOf(const Piece& piece) noexcept {
        const Body& body = *piece.part->body;
        return {&piece, {PlaceOf(body.pose), PhysicsVector{body.handle.rotation.c, body.handle.rotation.s}}};
    }

    static Meeting MeetingOf(const Piece& a, const Piece& b, const b2Manifold& manifold) noexcept {
        const Vec last = FromBox2d(manifold.points[manifold.pointCount == 2 ? 1 : 0].point);
        return {ToucherOf(a), ToucherOf(b), FromBox2d(manifold.normal),
                0.5 * (FromBox2d(manifold.points[0].point) + last)};
    }

    const ContactRules& rules_;
    std::unordered_map<std::uint64_t, EntityId> retired_;
};

} // namespace troupe::box2d_detail

#endif
