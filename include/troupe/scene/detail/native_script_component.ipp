#pragma once

#include "../native_script_component.hpp"

#include "../../core/detail/report.hpp"
#include "../../core/detail/type_info.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void NativeScriptComponent::Unbind() {
    if (detail::Pool* const scripts = bound_) {
        bound_ = nullptr;
        detail::WorldOf(*registry_).Remove("RemoveScript", scripts, entity_.GetId());
    }
}

TROUPE_DETAIL_ONCE void NativeScriptComponent::ObserveIn(detail::SceneState& state) {
    // Every scene has these, so they are one untyped observer: `OnAdd` and `OnRemove` would take longer to compile.
    struct Observer {
        bool operator()(EntityId id, void* address) const {
            NativeScriptComponent& component = *static_cast<NativeScriptComponent*>(address);
            if (isForAdding) {
                component.entity_ = detail::HandleMaker<Entity>::Make(scene, id);
                component.registry_ = &scene->registry;
            } else {
                component.Unbind();
            }
            return false;
        }

        detail::SceneState* scene;
        bool isForAdding;
    };
    detail::PoolTable& pools = state.GetWorld().pools;
    detail::Pool& pool = pools.Assure(detail::componentTypeOf<NativeScriptComponent>);
    pool.onAdd.Add(Observer{&state, true});
    pools.ExpectUserCode(pool);
    pool.onRemove.Add(Observer{&state, false});
}

TROUPE_DETAIL_ONCE void NativeScriptComponent::RequireEntity(const detail::TypeInfo& script) const {
    if (registry_ == nullptr) {
        detail::Misuse({"Bind<", detail::DisplayName(script), ">: this NativeScriptComponent is ",
                        "not on a scene's entity. Add it with Entity::AddComponent."});
    }
}

} // namespace troupe
