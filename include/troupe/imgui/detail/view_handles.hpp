#pragma once

#include "../view_adapter.hpp"
#include "imgui_api.hpp"
#include "view_space.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace troupe::imgui_detail {

inline constexpr ImU32 SelectionInk = IM_COL32(255, 150, 30, 255);

inline ImVec2 ToScreen(const ViewFrame& frame, ViewPoint world) {
    const ViewPoint pixel = frame.ToPixel(world);
    return {pixel.x, pixel.y};
}

/// Something to drag the selection by.
struct Handle {
    enum class Kind { Move, Turn, Resize };

    Kind kind = Kind::Move;
    ViewPoint axes{1, 1}; ///< To move: 1 for each axis that is free. To resize: the sides, each -1, 0 or 1.
    ViewPoint at{};       ///< In the world.
};

/// A box around the selection: one entity's own, or one along the axes around several.
struct SelectionBox {
    SelectionBox() = default;

    SelectionBox(const ViewSpace& space, std::span<const Entity> movable) {
        const ViewAdapter& adapter = space.adapter;
        if (movable.size() == 1) {
            pose = *space.PoseOf(movable.front());
            bounds = adapter.getShape ? BoundsOf(adapter.getShape(movable.front())) : Bounds();
            size = adapter.getSize && adapter.setSize ? adapter.getSize(movable.front()) : std::nullopt;
        }
        bounds = bounds.IsEmpty() ? space.Extent(movable, pose) : bounds;
        size = bounds.Size().x > 0 || bounds.Size().y > 0 ? size : std::nullopt;
        pivot = movable.size() == 1 ? OriginOf(pose) : bounds.At(0, 0);
        turns = adapter.rotates;
    }

    /// A point of the box, pushed out by some pixels so that a handle there leaves room to grab a small entity itself.
    [[nodiscard]] ViewPoint Outside(ViewPoint side, float pixels, const ViewFrame& frame) const {
        const ViewPoint at = bounds.At(side.x, side.y);
        const float reach = pixels / frame.GetScale();
        return Outward(pose, ViewPoint{at.x + Divided(side.x * reach, std::abs(pose.scale.x)),
                                       at.y + Divided(side.y * reach, std::abs(pose.scale.y))});
    }

    [[nodiscard]] std::vector<Handle> ListHandles(const ViewFrame& frame) const {
        std::vector<Handle> handles;
        if (bounds.IsEmpty()) {
            return handles;
        }
        Bounds around;
        for (const ViewPoint side : {ViewPoint{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            if (size) {
                handles.push_back({Handle::Kind::Resize, side, Outside(side, 7, frame)});
            }
            around.Add(Outside(side, 26, frame));
        }
        handles.push_back({Handle::Kind::Move, {1, 0}, around.At(1, 0)});
        handles.push_back({Handle::Kind::Move, {0, 1}, around.At(0, frame.yUp ? 1 : -1)});
        if (turns) {
            handles.push_back({Handle::Kind::Turn, {}, around.At(1, frame.yUp ? 1 : -1)});
        }
        return handles;
    }

    [[nodiscard]] std::optional<Handle> HandleAt(const ViewFrame& frame, ViewPoint point) const {
        std::optional<Handle> nearest;
        for (const Handle& handle : ListHandles(frame)) {
            const float reach = (handle.kind == Handle::Kind::Resize ? 5.5F : 9.0F) / frame.GetScale();
            nearest = Distance(handle.at, point) <= (nearest ? Distance(nearest->at, point) : reach) ? handle : nearest;
        }
        return nearest;
    }

    void Draw(ImDrawList& canvas, const ViewFrame& frame, const std::optional<Handle>& hovered) const {
        constexpr ImU32 Edge = IM_COL32(20, 20, 30, 255);
        if (!bounds.IsEmpty()) {
            const auto corner = [&](float x, float y) { return ToScreen(frame, Outside({x, y}, 7, frame)); };
            canvas.AddQuad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), IM_COL32(255, 255, 255, 170));
        }
        for (const Handle& handle : ListHandles(frame)) {
            const ImVec2 at = ToScreen(frame, handle.at);
            const float r = hovered && Distance(hovered->at, handle.at) == 0 ? 1.4F : 1.0F;
            if (handle.kind == Handle::Kind::Resize) {
                canvas.AddRectFilled({at.x - 4 * r, at.y - 4 * r}, {at.x + 4 * r, at.y + 4 * r}, Edge);
                canvas.AddRectFilled({at.x - 3 * r, at.y - 3 * r}, {at.x + 3 * r, at.y + 3 * r}, IM_COL32_WHITE);
            } else if (handle.kind == Handle::Kind::Turn) {
                canvas.AddCircleFilled(at, 7 * r, Edge);
                canvas.AddCircle(at, 4.5F * r, IM_COL32(255, 220, 60, 255), 0, 2);
            } else {
                const ImVec2 on(handle.axes.x * 7 * r, handle.axes.y * -7 * r);
                const ImVec2 points[] = {{at.x + on.x, at.y + on.y},
                                         {at.x - on.x - on.y, at.y - on.y + on.x},
                                         {at.x - on.x + on.y, at.y - on.y - on.x}};
                canvas.AddConvexPolyFilled(
                    points, 3, handle.axes.x != 0 ? IM_COL32(235, 70, 70, 255) : IM_COL32(70, 210, 90, 255));
                canvas.AddTriangle(points[0], points[1], points[2], Edge);
            }
        }
    }

    ViewPose pose;
    Bounds bounds; ///< In the space of `pose`.
    ViewPoint pivot;
    std::optional<ViewPoint> size; ///< Of the one entity, if it can be resized.
    bool turns = false;
};

} // namespace troupe::imgui_detail
