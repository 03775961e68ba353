#pragma once

#include "../../scene.hpp"
#include "path_text.hpp"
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
    if (!entity || !entity.GetName().empty()) {
        return entity ? entity.GetName() : "(none)";
    }
    const std::string prefab = GetPrefabPath(entity);
    return "(" + (prefab.empty() ? "entity " + std::to_string(entity.GetId().GetIndex()) : FileNameIn(prefab)) + ")";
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
inline Entity TakeEntity(const Scene& scene, ImGuiDragDropFlags flags = 0) {
    EntityId id;
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* const payload = ImGui::AcceptDragDropPayload(EntityPayload, flags)) {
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

/// The names of an entity's nearest ancestors, and its own.
inline std::string TrailOf(Entity entity) {
    std::string trail = TitleOf(entity);
    for (int shown = 0; entity && entity.GetParent() && shown < 6; ++shown) {
        entity = entity.GetParent();
        trail.insert(0, TitleOf(entity) + " / ");
    }
    return trail;
}

/// Lists the scene's entities under a search box, after "(none)" if `orNone`. Returns the one that has been clicked, or
/// the first that is found when Enter is pressed, or else `present`.
inline EntityId ChooseEntity(Scene& scene, EntityId present, bool orNone) {
    const SearchBox search;
    std::vector<Entity> found(orNone && search.text.empty() ? 1 : 0);
    WalkScene(scene, [&](Entity entity, int /*depth*/) {
        if (Matches(entity.GetName(), search.text)) {
            found.push_back(entity);
        }
        return true;
    });
    if (search.isEntered && !found.empty()) {
        return ImGui::CloseCurrentPopup(), found.front().GetId();
    }
    EntityId chosen = present;
    DrawVisible(found.size(), [&](std::size_t i) {
        const IdScope scope(i);
        chosen = Choice(TitleOf(found[i]), found[i].GetId() == present) ? found[i].GetId() : chosen;
        Tooltip(found[i] && found[i].GetParent() ? TrailOf(found[i]) : "");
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
