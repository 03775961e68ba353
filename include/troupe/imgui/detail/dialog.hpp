#pragma once

#include "imgui_api.hpp"

namespace troupe::imgui_detail {

/// A popup in the middle of a dimmed screen, which opens again in each frame that it is `wanted`. If it returns true,
/// call `ImGui::EndPopup`. It is not modal, since ImGui 1.86 asserts if a window or a tooltip appears in a modal's
/// first frame.
inline bool BeginDialog(const char* title, bool wanted) {
    if (wanted && !ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({36 * ImGui::GetFontSize(), 0});
    if (!ImGui::BeginPopup(title)) {
        return false;
    }
    if (!wanted) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        return false;
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 low = ImGui::GetWindowPos();
    const ImVec2 high(low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight());
    canvas.PushClipRectFullScreen();
    canvas.AddRectFilled(screen.Pos, {screen.Pos.x + screen.Size.x, screen.Pos.y + screen.Size.y},
                         IM_COL32(0, 0, 0, 130));
    canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_PopupBg) | IM_COL32_A_MASK);
    canvas.AddRect(low, high, ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    canvas.PopClipRect();
    ImGui::TextUnformatted(title);
    ImGui::Separator();
    return true;
}

} // namespace troupe::imgui_detail
