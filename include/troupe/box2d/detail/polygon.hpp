#pragma once

#include "../components.hpp"
#include "geometry.hpp"
#include "hull.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace troupe::box2d_detail {

inline constexpr double ShortestSide = 0.0099; ///< A centimetre, less the rounding of a float.

/// The points of a line, without those that are too close to the one before.
inline std::vector<Vec> DistinctPoints(const std::vector<PhysicsVector>& points, bool loop) {
    std::vector<Vec> kept;
    for (const Vec point : points) {
        if (kept.empty() || Length(point - kept.back()) >= ShortestSide) {
            kept.push_back(point);
        }
    }
    while (loop && kept.size() > 1 && Length(kept.front() - kept.back()) < ShortestSide) {
        kept.pop_back();
    }
    return kept;
}

/// A polygon's true corners, anticlockwise.
inline std::vector<Vec> CornersOf(const std::vector<PhysicsVector>& points) {
    constexpr double InLine = 1e-4;
    std::vector<Vec> corners = DistinctPoints(points, true);
    for (std::size_t i = corners.size(); i-- > 0 && corners.size() > 2;) {
        const std::size_t count = corners.size();
        const Vec on = NearestOnSegment(corners[i], corners[(i + count - 1) % count], corners[(i + 1) % count]);
        if (Length(corners[i] - on) < InLine) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    double area = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        area += Cross(corners[i] - corners[0], corners[i + 1] - corners[0]);
    }
    if (area < 0) {
        std::reverse(corners.begin(), corners.end());
    }
    return corners;
}

/// Whether no two sides cross, and each corner is clear of the sides that are not its own.
inline bool IsSimple(const std::vector<Vec>& corners) noexcept {
    const std::size_t count = corners.size();
    for (std::size_t side = 0; side < count; ++side) {
        const Vec a = corners[side];
        const Vec b = corners[(side + 1) % count];
        for (std::size_t step = 2; step < count; ++step) {
            const Vec c = corners[(side + step) % count];
            const Vec d = corners[(side + step + 1) % count];
            const bool cross =
                Cross(b - a, c - a) * Cross(b - a, d - a) < 0 && Cross(d - c, a - c) * Cross(d - c, b - c) < 0;
            if (cross || Length(c - NearestOnSegment(c, a, b)) < ShortestSide / 2) {
                return false;
            }
        }
    }
    return count >= 3;
}

/// Cuts a simple polygon into convex ones. Each round cuts off the longest run of corners that it finds to make one.
inline std::vector<Hull> CutPolygon(std::vector<Vec> corners) {
    const auto at = [&corners](std::size_t i) { return corners[i % corners.size()]; };
    const auto turnsLeft = [](Vec a, Vec b, Vec c) { return Cross(b - a, c - b) > 1e-7 * Length(c - a); };
    // Whether the run from `first` may take in the triangle that ends at its corner `last`.
    const auto mayGrow = [&](std::size_t first, std::size_t last) {
        const Vec a = at(first);
        const Vec b = at(last - 1);
        const Vec c = at(last);
        bool free = turnsLeft(at(last - 2), b, c) && turnsLeft(b, c, a) && turnsLeft(c, a, at(first + 1));
        for (std::size_t i = last + 1; free && i < first + corners.size(); ++i) {
            free = turnsLeft(b, a, at(i)) || turnsLeft(c, b, at(i)) || turnsLeft(a, c, at(i));
        }
        return free;
    };
    std::vector<Hull> pieces;
    for (std::size_t first = 0, tried = 0; corners.size() >= 3 && tried < corners.size(); ++first) {
        Hull piece{{at(first), at(first + 1)}, 2, 0};
        while (piece.count < (std::min)(Hull::MostPoints, corners.size()) && mayGrow(first, first + piece.count)) {
            piece.points[piece.count] = at(first + piece.count);
            ++piece.count;
        }
        if (piece.count == 2) {
            ++tried;
            continue;
        }
        pieces.push_back(piece);
        std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>((first + 1) % corners.size()),
                    corners.end());
        corners.erase(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(piece.count - 2));
        first = corners.size() - 1; // so that the next run begins where this one ended
        tried = 0;
    }
    return pieces;
}

} // namespace troupe::box2d_detail
