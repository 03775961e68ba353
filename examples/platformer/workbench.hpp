#pragma once

#include "game.hpp"
#include "viewport.hpp"

#include <troupe/imgui.hpp>
#include <troupe/json.hpp>
#include <troupe/lua.hpp>
#include <troupe/machine_files.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <vector>

namespace platformer {

/// troupe's panels, laid out around the view.
class Workbench {
public:
    Workbench(Game& game, troupe::ConsolePanel& log)
        : editor(game.GetCatalog(), OptionsFor(game)), game_(game), log_(log), console_(game.GetLua()),
          machine_(game.GetEnemyGraph().Value().GetDefinition(), game.GetMachineLibrary(),
                   {.apply = [&game](const troupe::StateGraph& graph) { game.SetEnemyGraph(graph); },
                    .save =
                        [&game](const troupe::MachineDefinition& machine) {
                            return SaveMachine(machine, game.GetMachinePath());
                        }}) {}

    /// Gives the view what is left of the window.
    void Draw(Viewport& view) {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const float top = 36;
        const float left = 236;
        const float right = std::max(size.x - 330, left + 1);
        const float bottom = std::max(std::floor(size.y * 0.6F), top + 1);
        Pane("Hierarchy", {0, top}, {left, bottom}, 0, [this] { hierarchy_.Draw(editor); });
        Pane("Inspector", {right, top}, size, 0, [this] { inspector_.Draw(editor); });
        Pane("Tools", {0, bottom}, {right, size.y}, ImGuiWindowFlags_NoTitleBar, [this] { DrawTools(); });
        view.area = {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
                     static_cast<int>(bottom - top)};
        Pane("View", {left, top}, {right, bottom}, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground,
             [&] { Handle(view); });
        Pane("Toolbar", {0, 0}, {size.x, editor.GetNotice().empty() ? top : 2 * top}, ImGuiWindowFlags_NoTitleBar,
             [this] { toolbar_.Draw(editor); });
    }

    [[nodiscard]] bool IsModified() const { return editor.IsModified() || machine_.IsModified(); }

    troupe::SceneEditor editor;

private:
    static troupe::SceneEditorOptions OptionsFor(Game& game) {
        const auto warningsOf = [](const auto& report) -> troupe::Result<std::vector<troupe::DataError>> {
            if (!report) {
                return report.Error();
            }
            return report.Value().warnings;
        };
        return {.prepare = [&game](troupe::Scene& scene) { game.Prepare(scene); },
                .load =
                    [&game, warningsOf](troupe::Scene& scene, const std::filesystem::path& path) {
                        return warningsOf(LoadScene(scene, game.GetCatalog(), path));
                    },
                .save =
                    [&game, warningsOf](troupe::Scene& scene, const std::filesystem::path& path) {
                        return warningsOf(SaveScene(scene, game.GetCatalog(), path));
                    }};
    }

    /// The toolbar grows over the others to show a notice, so they stay behind it.
    template <class Contents>
    static void Pane(const char* title, ImVec2 low, ImVec2 high, ImGuiWindowFlags flags, const Contents& draw) {
        ImGui::SetNextWindowPos(low);
        ImGui::SetNextWindowSize({high.x - low.x, high.y - low.y});
        flags |= ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse;
        if (ImGui::Begin(title, nullptr, flags | (low.y != 0 ? ImGuiWindowFlags_NoBringToFrontOnFocus : 0))) {
            draw();
        }
        ImGui::End();
    }

    void DrawTools() {
        const auto tab = [](const char* title, const auto& draw) {
            if (ImGui::BeginTabItem(title)) {
                draw();
                ImGui::EndTabItem();
            }
        };
        if (ImGui::BeginTabBar("tools")) {
            tab("State machine", [this] { machine_.Draw(editor); });
            tab("Lua console", [this] {
                (void)game_.GetLua().SetGlobal("scene", editor.GetScene());
                (void)game_.GetLua().SetGlobal("selected", editor.GetSelection());
                log_.Draw(console_);
            });
            tab("Profiler", [this] { profiler_.Draw(editor.GetScene()); });
            ImGui::EndTabBar();
        }
    }

    /// A click selects, a drag moves by quarter metres, the right button pans and the wheel zooms.
    void Handle(Viewport& view) {
        const ImGuiIO& io = ImGui::GetIO();
        const ImVec2 room = ImGui::GetContentRegionAvail();
        ImGui::InvisibleButton("view", {std::max(room.x, 1.0F), std::max(room.y, 1.0F)},
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        if (ImGui::IsItemClicked()) {
            editor.Select(view.Pick(editor.GetScene(), {io.MousePos.x, io.MousePos.y}));
            grabbed_ = editor.GetSelection() ? editor.GetSelection().GetComponent<Transform>() : Transform();
        }
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && editor.GetSelection()) {
            const ImVec2 drag = ImGui::GetMouseDragDelta();
            const auto snap = [&view](float pixels) { return std::round(4 * pixels / view.Scale()) / 4; };
            (void)editor.Set(
                editor.GetSelection(), "Transform",
                troupe::DataValue::Object{{"x", grabbed_.x + snap(drag.x)}, {"y", grabbed_.y - snap(drag.y)}}, 1);
        }
        if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
            view.centre = {view.centre.x - io.MouseDelta.x / view.Scale(),
                           view.centre.y + io.MouseDelta.y / view.Scale()};
        }
        view.metres = std::clamp(view.metres * std::pow(0.9F, ImGui::IsItemHovered() ? io.MouseWheel : 0), 5.0F, 60.0F);
    }

    Game& game_;
    troupe::ConsolePanel& log_;
    troupe::LuaConsole console_;
    troupe::ToolbarPanel toolbar_;
    troupe::HierarchyPanel hierarchy_;
    troupe::InspectorPanel inspector_;
    troupe::MachinePanel machine_;
    troupe::ProfilerPanel profiler_;
    Transform grabbed_;
};

} // namespace platformer
