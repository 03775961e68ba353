#pragma once

#include "call.hpp"
#include "handles.hpp"
#include "inspect.hpp"
#include "member_access.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// Reading and writing components' fields. The quick paths know numbers, bools and nested objects, and hold nothing that
// has a destructor. Everything else, and every mistake, goes to `member_access.hpp`.
namespace troupe::detail::lua {

inline int IndexReference(lua_State* L) {
    Reference& reference = *static_cast<Reference*>(lua_touserdata(L, 1));
    const FieldTable::Entry& field = *reference.fields.Find(lua_topointer(L, 2));
    if (const void* const base = reference.Find(); TROUPE_DETAIL_USUALLY(base != nullptr)) {
        const void* const at = Offset(base, field.offset);
        if (TROUPE_DETAIL_USUALLY(field.form == FieldTable::Form::Float)) {
            return lua_pushnumber(L, static_cast<lua_Number>(LoadAs<float>(at))), 1;
        }
        switch (field.form) {
        case FieldTable::Form::Double: return lua_pushnumber(L, LoadAs<double>(at)), 1;
        case FieldTable::Form::Int: return lua_pushinteger(L, LoadAs<std::int32_t>(at)), 1;
        case FieldTable::Form::Boolean: return lua_pushboolean(L, LoadAs<bool>(at) ? 1 : 0), 1;
        default:
            if (field.form == FieldTable::Form::Nested && lua_getiuservalue(L, 1, field.value) != LUA_TNIL) {
                return 1;
            }
        }
    }
    return Dispatch(L, &ReadMember);
}

inline int AssignReference(lua_State* L) {
    Reference& reference = *static_cast<Reference*>(lua_touserdata(L, 1));
    const FieldTable::Entry& field = *reference.fields.Find(lua_topointer(L, 2));
    if (const void* const base = reference.Find(); TROUPE_DETAIL_USUALLY(base != nullptr)) {
        void* const at = Offset(base, field.offset);
        int read = 0;
        if (TROUPE_DETAIL_USUALLY(field.form <= FieldTable::Form::Double)) {
            const lua_Number number = lua_tonumberx(L, 3, &read);
            if (TROUPE_DETAIL_USUALLY(read != 0)) {
                return TROUPE_DETAIL_USUALLY(field.form == FieldTable::Form::Float)
                           ? StoreAs(at, static_cast<float>(number))
                           : StoreAs<double>(at, number),
                       0;
            }
        } else if (field.form == FieldTable::Form::Int) {
            const lua_Integer number = lua_tointegerx(L, 3, &read);
            if (read != 0 && number == static_cast<std::int32_t>(number)) {
                return StoreAs(at, static_cast<std::int32_t>(number)), 0;
            }
        } else if (field.form == FieldTable::Form::Boolean && lua_isboolean(L, 3)) {
            return StoreAs(at, lua_toboolean(L, 3) != 0), 0;
        }
    }
    return Dispatch(L, &WriteMember);
}

inline int LengthOf(Call& call) {
    std::size_t count = 0;
    WithReferent(call, [&](const Reference& reference, void* at) {
        const TypeDescription& type = *reference.type;
        if (type.key == nullptr && !IsList(type)) {
            call.Fail({"only a list, a map or a set has a length."});
        } else {
            count = type.key != nullptr ? type.internal.keyed->count(at) : type.internal.count(at);
        }
        return false;
    });
    return call.ReturnCount(count);
}

/// In an order that depends only on what it holds.
inline DataValue::List KeysOf(const TypeDescription& type, void* at, WorldHost* host) {
    DataValue::List keys;
    if (type.key != nullptr) {
        type.internal.keyed->each(at,
                                  [&](const void* key, void*) { keys.push_back(ScriptDataOf(*type.key, key, host)); });
        SortItems(keys);
    }
    for (std::size_t i = 0; IsList(type) && i < type.internal.count(at); ++i) {
        keys.emplace_back(i + 1);
    }
    for (const TypeDescription::Field& field : NamedPartsOf(type)) {
        keys.emplace_back(field.name);
    }
    return keys;
}

/// For a key that reads as nil. Returns nothing unless a container has it all the same: then nil, or a dead entity.
inline int NullValueAt(Call& call) {
    bool isThere = false;
    const Reference* const reference = WithReferent(call, [&](const Reference& self, void* base) {
        isThere = self.type->element != nullptr && FindMember(call, self, MemberOf(call, self), base) != nullptr;
        return false;
    });
    return call.Return([&](lua_State* L) {
        if (isThere && StoredType(*reference->type->element).kind == TypeDescription::Kind::Entity) {
            PushNewEntity(L, call.runtime, reference->cell, {});
        } else if (isThere) {
            lua_pushnil(L);
        }
    });
}

/// The iterator of `pairs`. Its upvalues are the box, the reference, the keys that it had, their number, and how many
/// have had their turn. Raises.
inline int NextMember(lua_State* L) {
    for (lua_Integer turn = lua_tointeger(L, lua_upvalueindex(5)); turn < lua_tointeger(L, lua_upvalueindex(4));) {
        lua_pushinteger(L, ++turn);
        lua_replace(L, lua_upvalueindex(5));
        lua_settop(L, 0);
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_rawgeti(L, lua_upvalueindex(3), turn);
        lua_pushvalue(L, 2);
        if (lua_gettable(L, 1) != LUA_TNIL || (lua_pop(L, 1), Dispatch(L, &NullValueAt) != 0)) {
            return 2;
        }
    }
    return 0;
}

inline int Pairs(Call& call) {
    DataValue keys = DataValue::List();
    const Reference* const reference = WithReferent(call, [&keys](const Reference& self, void* at) {
        return keys = KeysOf(*self.type, at, HostOf(*self.cell->scene)), false;
    });
    call.runtime.Charge(keys.AsList().size());
    const auto push = [&](lua_State* L) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        lua_pushvalue(L, 1);
        PushData(L, call.runtime, keys, reference->cell);
        lua_pushinteger(L, static_cast<lua_Integer>(keys.AsList().size()));
        lua_pushinteger(L, 0);
        lua_pushcclosure(L, &NextMember, 5);
    };
    return call.Return(push, 1);
}

inline int ToTable(Call& call) {
    const Reference* const reference = ReferenceAt(call);
    return reference != nullptr ? call.ReturnData(call.Data(1, nullptr, reference->cell, ""), reference->cell)
                                : Call::Failed;
}

inline int Inspect(Call& call) {
    return call.ReturnText(Inspector(call.runtime).Show(1));
}

inline std::span<const ApiFunction> ReferenceMetamethods() {
    static constexpr ApiFunction functions[] = {{"__index", &IndexReference},
                                                {"__newindex", &AssignReference},
                                                {"__len", &Bound<LengthOf>},
                                                {"__pairs", &Bound<Pairs>},
                                                {"__tostring", &Bound<Inspect>}};
    return functions;
}

} // namespace troupe::detail::lua
