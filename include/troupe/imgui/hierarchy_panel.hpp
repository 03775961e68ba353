/// @file
/// `HierarchyPanel`, the editor's tree of entities. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../scene.hpp"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace troupe {

class SceneEditor;

/// The scene's entities as a tree, which can be searched by name and filtered by component. Click to select, with Ctrl
/// or Shift for several. Double-click or press F2 to rename, and right-click for a menu. Drag onto an entity to
/// reparent, and between two to reorder.
class HierarchyPanel {
public:
    /// Draws the panel into the current window.
    void Draw(SceneEditor& editor);

private:
    struct Row {
        EntityId id;
        int depth;
        bool hasChildren;
    };

    /// What `rows_` was made from.
    struct Source {
        friend bool operator==(const Source&, const Source&) = default;

        const Scene* scene = nullptr;
        std::uint64_t treeVersion = 0;
        std::uint64_t revision = 0;
    };

    void DrawFilters(SceneEditor& editor);

    /// Opens the way to an entity that was selected elsewhere.
    void Reveal(Entity selection);
    void UpdateRows(SceneEditor& editor);
    void DrawRow(SceneEditor& editor, const Row& row);
    void DrawName(SceneEditor& editor, Entity entity);
    void Choose(SceneEditor& editor, Entity entity);
    void TakeDrop(SceneEditor& editor, Entity target);
    void DrawMenu(SceneEditor& editor);
    void BeginRenaming(Entity entity);
    void DrawRenaming(SceneEditor& editor);

    std::vector<Row> rows_;
    Source source_;
    std::string search_;
    std::string filter_;               ///< The component or script that an entity must have.
    std::vector<std::string> filters_; ///< The choices, as they were when the list was opened.
    std::set<std::string> open_;       ///< By stable id, which lasts through Play.
    Entity shown_;                     ///< This and the next are only compared, since their scene may have gone.
    Entity renamed_;
    EntityId anchor_; ///< Where a range that is selected with Shift begins.
    std::string newName_;
    std::string prefabName_;
    int renamingFrames_ = 0;
    bool scrollWanted_ = false;
    bool menuWanted_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/hierarchy_panel.ipp"
#endif
