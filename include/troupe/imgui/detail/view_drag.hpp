#pragma once

#include "../scene_editor.hpp"
#include "view_handles.hpp"
#include "view_space.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// One drag of a handle, which is one step. Each frame works from where the entities began, so no error builds up.
class ViewDrag {
public:
    /// The last of `entities` is the one that lands on the grid.
    ViewDrag(const ViewSpace& space, std::vector<Entity> entities, const SelectionBox& box, const Handle& handle,
             ViewPoint from)
        : space_(space), entities_(std::move(entities)), box_(box), handle_(handle), from_(from) {
        for (const Entity entity : entities_) {
            starts_.push_back(*space.PoseOf(entity));
        }
    }

    /// A `step` of zero does not snap.
    void To(SceneEditor& editor, ViewPoint to, float step) const {
        constexpr std::uint64_t Gesture = std::uint64_t{1} << 33U;
        constexpr const char* Labels[] = {"Move", "Turn", "Resize"};
        if (entities_.empty() || !std::ranges::all_of(entities_, &Entity::IsAlive)) {
            return;
        }
        const auto edit = [&] {
            if (handle_.kind == Handle::Kind::Move) {
                Move(to, step);
            } else if (handle_.kind == Handle::Kind::Turn) {
                Turn(to, step);
            } else {
                Resize(to, step);
            }
            return Result<>();
        };
        (void)editor.Change(Labels[static_cast<int>(handle_.kind)], space_.Affected(entities_), edit, Gesture);
    }

private:
    /// An axis along which the mouse has hardly moved keeps its value, even if that is off the grid.
    void Move(ViewPoint to, float step) const {
        const auto shift = [step](float start, float by) {
            return std::abs(by) <= step / 2 ? 0 : Snapped(start + by, step) - start;
        };
        const ViewPoint by{shift(starts_.back().x, (to.x - from_.x) * handle_.axes.x),
                           shift(starts_.back().y, (to.y - from_.y) * handle_.axes.y)};
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            space_.Place(entities_[i], Outward(ViewPose{by.x, by.y}, starts_[i]));
        }
    }

    void Turn(ViewPoint to, float step) const {
        const ViewPoint pivot = box_.pivot;
        const float start = entities_.size() == 1 ? starts_.front().angle : 0;
        const float swept = std::remainder(std::atan2(to.y - pivot.y, to.x - pivot.x) -
                                               std::atan2(from_.y - pivot.y, from_.x - pivot.x),
                                           2 * std::numbers::pi_v<float>);
        const ViewPose turned{pivot.x, pivot.y, Snapped(start + swept, step > 0 ? std::numbers::pi / 12 : 0) - start};
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            space_.Place(entities_[i], Outward(turned, Inward(ViewPose{pivot.x, pivot.y}, starts_[i])));
        }
    }

    /// The opposite side stays where it is.
    void Resize(ViewPoint to, float step) const {
        const ViewPose& pose = starts_.front();
        const ViewPoint a = Inward(pose, from_);
        const ViewPoint b = Inward(pose, to);
        const auto factor = [step](float length, float growth, float scale) {
            const float old = length * std::abs(scale);
            const float wanted = old + growth * std::abs(scale);
            return std::abs(wanted - old) <= step / 2 || !(old > 0)
                       ? 1
                       : (std::max)(Snapped(wanted, step), step > 0 ? step : old / 100) / old;
        };
        const ViewPoint by{factor(box_.bounds.Size().x, (b.x - a.x) * handle_.axes.x, pose.scale.x),
                           factor(box_.bounds.Size().y, (b.y - a.y) * handle_.axes.y, pose.scale.y)};
        const ViewPoint fixed = box_.bounds.At(-handle_.axes.x, -handle_.axes.y);
        space_.Place(entities_.front(), Outward(pose, ViewPose{fixed.x * (1 - by.x), fixed.y * (1 - by.y)}));
        const auto scaled = [](float size, float times) { return times == 1 ? size : Snapped(size * times, 1e-4); };
        space_.adapter.setSize(entities_.front(), {scaled(box_.size->x, by.x), scaled(box_.size->y, by.y)});
    }

    const ViewSpace& space_;
    std::vector<Entity> entities_;
    std::vector<ViewPose> starts_;
    SelectionBox box_;
    Handle handle_;
    ViewPoint from_;
};

} // namespace troupe::imgui_detail
