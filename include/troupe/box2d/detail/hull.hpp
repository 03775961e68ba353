#pragma once

#include "geometry.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <numbers>
#include <optional>
#include <span>

namespace troupe::box2d_detail {

/// A rectangle that is not turned.
struct Bounds {
    [[nodiscard]] Bounds With(const Bounds& other) const noexcept {
        return {{(std::min)(low.x, other.low.x), (std::min)(low.y, other.low.y)},
                {(std::max)(high.x, other.high.x), (std::max)(high.y, other.high.y)}};
    }

    Vec low;
    Vec high;
};

/// All that is within `radius` of a point, a segment, or a convex polygon whose corners go anticlockwise. Every
/// collider is cut into these, and queries test them here, so that both versions of Box2D give the same answers.
struct Hull {
    static constexpr std::size_t MostPoints = 8; ///< As in Box2D.

    /// A rectangle about `centre`, which is a segment or a point if it lacks a width or a height.
    static Hull Rounded(Vec centre, double width, double height, double swelling) noexcept {
        const Vec half(width / 2, height / 2);
        if (width > 0 && height > 0) {
            return {{centre - half, centre + Vec(half.x, -half.y), centre + half, centre + Vec(-half.x, half.y)},
                    4,
                    swelling};
        }
        return half == Vec() ? Hull{{centre}, 1, swelling} : Hull{{centre - half, centre + half}, 2, swelling};
    }

    [[nodiscard]] std::span<const Vec> Points() const noexcept { return {points.data(), count}; }
    [[nodiscard]] Vec After(std::size_t i) const noexcept { return points[i + 1 < count ? i + 1 : 0]; }

    /// The way that the side from point `i` faces. A single point has none.
    [[nodiscard]] Vec Normal(std::size_t i) const noexcept { return Unit(RightOf(After(i) - points[i])); }

    [[nodiscard]] Hull In(const Frame& frame) const noexcept {
        Hull placed = *this;
        for (std::size_t i = 0; i < count; ++i) {
            placed.points[i] = frame.Apply(points[i]);
        }
        return placed;
    }

    /// The least that it reaches along a direction of unit length.
    [[nodiscard]] double Least(Vec direction) const noexcept {
        double least = DBL_MAX;
        for (const Vec point : Points()) {
            least = (std::min)(least, Dot(point, direction));
        }
        return least - radius;
    }

    [[nodiscard]] double Breadth(Vec direction) const noexcept { return -Least(-direction) - Least(direction); }

    [[nodiscard]] Bounds GetBounds() const noexcept {
        return {{Least({1, 0}), Least({0, 1})}, {-Least({-1, 0}), -Least({0, -1})}};
    }

    friend bool operator==(const Hull&, const Hull&) = default;

    std::array<Vec, MostPoints> points{};
    std::size_t count = 0;
    double radius = 0;
};

/// How two shapes lie.
struct Gap {
    double distance = 0; ///< It is negative by the depth of an overlap.
    Vec normal;          ///< From the first towards the second.
    Vec point;           ///< On the surface of the first.
};

inline Gap GapBetween(const Hull& a, const Hull& b) noexcept {
    Gap side{-DBL_MAX, {0, 1}, {}}; // the side that parts their cores best
    double nearest = DBL_MAX;
    Vec onA;
    Vec onB;
    const auto trySides = [&](const Hull& own, const Hull& other, Vec& onOwn, Vec& onOther, double sign) {
        for (std::size_t i = 0; i < own.count; ++i) {
            if (own.count > 1) {
                const Vec normal = own.Normal(i);
                const double apart = other.Least(normal) + other.radius - Dot(own.points[i], normal);
                side = apart > side.distance ? Gap{apart, sign * normal, {}} : side;
            }
            for (const Vec corner : other.Points()) {
                const Vec on = NearestOnSegment(corner, own.points[i], own.After(i));
                if (const double squared = Dot(corner - on, corner - on); squared < nearest) {
                    nearest = squared;
                    onOwn = on;
                    onOther = corner;
                }
            }
        }
    };
    trySides(a, b, onA, onB, 1);
    trySides(b, a, onB, onA, -1);
    constexpr double Tiny = 1e-9;
    const bool coresCross = a.count + b.count > 2 && side.distance < -Tiny;
    const double distance = coresCross ? side.distance : std::sqrt(nearest);
    const Vec normal = distance > Tiny ? 1 / distance * (onB - onA) : side.normal;
    return {distance - a.radius - b.radius, normal, onA + a.radius * normal};
}

/// Where a shape that slides meets one that stays.
struct Impact {
    double fraction = 0;
    Gap gap;
};

/// Each round moves `sliding` as far as it surely can. One that begins in touch meets only if it moves further in.
inline std::optional<Impact> Slide(const Hull& fixed, const Hull& sliding, Vec path) noexcept {
    constexpr double Touching = 1e-6;
    constexpr double Parallel = 1e-5; // above the error of an angle that was a float
    constexpr int MostRounds = 40;
    double fraction = 0;
    for (int round = 0; round < MostRounds && fraction <= 1; ++round) {
        const Gap gap = GapBetween(fixed, sliding.In({fraction * path, {1, 0}}));
        const double closing = -Dot(path, gap.normal);
        if (closing <= Parallel * Length(path)) {
            break;
        }
        if (gap.distance < Touching) {
            return Impact{fraction, gap};
        }
        fraction += (gap.distance - Touching / 2) / closing;
    }
    return std::nullopt;
}

/// What a shape of unit density weighs. Sums of these are those of the shapes together.
struct Moments {
    [[nodiscard]] Vec Centre() const noexcept { return 1 / area * first; }

    double area = 0;
    Vec first;         ///< The area times the centre.
    double second = 0; ///< About the origin.
};

inline Moments MomentsOf(const Hull& shape) noexcept {
    const Vec origin = shape.points[0];
    Moments about; // the first point
    if (shape.count <= 2) {
        const Vec along = shape.After(0) - origin;
        const double length = Length(along);
        const double r = shape.radius;
        const double ends = std::numbers::pi * r * r;
        const double middle = 2 * r * length;
        about.area = ends + middle;
        about.first = about.area / 2 * along;
        about.second = ends * (r * r / 2 + length * length / 4) + 4 * r * r * r * length / 3 +
                       middle * (4 * r * r + length * length) / 12 + about.area * length * length / 4;
    }
    for (std::size_t i = 1; i + 1 < shape.count; ++i) {
        const Vec a = shape.points[i] - origin;
        const Vec b = shape.points[i + 1] - origin;
        const double area = Cross(a, b) / 2;
        about.area += area;
        about.first = about.first + area / 3 * (a + b);
        about.second += area / 6 * (Dot(a, a) + Dot(a, b) + Dot(b, b));
    }
    return {about.area, about.first + about.area * origin,
            about.second + 2 * Dot(about.first, origin) + about.area * Dot(origin, origin)};
}

} // namespace troupe::box2d_detail
