#pragma once

#include "../scene.hpp"

namespace troupe {

/// What a timer or a coroutine belongs to, and ends with: a script, an entity, or a scene until it is cleared.
class TaskOwner {
public:
    TaskOwner(Scene& scene) noexcept : scene_(&scene) {}
    TaskOwner(Entity entity) : scene_(&entity.GetScene()), entity_(entity) {}
    TaskOwner(const ScriptableEntity& script)
        : scene_(&script.GetScene()), entity_(script.GetEntity()), script_(&script) {}

    [[nodiscard]] Scene& GetScene() const noexcept { return *scene_; }

    /// Null if the owner is a scene.
    [[nodiscard]] Entity GetEntity() const noexcept { return entity_; }

    /// Null unless the owner is a script.
    [[nodiscard]] const ScriptableEntity* GetScript() const noexcept { return script_; }

private:
    Scene* scene_;
    Entity entity_;
    const ScriptableEntity* script_ = nullptr;
};

} // namespace troupe
