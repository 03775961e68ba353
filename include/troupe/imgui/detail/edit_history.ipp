#pragma once

#include "../edit_history.hpp"

#include <cstddef>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE void EditHistory::Record(std::string label, std::function<void()> undo, std::function<void()> redo,
                                            std::uint64_t gesture) {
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

TROUPE_DETAIL_ONCE bool EditHistory::CanRedo() const noexcept {
    return done_ != steps_.size();
}

TROUPE_DETAIL_ONCE std::string_view EditHistory::GetUndoLabel() const noexcept {
    return CanUndo() ? steps_[done_ - 1].label : std::string_view();
}

TROUPE_DETAIL_ONCE std::string_view EditHistory::GetRedoLabel() const noexcept {
    return CanRedo() ? steps_[done_].label : std::string_view();
}

TROUPE_DETAIL_ONCE bool EditHistory::Undo() {
    return CanUndo() && Run(steps_[--done_].undo, true);
}

TROUPE_DETAIL_ONCE bool EditHistory::Redo() {
    return CanRedo() && Run(steps_[done_++].redo, false);
}

TROUPE_DETAIL_ONCE void EditHistory::Clear() noexcept {
    steps_.clear();
    done_ = 0;
}

TROUPE_DETAIL_ONCE bool EditHistory::Run(Actions actions, bool backwards) {
    EndGesture();
    for (std::size_t i = 0; i < actions.size(); ++i) {
        actions[backwards ? actions.size() - 1 - i : i]();
    }
    return true;
}

} // namespace troupe
