#pragma once

#include "../scene_editor.hpp"
#include "imgui_api.hpp"
#include "view_drag.hpp"
#include "view_handles.hpp"
#include "view_index.hpp"
#include "view_picking.hpp"
#include "view_space.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// What the left button does in the view: select, move, and drag the selection's handles.
class ViewMouse {
public:
    ViewMouse(SceneEditor& editor, const ViewSpace& space, const ViewIndex& index) noexcept
        : editor_(editor), space_(space), index_(index) {}

    /// For when the scene's entities are replaced.
    void Reset() {
        drag_.reset();
        state_ = State::Idle;
        selected_.clear();
        NoteChange();
    }

    void NoteChange() noexcept { isStale_ = true; }

    /// Call it after the view's item. A `step` of zero does not snap.
    void Update(const ViewFrame& frame, float step) {
        const ImGuiIO& io = ImGui::GetIO();
        const ViewPoint at = frame.ToWorld({io.MousePos.x, io.MousePos.y});
        const bool isSmall = selected_.size() == 1 && selected_.front() && selected_.front().GetChildCount() == 0;
        isStale_ = isStale_ || isSmall || editor_.IsPlaying(); // it may have moved without the editor
        UpdateBox();
        hovered_ = ImGui::IsItemHovered() && state_ == State::Idle ? box_.HandleAt(frame, at) : std::nullopt;
        if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
            Press(at, 1 / frame.GetScale());
        }
        if (state_ == State::Pressed && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4)) {
            BeginDrag();
        }
        if (ImGui::IsMousePosValid() && state_ != State::Idle) {
            to_ = at;
            if (drag_) {
                drag_->To(editor_, at, step);
            }
        }
        if (state_ != State::Idle && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            Release();
        }
    }

    void Draw(const ViewFrame& frame) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        UpdateBox();
        box_.Draw(canvas, frame, hovered_);
        if (state_ == State::Boxing) {
            const Bounds box = BoundsOf({frame.ToPixel(from_), frame.ToPixel(to_)});
            canvas.AddRectFilled({box.low.x, box.low.y}, {box.high.x, box.high.y}, IM_COL32(255, 150, 30, 40));
            canvas.AddRect({box.low.x, box.low.y}, {box.high.x, box.high.y}, SelectionInk);
        }
    }

private:
    enum class State { Idle, Pressed, Dragging, Boxing };

    static bool Adds() { return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl; }

    [[nodiscard]] std::vector<Entity> ListMovable() const {
        std::vector<Entity> movable = space_.Movable(editor_.GetSelected());
        std::erase_if(movable, [this](Entity entity) { return editor_.IsLocked(entity); });
        return movable;
    }

    void UpdateBox() {
        std::vector<Entity> selected = editor_.GetSelected();
        if (std::exchange(isStale_, false) || selected != selected_) {
            selected_ = std::move(selected);
            box_ = SelectionBox(space_, ListMovable());
        }
    }

    void Press(ViewPoint at, float pixel) {
        state_ = State::Pressed;
        from_ = at;
        handle_ = hovered_;
        picked_ = handle_ ? Entity() : PickAt(editor_, space_, index_, at, pixel);
    }

    /// With Shift, a box may begin over an entity.
    void BeginDrag() {
        if (!handle_ && (!picked_ || ImGui::GetIO().KeyShift)) {
            state_ = State::Boxing;
            return;
        }
        if (!handle_ && !SelectedAround(editor_, picked_)) {
            editor_.Select(WholeOf(editor_, picked_));
        }
        std::vector<Entity> movable = ListMovable();
        if (const auto grabbed = std::ranges::find(movable, SelectedAround(editor_, picked_));
            grabbed != movable.end()) {
            std::swap(*grabbed, movable.back());
        }
        box_ = SelectionBox(space_, movable);
        if (!handle_ || handle_->kind != Handle::Kind::Resize || box_.size) {
            editor_.GetHistory().EndGesture();
            drag_.emplace(space_, std::move(movable), box_, handle_.value_or(Handle()), from_);
        }
        state_ = State::Dragging;
    }

    void Release() {
        if (state_ == State::Boxing) {
            std::vector<Entity> entities = Adds() ? editor_.GetSelected() : std::vector<Entity>();
            const std::vector<Entity> within = PickWithin(editor_, space_, index_, BoundsOf({from_, to_}));
            entities.insert(entities.end(), within.begin(), within.end());
            editor_.SetSelected(entities);
        } else if (state_ == State::Pressed && !handle_) {
            if (Adds()) {
                editor_.ToggleSelected(WholeOf(editor_, picked_));
            } else {
                editor_.Select(WholeOf(editor_, picked_));
            }
        }
        editor_.GetHistory().EndGesture();
        drag_.reset();
        state_ = State::Idle;
    }

    SceneEditor& editor_;
    const ViewSpace& space_;
    const ViewIndex& index_;
    State state_ = State::Idle;
    ViewPoint from_;
    ViewPoint to_;
    Entity picked_;
    std::optional<Handle> hovered_;
    std::optional<Handle> handle_;
    std::optional<ViewDrag> drag_;
    std::vector<Entity> selected_; ///< What `box_` is around.
    SelectionBox box_;
    bool isStale_ = true;
};

} // namespace troupe::imgui_detail
