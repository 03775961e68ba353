#pragma once

#include "../../edit_tools.hpp"
#include "../scene_editor.hpp"
#include "view_space.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// A circle around each entity, and the list of those in sight. Both are kept from frame to frame, so that a frame
/// costs what can be seen.
class ViewIndex {
public:
    explicit ViewIndex(const ViewSpace& space) noexcept : space_(space) {}

    /// For another scene.
    void Clear() {
        items_.clear();
        visible.clear();
        treeVersion_.reset();
    }

    void NoteChange(Scene& scene, const SceneEditor::ChangedEvent& event) {
        treeVersion_ =
            treeVersion_ == event.treeVersion ? std::optional(edit_tools::GetTreeVersion(scene)) : std::nullopt;
        std::vector<Entity> changed;
        for (const EntityId id : event.entities) {
            changed.push_back(scene.GetEntity(id));
        }
        WalkTrees(edit_tools::ListTopmost(changed),
                  [this](Entity entity, int /*depth*/) { return Measure(entity), true; });
        isStale_ = true;
    }

    /// A few entities are measured again in each frame, in case they were changed without the editor.
    void Update(Scene& scene, bool isPlaying, const Bounds& sight) {
        constexpr std::size_t ChecksInFrame = 16;
        if (const std::uint64_t version = edit_tools::GetTreeVersion(scene);
            std::exchange(treeVersion_, version) != version || isPlaying) {
            scene.Each([this](Entity entity) { Track(entity); });
            isStale_ = true;
        }
        for (std::size_t i = 0; i < (std::min)(ChecksInFrame, items_.size()); ++i) {
            next_ = (next_ + 1) % items_.size();
            if (const Entity entity = scene.GetEntity(items_[next_].id)) {
                const Item old = items_[next_];
                Measure(entity);
                isStale_ = isStale_ || old.Key() != items_[next_].Key();
            }
        }
        if (std::exchange(isStale_, false) || !Covers(sight)) {
            ListVisible(scene, sight_ = sight);
        }
        poses.clear();
        std::erase_if(visible, [this](Entity entity) {
            const std::optional<ViewPose> pose = space_.PoseOf(entity);
            return pose ? (poses.push_back(*pose), false) : true;
        });
    }

    /// Whether nothing has been edited since `Update`, and the camera has stayed.
    [[nodiscard]] bool IsCurrent(Scene& scene, const Bounds& sight) const {
        return !isStale_ && treeVersion_ == edit_tools::GetTreeVersion(scene) && Covers(sight);
    }

    [[nodiscard]] float LayerOf(Entity entity) const noexcept { return items_[entity.GetId().GetIndex()].layer; }

    std::vector<Entity> visible; ///< From the back.
    std::vector<ViewPose> poses;

private:
    struct Item {
        [[nodiscard]] std::tuple<float, float, float, float> Key() const { return {at.x, at.y, radius, layer}; }

        EntityId id;
        ViewPoint at{};
        float radius = -1; ///< Negative if it has no pose.
        float layer = 0;
    };

    [[nodiscard]] bool Covers(const Bounds& sight) const {
        return Distance(sight.low, sight_.low) + Distance(sight.high, sight_.high) == 0;
    }

    Item& ItemOf(Entity entity) {
        items_.resize((std::max)(items_.size(), std::size_t{entity.GetId().GetIndex()} + 1));
        return items_[entity.GetId().GetIndex()];
    }

    void Measure(Entity entity) {
        Item& item = ItemOf(entity) = {entity};
        if (const std::optional<ViewPose> pose = space_.PoseOf(entity)) {
            const float layer = space_.adapter.getLayer ? space_.adapter.getLayer(entity) : 0;
            item = {entity, OriginOf(*pose), 0, std::isnan(layer) ? 0 : layer};
            std::vector<ViewLine> lines = space_.LinesOf(entity);
            lines.push_back({space_.ShapeOf(entity, *pose)});
            for (const ViewLine& line : lines) {
                for (const ViewPoint point : line.points) {
                    item.radius = (std::max)(item.radius, Distance(point, item.at));
                }
            }
        }
    }

    /// Quicker than measuring, for one that has only moved.
    void Track(Entity entity) {
        Item& item = ItemOf(entity);
        const std::optional<ViewPose> pose = space_.PoseOf(entity);
        if (item.id != entity.GetId() || pose.has_value() != (item.radius >= 0)) {
            Measure(entity);
        } else if (pose) {
            item.at = OriginOf(*pose);
        }
    }

    void ListVisible(const Scene& scene, const Bounds& sight) {
        visible.clear();
        for (const Item& item : items_) {
            if (sight.Reaches(item.at, item.radius) && item.radius >= 0 && scene.GetEntity(item.id).IsEnabled()) {
                visible.push_back(scene.GetEntity(item.id));
            }
        }
        std::ranges::sort(visible, {},
                          [this](Entity entity) { return std::pair(LayerOf(entity), entity.GetId().GetIndex()); });
    }

    const ViewSpace& space_;
    std::vector<Item> items_; ///< By entity index.
    std::optional<std::uint64_t> treeVersion_;
    Bounds sight_;
    std::size_t next_ = 0;
    bool isStale_ = true;
};

} // namespace troupe::imgui_detail
