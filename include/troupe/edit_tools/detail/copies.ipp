#pragma once

#include "../copies.hpp"

#include "../../reflect/detail/copier.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/stable_id.hpp"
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
    cutIds_.clear();
    cutLinks_.clear();
    return report;
}

TROUPE_DETAIL_ONCE CopyReport Clipboard::Cut(std::span<const Entity> entities) {
    const std::vector<Entity> roots = ListTopmost(entities);
    CopyReport report = Copy(roots);
    if (roots.empty()) {
        return report;
    }
    Scene& from = roots.front().GetScene();
    cutFrom_ = &from;
    cutIds_ = detail::WithDescendants(from, detail::IdsIn(from, roots));
    const std::vector<EntityId> copies = detail::WithDescendants(*scene_, roots_);
    cutIds_.resize(copies.size() == cutIds_.size() ? copies.size() : 0); // a constructor may have made more
    for (std::size_t i = 0; i < cutIds_.size(); ++i) {
        detail::IdTable::Of(*scene_).Offer(copies[i], GetStableId(from.GetEntity(cutIds_[i])));
    }
    for (const std::string& kind : catalog_.GetNames(TypeDescription::Role::Link)) {
        for (const EntityId id : cutIds_) {
            const Entity target = from.GetEntity(id);
            for (const Entity source : catalog_.GetSources(target, kind)) {
                cutLinks_.push_back({source, target, kind, catalog_.GetLink(source, kind, target).Value()});
            }
        }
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
    const bool areBack = &scene == cutFrom_ && !cutIds_.empty() && !scene.GetEntity(cutIds_.front());
    CopyReport report =
        detail::CopyTrees(*scene_, roots_, scene, catalog_, detail::Function<EntityId(EntityId)>(standIn),
                          areBack ? std::span(cutIds_) : std::span<const EntityId>());
    if (areBack) {
        Relink(scene);
    }
    return report;
}

TROUPE_DETAIL_ONCE void Clipboard::Relink(Scene& scene) const {
    for (const CutLink& link : cutLinks_) {
        const Entity source = scene.GetEntity(link.source);
        const Entity target = scene.GetEntity(link.target);
        const TypeDescription* const type = catalog_.Find(link.kind);
        if (source && target && type != nullptr && !catalog_.GetLink(source, link.kind, target) &&
            (!type->oneTarget || catalog_.GetTargets(source, link.kind).empty())) {
            (void)catalog_.Link(source, link.kind, target, link.fields);
        }
    }
}

} // namespace edit_tools

} // namespace troupe
