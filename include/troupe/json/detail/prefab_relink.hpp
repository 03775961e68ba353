#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/result.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "json_document.hpp"
#include "save_target.hpp"
#include "scene_reader.hpp"
#include "scene_syntax.hpp"
#include "scene_writer.hpp"

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

// An entity that is saved over a prefab that it came from becomes an instance of the new file. Left as it was, it would
// be saved in its level with the changes that the prefab now has too.
namespace troupe::detail {

inline bool ComesFrom(Entity root, SaveTarget& target) {
    bool found = false;
    root.GetScene().GetRegistry().Each([&](const PrefabLink& link) {
        found = found || (Contains(link.Members(), root.GetId()) && target.IsIn(*link.GetPrefab()));
    });
    return found;
}

/// The link to the prefab that `writer` gave as `json`. The prefabs within are those that the entities were made from,
/// so no file is read, and each record has its entity.
inline Result<PrefabLink> LinkToWritten(Scene& scene, std::string_view json, const SceneWriter& writer,
                                        const PartIndex& index, const SaveTarget& target) {
    const auto prefab = std::make_shared<Blueprint>();
    prefab->files.push_back(DisplayPath(target.path));
    std::vector<EntityId> members;
    std::vector<std::shared_ptr<const Blueprint>> within;
    writer.ForEachEntry([&](EntityId id, const PrefabLink* link) {
        if (link == nullptr) {
            members.push_back(id);
            return;
        }
        prefab->NoteFilesOf(*within.emplace_back(link->GetPrefab()));
        for (const EntityId member : link->Members()) {
            members.push_back(writer.Saved(member));
        }
    });
    Findings findings;
    findings.file = prefab->files.front();
    DataValue document = ReadDocument(json, SceneFormat, findings);
    std::size_t next = 0;
    const auto find = [&](const DataValue& /*path*/, const Place& /*place*/) { return within[next++]; };
    if (findings.error ||
        !SceneReader(*prefab, index, true, SceneReader::PrefabFinder(find), findings).Read(document)) {
        return *findings.error;
    }
    prefab->Measure();
    return PrefabLink(scene, prefab, members);
}

/// Instances stay either apart or one wholly within another, so that a level has each entity once.
inline void Relink(Entity root, PrefabLink fresh, SaveTarget& target) {
    Registry& registry = root.GetScene().GetRegistry();
    const EntityId rootId = root;
    const EntitySet saved(WithDescendants(root.GetScene(), {&rootId, 1}));
    DataValue::Object orphans;
    registry.Each([&](EntityId id, PrefabLink& link) {
        const bool isWithin = saved.Find(id) != Absent;
        if (id == rootId) {
            if (target.IsIn(*link.GetPrefab())) { // otherwise the new file has them
                orphans = link.GetOrphans();
            }
        } else if (isWithin && target.IsIn(*link.GetPrefab())) { // it was written unpacked
            registry.Remove<PrefabLink>(id);
        } else {
            for (EntityId& member : link.Members()) {
                member = member != rootId && (saved.Find(member) != Absent) == isWithin ? member : EntityId();
            }
        }
    });
    std::erase_if(orphans, [&fresh](const DataMember& orphan) {
        return Contains(fresh.GetPrefab()->records, orphan.key, &Blueprint::Record::id);
    });
    fresh.SetOrphans(std::move(orphans));
    root.AddOrReplaceComponent<PrefabLink>(std::move(fresh));
}

} // namespace troupe::detail
