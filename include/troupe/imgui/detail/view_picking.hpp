#pragma once

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "view_index.hpp"
#include "view_space.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// In pixels: how large the marker of an entity with no shape is.
inline constexpr float MarkerSize = 6;

/// For one with no shape. A parent is reached through its children, or the hierarchy.
inline bool HasMarker(Entity entity) {
    return entity.GetChildCount() == 0;
}

/// The entity itself or its nearest ancestor that is selected, or null.
inline Entity SelectedAround(SceneEditor& editor, Entity entity) {
    while (entity && !editor.IsSelected(entity)) {
        entity = entity.GetParent();
    }
    return entity;
}

/// The frontmost entity at a point that is not locked, or null. One that is selected wins within its layer.
inline Entity PickAt(SceneEditor& editor, const ViewSpace& space, const ViewIndex& index, ViewPoint point,
                     float pixel) {
    Entity best;
    std::tuple<float, bool, float> bestRank;
    for (std::size_t i = 0; i < index.visible.size(); ++i) {
        const Entity entity = index.visible[i];
        if (!entity || editor.IsLocked(entity)) {
            continue;
        }
        const std::vector<ViewPoint> shape = space.ShapeOf(entity, index.poses[i]);
        if (shape.empty() ? HasMarker(entity) && Distance(OriginOf(index.poses[i]), point) <= MarkerSize * pixel
                          : Touches(shape, point, 2 * pixel)) {
            const ViewPoint size = BoundsOf(shape).Size();
            const std::tuple rank(shape.empty() ? FLT_MAX : index.LayerOf(entity), editor.IsSelected(entity),
                                  shape.empty() ? 0 : -size.x * size.y);
            if (!best || rank >= bestRank) {
                best = entity;
                bestRank = rank;
            }
        }
    }
    return best;
}

/// An instance of a prefab is picked whole, unless it or a part of it is selected already.
inline Entity WholeOf(SceneEditor& editor, Entity picked) {
    const Entity root = edit_tools::GetInstanceRoot(picked);
    Entity above = picked;
    while (above && above != root) {
        above = above.GetParent();
    }
    return above && edit_tools::GetInstanceRoot(editor.GetSelection()) != root ? root : picked;
}

/// The entities that lie wholly within a box, and are not locked. An instance counts only as a whole.
inline std::vector<Entity> PickWithin(SceneEditor& editor, const ViewSpace& space, const ViewIndex& index,
                                      const Bounds& box) {
    std::vector<Entity> found;
    for (std::size_t i = 0; i < index.visible.size(); ++i) {
        const Entity entity = index.visible[i];
        if (!entity || editor.IsLocked(entity)) {
            continue;
        }
        const std::vector<ViewPoint> shape = space.ShapeOf(entity, index.poses[i]);
        if (shape.empty() ? box.Reaches(OriginOf(index.poses[i]))
                          : std::ranges::all_of(shape, [&box](ViewPoint corner) { return box.Reaches(corner); })) {
            const Entity root = edit_tools::GetInstanceRoot(entity);
            found.push_back(root ? root : entity);
        }
    }
    return edit_tools::ListTopmost(found);
}

} // namespace troupe::imgui_detail
