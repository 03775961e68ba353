#pragma once

#include "imgui_api.hpp"

#if IMGUI_VERSION_NUM == 19290
#include <imgui_internal.h>
#endif

namespace troupe::imgui_detail {

/// While one exists, each widget hands over what is typed at once. From 1.92.9 ImGui would keep a number until its box
/// was left, and drop it if the box was not drawn again, as when the game changes the selection or closes the panel.
class LiveEditScope {
public:
    LiveEditScope(const LiveEditScope&) = delete;
    LiveEditScope& operator=(const LiveEditScope&) = delete;
#if IMGUI_VERSION_NUM >= 19290
    LiveEditScope() { ImGui::PushItemFlag(ImGuiItemFlags_LiveEditOnInput, true); }

    ~LiveEditScope() {
        ImGui::PopItemFlag();
#if IMGUI_VERSION_NUM == 19290
        // This one release remembers that a box was typed in, and applies that text again after each later click or
        // drag on it. 1.92.9b forgets, as this does.
        ImGuiContext& context = *ImGui::GetCurrentContext();
        if (context.InputTextState.ID != context.ActiveId) {
            context.InputTextState.EditedBefore = false;
        }
#endif
    }
#else
    LiveEditScope() = default;
#endif
};

} // namespace troupe::imgui_detail
