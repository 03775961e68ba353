#pragma once

#include "detail/widgets.hpp"
#include "scene_editor.hpp"

#include <filesystem>
#include <string>

namespace troupe {

/// Play, Pause, Step and Stop; undo and redo, also as Ctrl+Z and Ctrl+Y; open and save; and the editor's notice.
class ToolbarPanel {
public:
    /// Into the current window. It may end Play, so ask the editor for its scene again afterwards.
    void Draw(SceneEditor& editor) {
        const imgui_detail::IdScope id("toolbar");
        DrawPlaying(editor);
        ImGui::SameLine(0, 2 * ImGui::GetFontSize());
        DrawHistory(editor);
        ImGui::SameLine(0, 2 * ImGui::GetFontSize());
        DrawFiles(editor);
        if (!editor.GetNotice().empty()) {
            imgui_detail::ShowNote(editor.GetNotice(), true);
        }
    }

private:
    static void DrawPlaying(SceneEditor& editor) {
        namespace ui = imgui_detail;
        const bool running = editor.IsPlaying() && !editor.GetScene().IsPaused();
        if (ui::Button("Play", !running)) {
            editor.Play();
        }
        if (ImGui::SameLine(); ui::Button("Pause", running)) {
            editor.Pause();
        }
        if (ImGui::SameLine(); ui::Button("Step")) {
            editor.Step();
        }
        if (ImGui::SameLine(); ui::Button("Stop", editor.IsPlaying())) {
            editor.Stop();
        }
    }

    /// Not during Play, where a slip of the fingers would end the run.
    static void DrawHistory(SceneEditor& editor) {
        namespace ui = imgui_detail;
        EditHistory& history = editor.GetHistory();
        const bool editing = !editor.IsPlaying();
        const bool z = editing && ui::IsShortcut(ImGuiKey_Z, true);
        if (ui::Button("Undo", editing && history.CanUndo()) || (z && !ImGui::GetIO().KeyShift)) {
            history.Undo();
        }
        ui::Tooltip(history.GetUndoLabel());
        if (ImGui::SameLine(); ui::Button("Redo", editing && history.CanRedo()) || (z && ImGui::GetIO().KeyShift) ||
                               (editing && ui::IsShortcut(ImGuiKey_Y, true))) {
            history.Redo();
        }
        ui::Tooltip(history.GetRedoLabel());
    }

    /// The box holds a path from the folder of the file that is open.
    void DrawFiles(SceneEditor& editor) {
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
            path() != known_&& std::filesystem::exists(path(), unknown) ? ImGui::OpenPopup("replace")
                                                                        : void(editor.Save(path()));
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

    std::filesystem::path known_;
    std::string typed_;
};

} // namespace troupe
