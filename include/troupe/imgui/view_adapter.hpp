#pragma once

/// @file
/// `ViewAdapter`, which shows a `ViewPanel` a game's transforms and picture. Include `<troupe/level_editor.hpp>`.

#include "../scene.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace troupe {

/// A point or a size, in the game's units or in pixels.
struct ViewPoint {
    float x = 0; ///< To the right.
    float y = 0; ///< Up or down: see `ViewAdapter::yUp`. In pixels it is down.
};

/// Where an entity is.
struct ViewPose {
    float x = 0;              ///< Its origin.
    float y = 0;              ///< Its origin.
    float angle = 0;          ///< In radians, from the x axis towards the y axis.
    ViewPoint scale = {1, 1}; ///< What its shape and its children's poses are multiplied by.
};

/// What the view looks at.
struct ViewCamera {
    ViewPoint centre{}; ///< The point of the world in the middle of the view.
    float height = 20;  ///< How many of the game's units the view shows from top to bottom.
};

/// A line to draw over the game's picture, such as a collider or a joint.
struct ViewLine {
    std::vector<ViewPoint> points{};    ///< In the world.
    bool closed = false;                ///< Whether the last point joins the first.
    std::uint32_t colour = 0xFFFFFFFFU; ///< As `IM_COL32` makes it.
};

/// One frame of the view, for the game to draw its picture in.
struct ViewFrame {
    /// Returns how many pixels one of the game's units takes.
    [[nodiscard]] float GetScale() const noexcept { return (high.y - low.y) / camera.height; }

    /// Returns the pixel of ImGui's screen at a point of the world.
    [[nodiscard]] ViewPoint ToPixel(ViewPoint world) const noexcept {
        return {(low.x + high.x) / 2 + (world.x - camera.centre.x) * GetScale(),
                (low.y + high.y) / 2 + (world.y - camera.centre.y) * (yUp ? -GetScale() : GetScale())};
    }

    /// Returns the point of the world at a pixel.
    [[nodiscard]] ViewPoint ToWorld(ViewPoint pixel) const noexcept {
        return {camera.centre.x + (pixel.x - (low.x + high.x) / 2) / GetScale(),
                camera.centre.y + (pixel.y - (low.y + high.y) / 2) / (yUp ? -GetScale() : GetScale())};
    }

    ViewCamera camera{};               ///< What to show.
    ViewPoint low{};                   ///< The pixel at the top left.
    ViewPoint high{1, 1};              ///< The pixel at the bottom right.
    bool yUp = true;                   ///< As the adapter has it.
    std::span<const Entity> visible{}; ///< The enabled entities with a pose that may be in sight, from the back.
    std::span<const ViewPose> poses{}; ///< Where each of those is in the world.
};

/// How a `ViewPanel` sees a game. It needs `getPose` and `setPose`, and the rest may be left empty.
///
/// ```cpp
/// ViewAdapter adapter = ViewAdapter::For<Transform>();
/// adapter.draw = [&](Scene& scene, const ViewFrame& frame) { renderer.Draw(scene, frame.camera); };
/// ```
struct ViewAdapter {
    /// Returns an adapter for a component with the members `x` and `y`, and perhaps `angle` in radians.
    template <class Transform>
        requires requires(Transform transform) { transform.x = transform.y = 0.0F; }
    [[nodiscard]] static ViewAdapter For() {
        constexpr bool hasAngle = requires(Transform transform) { transform.angle = 0.0F; };
        ViewAdapter adapter;
        adapter.rotates = hasAngle;
        adapter.getPose = [](Entity entity) -> std::optional<ViewPose> {
            const Transform* const transform = entity.TryGetComponent<const Transform>();
            if (transform == nullptr) {
                return std::nullopt;
            }
            ViewPose pose{static_cast<float>(transform->x), static_cast<float>(transform->y)};
            if constexpr (hasAngle) {
                pose.angle = static_cast<float>(transform->angle);
            }
            return pose;
        };
        adapter.setPose = [](Entity entity, const ViewPose& pose) {
            Transform& transform = entity.GetOrAddComponent<Transform>();
            transform.x = pose.x;
            transform.y = pose.y;
            if constexpr (hasAngle) {
                transform.angle = pose.angle;
            }
        };
        return adapter;
    }

    /// Returns what `Physics::GetOutlinesOf` gave as lines, with a colour for each kind.
    template <class Outline>
    [[nodiscard]] static std::vector<ViewLine> LinesOf(const std::vector<Outline>& outlines) {
        constexpr std::uint32_t colours[] = {0xFF70FF70U, 0xFFC800FFU, 0xFFFF5000U, 0xFF3030FFU};
        std::vector<ViewLine> lines;
        for (const Outline& outline : outlines) {
            lines.push_back({{}, outline.closed, colours[static_cast<unsigned>(outline.kind) % 4]});
            for (const auto& point : outline.points) {
                lines.back().points.push_back({point.x, point.y});
            }
        }
        return lines;
    }

    /// Returns an entity's own transform, or nothing if it has none.
    std::function<std::optional<ViewPose>(Entity)> getPose{};

    /// Sets an entity's own transform, and adds one if it has none. The component must be described, for undo.
    std::function<void(Entity, const ViewPose&)> setPose{};

    /// Returns the corners of what an entity looks like, around its origin and before its pose. Any simple polygon will
    /// do. An entity with none is picked by its closed lines, or else by a marker.
    std::function<std::vector<ViewPoint>(Entity)> getShape{};

    /// Get and set whatever makes an entity's shape larger in proportion, such as a sprite's size or a transform's
    /// scale. An entity with no size has no handles to resize it.
    /// @{
    std::function<std::optional<ViewPoint>(Entity)> getSize{};
    std::function<void(Entity, ViewPoint)> setSize{};
    /// @}

    /// Returns how far in front an entity is drawn. Within a layer, the smaller is picked first.
    std::function<float(Entity)> getLayer{};

    /// Returns an entity's colliders and joints, or any other lines.
    std::function<std::vector<ViewLine>(Entity)> getLines{};

    /// Draws the game's picture: with `ImGui::GetWindowDrawList`, or with its own renderer behind a window that has no
    /// background. If it is empty, the view draws the shapes in grey.
    std::function<void(Scene&, const ViewFrame&)> draw{};

    /// Whether a transform is relative to that of the nearest ancestor with one. If not, the view moves the
    /// descendants.
    bool isRelative = true;

    bool inDegrees = false; ///< Whether `getPose` and `setPose` have the angle in degrees, and not radians.
    bool rotates = true;    ///< Whether a transform has an angle.
    bool yUp = true;        ///< Whether y rises up the screen.
};

} // namespace troupe
