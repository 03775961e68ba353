#pragma once

#include "imgui_api.hpp"
#include "live_edit_scope.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

// ImGui reads `%` and `##` in what it is given. These show a user's text as it was typed, and take their ids apart from
// it.
namespace troupe::imgui_detail {

inline ImVec4 Rgb(int red, int green, int blue) {
    return ImColor(red, green, blue);
}

inline constexpr ImU32 ProblemInk = IM_COL32(255, 150, 120, 255);
inline constexpr ImU32 PrefabInk = IM_COL32(130, 190, 255, 255);

class IdScope {
public:
    explicit IdScope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
    explicit IdScope(std::string_view text) { ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text))); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

inline void Show(std::string_view text) {
    const char* const start = text.empty() ? "" : text.data();
    ImGui::TextUnformatted(start, start + text.size());
}

/// Wrapped, and in the colour of a problem or else dimmed.
inline void ShowNote(std::string_view text, bool isProblem) {
    ImGui::PushStyleColor(ImGuiCol_Text, isProblem ? ProblemInk : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::PushTextWrapPos();
    Show(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

/// Over the last item, `inset` from its left, and cut off `margin` from its right.
inline void ShowOver(std::string_view text, float inset, float margin = 0, ImGuiCol colour = ImGuiCol_Text) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec4 clip(low.x, low.y, high.x - margin, high.y);
    text = text.substr(0, text.find('\n'));
    if (!text.empty()) {
        ImGui::GetWindowDrawList()->AddText(
            ImGui::GetFont(), ImGui::GetFontSize(), {low.x + inset, (low.y + high.y - ImGui::GetFontSize()) / 2},
            ImGui::GetColorU32(colour), text.data(), text.data() + text.size(), 0, &clip);
    }
}

/// A line of a list. The caller gives it an id.
inline bool Choice(std::string_view text, bool selected, bool dimmed = false) {
    const bool chosen = ImGui::Selectable("##choice", selected);
    ShowOver(text, ImGui::GetStyle().ItemSpacing.x / 2, 0, dimmed ? ImGuiCol_TextDisabled : ImGuiCol_Text);
    return chosen;
}

/// Returns whether it is open. With `kept`, it has a button that clears that. The caller gives it an id.
inline bool Header(std::string_view text, bool* kept = nullptr, bool startsOpen = true) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec4 clip(start.x, start.y, start.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(),
                      start.y + ImGui::GetFrameHeight());
    const bool open = ImGui::CollapsingHeader("##part", kept, startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::GetWindowDrawList()->AddText(
        ImGui::GetFont(), ImGui::GetFontSize(),
        {start.x + ImGui::GetTreeNodeToLabelSpacing(), start.y + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_Text), text.data(), text.data() + text.size(), 0, &clip);
    return open;
}

/// Calls `list()` inside it while it is open.
template <class List>
void Dropdown(std::string_view shown, const List& list) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec4 clip(corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                      corner.y + ImGui::GetFrameHeight());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (ImGui::BeginCombo("##dropdown", nullptr, ImGuiComboFlags_HeightLarge)) {
        list();
        ImGui::EndCombo();
    }
    if (const ImVec2 padding = ImGui::GetStyle().FramePadding; !shown.empty()) {
        canvas.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {corner.x + padding.x, corner.y + padding.y},
                       ImGui::GetColorU32(ImGuiCol_Text), shown.data(), shown.data() + shown.size(), 0, &clip);
    }
}

/// Chooses one of some names. An empty one is shown as `none`.
template <class Names>
bool PickName(std::string& name, const Names& names, std::string_view none = "(none)") {
    bool changed = false;
    const std::string present = name;
    Dropdown(present.empty() ? none : present, [&] {
        std::size_t number = 0;
        for (const std::string_view each : names) {
            const IdScope id(number++);
            if (Choice(each.empty() ? none : each, each == present) && each != present) {
                name = each;
                changed = true;
            }
        }
    });
    return changed;
}

/// A text box of any length. `other` gets any events that `flags` ask for.
template <class Other>
bool EditText(const char* hint, std::string& text, ImGuiInputTextFlags flags, const Other& other) {
    struct Context {
        std::string& text;
        const Other& other;
    } context{text, other};
    const ImGuiInputTextCallback callback = [](ImGuiInputTextCallbackData* data) {
        const Context& given = *static_cast<Context*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
            given.text.resize(static_cast<std::size_t>(data->BufTextLen));
            data->Buf = given.text.data();
        } else {
            given.other(*data);
        }
        return 0;
    };
    [[maybe_unused]] const LiveEditScope live;
    return ImGui::InputTextWithHint("##text", hint, text.data(), text.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, callback, &context);
}

inline bool EditText(const char* hint, std::string& text, ImGuiInputTextFlags flags = 0) {
    return EditText(hint, text, flags, [](ImGuiInputTextCallbackData&) {});
}

inline void Tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(50 * ImGui::GetFontSize());
        Show(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

/// Fills the rest of the row with as much of a problem as fits. A tooltip has the whole.
inline void ShowClipped(std::string_view start, std::string_view whole, float height) {
    ImGui::Dummy({(std::max)(ImGui::GetContentRegionAvail().x, 1.0F), height});
    ImGui::PushStyleColor(ImGuiCol_Text, ProblemInk);
    ShowOver(start, 0);
    ImGui::PopStyleColor();
    Tooltip(whole);
}

/// Begins a row: the label at the left, and room for one widget that fills the rest.
inline void Label(std::string_view text) {
    const float start = ImGui::GetCursorPosX();
    const float column = (std::max)(ImGui::GetWindowWidth() * 0.36F, start + 3 * ImGui::GetFontSize());
    ImGui::Dummy({column - start - ImGui::GetStyle().ItemSpacing.x, ImGui::GetFrameHeight()});
    ShowOver(text, 0);
    Tooltip(ImGui::CalcTextSize(std::string(text).c_str()).x > ImGui::GetItemRectSize().x ? text : "");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

inline bool Button(const char* label, bool enabled = true) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    return pressed;
}

/// Whether `text` has `part` in it, in either case.
inline bool Matches(std::string_view text, std::string_view part) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    const auto alike = [lower](char a, char b) { return lower(a) == lower(b); };
    return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), alike) != text.end();
}

/// A text box at the top of an open list. It begins empty, with the keyboard.
struct SearchBox {
    SearchBox() {
        static thread_local std::string typed; // the lists that are open at one time share it
        if (int* const drawnAt = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("drawn at"), -1);
            std::exchange(*drawnAt, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) {
            typed.clear();
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        isEntered = EditText("type to find", typed, ImGuiInputTextFlags_EnterReturnsTrue) && !typed.empty();
        text = typed;
    }

    std::string text;
    bool isEntered;
};

/// Whether the right button has been clicked on the last item, and not dragged.
inline bool IsMenuWanted() {
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
           ImGui::IsMouseReleased(ImGuiMouseButton_Right) && ImGui::GetIO().MouseDragMaxDistanceSqr[1] < 16;
}

} // namespace troupe::imgui_detail
