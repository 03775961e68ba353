#pragma once

/// @file
/// `FilesPanel`, the editor's list of levels and prefabs. Include `<troupe/level_editor.hpp>`.

#include "../core/config.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace troupe {

class SceneEditor;

/// The files in the editor's folders of levels and of prefabs, with a search box and a button for a new level. Click a
/// level to open it. Drag a prefab into the view or the hierarchy, or right-click it to open it.
class FilesPanel {
public:
    /// Draws the panel into the current window. It looks at the folders about once a second.
    void Draw(SceneEditor& editor);

private:
    struct File {
        std::filesystem::path path;
        std::string title;
        bool isOpen;
    };

    static std::vector<File> List(const SceneEditor& editor, const std::filesystem::path& folder);
    void DrawList(SceneEditor& editor, const std::vector<File>& files, bool arePrefabs) const;

    std::vector<File> levels_;
    std::vector<File> prefabs_;
    std::filesystem::path listedFor_; ///< The path that was open at the time.
    double listedAt_ = -1e9;
    std::string search_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/files_panel.ipp"
#endif
