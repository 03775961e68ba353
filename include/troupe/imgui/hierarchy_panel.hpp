/// @file
/// `HierarchyPanel`, the editor's tree of entities. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../scene.hpp"

#include <set>
#include <string>
#include <vector>

namespace troupe {

class SceneEditor;

/// The scene's entities as a tree, with a search box and buttons to make, duplicate and delete them. Click an entity to
/// select it, and double-click to rename it. Drag it onto another to reparent it, or below the list to make it a root.
class HierarchyPanel {
public:
    /// Draws the panel into the current window.
    void Draw(SceneEditor& editor);

private:
    struct Row;

    /// Opens the way to an entity that was selected elsewhere.
    void Reveal(Entity selection);
    [[nodiscard]] std::vector<Row> ListRows(Scene& scene) const;
    void DrawRow(SceneEditor& editor, const Row& row);
    void DrawName(SceneEditor& editor, Entity entity);
    void DrawRenaming(SceneEditor& editor);

    std::string search_;
    std::set<std::string> open_; ///< By stable id, which lasts through undo and Play.
    Entity shown_;               ///< This and the next are only compared, since their scene may have gone.
    Entity renamed_;
    std::string newName_;
    int renamingFrames_ = 0;
    bool scrollWanted_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/hierarchy_panel.ipp"
#endif
