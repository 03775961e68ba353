#pragma once

#include "../support/support.hpp"

#include <imgui.h>

#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace test {

/// ImGui with no renderer. It reads the text back from the triangles, so a test sees and clicks what a user would.
class Screen {
public:
    Screen() {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {900, 1400};
        io.DeltaTime = 0.05F;
        unsigned char* pixels = nullptr;
        int side = 0;
        io.Fonts->GetTexDataAsAlpha8(&pixels, &side, &side);
#if IMGUI_VERSION_NUM < 18700
        for (int key = 0; key < ImGuiKey_COUNT; ++key) { // letters and Escape as GLFW numbers them
            io.KeyMap[key] = key >= ImGuiKey_A ? "ACVXYZ"[key - ImGuiKey_A] : key == ImGuiKey_Escape ? 256 : key;
        }
#endif
        LearnGlyphs();
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() { ImGui::DestroyContext(context_); }

    void Frames(int count = 3) {
        for (int i = 0; i < count; ++i) {
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
            ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration);
            draw();
            ImGui::End();
            ImGui::Render();
        }
        ReadText();
    }

    /// Spaces are not drawn, so they do not count.
    int Count(const std::string& words) { return Frames(), static_cast<int>(FindAll(words).size()); }

    /// The middle of the text's first letter.
    ImVec2 Find(const std::string& words, std::size_t which = 0) {
        Frames();
        const std::vector<ImVec2> found = FindAll(words);
        REQUIRE_MESSAGE(which < found.size(), words, " is not among: ", text_);
        return found[which];
    }

    /// The widget on the row that has this label.
    ImVec2 Beside(const std::string& label, float across = 0.5F) {
        return {ImGui::GetIO().DisplaySize.x * across, Find(label).y};
    }

    void Click(const std::string& words, std::size_t which = 0) { Click(Find(words, which)); }

    void Click(ImVec2 at, int times = 1) {
        Mouse(at, false);
        for (int i = 0; i < times; ++i) {
            Mouse(at, true);
            Mouse(at, false);
        }
        Frames(8); // so that the next is not a double click
    }

    void Drag(ImVec2 from, ImVec2 to, int button = 0) {
        Mouse(from, false);
        for (const float part : {0.0F, 0.3F, 0.6F, 1.0F, 1.0F}) {
            Mouse({from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part}, true, button);
        }
        Mouse(to, false, button);
        Frames(8);
    }

    void RightClick(ImVec2 at) {
        for (const bool down : {false, true, false}) {
            Mouse(at, down, ImGuiMouseButton_Right);
        }
        Frames(8);
    }

    void Wheel(ImVec2 at, float notches) {
        Mouse(at, false);
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().MouseWheel = notches;
#else
        ImGui::GetIO().AddMouseWheelEvent(0, notches);
#endif
        Frames();
    }

    /// They stay down until the next call, or the next key.
    static void Hold(bool control, bool shift = false) {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().KeyCtrl = control;
        ImGui::GetIO().KeyShift = shift;
#else
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
#endif
    }

#if IMGUI_VERSION_NUM < 18700
    void Press(ImGuiKey_ key, bool control = false) { PressCode(ImGui::GetIO().KeyMap[key], control); }
    void Press(char letter, bool control = false) { PressCode(letter, control); }
    void PressF2() { PressCode(291, false); }
#else
    void Press(ImGuiKey key, bool control = false) { PressCode(key, control); }
    void Press(char letter, bool control = false) { PressCode(ImGuiKey_A + letter - 'A', control); }
    void PressF2() { Press(ImGuiKey_F2); }
#endif

    void Type(const std::string& text) {
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        Frames();
    }

    /// Double-clicks a box, and types over what it holds, a letter at a time. The box keeps the keyboard.
    void TypeOver(ImVec2 at, const std::string& text) {
        Click(at, 2);
        Press(ImGuiKey_A, true);
        for (const char letter : text) {
            Type({letter});
        }
    }

    /// Double-clicks a box, and replaces what it holds.
    void Enter(ImVec2 at, const std::string& text) {
        Click(at, 2);
        Press(ImGuiKey_A, true);
        Type(text);
        Press(ImGuiKey_Enter);
    }

    /// Whether anything is drawn in this colour around a point.
    [[nodiscard]] static bool HasColourNear(ImU32 colour, ImVec2 at, float reach) {
        bool found = false;
        ForEachVertex([&](const ImDrawVert& vertex) {
            const ImVec2 apart(vertex.pos.x - at.x, vertex.pos.y - at.y);
            found = found || (vertex.col == colour && apart.x * apart.x + apart.y * apart.y < reach * reach);
        });
        return found;
    }

    std::function<void()> draw = [] {};

private:
    template <class Visit>
    static void ForEachVertex(const Visit& visit) {
        const ImDrawData& frame = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM < 18980
        const std::span lists(frame.CmdLists, static_cast<std::size_t>(frame.CmdListsCount));
#else
        const ImVector<ImDrawList*>& lists = frame.CmdLists; // in 1.92.9 the old count is always 0
#endif
        for (const ImDrawList* const list : lists) {
            for (const ImDrawVert& vertex : list->VtxBuffer) {
                visit(vertex);
            }
        }
    }

    void PressCode(int code, bool control) {
        for (const bool down : {true, false}) {
            Hold(down && control);
#if IMGUI_VERSION_NUM < 18700
            ImGui::GetIO().KeysDown[code] = down;
#else
            ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(code), down);
#endif
            Frames(2);
        }
    }

    void Mouse(ImVec2 at, bool down, int button = 0) {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().MousePos = at;
        ImGui::GetIO().MouseDown[button] = down;
#else
        ImGui::GetIO().AddMousePosEvent(at.x, at.y);
        ImGui::GetIO().AddMouseButtonEvent(button, down);
#endif
        Frames(1);
    }

    /// A letter is known by where its first corner is in the font's texture.
    void LearnGlyphs() {
        ImGui::NewFrame();
        ImDrawList& canvas = *ImGui::GetForegroundDrawList();
        for (char c = '!'; c <= '~'; ++c) {
            canvas.AddText({10, 10}, IM_COL32_WHITE, &c, &c + 1);
            const ImVec2 corner = canvas.VtxBuffer[canvas.VtxBuffer.Size - 4].uv;
            glyphs_[{corner.x, corner.y}] = c;
        }
        ImGui::Render();
    }

    void ReadText() {
        text_.clear();
        places_.clear();
        ForEachVertex([this](const ImDrawVert& vertex) {
            if (const auto glyph = glyphs_.find({vertex.uv.x, vertex.uv.y}); glyph != glyphs_.end()) {
                text_ += glyph->second;
                places_.emplace_back(vertex.pos.x + 2, vertex.pos.y + 3);
            }
        });
    }

    [[nodiscard]] std::vector<ImVec2> FindAll(std::string words) const {
        std::erase(words, ' ');
        std::vector<ImVec2> found;
        for (std::size_t at = text_.find(words); at != std::string::npos; at = text_.find(words, at + 1)) {
            found.push_back(places_[at]);
        }
        return found;
    }

    ImGuiContext* context_ = ImGui::CreateContext();
    std::map<std::pair<float, float>, char> glyphs_;
    std::string text_;
    std::vector<ImVec2> places_;
};

} // namespace test
