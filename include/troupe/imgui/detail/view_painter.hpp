#pragma once

#include "../scene_editor.hpp"
#include "entity_menu.hpp"
#include "view_handles.hpp"
#include "view_picking.hpp"
#include "view_space.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::imgui_detail {

/// What the view draws over the game's picture.
class ViewPainter {
public:
    ViewPainter(SceneEditor& editor, const ViewSpace& space, const ViewFrame& frame) noexcept
        : editor_(editor), space_(space), frame_(frame) {}

    /// Its lines are a power of two of steps apart, and never crowd.
    void DrawGrid(float step) {
        double spacing = step;
        while (spacing > 0 && spacing * frame_.GetScale() < 12) {
            spacing *= 2;
        }
        const Bounds sight = SightOf(frame_);
        const auto lines = [&](float from, float to, const auto& draw) {
            const double first = std::ceil(from / spacing);
            for (int i = 0; spacing > 0 && i < 1000 && (first + i) * spacing <= to; ++i) {
                const int alpha = first + i == 0 ? 110 : std::fmod(first + i, 4) == 0 ? 44 : 18;
                draw(static_cast<float>((first + i) * spacing), IM_COL32(255, 255, 255, static_cast<ImU32>(alpha)));
            }
        };
        lines(sight.low.x, sight.high.x, [this](float x, ImU32 ink) {
            const float at = std::round(frame_.ToPixel({x, 0}).x);
            canvas_.AddRectFilled({at, frame_.low.y}, {at + 1, frame_.high.y}, ink);
        });
        lines(sight.low.y, sight.high.y, [this](float y, ImU32 ink) {
            const float at = std::round(frame_.ToPixel({0, y}).y);
            canvas_.AddRectFilled({frame_.low.x, at}, {frame_.high.x, at + 1}, ink);
        });
    }

    void DrawEntities(bool showsLines) {
        for (std::size_t i = 0; i < frame_.visible.size() && HasRoom(LinesRoom); ++i) {
            for (const ViewLine& line : showsLines ? space_.LinesOf(frame_.visible[i]) : std::vector<ViewLine>()) {
                DrawLine(line, 1);
            }
        }
        for (std::size_t i = 0; i < frame_.visible.size() && HasRoom(WholeRoom); ++i) {
            DrawEntity(frame_.visible[i], frame_.poses[i]);
        }
    }

private:
    // ImGui's indices have 16 bits, so a window has only so many vertices.
    static constexpr int LinesRoom = 30'000;
    static constexpr int WholeRoom = 55'000;

    [[nodiscard]] bool HasRoom(int room) const noexcept { return canvas_.VtxBuffer.Size < room; }

    /// By segments, since ImGui's versions order the arguments of a whole line differently.
    void DrawLine(const ViewLine& line, float thickness) {
        const std::vector<ViewPoint>& points = line.points;
        for (std::size_t i = 1; i < points.size() + (line.closed ? 1 : 0) && HasRoom(WholeRoom); ++i) {
            canvas_.AddLine(ToScreen(frame_, points[i - 1]), ToScreen(frame_, points[i % points.size()]), line.colour,
                            thickness);
        }
    }

    void DrawEntity(Entity entity, const ViewPose& pose) {
        const bool isSelected = SelectedAround(editor_, entity).IsAlive();
        const std::vector<ViewPoint> shape = space_.ShapeOf(entity, pose);
        const ImVec2 at = ToScreen(frame_, OriginOf(pose));
        const ImU32 ink = isSelected ? SelectionInk : IM_COL32(200, 205, 215, 255);
        if (shape.empty() && (isSelected || (HasMarker(entity) && !editor_.IsPlaying()))) {
            canvas_.AddCircleFilled(at, MarkerSize, IM_COL32(20, 20, 30, 200), 4);
            canvas_.AddCircle(at, MarkerSize, ink, 4);
        } else if (isSelected || !space_.adapter.draw) {
            DrawLine({shape, true, ink}, isSelected ? 2 : 1);
        }
        if (!TroubleOf(editor_, entity).empty()) {
            const ImVec2 badge(at.x, at.y - 2 * ImGui::GetFontSize());
            canvas_.AddCircleFilled(badge, 0.65F * ImGui::GetFontSize(), IM_COL32(210, 40, 30, 255));
            canvas_.AddText({badge.x - ImGui::CalcTextSize("!").x / 2, badge.y - ImGui::GetFontSize() / 2},
                            IM_COL32_WHITE, "!");
        }
    }

    SceneEditor& editor_;
    const ViewSpace& space_;
    const ViewFrame& frame_;
    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
};

} // namespace troupe::imgui_detail
