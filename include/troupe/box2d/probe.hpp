/// @file
/// What `Physics::Overlap` and `Physics::ShapeCast` look with. Include `<troupe/physics.hpp>`.
#pragma once

namespace troupe::physics_types {

/// A rectangle that is swollen by a radius. So it is a point by default, a circle with only `radius`, a box with only
/// `width` and `height`, and a capsule with `radius` and one of those. Each is from 0 to 10,000 metres.
struct Probe {
    float width = 0;  ///< The rectangle's width.
    float height = 0; ///< The rectangle's height.
    float radius = 0; ///< How far the shape reaches beyond the rectangle.
};

} // namespace troupe::physics_types
