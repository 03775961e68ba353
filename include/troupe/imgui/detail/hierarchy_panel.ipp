#pragma once

#include "../hierarchy_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "entity_menu.hpp"
#include "entity_widgets.hpp"
#include "shortcuts.hpp"
#include "tree_walk.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace troupe {

// The result of an edit is dropped, since the toolbar shows the error of one that is refused.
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
        editor.DuplicateSelected();
    }
    if (ImGui::SameLine(); Button("Delete", any) || (HasPlainKeys() && IsDeletePressed())) {
        editor.DeleteSelected();
    }
}

inline Entity NextSiblingOf(Entity entity) {
    const std::vector<Entity> all =
        entity.GetParent() ? entity.GetParent().GetChildren() : GetRootEntities(entity.GetScene());
    const auto next = std::ranges::find(all, entity) + 1;
    return next != all.end() ? *next : Entity();
}

/// At the right end of the last item.
inline void DrawPadlock() {
    const float size = ImGui::GetFontSize();
    const ImVec2 at(ImGui::GetItemRectMax().x - size, (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2);
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    ImGui::GetWindowDrawList()->AddCircle({at.x, at.y - size * 0.15F}, size * 0.22F, ink);
    ImGui::GetWindowDrawList()->AddRectFilled({at.x - size * 0.32F, at.y - size * 0.1F},
                                              {at.x + size * 0.32F, at.y + size * 0.4F}, ink);
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void HierarchyPanel::Draw(SceneEditor& editor) {
    namespace ui = imgui_detail;
    const ui::IdScope id("hierarchy");
    ui::DrawHierarchyButtons(editor);
    DrawFilters(editor);
    if (ui::TakesShortcuts() && ui::IsRenamePressed()) {
        shown_ = {};
        BeginRenaming(editor.GetSelection());
    }
    Reveal(editor.GetSelection());
    UpdateRows(editor);
    ImGui::BeginChild("rows");
    if (std::exchange(scrollWanted_, false)) {
        const auto selected = std::ranges::find(rows_, editor.GetSelection().GetId(), &Row::id);
        const float y = static_cast<float>(selected - rows_.begin()) * ImGui::GetTextLineHeightWithSpacing();
        const float room = ImGui::GetWindowHeight() - ImGui::GetTextLineHeightWithSpacing();
        if (selected != rows_.end() && (y < ImGui::GetScrollY() || y > ImGui::GetScrollY() + room)) {
            ImGui::SetScrollY(y - room / 2);
        }
    }
    ui::DrawVisible(rows_.size(), [&](std::size_t i) { DrawRow(editor, rows_[i]); });
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (ImGui::InvisibleButton("nothing", {(std::max)(room.x, 1.0F), (std::max)(room.y, ImGui::GetFrameHeight())}) ||
        ui::IsMenuWanted()) {
        editor.Select({});
        menuWanted_ = ui::IsMenuWanted();
    }
    TakeDrop(editor, {});
    DrawMenu(editor);
    ImGui::EndChild();
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawFilters(SceneEditor& editor) {
    namespace ui = imgui_detail;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    bool changed = ui::EditText("search", search_);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ui::Dropdown(filter_.empty() ? "any component" : filter_, [&] {
        if (ImGui::IsWindowAppearing()) {
            filters_ = ui::ListPartNames(editor.GetCatalog());
            filters_.emplace_back();
            std::ranges::sort(filters_);
        }
        for (const std::string& name : filters_) {
            if (const ui::IdScope id(name); ui::Choice(name.empty() ? "(all)" : name, name == filter_)) {
                filter_ = name;
                changed = true;
            }
        }
    });
    source_ = changed ? Source() : source_;
}

TROUPE_DETAIL_ONCE void HierarchyPanel::Reveal(Entity selection) {
    if (std::exchange(shown_, selection) != selection && selection) {
        for (Entity above = selection.GetParent(); above; above = above.GetParent()) {
            source_ = open_.insert(GetStableId(above)).second ? Source() : source_;
        }
        scrollWanted_ = true;
    }
}

/// The rows are kept from frame to frame, so that a frame costs what can be seen.
TROUPE_DETAIL_ONCE void HierarchyPanel::UpdateRows(SceneEditor& editor) {
    Scene& scene = editor.GetScene();
    const bool isFiltered = !search_.empty() || !filter_.empty();
    const Source source{&scene, edit_tools::GetTreeVersion(scene), isFiltered ? editor.GetHistory().GetRevision() : 0};
    if (std::exchange(source_, source) == source && !(isFiltered && editor.IsPlaying())) {
        return;
    }
    rows_.clear();
    imgui_detail::WalkScene(scene, [&](Entity entity, int depth) {
        if (isFiltered) {
            if (imgui_detail::Matches(entity.GetName(), search_) &&
                (filter_.empty() || editor.GetCatalog().Has(entity, filter_))) {
                rows_.push_back({entity, 0, false});
            }
            return true;
        }
        rows_.push_back({entity, depth, entity.GetChildCount() != 0});
        return rows_.back().hasChildren && open_.contains(GetStableId(entity));
    });
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawRow(SceneEditor& editor, const Row& row) {
    namespace ui = imgui_detail;
    const ui::IdScope id(row.id.GetIndex());
    const Entity entity = editor.GetScene().GetEntity(row.id);
    const float size = ImGui::GetFontSize();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0F, 0.0F});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + size * static_cast<float>((std::min)(row.depth, 12)));
    if (row.hasChildren && entity) {
        const std::string stable = GetStableId(entity);
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
        if (ImGui::ArrowButton("open", open_.contains(stable) ? ImGuiDir_Down : ImGuiDir_Right)) {
            if (open_.erase(stable) == 0) {
                open_.insert(stable);
            }
            source_ = {};
        }
        ImGui::PopStyleColor();
    } else {
        ImGui::Dummy({size, size});
    }
    ImGui::SameLine();
    if (entity && entity == renamed_) {
        DrawRenaming(editor);
    } else {
        DrawName(editor, entity);
    }
    ImGui::PopStyleVar();
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawName(SceneEditor& editor, Entity entity) {
    namespace ui = imgui_detail;
    const std::string trouble = ui::TroubleOf(editor, entity);
    ImGui::PushStyleColor(ImGuiCol_Text, !trouble.empty()                 ? ui::ProblemInk
                                         : !GetPrefabPath(entity).empty() ? ui::PrefabInk
                                                                          : ImGui::GetColorU32(ImGuiCol_Text));
    const bool clicked =
        ui::Choice((trouble.empty() ? "" : "! ") + ui::TitleOf(entity), editor.IsSelected(entity), !entity.IsEnabled());
    ImGui::PopStyleColor();
    if (editor.IsLocked(entity)) {
        ui::DrawPadlock();
    }
    if (clicked) {
        Choose(editor, entity);
    }
    if (ui::IsMenuWanted()) {
        if (!editor.IsSelected(entity)) {
            editor.Select(shown_ = entity);
        }
        menuWanted_ = true;
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !ImGui::GetIO().KeyCtrl) {
        BeginRenaming(entity);
    }
    ui::Tooltip(trouble);
    ui::OfferEntity(entity);
    if (entity) {
        TakeDrop(editor, entity);
    }
}

TROUPE_DETAIL_ONCE void HierarchyPanel::Choose(SceneEditor& editor, Entity entity) {
    const ImGuiIO& io = ImGui::GetIO();
    auto from = std::ranges::find(
        rows_, editor.IsSelected(editor.GetScene().GetEntity(anchor_)) ? anchor_ : editor.GetSelection().GetId(),
        &Row::id);
    if (io.KeyShift && from != rows_.end()) {
        const auto to = std::ranges::find(rows_, entity.GetId(), &Row::id);
        anchor_ = from->id;
        std::vector<Entity> range{editor.GetScene().GetEntity(from->id)};
        while (from != to) {
            from += from < to ? 1 : -1;
            range.push_back(editor.GetScene().GetEntity(from->id));
        }
        editor.SetSelected(range);
    } else {
        if (io.KeyCtrl) {
            editor.ToggleSelected(entity);
        } else {
            editor.Select(entity);
        }
        anchor_ = entity;
    }
    shown_ = editor.GetSelection();
}

/// The middle of a row is for a child, and its edges for a sibling. A null target is the room below the rows.
TROUPE_DETAIL_ONCE void HierarchyPanel::TakeDrop(SceneEditor& editor, Entity target) {
    namespace ui = imgui_detail;
    const ImGuiPayload* const payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !(payload->IsDataType(ui::EntityPayload) || payload->IsDataType(ui::PrefabPayload))) {
        return;
    }
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float down = (ImGui::GetMousePos().y - low.y) / (high.y - low.y);
    const bool isAbove = target && down < 0.25F;
    const bool isBetween = isAbove || (target && down > 0.75F);
    if (isBetween && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        const float y = isAbove ? low.y : high.y;
        ImGui::GetWindowDrawList()->AddLine({low.x, y}, {high.x, y}, ImGui::GetColorU32(ImGuiCol_DragDropTarget), 2);
    }
    const ImGuiDragDropFlags flags = isBetween ? ImGuiDragDropFlags_AcceptNoDrawDefaultRect : 0;
    const Entity dropped = ui::TakeEntity(editor.GetScene(), flags);
    const std::filesystem::path prefab = ui::TakePrefab(flags);
    if (!dropped && prefab.empty()) {
        return;
    }
    const bool isFirstChild =
        isBetween && !isAbove && target.GetChildCount() != 0 && open_.contains(GetStableId(target));
    const Entity parent = isBetween && !isFirstChild ? target.GetParent() : target;
    const Entity before = isAbove        ? target
                          : isFirstChild ? target.GetChildren().front()
                          : isBetween    ? ui::NextSiblingOf(target)
                                         : Entity();
    editor.GetHistory().Group(dropped ? "Move" : "Place a prefab", [&] {
        if (dropped || editor.PlacePrefab(prefab, parent)) {
            (void)editor.Move(dropped && !editor.IsSelected(dropped) ? std::vector{dropped} : editor.GetSelected(),
                              parent, before);
        }
    });
    if (parent) {
        open_.insert(GetStableId(parent));
    }
    source_ = {};
}

TROUPE_DETAIL_ONCE void HierarchyPanel::DrawMenu(SceneEditor& editor) {
    if (std::exchange(menuWanted_, false)) {
        ImGui::OpenPopup("menu");
    }
    if (ImGui::BeginPopup("menu")) {
        const Entity selection = editor.GetSelection();
        if (ImGui::MenuItem(selection ? "Add a child" : "Add an entity")) {
            editor.Create("Entity", selection);
        }
        if (ImGui::MenuItem("Rename", "F2", false, selection.IsAlive())) {
            BeginRenaming(selection);
        }
        ImGui::Separator();
        imgui_detail::DrawEntityMenu(editor, prefabName_);
        ImGui::EndPopup();
    }
}

TROUPE_DETAIL_ONCE void HierarchyPanel::BeginRenaming(Entity entity) {
    renamed_ = entity;
    newName_ = entity ? entity.GetName() : "";
    renamingFrames_ = 0;
}

/// Each key renames the entity, so that saving or quitting meanwhile loses nothing.
TROUPE_DETAIL_ONCE void HierarchyPanel::DrawRenaming(SceneEditor& editor) {
    if (ImGui::IsAnyMouseDown() && renamingFrames_ == 0) { // the click that began it would take the keyboard away
        return imgui_detail::Show(newName_);
    }
    if (renamingFrames_++ == 0) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (imgui_detail::EditText("name", newName_, ImGuiInputTextFlags_AutoSelectAll)) {
        (void)editor.Rename(renamed_, newName_, std::uint64_t{1} << 32U | ImGui::GetID("name"));
    }
    if (!ImGui::IsItemActive() && renamingFrames_ > 3) {
        renamed_ = {};
        source_ = {};
        editor.GetHistory().EndGesture();
    }
}

} // namespace troupe

#endif
