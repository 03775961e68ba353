#pragma once

#include "body.hpp"
#include "contact_ledger.hpp"
#include "hull.hpp"
#include "world.hpp"

#include <vector>

namespace troupe::box2d_detail {

/// Tells the ledger of each sensor that a bullet has crossed in a step, and of what a bullet's sensor has. Box2D looks
/// for those only where the step leaves them. The bodies' records must be up to date.
inline void SweepBullets(const World& world, const std::vector<Moved>& moved, ContactLedger& ledger) {
    const auto sweep = [&](const Piece& piece, const PhysicsPose& from, const PhysicsPose& to) {
        const Hull start = piece.form.shape.In(Frame(from));
        const Hull end = piece.form.shape.In(Frame(to));
        world.Query(start.GetBounds().With(end.GetBounds()), [&](const Piece& other) {
            if ((!piece.form.sensor && !other.form.sensor) || !MayMeet(piece, other)) {
                return;
            }
            const Body& target = *other.part->body;
            const Hull fixed = other.form.shape.In(Frame(target.previous));
            const Vec path = Vec(PlaceOf(to)) - PlaceOf(from) - (Vec(PlaceOf(target.pose)) - PlaceOf(target.previous));
            if (GapBetween(fixed, start).distance < 0 || Slide(fixed, start, path)) {
                ledger.Begin(piece.part->id, other.part->id, true);
                ledger.End(piece.part->id, other.part->id, true);
            }
        });
    };
    for (const Moved& each : moved) {
        Body& body = *each.body;
        if (!body.settings.bullet) {
            continue;
        }
        body.bounces.push_back(body.pose);
        PhysicsPose from = body.previous;
        for (const PhysicsPose& to : body.bounces) {
            for (const Part* const part : body.parts) {
                for (const Piece& piece : part->pieces) {
                    if (from != to) {
                        sweep(piece, from, to);
                    }
                }
            }
            from = to;
        }
        body.bounces.clear();
    }
}

} // namespace troupe::box2d_detail
