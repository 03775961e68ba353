#pragma once

#include "../../reflect.hpp"
#include "../scene_editor.hpp"
#include "method_widgets.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <cfloat>
#include <cstdint>
#include <string>
#include <vector>

// The inspector's part for a scene's resources. The result of an edit is dropped, since the toolbar shows the error of
// one that is refused.
namespace troupe::imgui_detail {

inline void DrawResource(SceneEditor& editor, DataValue& drafts, const TypeDescription& type, DataValue& value) {
    const IdScope id(type.name);
    bool kept = true;
    const bool open = Header(
        type.name, &kept, type.kind != TypeDescription::Kind::Object || !type.fields.empty()); // a service starts shut
    if (!kept) {
        (void)editor.RemoveResource(type.name);
    } else if (open) {
        EditFields({editor.GetScene(), drafts}, value, &type, [&](const DataValue& fields, std::uint64_t gesture) {
            (void)editor.SetResource(type.name, fields, gesture);
        });
        DrawMethods({editor.GetScene(), drafts}, type,
                    [&](const std::string& method, const DataValue::List& arguments) {
                        (void)editor.CallResource(type.name, method, arguments);
                    });
    }
}

inline void DrawResources(SceneEditor& editor, DataValue& drafts) {
    const IdScope resources("resources");
    const TypeCatalog& catalog = editor.GetCatalog();
    std::vector<std::string> absent;
    for (const std::string& name : catalog.GetNames(TypeDescription::Role::Resource)) {
        if (Result<DataValue> value = catalog.GetResource(editor.GetScene(), name)) {
            DrawResource(editor, drafts, *catalog.Find(name), value.Value());
        } else {
            absent.push_back(name);
        }
    }
    if (std::string chosen; !absent.empty()) {
        ImGui::Spacing();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (PickName(chosen, absent, "Add a resource")) {
            (void)editor.SetResource(chosen);
        }
    }
}

} // namespace troupe::imgui_detail
