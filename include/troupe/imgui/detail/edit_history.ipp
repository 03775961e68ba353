#pragma once

#include "../edit_history.hpp"

#include <cstddef>
#include <memory>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE void EditHistory::Record(std::string label, std::function<void()> undo, std::function<void()> redo,
                                            std::uint64_t gesture) {
    const bool joins = WouldJoin(gesture);
    steps_.resize(done_);
    if (!joins) {
        if (steps_.size() == MaxSteps) {
            steps_.erase(steps_.begin());
        }
        steps_.push_back({group_ ? group_->label : std::move(label), {}, {}});
    }
    steps_.back().undo.push_back(std::move(undo));
    steps_.back().redo.push_back(std::move(redo));
    done_ = steps_.size();
    gesture_ = group_ ? group_->gesture : gesture;
    ++revision_;
    if (group_) {
        group_->hasBegun = true;
    }
}

TROUPE_DETAIL_ONCE void EditHistory::Group(std::string label, const std::function<void()>& edits,
                                           std::uint64_t gesture) {
    if (group_) {
        return edits();
    }
    group_ = OpenGroup{std::move(label), gesture};
    ++groups_;
    const auto close = [](EditHistory* self) { self->group_.reset(); };
    const std::unique_ptr<EditHistory, decltype(close)> closer(this, close);
    edits();
}

TROUPE_DETAIL_ONCE Result<> EditHistory::TryGroup(std::string label, const std::function<Result<>()>& edits) {
    const std::size_t earlier = WouldJoin(0) ? steps_[done_ - 1].undo.size() : 0; // those of a group around this
    const std::uint64_t revision = revision_;
    Result<> done;
    Group(std::move(label), [&] { done = edits(); });
    if (done || revision_ == revision || !CanUndo()) {
        return done;
    }
    Step& step = steps_[done_ - 1];
    Actions undo(step.undo.begin() + static_cast<std::ptrdiff_t>(earlier), step.undo.end());
    step.undo.resize(earlier);
    step.redo.resize(earlier);
    if (earlier == 0) {
        steps_.resize(--done_);
    }
    if (group_) {
        group_->hasBegun = earlier != 0;
    }
    Run(std::move(undo), true);
    return done;
}

TROUPE_DETAIL_ONCE bool EditHistory::WouldJoin(std::uint64_t gesture) const noexcept {
    gesture = group_ ? group_->gesture : gesture;
    return done_ != 0 && ((group_ && group_->hasBegun) || (gesture != 0 && gesture == gesture_));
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
    ++revision_;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        actions[backwards ? actions.size() - 1 - i : i]();
    }
    return true;
}

} // namespace troupe
