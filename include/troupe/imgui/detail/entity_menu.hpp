#pragma once

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "path_text.hpp"
#include "shortcuts.hpp"
#include "widgets.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::imgui_detail {

inline constexpr const char* PrefabPayload = "troupe prefab";

/// The prefab that has been dropped on the last item, or an empty path.
inline std::filesystem::path TakePrefab(ImGuiDragDropFlags flags = 0) {
    std::filesystem::path path;
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* const payload = ImGui::AcceptDragDropPayload(PrefabPayload, flags)) {
            path = PathOf({static_cast<const char*>(payload->Data), static_cast<std::size_t>(payload->DataSize)});
        }
        ImGui::EndDragDropTarget();
    }
    return path;
}

inline void DrawPrefabItems(SceneEditor& editor, Entity entity, std::string& prefabName) {
    const SceneEditorOptions& options = editor.GetOptions();
    if (ImGui::BeginMenu("Make a prefab", entity && options.savePrefab && !editor.IsPlaying())) {
        if (ImGui::IsWindowAppearing()) {
            prefabName = entity.GetName();
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(12 * ImGui::GetFontSize());
        const bool entered =
            EditText("its name", prefabName, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        if ((Button("Save it", !prefabName.empty()) || entered) && !prefabName.empty()) {
            (void)editor.MakePrefab(FileIn(options.prefabFolder, prefabName, options.extension));
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndMenu();
    }
    const Entity root = edit_tools::GetInstanceRoot(entity);
    if (ImGui::MenuItem("Unpack the prefab", nullptr, false, root.IsAlive())) {
        (void)editor.Unpack(root);
    }
    if (ImGui::MenuItem("Open the prefab", nullptr, false, root.IsAlive())) {
        editor.RequestOpen(PathOf(GetPrefabPath(root)));
    }
}

/// The items of a right-click menu that act on the selection. `prefabName` keeps what is being typed.
inline void DrawEntityMenu(SceneEditor& editor, std::string& prefabName) {
    const Entity entity = editor.GetSelection();
    const auto item = [&entity](const char* label, const char* keys, bool ticked = false) {
        return ImGui::MenuItem(label, keys, ticked, entity.IsAlive());
    };
    if (IsEscapePressed()) {
        ImGui::CloseCurrentPopup();
    }
    if (item("Cut", "Ctrl+X")) {
        editor.CutSelected();
    }
    if (item("Copy", "Ctrl+C")) {
        editor.CopySelected();
    }
    if (ImGui::MenuItem("Paste", "Ctrl+V", false, editor.CanPaste())) {
        editor.Paste();
    }
    if (item("Duplicate", "Ctrl+D")) {
        editor.DuplicateSelected();
    }
    if (item("Delete", "Del")) {
        editor.DeleteSelected();
    }
    ImGui::Separator();
    if (item("Group", "Ctrl+G")) {
        editor.GroupSelected("Group");
    }
    if (const bool isLocked = editor.IsLocked(entity); item("Locked", nullptr, isLocked)) {
        for (Entity each : editor.GetSelected()) {
            editor.SetLocked(each, !isLocked);
            for (; isLocked && editor.IsLocked(each); each = each.GetParent()) {
                editor.SetLocked(each, false);
            }
        }
    }
    ImGui::Separator();
    DrawPrefabItems(editor, entity, prefabName);
}

/// The names of the components, and then of the scripts. Do not ask in every frame, since a provider may look through a
/// folder.
inline std::vector<std::string> ListPartNames(const TypeCatalog& catalog) {
    std::vector<std::string> names = catalog.GetNames(TypeDescription::Role::Component);
    const std::vector<std::string> scripts = catalog.GetNames(TypeDescription::Role::Script);
    names.insert(names.end(), scripts.begin(), scripts.end());
    return names;
}

/// All that is wrong with an entity, a line for each.
inline std::string TroubleOf(SceneEditor& editor, Entity entity) {
    std::string text;
    for (const edit_tools::Fault& fault : edit_tools::ListFaults(entity, editor.GetCatalog())) {
        text.append(text.empty() ? "" : "\n").append(fault.text);
    }
    for (const edit_tools::Problem& problem : editor.GetProblems().ListFor(entity)) {
        text.append(text.empty() ? "" : "\n").append(problem.text);
    }
    return text;
}

} // namespace troupe::imgui_detail
