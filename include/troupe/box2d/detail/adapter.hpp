#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "watch.hpp"

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// What an entity's transform and parent were when physics last looked.
struct Placing {
    PhysicsPose pose;
    bool exists = false;
    EntityId parent;
};

/// Reaches the game's transform, whatever its type.
struct Adapter {
    using Placings = std::span<const Watch<Placing>::Entry>;

    std::function<std::optional<PhysicsPose>(Entity)> read;

    /// Writes the pose, and then changes it to what `read` would return.
    std::function<void(Entity, PhysicsPose&)> write;

    /// Lists those whose transforms differ. It takes them all at once, since a call for each would double its cost.
    std::function<void(const Registry&, Placings, std::vector<EntityId>&)> compare;
};

template <class Transform, class Read, class Write>
Adapter AdapterOf(const Read& read, const Write& write) {
    return {[read](Entity entity) -> std::optional<PhysicsPose> {
                const Transform* const transform = entity.TryGetComponent<Transform>();
                return transform != nullptr ? std::optional<PhysicsPose>(read(*transform)) : std::nullopt;
            },
            [read, write](Entity entity, PhysicsPose& pose) {
                Transform& transform = entity.GetComponent<Transform>();
                write(transform, std::as_const(pose));
                pose = read(std::as_const(transform));
            },
            [read](const Registry& registry, Adapter::Placings placings, std::vector<EntityId>& changed) {
                for (const auto& [id, place, placing] : placings) {
                    const Transform* const transform = registry.TryGet<Transform>(id);
                    if (transform == nullptr
                            ? placing.exists
                            : !placing.exists || !IsSame<PhysicsPose>(read(*transform), placing.pose)) {
                        changed.push_back(id);
                    }
                }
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
