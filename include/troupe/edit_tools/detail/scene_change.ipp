#pragma once

#include "../scene_change.hpp"

#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../copies.hpp"
#include "stored_entity.hpp"
#include "stored_resources.hpp"
#include "transition.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace troupe::edit_tools {

struct SceneChange::State {
    using Entry = detail::ChangedEntities::Entry;
    static constexpr auto Before = detail::ChangedEntities::Before;
    static constexpr auto After = detail::ChangedEntities::After;

    [[nodiscard]] std::vector<EntityId> ListLiving() const {
        return detail::WithDescendants(scene, detail::IdTable::Of(scene).Roots());
    }

    /// An entity that has been made is stored only when it is undone.
    void StoreAfter(Entry& entry) const {
        const Entity entity = scene.GetEntity(entry.id);
        entry.on[After] =
            entity && entry.on[Before].exists ? detail::StoredEntity(entity, index) : detail::StoredEntity();
        entry.on[After].exists = entity.IsAlive();
        if (!entity) {
            detail::InstanceTable::Of(scene).Remove(entry.id);
        }
    }

    /// An entity may have moved along with its neighbour. So if one child has moved, all that are watched count as
    /// moved.
    void KeepChanged() {
        std::unordered_set<std::uint64_t> stirred;
        for (const Entry& entry : changed.entries) {
            if (!entry.on[Before].HasSamePlace(entry.on[After])) {
                stirred.insert({entry.on[Before].parent.ToInteger(), entry.on[After].parent.ToInteger()});
            }
        }
        stirred.erase(EntityId().ToInteger());
        detail::ChangedEntities kept;
        kept.isEverything = changed.isEverything;
        for (Entry& entry : changed.entries) {
            auto& [before, after] = entry.on;
            entry.isMoved = !before.HasSamePlace(after) || stirred.contains(before.parent.ToInteger());
            const bool isAltered = entry.isWhole || !before.HasSameContents(after);
            for (detail::StoredEntity& side : entry.on) {
                if (!isAltered) {
                    side.parts = {};
                    side.links = std::vector<detail::StoredLink>();
                }
            }
            if (isAltered || entry.isMoved) {
                kept.Assure(entry.id) = std::move(entry);
            }
        }
        changed = std::move(kept);
    }

    bool Run(detail::ChangedEntities::Side to) {
        detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("Undo or Redo");
        const bool isComplete = detail::Transition(scene, index, changed, to).Run();
        if (resources[to] && resources[1 - to]) {
            resources[to]->Restore(scene, *resources[1 - to], catalog);
        }
        return isComplete;
    }

    Scene& scene;
    const TypeCatalog& catalog;
    const detail::PartIndex& index = detail::IndexOf(catalog);
    detail::ChangedEntities changed{};
    std::optional<detail::StoredResources> resources[2]{};
};

TROUPE_DETAIL_ONCE SceneChange::SceneChange(Scene& scene, const TypeCatalog& catalog)
    : state_(new State{scene, catalog}) {
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("SceneChange");
    detail::IdTable::Of(scene).ListRoots(); // so that storing one does not put it before the others
}

TROUPE_DETAIL_ONCE SceneChange::~SceneChange() = default;

TROUPE_DETAIL_ONCE void SceneChange::Watch(Entity entity, bool wholly) {
    if (state_->scene.GetEntity(entity)) {
        State::Entry& entry = state_->changed.Assure(entity);
        entry.isWhole = entry.isWhole || wholly;
        if (!entry.on[State::Before].exists) {
            entry.on[State::Before] = detail::StoredEntity(entity, state_->index);
        }
    }
}

TROUPE_DETAIL_ONCE void SceneChange::WatchDeletion(Entity entity) {
    for (const Entity doomed : ListDoomed({&entity, 1})) {
        Watch(doomed);
    }
}

TROUPE_DETAIL_ONCE void SceneChange::WatchResources() {
    state_->resources[State::Before].emplace(state_->scene, state_->catalog);
}

TROUPE_DETAIL_ONCE void SceneChange::WatchEverything() {
    for (const EntityId id : detail::ListNamedEntities(state_->scene)) {
        Watch(state_->scene.GetEntity(id));
    }
    WatchResources();
    state_->changed.isEverything = true;
}

TROUPE_DETAIL_ONCE void SceneChange::NoteMade(Entity root) {
    if (const EntityId top = state_->scene.GetEntity(root); root) {
        for (const EntityId id : detail::WithDescendants(state_->scene, {&top, 1})) {
            state_->changed.Assure(id);
        }
    }
}

TROUPE_DETAIL_ONCE bool SceneChange::Finish() {
    State& state = *state_;
    for (const EntityId id : state.changed.isEverything ? state.ListLiving() : std::vector<EntityId>()) {
        state.changed.Assure(id);
    }
    detail::IdTable::Of(state.scene).ListRoots();
    detail::IdTable::Of(state.scene).NameMembers(ListEntities());
    for (State::Entry& entry : state.changed.entries) {
        state.StoreAfter(entry);
    }
    state.KeepChanged();
    if (state.changed.isEverything) {
        detail::InstanceTable::ForgetDead(state.scene);
    }
    auto& [before, after] = state.resources;
    if (before && *before == after.emplace(state.scene, state.catalog)) {
        before = after = std::nullopt;
    }
    detail::WorldOf(state.scene.GetRegistry()).entities.SealFree();
    return before || !state.changed.entries.empty();
}

TROUPE_DETAIL_ONCE bool SceneChange::Absorb(SceneChange& later) {
    if (std::ranges::any_of(state_->changed.entries, &State::Entry::isMoved) ||
        std::ranges::any_of(later.state_->changed.entries, &State::Entry::isMoved)) {
        return false;
    }
    for (State::Entry& entry : std::exchange(later.state_->changed, {}).entries) {
        if (State::Entry* const own = state_->changed.Find(entry.id)) {
            own->on[State::After] = std::move(entry.on[State::After]);
            own->isWhole = own->isWhole || entry.isWhole;
        } else {
            state_->changed.Assure(entry.id) = std::move(entry);
        }
    }
    if (auto& [before, after] = later.state_->resources; before) {
        state_->resources[State::After] = std::move(after);
        if (!state_->resources[State::Before]) {
            state_->resources[State::Before] = std::move(before);
        }
    }
    return true;
}

TROUPE_DETAIL_ONCE bool SceneChange::Undo() {
    return state_->Run(State::Before);
}

TROUPE_DETAIL_ONCE bool SceneChange::Redo() {
    return state_->Run(State::After);
}

TROUPE_DETAIL_ONCE std::vector<EntityId> SceneChange::ListEntities() const {
    std::vector<EntityId> ids;
    ids.reserve(state_->changed.entries.size());
    for (const State::Entry& entry : state_->changed.entries) {
        ids.push_back(entry.id);
    }
    return ids;
}

TROUPE_DETAIL_ONCE std::vector<std::string> SceneChange::ListLost() const {
    std::vector<std::string> lost;
    for (const State::Entry& entry : state_->changed.entries) {
        for (const std::string& type : entry.on[State::Before].lost) {
            if (!entry.on[State::After].exists && !detail::Contains(lost, type)) {
                lost.push_back(type);
            }
        }
    }
    return lost;
}

} // namespace troupe::edit_tools
