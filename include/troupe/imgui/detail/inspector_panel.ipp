#pragma once

#include "../inspector_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../reflect.hpp"
#include "../scene_editor.hpp"
#include "entity_widgets.hpp"
#include "link_widgets.hpp"
#include "method_widgets.hpp"
#include "resource_widgets.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <utility>

// The result of an edit is dropped, since the toolbar shows the error of one that is refused.
namespace troupe {
namespace imgui_detail {

inline void DrawHeading(SceneEditor& editor, Entity entity) {
    if (bool enabled = entity.IsEnabledSelf(); ImGui::Checkbox("##enabled", &enabled)) {
        (void)editor.SetEnabled(entity, enabled);
    }
    Tooltip("Enabled");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::string name = entity ? entity.GetName() : ""; EditText("name", name)) {
        (void)editor.Rename(entity, name, std::uint64_t{1} << 32U | ImGui::GetID("name"));
    }
    Label("parent");
    if (EntityId parent = entity ? entity.GetParent() : Entity(); PickEntity(editor.GetScene(), parent)) {
        (void)editor.Reparent(entity, editor.GetScene().GetEntity(parent));
    }
    if (entity && entity.GetParent()) {
        Label("sibling index");
        if (int index = static_cast<int>(entity.GetSiblingIndex()); ImGui::InputInt("##sibling", &index)) {
            (void)editor.SetSiblingIndex(entity, index > 0 ? static_cast<std::size_t>(index) : 0,
                                         std::uint64_t{1} << 32U | ImGui::GetID("##sibling"));
        }
    }
    if (const std::string prefab = GetPrefabPath(entity); !prefab.empty()) {
        ShowNote("An instance of " + prefab.substr(prefab.find_last_of("/\\") + 1), false);
    }
}

inline void DrawFields(SceneEditor& editor, DataValue& drafts, Entity entity, const std::string& part) {
    Result<DataValue> value = editor.GetCatalog().Get(entity, part);
    if (!value) {
        return ShowNote(value.Error().ToString(), true);
    }
    const TypeDescription* const type = editor.GetCatalog().Find(part);
    EditFields({editor.GetScene(), drafts}, value.Value(), type, [&](const DataValue& fields, std::uint64_t gesture) {
        (void)editor.Set(entity, part, fields, gesture);
    });
    if (type != nullptr) {
        DrawMethods({editor.GetScene(), drafts}, *type,
                    [&](const std::string& method, const DataValue::List& arguments) {
                        (void)editor.Call(entity, part, method, arguments);
                    });
    }
}

inline void DrawPart(SceneEditor& editor, DataValue& drafts, Entity entity, const std::string& part) {
    const IdScope id(part);
    bool kept = true;
    const bool open = Header(part, &kept);
    if (!kept) {
        (void)editor.Remove(entity, part);
    } else if (open) {
        DrawFields(editor, drafts, entity, part);
    }
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void InspectorPanel::Draw(SceneEditor& editor) {
    [[maybe_unused]] const imgui_detail::LiveEditScope live;
    const Entity entity = editor.GetSelection();
    if (entity != drafted_) {
        drafted_ = entity;
        drafts_ = DataValue::Object();
    }
    if (entity) {
        DrawEntity(editor, entity);
    } else {
        imgui_detail::ShowNote("Select an entity.", false);
        imgui_detail::DrawResources(editor, drafts_);
    }
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        editor.GetHistory().EndGesture();
    }
}

TROUPE_DETAIL_ONCE void InspectorPanel::DrawEntity(SceneEditor& editor, Entity entity) {
    namespace ui = imgui_detail;
    const ui::IdScope id(GetStableId(entity)); // so that text being typed for one entity never goes to another
    ui::DrawHeading(editor, entity);
    for (const std::string& part : editor.GetCatalog().List(entity)) {
        ui::DrawPart(editor, drafts_, entity, part);
        if (editor.GetSelection() != entity) { // a method has destroyed it, or has ended Play
            return;
        }
    }
    ImGui::Spacing();
    DrawAdder(editor, entity);
    ui::DrawLinks(editor, drafts_, entity);
}

TROUPE_DETAIL_ONCE void InspectorPanel::DrawAdder(SceneEditor& editor, Entity entity) {
    namespace ui = imgui_detail;
    const ui::IdScope adder("adder");
    ImGui::SetNextItemWidth(-FLT_MIN);
    ui::Dropdown("Add a component or script", [&] {
        const TypeCatalog& catalog = editor.GetCatalog();
        if (ImGui::IsWindowAppearing()) { // not in every frame, since a provider may look through a folder
            offered_ = catalog.GetNames(TypeDescription::Role::Component);
            for (std::string& script : catalog.GetNames(TypeDescription::Role::Script)) {
                offered_.push_back(std::move(script));
            }
            std::erase_if(offered_, [&](const std::string& name) { return catalog.Has(entity, name); });
        }
        for (const std::string& name : offered_) {
            const ui::IdScope id(name);
            if (ui::Choice(name, false)) {
                (void)editor.Add(entity, name);
            }
        }
    });
}

} // namespace troupe

#endif
