#pragma once

#include "../../reflect.hpp"
#include "runtime.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <type_traits>

// The userdata by which scripts hold scenes and entities, and what all handles share.
namespace troupe::detail::lua {

/// A handle's user values: what it was reached from; and a table of what has been reached from it, so that a steady
/// frame makes no garbage. A reference to an object has a user value for each such field in place of the table.
inline constexpr int OwnerValue = 1;
inline constexpr int CacheValue = 2;

struct EntityHandle {
    [[nodiscard]] Entity Get() const noexcept { return cell->scene != nullptr ? cell->scene->GetEntity(id) : Entity(); }

    SceneCell* cell;
    EntityId id;
};

/// Scripts hold an entity as a table, which has its handle under this key. See entity_identity.hpp.
inline char handleKey = 0;

inline bool IsEntityTable(lua_State* L, int index) noexcept {
    const StackMark mark(L);
    return lua_istable(L, index) && lua_rawgetp(L, index, &handleKey) == LUA_TUSERDATA;
}

inline bool IsDataTable(lua_State* L, int index) noexcept {
    return lua_istable(L, index) && !IsEntityTable(L, index);
}

/// Null unless the value is that kind of handle.
template <class Handle>
Handle* HandleAt(lua_State* L, int index, const Runtime::Fixture& metatable) noexcept {
    const int type = lua_type(L, index);
    if constexpr (std::is_same_v<Handle, EntityHandle>) {
        if (type == LUA_TTABLE) {
            Handle* const held =
                lua_rawgetp(L, index, &handleKey) == LUA_TUSERDATA ? HandleAt<Handle>(L, -1, metatable) : nullptr;
            return lua_pop(L, 1), held;
        }
    }
    if (type != LUA_TUSERDATA || lua_getmetatable(L, index) == 0) {
        return nullptr;
    }
    const bool matches = lua_topointer(L, -1) == metatable.address;
    lua_pop(L, 1);
    return matches ? static_cast<Handle*>(lua_touserdata(L, index)) : nullptr;
}

/// Raises.
template <class Handle>
Handle& PushHandle(lua_State* L, const Handle& handle, const Runtime::Fixture& metatable, int values) {
    Handle& made = *::new (lua_newuserdatauv(L, sizeof(Handle), values)) Handle(handle);
    Vm::Push(L, metatable.slot);
    lua_setmetatable(L, -2);
    return made;
}

/// Pushes the cache of the handle at an absolute index. Raises.
inline void PushCache(lua_State* L, int handle) {
    if (lua_getiuservalue(L, handle, CacheValue) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, handle, CacheValue);
    }
}

/// Null if memory has run out.
inline SceneCell* CellOf(Runtime& runtime, Scene& scene) {
    if (const auto known = runtime.scenes.find(&scene); known != runtime.scenes.end()) {
        return known->second.cell;
    }
    SceneCell* cell = nullptr;
    const auto make = [&](lua_State* L) {
        cell = &PushHandle(L, SceneCell{&scene, &WorldOf(scene.GetRegistry()).clock.now, {}, 0}, runtime.sceneMeta,
                           CacheValue);
        cell->slot = runtime.Keep(L);
    };
    if (!runtime.Protect(make)) {
        return nullptr;
    }
    runtime.scenes[&scene] = {cell, Anchor(runtime, cell->slot), {}, {}, {}, {}, runtime.join(runtime, *cell)};
    const auto forget = [weak = runtime.weak_from_this()](const Scene* gone) {
        if (const std::shared_ptr<Runtime> living = weak.lock()) {
            living->Forget(gone);
        }
    };
    StateOf(scene).Keep(std::shared_ptr<const Scene>(&scene, forget));
    return cell;
}

/// Null if the scene is being destroyed.
inline SceneCell* CellOf(const Runtime& runtime, const Instance& script) {
    const auto known = runtime.scenes.find(&script.GetScene());
    return known != runtime.scenes.end() ? known->second.cell : nullptr;
}

/// For an id that is null, it is an entity that is dead from the start. Raises.
inline void PushNewEntity(lua_State* L, const Runtime& runtime, SceneCell* cell, EntityId id) {
    luaL_checkstack(L, 5, nullptr);
    lua_createtable(L, 0, 1);
    Vm::Push(L, runtime.entityMeta.slot);
    lua_setmetatable(L, -2);
    PushHandle(L, EntityHandle{cell, id}, runtime.entityMeta, CacheValue);
    Vm::Push(L, cell->slot);
    lua_setiuservalue(L, -2, OwnerValue);
    lua_rawsetp(L, -2, &handleKey);
}

/// Pushes nil for a null id. A living entity has one handle, so it can be a table's key. Raises.
inline void PushEntity(lua_State* L, const Runtime& runtime, SceneCell* cell, EntityId id) {
    if (!id || cell == nullptr || cell->scene == nullptr) {
        return lua_pushnil(L);
    }
    luaL_checkstack(L, 8, nullptr);
    Vm::Push(L, cell->slot);
    const int scene = lua_gettop(L);
    PushCache(L, scene);
    lua_rawgeti(L, -1, id.GetIndex() + lua_Integer{1});
    if (const auto* const known = HandleAt<EntityHandle>(L, -1, runtime.entityMeta);
        known == nullptr || known->id != id) {
        PushNewEntity(L, runtime, cell, id);
        if (cell->scene->GetRegistry().IsAlive(id)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, scene + 1, id.GetIndex() + lua_Integer{1});
        }
    }
    lua_replace(L, scene);
    lua_settop(L, scene);
}

/// `entity 12 ("Guard")`, or that it is dead.
inline std::string Describe(const SceneCell& cell, EntityId id) {
    const bool alive = cell.scene != nullptr && cell.scene->GetRegistry().IsAlive(id);
    return alive ? WorldOf(cell.scene->GetRegistry()).checks.Describe(id)
           : id  ? Join({"dead entity ", std::to_string(id.GetIndex())})
                 : "dead entity";
}

} // namespace troupe::detail::lua
