/// @file
/// `MachinePanel`, the editor's graph of a state machine. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../flow/machine_definition.hpp"
#include "detail/machine_selection.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace troupe {

class MachineLibrary;
class SceneEditor;
class StateGraph;

/// What a `MachinePanel` does with the machine that it edits. Each member may be left empty.
struct MachinePanelOptions {
    /// Is given the new graph after each edit, undo or redo that leaves the machine without a fault.
    std::function<void(const StateGraph&)> apply{};

    /// Saves the machine when the panel's button is pressed, or the editor saves. The panel shows any error that it
    /// returns.
    std::function<Result<>(const MachineDefinition&)> save{};

    /// Write and read a machine at any path, as `SaveMachine` and `LoadMachine` do. With them, edits can be recovered
    /// after a crash.
    /// @{
    std::function<Result<>(const MachineDefinition&, const std::filesystem::path&)> writeCopy{};
    std::function<Result<MachineDefinition>(const std::filesystem::path&)> readCopy{};
    /// @}
};

/// One state machine as a graph. Click a state or a transition's label to edit it. The edits join the scene editor's
/// history, during Play too. While the machine has a fault, the panel shows it, and neither applies nor saves.
///
/// ```cpp
/// MachinePanel panel(LoadMachine("guard.json").Value(), library, {
///     .save = [](const MachineDefinition& edited) { return SaveMachine(edited, "guard.json"); }});
/// panel.Draw(editor);
/// ```
class MachinePanel {
public:
    /// Edits its own copy of `machine`. The library gives the conditions and actions, and must outlive the panel.
    MachinePanel(MachineDefinition machine, const MachineLibrary& library, MachinePanelOptions options = {});

    /// Returns the machine as it has been edited.
    [[nodiscard]] const MachineDefinition& GetDefinition() const noexcept;

    /// Returns whether the machine has been edited since it was given or saved.
    [[nodiscard]] bool IsModified() const noexcept;

    /// Makes the machine one of the editor's documents, which it saves, asks about and recovers. `Draw` does so too, so
    /// call this only if the panel may not be drawn before its edits are to be recovered.
    void Attach(SceneEditor& editor);

    /// Draws the panel into the current window. It lights the current state of an entity whose `StateMachine` runs a
    /// machine of the same name: the selected entity, or else any.
    void Draw(SceneEditor& editor);

private:
    struct Model;

    [[nodiscard]] std::function<void()> StepTo(MachineDefinition machine, std::uint64_t version) const;
    void DrawButtons(MachineDefinition& edited, bool& changed);
    [[nodiscard]] std::string LiveState(SceneEditor& editor) const;

    std::shared_ptr<Model> model_;
    imgui_detail::MachineSelection selection_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/machine_panel.ipp"
#endif
