#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// Undo and redo, for the editor's edits and any of the game's own.
class EditHistory {
public:
    /// Notes an edit that has been made. Edits in a row with one `gesture` other than zero, such as the frames of a
    /// drag, become one step until `EndGesture`. It undoes them all, from the last.
    void Record(std::string label, std::function<void()> undo, std::function<void()> redo, std::uint64_t gesture = 0) {
        steps_.resize(done_);
        if (gesture == 0 || gesture != gesture_ || steps_.empty()) {
            if (steps_.size() == MaxSteps) {
                steps_.erase(steps_.begin());
            }
            steps_.push_back({std::move(label), {}, {}});
        }
        steps_.back().undo.push_back(std::move(undo));
        steps_.back().redo.push_back(std::move(redo));
        done_ = steps_.size();
        gesture_ = gesture;
    }

    void EndGesture() noexcept { gesture_ = 0; }

    [[nodiscard]] bool CanUndo() const noexcept { return done_ != 0; }
    [[nodiscard]] bool CanRedo() const noexcept { return done_ != steps_.size(); }

    /// Empty if there is no such step.
    [[nodiscard]] std::string_view GetUndoLabel() const noexcept {
        return CanUndo() ? steps_[done_ - 1].label : std::string_view();
    }
    [[nodiscard]] std::string_view GetRedoLabel() const noexcept {
        return CanRedo() ? steps_[done_].label : std::string_view();
    }

    /// False if there is no such step.
    bool Undo() { return CanUndo() && Run(steps_[--done_].undo, true); }
    bool Redo() { return CanRedo() && Run(steps_[done_++].redo, false); }

    void Clear() noexcept {
        steps_.clear();
        done_ = 0;
    }

private:
    static constexpr std::size_t MaxSteps = 100;

    using Actions = std::vector<std::function<void()>>;

    struct Step {
        std::string label;
        Actions undo;
        Actions redo;
    };

    /// By value, since they may change the history.
    bool Run(Actions actions, bool backwards) {
        EndGesture();
        if (backwards) {
            std::reverse(actions.begin(), actions.end());
        }
        for (const std::function<void()>& action : actions) {
            action();
        }
        return true;
    }

    std::vector<Step> steps_;
    std::size_t done_ = 0;
    std::uint64_t gesture_ = 0;
};

} // namespace troupe
