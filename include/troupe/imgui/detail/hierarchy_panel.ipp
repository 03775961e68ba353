#pragma once

#include "../hierarchy_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../reflect.hpp"
#include "../scene_editor.hpp"
#include "entity_widgets.hpp"
#include "tree_walk.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <utility>

// The result of an edit is dropped, since the toolbar shows the error of one that is refused.
namespace troupe {
namespace imgui_detail {

inline void DrawHierarchyButtons(SceneEditor& editor) {
    const Entity selection = editor.GetSelection();
    const bool any = selection.IsAlive();
    if (Button("New")) {
        editor.Create("Entity");
    }
    if (ImGui::SameLine(); Button("Child", any)) {
        editor.Create("Entity", selection);
    }
    if (ImGui::SameLine(); Button("Duplicate", any)) {
        (void)editor.Duplicate(selection);
    }
    const bool key =
        any && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && IsShortcut(ImGuiKey_Delete, false);
    if (ImGui::SameLine(); Button("Delete", any) || key) {
        (void)editor.Delete(selection);
    }
}

} // namespace imgui_detail

struct HierarchyPanel::Row {
    Entity entity;
    int depth;
    bool hasChildren;
};

TROUPE_DETAIL_ONCE void HierarchyPanel::Draw(SceneEditor& editor) {
    namespace ui = imgui_detail;
    const ui::IdScope id("hierarchy");
    ui::DrawHierarchyButtons(editor);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ui::EditText("search", search_);
    Reveal(editor.GetSelection());
    ImGui::BeginChild("rows");
    const std::vector<Row> rows = ListRows(editor.GetScene());
    const auto selected = std::ranges::find(rows, editor.GetSelection(), &Row::entity);
    if (std::exchange(scrollWanted_, false) && selected != rows.end()) {
        ImGui::SetScrollY(static_cast<float>(selected - rows.begin()) * ImGui::GetTextLineHeightWithSpacing() -
                          ImGui::GetWindowHeight() / 2);
    }
    ui::DrawVisible(rows.size(), [&](std::size_t i) { DrawRow(editor, rows[i]); });
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (ImGui::InvisibleButton("nothing", {(std::max)(room.x, 1.0F), (std::max)(room.y, ImGui::GetFrameHeight())})) {
        editor.Select({});
    }
    if (const Entity dropped = ui::TakeEntity(editor.GetScene())) {
        (void)editor.Reparent(dropped, {});
    }
    ImGui::EndChild();
}

TROUPE_DETAIL_ONCE void HierarchyPanel::Reveal(Entity selection) {
    if (std::exchange(shown_, selection) != selection && selection) {
        for (Entity above = selection.GetParent(); above; above = above.GetParent()) {
            open_.insert(GetStableId(above));
        }
        scrollWanted_ = true;
    }
}

TROUPE_DETAIL_ONCE std::vector<HierarchyPanel::Row> HierarchyPanel::ListRows(Scene& scene) const {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    const auto alike = [lower](char a, char b) { return lower(a) == lower(b); };
    std::vector<Row> rows;
    imgui_detail::WalkScene(scene, [&](Entity entity, int depth) {
        if (!search_.empty()) {
            const std::string& name = entity.GetName();
            if (std::search(name.begin(), name.end(), search_.begin(), search_.end(), alike) != name.end()) {
                rows.push_back({entity, 0, false});
            }
            return true;
        }
        rows.push_back({entity, depth, entity.GetChildCount() != 0});
        return rows.back().hasChildren && open_.contains(GetStableId(entity));
    });
    return rows;
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawRow(SceneEditor& editor, const Row& row) {
    namespace ui = imgui_detail;
    const ui::IdScope id(row.entity.GetId().GetIndex());
    const float size = ImGui::GetFontSize();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0F, 0.0F});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + size * static_cast<float>((std::min)(row.depth, 12)));
    if (row.hasChildren && row.entity) {
        const std::string stable = GetStableId(row.entity);
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
        if (ImGui::ArrowButton("open", open_.contains(stable) ? ImGuiDir_Down : ImGuiDir_Right) &&
            open_.erase(stable) == 0) {
            open_.insert(stable);
        }
        ImGui::PopStyleColor();
    } else {
        ImGui::Dummy({size, size});
    }
    ImGui::SameLine();
    if (row.entity && row.entity == renamed_) {
        DrawRenaming(editor);
    } else {
        DrawName(editor, row.entity);
    }
    ImGui::PopStyleVar();
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawName(SceneEditor& editor, Entity entity) {
    namespace ui = imgui_detail;
    if (ui::Choice(ui::TitleOf(entity), entity == editor.GetSelection(), !entity.IsEnabled())) {
        editor.Select(shown_ = entity);
    }
    if (entity && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        renamed_ = entity;
        newName_ = entity.GetName();
        renamingFrames_ = 0;
    }
    ui::OfferEntity(entity);
    if (const Entity dropped = ui::TakeEntity(editor.GetScene());
        dropped && editor.Reparent(dropped, entity) && entity) {
        open_.insert(GetStableId(entity));
    }
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawRenaming(SceneEditor& editor) {
    if (ImGui::IsAnyMouseDown() && renamingFrames_ == 0) { // the click that began it would take the keyboard away
        return imgui_detail::Show(newName_);
    }
    if (renamingFrames_++ == 0) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    imgui_detail::EditText("name", newName_, ImGuiInputTextFlags_AutoSelectAll);
    if (!ImGui::IsItemActive() && renamingFrames_ > 3) {
        const Entity entity = std::exchange(renamed_, {});
        (void)(entity.GetName() == newName_ || editor.Rename(entity, newName_));
    }
}

} // namespace troupe

#endif
