#pragma once

#include "registered.hpp"

#include "lua_api.hpp"

#ifndef TROUPE_DETAIL_LUA_REFUSED

#include "call.hpp"
#include "globals.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail::lua {

inline int CallUpvalue(Call& call) {
    const int results = (*static_cast<Function<int(Call&)>*>(lua_touserdata(call.L, lua_upvalueindex(2))))(call);
    call.runtime.ReclaimHook();
    return results;
}

inline Result<> TryRegister(Runtime& runtime, std::string_view path, Function<int(Call&)> function) {
    if (!runtime.IsOpen()) {
        return ClosedError();
    }
    const StackMark mark(runtime.current);
    void* const kept = &runtime.functions.Emplace(std::move(function));
    const auto make = [kept](lua_State* L) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        lua_pushlightuserdata(L, kept);
        lua_pushcclosure(L, &Bound<CallUpvalue>, 2);
    };
    return runtime.Protect(make) && SetGlobal(runtime, path) ? Result<>() : runtime.Failure();
}

TROUPE_DETAIL_ONCE void Register(Runtime& runtime, std::string_view path, Function<int(Call&)> function) {
    if (const Result<> made = TryRegister(runtime, path, std::move(function)); !made) {
        Misuse({"LuaHost::Register: ", path, ": ", made.Error().ToString()});
    }
}

/// Almost any use of a dead entity is misuse, which a script must not be able to cause.
inline bool HoldsDeadEntity(const Incoming& argument) {
    if (argument.form == Incoming::Form::OptionalHandle) {
        const auto& entity = *static_cast<const std::optional<Entity>*>(argument.at);
        return entity && !entity->IsAlive();
    }
    return argument.form == Incoming::Form::Handle && !static_cast<const Entity*>(argument.at)->IsAlive();
}

TROUPE_DETAIL_ONCE bool ReadArguments(Call& call, IncomingList parameters) {
    if (const int given = lua_gettop(call.L); given > static_cast<int>(parameters.size())) {
        call.Fail({"it takes ", std::to_string(parameters.size()), " arguments, but got ", std::to_string(given), "."});
        return false;
    }
    if (const Result<> read = ReadValues(call.runtime, 1, parameters, "argument"); !read) {
        call.Fail(read.Error());
        return false;
    }
    int number = 0;
    for (const Incoming& argument : parameters) {
        ++number;
        if (HoldsDeadEntity(argument)) {
            call.Fail({"argument ", std::to_string(number), ": expected a living entity, but got ",
                       lua_isnoneornil(call.L, number) ? "nil." : "one that has been destroyed."});
        }
    }
    return !call.failed;
}

TROUPE_DETAIL_ONCE int ReturnValues(Call& call, OutgoingList values) {
    for (const Outgoing& value : values) {
        if (!value.push(call.runtime, value.at)) {
            return call.Fail({call.runtime.fault.message});
        }
    }
    return static_cast<int>(values.size());
}

TROUPE_DETAIL_ONCE int ReturnError(Call& call, const DataError& error) {
    return call.Fail(error);
}

} // namespace troupe::detail::lua

#endif
