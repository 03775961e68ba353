#pragma once

#include "../components.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::box2d_detail {

/// A vector in double precision, so that sums far from the origin lose nothing that a float would keep.
struct Vec {
    constexpr Vec() noexcept = default;
    constexpr Vec(double alongX, double alongY) noexcept : x(alongX), y(alongY) {}
    constexpr Vec(PhysicsVector v) noexcept : x(static_cast<double>(v.x)), y(static_cast<double>(v.y)) {}

    friend constexpr Vec operator+(Vec a, Vec b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator-(Vec a) noexcept { return Vec() - a; }
    friend constexpr Vec operator*(double scale, Vec v) noexcept { return {scale * v.x, scale * v.y}; }
    friend bool operator==(const Vec&, const Vec&) = default;

    double x = 0;
    double y = 0;
};

constexpr double Wide(float value) noexcept {
    return static_cast<double>(value);
}
constexpr float Narrow(double value) noexcept {
    return static_cast<float>(value);
}
constexpr PhysicsVector Narrow(Vec v) noexcept {
    return {Narrow(v.x), Narrow(v.y)};
}
constexpr double Dot(Vec a, Vec b) noexcept {
    return a.x * b.x + a.y * b.y;
}
constexpr double Cross(Vec a, Vec b) noexcept {
    return a.x * b.y - a.y * b.x;
}
constexpr Vec RightOf(Vec v) noexcept {
    return {v.y, -v.x};
}
inline double Length(Vec v) noexcept {
    return std::sqrt(Dot(v, v));
}
inline Vec Unit(Vec v) noexcept {
    return 1 / Length(v) * v;
}

inline Vec NearestOnSegment(Vec point, Vec from, Vec to) noexcept {
    const Vec along = to - from;
    return along == Vec() ? from : from + std::clamp(Dot(point - from, along) / Dot(along, along), 0.0, 1.0) * along;
}

/// Returns `angle`, changed by whole turns to be as close to `wanted` as it can.
inline double NearestTurn(double angle, double wanted) noexcept {
    constexpr double Turn = 2 * std::numbers::pi;
    return std::abs(wanted - angle) <= Turn / 2 ? angle : angle + Turn * std::round((wanted - angle) / Turn);
}

/// A pose, ready to be applied to points.
struct Frame {
    constexpr Frame() noexcept = default;
    constexpr Frame(Vec origin, Vec xAxis) noexcept : at(origin), turn(xAxis) {}
    explicit Frame(const PhysicsPose& pose) noexcept
        : at(Wide(pose.x), Wide(pose.y)),
          turn(pose.angle == 0 ? Vec(1, 0) : Vec(std::cos(Wide(pose.angle)), std::sin(Wide(pose.angle)))) {}

    [[nodiscard]] constexpr Vec Turn(Vec v) const noexcept {
        return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
    }
    [[nodiscard]] constexpr Vec Unturn(Vec v) const noexcept { return {Dot(turn, v), Cross(turn, v)}; }
    [[nodiscard]] constexpr Vec Apply(Vec point) const noexcept { return at + Turn(point); }
    [[nodiscard]] constexpr Vec Undo(Vec point) const noexcept { return Unturn(point - at); }
    [[nodiscard]] constexpr Frame Undo(const Frame& other) const noexcept {
        return {Undo(other.at), Unturn(other.turn)};
    }

    Vec at;
    Vec turn{1, 0}; ///< The cosine and the sine.
};

constexpr PhysicsVector PlaceOf(const PhysicsPose& pose) noexcept {
    return {pose.x, pose.y};
}

/// Returns `pose`, but with each of the values of `now` that differs from `before`.
constexpr PhysicsPose Overridden(const PhysicsPose& pose, const PhysicsPose& before, const PhysicsPose& now) noexcept {
    return {now.x == before.x ? pose.x : now.x, now.y == before.y ? pose.y : now.y,
            now.angle == before.angle ? pose.angle : now.angle};
}

/// Where `inner` is, given that it is relative to `outer`.
inline PhysicsPose Combine(const PhysicsPose& outer, const PhysicsPose& inner) noexcept {
    const Vec at = Frame(outer).Apply(PlaceOf(inner));
    return {Narrow(at.x), Narrow(at.y), outer.angle + inner.angle};
}

/// What `Combine` must be given with `outer`, to return `pose`.
inline PhysicsPose RelativeTo(const PhysicsPose& outer, const PhysicsPose& pose) noexcept {
    const Vec at = Frame(outer).Undo(PlaceOf(pose));
    return {Narrow(at.x), Narrow(at.y), pose.angle - outer.angle};
}

} // namespace troupe::box2d_detail
