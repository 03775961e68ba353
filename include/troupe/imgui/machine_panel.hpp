#pragma once

#include "../flow/state_graph.hpp"
#include "../flow/state_machine.hpp"
#include "detail/machine_canvas.hpp"
#include "detail/machine_form.hpp"
#include "detail/widgets.hpp"
#include "edit_history.hpp"
#include "scene_editor.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace troupe {

struct MachinePanelOptions {
    /// Given the new graph after each edit, undo or redo that leaves the machine sound.
    std::function<void(const StateGraph&)> apply{};
    std::function<Result<>(const MachineDefinition&)> save{};
};

/// One state machine as a graph, with its states and transitions to edit. Its edits join the scene editor's history.
class MachinePanel {
public:
    /// The library must outlive the panel.
    MachinePanel(MachineDefinition machine, const MachineLibrary& library, MachinePanelOptions options = {})
        : model_(std::make_shared<Model>(Model{std::move(machine), library, std::move(options)})) {
        model_->Rebuild(false);
    }

    [[nodiscard]] const MachineDefinition& GetDefinition() const noexcept { return model_->machine; }

    /// Whether the machine has been edited since it was given or saved.
    [[nodiscard]] bool IsModified() const noexcept { return model_->version != model_->savedVersion; }

    /// Into the current window. It lights the state of the selected entity, or else of any, whose machine has this
    /// name.
    void Draw(SceneEditor& editor) {
        namespace ui = imgui_detail;
        MachineDefinition edited = model_->machine;
        ui::MachineForm form(edited, model_->library, selection_);
        DrawButtons(edited, form.changed);
        const bool selected = form.HasSelection();
        ImGui::BeginChild("graph", {selected ? -20 * ImGui::GetFontSize() : 0, 0}, 0,
                          ImGuiWindowFlags_HorizontalScrollbar);
        ui::MachineCanvas(edited, LiveState(editor), selection_).Draw();
        ImGui::EndChild();
        if (selected && form.HasSelection()) {
            ImGui::SameLine();
            ImGui::BeginChild("form");
            form.Draw();
            ImGui::EndChild();
        }
        if (form.changed) {
            const std::function<void()> redo = StepTo(std::move(edited), ++versions_);
            editor.GetHistory().Record("Change the machine", StepTo(model_->machine, model_->version), redo,
                                       form.gesture);
            redo();
        } else if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
            editor.GetHistory().EndGesture();
        }
    }

private:
    /// Apart from the panel, since the history may outlive that.
    struct Model {
        void Rebuild(bool apply) {
            const Result<StateGraph> graph = StateGraph::Build(machine, library);
            fault = graph ? "" : graph.Error().ToString();
            sound = static_cast<bool>(graph);
            if (graph && apply && options.apply) {
                options.apply(graph.Value());
            }
        }

        MachineDefinition machine;
        const MachineLibrary& library;
        MachinePanelOptions options;
        std::string fault{};
        bool sound = false;
        std::uint64_t version = 0; ///< Each state of the machine has a number.
        std::uint64_t savedVersion = 0;
    };

    [[nodiscard]] std::function<void()> StepTo(MachineDefinition machine, std::uint64_t version) const {
        return [weak = std::weak_ptr(model_), machine = std::move(machine), version] {
            if (const std::shared_ptr<Model> model = weak.lock()) {
                model->machine = machine;
                model->version = version;
                model->Rebuild(true);
            }
        };
    }

    /// A machine that is not sound is not saved, or the game could not start.
    void DrawButtons(MachineDefinition& edited, bool& changed) {
        namespace ui = imgui_detail;
        if (ui::Button("Add a state")) {
            ui::AddState(edited);
            selection_ = {false, edited.states.size() - 1};
            changed = true;
        }
        if (ImGui::SameLine(); ui::Button("Save the machine", model_->sound && model_->options.save)) {
            const Result<> saved = model_->options.save(model_->machine);
            model_->fault = saved ? "" : saved.Error().ToString();
            model_->savedVersion = saved ? model_->version : model_->savedVersion;
        }
        ImGui::SameLine();
        const std::string note =
            edited.name + (IsModified() ? " (not saved)" : "") + ": click a state or a label to edit it.";
        ui::ShowNote(!model_->fault.empty() ? model_->fault : note, !model_->fault.empty());
    }

    [[nodiscard]] std::string LiveState(SceneEditor& editor) const {
        const auto isOurs = [this](const StateMachine* script) {
            return script != nullptr && script->GetGraph().GetDefinition().name == model_->machine.name;
        };
        if (const auto* const selected = editor.GetSelection().TryGetScript<StateMachine>(); isOurs(selected)) {
            return std::string(selected->GetState());
        }
        for (const auto [entity, script] : editor.GetScene().View<const StateMachine>()) {
            if (isOurs(&script)) {
                return std::string(script.GetState());
            }
        }
        return {};
    }

    std::shared_ptr<Model> model_;
    imgui_detail::MachineSelection selection_;
    std::uint64_t versions_ = 0;
};

} // namespace troupe
