#pragma once

#include "../../scene.hpp"
#include "../machine_point.hpp"
#include "../state_condition.hpp"
#include "machine_batch.hpp"
#include "shared_function.hpp"

#include <optional>

namespace troupe::detail {

/// Gives the other entity of a `Near` condition, from the machine's own.
using TargetFinder = SharedFunction<EntityId::Argument(Scene&, EntityId)>;

/// The test for a `Near` or `Inside` condition. `locate(scene, id)` gives an optional point.
template <class Locate>
BatchTest PlaceTest(const Locate& locate, const StateCondition& condition, const TargetFinder& finder) {
    if (condition.kind == StateCondition::Kind::Inside) {
        return BatchTest::Of([locate, low = condition.low, high = condition.high](const MachineBatch& batch) {
            return batch.Sift([&](EntityId id) {
                const std::optional<MachinePoint> p = locate(batch.scene, id);
                return p && p->x >= low.x && p->x <= high.x && p->y >= low.y && p->y <= high.y && p->z >= low.z &&
                       p->z <= high.z;
            });
        });
    }
    const double limit = condition.amount * condition.amount;
    return BatchTest::Of([locate, finder, name = condition.name, limit](const MachineBatch& batch) {
        Scene& scene = batch.scene;
        const auto isNear = [&locate, &scene, limit](EntityId id, const std::optional<MachinePoint>& q) {
            const std::optional<MachinePoint> p = locate(scene, id);
            const auto square = [](double side) { return side * side; };
            return p && q && square(p->x - q->x) + square(p->y - q->y) + square(p->z - q->z) <= limit;
        };
        if (finder) {
            const World& world = WorldOf(scene.GetRegistry());
            return batch.Sift(
                [&](EntityId id) { return isNear(id, locate(scene, world.Own("When::Near", finder(scene, id)))); });
        }
        const std::optional<MachinePoint> other = locate(scene, scene.FindEntityByName(name));
        return batch.Sift([&](EntityId id) { return isNear(id, other); });
    });
}

} // namespace troupe::detail
