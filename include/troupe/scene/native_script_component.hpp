#pragma once

/// @file
/// `NativeScriptComponent`, another way to add a script. Include <troupe/scene.hpp>.

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../ecs/registry.hpp"
#include "entity.hpp"

namespace troupe {

namespace detail {
class ModuleRemoval;
class ScriptBinding;
} // namespace detail

/// A component that holds one script, as in Hazel-style engines. It is for code that is written that way:
/// `Entity::AddScript` does the same without it. Removing the component removes the script.
///
/// ```cpp
/// entity.AddComponent<NativeScriptComponent>().Bind<Player>();
/// ```
///
/// What is bound is the script's type: if the script is removed and another of that type is added, that one is bound.
///
/// The object cannot be copied or moved. Copies of its entity and saved files have the component with no description
/// in the `TypeCatalog`, and it is still bound there if its script is described.
class NativeScriptComponent : detail::Pinned {
public:
    /// Adds a script that is made from `args` to the entity, in place of any that was bound before, and returns it. `S`
    /// derives publicly from `ScriptableEntity`. Misuse if this component is not on a scene's entity, or if the entity
    /// has an `S` that was added in another way.
    template <detail::Script S, class... Args>
    S& Bind(Args&&... args) {
        RequireEntity(detail::typeInfoOf<S>);
        const DeferScope keepThis = registry_->Defer();
        const detail::World& world = detail::WorldOf(*registry_);
        if (!entity_.HasScript<S>() || bound_ == world.pools.Find<S>()) { // otherwise AddScript reports misuse
            Unbind();
        }
        S& script = entity_.AddScript<S>(static_cast<Args&&>(args)...);
        bound_ = world.pools.Find<S>();
        return script;
    }

    /// Removes the entity's script of the type that was bound. Harmless if there is none.
    void Unbind();

private:
    friend class Scene;
    friend class detail::ModuleRemoval;
    friend class detail::ScriptBinding;

    /// Has each such component of a scene learn its entity as it is added, and unbind as it goes.
    static void ObserveIn(detail::SceneState& state);

    void RequireEntity(const detail::TypeInfo& script) const;

    Entity entity_;
    Registry* registry_ = nullptr;
    detail::Pool* bound_ = nullptr;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/native_script_component.ipp"
#endif
