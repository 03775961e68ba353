#pragma once

#include "../../reflect/detail/described_resources.hpp"
#include "call.hpp"
#include "entity_api.hpp"

#include <span>
#include <string_view>
#include <utility>

// What Lua can do with a scene's described resources.
namespace troupe::detail::lua {

/// The resource that the second argument names. Null after a failure.
inline const TypeDescription* ResourceAt(Call& call, const SceneCell* cell) {
    const std::string_view name = call.Text(2);
    const TypeDescription* const type = call.runtime.catalog.Find(name);
    if (!call.failed && (type == nullptr || type->internal.resource == nullptr)) {
        call.Fail(call.runtime.catalog.GetResource(*cell->scene, name).Error());
    }
    return call.failed ? nullptr : type;
}

template <bool Required>
int GetResource(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    const TypeDescription* const type = ResourceAt(call, cell);
    if (type == nullptr) {
        return Call::Failed;
    }
    if (void* const at = ResourceIn(*cell->scene, *type, false)) {
        return ReturnDescribed(call, cell, {}, *type, at);
    }
    return Required ? call.Fail(call.runtime.catalog.GetResource(*cell->scene, type->name).Error())
                    : (lua_pushnil(call.L), 1);
}

inline int HasResource(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    const TypeDescription* const type = ResourceAt(call, cell);
    return call.ReturnBool(type != nullptr && ResourceIn(*cell->scene, *type, false) != nullptr);
}

inline int SetResource(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    const TypeDescription* const type = ResourceAt(call, cell);
    DataValue fields = type != nullptr ? call.Data(3, type, cell, type->name) : DataValue();
    return call.failed || type == nullptr
               ? Call::Failed
               : call.Finish(call.runtime.catalog.SetResource(*cell->scene, type->name, std::move(fields)));
}

inline std::span<const ApiFunction> ResourceFunctions() {
    static constexpr ApiFunction functions[] = {{"GetResource", &Bound<GetResource<true>>, "(name: string): any"},
                                                {"TryGetResource", &Bound<GetResource<false>>, "(name: string): any"},
                                                {"HasResource", &Bound<HasResource>, "(name: string): boolean"},
                                                {"SetResource", &Bound<SetResource>, "(name: string, fields?: any)"}};
    return functions;
}

} // namespace troupe::detail::lua
