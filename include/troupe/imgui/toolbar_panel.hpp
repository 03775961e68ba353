/// @file
/// `ToolbarPanel`, the editor's row of buttons. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"

#include <filesystem>
#include <string>

namespace troupe {

class SceneEditor;

/// The editor's row of buttons: Play, Pause, Step and Stop; Undo and Redo; Open and Save. It also shows the editor's
/// notice. Ctrl+Z undoes, and Ctrl+Y or Ctrl+Shift+Z redoes, except during Play.
class ToolbarPanel {
public:
    /// Draws the panel into the current window. It may begin or end Play, so ask the editor for its scene again
    /// afterwards.
    void Draw(SceneEditor& editor);

private:
    void DrawFiles(SceneEditor& editor);

    std::filesystem::path known_; ///< The editor's path, when `typed_` was last set from it.
    std::string typed_;           ///< A path from the folder of the file that is open.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/toolbar_panel.ipp"
#endif
