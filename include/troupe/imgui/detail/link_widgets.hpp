#pragma once

#include "../../reflect.hpp"
#include "../scene_editor.hpp"
#include "entity_widgets.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// The inspector's part for links. The result of an edit is dropped, since the toolbar shows the error of one that is
// refused.
namespace troupe::imgui_detail {

inline constexpr std::size_t LinksInPage = 10;

/// Returns the first link to show. It draws nothing if they all fit in one page.
inline std::size_t PickPage(std::size_t count) {
    if (count <= LinksInPage) {
        return 0;
    }
    const auto pages = static_cast<int>((count - 1) / LinksInPage + 1);
    const ImGuiID key = ImGui::GetID("page shown");
    int page = ImGui::GetStateStorage()->GetInt(key, 1);
    Label("page (of " + std::to_string(pages) + ")");
    ImGui::InputInt("##page", &page);
    page = page < 1 ? 1 : page > pages ? pages : page;
    ImGui::GetStateStorage()->SetInt(key, page);
    return static_cast<std::size_t>(page - 1) * LinksInPage;
}

/// A link as one of its ends sees it: a row for the other end, and then its fields.
inline void DrawLink(SceneEditor& editor, DataValue& drafts, const TypeDescription& kind, Entity source, Entity target,
                     bool outward) {
    Result<DataValue> data = editor.GetCatalog().GetLink(source, kind.name, target);
    if (!data) { // an edit in this frame has removed it
        return;
    }
    Scene& scene = editor.GetScene();
    const Entity other = outward ? target : source;
    const IdScope id(other.GetId().GetIndex());
    const bool removed = ImGui::Button("-", {ImGui::GetFrameHeight(), 0});
    Tooltip("Remove this link");
    ImGui::SameLine();
    if (ImGui::Button("Select")) {
        editor.Select(other);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!outward) {
        ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
        ShowOver(TitleOf(source), ImGui::GetStyle().FramePadding.x);
    } else if (EntityId chosen = target; PickEntity(scene, chosen, false)) {
        return void(editor.Retarget(source, kind.name, target, scene.GetEntity(chosen)));
    }
    ImGui::Indent();
    EditFields({scene, drafts}, data.Value(), &kind, [&](const DataValue& fields, std::uint64_t gesture) {
        (void)editor.Link(source, kind.name, target, fields, gesture);
    });
    ImGui::Unindent();
    if (removed) {
        (void)editor.Unlink(source, kind.name, target);
    }
}

/// The links of one kind from the entity, or to it. It draws nothing if there are none.
inline void DrawLinkList(SceneEditor& editor, DataValue& drafts, Entity entity, const TypeDescription& kind,
                         bool outward) {
    const TypeCatalog& catalog = editor.GetCatalog();
    const std::vector<Entity> others =
        outward ? catalog.GetTargets(entity, kind.name) : catalog.GetSources(entity, kind.name);
    const IdScope side(outward ? "to" : "from");
    if (others.empty() || !Header(kind.name + ": " + std::to_string(others.size()) + (outward ? " target" : " source") +
                                  (others.size() == 1 ? "" : "s"))) {
        return;
    }
    if (kind.diesWithTarget) {
        ShowNote(outward ? "This entity dies with its target." : "Each source dies with this entity.", false);
    }
    const std::size_t first = PickPage(others.size());
    for (std::size_t i = first; i < others.size() && i < first + LinksInPage; ++i) {
        DrawLink(editor, drafts, kind, outward ? entity : others[i], outward ? others[i] : entity, outward);
    }
}

/// A list of kinds, each of which opens a list of targets.
inline void DrawLinkAdder(SceneEditor& editor, Entity entity, const std::vector<std::string>& kinds) {
    ImGui::Spacing();
    ImGui::SetNextItemWidth(-FLT_MIN);
    Dropdown("Add a link", [&] {
        for (const std::string& kind : kinds) {
            const IdScope id(kind);
            if (!Header(kind, nullptr, kinds.size() == 1)) {
                continue;
            }
            if (const EntityId target = ChooseEntity(editor.GetScene(), {}, false)) {
                (void)editor.Link(entity, kind, editor.GetScene().GetEntity(target));
            }
        }
    });
}

inline void DrawLinks(SceneEditor& editor, DataValue& drafts, Entity entity) {
    const IdScope links("links");
    const std::vector<std::string> kinds = editor.GetCatalog().GetNames(TypeDescription::Role::Link);
    for (const bool outward : {true, false}) {
        for (const std::string& kind : kinds) {
            const IdScope id(kind);
            DrawLinkList(editor, drafts, entity, *editor.GetCatalog().Find(kind), outward);
        }
    }
    if (!kinds.empty()) {
        DrawLinkAdder(editor, entity, kinds);
    }
}

} // namespace troupe::imgui_detail
