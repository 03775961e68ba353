#pragma once

#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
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
        constexpr auto removeS = [](Entity entity) { entity.RemoveScript<S>(); };
        if (!entity_.HasScript<S>() || bound_ == &detail::typeInfoOf<S>) { // otherwise AddScript reports misuse
            Unbind();
        }
        S& script = entity_.AddScript<S>(std::forward<Args>(args)...);
        bound_ = &detail::typeInfoOf<S>;
        remove_ = removeS;
        return script;
    }

    /// Removes the bound script, if there is one.
    void Unbind() {
        if (std::exchange(bound_, nullptr) != nullptr) {
            remove_(entity_);
        }
    }

private:
    friend class Scene;

    Entity entity_;
    Registry* registry_ = nullptr;
    const detail::TypeInfo* bound_ = nullptr;
    void (*remove_)(Entity) = nullptr;
};

} // namespace troupe
