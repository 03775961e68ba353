#pragma once

#include "../../reflect.hpp"
#include "link_access.hpp"
#include "runtime.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <type_traits>

// The userdata by which scripts hold scenes, entities and components. None holds an address that it does not check.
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

/// A described type's fields, as the quick path reads them.
struct FieldTable {
    enum class Form : std::uint8_t { Float, Double, Int, Boolean, Nested, Other };

    struct Entry {
        const void* key; ///< Lua keeps one copy of a short string, so its address will do for its text.
        std::size_t offset;
        Form form;
        int value; ///< The user value that caches a nested reference.
    };

    [[nodiscard]] const Entry* Find(const void* key) const noexcept {
        const Entry* entry = entries;
        for (; entry->key != key; ++entry) {
            if (entry->key == nullptr) {
                break;
            }
        }
        return entry;
    }

    const Entry* entries; ///< Then one with no key, whose form is `Other`.
    int values;           ///< How many user values a reference needs.
};

/// A component or the data of a link, or an object or list within one.
struct Reference {
    /// Null if it is gone.
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Find() noexcept { return *cell->now == seen ? address : Resolve(); }

    TROUPE_DETAIL_NOINLINE void* Resolve() noexcept {
        if (cell->scene == nullptr) {
            return nullptr;
        }
        void* at = outer != nullptr ? outer->Find()
                   : link.target    ? link.Find(*cell, *type)
                                    : FindOn(*cell->scene, id, *type);
        if (at != nullptr && outer != nullptr) {
            const TypeDescription& whole = *outer->type;
            at = whole.element == nullptr          ? Offset(at, step)
                 : step < whole.internal.count(at) ? ElementAt(whole, at, step)
                                                   : nullptr;
        }
        if (at != nullptr && optional != nullptr) {
            at = optional->internal.elements(at);
        }
        // The clock says nothing of what is done to a link, a vector or an optional.
        seen = at != nullptr && fixed ? *cell->now : Stale;
        return address = at;
    }

    [[nodiscard]] const Reference& Outermost() const noexcept { return outer != nullptr ? outer->Outermost() : *this; }

    [[nodiscard]] std::size_t Depth() const noexcept { return outer != nullptr ? outer->Depth() + 1 : 1; }

    static constexpr Stamp Stale{~std::uint64_t{0}};

    SceneCell* cell = nullptr;
    Stamp seen = Stale;
    void* address = nullptr;
    FieldTable fields{};
    const TypeDescription* type = nullptr;
    EntityId id{};
    Reference* outer = nullptr;
    std::size_t step = 0;                      ///< A field's offset, or an item's index.
    const TypeDescription* optional = nullptr; ///< If the step leads to an optional, which holds this.
    bool fixed = true;
    HeldLink link{}; ///< Null unless this is the whole of a link's data.
};

/// Scripts hold an entity as a table, which has its handle under this key. See entity_identity.hpp.
inline char handleKey = 0;

inline bool IsEntityTable(lua_State* L, int index) noexcept {
    const StackMark mark(L);
    return lua_istable(L, index) && lua_rawgetp(L, index, &handleKey) == LUA_TUSERDATA;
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
    runtime.scenes[&scene] = {cell, Anchor(runtime, cell->slot), {}, {}};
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
        lua_createtable(L, 0, 1);
        Vm::Push(L, runtime.entityMeta.slot);
        lua_setmetatable(L, -2);
        PushHandle(L, EntityHandle{cell, id}, runtime.entityMeta, CacheValue);
        lua_pushvalue(L, scene);
        lua_setiuservalue(L, -2, OwnerValue);
        lua_rawsetp(L, -2, &handleKey);
        if (cell->scene->GetRegistry().IsAlive(id)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, scene + 1, id.GetIndex() + lua_Integer{1});
        }
    }
    lua_replace(L, scene);
    lua_settop(L, scene);
}

inline FieldTable::Form FormOf(const TypeDescription& type) noexcept {
    using Form = FieldTable::Form;
    switch (type.kind) {
    case TypeDescription::Kind::Float: return type.size == sizeof(float) ? Form::Float : Form::Double;
    case TypeDescription::Kind::Integer:
        return type.size == sizeof(std::int32_t) && type.isSigned ? Form::Int : Form::Other;
    case TypeDescription::Kind::Boolean: return Form::Boolean;
    case TypeDescription::Kind::Object:
    case TypeDescription::Kind::Array:
    case TypeDescription::Kind::Vector: return Form::Nested;
    default: return Form::Other;
    }
}

/// The table lives in the state, as a userdata that keeps its keys, and the enums' names, from being collected. Raises.
inline FieldTable FieldsOf(lua_State* L, const TypeDescription& type) {
    const int top = lua_gettop(L);
    Vm::PushAnchors(L);
    if (lua_rawgetp(L, -1, &type) == LUA_TNIL) {
        void* const memory =
            lua_newuserdatauv(L, sizeof(FieldTable) + (type.fields.size() + 1) * sizeof(FieldTable::Entry), 1);
        auto* entry = static_cast<FieldTable::Entry*>(Offset(memory, sizeof(FieldTable)));
        FieldTable& table = *::new (memory) FieldTable{entry, type.element != nullptr ? CacheValue : OwnerValue};
        lua_newtable(L);
        lua_Integer kept = 0;
        for (const TypeDescription::Field& field : type.fields) {
            PushText(L, field.name);
            const FieldTable::Form form = FormOf(*field.type);
            const bool cached = form == FieldTable::Form::Nested || field.type->kind == TypeDescription::Kind::Optional;
            ::new (entry++) FieldTable::Entry{lua_topointer(L, -1), field.offset, form, cached ? ++table.values : 0};
            lua_rawseti(L, -2, ++kept);
            for (const TypeDescription::Enumerator& enumerator : field.type->enumerators) {
                PushText(L, enumerator.name);
                lua_rawseti(L, -2, ++kept);
            }
        }
        ::new (entry) FieldTable::Entry{nullptr, 0, FieldTable::Form::Other, 0};
        lua_setiuservalue(L, -2, 1);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, top + 1, &type);
    }
    const FieldTable table = *static_cast<const FieldTable*>(lua_touserdata(L, -1));
    lua_settop(L, top);
    return table;
}

/// `owner` is the absolute index of its entity or scene, or of the reference that it is within. Raises.
inline void PushReference(lua_State* L, const Runtime& runtime, Reference reference, int owner) {
    luaL_checkstack(L, 8, nullptr);
    reference.fields = FieldsOf(L, *reference.type);
    PushHandle(L, reference, runtime.referenceMeta, reference.fields.values);
    lua_pushvalue(L, owner);
    lua_setiuservalue(L, -2, OwnerValue);
}

/// For a type that the entity has, and that is not an enum. Raises.
inline void PushComponent(lua_State* L, const Runtime& runtime, const EntityHandle& entity,
                          const TypeDescription& type) {
    PushEntity(L, runtime, entity.cell, entity.id);
    const int owner = lua_gettop(L);
    lua_rawgetp(L, owner, &handleKey); // which `PushEntity` has checked
    lua_replace(L, owner);
    PushCache(L, owner);
    if (lua_rawgetp(L, -1, &type) == LUA_TNIL) {
        PushReference(L, runtime, {.cell = entity.cell, .type = &type, .id = entity.id}, owner);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, owner + 1, &type);
    }
    lua_replace(L, owner);
    lua_settop(L, owner);
}

/// For a kind that is not an enum. Raises.
inline void PushLink(lua_State* L, const Runtime& runtime, SceneCell* cell, const TypeDescription& kind,
                     HeldLink ends) {
    Vm::Push(L, cell->slot);
    PushReference(L, runtime, {.cell = cell, .type = &kind, .fixed = false, .link = ends}, lua_gettop(L));
    lua_remove(L, -2);
}

/// `entity 12 ("Guard")`, or that it is dead.
inline std::string Describe(const SceneCell& cell, EntityId id) {
    const bool alive = cell.scene != nullptr && cell.scene->GetRegistry().IsAlive(id);
    return alive ? WorldOf(cell.scene->GetRegistry()).checks.Describe(id)
                 : Join({"dead entity ", std::to_string(id.GetIndex())});
}

/// Why a reference leads nowhere.
inline std::string WhyGone(const Reference& reference) {
    Reference whole = reference.Outermost();
    const SceneCell& cell = *whole.cell;
    const std::string_view name = whole.type->name;
    if (cell.scene == nullptr) {
        return Join({"this ", whole.link.target ? "link" : "component", "'s scene has been destroyed."});
    }
    if (whole.Resolve() != nullptr) {
        return Join({"this item is no longer in its ", name, "."});
    }
    if (whole.link.target) {
        return Join({"the ", name, " link from ", Describe(cell, whole.link.source), " to ",
                     Describe(cell, whole.link.target), " has gone."});
    }
    return cell.scene->GetRegistry().IsAlive(whole.id)
               ? Join({Describe(cell, whole.id), " no longer has this ", name, "."})
               : Join({"the entity of this ", name, " has been destroyed."});
}

} // namespace troupe::detail::lua
