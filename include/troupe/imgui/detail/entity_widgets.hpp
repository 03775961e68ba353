#pragma once

#include "../../scene.hpp"
#include "tree_walk.hpp"
#include "widgets.hpp"

#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace troupe::imgui_detail {

inline constexpr const char* EntityPayload = "troupe entity";

inline std::string TitleOf(Entity entity) {
    return !entity                     ? "(none)"
           : !entity.GetName().empty() ? entity.GetName()
                                       : "(entity " + std::to_string(entity.GetId().GetIndex()) + ")";
}

/// Lets the last item be dragged as the entity.
inline void OfferEntity(Entity entity) {
    if (ImGui::BeginDragDropSource()) {
        const EntityId id = entity;
        ImGui::SetDragDropPayload(EntityPayload, &id, sizeof id);
        Show(TitleOf(entity));
        ImGui::EndDragDropSource();
    }
}

/// What has been dropped on the last item, or null.
inline Entity TakeEntity(const Scene& scene) {
    EntityId id;
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* const payload = ImGui::AcceptDragDropPayload(EntityPayload)) {
            std::memcpy(&id, payload->Data, sizeof id);
        }
        ImGui::EndDragDropTarget();
    }
    return scene.GetEntity(id);
}

/// Calls `draw(i)` for those of `count` lines of equal height that can be seen.
template <class Draw>
void DrawVisible(std::size_t count, const Draw& draw) {
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count)); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw(static_cast<std::size_t>(i));
        }
    }
}

/// Lists the scene's entities, after "(none)" if `orNone`. Returns the one that has been clicked, or else `present`.
inline EntityId ChooseEntity(Scene& scene, EntityId present, bool orNone) {
    EntityId chosen = present;
    std::vector<Entity> all(orNone ? 1 : 0);
    WalkScene(scene, [&all](Entity entity, int /*depth*/) { return all.push_back(entity), true; });
    DrawVisible(all.size(), [&](std::size_t i) {
        const IdScope scope(i);
        chosen = Choice(TitleOf(all[i]), all[i].GetId() == present) ? all[i].GetId() : chosen;
    });
    return chosen;
}

/// Chosen from a list, or dropped from the hierarchy.
inline bool PickEntity(Scene& scene, EntityId& id, bool orNone = true) {
    const EntityId present = id;
    ImGui::BeginGroup();
    Dropdown(TitleOf(scene.GetEntity(id)), [&] { id = ChooseEntity(scene, present, orNone); });
    ImGui::EndGroup();
    if (const Entity dropped = TakeEntity(scene)) {
        id = dropped;
    }
    return id != present;
}

} // namespace troupe::imgui_detail
