#pragma once

#include "../../scene.hpp"
#include "../components.hpp"

#include <functional>
#include <optional>
#include <utility>

namespace troupe::box2d_detail {

/// Reaches the game's transform, whatever its type.
struct Adapter {
    std::function<std::optional<PhysicsPose>(Entity)> read;
    std::function<PhysicsPose(Entity, const PhysicsPose&)> write; ///< Returns what `read` would now.
};

template <class Transform, class Read, class Write>
Adapter AdapterOf(const Read& read, const Write& write) {
    return {[read](Entity entity) -> std::optional<PhysicsPose> {
                const Transform* const transform = entity.TryGetComponent<Transform>();
                return transform != nullptr ? std::optional<PhysicsPose>(read(*transform)) : std::nullopt;
            },
            [read, write](Entity entity, const PhysicsPose& pose) -> PhysicsPose {
                Transform& transform = entity.GetComponent<Transform>();
                write(transform, pose);
                return read(std::as_const(transform));
            }};
}

/// Reads a transform's `x`, `y` and any `angle`.
template <class Transform>
PhysicsPose ReadFields(const Transform& transform) {
    PhysicsPose pose{static_cast<float>(transform.x), static_cast<float>(transform.y)};
    if constexpr (requires { transform.angle; }) {
        pose.angle = static_cast<float>(transform.angle);
    }
    return pose;
}

template <class Transform>
void WriteFields(Transform& transform, const PhysicsPose& pose) {
    transform.x = pose.x;
    transform.y = pose.y;
    if constexpr (requires { transform.angle; }) {
        transform.angle = pose.angle;
    }
}

} // namespace troupe::box2d_detail
