// The platformer in an SDL2 window, with troupe's editor on F1. What is played is always the editor's copy of the
// level.
#include "../canvas.hpp"
#include "game.hpp"
#include "gui.hpp"
#include "viewport.hpp"
#include "workbench.hpp"

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace {

using namespace troupe;
using namespace platformer;

constexpr const char* Usage = "usage: platformer [--edit] [--data FOLDER] [LEVEL]\n"
                              "  LEVEL is a file, or the name of one in the data folder's levels, such as two.\n"
                              "  A and D or the arrow keys run, Space jumps, F1 opens and closes the editor.\n"
                              "  In the game, F2 shows and hides the outlines of colliders and joints.\n";

int Fail(const std::string& message) {
    (void)std::fprintf(stderr, "platformer: %s\n", message.c_str());
    return 1;
}

class App {
public:
    App(Canvas& canvas, const std::filesystem::path& data)
        : canvas_(canvas), viewport_(canvas), gui_(canvas), input_(canvas.window),
          game_(data, [this](const std::string& error, EntityId entity) { bench_.Report(error, entity), Fail(error); }),
          bench_(game_, viewport_) {}

    /// The editor starts whatever is broken, and shows what. The game alone does not.
    Result<> Run(const std::filesystem::path& level, bool editing) {
        const Result<StateGraph>& graph = game_.GetEnemyGraph();
        if (Result<> opened = editor_.Open(level); !editing && (!opened || !graph)) {
            return opened ? graph.Error() : opened;
        }
        if (!graph) {
            bench_.Report(graph.Error().ToString(), {});
        }
        for (editing_ = editing; !editor_.ShouldQuit();) {
            const float dt = canvas_.Present();
            ReadInput();
            Play(dt);
            Draw();
            ShowTitle();
        }
        return {};
    }

private:
    void ReadInput() {
        bool enough = false;
        for (SDL_Event event; !enough && SDL_PollEvent(&event) != 0;) {
            input_.HandleEvent(event);
            enough = gui_.Handle(event) && editing_;
            const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
            editing_ = editing_ != (key == SDLK_F1);
            outlines_ = outlines_ != (key == SDLK_F2 && !editing_);
            if (event.type == SDL_QUIT) {
                editor_.RequestQuit();
            }
        }
        editing_ = editing_ || !editor_.GetQuestion().empty();
        Input::GetState().SetKeyboardCaptured(ImGui::GetIO().WantTextInput);
        Input::Poll(input_);
    }

    [[nodiscard]] const Status* GetStatus() const { return editor_.GetScene().TryGetResource<Status>(); }

    void Play(float dt) {
        if (!editing_) {
            editor_.Play();
        }
        editor_.Update(dt);
        finishedFor_ = GetStatus() != nullptr && GetStatus()->finished ? finishedFor_ + dt : 0;
        if (!editing_ && finishedFor_ > 1.5F && !GetStatus()->nextLevel.empty()) {
            editor_.RequestOpen(GetStatus()->nextLevel);
            editing_ = editor_.IsPlaying(); // the editor asks about edits, or shows what is wrong with the level
        }
    }

    void Draw() {
        gui_.BeginFrame();
        if (editing_) {
            SDL_SetRenderDrawColor(canvas_.renderer, 0, 0, 0, 255);
            SDL_RenderClear(canvas_.renderer); // the edges of the view's window are drawn by nothing
            bench_.Draw();
            frame_ = bench_.view.GetFrame();
        } else {
            frame_.low = {};
            frame_.high = {static_cast<float>(canvas_.GetArea().w), static_cast<float>(canvas_.GetArea().h)};
            frame_.camera = Viewport::Follow(editor_.GetScene(), frame_);
            viewport_.DrawAll(editor_.GetScene(), frame_, outlines_);
        }
        if (const Status* const status = GetStatus()) {
            const SDL_Color ink{25, 40, 70, 255};
            canvas_.Write("coins " + std::to_string(status->coins) + "   falls " + std::to_string(status->deaths) +
                              (editing_ ? "" : "   F1 edits"),
                          {frame_.low.x + 14, frame_.low.y + 14}, 3, ink);
            canvas_.Write(!status->finished           ? ""
                          : status->nextLevel.empty() ? "The end!"
                                                      : "Well done!",
                          {(frame_.low.x + frame_.high.x) / 2, frame_.low.y + 84}, 10, ink, 0.5F);
        }
        gui_.EndFrame();
    }

    void ShowTitle() {
        const std::u8string name =
            editor_.GetPath().empty() ? u8"a new level" : editor_.GetPath().filename().u8string();
        std::string title = "troupe platformer: " + std::string(name.begin(), name.end());
        title += !editor_.GetQuestion().empty()             ? ", save the edits?"
                 : editor_.GetUnsavedWork().IsAnyModified() ? ", not saved"
                                                            : "";
        if (editor_.IsPlaying()) {
            title += GetStatus() != nullptr && GetStatus()->finished ? ", finished"
                     : editor_.GetScene().IsPaused()                 ? ", paused"
                                                                     : ", playing";
        }
        if (title != SDL_GetWindowTitle(canvas_.window)) {
            SDL_SetWindowTitle(canvas_.window, title.c_str());
        }
    }

    Canvas& canvas_;
    Viewport viewport_;
    Gui gui_;
    SdlInput input_;
    Game game_;
    Workbench bench_;
    SceneEditor& editor_ = bench_.editor;
    ViewFrame frame_;
    float finishedFor_ = 0;
    bool editing_ = false;
    bool outlines_ = false;
};

} // namespace

int main(int argc, char** argv) {
    std::filesystem::path data = PLATFORMER_DATA;
    std::filesystem::path level = "one";
    bool editing = false;
    for (int i = 1; i < argc; ++i) {
        const std::string_view flag = argv[i];
        if (flag == "--edit") {
            editing = true;
        } else if (flag == "--data" && i + 1 < argc) {
            data = argv[++i];
        } else if (!flag.starts_with('-')) {
            level = flag;
        } else {
            (void)std::fputs(Usage, flag == "--help" ? stdout : stderr);
            return flag == "--help" ? 0 : 2;
        }
    }
    if (std::error_code unknown; !level.has_parent_path() && !std::filesystem::is_regular_file(level, unknown)) {
        level = data / "levels" / (level.has_extension() ? level : level += ".json");
    }
    Canvas canvas("troupe platformer", 1280, 720);
    if (canvas.renderer == nullptr) {
        return Fail(SDL_GetError());
    }
    const Result<> ran = App(canvas, data).Run(level, editing);
    return ran ? 0 : Fail(ran.Error().ToString());
}
