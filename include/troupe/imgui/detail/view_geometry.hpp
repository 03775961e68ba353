#pragma once

#include "../view_adapter.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <vector>

namespace troupe::imgui_detail {

inline float Distance(ViewPoint a, ViewPoint b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

inline ViewPoint OriginOf(const ViewPose& pose) {
    return {pose.x, pose.y};
}

/// From a pose's own space to the one that it is in.
inline ViewPoint Outward(const ViewPose& pose, ViewPoint point) {
    const float x = point.x * pose.scale.x;
    const float y = point.y * pose.scale.y;
    return {pose.x + x * std::cos(pose.angle) - y * std::sin(pose.angle),
            pose.y + x * std::sin(pose.angle) + y * std::cos(pose.angle)};
}

inline float Divided(float value, float by) {
    return by != 0 ? value / by : value;
}

inline ViewPoint Inward(const ViewPose& pose, ViewPoint point) {
    const ViewPoint turned = Outward({0, 0, -pose.angle}, {point.x - pose.x, point.y - pose.y});
    return {Divided(turned.x, pose.scale.x), Divided(turned.y, pose.scale.y)};
}

/// A parent that is mirrored turns its children the other way.
inline float HandOf(const ViewPose& pose) {
    return pose.scale.x * pose.scale.y < 0 ? -1.0F : 1.0F;
}

inline ViewPose Outward(const ViewPose& parent, const ViewPose& child) {
    const ViewPoint at = Outward(parent, OriginOf(child));
    return {at.x,
            at.y,
            parent.angle + HandOf(parent) * child.angle,
            {parent.scale.x * child.scale.x, parent.scale.y * child.scale.y}};
}

inline ViewPose Inward(const ViewPose& parent, const ViewPose& child) {
    const ViewPoint at = Inward(parent, OriginOf(child));
    return {at.x,
            at.y,
            HandOf(parent) * (child.angle - parent.angle),
            {Divided(child.scale.x, parent.scale.x), Divided(child.scale.y, parent.scale.y)}};
}

/// To the nearest multiple. A step of zero leaves it.
inline float Snapped(float value, double step) {
    return step > 0 ? static_cast<float>(std::round(value / step) * step) + 0.0F : value;
}

/// A rectangle along the axes, which is empty at first.
struct Bounds {
    void Add(ViewPoint point) {
        low = {(std::min)(low.x, point.x), (std::min)(low.y, point.y)};
        high = {(std::max)(high.x, point.x), (std::max)(high.y, point.y)};
    }

    [[nodiscard]] bool IsEmpty() const { return low.x > high.x; }
    [[nodiscard]] ViewPoint Size() const { return {high.x - low.x, high.y - low.y}; }

    /// With each of `across` and `up` from -1 to 1.
    [[nodiscard]] ViewPoint At(float across, float up) const {
        return {low.x + Size().x * (across + 1) / 2, low.y + Size().y * (up + 1) / 2};
    }

    [[nodiscard]] bool Reaches(ViewPoint point, float margin = 0) const {
        return point.x + margin >= low.x && point.x - margin <= high.x && point.y + margin >= low.y &&
               point.y - margin <= high.y;
    }

    ViewPoint low{FLT_MAX, FLT_MAX};
    ViewPoint high{-FLT_MAX, -FLT_MAX};
};

inline Bounds BoundsOf(const std::vector<ViewPoint>& points) {
    Bounds bounds;
    std::ranges::for_each(points, [&bounds](ViewPoint point) { bounds.Add(point); });
    return bounds;
}

/// Whether a point is in a polygon, or within `margin` of its edge.
inline bool Touches(const std::vector<ViewPoint>& polygon, ViewPoint point, float margin) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const ViewPoint a = polygon[i];
        const ViewPoint b = polygon[(i + 1) % polygon.size()];
        const ViewPoint edge{b.x - a.x, b.y - a.y};
        const float along =
            std::clamp(Divided((point.x - a.x) * edge.x + (point.y - a.y) * edge.y, edge.x * edge.x + edge.y * edge.y),
                       0.0F, 1.0F);
        if (Distance(point, {a.x + along * edge.x, a.y + along * edge.y}) <= margin) {
            return true;
        }
        inside = inside != ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / edge.y * edge.x);
    }
    return inside;
}

/// The part of the world that a frame shows.
inline Bounds SightOf(const ViewFrame& frame) {
    return BoundsOf({frame.ToWorld(frame.low), frame.ToWorld(frame.high)});
}

} // namespace troupe::imgui_detail
