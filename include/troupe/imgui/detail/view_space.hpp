#pragma once

#include "../../edit_tools.hpp"
#include "../view_adapter.hpp"
#include "tree_walk.hpp"
#include "view_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// A game's entities in the world's coordinates, as its adapter shows them.
class ViewSpace {
public:
    explicit ViewSpace(ViewAdapter given) : adapter(std::move(given)) {}

    /// Its transform, in radians.
    [[nodiscard]] std::optional<ViewPose> OwnPose(Entity entity) const {
        std::optional<ViewPose> pose = adapter.getPose(entity);
        if (pose) {
            pose->angle = static_cast<float>(pose->angle / AngleUnits());
        }
        return pose;
    }

    /// The space that the children of `parent` are in, which may be null.
    [[nodiscard]] ViewPose SpaceUnder(Entity parent) const {
        ViewPose space;
        for (; parent && adapter.isRelative; parent = parent.GetParent()) {
            const std::optional<ViewPose> pose = OwnPose(parent);
            space = pose ? Outward(*pose, space) : space;
        }
        return space;
    }

    /// Nothing if it has no transform, or one that is absurd.
    [[nodiscard]] std::optional<ViewPose> PoseOf(Entity entity) const {
        const std::optional<ViewPose> own = entity ? OwnPose(entity) : std::nullopt;
        const ViewPose pose = own ? Outward(SpaceUnder(entity.GetParent()), *own) : ViewPose();
        return own && std::abs(pose.x) + std::abs(pose.y) + std::abs(pose.angle) < 1e12F ? std::optional(pose)
                                                                                         : std::nullopt;
    }

    /// Its descendants go with it. It changes only what `Affected` lists.
    void Place(Entity entity, const ViewPose& pose) const {
        if (const std::optional<ViewPose> old = OwnPose(entity); old && !adapter.isRelative) {
            entity.EachDescendant([&](Entity below) {
                if (const std::optional<ViewPose> own = OwnPose(below)) {
                    Write(below, Outward(pose, Inward(*old, *own)));
                }
            });
        }
        Write(entity, Inward(SpaceUnder(entity.GetParent()), pose));
    }

    [[nodiscard]] std::vector<Entity> Affected(std::vector<Entity> entities) const {
        for (const Entity entity : adapter.isRelative ? std::vector<Entity>() : entities) {
            entity.EachDescendant([&entities](Entity below) { entities.push_back(below); });
        }
        return entities;
    }

    /// What must be placed to move these: the topmost that have a transform, among them and their descendants.
    [[nodiscard]] std::vector<Entity> Movable(std::span<const Entity> entities) const {
        std::vector<Entity> found;
        WalkTrees(edit_tools::ListTopmost(entities), [&](Entity entity, int /*depth*/) {
            if (PoseOf(entity)) {
                found.push_back(entity);
            }
            return !OwnPose(entity);
        });
        return found;
    }

    [[nodiscard]] std::vector<ViewLine> LinesOf(Entity entity) const {
        return adapter.getLines ? adapter.getLines(entity) : std::vector<ViewLine>();
    }

    /// In the world: its shape, or else its first closed line. It is empty if there is neither.
    [[nodiscard]] std::vector<ViewPoint> ShapeOf(Entity entity, const ViewPose& pose) const {
        std::vector<ViewPoint> shape = adapter.getShape ? adapter.getShape(entity) : std::vector<ViewPoint>();
        for (ViewPoint& corner : shape) {
            corner = Outward(pose, corner);
        }
        for (ViewLine& line : shape.empty() ? LinesOf(entity) : std::vector<ViewLine>()) {
            shape = shape.empty() && line.closed ? std::move(line.points) : shape;
        }
        return shape;
    }

    /// Of these entities and their descendants, in the world or another space.
    [[nodiscard]] Bounds Extent(std::span<const Entity> entities, const ViewPose& space = {}) const {
        Bounds bounds;
        WalkTrees(edit_tools::ListTopmost(entities), [&](Entity entity, int /*depth*/) {
            if (const std::optional<ViewPose> pose = PoseOf(entity)) {
                const std::vector<ViewPoint> shape = ShapeOf(entity, *pose);
                for (const ViewPoint corner : shape.empty() ? std::vector{OriginOf(*pose)} : shape) {
                    bounds.Add(Inward(space, corner));
                }
            }
            return true;
        });
        return bounds;
    }

    const ViewAdapter adapter;

private:
    [[nodiscard]] double AngleUnits() const noexcept { return adapter.inDegrees ? 180 / std::numbers::pi : 1; }

    /// Going through the world's coordinates leaves noise in the last digits, which would show in the level's file. A
    /// parent with no size would take the entity's own.
    void Write(Entity entity, const ViewPose& pose) const {
        const ViewPose old = adapter.getPose(entity).value_or(ViewPose());
        const auto tidy = [](float value, float was, double step) {
            return std::abs(value - was) < (std::max)(5e-5F, std::abs(was) * 1e-6F) ? was : Snapped(value, step);
        };
        const auto scale = [&tidy](float value, float was) { return value != 0 ? tidy(value, was, 0) : was; };
        adapter.setPose(entity,
                        {tidy(pose.x, old.x, 1e-4),
                         tidy(pose.y, old.y, 1e-4),
                         tidy(static_cast<float>(pose.angle * AngleUnits()), old.angle, adapter.inDegrees ? 1e-3 : 0),
                         {scale(pose.scale.x, old.scale.x), scale(pose.scale.y, old.scale.y)}});
    }
};

} // namespace troupe::imgui_detail
