#pragma once

#include "../inspector_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "changed_values.hpp"
#include "entity_menu.hpp"
#include "entity_widgets.hpp"
#include "link_widgets.hpp"
#include "method_widgets.hpp"
#include "override_widgets.hpp"
#include "resource_widgets.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// The result of an edit is dropped, since the toolbar shows the error of one that is refused.
namespace troupe {
namespace imgui_detail {

/// Calls `edit(entity)` for each selected entity for which `applies(entity)` holds, as one step.
template <class Applies, class Edit>
void EditSelected(SceneEditor& editor, std::string label, const Applies& applies, const Edit& edit,
                  std::uint64_t gesture = 0) {
    std::vector<Entity> entities = editor.GetSelected();
    std::erase_if(entities, [&applies](Entity entity) { return !applies(entity); });
    const auto editAll = [&] {
        Result<> outcome;
        for (const Entity entity : entities) {
            const Result<> done = entity ? edit(entity) : Result<>();
            outcome = outcome ? done : outcome;
        }
        return outcome;
    };
    (void)editor.Change(std::move(label), entities, editAll, gesture);
}

inline void AddToSelected(SceneEditor& editor, const std::string& part) {
    const TypeCatalog& catalog = editor.GetCatalog();
    EditSelected(
        editor, "Add " + part, [&](Entity each) { return !catalog.Has(each, part); },
        [&](Entity each) { return catalog.Add(each, part); });
}

inline void DrawHeading(SceneEditor& editor, Entity entity) {
    if (bool enabled = entity.IsEnabledSelf(); ImGui::Checkbox("##enabled", &enabled)) {
        EditSelected(
            editor, enabled ? "Enable" : "Disable", [](Entity) { return true; },
            [enabled](Entity each) { return each.SetEnabled(enabled), Result<>(); });
    }
    Tooltip("Enabled");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::string name = entity ? entity.GetName() : ""; EditText("name", name)) {
        (void)editor.Rename(entity, name, std::uint64_t{1} << 32U | ImGui::GetID("name"));
    }
    if (const std::size_t count = editor.GetSelected().size(); count > 1) {
        ShowNote(std::to_string(count) + " are selected. A change below goes to each that has the field.", false);
    }
    Label("parent");
    if (EntityId parent = entity ? entity.GetParent() : Entity(); PickEntity(editor.GetScene(), parent)) {
        (void)editor.Move(editor.GetSelected(), editor.GetScene().GetEntity(parent));
    }
    if (entity && entity.GetParent()) {
        Label("sibling index");
        if (int index = static_cast<int>(entity.GetSiblingIndex()); ImGui::InputInt("##sibling", &index)) {
            (void)editor.SetSiblingIndex(entity, index > 0 ? static_cast<std::size_t>(index) : 0,
                                         std::uint64_t{1} << 32U | ImGui::GetID("##sibling"));
        }
    }
}

inline void DrawTrouble(SceneEditor& editor, Entity entity) {
    for (const edit_tools::Fault& fault : edit_tools::ListFaults(entity, editor.GetCatalog())) {
        const IdScope id(fault.text);
        ShowNote(fault.text, true);
        if (!fault.missing.empty() && ImGui::SmallButton("Add it")) {
            (void)editor.Add(entity, fault.missing);
        }
    }
    for (const edit_tools::Problem& problem : editor.GetProblems().ListFor(entity)) {
        ShowNote(problem.text, true);
    }
}

inline void DrawFields(SceneEditor& editor, DataValue& drafts, Entity entity, const std::string& part,
                       OverrideWidgets& overrides) {
    const TypeCatalog& catalog = editor.GetCatalog();
    Result<DataValue> value = catalog.Get(entity, part);
    if (!value) {
        return ShowNote(value.Error().ToString(), true);
    }
    const TypeDescription* const type = catalog.Find(part);
    const DataValue before = value.Value();
    const auto set = [&](const DataValue& edited, std::uint64_t gesture) {
        DataValue fields = edited;
        int changes = 0; // so that typing an x leaves each entity its own y
        ForEachChangedValue(before, edited, type,
                            [&](const std::string&, const DataValue& one) { fields = ++changes == 1 ? one : edited; });
        EditSelected(
            editor, "Change " + part, [&](Entity each) { return catalog.Has(each, part); },
            [&](Entity each) { return catalog.Set(each, part, fields); }, gesture);
    };
    EditFields({editor.GetScene(), drafts}, value.Value(), type, set,
               [&](const std::string& field, float top) { overrides.Mark({part, field}, top); });
    if (type != nullptr) {
        DrawMethods({editor.GetScene(), drafts}, *type,
                    [&](const std::string& method, const DataValue::List& arguments) {
                        (void)editor.Call(entity, part, method, arguments);
                    });
    }
}

inline void DrawPart(SceneEditor& editor, DataValue& drafts, Entity entity, const std::string& part,
                     OverrideWidgets& overrides) {
    const IdScope id(part);
    const TypeCatalog& catalog = editor.GetCatalog();
    const float top = ImGui::GetCursorScreenPos().y;
    bool kept = true;
    const bool open = Header(part, &kept);
    overrides.Mark({part, ""}, top);
    if (!kept) {
        EditSelected(
            editor, "Remove " + part, [&](Entity each) { return catalog.Has(each, part); },
            [&](Entity each) { return catalog.Remove(each, part); });
    } else if (open) {
        DrawFields(editor, drafts, entity, part, overrides);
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
    ui::OverrideWidgets overrides(editor, entity);
    overrides.DrawList();
    ui::DrawTrouble(editor, entity);
    for (const std::string& part : editor.GetCatalog().List(entity)) {
        ui::DrawPart(editor, drafts_, entity, part, overrides);
        if (editor.GetSelection() != entity) { // a method has destroyed it, or has ended Play
            return;
        }
    }
    ImGui::Spacing();
    DrawAdder(editor, entity);
    ui::DrawLinks(editor, drafts_, entity);
    overrides.Finish();
}

TROUPE_DETAIL_ONCE void InspectorPanel::DrawAdder(SceneEditor& editor, Entity entity) {
    namespace ui = imgui_detail;
    const ui::IdScope adder("adder");
    ImGui::SetNextItemWidth(-FLT_MIN);
    ui::Dropdown("Add a component or script", [&] {
        const TypeCatalog& catalog = editor.GetCatalog();
        if (ImGui::IsWindowAppearing()) {
            offered_ = ui::ListPartNames(catalog);
            std::erase_if(offered_, [&](const std::string& name) { return catalog.Has(entity, name); });
        }
        const ui::SearchBox search;
        for (const std::string& name : offered_) {
            const ui::IdScope id(name);
            if (ui::Matches(name, search.text) && (ui::Choice(name, false) || search.isEntered)) {
                ui::AddToSelected(editor, name);
                return ImGui::CloseCurrentPopup();
            }
        }
    });
}

} // namespace troupe

#endif
