#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 2

#include "body.hpp"
#include "contact_rules.hpp"
#include "v2_impulses.hpp"

#include <unordered_set>

namespace troupe::box2d_detail {

/// Tells the rules of Box2D 2.4's contacts.
/// Invariant: a solid contact has been counted exactly when its manifold has points, so one that is refused loses them.
class ContactListener final : public b2ContactListener {
public:
    explicit ContactListener(const ContactRules& rules) noexcept : rules_(rules) {}

    CarriedImpulses impulses;
    bool isStepping = false;

private:
    static bool IsSensor(b2Contact* contact) noexcept {
        return contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor();
    }

    static Toucher ToucherOf(b2Fixture* fixture) noexcept {
        const b2Transform& at = fixture->GetBody()->GetTransform();
        return {&PieceOf(fixture), {FromBox2d(at.p), PhysicsVector{at.q.c, at.q.s}}};
    }

    static Meeting MeetingOf(b2Contact* contact) noexcept {
        b2WorldManifold manifold{};
        contact->GetWorldManifold(&manifold);
        const b2Vec2& last = manifold.points[contact->GetManifold()->pointCount == 2 ? 1 : 0];
        return {ToucherOf(contact->GetFixtureA()), ToucherOf(contact->GetFixtureB()), FromBox2d(manifold.normal),
                FromBox2d(0.5F * (manifold.points[0] + last))};
    }

    void End(b2Contact* contact) const {
        rules_.GetLedger().End(PieceOf(contact->GetFixtureA()).part->id, PieceOf(contact->GetFixtureB()).part->id,
                               IsSensor(contact));
    }

    void BeginContact(b2Contact* contact) override {
        if (IsSensor(contact)) {
            rules_.GetLedger().Begin(PieceOf(contact->GetFixtureA()).part->id, PieceOf(contact->GetFixtureB()).part->id,
                                     true);
        }
    }

    void EndContact(b2Contact* contact) override {
        if (IsSensor(contact) || refused_.erase(contact) == 0) {
            End(contact);
        }
        if (!isStepping) {
            impulses.Keep(*contact);
        }
    }

    void PreSolve(b2Contact* contact, const b2Manifold* before) override {
        b2Manifold& manifold = *contact->GetManifold();
        const bool wasSolid = before->pointCount > 0;
        const bool isAtCorner =
            manifold.pointCount < 2 ||
            b2DistanceSquared(manifold.points[0].localPoint, manifold.points[1].localPoint) < CornerSpan * CornerSpan;
        const bool isDoubtful =
            ContactRules::IsDoubtful(PieceOf(contact->GetFixtureA()), PieceOf(contact->GetFixtureB()), isAtCorner);
        if (wasSolid && !isDoubtful) {
            return;
        }
        const Meeting meeting = MeetingOf(contact);
        if (isDoubtful && !rules_.IsSolid(meeting, isAtCorner)) {
            contact->SetEnabled(false);
            manifold.pointCount = 0;
            refused_.insert(contact);
            if (wasSolid) {
                End(contact);
            }
        } else if (!wasSolid) {
            refused_.erase(contact);
            rules_.Begin(meeting);
            NoteBounce(contact->GetFixtureA());
            NoteBounce(contact->GetFixtureB());
            if (!impulses.IsEmpty()) {
                impulses.GiveTo(*contact);
            }
        }
    }

    static void NoteBounce(b2Fixture* fixture) {
        if (const b2Body& body = *fixture->GetBody(); body.IsBullet()) {
            PieceOf(fixture).part->body->bounces.push_back(
                {body.GetPosition().x, body.GetPosition().y, body.GetAngle()});
        }
    }

    const ContactRules& rules_;
    std::unordered_set<const b2Contact*> refused_; ///< Those that touch, and are not counted.
};

} // namespace troupe::box2d_detail

#endif
