#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/result.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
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
    for (const PrefabLink& link : InstanceTable::Touching(root.GetScene(), EntitySet({root.GetId()}))) {
        found = found || target.IsIn(*link.prefab);
    }
    return found;
}

/// The link to the prefab that `writer` gave as `json`. The prefabs within are those that the entities were made from,
/// so no file is read, and each record has its entity.
inline Result<PrefabLink> LinkToWritten(Entity root, std::string_view json, const SceneWriter& writer,
                                        const PartIndex& index, const SaveTarget& target) {
    const auto prefab = std::make_shared<Blueprint>();
    prefab->files.push_back(DisplayPath(target.path));
    prefab->NoteText(json);
    std::vector<EntityId> members;
    std::vector<std::shared_ptr<const Blueprint>> within;
    writer.ForEachEntry([&](EntityId id, const PrefabLink* link) {
        if (link == nullptr) {
            members.push_back(id);
            return;
        }
        prefab->NoteFilesOf(*within.emplace_back(link->prefab));
        for (const EntityId member : link->members) {
            members.push_back(writer.Saved(member));
        }
    });
    Findings findings;
    findings.file = prefab->files.front();
    findings.forgiving = true; // the entities may keep a script that is broken
    DataValue document = ReadDocument(json, SceneFormat, findings, NewestSceneVersion);
    std::size_t next = 0;
    const auto find = [&](const DataValue& /*path*/, const Place& /*place*/) { return within[next++]; };
    if (findings.error ||
        !SceneReader(*prefab, index, true, SceneReader::PrefabFinder(find), findings).Read(document)) {
        return *findings.error;
    }
    prefab->Measure();
    // The scene's table goes on speaking for the instances that it lists, which may yet be unpacked.
    const InstanceTable& table = InstanceTable::Of(root.GetScene());
    EraseIf(prefab->instances, [&](const Blueprint::Instance& inner) {
        const EntityId id = members[inner.first + inner.prefab->Root()];
        return id != root.GetId() && table.IsRoot(id) && table.Get(id).prefab == inner.prefab;
    });
    return PrefabLink{root.GetId(), prefab, std::move(members), DataValue::Object()};
}

/// Instances stay either apart or one wholly within another, so that a level has each entity once.
inline void Relink(Scene& scene, PrefabLink fresh, SaveTarget& target) {
    InstanceTable& table = InstanceTable::Of(scene);
    const EntityId root = fresh.root;
    const EntitySet saved(WithDescendants(scene, {&root, 1}));
    for (PrefabLink& link : InstanceTable::Touching(scene, saved)) {
        const bool isWithin = saved.Find(link.root) != Absent;
        if (link.root == root) {
            if (target.IsIn(*link.prefab)) { // otherwise the new file has them
                fresh.orphans = std::move(link.orphans);
            }
        } else if (isWithin && target.IsIn(*link.prefab)) { // it was written unpacked
            table.Remove(link.root);
        } else {
            for (EntityId& member : link.members) {
                member = member != root && (saved.Find(member) != Absent) == isWithin ? member : EntityId();
            }
            table.Set(std::move(link));
        }
    }
    EraseIf(fresh.orphans.AsObject(), [&fresh](const DataMember& orphan) {
        return Contains(fresh.prefab->records, orphan.key, &Blueprint::Record::id);
    });
    table.Set(std::move(fresh));
}

} // namespace troupe::detail
