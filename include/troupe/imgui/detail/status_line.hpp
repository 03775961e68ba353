#pragma once

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace troupe::imgui_detail {

inline void DrawProblemList(SceneEditor& editor) {
    const std::span<const edit_tools::Problem> problems = editor.GetProblems().GetAll();
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const IdScope id(i);
        const Entity entity = FindByStableId(editor.GetScene(), problems[i].entity);
        if (Button("Select", entity.IsAlive())) {
            editor.Select(entity);
        }
        ImGui::SameLine();
        ShowNote(problems[i].text + (problems[i].count > 1 ? " (" + std::to_string(problems[i].count) + " times)" : ""),
                 true);
    }
    if (Button("Clear") || problems.empty()) {
        editor.GetProblems().Clear();
        ImGui::CloseCurrentPopup();
    }
}

/// One line, which shows the start of the notice or else of the latest problem. A tooltip has the whole.
inline void DrawStatusLine(SceneEditor& editor) {
    const std::span<const edit_tools::Problem> problems = editor.GetProblems().GetAll();
    std::string text = editor.GetNotice();
    if (!problems.empty()) {
        const edit_tools::Problem& last = problems.back();
        text = !text.empty() ? text : last.entityName.empty() ? last.text : last.entityName + ": " + last.text;
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(170, 45, 35, 255));
        if (ImGui::SmallButton(
                (std::to_string(problems.size()) + (problems.size() == 1 ? " error###e" : " errors###e")).c_str())) {
            ImGui::OpenPopup("problems");
        }
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    const std::vector<std::string> dropped = editor.IsPlaying() ? std::vector<std::string>() : editor.ListPlayEdits();
    if (const std::size_t edits = dropped.size(); edits != 0) {
        Show("Stop has dropped " + std::to_string(edits) + (edits == 1 ? " value" : " values") +
             " that you changed during Play.");
        ImGui::SameLine();
        if (ImGui::SmallButton(edits == 1 ? "Keep it" : "Keep them")) {
            editor.KeepPlayEdits();
        }
        std::string list;
        for (std::size_t i = 0; i < (std::min)(edits, std::size_t{30}); ++i) {
            list.append(dropped[i]).append("\n");
        }
        Tooltip(list);
        ImGui::SameLine();
    }
    const auto more = std::ranges::count(text, '\n');
    ShowClipped((more != 0 ? "(" + std::to_string(more + 1) + " lines) " : "") + text, text,
                ImGui::GetTextLineHeight());
    ImGui::SetNextWindowSize({50 * ImGui::GetFontSize(), 0});
    if (ImGui::BeginPopup("problems")) {
        DrawProblemList(editor);
        ImGui::EndPopup();
    }
}

} // namespace troupe::imgui_detail
