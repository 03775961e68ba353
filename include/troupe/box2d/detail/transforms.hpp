#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "adapter.hpp"
#include "geometry.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Where the transforms of an entity and its ancestors put it.
struct Site {
    std::optional<PhysicsPose> pose; ///< In the world, or on `owner`. Empty if the entity has no transform.
    Entity owner;                    ///< The ancestor whose body it is part of, if any.
    std::size_t depth = 0;           ///< How many ancestors it has, up to one more than `Transforms::Deepest`.
    bool isNested = false;           ///< An ancestor has a `RigidBody`.
};

/// Reads and writes the game's transforms as poses in the world. An ancestor that has no transform moves nothing.
class Transforms {
public:
    static constexpr std::size_t Deepest = 64; ///< It bounds the work for each entity.

    Transforms(Adapter adapter, bool followHierarchy) : adapter_(std::move(adapter)), follows_(followHierarchy) {}

    /// Null if physics takes no notice of parents.
    [[nodiscard]] Entity ParentOf(Entity entity) const { return follows_ ? entity.GetParent() : Entity(); }
    [[nodiscard]] bool FollowsHierarchy() const noexcept { return follows_; }

    [[nodiscard]] std::optional<PhysicsPose> ReadOwn(Entity entity) const { return adapter_.read(entity); }

    [[nodiscard]] Site Locate(Entity entity) const {
        Site site{ReadOwn(entity), {}};
        const bool mayJoin = !entity.HasComponent<RigidBody>();
        for (Entity above = ParentOf(entity); above && site.depth <= Deepest; above = above.GetParent()) {
            ++site.depth;
            site.isNested = site.isNested || above.HasComponent<RigidBody>();
            site.owner = site.owner || !site.isNested || !mayJoin ? site.owner : above;
            if (site.pose && !site.owner) {
                site.pose = Under(above, *site.pose);
            }
        }
        return site;
    }

    [[nodiscard]] std::optional<PhysicsPose> Read(Entity entity) const {
        const std::optional<PhysicsPose> own = ReadOwn(entity);
        return own ? std::optional(InWorld(ParentOf(entity), *own)) : std::nullopt;
    }

    /// For an entity that has a transform, which may round. Sets `own` to what that then says, and returns what `Read`
    /// would.
    [[nodiscard]] PhysicsPose Write(Entity entity, const PhysicsPose& pose, PhysicsPose& own) const {
        const Entity parent = ParentOf(entity);
        own = parent ? RelativeTo(InWorld(parent, {}), pose) : pose;
        adapter_.write(entity, own);
        return parent ? InWorld(parent, own) : own;
    }

    /// Adds to `changed` those whose transforms or parents differ.
    void Compare(const Scene& scene, Adapter::Placings placings, std::vector<EntityId>& changed) const {
        adapter_.compare(scene.GetRegistry(), placings, changed);
        for (const auto& [id, place, placing] : follows_ ? placings : Adapter::Placings()) {
            if (const Entity entity = scene.GetEntity(id); !entity || entity.GetParent().GetId() != placing.parent) {
                changed.push_back(id);
            }
        }
    }

    /// Carries a pose that is relative to `from` up to `until`, or to the world.
    [[nodiscard]] PhysicsPose InWorld(Entity from, PhysicsPose pose, Entity until = {}) const {
        for (; from && from != until; from = from.GetParent()) {
            pose = Under(from, pose);
        }
        return pose;
    }

private:
    [[nodiscard]] PhysicsPose Under(Entity parent, const PhysicsPose& pose) const {
        const std::optional<PhysicsPose> outer = ReadOwn(parent);
        return outer ? Combine(*outer, pose) : pose;
    }

    Adapter adapter_;
    bool follows_;
};

} // namespace troupe::box2d_detail
