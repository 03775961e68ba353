#pragma once

#include "call.hpp"
#include "entity_api.hpp"
#include "event_data.hpp"
#include "hierarchy_api.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What Lua can do with a scene.
namespace troupe::detail::lua {

inline int CreateEntity(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    const std::string_view name = lua_isnoneornil(call.L, 2) ? "" : call.Text(2);
    if (call.failed) {
        return Call::Failed;
    }
    const Entity entity = cell->scene->CreateEntity(name);
    return call.ReturnEntity(cell, entity) == 1 ? 1 : (entity.Destroy(), Call::Failed);
}

inline int FindEntityByName(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    const std::string_view name = call.Text(2);
    return call.failed ? Call::Failed : call.ReturnEntity(cell, cell->scene->FindEntityByName(name));
}

/// The scene's pool for the component or script that is named there. Null if it has none, or on a failure.
inline Pool* PoolAt(Call& call, int index, const SceneCell* cell) {
    const std::string_view name = call.Text(index);
    const TypeDescription* type = call.runtime.catalog.Find(name);
    if (!call.failed && (type == nullptr || type->internal.component == nullptr) && !Exists(call.runtime, name)) {
        call.Fail(call.runtime.catalog.Get(Entity(), name).Error());
    }
    if (call.failed) {
        return nullptr;
    }
    if (const auto file = call.runtime.files.find(name); file != call.runtime.files.end()) {
        type = call.runtime.scenes[cell->scene].types.contains(file->second.get()) ? &file->second->type->description
                                                                                   : nullptr;
    }
    return type != nullptr ? &WorldOf(cell->scene->GetRegistry()).pools.Assure(*type->internal.component) : nullptr;
}

/// Up to `most` owners, apart from those with a flag in `skip`. It is a list, so no loop is open while Lua runs or
/// waits.
inline std::vector<Entity> OwnersIn(const SceneCell* cell, Pool* pool, Owner::Flags skip,
                                    std::size_t most = ~std::size_t{0}) {
    std::vector<Entity> found;
    if (pool != nullptr) {
        for (RuntimeQuery query(WorldOf(cell->scene->GetRegistry()), *pool, skip);
             found.size() < most && query.Next();) {
            found.push_back(cell->scene->GetEntity(query.Id()));
        }
    }
    return found;
}

/// The enabled ones, as `Each` visits.
inline int FindEntitiesWith(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    return call.ReturnEntities(cell, OwnersIn(cell, PoolAt(call, 2, cell), Owner::Disabled));
}

inline int FindEntityWith(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    const std::vector<Entity> first = OwnersIn(cell, PoolAt(call, 2, cell), Owner::Disabled, 1);
    return call.ReturnEntity(cell, first.empty() ? EntityId() : first.front().GetId());
}

inline int RemoveAllParts(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    Buffer<Pool*> pools(globalHeap);
    for (int i = 0, count = call.Names(2); i < count; ++i) {
        pools.Push(PoolAt(call, 2 + i, cell));
    }
    if (call.failed) {
        return Call::Failed;
    }
    lua_Integer removed = 0;
    {
        Registry& registry = cell->scene->GetRegistry();
        const DeferScope keepPools = registry.Defer();
        for (Pool* const pool : pools) {
            const std::vector<Entity> owners = OwnersIn(cell, pool, 0);
            call.runtime.Charge(owners.size());
            for (const Entity owner : owners) {
                removed += WorldOf(registry).Remove("RemoveAllComponents", pool, owner.GetId()) ? 1 : 0;
            }
        }
    }
    return lua_pushinteger(call.L, removed), 1;
}

inline int Spawn(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    const std::string_view name = call.Text(2);
    const Entity parent = ParentAt(call, 3, cell);
    const auto& prefabs = call.runtime.prefabs;
    const auto found = prefabs.find(name);
    if (found == prefabs.end()) {
        call.Fail({"unknown prefab ", Quote(name), ".",
                   SuggestNearest(name, prefabs, &std::pair<const std::string, Prefab>::first)});
    }
    return call.failed ? Call::Failed : call.ReturnEntity(cell, found->second.Instantiate(*cell->scene, parent));
}

inline int GetTime(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    return cell != nullptr ? call.ReturnNumber(cell->scene->GetTime()) : Call::Failed;
}

inline int GetUnscaledTime(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    return cell != nullptr ? call.ReturnNumber(cell->scene->GetUnscaledTime()) : Call::Failed;
}

inline int IsPaused(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    return cell != nullptr ? call.ReturnBool(cell->scene->IsPaused()) : Call::Failed;
}

inline int SetPaused(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    call.Expect(2, LUA_TBOOLEAN, "true or false");
    return call.failed ? Call::Failed : (cell->scene->SetPaused(lua_toboolean(call.L, 2) != 0), 0);
}

/// Takes the entity that may come before an event's name, and moves `index` past it.
inline EntityId AddressAt(Call& call, int& index, const SceneCell* cell, bool living) {
    if (call.failed || lua_type(call.L, index) == LUA_TSTRING) {
        return {};
    }
    const EntityHandle entity = living ? call.LivingEntity(index++) : call.AnyEntity(index++);
    call.ExpectIn(cell, entity);
    return entity.id;
}

template <bool Queued>
int Send(Call& call) {
    SceneCell* const cell = call.LivingScene(1);
    int index = 2;
    const EntityId target = AddressAt(call, index, cell, false);
    const std::string_view name = call.Text(index, "the name of an event");
    if (call.failed || !IsEvent(call.runtime, name)) {
        return call.Fail(UnknownEvent(call.runtime, name));
    }
    EventChannel& events = cell->scene->GetEvents();
    if (const TypeDescription* const type = call.runtime.catalog.Find(name);
        type != nullptr && type->internal.send != nullptr) {
        if (!type->internal.construct) {
            return call.Fail({"a ", name, " cannot be made from Lua: it has no default constructor."});
        }
        Scratch event(*type);
        DataReader reader(call.runtime, cell);
        if (!lua_isnoneornil(call.L, index + 1) && !reader.ReadInto(index + 1, *type, event.Get(), {nullptr, name})) {
            return call.Fail({reader.Fault()});
        }
        return type->internal.send(events, target, event.Get(), Queued), 0;
    }
    Result<NamedEvents::Arguments> arguments = ToArguments(call.Data(index + 1, nullptr, cell, name), name);
    if (call.failed || !arguments) {
        return call.failed ? Call::Failed : call.Fail(arguments.Error());
    }
    const NamedEvents& named = call.runtime.Events();
    if constexpr (Queued) {
        return call.Finish(named.Enqueue(events, target, name, std::move(arguments.Value())));
    } else {
        return call.Finish(named.Publish(events, target, name, std::move(arguments.Value())));
    }
}

inline int ClearEvents(Call& call) {
    const SceneCell* const cell = call.LivingScene(1);
    return cell != nullptr ? (cell->scene->GetEvents().Clear(), 0) : Call::Failed;
}

inline std::span<const ApiFunction> SceneFunctions() {
    static constexpr ApiFunction functions[] = {
        {"CreateEntity", &Bound<CreateEntity>, "(name?: string): Entity"},
        {"FindEntityByName", &Bound<FindEntityByName>, "(name: string): Entity?"},
        {"FindEntitiesWith", &Bound<FindEntitiesWith>, "(name: string): Entity[]"},
        {"FindEntityWith", &Bound<FindEntityWith>, "(name: string): Entity?"},
        {"RemoveAllComponents", &Bound<RemoveAllParts>, "(name: string, ...: string): integer"},
        {"Spawn", &Bound<Spawn>, "(prefab: string, parent?: Entity): Entity"},
        {"GetTime", &Bound<GetTime>, "(): number"},
        {"GetUnscaledTime", &Bound<GetUnscaledTime>, "(): number"},
        {"IsPaused", &Bound<IsPaused>, "(): boolean"},
        {"SetPaused", &Bound<SetPaused>, "(paused: boolean)"},
        {"Publish", &Bound<Send<false>>, "(name: string, fields?: any)", ApiFunction::Prefix::Address},
        {"Enqueue", &Bound<Send<true>>, "(name: string, fields?: any)", ApiFunction::Prefix::Address},
        {"ClearEvents", &Bound<ClearEvents>, "()"}};
    return functions;
}

} // namespace troupe::detail::lua
