/// @file
/// `ToolbarPanel`, the editor's row of buttons. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"

#include <cstddef>
#include <filesystem>
#include <string>

namespace troupe {

class SceneEditor;

/// The editor's row of buttons: Play, Pause, Step and Stop; Undo and Redo; Open and Save. Below it is one line for
/// errors and the editor's notice, so its height never changes. It also takes the shortcuts that have Ctrl, asks before
/// edits are lost, and offers to recover those that a crash has left and to update instances whose prefab has changed.
class ToolbarPanel {
public:
    /// Draws the panel into the current window. It may begin or end Play, so ask the editor for its scene again
    /// afterwards.
    void Draw(SceneEditor& editor);

private:
    void DrawFiles(SceneEditor& editor);
    void Save(SceneEditor& editor, const std::filesystem::path& path);
    bool DrawNameBox(SceneEditor& editor);
    void DrawQuestion(SceneEditor& editor);
    void DrawChangedPrefabs(SceneEditor& editor);
    void DrawLeftovers(SceneEditor& editor);
    [[nodiscard]] std::filesystem::path TypedPath(const SceneEditor& editor) const;

    std::filesystem::path known_;    ///< The editor's path, when `typed_` was last set from it.
    std::string typed_;              ///< A path from the folder of the file that is open.
    std::string fault_;              ///< Why the last answer to a question failed.
    std::size_t leftoversShown_ = 0; ///< How many there were when the user last saw them.
    std::string changedPrefabs_;     ///< Their names, as they were at `prefabsCheckedAt_`.
    double prefabsCheckedAt_ = -1;
    bool showsLeftovers_ = false;
    bool isNaming_ = false;
    bool isTyping_ = false; ///< The box of `typed_` has the keyboard.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/toolbar_panel.ipp"
#endif
