/// @file
/// `InspectorPanel`, the editor's form for one entity. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../reflect/data_value.hpp"
#include "../scene/entity.hpp"

#include <string>
#include <vector>

namespace troupe {

class SceneEditor;

/// A form for the selected entity: its name, its parent, whether it is enabled, and every field that the catalog
/// describes. It also adds and removes components and scripts, calls their described methods, and shows and edits the
/// links from and to the entity. It marks the overrides of a prefab, and says what is wrong with the entity. With
/// several selected, a change goes to each. While no entity is selected, it shows the scene's described resources.
class InspectorPanel {
public:
    /// Draws the panel into the current window.
    void Draw(SceneEditor& editor);

private:
    void DrawEntity(SceneEditor& editor, Entity entity);
    void DrawAdder(SceneEditor& editor, Entity entity);

    std::vector<std::string> offered_;       ///< What could be added, as it was when the list was opened.
    Entity drafted_;                         ///< The selection that `drafts_` is for. It is only ever compared.
    DataValue drafts_ = DataValue::Object(); ///< The keys and arguments that are being typed.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/inspector_panel.ipp"
#endif
