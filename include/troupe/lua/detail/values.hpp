#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/contains.hpp"
#include "../../reflect.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "handles.hpp"
#include "members.hpp"
#include "pushing.hpp"
#include "reaching.hpp"
#include "runtime.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Lua's values as data.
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
        type = type != nullptr ? &Unwrapped(*type) : nullptr;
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
            return IsEntityTable(L_, index) ? ReadHandle(index, type, place)
                                            : ReadTable(lua_absindex(L_, index), type, place);
        default: return ReadHandle(index, type, place);
        }
    }

    /// Puts the value at `index` into an object. A failure may leave it half written.
    bool ReadInto(int index, const TypeDescription& type, void* at, const Place& place) {
        const DataValue data = Read(index, &type, place);
        WorldHost* const host = cell != nullptr ? HostOf(*cell->scene) : nullptr;
        return !findings.error && ValueReader(findings, ValueReader::Trust::Nothing, host).Read(type, data, at, place);
    }

    /// Lends what the reference at `index` stands for. Returns false, after a fault, if that is gone or if a change
    /// that `use` made was refused.
    bool Reach(int index, const Place& place, Borrower use) {
        const Reference& reference = *static_cast<const Reference*>(lua_touserdata(L_, index));
        const auto readKey = [&](int at, const TypeDescription& type) {
            return DataReader(runtime_, reference.cell).Read(at, &type, place);
        };
        bool found = false;
        std::string refusal;
        lua::Reach(L_, index, readKey, [&](void* at) { return found = true, use(at); }, refusal);
        return (found && refusal.empty()) || findings.Fail(place, 0, {found ? refusal : WhyGone(reference)});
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

    DataValue ReadHandle(int index, const TypeDescription* type, const Place& place) {
        if (lua_touserdata(L_, index) == &noEntity) {
            return EntityId();
        }
        if (const auto* const entity = HandleAt<EntityHandle>(L_, index, runtime_.entityMeta)) {
            return entity->cell->scene != nullptr && Admit(entity->cell, place) ? entity->id : EntityId();
        }
        const auto* const reference = HandleAt<Reference>(L_, index, runtime_.referenceMeta);
        if (reference == nullptr) {
            return Fail(place, Join({"a ", luaL_typename(L_, index), " is not data."}));
        }
        DataValue data;
        Reach(index, place, [&](void* at) {
            return data = ScriptDataOf(*reference->type, at, HostOf(*reference->cell->scene)), false;
        });
        if (open_.Size() + DepthOf(data) > MaxTableDepth) {
            return Fail(place, TooDeep);
        }
        ForEachEntityIn(data,
                        [&](const DataValue& entity) { return !entity.AsEntity() || Admit(reference->cell, place); });
        for (std::size_t i = 0; type != nullptr && i < type->alternatives.size(); ++i) {
            if (&Unwrapped(*type->alternatives[i].type) == reference->type) {
                return DataValue::Object{{type->alternatives[i].name, std::move(data)}};
            }
        }
        return data;
    }

    DataValue ReadTable(int table, const TypeDescription* type, const Place& place) {
        const void* const address = lua_topointer(L_, table);
        if (const auto script = runtime_.instances.find(address); script != runtime_.instances.end()) {
            SceneCell* const scene = CellOf(runtime_, *script->second);
            return scene != nullptr && Admit(scene, place) ? script->second->GetEntity().GetId() : EntityId();
        }
        if (Contains(open_, address) || open_.Size() == MaxTableDepth) {
            return Fail(place, open_.Size() < MaxTableDepth ? "this table contains itself." : TooDeep);
        }
        open_.Push(address);
        const StackMark mark(L_);
        DataValue data = type != nullptr && type->key != nullptr ? ReadEntries(table, *type, place)
                                                                 : ReadMembers(table, type, place);
        open_.Pop();
        return data;
    }

    /// The key and the value on top of the stack.
    DataValue ReadPair(const TypeDescription* map, const Place& place) {
        const std::string_view name = TextAt(L_, -2);
        DataValue::List pair(2);
        pair.front() = Read(-2, map != nullptr ? map->key : nullptr, place);
        pair.back() = Read(-1, map != nullptr ? map->element : nullptr, name.empty() ? place : place[name]);
        return pair;
    }

    /// For a map or a set. A set is a list of its items, or a table whose keys they are.
    DataValue ReadEntries(int table, const TypeDescription& type, const Place& place) {
        const bool isMap = type.kind == TypeDescription::Kind::Map;
        const bool holdsBooleans = Unwrapped(*type.key).kind == TypeDescription::Kind::Boolean;
        DataValue::List entries;
        for (lua_pushnil(L_); !findings.error && lua_next(L_, table) != 0; lua_pop(L_, 1)) {
            if (isMap) {
                entries.push_back(ReadPair(&type, place));
            } else if (lua_isinteger(L_, -2) != 0 && (holdsBooleans || !lua_isboolean(L_, -1))) {
                entries.push_back(Read(-1, type.key, place));
            } else if (!lua_isboolean(L_, -1)) {
                Fail(place, "a set is a list of its items, or a table that has true for each.");
            } else if (lua_toboolean(L_, -1) != 0) {
                entries.push_back(Read(-2, type.key, place));
            }
        }
        SortItems(entries);
        return Grouped(std::move(entries), isMap ? Grouping::Pairs : Grouping::Keys);
    }

    [[nodiscard]] bool IsEntity(int index) const {
        return HandleAt<EntityHandle>(L_, index, runtime_.entityMeta) != nullptr ||
               (lua_istable(L_, index) && runtime_.instances.contains(lua_topointer(L_, index)));
    }

    DataValue ReadMembers(int table, const TypeDescription* type, const Place& place) {
        DataValue::Object members;
        DataValue::List entries;
        std::vector<std::pair<lua_Integer, DataValue>> items;
        for (lua_pushnil(L_); !findings.error && lua_next(L_, table) != 0; lua_pop(L_, 1)) {
            const std::string_view name = TextAt(L_, -2);
            if (name == "class" && IsClassOf(L_, lua_gettop(L_), table)) {
                continue;
            }
            if (lua_type(L_, -2) == LUA_TSTRING && (type != nullptr || name != EntriesKey)) {
                const TypeDescription* const held = type != nullptr ? TypeOfMember(*type, name) : nullptr;
                members.push_back({std::string(name), Read(-1, held, place[name])});
            } else if (const lua_Integer key = lua_isinteger(L_, -2) != 0 ? lua_tointeger(L_, -2) : 0; key > 0) {
                items.emplace_back(
                    key, Read(-1, type != nullptr ? type->element : nullptr, place[static_cast<std::size_t>(key)]));
            } else if (type == nullptr && (name == EntriesKey || IsEntity(-2))) {
                entries.push_back(ReadPair(nullptr, place));
            } else {
                Fail(place, NotData);
            }
        }
        if (!entries.empty()) {
            SortItems(entries);
            for (std::size_t i = 1; i < entries.size(); ++i) {
                const DataValue& key = entries[i].AsList().front();
                if (key == entries[i - 1].AsList().front() && key != EntityId()) {
                    Fail(place,
                         "two keys stand for one entity, as a script's self and its entity do. Use self.entity.");
                }
            }
            members.push_back({std::string(EntriesKey), Grouped(std::move(entries), Grouping::Pairs)});
        }
        if (items.empty() && (!members.empty() || (type != nullptr && !IsList(*type)))) {
            SortByKey(members);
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

    static constexpr std::string_view NotData =
        "here a table must be a list, or else have only strings for keys, or entities.";

    Runtime& runtime_;
    lua_State* L_;
    Buffer<const void*> open_{globalHeap};
    std::size_t values_ = 0;
};

} // namespace troupe::detail::lua
