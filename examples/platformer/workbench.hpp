#pragma once

#include "adapter.hpp"
#include "game.hpp"
#include "viewport.hpp"

#include <troupe/editor_json.hpp>
#include <troupe/level_editor.hpp>
#include <troupe/lua.hpp>
#include <troupe/machine_files.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

namespace platformer {

/// troupe's panels, laid out around the view.
class Workbench {
public:
    Workbench(Game& game, Viewport& viewport)
        : editor(game.GetCatalog(), OptionsFor(game)), view(editor, MakeAdapter(viewport), {.camera = {{11, 4}, 16}}),
          game_(game), console_(game.GetLua()), timeline_(editor) {
        if (const troupe::Result<troupe::MachineDefinition> machine = troupe::LoadMachine(game.GetMachinePath())) {
            machine_.emplace(machine.Value(), game.GetMachineLibrary(), MachineOptionsFor(game)).Attach(editor);
        }
    }

    /// Shows an error in the toolbar, on its entity and in the console.
    void Report(const std::string& error, troupe::EntityId entity) {
        editor.GetProblems().Report(error, editor.GetScene().GetEntity(entity));
        log_.Write(error, true);
    }

    void Draw() {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const float top = 54;
        const float left = 246;
        const float right = std::max(size.x - 330, left + 1);
        const float files = std::max(std::floor(size.y * 0.52F), top + 1);
        const float tools = std::max(size.y - (showsMachine_ ? 290.0F : 130.0F), top + 80);
        const float timeline = tools - 36;
        constexpr ImGuiWindowFlags Bare = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoScrollWithMouse;
        Pane("Toolbar", {0, 0}, {size.x, top}, Bare, [this] { toolbar_.Draw(editor); });
        Pane("Hierarchy", {0, top}, {left, files}, 0, [this] { hierarchy_.Draw(editor); });
        Pane("Files", {0, files}, {left, size.y}, 0, [this] { files_.Draw(editor); });
        Pane("Inspector", {right, top}, size, 0, [this] { inspector_.Draw(editor); });
        Pane("Timeline", {left, timeline}, {right, tools}, Bare, [this] { timeline_.Draw(); });
        Pane("Tools", {left, tools}, {right, size.y}, ImGuiWindowFlags_NoTitleBar, [this] { DrawTools(); });
        if (editor.IsPlaying() &&
            (!editor.GetScene().IsPaused() || editor.GetScene().GetFixedTickCount() != followed_)) {
            view.GetSettings().camera = Viewport::Follow(editor.GetScene(), view.GetFrame());
        }
        followed_ = editor.GetScene().GetFixedTickCount();
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        Pane("View", {left, top}, {right, timeline}, Bare | ImGuiWindowFlags_NoBackground, [this] {
            ImGui::PopStyleVar();
            view.Draw();
        });
    }

    troupe::SceneEditor editor;
    troupe::ViewPanel view;

private:
    static troupe::SceneEditorOptions OptionsFor(Game& game) {
        return UseJsonFiles(game.GetCatalog(), {.prepare = [&game](troupe::Scene& scene) { game.Prepare(scene); },
                                                .reloadScripts = [&game] { return game.GetLua().ReloadChanged(); },
                                                .levelFolder = game.GetFolder() / "levels",
                                                .prefabFolder = game.GetFolder() / "prefabs",
                                                .recoveryFolder = game.GetFolder() / ".recovery"});
    }

    static troupe::MachinePanelOptions MachineOptionsFor(Game& game) {
        return {.apply = [&game](const troupe::StateGraph& graph) { game.SetEnemyGraph(graph); },
                .save = [&game](const auto& machine) { return troupe::SaveMachine(machine, game.GetMachinePath()); },
                .writeCopy = [](const auto& machine, const auto& path) { return troupe::SaveMachine(machine, path); },
                .readCopy = [](const auto& path) { return troupe::LoadMachine(path); }};
    }

    template <class Contents>
    static void Pane(const char* title, ImVec2 low, ImVec2 high, ImGuiWindowFlags flags, const Contents& draw) {
        ImGui::SetNextWindowPos(low);
        ImGui::SetNextWindowSize({high.x - low.x, high.y - low.y});
        ImGui::Begin(title, nullptr,
                     flags | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
        draw();
        ImGui::End();
    }

    void DrawTools() {
        const auto tab = [](const char* title, const auto& draw) {
            const bool isShown = ImGui::BeginTabItem(title);
            if (isShown) {
                draw();
                ImGui::EndTabItem();
            }
            return isShown;
        };
        if (ImGui::BeginTabBar("tools")) {
            tab("Lua console", [this] {
                (void)game_.GetLua().SetGlobal("scene", editor.GetScene());
                (void)game_.GetLua().SetGlobal("selected", editor.GetSelection());
                log_.Draw(console_, editor);
            });
            showsMachine_ = machine_ && tab("State machine", [this] { machine_->Draw(editor); });
            tab("Profiler", [this] { profiler_.Draw(editor.GetScene()); });
            ImGui::EndTabBar();
        }
    }

    Game& game_;
    troupe::LuaConsole console_;
    troupe::ConsolePanel log_;
    troupe::ToolbarPanel toolbar_;
    troupe::HierarchyPanel hierarchy_;
    troupe::FilesPanel files_;
    troupe::InspectorPanel inspector_;
    troupe::TimelinePanel timeline_;
    std::optional<troupe::MachinePanel> machine_;
    troupe::ProfilerPanel profiler_;
    std::uint64_t followed_ = 0; ///< The tick that the camera is at. While that stays, the view can be panned.
    bool showsMachine_ = false;
};

} // namespace platformer
