#pragma once

#include "imgui_api.hpp"

#if IMGUI_VERSION_NUM < 18700
#include <imgui_internal.h>
#endif

namespace troupe::imgui_detail {

/// A modal popup in the middle of the screen. If it returns true, call `ImGui::EndPopup`.
inline bool BeginDialog(const char* title) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({36 * ImGui::GetFontSize(), 0});
    const bool isOpen =
        ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoSavedSettings);
#if IMGUI_VERSION_NUM < 18700
    if (isOpen) { // 1.86 asserts if any window or tooltip appears later in a dialog's first frame
        ImGui::GetCurrentWindow()->WasActive = true;
    }
#endif
    return isOpen;
}

} // namespace troupe::imgui_detail
