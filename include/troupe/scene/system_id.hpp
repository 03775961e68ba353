#pragma once

/// @file
/// `SystemId`, which names one of a scene's systems. Include <troupe/scene.hpp>.

#include <cstdint>

namespace troupe {

/// Names a system within its scene. `Scene::AddSystem` returns one, and never the same one twice. `SystemId{}` is null.
enum class SystemId : std::uint64_t {};

} // namespace troupe
