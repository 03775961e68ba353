#pragma once

#include "marshal.hpp"

#include "lua_api.hpp"

#ifndef TROUPE_DETAIL_LUA_REFUSED

#include "handles.hpp"
#include "runtime.hpp"
#include "values.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail::lua {

TROUPE_DETAIL_ONCE const TypeDescription& DescriptionOf(Runtime& runtime, const TypeShape& shape) {
    return runtime.builtInTypes.Require(shape, {"Lua cannot exchange"});
}

TROUPE_DETAIL_ONCE bool PushScene(Runtime& runtime, Scene& scene) {
    const SceneCell* const cell = CellOf(runtime, scene);
    return cell != nullptr && runtime.Protect([cell](lua_State* L) { Vm::Push(L, cell->slot); });
}

TROUPE_DETAIL_ONCE bool PushFunction(Runtime& runtime, const KeptFunction* function) {
    const bool ours = function != nullptr && function->runtime.get() == &runtime;
    return runtime.Protect([&](lua_State* L) { ours ? Vm::Push(L, function->function.Slot()) : lua_pushnil(L); });
}

inline void WarnOfLostEntity(Runtime& runtime, std::string_view holder) {
    if (!std::exchange(runtime.warnedOfLostEntity, true)) {
        Warn({"an entity in a ", holder, " reaches Lua as nil, since the value does not say which one scene its ",
              "entities are of. Pass it as an Entity, apart from those of other scenes."});
    }
}

/// The entities in it are of `cell`.
inline bool PushValue(Runtime& runtime, const DataValue& data, SceneCell* cell) {
    return runtime.Protect([&](lua_State* L) { PushData(L, runtime, data, cell); });
}

TROUPE_DETAIL_ONCE bool PushValue(Runtime& runtime, const DataValue& data) {
    ForEachEntityIn(data, [&](const DataValue& entity) {
        if (entity.AsEntity()) {
            WarnOfLostEntity(runtime, "DataValue");
        }
    });
    return PushValue(runtime, data, nullptr);
}

TROUPE_DETAIL_ONCE bool PushString(Runtime& runtime, std::string text) {
    return PushValue(runtime, std::move(text), nullptr);
}

TROUPE_DETAIL_ONCE bool PushObject(Runtime& runtime, const TypeDescription& type, const void* object) {
    Scene* scene = nullptr; // its first handle says which scene its entities are of
    bool hasEntity = false;
    bool hasForeign = false;
    ForEachReference(type, const_cast<void*>(object), false, [&](const TypeDescription& reference, const void* at) {
        hasEntity = hasEntity || LoadReference(reference, at);
        if (scene != nullptr) {
            hasForeign = hasForeign || IsForeign(reference, at, HostOf(*scene));
        } else if (reference.internal.isHandle && LoadReference(reference, at)) {
            scene = &static_cast<const Entity*>(at)->GetScene();
        }
        return false;
    });
    if (hasForeign || (hasEntity && scene == nullptr)) {
        WarnOfLostEntity(runtime, type.name.empty() ? "list" : std::string_view(type.name));
    }
    return PushValue(runtime, ScriptDataOf(type, object, scene != nullptr ? HostOf(*scene) : nullptr),
                     scene != nullptr ? CellOf(runtime, *scene) : nullptr);
}

inline Scene* ReadScene(const Runtime& runtime, int index, const Place& place, Findings& findings) {
    const auto* const cell = HandleAt<SceneCell>(runtime.current, index, runtime.sceneMeta);
    if (cell == nullptr || cell->scene == nullptr) {
        findings.Fail(place, 0, {"expected a scene that has not been destroyed."});
        return nullptr;
    }
    return cell->scene;
}

inline std::shared_ptr<const KeptFunction> ReadFunction(Runtime& runtime, int index, const Place& place,
                                                        Findings& findings) {
    if (!lua_isfunction(runtime.current, index)) {
        findings.Fail(place, 0, {"expected a function, but found ", luaL_typename(runtime.current, index), "."});
    } else if (Anchor anchor = Anchor::Of(runtime, index)) {
        return std::make_shared<KeptFunction>(KeptFunction{runtime.shared_from_this(), std::move(anchor)});
    } else {
        findings.Fail(place, 0, {runtime.fault.message});
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE Result<> ReadValue(Runtime& runtime, int index, const Incoming& to, std::string_view name) {
    const Place place{nullptr, name};
    DataReader reader(runtime, nullptr);
    switch (to.form) {
    case Incoming::Form::ScenePointer:
        *static_cast<Scene**>(to.at) = ReadScene(runtime, index, place, reader.findings);
        break;
    case Incoming::Form::Function:
        *static_cast<std::shared_ptr<const KeptFunction>*>(to.at) =
            ReadFunction(runtime, index, place, reader.findings);
        break;
    case Incoming::Form::Data: *static_cast<DataValue*>(to.at) = reader.Read(index, nullptr, place); break;
    case Incoming::Form::OptionalHandle:
        if (!lua_isnoneornil(runtime.current, index)) {
            reader.ReadInto(index, to.type(runtime), &static_cast<std::optional<Entity>*>(to.at)->emplace(), place);
        }
        break;
    case Incoming::Form::Handle:
    case Incoming::Form::Object: reader.ReadInto(index, to.type(runtime), to.at, place); break;
    }
    return reader.findings.error ? *reader.findings.error : Result<>();
}

TROUPE_DETAIL_ONCE Result<> ReadValues(Runtime& runtime, int first, IncomingList destinations, std::string_view what) {
    if (lua_checkstack(runtime.current, LUA_MINSTACK + static_cast<int>(destinations.size())) == 0) {
        return DataError{"", 0, "", "stack overflow"};
    }
    int number = 0;
    for (const Incoming& to : destinations) {
        const int index = first + number++;
        if (Result<> read = ReadValue(runtime, index, to, Join({what, " ", std::to_string(number)})); !read) {
            return read;
        }
    }
    return {};
}

TROUPE_DETAIL_ONCE Result<> CallPushed(Runtime& runtime, int function, std::string_view callee, OutgoingList args,
                                       IncomingList results) {
    for (const Outgoing& arg : args) {
        if (!arg.push(runtime, arg.at)) {
            return runtime.Failure();
        }
    }
    if (!runtime.CallFrom(function)) {
        return runtime.Failure();
    }
    if (const Result<> read = ReadValues(runtime, function, results, "result"); !read) {
        return DataError{"", 0, Join({callee, callee.empty() ? "" : ": ", read.Error().place}), read.Error().cause};
    }
    return {};
}

} // namespace troupe::detail::lua

#endif
