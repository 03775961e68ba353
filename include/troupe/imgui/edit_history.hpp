/// @file
/// `EditHistory`, which is undo and redo. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/result.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Undo and redo, for the editor's edits and any of the game's own. It keeps the last 100 steps.
///
/// ```cpp
/// const int before = std::exchange(tile, painted);
/// history.Record("Paint", [&tile, before] { tile = before; }, [&tile, painted] { tile = painted; });
/// ```
class EditHistory {
public:
    /// Notes an edit that has already been made, and forgets the steps that could have been redone.
    ///
    /// Edits in a row with one `gesture` other than zero, such as the frames of a drag, become one step until
    /// `EndGesture`. That step has the first one's label, and undoes them all, from the last to the first.
    void Record(std::string label, std::function<void()> undo, std::function<void()> redo, std::uint64_t gesture = 0);

    /// Calls `edits`, and makes one step of all that it records. `gesture` is as for `Record`. Within another group,
    /// they join that one.
    void Group(std::string label, const std::function<void()>& edits, std::uint64_t gesture = 0);

    /// Returns whether the next edit with this gesture would join the last step.
    [[nodiscard]] bool WouldJoin(std::uint64_t gesture) const noexcept;

    /// Returns a number that rises with each edit that is recorded, undone or redone.
    [[nodiscard]] std::uint64_t GetRevision() const noexcept { return revision_; }

    /// Makes the next edit begin a new step, whatever its gesture.
    void EndGesture() noexcept { gesture_ = 0; }

    /// Returns whether there is a step to undo.
    [[nodiscard]] bool CanUndo() const noexcept { return done_ != 0; }

    /// Returns whether there is a step to redo.
    [[nodiscard]] bool CanRedo() const noexcept;

    /// Returns the label of the step that `Undo` would take back. It is empty if there is none.
    [[nodiscard]] std::string_view GetUndoLabel() const noexcept;

    /// Returns the label of the step that `Redo` would make again. It is empty if there is none.
    [[nodiscard]] std::string_view GetRedoLabel() const noexcept;

    /// Takes back the last step. Returns false if there is none.
    bool Undo();

    /// Makes again the step that was last undone. Returns false if there is none.
    bool Redo();

    /// Forgets every step, and undoes none.
    void Clear() noexcept;

private:
    friend class SceneEditor;

    static constexpr std::size_t MaxSteps = 100;

    using Actions = std::vector<std::function<void()>>;

    struct Step {
        std::string label;
        Actions undo;
        Actions redo;
        bool switchesLevel = false;
    };

    struct OpenGroup {
        std::string label;
        std::uint64_t gesture;
        bool hasBegun = false;
    };

    /// As `Group`, but if `edits` fails, what it recorded is undone and forgotten.
    Result<> TryGroup(std::string label, const std::function<Result<>()>& edits);

    /// Each group has a number of its own. It is zero outside any.
    [[nodiscard]] std::uint64_t GetGroupNumber() const noexcept { return group_ ? groups_ : 0; }

    /// Says that the last step leads from one level to another, so that undoing or redoing it is a way out of a level.
    void NoteLevelSwitch() noexcept { steps_.back().switchesLevel = true; }
    [[nodiscard]] bool DoesUndoSwitchLevel() const noexcept { return CanUndo() && steps_[done_ - 1].switchesLevel; }
    [[nodiscard]] bool DoesRedoSwitchLevel() const noexcept { return CanRedo() && steps_[done_].switchesLevel; }

    /// By value, since they may change the history.
    bool Run(Actions actions, bool backwards);

    std::vector<Step> steps_;
    std::size_t done_ = 0;
    std::uint64_t gesture_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t groups_ = 0;
    std::optional<OpenGroup> group_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/edit_history.ipp"
#endif
