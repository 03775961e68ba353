#pragma once

#include "../tree.hpp"

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../scene/detail/scene_access.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::edit_tools {

TROUPE_DETAIL_ONCE std::uint64_t GetTreeVersion(Scene& scene) noexcept {
    detail::SceneState& state = detail::StateOf(scene);
    return state.GetWorld().entities.Log().Version() + state.hierarchy.Log().Version() + state.hierarchy.Reorders();
}

TROUPE_DETAIL_ONCE void OrderRoots(std::span<const Entity> roots) {
    std::vector<Entity> living(roots.begin(), roots.end());
    detail::EraseIf(living, [](Entity root) { return !root; });
    if (living.empty()) {
        return;
    }
    Scene& scene = living.front().GetScene();
    detail::StateOf(scene).RequireChangeable("OrderRoots", living.front());
    detail::IdTable& ids = detail::IdTable::Of(scene);
    ids.ListRoots();
    std::vector<std::uint64_t> ranks;
    ranks.reserve(living.size());
    for (const Entity root : living) {
        ids.List(scene.GetEntity(root)); // which reports one of another scene
        ranks.push_back(ids.RankOf(root));
    }
    detail::SortList(ranks);
    for (std::size_t i = 0; i < living.size(); ++i) {
        ids.SetRank(living[i], ranks[i]);
    }
    detail::StateOf(scene).hierarchy.NoteReorder();
}

} // namespace troupe::edit_tools
