// The platformer in an SDL2 window, with troupe's editor on F1. What is played is always the editor's copy of the
// level.
#include "../canvas.hpp"
#include "game.hpp"
#include "gui.hpp"
#include "viewport.hpp"
#include "workbench.hpp"

#include <cstdio>
#include <string>
#include <string_view>

namespace {

using namespace troupe;
using namespace platformer;

constexpr const char* Usage = "usage: platformer [--edit] [--data FOLDER]\n"
                              "  A and D or the arrow keys run, Space jumps, F1 opens and closes the editor,\n"
                              "  F2 shows and hides the outlines of colliders and joints.\n";

class App {
public:
    App(Canvas& canvas, Game& game, ConsolePanel& log)
        : canvas_(canvas), view_(canvas), gui_(canvas), input_(canvas.window), bench_(game, log) {}

    Result<> Run(const std::filesystem::path& level, bool editing) {
        const Result<> opened = editor_.Open(level);
        for (editing_ = editing; opened && open_;) {
            const float dt = canvas_.Present();
            ReadInput();
            Play(dt);
            Draw();
        }
        return opened;
    }

private:
    void ReadInput() {
        bool enough = false;
        for (SDL_Event event; !enough && SDL_PollEvent(&event) != 0;) {
            input_.HandleEvent(event);
            enough = gui_.Handle(event) && editing_;
            const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
            editing_ = editing_ != (key == SDLK_F1);
            view_.outlines = view_.outlines != (key == SDLK_F2);
            quitting_ = quitting_ || event.type == SDL_QUIT;
        }
        Input::GetState().SetKeyboardCaptured(ImGui::GetIO().WantTextInput);
        Input::Poll(input_);
    }

    [[nodiscard]] const Status* GetStatus() const { return editor_.GetScene().GetRegistry().TryGetResource<Status>(); }

    /// A level with edits that are not saved is played again, and not left.
    void Play(float dt) {
        if (!editing_) {
            editor_.Play();
        }
        editor_.Update(dt);
        finishedFor_ = GetStatus() != nullptr && GetStatus()->finished ? finishedFor_ + dt : 0;
        if (!editing_ && finishedFor_ > 1.5F && !GetStatus()->nextLevel.empty()) {
            const std::filesystem::path next = GetStatus()->nextLevel;
            editor_.Stop();
            editing_ = !editor_.IsModified() && !editor_.Open(next); // the editor shows what is wrong with it
        }
    }

    void Draw() {
        gui_.BeginFrame();
        view_.area = canvas_.GetArea();
        editing_ ? bench_.Draw(view_) : void(view_.metres = 13.5F);
        AskBeforeQuitting();
        Scene& scene = editor_.GetScene();
        if (editor_.IsPlaying() && !scene.IsPaused()) {
            view_.Follow(scene, scene.FindEntityByName(PlayerName));
        }
        view_.Draw(scene, editing_ ? editor_.GetSelection() : Entity());
        if (const Status* const status = GetStatus()) {
            const SDL_Color ink{25, 40, 70, 255};
            const SDL_FPoint corner{static_cast<float>(view_.area.x) + 14, static_cast<float>(view_.area.y) + 14};
            canvas_.Write("coins " + std::to_string(status->coins) + "   falls " + std::to_string(status->deaths) +
                              (editing_ ? "" : "   F1 edits"),
                          corner, 3, ink);
            canvas_.Write(!status->finished           ? ""
                          : status->nextLevel.empty() ? "The end!"
                                                      : "Well done!",
                          {corner.x + static_cast<float>(view_.area.w) / 2, corner.y + 70}, 10, ink, 0.5F);
        }
        gui_.EndFrame();
    }

    void AskBeforeQuitting() {
        if (std::exchange(quitting_, false)) {
            open_ = bench_.IsModified();
            if (open_) {
                ImGui::OpenPopup("Some edits are not saved");
            }
        }
        if (ImGui::BeginPopupModal("Some edits are not saved", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
            editing_ = true;
            open_ = !ImGui::Button("Quit without saving");
            if (ImGui::SameLine(); ImGui::Button("Go back")) {
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
    }

    Canvas& canvas_;
    Viewport view_;
    Gui gui_;
    SdlInput input_;
    Workbench bench_;
    SceneEditor& editor_ = bench_.editor;
    float finishedFor_ = 0;
    bool editing_ = false;
    bool quitting_ = false;
    bool open_ = true;
};

int Fail(const std::string& message) {
    (void)std::fprintf(stderr, "platformer: %s\n", message.c_str());
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    std::filesystem::path data = PLATFORMER_DATA;
    bool editing = false;
    for (int i = 1; i < argc; ++i) {
        const std::string_view flag = argv[i];
        if (flag == "--edit") {
            editing = true;
        } else if (flag == "--data" && i + 1 < argc) {
            data = argv[++i];
        } else {
            (void)std::fputs(Usage, flag == "--help" ? stdout : stderr);
            return flag == "--help" ? 0 : 2;
        }
    }
    ConsolePanel log;
    Game game(data, [&log](const std::string& error) { log.Write(error, true), Fail(error); });
    if (!game.GetEnemyGraph()) {
        return Fail(game.GetEnemyGraph().Error().ToString());
    }
    Canvas canvas("troupe platformer", 1280, 720);
    if (canvas.renderer == nullptr) {
        return Fail(SDL_GetError());
    }
    const Result<> ran = App(canvas, game, log).Run(game.GetLevelPaths().front(), editing);
    return ran ? 0 : Fail(ran.Error().ToString());
}
