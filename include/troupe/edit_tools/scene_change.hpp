#pragma once

/// @file
/// `SceneChange`, which is one step of undo. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene.hpp"

#include <memory>
#include <string>
#include <vector>

namespace troupe::edit_tools {

/// One change to a scene, which can be undone and redone. Name what may change, change it in any way, and finish:
///
/// ```cpp
/// edit_tools::SceneChange change(scene, catalog);
/// change.WatchDeletion(crate);
/// crate.Destroy();
/// if (change.Finish()) {
///     change.Undo(); // `crate` is alive again
/// }
/// ```
///
/// It costs what the watched entities do, and not what the scene does. It holds what a level's file holds, and puts
/// back only what differed. Undo changes in the reverse of the order in which they were made.
///
/// An entity comes back with its id, so handles and references to it are good again. For that, the scene gives no new
/// entity a slot that was free when a change finished. So use it on a scene that is edited, and not on one that runs.
class SceneChange {
public:
    /// Begins a change. The scene and the catalog must outlive it.
    SceneChange(Scene& scene, const TypeCatalog& catalog);
    SceneChange(const SceneChange&) = delete;
    SceneChange& operator=(const SceneChange&) = delete;

    /// Leaves the scene as it is.
    ~SceneChange();

    /// Notes an entity's name, switch, place, components, scripts, prefab, and links in both directions. Only fields
    /// are compared, unless `wholly`: then it counts as changed, and each object is put back by its copy constructor. A
    /// dead entity is passed over.
    void Watch(Entity entity, bool wholly = false);

    /// Watches an entity, and all that would die with it.
    void WatchDeletion(Entity entity);

    /// Notes the described resources.
    void WatchResources();

    /// Watches every entity and the resources, and takes any entity that is new at `Finish` as made by the change.
    void WatchEverything();

    /// Says that the change has made this entity and its descendants.
    void NoteMade(Entity root);

    /// Ends the change, and returns whether anything that was watched differs.
    bool Finish();

    /// Takes in a finished change that directly followed this one, as the next frame of a drag does. Returns false, and
    /// does nothing, if either made, destroyed or moved an entity.
    bool Absorb(SceneChange& later);

    /// Take the finished change back, and make it again. Each returns false if an entity could not be brought back,
    /// because something else has changed the scene and taken its slot.
    /// @{
    bool Undo();
    bool Redo();
    /// @}

    /// Returns the entities that the finished change made, destroyed or altered.
    [[nodiscard]] std::vector<EntityId> ListEntities() const;

    /// Returns the types that the destroyed entities had and that cannot be brought back, each once.
    [[nodiscard]] std::vector<std::string> ListLost() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/scene_change.ipp"
#endif
