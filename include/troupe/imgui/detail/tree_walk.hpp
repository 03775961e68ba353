#pragma once

#include "../../reflect.hpp"

#include <cstddef>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// Visits depth first. `visit(entity, depth)` returns whether to go into its children.
template <class Visit>
void WalkTrees(const std::vector<Entity>& roots, const Visit& visit) {
    std::vector<std::pair<Entity, int>> stack;
    const auto push = [&stack](const std::vector<Entity>& entities, int depth) {
        for (std::size_t i = entities.size(); i-- != 0;) {
            stack.emplace_back(entities[i], depth);
        }
    };
    for (push(roots, 0); !stack.empty();) {
        const auto [entity, depth] = stack.back();
        stack.pop_back();
        if (visit(entity, depth)) {
            push(entity.GetChildren(), depth + 1);
        }
    }
}

template <class Visit>
void WalkScene(Scene& scene, const Visit& visit) {
    WalkTrees(GetRootEntities(scene), visit);
}

} // namespace troupe::imgui_detail
