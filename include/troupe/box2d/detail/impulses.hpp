#pragma once

#include "body.hpp"
#include "faults.hpp"
#include "physics_state.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cfloat>
#include <cstdint>
#include <utility>
#include <vector>

// Box2D's solver starts from the impulses of the step before. Without them a stack sags and falls, so they are carried
// from one world to the next.
namespace troupe::box2d_detail {

/// Calls `visit(contact, point, impulse)` for each point of contact. `impulse` is the same whichever of the two
/// colliders Box2D has put first.
template <class Visit>
void ForEachImpulse(b2World& world, const Visit& visit) {
    for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
        b2Fixture* first = contact->GetFixtureA();
        b2Fixture* second = contact->GetFixtureB();
        const bool swapped = Body::Of(*second).id < Body::Of(*first).id;
        if (swapped) {
            std::swap(first, second);
        }
        const auto circles = static_cast<std::uint8_t>((first->GetType() == b2Shape::e_circle ? 1 : 0) |
                                                       (second->GetType() == b2Shape::e_circle ? 2 : 0));
        for (int i = 0; i < contact->GetManifold()->pointCount; ++i) {
            b2ManifoldPoint& point = contact->GetManifold()->points[i];
            const std::uint32_t a = std::uint32_t{point.id.cf.typeA} << 8U | point.id.cf.indexA;
            const std::uint32_t b = std::uint32_t{point.id.cf.typeB} << 8U | point.id.cf.indexB;
            visit(*contact, point,
                  ImpulseState{{Body::Of(*first).id, Body::Of(*second).id},
                               circles,
                               swapped ? b << 16U | a : a << 16U | b,
                               point.normalImpulse,
                               point.tangentImpulse});
        }
    }
}

inline void CaptureImpulses(b2World& world, std::vector<ImpulseState>& impulses) {
    impulses.clear();
    ForEachImpulse(world, [&impulses](b2Contact&, b2ManifoldPoint&, const ImpulseState& impulse) {
        if (impulse.normal > 0) {
            impulses.push_back(impulse);
        }
    });
    std::sort(impulses.begin(), impulses.end(), [](const ImpulseState& a, const ImpulseState& b) {
        return ComesBefore(a, b) || (!ComesBefore(b, a) && a.normal < b.normal);
    });
}

/// It leaves out any that would change a speed by over 1,000,000 metres a second, and so might overflow the solver.
inline void RestoreImpulses(b2World& world, const std::vector<ImpulseState>& impulses) {
    const auto limitOf = [](const b2Fixture* fixture) {
        return fixture->GetBody()->GetType() == b2_dynamicBody ? fixture->GetBody()->GetMass() * 1e6F : FLT_MAX;
    };
    ForEachImpulse(world, [&](b2Contact& contact, b2ManifoldPoint& point, const ImpulseState& wanted) {
        const auto found = std::lower_bound(impulses.begin(), impulses.end(), wanted, ComesBefore);
        const float limit = (std::min)(limitOf(contact.GetFixtureA()), limitOf(contact.GetFixtureB()));
        if (found != impulses.end() && !ComesBefore(wanted, *found) && found->normal > 0 &&
            IsWithin(PhysicsVector{found->normal, found->tangent}, limit)) {
            point.normalImpulse = found->normal;
            point.tangentImpulse = found->tangent;
        }
    });
}

} // namespace troupe::box2d_detail
