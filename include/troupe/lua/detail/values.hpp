#pragma once

#include "../../core/detail/contains.hpp"
#include "../../reflect.hpp"
#include "handles.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Lua's values as data, and back.
namespace troupe::detail::lua {

/// Its address is the value `NoEntity`: nil cannot stand in a table to declare a property.
inline char noEntity = 0;

inline constexpr std::size_t MaxTableDepth = 64;
inline constexpr std::size_t MaxTableValues = 1'000'000;
inline constexpr std::string_view TooDeep = "tables are nested deeper than the limit of 64.";

/// How many tables deep it would be.
inline std::size_t DepthOf(const DataValue& data) {
    std::size_t inner = 0;
    if (data.Is(DataValue::Kind::List)) {
        for (const DataValue& item : data.AsList()) {
            inner = Greater(inner, DepthOf(item));
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (const DataMember& member : data.AsObject()) {
            inner = Greater(inner, DepthOf(member.value));
        }
    } else {
        return 0;
    }
    return inner + 1;
}

/// The entities in it are of `cell`. Raises.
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
        lua_createtable(L, static_cast<int>(data.AsList().size()), 0);
        for (std::size_t i = 0; i < data.AsList().size(); ++i) {
            PushData(L, runtime, data.AsList()[i], cell);
            lua_rawseti(L, -2, static_cast<lua_Integer>(i) + 1);
        }
        return;
    case Kind::Object:
        lua_createtable(L, 0, static_cast<int>(data.AsObject().size()));
        for (const DataMember& member : data.AsObject()) {
            PushText(L, member.key);
            PushData(L, runtime, member.value, cell);
            lua_rawset(L, -3);
        }
    }
}

/// Reads Lua's values as data. It runs no metamethod.
class DataReader {
public:
    /// Entities must be of `scene`; or if that is null, all of one.
    DataReader(Runtime& runtime, SceneCell* scene) noexcept : cell(scene), runtime_(runtime), L_(runtime.current) {
        findings.strict = true;
    }

    /// `type` is what it is meant for, if that is known. It settles what an empty table is.
    DataValue Read(int index, const TypeDescription* type, const Place& place) {
        if (++values_ > MaxTableValues || lua_checkstack(L_, 4) == 0) {
            return Fail(place, "it holds more than the limit of 1,000,000 values.");
        }
        type = type != nullptr && type->kind == TypeDescription::Kind::Optional ? type->element : type;
        switch (lua_type(L_, index)) {
        case LUA_TNONE:
        case LUA_TNIL: return {};
        case LUA_TBOOLEAN: return lua_toboolean(L_, index) != 0;
        case LUA_TNUMBER:
            if (lua_isinteger(L_, index) == 0) {
                return static_cast<double>(lua_tonumber(L_, index));
            }
            // Lua shows the top half of a 64-bit unsigned as negative.
            return type != nullptr && type->kind == TypeDescription::Kind::Integer && type->size == 8 && !type->isSigned
                       ? DataValue(static_cast<std::uint64_t>(lua_tointeger(L_, index)))
                       : lua_tointeger(L_, index);
        case LUA_TSTRING: return std::string(TextAt(L_, index));
        case LUA_TTABLE:
            return IsEntityTable(L_, index) ? ReadHandle(index, place)
                                            : ReadTable(lua_absindex(L_, index), type, place);
        default: return ReadHandle(index, place);
        }
    }

    /// Puts the value at `index` into an object. A failure may leave it half written.
    bool ReadInto(int index, const TypeDescription& type, void* at, const Place& place) {
        const DataValue data = Read(index, &type, place);
        if (findings.error || !ValueReader(findings).Read(type, data, at, place)) {
            return false;
        }
        if (cell != nullptr) {
            Fill(type, data, at, HostOf(*cell->scene)); // again, now that the entities' scene is known
        }
        return true;
    }

    [[nodiscard]] std::string Fault() const { return findings.error->ToString(); }

    Findings findings;
    SceneCell* cell;

private:
    DataValue Fail(const Place& place, std::string_view cause) {
        findings.Fail(place, 0, {cause});
        return {};
    }

    bool Admit(SceneCell* scene, const Place& place) {
        cell = cell != nullptr ? cell : scene;
        return cell == scene || findings.Fail(place, 0, {"it refers to an entity of another scene."});
    }

    DataValue ReadHandle(int index, const Place& place) {
        if (lua_touserdata(L_, index) == &noEntity) {
            return EntityId();
        }
        if (const auto* const entity = HandleAt<EntityHandle>(L_, index, runtime_.entityMeta)) {
            return entity->cell->scene != nullptr && Admit(entity->cell, place) ? entity->id : EntityId();
        }
        auto* const reference = HandleAt<Reference>(L_, index, runtime_.referenceMeta);
        if (reference == nullptr || reference->Find() == nullptr) {
            return Fail(place, reference != nullptr ? WhyGone(*reference)
                                                    : Join({"a ", luaL_typename(L_, index), " is not data."}));
        }
        DataValue data = DataOf(*reference->type, reference->Find(), HostOf(*reference->cell->scene));
        if (open_.size() + DepthOf(data) > MaxTableDepth) {
            return Fail(place, TooDeep);
        }
        Retarget(data, [&](EntityId id) { return Admit(reference->cell, place) ? id : EntityId(); });
        return data;
    }

    DataValue ReadTable(int table, const TypeDescription* type, const Place& place) {
        const void* const address = lua_topointer(L_, table);
        if (const auto script = runtime_.instances.find(address); script != runtime_.instances.end()) {
            SceneCell* const scene = CellOf(runtime_, *script->second);
            return scene != nullptr && Admit(scene, place) ? script->second->GetEntity().GetId() : EntityId();
        }
        if (Contains(open_, address) || open_.size() == MaxTableDepth) {
            return Fail(place, open_.size() < MaxTableDepth ? "this table contains itself." : TooDeep);
        }
        open_.push_back(address);
        const StackMark mark(L_);
        DataValue::Object members;
        std::vector<std::pair<lua_Integer, DataValue>> items;
        for (lua_pushnil(L_); !findings.error && lua_next(L_, table) != 0; lua_pop(L_, 1)) {
            if (lua_type(L_, -2) == LUA_TSTRING) {
                const std::string_view key = TextAt(L_, -2);
                const TypeDescription::Field* const field = type != nullptr ? type->FindField(key) : nullptr;
                members.push_back({std::string(key), Read(-1, field != nullptr ? field->type : nullptr, place[key])});
            } else if (const lua_Integer key = lua_isinteger(L_, -2) != 0 ? lua_tointeger(L_, -2) : 0; key > 0) {
                items.emplace_back(
                    key, Read(-1, type != nullptr ? type->element : nullptr, place[static_cast<std::size_t>(key)]));
            } else {
                Fail(place, NotData);
            }
        }
        open_.pop_back();
        if (items.empty() && (!members.empty() || (type != nullptr && type->element == nullptr))) {
            std::sort(members.begin(), members.end(),
                      [](const DataMember& a, const DataMember& b) { return a.key < b.key; });
            return members;
        }
        return members.empty() ? ToList(items, place) : Fail(place, NotData);
    }

    /// A few holes are nulls, as a list of entities has after some have died.
    DataValue ToList(std::vector<std::pair<lua_Integer, DataValue>>& items, const Place& place) {
        DataValue::List list;
        for (auto& [key, item] : items) {
            if (static_cast<lua_Unsigned>(key) > 2 * items.size() + 64) {
                return Fail(place, NotData);
            }
            list.resize(Greater(list.size(), static_cast<std::size_t>(key)));
            list[static_cast<std::size_t>(key) - 1] = std::move(item);
        }
        return list;
    }

    static constexpr std::string_view NotData = "here a table must be a list, or else have only strings for keys.";

    Runtime& runtime_;
    lua_State* L_;
    std::vector<const void*> open_;
    std::size_t values_ = 0;
};

} // namespace troupe::detail::lua
