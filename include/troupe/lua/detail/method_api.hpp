#pragma once

#include "../../reflect/detail/method_call.hpp"
#include "call.hpp"
#include "handles.hpp"

#include <cstddef>
#include <string>

// Calling the described methods of C++ scripts, components and resources.
namespace troupe::detail::lua {

/// Its upvalues are the box, the type and the method's place among the type's.
inline int CallDescribed(Call& call) {
    const auto& type = *static_cast<const TypeDescription*>(lua_touserdata(call.L, lua_upvalueindex(2)));
    const TypeDescription::Method& method =
        type.methods[static_cast<std::size_t>(lua_tointeger(call.L, lua_upvalueindex(3)))];
    auto* const self = HandleAt<Reference>(call.L, 1, call.runtime.referenceMeta);
    if (self == nullptr || self->outer != nullptr || self->slot != &type) {
        return call.Expected(1, Join({"the ", type.name, " of an entity or a scene (call it with a colon)"}));
    }
    DataValue::List arguments;
    for (int index = 2; index <= lua_gettop(call.L) && !call.failed; ++index) {
        const std::size_t number = arguments.size();
        arguments.push_back(call.Data(index, number < method.parameters.size() ? method.parameters[number] : nullptr,
                                      self->cell, Join({"argument ", std::to_string(number + 1)})));
    }
    void* const object = self->FindWhole(!method.internal->isConst);
    if (call.failed || object == nullptr) {
        return call.Fail({self->FindWhole(false) != nullptr ? std::string(BoundAsConst) : WhyGone(*self)});
    }
    const Result<DataValue> result =
        CallMethod(*self->cell->scene, method, object, arguments, ValueWriter::Purpose::Scripting);
    return !result                    ? call.Fail(result.Error())
           : method.result != nullptr ? call.ReturnData(result.Value(), self->cell)
                                      : 0;
}

/// Returns the function of a method of the reference at index 1, which keeps it for the quick path.
inline int ReturnMethod(Call& call, const Reference& reference, const TypeDescription::Method& method) {
    const TypeDescription& type = *reference.slot;
    const auto place = static_cast<std::size_t>(&method - type.methods.data());
    const int value = &type == reference.type ? reference.fields.ValueAt(type.fields.size() + place) : 0;
    const auto push = [&](lua_State* L) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        lua_pushlightuserdata(L, const_cast<TypeDescription*>(&type));
        lua_pushinteger(L, static_cast<lua_Integer>(place));
        lua_pushcclosure(L, &Bound<CallDescribed>, 3);
        if (value != 0) {
            lua_pushvalue(L, -1);
            lua_setiuservalue(L, 1, value);
        }
    };
    return call.Return(push, 1);
}

} // namespace troupe::detail::lua
