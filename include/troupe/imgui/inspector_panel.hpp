#pragma once

#include "detail/entity_widgets.hpp"
#include "detail/value_editor.hpp"
#include "detail/widgets.hpp"
#include "scene_editor.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// The selected entity: every described field, and its components and scripts to add and remove.
class InspectorPanel {
public:
    /// Into the current window.
    void Draw(SceneEditor& editor) {
        namespace ui = imgui_detail;
        const Entity entity = editor.GetSelection();
        if (!entity) {
            return ui::ShowNote("Select an entity.", false);
        }
        const ui::IdScope id(GetStableId(entity)); // so that text being typed for one entity never goes to another
        DrawHeading(editor, entity);
        for (const std::string& part : editor.GetCatalog().List(entity)) {
            DrawPart(editor, entity, part);
        }
        ImGui::Spacing();
        DrawAdder(editor, entity);
        if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
            editor.GetHistory().EndGesture();
        }
    }

private:
    // The editor shows the error of an edit that is refused.

    static void DrawHeading(SceneEditor& editor, Entity entity) {
        namespace ui = imgui_detail;
        if (bool enabled = entity.IsEnabledSelf(); ImGui::Checkbox("##enabled", &enabled)) {
            (void)editor.SetEnabled(entity, enabled);
        }
        ui::Tooltip("Enabled");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (std::string name = entity ? entity.GetName() : ""; ui::EditText("name", name)) {
            (void)editor.Rename(entity, name, std::uint64_t{1} << 32U | ImGui::GetID("name"));
        }
        ui::Label("parent");
        if (EntityId parent = entity ? entity.GetParent() : Entity(); ui::PickEntity(editor.GetScene(), parent)) {
            (void)editor.Reparent(entity, editor.GetScene().GetEntity(parent));
        }
        if (const std::string prefab = GetPrefabPath(entity); !prefab.empty()) {
            ui::ShowNote("An instance of " + prefab.substr(prefab.find_last_of("/\\") + 1), false);
        }
    }

    static void DrawPart(SceneEditor& editor, Entity entity, const std::string& part) {
        namespace ui = imgui_detail;
        const ui::IdScope id(part);
        const ImVec2 start = ImGui::GetCursorScreenPos();
        const ImVec4 clip(start.x, start.y, start.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(),
                          start.y + ImGui::GetFrameHeight());
        bool kept = true;
        const bool open = ImGui::CollapsingHeader("##part", &kept, ImGuiTreeNodeFlags_DefaultOpen);
        ImGui::GetWindowDrawList()->AddText(
            ImGui::GetFont(), ImGui::GetFontSize(),
            {start.x + ImGui::GetTreeNodeToLabelSpacing(), start.y + ImGui::GetStyle().FramePadding.y},
            ImGui::GetColorU32(ImGuiCol_Text), part.data(), part.data() + part.size(), 0, &clip);
        if (!kept) {
            (void)editor.Remove(entity, part);
        } else if (open) {
            DrawFields(editor, entity, part);
        }
    }

    static void DrawFields(SceneEditor& editor, Entity entity, const std::string& part) {
        Result<DataValue> value = editor.GetCatalog().Get(entity, part);
        if (!value) {
            return imgui_detail::ShowNote(value.Error().ToString(), true);
        }
        const TypeDescription* const type = editor.GetCatalog().Find(part);
        imgui_detail::ValueEditor widgets(editor.GetScene());
        if (!value.Value().Is(DataValue::Kind::Object)) {
            if (widgets.Edit("value", value.Value(), type)) {
                (void)editor.Set(entity, part, value.Value(), widgets.gesture);
            }
            return;
        }
        for (DataMember& field : value.Value().AsObject()) {
            if (widgets.Edit(field.key, field.value, type != nullptr ? type->FindField(field.key)->type : nullptr)) {
                (void)editor.Set(entity, part, DataValue::Object{field}, widgets.gesture);
            }
        }
    }

    void DrawAdder(SceneEditor& editor, Entity entity) {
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

    std::vector<std::string> offered_;
};

} // namespace troupe
