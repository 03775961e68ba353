#pragma once

#include "../reflect.hpp"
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
            if (Result<DataValue> fields = carried ? catalog.Get(entity, name) : DataError()) {
                ForEachEntityIn(fields.Value(), [&](DataValue& reference) {
                    const Entity target = entity.GetScene().GetEntity(reference.AsEntity());
                    reference = target ? copyOf(target).GetId() : EntityId();
                });
                carried = static_cast<bool>(catalog.Add(copyOf(entity), name, fields.Value()));
            }
            return carried;
        });
        if (!carried) {
            lost.push_back(name);
        }
    }
    return lost;
}

/// Adds a copy of `from` to `to`. Returns the types that are left out.
inline std::vector<std::string> Mirror(Scene& from, Scene& to, const TypeCatalog& catalog) {
    const CopyReport report = CopyScene(from, to, catalog);
    return CarryByFields(GetRootEntities(from), report.skipped, catalog,
                         [&to](Entity entity) { return FindByStableId(to, GetStableId(entity)); });
}

/// Copies an entity and its descendants in their own scene.
inline Entity Twin(Entity original, const TypeCatalog& catalog) {
    const CopyReport report = CopyEntity(original, original.GetScene(), catalog);
    const Entity twin = report.roots.at(0);
    if (!report.skipped.empty() && original && twin) {
        std::vector<Entity> made;
        WalkTrees({twin}, [&](Entity entity, int /*depth*/) { return made.push_back(entity), true; });
        std::map<Entity, Entity> copies;
        WalkTrees({original}, [&](Entity entity, int /*depth*/) {
            return copies.emplace(entity, copies.size() < made.size() ? made[copies.size()] : Entity()).second;
        });
        CarryByFields({original}, report.skipped, catalog,
                      [&](Entity entity) { return copies.contains(entity) ? copies[entity] : entity; });
    }
    return twin;
}

} // namespace troupe::imgui_detail
