#pragma once

#include "../../edit_tools.hpp"
#include "../view_adapter.hpp"
#include "tree_walk.hpp"
#include "view_geometry.hpp"

#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// A game's entities in the world's coordinates, as its adapter shows them.
class ViewSpace {
public:
    explicit ViewSpace(ViewAdapter given) : adapter(std::move(given)) {}

    /// The space that the children of `parent` are in, which may be null.
    [[nodiscard]] ViewPose SpaceUnder(Entity parent) const {
        ViewPose space;
        for (; parent && adapter.isRelative; parent = parent.GetParent()) {
            const std::optional<ViewPose> pose = adapter.getPose(parent);
            space = pose ? Outward(*pose, space) : space;
        }
        return space;
    }

    /// Nothing if it has no transform, or one that is absurd.
    [[nodiscard]] std::optional<ViewPose> PoseOf(Entity entity) const {
        const std::optional<ViewPose> own = entity ? adapter.getPose(entity) : std::nullopt;
        const ViewPose pose = own ? Outward(SpaceUnder(entity.GetParent()), *own) : ViewPose();
        return own && std::abs(pose.x) + std::abs(pose.y) + std::abs(pose.angle) < 1e12F ? std::optional(pose)
                                                                                         : std::nullopt;
    }

    /// Its descendants go with it. It changes only what `Affected` lists.
    void Place(Entity entity, const ViewPose& pose) const {
        if (const std::optional<ViewPose> old = adapter.getPose(entity); old && !adapter.isRelative) {
            entity.EachDescendant([&](Entity below) {
                if (const std::optional<ViewPose> own = adapter.getPose(below)) {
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
            return adapter.getPose(entity) ? (PoseOf(entity) ? found.push_back(entity) : void(), false) : true;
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

    /// Of these entities and their descendants.
    [[nodiscard]] Bounds Extent(std::span<const Entity> entities) const {
        Bounds bounds;
        WalkTrees(edit_tools::ListTopmost(entities), [&](Entity entity, int /*depth*/) {
            if (const std::optional<ViewPose> pose = PoseOf(entity)) {
                const std::vector<ViewPoint> shape = ShapeOf(entity, *pose);
                for (const ViewPoint corner : shape.empty() ? std::vector{OriginOf(*pose)} : shape) {
                    bounds.Add(corner);
                }
            }
            return true;
        });
        return bounds;
    }

    const ViewAdapter adapter;

private:
    /// Going through the world's coordinates leaves noise in the last digits, which would show in the level's file.
    void Write(Entity entity, const ViewPose& pose) const {
        const ViewPose old = adapter.getPose(entity).value_or(ViewPose());
        const auto tidy = [](float value, float was, double step) {
            return std::abs(value - was) < 5e-5F ? was : Snapped(value, step);
        };
        adapter.setPose(entity, {tidy(pose.x, old.x, 1e-4),
                                 tidy(pose.y, old.y, 1e-4),
                                 tidy(pose.angle, old.angle, 0),
                                 {tidy(pose.scale.x, old.scale.x, 0), tidy(pose.scale.y, old.scale.y, 0)}});
    }
};

} // namespace troupe::imgui_detail
