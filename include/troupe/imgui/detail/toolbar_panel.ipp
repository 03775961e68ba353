#pragma once

#include "../toolbar_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../edit_tools.hpp"
#include "../edit_history.hpp"
#include "../scene_editor.hpp"
#include "dialog.hpp"
#include "path_text.hpp"
#include "shortcuts.hpp"
#include "status_line.hpp"
#include "widgets.hpp"

#include <cfloat>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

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

/// Not during Play, where a slip of the fingers would end the run; nor during a drag.
inline void DrawHistoryButtons(SceneEditor& editor) {
    EditHistory& history = editor.GetHistory();
    const bool editing = !editor.IsPlaying();
    const bool keys = editing && !ImGui::IsAnyMouseDown();
    const bool z = keys && IsShortcut('Z', true);
    if (Button("Undo", editing && history.CanUndo()) || (z && !ImGui::GetIO().KeyShift)) {
        editor.RequestUndo();
    }
    Tooltip(history.GetUndoLabel());
    if (ImGui::SameLine(); Button("Redo", editing && history.CanRedo()) || (z && ImGui::GetIO().KeyShift) ||
                           (keys && IsShortcut('Y', true))) {
        editor.RequestRedo();
    }
    Tooltip(history.GetRedoLabel());
}

inline void TakeEditingShortcuts(SceneEditor& editor) {
    if (IsShortcut('C')) {
        editor.CopySelected();
    }
    if (IsShortcut('X')) {
        editor.CutSelected();
    }
    if (IsShortcut('V')) {
        editor.Paste();
    }
    if (IsShortcut('D')) {
        editor.DuplicateSelected();
    }
    if (IsShortcut('G')) {
        editor.GroupSelected("Group");
    }
    if (IsShortcut('A')) {
        std::vector<Entity> roots = GetRootEntities(editor.GetScene());
        std::erase_if(roots, [&editor](Entity root) { return editor.IsLocked(root); });
        editor.SetSelected(roots);
    }
    if (IsShortcut('N')) {
        editor.RequestNew();
    }
}

inline bool Exists(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::exists(path, unknown);
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void ToolbarPanel::Draw(SceneEditor& editor) {
    const imgui_detail::IdScope id("toolbar");
    imgui_detail::TakeEditingShortcuts(editor);
    imgui_detail::DrawPlayButtons(editor);
    ImGui::SameLine(0, 2 * ImGui::GetFontSize());
    imgui_detail::DrawHistoryButtons(editor);
    ImGui::SameLine(0, 2 * ImGui::GetFontSize());
    DrawFiles(editor);
    DrawLeftovers(editor);
    DrawChangedPrefabs(editor);
    imgui_detail::DrawStatusLine(editor);
    DrawQuestion(editor);
}

TROUPE_DETAIL_ONCE std::filesystem::path ToolbarPanel::TypedPath(const SceneEditor& editor) const {
    const SceneEditorOptions& options = editor.GetOptions();
    const std::filesystem::path folder = known_.empty() ? options.levelFolder : known_.parent_path();
    const bool isExact = options.levelFolder.empty() || folder / imgui_detail::PathOf(typed_) == known_;
    return imgui_detail::FileIn(folder, typed_, isExact ? "" : options.extension);
}

TROUPE_DETAIL_ONCE void ToolbarPanel::Save(SceneEditor& editor, const std::filesystem::path& path) {
    if (path != known_ ? imgui_detail::Exists(path) : editor.HasFileChanged()) {
        ImGui::OpenPopup("replace");
    } else {
        (void)editor.Save(path);
    }
}

TROUPE_DETAIL_ONCE void ToolbarPanel::DrawFiles(SceneEditor& editor) {
    namespace ui = imgui_detail;
    if (known_ != editor.GetPath()) {
        known_ = editor.GetPath();
        typed_ = ui::TextOf(known_.filename());
    }
    if (ui::Button("Open", !typed_.empty())) {
        editor.RequestOpen(TypedPath(editor));
    }
    const bool key =
        ImGui::GetIO().KeyCtrl && ui::IsLetterPressed('S') && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (key && !isTyping_) { // a name that was typed and then left is not meant
        typed_ = ui::TextOf(known_.filename());
    }
    if (ImGui::SameLine(); ui::Button("Save") || key) { // the key works in a text box too
        if (typed_.empty()) {
            isNaming_ = true;
        } else {
            Save(editor, TypedPath(editor));
        }
    }
    if (ImGui::BeginPopup("replace")) {
        ui::Show(
            TypedPath(editor) != known_
                ? "That is another file, and it exists."
                : "The file has changed since it was opened. Open it again, or save under another name, to keep that.");
        if (ui::Button("Replace it")) {
            (void)editor.Save(TypedPath(editor));
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    if (ui::BeginDialog("Name the level", isNaming_ && editor.GetQuestion().empty())) {
        const bool saves = DrawNameBox(editor);
        if (ImGui::SameLine(); saves || ui::Button("Cancel") || ui::IsEscapePressed()) {
            if (saves) {
                (void)editor.Save(TypedPath(editor));
            } else {
                typed_ = ui::TextOf(known_.filename());
            }
            isNaming_ = false;
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(16 * ImGui::GetFontSize());
    ui::EditText("file", typed_);
    isTyping_ = ImGui::IsItemActive();
    ImGui::SameLine();
    ImGui::TextDisabled("%s%s", editor.GetUnsavedWork().IsAnyModified() ? "not saved  " : "",
                        editor.IsPlaying() ? "playing a copy: changes to it end at Stop" : "");
}

/// Returns whether the user has given a name that no file has, and says to save.
TROUPE_DETAIL_ONCE bool ToolbarPanel::DrawNameBox(SceneEditor& editor) {
    namespace ui = imgui_detail;
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = ui::EditText("a name for the level", typed_, ImGuiInputTextFlags_EnterReturnsTrue);
    const bool isTaken = !typed_.empty() && ui::Exists(TypedPath(editor));
    if (entered && isTaken) {
        ImGui::SetKeyboardFocusHere(-1);
    }
    if (isTaken) {
        ui::ShowNote("A file has that name already.", true);
    }
    return (ui::Button("Save##named", !typed_.empty() && !isTaken) || entered) && !typed_.empty() && !isTaken;
}

TROUPE_DETAIL_ONCE void ToolbarPanel::DrawQuestion(SceneEditor& editor) {
    namespace ui = imgui_detail;
    const std::vector<std::string> names = editor.GetQuestion();
    if (!ui::BeginDialog("Some edits are not saved", !names.empty())) {
        return fault_.clear();
    }
    for (const std::string& name : names) {
        ui::Show("There are edits to " + name + ".");
    }
    if (!fault_.empty()) {
        ui::ShowNote(fault_, true);
    }
    if (editor.HasFileChanged()) {
        ui::ShowNote("The level's file has changed since it was opened. Save replaces that.", true);
    }
    const bool needsName = editor.GetPath().empty() && editor.IsModified();
    if (needsName ? DrawNameBox(editor) : ui::Button("Save")) {
        const Result<> saved = editor.Answer(SceneEditor::Choice::Save, needsName ? TypedPath(editor) : "");
        fault_ = saved ? "" : saved.Error().ToString();
    }
    if (ImGui::SameLine(); ui::Button("Discard")) {
        (void)editor.Answer(SceneEditor::Choice::Discard);
    }
    if (ImGui::SameLine(); ui::Button("Cancel") || ui::IsEscapePressed()) {
        (void)editor.Answer(SceneEditor::Choice::Cancel);
    }
    ImGui::EndPopup();
}

/// It begins the second row.
TROUPE_DETAIL_ONCE void ToolbarPanel::DrawChangedPrefabs(SceneEditor& editor) {
    namespace ui = imgui_detail;
    if (editor.IsPlaying()) {
        return;
    }
    if (ImGui::GetTime() >= prefabsCheckedAt_ + 1) {
        prefabsCheckedAt_ = ImGui::GetTime();
        changedPrefabs_.clear();
        for (const std::string& path : editor.ListChangedPrefabs()) {
            changedPrefabs_.append("\n").append(ui::FileNameIn(path));
        }
    }
    if (!changedPrefabs_.empty()) {
        if (ImGui::SmallButton("Prefabs have changed: update")) {
            (void)editor.UpdateInstances();
            prefabsCheckedAt_ = -1;
        }
        ui::Tooltip("Some instances still show an earlier version of:" + changedPrefabs_);
        ImGui::SameLine();
    }
}

TROUPE_DETAIL_ONCE void ToolbarPanel::DrawLeftovers(SceneEditor& editor) {
    namespace ui = imgui_detail;
    edit_tools::UnsavedWork& work = editor.GetUnsavedWork();
    const std::vector<edit_tools::Leftover> leftovers(work.GetLeftovers().begin(), work.GetLeftovers().end());
    const bool areNew = leftovers.size() > std::exchange(leftoversShown_, leftovers.size());
    if (!leftovers.empty() && (ImGui::SameLine(), ui::Button("Unsaved copies") || areNew)) {
        showsLeftovers_ = true;
    }
    if (!ui::BeginDialog("Edits that were never saved",
                         showsLeftovers_ && !leftovers.empty() && !isNaming_ && editor.GetQuestion().empty())) {
        return;
    }
    for (const edit_tools::Leftover& leftover : leftovers) {
        const ui::IdScope id(ui::TextOf(leftover.file));
        if (ui::Button("Recover")) {
            editor.RequestRecover(leftover);
        }
        ImGui::SameLine();
        if (ui::Button("Discard")) {
            work.Discard(leftover);
        }
        ImGui::SameLine();
        ui::Show(leftover.name.empty() ? "a new " + leftover.kind
                                       : "the " + leftover.kind + " " + ui::FileNameIn(leftover.name));
        ui::Tooltip(leftover.name);
    }
    showsLeftovers_ = !ui::Button("Later") && !ui::IsEscapePressed();
    ImGui::EndPopup();
}

} // namespace troupe

#endif
