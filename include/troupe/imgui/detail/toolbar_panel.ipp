#pragma once

#include "../toolbar_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../edit_history.hpp"
#include "../scene_editor.hpp"
#include "widgets.hpp"

#include <filesystem>
#include <string>
#include <system_error>

namespace troupe {
namespace imgui_detail {

inline void DrawPlayButtons(SceneEditor& editor) {
    const bool running = editor.IsPlaying() && !editor.GetScene().IsPaused();
    if (Button("Play", !running)) {
        editor.Play();
    }
    if (ImGui::SameLine(); Button("Pause", running)) {
        editor.Pause();
    }
    if (ImGui::SameLine(); Button("Step")) {
        editor.Step();
    }
    if (ImGui::SameLine(); Button("Stop", editor.IsPlaying())) {
        editor.Stop();
    }
}

/// Not during Play, where a slip of the fingers would end the run.
inline void DrawHistoryButtons(SceneEditor& editor) {
    EditHistory& history = editor.GetHistory();
    const bool editing = !editor.IsPlaying();
    const bool z = editing && IsShortcut(ImGuiKey_Z, true);
    if (Button("Undo", editing && history.CanUndo()) || (z && !ImGui::GetIO().KeyShift)) {
        history.Undo();
    }
    Tooltip(history.GetUndoLabel());
    if (ImGui::SameLine(); Button("Redo", editing && history.CanRedo()) || (z && ImGui::GetIO().KeyShift) ||
                           (editing && IsShortcut(ImGuiKey_Y, true))) {
        history.Redo();
    }
    Tooltip(history.GetRedoLabel());
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void ToolbarPanel::Draw(SceneEditor& editor) {
    const imgui_detail::IdScope id("toolbar");
    imgui_detail::DrawPlayButtons(editor);
    ImGui::SameLine(0, 2 * ImGui::GetFontSize());
    imgui_detail::DrawHistoryButtons(editor);
    ImGui::SameLine(0, 2 * ImGui::GetFontSize());
    DrawFiles(editor);
    if (!editor.GetNotice().empty()) {
        imgui_detail::ShowNote(editor.GetNotice(), true);
    }
}

TROUPE_DETAIL_ONCE void ToolbarPanel::DrawFiles(SceneEditor& editor) {
    namespace ui = imgui_detail;
    if (known_ != editor.GetPath()) {
        known_ = editor.GetPath();
        const std::u8string name = known_.filename().u8string();
        typed_.assign(name.begin(), name.end());
    }
    const auto path = [this] { return known_.parent_path() / std::u8string(typed_.begin(), typed_.end()); };
    if (ui::Button("Open", !typed_.empty())) {
        (void)editor.Open(path());
    }
    if (ImGui::SameLine(); ui::Button("Save", !typed_.empty())) {
        std::error_code unknown;
        if (path() != known_ && std::filesystem::exists(path(), unknown)) {
            ImGui::OpenPopup("replace");
        } else {
            (void)editor.Save(path());
        }
    }
    if (ImGui::BeginPopup("replace")) {
        ui::Show("That is another file, and it exists.");
        if (ui::Button("Replace it")) {
            (void)editor.Save(path());
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(16 * ImGui::GetFontSize());
    ui::EditText("file", typed_);
    ImGui::SameLine();
    ImGui::TextDisabled("%s%s", editor.IsModified() ? "not saved  " : "",
                        editor.IsPlaying() ? "playing a copy: changes to it end at Stop" : "");
}

} // namespace troupe

#endif
