#pragma once

#include "../machine_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../flow/machine_library.hpp"
#include "../../flow/state_graph.hpp"
#include "../../flow/state_machine.hpp"
#include "../scene_editor.hpp"
#include "machine_canvas.hpp"
#include "machine_edits.hpp"
#include "machine_form.hpp"
#include "widgets.hpp"

#include <filesystem>
#include <utility>

namespace troupe {

/// Apart from the panel, since the history may outlive that.
struct MachinePanel::Model {
    void Rebuild(bool apply) {
        const Result<StateGraph> graph = StateGraph::Build(machine, library);
        fault = graph ? "" : graph.Error().ToString();
        sound = static_cast<bool>(graph);
        if (graph && apply && options.apply) {
            options.apply(graph.Value());
        }
    }

    /// A machine that is not sound is not saved, or the game could not start.
    Result<> Save() {
        if (!sound) {
            return DataError{"", 0, "", "the machine " + machine.name + " is not saved: " + fault};
        }
        Result<> saved = options.save(machine);
        fault = saved ? "" : saved.Error().ToString();
        savedVersion = saved ? version : savedVersion;
        return saved;
    }

    Result<> Recover(const std::filesystem::path& copy) {
        Result<MachineDefinition> read = options.readCopy(copy);
        if (read) {
            machine = std::move(read.Value());
            version = ++versions;
            Rebuild(true);
        }
        return read ? Result<>() : read.Error();
    }

    MachineDefinition machine;
    const MachineLibrary& library;
    MachinePanelOptions options;
    std::string fault{};
    bool sound = false;
    std::uint64_t version = 0; ///< Each state of the machine has a number.
    std::uint64_t savedVersion = 0;
    std::uint64_t versions = 0;
    edit_tools::Document document{};
};

TROUPE_DETAIL_ONCE MachinePanel::MachinePanel(MachineDefinition machine, const MachineLibrary& library,
                                              MachinePanelOptions options)
    : model_(std::make_shared<Model>(Model{std::move(machine), library, std::move(options)})) {
    Model& model = *model_;
    model.Rebuild(false);
    model.document = {"machine", [&model] { return model.machine.name; }, [&model] { return model.version; },
                      [&model] { return model.version != model.savedVersion; }, [&model] { return model.Save(); }};
    if (model.options.writeCopy && model.options.readCopy) {
        model.document.writeCopy = [&model](const std::filesystem::path& copy) {
            return model.options.writeCopy(model.machine, copy);
        };
        model.document.readCopy = [&model](const std::filesystem::path& copy) { return model.Recover(copy); };
    }
}

TROUPE_DETAIL_ONCE void MachinePanel::Attach(SceneEditor& editor) {
    if (model_->options.save) {
        editor.GetUnsavedWork().Add({model_, &model_->document});
    }
}

TROUPE_DETAIL_ONCE const MachineDefinition& MachinePanel::GetDefinition() const noexcept {
    return model_->machine;
}

TROUPE_DETAIL_ONCE bool MachinePanel::IsModified() const noexcept {
    return model_->document.isModified();
}

TROUPE_DETAIL_ONCE void MachinePanel::Draw(SceneEditor& editor) {
    namespace ui = imgui_detail;
    Attach(editor);
    MachineDefinition edited = model_->machine;
    ui::MachineForm form(edited, model_->library, selection_);
    DrawButtons(edited, form.changed);
    const bool selected = form.HasSelection();
    ImGui::BeginChild("graph", {selected ? -20 * ImGui::GetFontSize() : 0, 0}, 0, ImGuiWindowFlags_HorizontalScrollbar);
    ui::MachineCanvas(edited, LiveState(editor), selection_).Draw();
    ImGui::EndChild();
    if (selected && form.HasSelection()) {
        ImGui::SameLine();
        ImGui::BeginChild("form");
        form.Draw();
        ImGui::EndChild();
    }
    if (form.changed) {
        const std::function<void()> redo = StepTo(std::move(edited), ++model_->versions);
        editor.GetHistory().Record("Change the machine", StepTo(model_->machine, model_->version), redo, form.gesture);
        redo();
    } else if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        editor.GetHistory().EndGesture();
    }
}

TROUPE_DETAIL_ONCE std::function<void()> MachinePanel::StepTo(MachineDefinition machine, std::uint64_t version) const {
    return [weak = std::weak_ptr(model_), machine = std::move(machine), version] {
        if (const std::shared_ptr<Model> model = weak.lock()) {
            model->machine = machine;
            model->version = version;
            model->Rebuild(true);
        }
    };
}

TROUPE_DETAIL_ONCE void MachinePanel::DrawButtons(MachineDefinition& edited, bool& changed) {
    namespace ui = imgui_detail;
    if (ui::Button("Add a state")) {
        ui::AddState(edited);
        selection_ = {false, edited.states.size() - 1};
        changed = true;
    }
    if (ImGui::SameLine(); ui::Button("Save the machine", model_->sound && model_->options.save)) {
        (void)model_->Save();
    }
    ImGui::SameLine();
    const std::string note =
        edited.name + (IsModified() ? " (not saved)" : "") + ": click a state or a label to edit it.";
    ui::ShowNote(!model_->fault.empty() ? model_->fault : note, !model_->fault.empty());
}

TROUPE_DETAIL_ONCE std::string MachinePanel::LiveState(SceneEditor& editor) const {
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

} // namespace troupe

#endif
