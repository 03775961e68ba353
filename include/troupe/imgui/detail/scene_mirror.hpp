#pragma once

#include "../../reflect.hpp"
#include "portable_data.hpp"
#include "tree_walk.hpp"

#include <map>
#include <string>
#include <vector>

// Copying whole scenes and trees for Play, undo and Duplicate.
namespace troupe::imgui_detail {

/// Gives copies each described type that could not be copied, by its fields, as a file would. `copyOf(entity)` is what
/// stands for an entity among them. Returns the types that are still left out.
template <class CopyOf>
std::vector<std::string> CarryByFields(const std::vector<Entity>& roots, const std::vector<std::string>& skipped,
                                       const TypeCatalog& catalog, const CopyOf& copyOf) {
    std::vector<std::string> lost;
    for (const std::string& name : skipped) {
        bool carried = catalog.Find(name) != nullptr;
        WalkTrees(roots, [&](Entity entity, int /*depth*/) {
            const auto translated = [&](DataValue fields) {
                ForEachEntityIn(fields, [&](DataValue& reference) {
                    const Entity target = entity.GetScene().GetEntity(reference.AsEntity());
                    reference = target ? copyOf(target).GetId() : EntityId();
                });
                return fields;
            };
            if (const Result<DataValue> fields =
                    carried && catalog.Has(entity, name) ? catalog.Get(entity, name) : DataError()) {
                carried = static_cast<bool>(catalog.Add(copyOf(entity), name, translated(fields.Value())));
            }
            for (const Entity target : catalog.GetTargets(entity, name)) {
                const Result<DataValue> fields = catalog.GetLink(entity, name, target);
                carried =
                    carried && fields && catalog.Link(copyOf(entity), name, copyOf(target), translated(fields.Value()));
            }
            return carried;
        });
        if (!carried) {
            lost.push_back(name);
        }
    }
    return lost;
}

/// Pairs trees with their copies by their shape, since a copy may not have got its original's stable id.
inline std::map<Entity, Entity> PairCopies(const std::vector<Entity>& originals, const std::vector<Entity>& copies) {
    std::vector<Entity> made;
    WalkTrees(copies, [&](Entity entity, int /*depth*/) { return made.push_back(entity), true; });
    std::map<Entity, Entity> pairs;
    WalkTrees(originals, [&](Entity entity, int /*depth*/) {
        return pairs.emplace(entity, pairs.size() < made.size() ? made[pairs.size()] : Entity()).second;
    });
    return pairs;
}

/// Adds a copy of `from` to `to`. Returns the types that are left out, with the reason if there is a warning.
inline std::vector<std::string> Mirror(Scene& from, Scene& to, const TypeCatalog& catalog) {
    const CopyReport report = CopyScene(from, to, catalog);
    if (report.skipped.empty()) {
        return {};
    }
    const std::vector<Entity> roots = GetRootEntities(from);
    std::map<Entity, Entity> copies = PairCopies(roots, report.roots);
    std::vector<std::string> lost =
        CarryByFields(roots, report.skipped, catalog, [&copies](Entity entity) { return copies[entity]; });
    for (const DataError& warning : report.warnings) {
        std::erase(lost, warning.file);
        lost.push_back(warning.ToString());
    }
    return lost;
}

/// Copies an entity and its descendants in their own scene. `notice` gains a line for each of the copy's warnings.
inline Entity Twin(Entity original, const TypeCatalog& catalog, std::string& notice) {
    const CopyReport report = CopyEntity(original, original.GetScene(), catalog);
    for (const DataError& warning : report.warnings) {
        if (const std::string text = warning.ToString(); notice.find(text) == std::string::npos) {
            notice.append(notice.empty() ? "" : "\n").append(text);
        }
    }
    const Entity twin = report.roots.at(0);
    if (!report.skipped.empty() && original && twin) {
        std::map<Entity, Entity> copies = PairCopies({original}, {twin});
        CarryByFields({original}, report.skipped, catalog,
                      [&](Entity entity) { return copies.contains(entity) ? copies[entity] : entity; });
    }
    return twin;
}

} // namespace troupe::imgui_detail
