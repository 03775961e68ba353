#pragma once

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "path_text.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace troupe::imgui_detail {

/// Shows an entity's overrides, for one frame. What the user chooses waits for `Finish`, since applying an override
/// makes every entity again.
class OverrideWidgets {
public:
    OverrideWidgets(SceneEditor& editor, Entity entity)
        : editor_(editor), entity_(entity), overrides_(edit_tools::ListOverrides(entity, editor.GetCatalog())) {}

    /// One row, so that the fields below it stay where they are as they are edited. A root lists its whole instance's.
    void DrawList() {
        const std::string prefab = GetPrefabPath(edit_tools::GetInstanceRoot(entity_));
        if (prefab.empty()) {
            return;
        }
        const IdScope list("overrides");
        Label(FileNameIn(prefab));
        const std::vector<Entity> members = edit_tools::ListMembers(entity_);
        const std::string count =
            overrides_.size() == 1 ? "1 override" : std::to_string(overrides_.size()) + " overrides";
        Dropdown(members.size() > 1 ? count + " here..." : count, [&] {
            DrawRows(entity_, overrides_);
            for (const Entity member : members) {
                if (member != entity_) {
                    DrawRows(member, edit_tools::ListOverrides(member, editor_.GetCatalog()));
                }
            }
        });
    }

    /// Marks the rows from `top` down to the cursor if they are an override, and gives their label a right-click menu.
    void Mark(const edit_tools::Override& which, float top) {
        if (std::ranges::find(overrides_, which) == overrides_.end()) {
            return;
        }
        const IdScope id(which.part + "." + which.field);
        const ImVec2 low(ImGui::GetWindowPos().x, top);
        const ImVec2 high(low.x + ImGui::GetWindowWidth() * 0.36F,
                          ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y);
        ImGui::GetWindowDrawList()->AddRectFilled(low, {ImGui::GetCursorScreenPos().x - 1, high.y}, PrefabInk);
        if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high) &&
            ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
            ImGui::OpenPopup("override");
        }
        if (ImGui::BeginPopup("override")) {
            Choose(entity_, which, ImGui::MenuItem("Revert"), false);
            Choose(entity_, which, ImGui::MenuItem("Apply to the prefab", nullptr, false, !editor_.IsPlaying()), true);
            ImGui::EndPopup();
        }
    }

    void Finish() {
        if (chosen_) {
            (void)(applies_ ? editor_.Apply(owner_, *chosen_) : editor_.Revert(owner_, *chosen_));
        }
    }

private:
    void DrawRows(Entity owner, const std::vector<edit_tools::Override>& overrides) {
        const IdScope scope(owner.GetId().GetIndex());
        for (std::size_t i = 0; i < overrides.size(); ++i) {
            const IdScope id(i);
            const edit_tools::Override& each = overrides[i];
            Choose(owner, each, Button("Revert"), false);
            ImGui::SameLine();
            Choose(owner, each, Button("Apply", !editor_.IsPlaying()), true);
            ImGui::SameLine();
            Show((owner != entity_ ? owner.GetName() + ": " : "") +
                 (each.part.empty()     ? each.field + (each.deleted.empty() ? "" : ", deleted")
                  : !each.field.empty() ? each.part + "." + each.field
                                        : each.part + (editor_.GetCatalog().Has(owner, each.part) ? "" : ", removed")));
        }
    }

    void Choose(Entity owner, const edit_tools::Override& which, bool pressed, bool applies) {
        if (pressed) {
            owner_ = owner;
            chosen_ = which;
            applies_ = applies;
        }
    }

    SceneEditor& editor_;
    Entity entity_;
    std::vector<edit_tools::Override> overrides_;
    std::optional<edit_tools::Override> chosen_;
    Entity owner_; ///< Of the chosen one.
    bool applies_ = false;
};

} // namespace troupe::imgui_detail
