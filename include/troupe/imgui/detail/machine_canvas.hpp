#pragma once

#include "../../flow/machine_definition.hpp"
#include "../../flow/machine_dot.hpp"
#include "machine_edits.hpp"
#include "machine_selection.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace troupe::imgui_detail {

/// Draws a machine as a row of states, with those that hold others around them. Transitions to the right pass above,
/// and those to the left below, each in a lane where it meets no other. So nothing has to be arranged by hand.
class MachineCanvas {
public:
    /// `live` is the state to light.
    MachineCanvas(const MachineDefinition& machine, const std::string& live, MachineSelection& selection)
        : machine_(machine), live_(FindState(machine, live)), selection_(selection), unit_(ImGui::GetFontSize()),
          boxes_(machine.states.size() + 1) {}

    void Draw() {
        Arrange();
        const float height = 2 * half_ + static_cast<float>(lanes_[0] + lanes_[1]) * LaneHeight() + unit_;
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        origin_ = {corner.x + (std::max)(room.x - width_, 0.0F) / 2,
                   corner.y + (std::max)(room.y - height, 0.0F) / 2 + half_ +
                       static_cast<float>(lanes_[0]) * LaneHeight() + unit_ / 2};
        ImGui::InvisibleButton("canvas", {(std::max)({room.x, width_, 1.0F}), (std::max)(room.y, height)});
        clicked_ = ImGui::IsItemClicked();
        selection_ = clicked_ ? MachineSelection() : selection_;
        for (const std::size_t state : order_) {
            DrawBox(state);
        }
        for (const Arrow& arrow : arrows_) {
            DrawArrow(arrow);
        }
    }

private:
    struct Box {
        float left = 0, right = 0, half = 0;
        bool placed = false;
    };

    struct Arrow {
        std::size_t transition, from, to;
        std::string label;
        int side = 0; ///< Zero above, one below.
        int lane = 0;
        float start = 0, end = 0, left = 0, right = 0;
    };

    [[nodiscard]] float LaneHeight() const noexcept { return 1.7F * unit_; }
    [[nodiscard]] std::size_t Any() const noexcept { return machine_.states.size(); }
    [[nodiscard]] std::string NameOf(std::size_t state) const {
        return state != Any() ? machine_.states[state].name : "any state";
    }
    static float WidthOf(const std::string& text) {
        return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
    }

    /// Returns its right edge.
    float PlaceBox(std::size_t state, float left) {
        boxes_[state] = {left, left + (std::max)(WidthOf(NameOf(state)) + 2.5F * unit_, 5 * unit_), 1.2F * unit_, true};
        order_.push_back(state);
        float next = left + unit_;
        for (std::size_t inner = 0; state != Any() && inner < Any(); ++inner) {
            if (!boxes_[inner].placed && machine_.states[inner].parent == machine_.states[state].name) {
                next = PlaceBox(inner, next) + 3 * unit_;
                boxes_[state].right = (std::max)(boxes_[state].right, next - 2 * unit_);
                boxes_[state].half = (std::max)(boxes_[state].half, boxes_[inner].half + 1.4F * unit_);
            }
        }
        half_ = (std::max)(half_, boxes_[state].half);
        return boxes_[state].right;
    }

    void Arrange() {
        float next = unit_;
        if (std::ranges::count(machine_.transitions, AnyState, &TransitionDefinition::from) != 0) {
            next = PlaceBox(Any(), next) + 3 * unit_;
        }
        for (const bool strays : {false, true}) { // a stray's parent is unknown, or within it
            for (std::size_t state = 0; state < Any(); ++state) {
                next = !boxes_[state].placed && (strays || machine_.states[state].parent.empty())
                           ? PlaceBox(state, next) + 3 * unit_
                           : next;
            }
        }
        width_ = next - 2 * unit_;
        ListArrows();
        std::ranges::sort(arrows_, {},
                          [this](const Arrow& arrow) { return std::pair(Length(arrow), arrow.transition); });
        AttachArrows();
        for (std::size_t i = 0; i < arrows_.size(); ++i) {
            GiveLane(arrows_[i], i);
        }
    }

    [[nodiscard]] float Length(const Arrow& arrow) const {
        const float signedLength =
            boxes_[arrow.to].left + boxes_[arrow.to].right - boxes_[arrow.from].left - boxes_[arrow.from].right;
        return (std::max)(signedLength, -signedLength);
    }

    void ListArrows() {
        for (std::size_t i = 0; i < machine_.transitions.size(); ++i) {
            const TransitionDefinition& transition = machine_.transitions[i];
            Arrow arrow{i, FindState(machine_, transition.from), FindState(machine_, transition.to), ""};
            for (const StateCondition& condition : transition.when) {
                arrow.label.append(arrow.label.empty() ? "" : " and ").append(DescribeCondition(condition));
            }
            arrow.label = arrow.label.empty() ? "always" : arrow.label;
            if (arrow.to != Any() && (arrow.from != Any() || transition.from == AnyState)) {
                arrow.side = boxes_[arrow.to].left < boxes_[arrow.from].left ? 1 : 0;
                arrows_.push_back(std::move(arrow));
            }
        }
    }

    /// Shorter arrows attach nearer to the edge that they leave by, so that longer ones pass around them.
    void AttachArrows() {
        std::vector<int> used(4 * boxes_.size());
        const auto attach = [&](std::size_t state, int side, bool atRight) {
            const Box& box = boxes_[state];
            const int before = used[4 * state + 2 * static_cast<std::size_t>(side) + (atRight ? 1 : 0)]++;
            const float inset =
                (std::min)(unit_ * (0.8F + 0.7F * static_cast<float>(before)), (box.right - box.left) / 2 - 2);
            return atRight ? box.right - inset : box.left + inset;
        };
        for (Arrow& arrow : arrows_) {
            arrow.start = attach(arrow.from, arrow.side, arrow.side == 0);
            arrow.end = attach(arrow.to, arrow.side, arrow.side != 0);
        }
    }

    void GiveLane(Arrow& arrow, std::size_t earlier) {
        const float reach = WidthOf(arrow.label) / 2 + unit_ / 2;
        const float middle = (std::max)((arrow.start + arrow.end) / 2, reach);
        arrow.left = (std::min)({arrow.start, arrow.end, middle - reach});
        arrow.right = (std::max)({arrow.start, arrow.end, middle + reach});
        for (std::size_t i = 0; i < earlier; ++i) {
            if (arrows_[i].side == arrow.side && arrows_[i].left < arrow.right && arrow.left < arrows_[i].right) {
                arrow.lane = (std::max)(arrow.lane, arrows_[i].lane + 1);
            }
        }
        lanes_[arrow.side] = (std::max)(lanes_[arrow.side], arrow.lane + 1);
        width_ = (std::max)(width_, arrow.right);
    }

    [[nodiscard]] ImVec2 At(float x, float y) const noexcept { return {origin_.x + x, origin_.y + y}; }

    /// Returns whether it is selected.
    bool Hit(ImVec2 low, ImVec2 high, MachineSelection self) {
        selection_ = clicked_ && ImGui::IsMouseHoveringRect(low, high) ? self : selection_;
        return selection_.isTransition == self.isTransition && selection_.index == self.index;
    }

    void DrawBox(std::size_t state) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        const Box& box = boxes_[state];
        const ImVec2 low = At(box.left, -box.half);
        const ImVec2 high = At(box.right, box.half);
        const bool holds = box.half > 1.5F * unit_;
        const bool lit = state != Any() && live_ != Any() && IsWithin(machine_, live_, state);
        const bool selected = state != Any() && Hit(low, high, {false, state});
        const ImU32 fill = lit ? IM_COL32(46, 140, 87, holds ? 70 : 255)
                               : ImGui::GetColorU32(ImGuiCol_FrameBg, holds || state == Any() ? 0.35F : 1);
        canvas.AddRectFilled(low, high, fill, unit_ / 2);
        canvas.AddRect(low, high, selected ? Highlight : ImGui::GetColorU32(ImGuiCol_Border), unit_ / 2);
        const std::string name = NameOf(state);
        const ImVec2 text =
            At((box.left + box.right - WidthOf(name)) / 2, holds ? 0.2F * unit_ - box.half : -unit_ / 2);
        canvas.AddText(text, ImGui::GetColorU32(ImGuiCol_Text), name.data(), name.data() + name.size());
        if (state != Any() && IsFirst(machine_, state)) {
            canvas.AddCircleFilled({text.x - 0.6F * unit_, text.y + unit_ / 2}, unit_ / 5,
                                   ImGui::GetColorU32(ImGuiCol_Text));
        }
    }

    void DrawArrow(const Arrow& arrow) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        const float out = arrow.side == 0 ? -1.0F : 1.0F;
        const float y = out * (half_ + (static_cast<float>(arrow.lane) + 0.8F) * LaneHeight());
        const float reach = WidthOf(arrow.label) / 2;
        const float middle = (std::max)((arrow.start + arrow.end) / 2, reach + unit_ / 2);
        const ImVec2 low = At(middle - reach - 3, y - 0.6F * unit_);
        const ImVec2 high = At(middle + reach + 3, y + 0.6F * unit_);
        const ImU32 colour =
            Hit(low, high, {true, arrow.transition}) ? Highlight : ImGui::GetColorU32(ImGuiCol_TextDisabled);
        const ImVec2 tip = At(arrow.end, out * boxes_[arrow.to].half);
        canvas.AddLine(At(arrow.start, out * boxes_[arrow.from].half), At(arrow.start, y), colour);
        canvas.AddLine(At(arrow.start, y), At(arrow.end, y), colour);
        canvas.AddLine(At(arrow.end, y), tip, colour);
        canvas.AddTriangleFilled(tip, {tip.x - out * unit_ / 3, tip.y + out * 0.6F * unit_},
                                 {tip.x + out * unit_ / 3, tip.y + out * 0.6F * unit_}, colour);
        canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_PopupBg) | IM_COL32_A_MASK, 3);
        canvas.AddText({low.x + 3, low.y + 0.1F * unit_},
                       colour == Highlight ? colour : ImGui::GetColorU32(ImGuiCol_Text), arrow.label.data(),
                       arrow.label.data() + arrow.label.size());
    }

    static constexpr ImU32 Highlight = IM_COL32(255, 200, 80, 255);

    const MachineDefinition& machine_;
    std::size_t live_;
    MachineSelection& selection_;
    float unit_;
    std::vector<Box> boxes_; ///< The last is "any state".
    std::vector<std::size_t> order_;
    std::vector<Arrow> arrows_;
    int lanes_[2] = {};
    float half_ = 0;
    float width_ = 0;
    ImVec2 origin_;
    bool clicked_ = false;
};

} // namespace troupe::imgui_detail
