#pragma once

#include "call.hpp"
#include "instances.hpp"
#include "reference_api.hpp"

#include <optional>
#include <span>
#include <string_view>

// What Lua can do with an entity. Each function checks all that C++ would take for misuse.
namespace troupe::detail::lua {

/// Returns an entity's component or script, or with a null id a resource: a reference, or a value such as an enum's
/// name.
inline int ReturnDescribed(Call& call, SceneCell* cell, EntityId id, const TypeDescription& type, void* at) {
    const std::optional<DataValue> plain = PlainValueOfPart(type, at, HostOf(*cell->scene));
    return plain ? call.ReturnData(*plain, cell)
                 : call.Return([&](lua_State* L) { PushPart(L, call.runtime, cell, id, type); });
}

/// Returns a Lua script's self, or what `ReturnDescribed` does; or with `required`, fails in place of nil.
inline int ReturnPart(Call& call, const EntityHandle& entity, std::string_view name, bool required) {
    Runtime& runtime = call.runtime;
    const TypeDescription* const type = runtime.catalog.Find(name);
    const bool described = type != nullptr && type->internal.component != nullptr;
    if (void* const at =
            described && entity.Get().IsAlive() ? FindOn(*entity.cell->scene, entity.id, *type) : nullptr) {
        return ReturnDescribed(call, entity.cell, entity.id, *type, at);
    }
    if (const Instance* const script = FindInstance(runtime, entity.Get(), name); script != nullptr && script->self) {
        return Vm::Push(call.L, script->self.Slot()), 1;
    }
    if (required || !(described || Exists(runtime, name))) {
        const Result<DataValue> why = runtime.catalog.Get(entity.Get(), name);
        return why ? call.Fail({Quote(name), " is not a Lua script."}) : call.Fail(why.Error());
    }
    return lua_pushnil(call.L), 1;
}

/// Returns a value for each name.
template <bool Required>
int GetParts(Call& call) {
    const EntityHandle entity = Required ? call.LivingEntity(1) : call.AnyEntity(1);
    const int count = call.Names(2);
    for (int i = 0; i < count && !call.failed; ++i) {
        ReturnPart(call, entity, TextAt(call.L, 2 + i), Required);
    }
    return call.failed ? Call::Failed : count;
}

/// Every name is looked up, so that a misspelt one is always an error.
template <bool All>
int HasParts(Call& call) {
    const int count = GetParts<false>(call);
    int present = 0;
    for (int i = 1; i <= count; ++i) {
        present += lua_isnil(call.L, -i) ? 0 : 1;
    }
    return call.failed ? Call::Failed : call.ReturnBool(All ? present == count : present != 0);
}

/// For the entity and the name that come first.
inline bool HasNamedPart(Call& call) {
    const StackMark mark(call.L);
    const EntityHandle entity = call.LivingEntity(1);
    const std::string_view name = call.Text(2);
    return !call.failed && ReturnPart(call, entity, name, false) == 1 && !lua_isnil(call.L, -1);
}

/// The third argument, as the fields of the part that the second names.
inline DataValue FieldsFor(Call& call, const EntityHandle& entity, std::string_view name) {
    const TypeDescription* const type = call.runtime.catalog.Find(name);
    DataValue fields = call.failed ? DataValue() : call.Data(3, type, entity.cell, name);
    return type == nullptr && fields == DataValue::List() ? DataValue::Object() : std::move(fields);
}

inline int AddPart(Call& call) {
    call.WholeEntity(1);
    const std::string_view name = call.Text(2);
    if (!call.failed && call.runtime.catalog.Find(name) == nullptr && Exists(call.runtime, name)) {
        if (const auto file = RequireScript(call.runtime, name); !file) {
            return call.Fail(file.Error());
        }
    }
    const EntityHandle entity = call.WholeEntity(1); // again, since running the file may have destroyed it
    DataValue fields = FieldsFor(call, entity, name);
    const MemoryMeter& memory = *call.runtime.memory;
    if (memory.limit != 0 && memory.bytes > memory.limit) { // making a script's self is never refused halfway
        return call.Fail({"not enough memory."});
    }
    if (call.failed || call.Finish(call.runtime.catalog.Add(entity.Get(), name, std::move(fields))) != 0) {
        return Call::Failed;
    }
    return ReturnPart(call, entity, name, false);
}

inline int GetOrAddPart(Call& call) {
    if (!HasNamedPart(call)) {
        return call.failed ? Call::Failed : AddPart(call);
    }
    return ReturnPart(call, call.AnyEntity(1), call.Text(2), false);
}

inline int SetPart(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    const std::string_view name = call.Text(2);
    if (!call.failed && !call.runtime.catalog.Has(entity.Get(), name)) {
        return AddPart(call) == 1 ? 0 : Call::Failed;
    }
    const DataValue fields = FieldsFor(call, entity, name);
    return call.failed ? Call::Failed : call.Finish(call.runtime.catalog.Set(entity.Get(), name, fields));
}

/// Returns whether each was there. A wrong name is found before anything is removed.
inline int RemoveParts(Call& call) {
    const int count = GetParts<false>(call);
    const int first = lua_gettop(call.L) - count + 1;
    for (int i = 0; i < count; ++i) {
        const bool removed = !lua_isnil(call.L, first + i) &&
                             call.runtime.catalog.Remove(call.AnyEntity(1).Get(), TextAt(call.L, 2 + i));
        lua_pushboolean(call.L, removed ? 1 : 0);
        lua_replace(call.L, first + i);
    }
    return count;
}

inline int ListParts(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    const std::vector<std::string> names =
        call.failed ? std::vector<std::string>() : call.runtime.catalog.List(entity.Get());
    return call.ReturnData(DataValue::List(names.begin(), names.end()), nullptr);
}

template <bool (Entity::*Question)() const noexcept>
int AskEntity(Call& call) {
    const EntityHandle entity = call.AnyEntity(1);
    return call.failed ? Call::Failed : call.ReturnBool((entity.Get().*Question)());
}

template <void (Entity::*Action)() const>
int TellEntity(Call& call) {
    const EntityHandle entity = call.AnyEntity(1);
    return call.failed ? Call::Failed : ((entity.Get().*Action)(), 0);
}

inline int GetName(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    return call.failed ? Call::Failed : call.ReturnText(entity.Get().GetName());
}

inline int SetName(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    const std::string_view name = call.Text(2);
    return call.failed ? Call::Failed : (entity.Get().SetName(name), 0);
}

inline int SetEnabled(Call& call) {
    const EntityHandle entity = call.LivingEntity(1);
    call.Expect(2, LUA_TBOOLEAN, "true or false");
    return call.failed ? Call::Failed : (entity.Get().SetEnabled(lua_toboolean(call.L, 2) != 0), 0);
}

inline int GetScene(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    return cell != nullptr ? (Vm::Push(call.L, cell->slot), 1) : Call::Failed;
}

inline std::span<const ApiFunction> EntityFunctions() {
    static constexpr ApiFunction functions[] = {
        {"GetComponent", &Bound<GetParts<true>>, "(name: string, ...: string): any ..."},
        {"TryGetComponent", &Bound<GetParts<false>>, "(name: string, ...: string): any ..."},
        {"HasComponent", &Bound<HasParts<true>>, "(name: string, ...: string): boolean"},
        {"HasAnyComponent", &Bound<HasParts<false>>, "(name: string, ...: string): boolean"},
        {"AddComponent", &Bound<AddPart>, "(name: string, fields?: any): any"},
        {"GetOrAddComponent", &Bound<GetOrAddPart>, "(name: string, fields?: any): any"},
        {"SetComponent", &Bound<SetPart>, "(name: string, fields: any)"},
        {"RemoveComponent", &Bound<RemoveParts>, "(name: string, ...: string): boolean ..."},
        {"GetScript", &Bound<GetParts<true>>, "(name: string, ...: string): any ..."},
        {"TryGetScript", &Bound<GetParts<false>>, "(name: string, ...: string): any ..."},
        {"HasScript", &Bound<HasParts<true>>, "(name: string, ...: string): boolean"},
        {"AddScript", &Bound<AddPart>, "(name: string, properties?: table): any"},
        {"RemoveScript", &Bound<RemoveParts>, "(name: string, ...: string): boolean ..."},
        {"ListComponents", &Bound<ListParts>, "(): string[]"},
        {"IsAlive", &Bound<AskEntity<&Entity::IsAlive>>, "(): boolean"},
        {"IsBeingDestroyed", &Bound<AskEntity<&Entity::IsBeingDestroyed>>, "(): boolean"},
        {"IsEnabled", &Bound<AskEntity<&Entity::IsEnabled>>, "(): boolean"},
        {"SetEnabled", &Bound<SetEnabled>, "(enabled: boolean)"},
        {"Destroy", &Bound<TellEntity<&Entity::Destroy>>, "()"},
        {"DestroyLater", &Bound<TellEntity<&Entity::DestroyLater>>, "()"},
        {"GetName", &Bound<GetName>, "(): string"},
        {"SetName", &Bound<SetName>, "(name: string)"},
        {"GetScene", &Bound<GetScene>, "(): Scene"}};
    return functions;
}

} // namespace troupe::detail::lua
