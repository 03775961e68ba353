/// @file
/// `TaskOwner`, what a timer or a coroutine ends with. Include `<troupe/flow.hpp>`.
#pragma once

#include "../scene.hpp"

namespace troupe {

/// What a timer or a coroutine belongs to, and ends with: a script, an entity or a scene. Each of those converts to
/// this, so pass it as it is: `After(*this, 1, action)`.
///
/// A task stands still while its owner's entity, or an ancestor of that, is disabled.
class TaskOwner {
public:
    /// The task ends when the scene is cleared or destroyed. `Scene::Stop` holds it until `Start`.
    TaskOwner(Scene& scene) noexcept : scene_(&scene) {}

    /// The task ends when the entity is destroyed. `Scene::Stop` holds it until `Start`. Starting a task for an entity
    /// that is null or dead is misuse.
    TaskOwner(Entity entity) : scene_(&entity.GetScene()), entity_(entity) {}

    /// The task ends when the script is removed, its entity is destroyed, or the scene is stopped. A script that has
    /// just been removed may still start one, which never runs.
    TaskOwner(const ScriptableEntity& script)
        : scene_(&script.GetScene()), entity_(script.GetEntity()), script_(&script) {}

    /// Returns the scene that runs the task.
    [[nodiscard]] Scene& GetScene() const noexcept { return *scene_; }

    /// Returns the owning entity, or that of the owning script. It is null if the owner is a scene.
    [[nodiscard]] Entity GetEntity() const noexcept { return entity_; }

    /// Returns the owning script, or null if the owner is not a script.
    [[nodiscard]] const ScriptableEntity* GetScript() const noexcept { return script_; }

private:
    Scene* scene_;
    Entity entity_;
    const ScriptableEntity* script_ = nullptr;
};

} // namespace troupe
