#pragma once

#include "../core/detail/pinned.hpp"
#include "../core/misuse.hpp"
#include "entity.hpp"

#include <utility>

namespace troupe {

/// `entity.AddComponent<NativeScriptComponent>().Bind<Player>()`, as Hazel-style engines spell `AddScript`.
/// It holds one script, which goes when it does.
class NativeScriptComponent : detail::Pinned {
public:
    /// Adds the script, in place of any that was bound before.
    template <detail::Script S, class... Args>
    S& Bind(Args&&... args) {
        if (registry_ == nullptr) {
            detail::Misuse({"Bind<", detail::DisplayName(detail::typeInfoOf<S>), ">: this NativeScriptComponent is ",
                            "not on a scene's entity. Add it with Entity::AddComponent."});
        }
        const DeferScope keepThis = registry_->Defer();
        const detail::World& world = detail::WorldOf(*registry_);
        if (!entity_.HasScript<S>() || bound_ == world.pools.Find<S>()) { // otherwise AddScript reports misuse
            Unbind();
        }
        S& script = entity_.AddScript<S>(std::forward<Args>(args)...);
        bound_ = world.pools.Find<S>();
        return script;
    }

    /// Removes the bound script, if there is one.
    void Unbind() {
        if (detail::Pool* const scripts = std::exchange(bound_, nullptr)) {
            detail::WorldOf(*registry_).Remove("RemoveScript", scripts, entity_.GetId());
        }
    }

private:
    friend class Scene;
    friend class detail::ModuleRemoval;

    Entity entity_;
    Registry* registry_ = nullptr;
    detail::Pool* bound_ = nullptr;
};

} // namespace troupe
