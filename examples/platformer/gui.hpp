#pragma once

#include "../canvas.hpp"

#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <algorithm>

namespace platformer {

/// Dear ImGui 1.86 on a canvas.
class Gui {
public:
    explicit Gui(const Canvas& canvas) : renderer_(canvas.renderer) {
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); // or SDL drops a click that comes with the focus
        ImGui::CreateContext();
        ImGui_ImplSDL2_InitForSDLRenderer(canvas.window);
        ImGui::GetIO().IniFilename = nullptr;
        ImGuiStyle& style = ImGui::GetStyle();
        style.AntiAliasedFill = false; // the software renderer shows the seams
        style.AntiAliasedLinesUseTex = false;
        style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.12F, 0.15F, 1};
        style.Colors[ImGuiCol_TextDisabled] = {0.6F, 0.62F, 0.68F, 1};
        unsigned char* pixels = nullptr;
        int width = 0;
        int height = 0;
        ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
        font_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
        SDL_UpdateTexture(font_, nullptr, pixels, 4 * width);
        SDL_SetTextureBlendMode(font_, SDL_BLENDMODE_BLEND);
    }
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui() {
        SDL_DestroyTexture(font_);
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }

    /// Returns whether the event should be the last of its frame. This ImGui has no queue, so in a slow frame it would
    /// miss a press that came with its release.
    bool Handle(const SDL_Event& event) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        const bool isButton = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        const bool isKey = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (event.type == SDL_MOUSEMOTION) {
            mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        } else if (isButton && event.button.button <= SDL_BUTTON_RIGHT) {
            buttons_[event.button.button == SDL_BUTTON_LEFT    ? 0
                     : event.button.button == SDL_BUTTON_RIGHT ? 1
                                                               : 2] = event.button.state == SDL_PRESSED;
        } else if (isKey) {
            modifiers_ = event.key.keysym.mod;
        }
        const bool isTyping = event.type == SDL_KEYUP && ImGui::GetIO().WantTextInput && event.key.keysym.sym >= ' ' &&
                              event.key.keysym.sym <= '~';
        return isButton || (isKey && event.key.repeat == 0 && !isTyping);
    }

    /// The back end asks SDL how things stand now, which is ahead of the events that are still waiting.
    void BeginFrame() const {
        ImGui_ImplSDL2_NewFrame();
        ImGuiIO& io = ImGui::GetIO();
        io.MousePos = mouse_;
        std::copy(std::begin(buttons_), std::end(buttons_), io.MouseDown);
        io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
        io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
        ImGui::NewFrame();
    }

    /// Debian builds ImGui without its back end for SDL's renderer.
    void EndFrame() const {
        ImGui::Render();
        const ImDrawData& frame = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM >= 18980
        const int lists = frame.CmdLists.Size;
#else
        const int lists = frame.CmdListsCount;
#endif
        for (int i = 0; i < lists; ++i) {
            const ImDrawList& list = *frame.CmdLists[i];
            for (const ImDrawCmd& command : list.CmdBuffer) {
                const ImVec4 clip = command.ClipRect;
                const SDL_Rect area{static_cast<int>(clip.x), static_cast<int>(clip.y),
                                    static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)};
                if (command.ElemCount != 0 && area.w > 0 && area.h > 0) {
                    const ImDrawVert& first = list.VtxBuffer[0];
                    SDL_RenderSetClipRect(renderer_, &area);
                    SDL_RenderGeometryRaw(renderer_, font_, &first.pos.x, sizeof first,
                                          reinterpret_cast<const SDL_Color*>(&first.col), sizeof first, &first.uv.x,
                                          sizeof first, list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
                }
            }
        }
        SDL_RenderSetClipRect(renderer_, nullptr);
    }

private:
    SDL_Renderer* renderer_;
    SDL_Texture* font_;
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    bool buttons_[3] = {};
    Uint16 modifiers_ = 0;
};

} // namespace platformer
