#pragma once

#include "../../reflect/detail/value_reader.hpp"
#include "call.hpp"
#include "handles.hpp"
#include "inspect.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// Reading and writing components' fields. The quick paths know numbers, bools and nested objects, and hold nothing that
// has a destructor. Everything else, and every mistake, goes the careful way.
namespace troupe::detail::lua {

/// Where a key leads within a reference.
struct Member {
    const TypeDescription* type = nullptr;
    std::size_t step = 0;
    int value = 0; ///< For a field, the user value that caches it.
    std::string_view name{};
};

/// Null after a failure.
inline Reference* LivingReference(Call& call) {
    auto* const reference = HandleAt<Reference>(call.L, 1, call.runtime.referenceMeta);
    if (reference == nullptr || reference->Find() == nullptr) {
        reference == nullptr ? call.Expected(1, "a component") : call.Fail({WhyGone(*reference)});
    }
    return call.failed ? nullptr : reference;
}

/// An index is not checked against the list's length. Zero and below come out as huge.
inline Member MemberOf(Call& call, const Reference& reference) {
    const TypeDescription& type = *reference.type;
    if (type.element != nullptr) {
        int whole = 0;
        const auto index = static_cast<lua_Unsigned>(lua_tointegerx(call.L, 2, &whole)) - 1;
        if (whole == 0 || lua_type(call.L, 2) != LUA_TNUMBER) {
            call.Expected(2, "an integer to index a list");
        }
        return {type.element, static_cast<std::size_t>(Lesser<lua_Unsigned>(index, Place::NoIndex - 1))};
    }
    const std::string_view name = call.Text(2, "the name of a field");
    const TypeDescription::Field* const field = type.FindField(name);
    if (field == nullptr) {
        call.Fail({type.name, " has no field ", Quote(name), ".",
                   SuggestNearest(name, type.fields, &TypeDescription::Field::name)});
        return {};
    }
    int value = 0;
    for (const FieldTable::Entry* entry = reference.fields.entries; entry->key != nullptr; ++entry) {
        value = entry - reference.fields.entries == field - type.fields.data() ? entry->value : value;
    }
    return {field->type, field->offset, value, field->name};
}

/// Pushes a reference into the one at index 1, from its cache if it can. Raises.
inline void PushInner(lua_State* L, const Runtime& runtime, Reference& outer, const Member& member) {
    const bool isItem = outer.type->element != nullptr;
    const auto key = static_cast<lua_Integer>(member.step) + 1;
    if (isItem) {
        PushCache(L, 1);
    }
    if ((isItem ? lua_rawgeti(L, 2, key) : lua_getiuservalue(L, 1, member.value)) != LUA_TUSERDATA) {
        const bool isOptional = member.type->kind == TypeDescription::Kind::Optional;
        PushReference(L, runtime,
                      {.cell = outer.cell,
                       .type = isOptional ? member.type->element : member.type,
                       .id = outer.id,
                       .outer = &outer,
                       .step = member.step,
                       .optional = isOptional ? member.type : nullptr,
                       .fixed = outer.fixed && !isOptional && outer.type->kind != TypeDescription::Kind::Vector},
                      1);
        lua_pushvalue(L, -1);
        isItem ? lua_rawseti(L, 2, key) : void(lua_setiuservalue(L, 1, member.value));
    }
    lua_insert(L, 2);
    lua_settop(L, 2);
}

/// The member that `__index` or `__newindex` was called for, and what it is in.
struct MemberAccess {
    Reference& reference;
    Member member;
    void* base;        ///< The object or the list.
    bool isItem;       ///< Whether it is in a list.
    std::size_t count; ///< Of that list's items.
};

template <int (*Access)(Call&, const MemberAccess&)>
int WithMember(Call& call) {
    Reference* const reference = LivingReference(call);
    const Member member = reference != nullptr ? MemberOf(call, *reference) : Member();
    if (call.failed) {
        return Call::Failed;
    }
    void* const base = reference->Find();
    const bool isItem = reference->type->element != nullptr;
    return Access(call, {*reference, member, base, isItem, isItem ? reference->type->internal.count(base) : 0});
}

inline int ReadMember(Call& call, const MemberAccess& access) {
    const auto& [reference, member, base, isItem, count] = access;
    if (isItem && member.step >= count) {
        return lua_pushnil(call.L), 1;
    }
    void* const at = isItem ? ElementAt(*reference.type, base, member.step) : Offset(base, member.step);
    const bool held = member.type->kind == TypeDescription::Kind::Optional && member.type->internal.count(at) != 0;
    if (FormOf(held ? *member.type->element : *member.type) == FieldTable::Form::Nested) {
        return call.Return([&](lua_State* L) { PushInner(L, call.runtime, access.reference, access.member); }, 1);
    }
    return call.ReturnData(DataOf(*member.type, at, HostOf(*reference.cell->scene)), reference.cell);
}

inline int WriteMember(Call& call, const MemberAccess& access) {
    const auto& [reference, member, base, isItem, count] = access;
    const TypeDescription& whole = *reference.type;
    const bool isVector = whole.kind == TypeDescription::Kind::Vector;
    if (isVector && member.step + 1 == count && lua_isnil(call.L, 3)) {
        return whole.internal.resize(base, count - 1), 0;
    }
    if (isItem && member.step >= count + (isVector && count < MaxTableValues ? 1 : 0)) {
        return call.Fail(
            {"the index ", SpellNumber(call.L, 2), " is outside this list of ", std::to_string(count), "."});
    }
    const Place outer{nullptr, isItem ? "list" : std::string_view(whole.name)};
    const Place place = isItem ? outer[member.step + 1] : outer[member.name];
    DataReader reader(call.runtime, reference.cell);
    DataValue data = reader.Read(3, member.type, place); // before the list grows, since it may be an item of it
    if (reader.findings.error) {
        return call.Fail({reader.Fault()});
    }
    // A type that holds its own kind could grow until walking it overflowed the stack.
    if (const std::size_t depth = DepthOf(data); depth != 0 && reference.Depth() + depth > MaxTableDepth) {
        return call.Fail({TooDeep});
    }
    WorldHost* const host = HostOf(*reference.cell->scene);
    const bool sound = isItem ? ReplaceItem(whole, member.step, std::move(data), base, host, place, reader.findings)
                              : Overwrite(*member.type, data, Offset(base, member.step), host, place, reader.findings);
    return sound ? 0 : call.Fail({reader.Fault()});
}

inline int IndexReference(lua_State* L) {
    Reference& reference = *static_cast<Reference*>(lua_touserdata(L, 1));
    if (const void* const base = reference.Find()) {
        const FieldTable::Entry& field = *reference.fields.Find(lua_topointer(L, 2));
        const void* const at = Offset(base, field.offset);
        if (field.form == FieldTable::Form::Float) {
            return lua_pushnumber(L, static_cast<lua_Number>(LoadAs<float>(at))), 1;
        }
        switch (field.form) {
        case FieldTable::Form::Double: return lua_pushnumber(L, LoadAs<double>(at)), 1;
        case FieldTable::Form::Int: return lua_pushinteger(L, LoadAs<std::int32_t>(at)), 1;
        case FieldTable::Form::Boolean: return lua_pushboolean(L, LoadAs<bool>(at) ? 1 : 0), 1;
        default:
            if (field.form == FieldTable::Form::Nested && lua_getiuservalue(L, 1, field.value) == LUA_TUSERDATA) {
                return 1;
            }
        }
    }
    return Dispatch(L, &WithMember<ReadMember>);
}

inline int AssignReference(lua_State* L) {
    Reference& reference = *static_cast<Reference*>(lua_touserdata(L, 1));
    if (const void* const base = reference.Find()) {
        const FieldTable::Entry& field = *reference.fields.Find(lua_topointer(L, 2));
        void* const at = Offset(base, field.offset);
        int read = 0;
        if (field.form <= FieldTable::Form::Double) {
            const lua_Number number = lua_tonumberx(L, 3, &read);
            if (read != 0) {
                return field.form == FieldTable::Form::Float ? StoreAs(at, static_cast<float>(number))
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
    return Dispatch(L, &WithMember<WriteMember>);
}

inline int LengthOf(Call& call) {
    Reference* const reference = LivingReference(call);
    if (reference == nullptr || reference->type->element == nullptr) {
        return call.Fail({"only a list has a length."});
    }
    return lua_pushinteger(call.L, static_cast<lua_Integer>(reference->type->internal.count(reference->Find()))), 1;
}

inline int ToTable(Call& call) {
    Reference* const reference = LivingReference(call);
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
                                                {"__tostring", &Bound<Inspect>}};
    return functions;
}

} // namespace troupe::detail::lua
