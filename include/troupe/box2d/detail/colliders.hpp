#pragma once

#include "../../scene.hpp"
#include "faults.hpp"
#include "geometry.hpp"
#include "hull.hpp"
#include "polygon.hpp"
#include "type_lists.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

namespace troupe::box2d_detail {

template <class... Ts>
using Optionals = std::tuple<std::optional<Ts>...>;

/// Copies of one entity's colliders.
struct Colliders {
    static Colliders Of(Entity entity) {
        Colliders all;
        const auto copy = [entity]<class T>(std::optional<T>& to) {
            if (const T* const component = entity.TryGetComponent<T>()) {
                to = *component;
            }
        };
        std::apply([&copy](auto&... each) { (copy(each), ...); }, all.shapes);
        copy(all.oneWay);
        return all;
    }

    /// Calls `visit(collider, kind)` for each that there is.
    template <class Visit>
    void Each(const Visit& visit) const {
        ColliderTypes::Each([&]<class T>(std::size_t kind) {
            if (const auto& collider = std::get<std::optional<T>>(shapes)) {
                visit(*collider, kind);
            }
        });
    }

    friend bool operator==(const Colliders&, const Colliders&) = default;

    ColliderTypes::In<Optionals> shapes;
    std::optional<OneWayPlatform> oneWay;
};

/// What a shape of Box2D's is made from. If any of it changes, the shape is made again.
struct Form {
    Hull shape;                               ///< On the body.
    std::optional<std::array<Vec, 2>> beyond; ///< For a link of a chain, the points before and after it.
    std::size_t kind = 0;                     ///< Its collider's place in `ColliderTypes`.
    bool oneWay = false;
    bool sensor = false;
    std::uint16_t category = 0;
    std::uint16_t mask = 0;

    friend bool operator==(const Form&, const Form&) = default;
};

/// What can be changed in a shape that exists.
struct Material {
    float density = 0;
    float friction = 0;
    float restitution = 0;
};

/// One convex part of a collider.
struct Cutting {
    Form form;
    Material material;
};

inline Hull HullOf(const BoxCollider& box) noexcept {
    return Hull::Rounded(box.offset, Wide(box.width), Wide(box.height), 0);
}

inline Hull HullOf(const CircleCollider& circle) noexcept {
    return Hull::Rounded(circle.offset, 0, 0, Wide(circle.radius));
}

inline Hull HullOf(const CapsuleCollider& capsule) noexcept {
    const double across = Wide((std::min)(capsule.width, capsule.height));
    const auto straight = [across](float size) { return Wide(size) - across < ShortestSide ? 0 : Wide(size) - across; };
    return Hull::Rounded(capsule.offset, straight(capsule.width), straight(capsule.height), across / 2);
}

/// Calls `take(shape, beyond)` for each convex part of a collider that has been checked.
template <class Collider, class Take>
void CutCollider(const Collider& collider, const Frame& frame, const Take& take) {
    const Frame shifted(frame.Apply(collider.offset), frame.turn);
    if constexpr (OneOf<Collider, PolygonCollider>) {
        for (const Hull& part : CutPolygon(CornersOf(collider.points))) {
            take(part.In(shifted), std::nullopt);
        }
    } else if constexpr (OneOf<Collider, ChainCollider>) {
        std::vector<Vec> line = DistinctPoints(collider.points, collider.loop);
        const std::size_t count = line.size();
        line.insert(line.begin(), collider.loop ? line[count - 1] : 2 * line[0] - line[1]);
        line.push_back(collider.loop ? line[1] : 2 * line[count] - line[count - 1]);
        if (collider.loop) {
            line.push_back(line[2]);
        }
        for (std::size_t i = 0; i + 3 < line.size(); ++i) { // backwards, since Box2D's links face to the right
            take(Hull{{line[i + 2], line[i + 1]}, 2, 0}.In(shifted),
                 std::array{shifted.Apply(line[i + 3]), shifted.Apply(line[i])});
        }
    } else {
        take(HullOf(collider).In(frame), std::nullopt);
    }
}

/// The convex parts of an entity's colliders, for an entity that is at `placement` on its body.
inline std::vector<Cutting> Cut(const Colliders& colliders, const PhysicsPose& placement) {
    std::vector<Cutting> cuttings;
    colliders.Each([&](const auto& collider, std::size_t kind) {
        Cutting next{{{}, {}, kind, colliders.oneWay.has_value(), false, collider.category, collider.mask},
                     {0, collider.friction, collider.restitution}};
        if constexpr (requires { collider.sensor; }) {
            next.form.sensor = collider.sensor;
            next.material.density = collider.sensor ? 0 : collider.density;
        }
        CutCollider(collider, Frame(placement),
                    [&](const Hull& shape, const std::optional<std::array<Vec, 2>>& beyond) {
                        next.form.shape = shape;
                        next.form.beyond = beyond;
                        cuttings.push_back(next);
                    });
    });
    return cuttings;
}

} // namespace troupe::box2d_detail
