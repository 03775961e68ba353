#pragma once

#include "imgui_api.hpp"

#include <cstddef>
#include <string_view>

namespace troupe::imgui_detail {

/// Whether the keyboard is free for shortcuts.
inline bool TakesShortcuts() {
    return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

#if IMGUI_VERSION_NUM < 18700
// This ImGui names only a few keys, and otherwise has the back end's own codes. SDL, GLFW and Windows all number the
// letters in a row, and are told apart by their code for Escape.

inline bool IsLetterPressed(char letter, bool repeats = false) {
    const int a = ImGui::GetKeyIndex(ImGuiKey_A);
    const std::size_t named = std::string_view("ACVXYZ").find(letter);
    return named != std::string_view::npos
               ? ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_A + static_cast<int>(named)), repeats)
               : ImGui::GetKeyIndex(ImGuiKey_Z) - a == 'Z' - 'A' && ImGui::IsKeyPressed(a + letter - 'A', repeats);
}

inline bool IsRenamePressed() {
    const int escape = ImGui::GetKeyIndex(ImGuiKey_Escape);
    return ImGui::IsKeyPressed(escape == 41 ? 59 : escape == 256 ? 291 : escape == 27 ? 0x71 : -1, false);
}

inline bool IsDeletePressed() {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Delete), false);
}

inline bool IsEscapePressed() {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
}
#else
inline bool IsLetterPressed(char letter, bool repeats = false) {
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'A')), repeats);
}

inline bool IsRenamePressed() {
    return ImGui::IsKeyPressed(ImGuiKey_F2, false);
}

inline bool IsDeletePressed() {
    return ImGui::IsKeyPressed(ImGuiKey_Delete, false);
}

inline bool IsEscapePressed() {
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
}
#endif

/// Ctrl with a capital letter.
inline bool IsShortcut(char letter, bool repeats = false) {
    return TakesShortcuts() && ImGui::GetIO().KeyCtrl && IsLetterPressed(letter, repeats);
}

/// Whether the current window, or one within it, has the keyboard for a key with no Ctrl.
inline bool HasPlainKeys() {
    return TakesShortcuts() && !ImGui::GetIO().KeyCtrl && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
}

} // namespace troupe::imgui_detail
