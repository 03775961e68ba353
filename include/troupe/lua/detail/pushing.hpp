#pragma once

#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/special_numbers.hpp"
#include "handles.hpp"
#include "runtime.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

// Data as Lua's values. The entities in it are of `cell`.
namespace troupe::detail::lua {

/// The member in which the data of a table that is keyed by entities has those entries, as `[key, value]` pairs. It is
/// in files.
inline constexpr std::string_view EntriesKey = "$entries";

inline bool ArePairs(const DataValue& data) {
    bool are = data.Is(DataValue::Kind::List);
    for (std::size_t i = 0; are && i < data.AsList().size(); ++i) {
        are = data.AsList()[i].Is(DataValue::Kind::List) && data.AsList()[i].AsList().size() == 2;
    }
    return are;
}

/// For an object. See `NumberKey`.
inline bool IsSpeltNumber(const DataValue& data, double& number) {
    const DataValue* const text = data.AsObject().size() == 1 ? data.Find(NumberKey) : nullptr;
    const std::optional<DataValue> spelt =
        text != nullptr && text->Is(DataValue::Kind::String) ? NumberIn(*text, false) : std::nullopt;
    return spelt && (number = spelt->AsNumber(), true);
}

/// Raises.
inline void PushData(lua_State* L, const Runtime& runtime, const DataValue& data, SceneCell* cell);

/// Adds pairs, or else keys whose values are true, to the table on top. A key that is null has no entry. Raises.
inline void SetEntries(lua_State* L, const Runtime& runtime, const DataValue& entries, bool arePairs, SceneCell* cell) {
    for (const DataValue& entry : entries.AsList()) {
        PushData(L, runtime, arePairs ? entry.AsList().front() : entry, cell);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            continue;
        }
        arePairs ? PushData(L, runtime, entry.AsList().back(), cell) : lua_pushboolean(L, 1);
        lua_rawset(L, -3);
    }
}

/// A file has null for an entity that has died. So unless its type says otherwise, a list that holds nothing else is
/// taken for one of entities.
inline bool IsOfEntities(const DataValue& list) {
    bool is = GroupingOf(list) == Grouping::Plain;
    for (std::size_t i = 0; is && i < list.AsList().size(); ++i) {
        is = list.AsList()[i].Is(DataValue::Kind::Null) || list.AsList()[i].Is(DataValue::Kind::Entity);
    }
    return is;
}

/// In a list of entities, a null one is a dead one, since nil would be a hole at which `ipairs` stops. Raises.
inline void PushList(lua_State* L, const Runtime& runtime, const DataValue& list, SceneCell* cell) {
    const DataValue::List& items = list.AsList();
    const bool hasNoHoles = cell != nullptr && IsOfEntities(list);
    lua_createtable(L, static_cast<int>(items.size()), 0);
    for (std::size_t i = 0; i < items.size(); ++i) {
        PushData(L, runtime, items[i], cell);
        if (hasNoHoles && lua_isnil(L, -1)) {
            lua_pop(L, 1);
            PushNewEntity(L, runtime, cell, {});
        }
        lua_rawseti(L, -2, static_cast<lua_Integer>(i) + 1);
    }
}

inline void PushData(lua_State* L, const Runtime& runtime, const DataValue& data, SceneCell* cell) {
    using Kind = DataValue::Kind;
    luaL_checkstack(L, 4, nullptr);
    switch (data.GetKind()) {
    case Kind::Null: return lua_pushnil(L);
    case Kind::Boolean: return lua_pushboolean(L, data.AsBool() ? 1 : 0);
    case Kind::Integer: return lua_pushinteger(L, data.AsInteger());
    case Kind::Unsigned: return lua_pushinteger(L, static_cast<lua_Integer>(data.AsUnsigned()));
    case Kind::Float:
    case Kind::Double: return lua_pushnumber(L, data.AsNumber());
    case Kind::String: return PushText(L, data.AsString());
    case Kind::Entity: return PushEntity(L, runtime, cell, data.AsEntity());
    case Kind::List:
        if (!IsUnordered(data)) {
            return PushList(L, runtime, data, cell);
        }
        lua_createtable(L, 0, static_cast<int>(data.AsList().size()));
        return SetEntries(L, runtime, data, GroupingOf(data) == Grouping::Pairs, cell);
    case Kind::Object:
        if (double number = 0; IsSpeltNumber(data, number)) {
            return lua_pushnumber(L, number);
        }
        lua_createtable(L, 0, static_cast<int>(data.AsObject().size()));
        for (const DataMember& member : data.AsObject()) {
            if (member.key == EntriesKey && ArePairs(member.value)) {
                SetEntries(L, runtime, member.value, true, cell);
                continue;
            }
            PushText(L, member.key);
            PushData(L, runtime, member.value, cell);
            lua_rawset(L, -3);
        }
    }
}

} // namespace troupe::detail::lua
