/// @file
/// What `Physics::GetOutlines` returns. Include `<troupe/physics.hpp>`.
#pragma once

#include "../scene.hpp"
#include "components.hpp"

#include <vector>

namespace troupe::physics_types {

/// What an `Outline` shows.
enum class OutlineKind {
    Solid,  ///< A collider that pushes.
    Sensor, ///< A collider that only reports.
    OneWay, ///< A collider of a `OneWayPlatform`.
    Joint,  ///< A line from the entity to its anchor, to the other anchor, and to any other entity.
};

/// A collider or a joint, as a line for any renderer to draw.
struct Outline {
    Entity entity{};                       ///< The entity that has the component.
    OutlineKind kind = OutlineKind::Solid; ///< What it shows.
    std::vector<PhysicsVector> points{};   ///< Join each to the next. They are in the world's coordinates.
    bool closed = false;                   ///< Whether to join the last point to the first.
};

} // namespace troupe::physics_types
