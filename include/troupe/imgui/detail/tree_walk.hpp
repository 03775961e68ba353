#pragma once

#include "../../edit_tools.hpp"

#include <cstddef>
#include <span>
#include <unordered_set>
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

/// The topmost of some entities of one scene, as the hierarchy lists them. For several, it walks the scene.
inline std::vector<Entity> TopmostInOrder(std::span<const Entity> entities) {
    std::vector<Entity> topmost = edit_tools::ListTopmost(entities);
    if (topmost.size() > 1) {
        const std::unordered_set<Entity> wanted(topmost.begin(), topmost.end());
        Scene& scene = topmost.front().GetScene();
        topmost.clear();
        WalkScene(scene, [&](Entity entity, int /*depth*/) {
            if (wanted.contains(entity)) {
                topmost.push_back(entity);
                return false;
            }
            return true;
        });
    }
    return topmost;
}

} // namespace troupe::imgui_detail
