#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 2

#include "body.hpp"
#include "faults.hpp"
#include "physics_state.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

inline Piece& PieceOf(b2Fixture* fixture) noexcept {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps it as an integer
    return *reinterpret_cast<Piece*>(fixture->GetUserData().pointer);
}

/// Box2D's solver starts from the impulses of the step before, and without them a stack sags and falls. This keeps
/// those of contacts that have been destroyed with their shapes, until the next step makes them again.
class CarriedImpulses {
public:
    [[nodiscard]] bool IsEmpty() const noexcept { return kept_.empty(); }
    void Clear() noexcept { kept_.clear(); }
    void Set(const std::vector<ImpulseState>& impulses) { kept_ = impulses; }

    /// Before the contact is destroyed.
    void Keep(b2Contact& contact) { Append(contact, kept_); }

    /// Returns these and those of the world's contacts, in order.
    void Get(b2World& world, std::vector<ImpulseState>& impulses) const {
        impulses = kept_;
        for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            Append(*contact, impulses);
        }
        Sort(impulses);
    }

    /// Before a step, which calls `GiveTo`.
    void Prepare() { Sort(kept_); }

    /// It leaves out any that would change a speed by over 1,000,000 metres a second, and so might overflow the solver.
    void GiveTo(b2Contact& contact) const {
        const auto limitOf = [](const b2Fixture* fixture) {
            return fixture->GetBody()->GetType() == b2_dynamicBody ? fixture->GetBody()->GetMass() * 1e6F : FLT_MAX;
        };
        const float limit = (std::min)(limitOf(contact.GetFixtureA()), limitOf(contact.GetFixtureB()));
        EachPoint(contact, [&](b2ManifoldPoint& point, const ImpulseState& wanted) {
            const auto found = std::lower_bound(kept_.begin(), kept_.end(), wanted, ComesBefore);
            if (found != kept_.end() && !ComesBefore(wanted, *found) && found->normal > 0 &&
                IsWithin(PhysicsVector{found->normal, found->tangent}, limit)) {
                point.normalImpulse = found->normal;
                point.tangentImpulse = found->tangent;
            }
        });
    }

private:
    static void Sort(std::vector<ImpulseState>& impulses) {
        std::sort(impulses.begin(), impulses.end(), [](const ImpulseState& a, const ImpulseState& b) {
            return ComesBefore(a, b) || (!ComesBefore(b, a) && a.normal < b.normal);
        });
    }

    static void Append(b2Contact& contact, std::vector<ImpulseState>& impulses) {
        EachPoint(contact, [&impulses](b2ManifoldPoint&, const ImpulseState& impulse) {
            if (impulse.normal > 0) {
                impulses.push_back(impulse);
            }
        });
    }

    /// Calls `visit(point, impulse)`. `impulse` is the same whichever of the two shapes Box2D has put first.
    template <class Visit>
    static void EachPoint(b2Contact& contact, const Visit& visit) {
        b2Fixture* both[] = {contact.GetFixtureA(), contact.GetFixtureB()};
        const bool swapped = PieceOf(both[1]).part->id < PieceOf(both[0]).part->id;
        ImpulseState impulse;
        for (std::size_t side = 0; side < 2; ++side) {
            b2Fixture* const fixture = both[swapped ? 1 - side : side];
            const Piece& piece = PieceOf(fixture);
            const auto within = std::find(piece.handle.begin(), piece.handle.end(), fixture) - piece.handle.begin();
            impulse.ids[side] = piece.part->id;
            impulse.circles = static_cast<std::uint8_t>(impulse.circles | (piece.form.kind == 1 ? 1U << side : 0U));
            impulse.shapes[side] =
                piece.form.kind < 2 ? 0
                                    : static_cast<std::uint32_t>(1 + 3 * (&piece - piece.part->pieces.data()) + within);
        }
        for (int i = 0; i < contact.GetManifold()->pointCount; ++i) {
            b2ManifoldPoint& point = contact.GetManifold()->points[i];
            const std::uint32_t a = std::uint32_t{point.id.cf.typeA} << 8U | point.id.cf.indexA;
            const std::uint32_t b = std::uint32_t{point.id.cf.typeB} << 8U | point.id.cf.indexB;
            impulse.feature = swapped ? b << 16U | a : a << 16U | b;
            impulse.normal = point.normalImpulse;
            impulse.tangent = point.tangentImpulse;
            visit(point, impulse);
        }
    }

    std::vector<ImpulseState> kept_;
};

} // namespace troupe::box2d_detail

#endif
