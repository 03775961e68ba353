#pragma once

#include "../../reflect/detail/described_resources.hpp"
#include "field_table.hpp"
#include "handles.hpp"
#include "link_access.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// The userdata by which scripts hold C++ data. It holds no address that it does not check.
namespace troupe::detail::lua {

/// The field at an offset, or the item or alternative at an index. Null if the list or the variant has no such one.
inline void* StepInto(const TypeDescription& type, void* at, std::size_t step) noexcept {
    if (type.kind == TypeDescription::Kind::Variant) {
        const VariantOperations::Held held = type.internal.variant->held(at);
        return held.index == step ? held.value : nullptr;
    }
    return !IsList(type) ? Offset(at, step) : step < type.internal.count(at) ? ElementAt(type, at, step) : nullptr;
}

/// A component, a resource or the data of a link, or an object or container within one.
struct Reference {
    /// Null if it is gone, and also if it has no address that Lua may write to: see `Reach`.
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Find() noexcept {
        if (TROUPE_DETAIL_RARELY(*cell->now != seen)) {
            return Resolve();
        }
        TROUPE_DETAIL_ASSUME(address != nullptr);
        return address;
    }

    TROUPE_DETAIL_NOINLINE void* Resolve() noexcept {
        void* at = !direct ? nullptr : outer != nullptr ? outer->Find() : FindWhole(true);
        if (at != nullptr && outer != nullptr) {
            at = StepInto(*outer->type, at, step);
        }
        if (at != nullptr && slot != type) {
            at = slot->internal.elements(at);
        }
        // The clock says nothing of what is done to a link, a resource, a vector, a variant or an optional.
        seen = at != nullptr && fixed ? *cell->now : Stale;
        return address = at;
    }

    /// For one with no `outer`. Null if it is gone; or with `writable`, if it is a resource that was bound as const.
    [[nodiscard]] void* FindWhole(bool writable) noexcept {
        return cell->scene == nullptr ? nullptr
               : link.target          ? link.Find(*cell, *slot)
               : id                   ? FindOn(*cell->scene, id, *slot)
                                      : ResourceIn(*cell->scene, *slot, writable);
    }

    [[nodiscard]] const Reference& Outermost() const noexcept { return outer != nullptr ? outer->Outermost() : *this; }

    [[nodiscard]] std::size_t Depth() const noexcept { return outer != nullptr ? outer->Depth() + 1 : 1; }

    static constexpr Stamp Stale{~std::uint64_t{0}};

    SceneCell* cell = nullptr;
    Stamp seen = Stale;
    void* address = nullptr;
    FieldTable fields{};
    const TypeDescription* slot = nullptr; ///< What its place holds.
    const TypeDescription* type = nullptr; ///< The same, without the optionals and conversions around it.
    EntityId id{};                         ///< Null for a resource or a link.
    Reference* outer = nullptr;
    std::size_t step = 0; ///< For `StepInto`. The value of a map has its key in a user value instead.
    bool direct = true;   ///< No conversion and no map lies on the way to it.
    bool fixed = true;    ///< It moves only when the clock does.
    HeldLink link{};      ///< Null unless this is the whole of a link's data.
};

/// The user value in which the value of a map keeps its key.
inline int KeyValueOf(const Reference& reference) noexcept {
    return reference.fields.values + 1;
}

/// `owner` is the absolute index of its entity or scene, or of the reference that it is within. Its `slot` gives its
/// `type`. Raises.
inline Reference& PushReference(lua_State* L, const Runtime& runtime, Reference reference, int owner) {
    luaL_checkstack(L, 8, nullptr);
    const TypeDescription& slot = *reference.slot;
    const bool isEntry = reference.outer != nullptr && reference.outer->type->kind == TypeDescription::Kind::Map;
    const bool isOptional = slot.kind == TypeDescription::Kind::Optional;
    reference.type = &Unwrapped(slot);
    reference.direct = reference.direct && !isEntry && reference.type == (isOptional ? slot.element : &slot);
    reference.fixed = reference.fixed && !isOptional;
    reference.fields = FieldsOf(L, *reference.type);
    Reference& made =
        PushHandle(L, reference, runtime.referenceMeta, isEntry ? KeyValueOf(reference) : reference.fields.values);
    lua_pushvalue(L, owner);
    lua_setiuservalue(L, -2, OwnerValue);
    return made;
}

/// Pushes the reference to an entity's component or script, or with a null id to a scene's resource. Raises.
inline void PushPart(lua_State* L, const Runtime& runtime, SceneCell* cell, EntityId id, const TypeDescription& type) {
    if (id) {
        PushEntity(L, runtime, cell, id);
        lua_rawgetp(L, -1, &handleKey); // which `PushEntity` has checked
        lua_remove(L, -2);
    } else {
        Vm::Push(L, cell->slot);
    }
    const int owner = lua_gettop(L);
    PushCache(L, owner);
    if (lua_rawgetp(L, -1, &type) == LUA_TNIL) {
        PushReference(L, runtime, {.cell = cell, .slot = &type, .id = id, .fixed = static_cast<bool>(id)}, owner);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, owner + 1, &type);
    }
    lua_replace(L, owner);
    lua_settop(L, owner);
}

/// Raises.
inline void PushLink(lua_State* L, const Runtime& runtime, SceneCell* cell, const TypeDescription& kind,
                     HeldLink ends) {
    Vm::Push(L, cell->slot);
    PushReference(L, runtime, {.cell = cell, .slot = &kind, .fixed = false, .link = ends}, lua_gettop(L));
    lua_remove(L, -2);
}

/// "component", "resource" or "link".
inline const char* NounFor(const Reference& reference) noexcept {
    const Reference& whole = reference.Outermost();
    return whole.link.target ? "link" : whole.id ? "component" : "resource";
}

/// Why a reference leads nowhere.
inline std::string WhyGone(const Reference& reference) {
    Reference whole = reference.Outermost();
    const SceneCell& cell = *whole.cell;
    const std::string_view name = whole.slot->name;
    if (cell.scene == nullptr) {
        return Join({"this ", NounFor(whole), "'s scene has been destroyed."});
    }
    if (whole.FindWhole(false) != nullptr) {
        return Join({"this item is no longer in its ", name, "."});
    }
    if (whole.link.target) {
        return Join({"the ", name, " link from ", Describe(cell, whole.link.source), " to ",
                     Describe(cell, whole.link.target), " has gone."});
    }
    if (!whole.id) {
        return Join({"the scene no longer has this ", name, "."});
    }
    return cell.scene->GetRegistry().IsAlive(whole.id)
               ? Join({Describe(cell, whole.id), " no longer has this ", name, "."})
               : Join({"the entity of this ", name, " has been destroyed."});
}

} // namespace troupe::detail::lua
