#pragma once

#include "../copies.hpp"

#include "../../reflect/detail/copier.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../reflect/stable_id.hpp"
#include "cut_record.hpp"
#include "stored_links.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

inline CopyReport CopyTrees(Scene& from, std::span<const EntityId> roots, Scene& to, const TypeCatalog& catalog,
                            Function<EntityId(EntityId)> standIn = {}, std::span<const EntityId> formerIds = {}) {
    Copier copier(from, WithDescendants(from, roots), to, catalog);
    copier.byFields = true;
    copier.standIn = std::move(standIn);
    copier.formerIds = formerIds;
    return copier.Copy(false);
}

/// Misuse unless they are all of this scene.
inline std::vector<EntityId> IdsIn(const Scene& scene, std::span<const Entity> entities) {
    std::vector<EntityId> ids;
    ids.reserve(entities.size());
    for (const Entity entity : entities) {
        ids.push_back(scene.GetEntity(entity));
    }
    return ids;
}

} // namespace detail

namespace edit_tools {

TROUPE_DETAIL_ONCE std::vector<Entity> ListTopmost(std::span<const Entity> entities) {
    enum class Mark { Given, Listed, Covered, Clear };
    std::unordered_map<std::uint64_t, Mark> marks; // also of each ancestor, so that none is climbed twice
    for (const Entity entity : entities) {
        marks[entity.GetId().ToInteger()] = Mark::Given;
    }
    std::vector<Entity> topmost;
    std::vector<std::uint64_t> climbed;
    for (const Entity entity : entities) {
        Entity above = entity ? entity.GetParent() : Entity();
        for (climbed.clear(); above && !marks.contains(above.GetId().ToInteger()); above = above.GetParent()) {
            climbed.push_back(above.GetId().ToInteger());
        }
        const bool isCovered = above && marks[above.GetId().ToInteger()] != Mark::Clear;
        for (const std::uint64_t id : climbed) {
            marks[id] = isCovered ? Mark::Covered : Mark::Clear;
        }
        if (entity && !isCovered && std::exchange(marks[entity.GetId().ToInteger()], Mark::Listed) == Mark::Given) {
            topmost.push_back(entity);
        }
    }
    return topmost;
}

TROUPE_DETAIL_ONCE std::vector<Entity> ListDoomed(std::span<const Entity> entities) {
    std::vector<Entity> doomed;
    std::unordered_set<std::uint64_t> met;
    for (std::vector<Entity> waiting(entities.rbegin(), entities.rend()); !waiting.empty();) {
        const Entity entity = waiting.back();
        waiting.pop_back();
        if (!entity || !met.insert(entity.GetId().ToInteger()).second) {
            continue;
        }
        doomed.push_back(entity);
        entity.EachChild([&](Entity child) { waiting.push_back(child); });
        const Scene& scene = entity.GetScene();
        detail::ForEachLinkTable(scene, entity, [&](const detail::LinkTable& table) {
            if (table.type.diesWithTarget) {
                table.Each(detail::LinkTable::To, entity.GetId().GetIndex(),
                           [&](std::uint32_t link) { waiting.push_back(scene.FindEntityByIndex(table.Source(link))); });
            }
        });
    }
    return doomed;
}

TROUPE_DETAIL_ONCE CopyReport Duplicate(std::span<const Entity> entities, const TypeCatalog& catalog) {
    const std::vector<Entity> roots = ListTopmost(entities);
    if (roots.empty()) {
        return {};
    }
    Scene& scene = roots.front().GetScene();
    return detail::CopyTrees(scene, detail::IdsIn(scene, roots), scene, catalog);
}

TROUPE_DETAIL_ONCE CopyReport CopyLevel(Scene& from, Scene& to, const TypeCatalog& catalog) {
    return detail::CopyWholeScene(from, to, catalog, true);
}

TROUPE_DETAIL_ONCE CopyReport RemakeLevel(Scene& from, Scene& to, const TypeCatalog& catalog) {
    const std::vector<EntityId> originals = detail::ListNamedEntities(from);
    (void)detail::ListNamedEntities(to);
    std::vector<EntityId> formerIds;
    formerIds.reserve(originals.size());
    for (const EntityId id : originals) {
        formerIds.push_back(FindByStableId(to, GetStableId(from.GetEntity(id))));
    }
    to.Clear();
    catalog.RemoveLevelResources(to);
    detail::InstanceTable::ForgetDead(to);
    detail::WorldOf(to.GetRegistry()).entities.SealFree(); // or a new entity might take a slot that is wanted later
    detail::Copier copier(from, originals, to, catalog);
    copier.byFields = true;
    copier.formerIds = formerIds;
    return copier.Copy(true);
}

TROUPE_DETAIL_ONCE CopyReport Clipboard::Copy(std::span<const Entity> entities) {
    const std::vector<Entity> roots = ListTopmost(entities);
    if (roots.empty()) {
        return {};
    }
    Scene& from = roots.front().GetScene();
    auto scene = std::make_unique<Scene>();
    std::map<std::uint64_t, std::string> standIns;
    std::map<std::uint64_t, EntityId> met;
    const auto standIn = [&](EntityId outsider) {
        EntityId& made = met[outsider.ToInteger()];
        if (!made && from.GetRegistry().IsAlive(outsider)) {
            made = scene->CreateEntity();
            standIns[made.ToInteger()] = GetStableId(from.GetEntity(outsider));
        }
        return made;
    };
    CopyReport report = detail::CopyTrees(from, detail::IdsIn(from, roots), *scene, catalog_,
                                          detail::Function<EntityId(EntityId)>(standIn));
    roots_ = detail::IdsIn(*scene, std::exchange(report.roots, {}));
    scene_ = std::move(scene);
    standIns_ = std::move(standIns);
    cut_.reset();
    return report;
}

TROUPE_DETAIL_ONCE CopyReport Clipboard::Cut(std::span<const Entity> entities) {
    const std::vector<Entity> roots = ListTopmost(entities);
    CopyReport report = Copy(roots);
    if (roots.empty()) {
        return report;
    }
    Scene& from = roots.front().GetScene();
    std::vector<EntityId> ids = detail::WithDescendants(from, detail::IdsIn(from, roots));
    const std::vector<EntityId> copies = detail::WithDescendants(*scene_, roots_);
    if (copies.size() == ids.size()) { // a constructor may have made more
        for (std::size_t i = 0; i < ids.size(); ++i) {
            detail::IdTable::Of(*scene_).Offer(copies[i], GetStableId(from.GetEntity(ids[i])));
        }
        cut_ = std::make_shared<const detail::CutRecord>(from, std::move(ids), catalog_);
    }
    return report;
}

TROUPE_DETAIL_ONCE CopyReport Clipboard::Paste(Scene& scene) const {
    if (IsEmpty()) {
        return {};
    }
    const auto standIn = [&](EntityId id) {
        const auto found = standIns_.find(id.ToInteger());
        return found != standIns_.end() ? FindByStableId(scene, found->second).GetId() : EntityId();
    };
    const bool areBack = WouldBringBack(scene);
    CopyReport report =
        detail::CopyTrees(*scene_, roots_, scene, catalog_, detail::Function<EntityId(EntityId)>(standIn),
                          areBack ? cut_->GetIds() : std::span<const EntityId>());
    if (areBack) {
        cut_->Reconnect(scene, catalog_);
    }
    return report;
}

TROUPE_DETAIL_ONCE bool Clipboard::WouldBringBack(Scene& scene) const {
    return cut_ != nullptr && cut_->CanReturnTo(scene);
}

} // namespace edit_tools

} // namespace troupe
