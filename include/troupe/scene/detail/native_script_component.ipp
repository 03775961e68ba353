#pragma once

#include "../native_script_component.hpp"

#include "../../core/detail/type_info.hpp"
#include "../../core/misuse.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void NativeScriptComponent::Unbind() {
    if (detail::Pool* const scripts = bound_) {
        bound_ = nullptr;
        detail::WorldOf(*registry_).Remove("RemoveScript", scripts, entity_.GetId());
    }
}

TROUPE_DETAIL_ONCE void NativeScriptComponent::RequireEntity(const detail::TypeInfo& script) const {
    if (registry_ == nullptr) {
        detail::Misuse({"Bind<", detail::DisplayName(script), ">: this NativeScriptComponent is ",
                        "not on a scene's entity. Add it with Entity::AddComponent."});
    }
}

} // namespace troupe
