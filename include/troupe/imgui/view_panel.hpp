#pragma once

/// @file
/// `ViewPanel`, the editor's 2D view. Include `<troupe/level_editor.hpp>`.

#include "../core/config.hpp"
#include "view_adapter.hpp"

#include <memory>

namespace troupe {

class SceneEditor;

/// What the user can switch in a `ViewPanel`'s own row of controls, and where it looks.
struct ViewSettings {
    ViewCamera camera{};    ///< Stop puts it back to what it was at Play.
    float step = 0.5F;      ///< The grid's spacing, in the game's units.
    bool snaps = true;      ///< Whether moving and resizing go by `step`, and turning by 15 degrees. Ctrl reverses it.
    bool showsGrid = true;  ///< Whether to draw the grid, outside Play.
    bool showsLines = true; ///< Whether to draw colliders and joints.
};

/// A 2D view of the editor's scene, over the game's own picture. Click or drag a box to select, and drag to move.
/// Handles turn and resize. The right or middle button pans, the wheel zooms, and F shows the selection.
///
/// While it exists, an entity that the editor gives another parent stays where it is in the world.
class ViewPanel {
public:
    /// The editor must outlive it. An adapter that lacks `getPose` or `setPose` gives a view that only says so.
    ViewPanel(SceneEditor& editor, ViewAdapter adapter, ViewSettings settings = {});
    ViewPanel(const ViewPanel&) = delete;
    ViewPanel& operator=(const ViewPanel&) = delete;

    /// Stops following the editor.
    ~ViewPanel();

    /// Returns the settings, to read or to change. To follow a player during Play, set the camera in each frame.
    [[nodiscard]] ViewSettings& GetSettings() noexcept;

    /// Returns where the view was last drawn, to turn points into pixels. It lists no entities.
    [[nodiscard]] ViewFrame GetFrame() const noexcept;

    /// Points the camera at the selection, or with none at the whole level.
    void Focus();

    /// Draws the panel into what is left of the current window.
    void Draw();

private:
    class Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/view_panel.ipp"
#endif
