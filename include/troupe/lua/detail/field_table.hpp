#pragma once

#include "../../reflect/detail/raw_value.hpp"
#include "handles.hpp"

#include <cstddef>
#include <cstdint>
#include <new>

namespace troupe::detail::lua {

/// A described type's fields and then its methods, as the quick path reads them.
struct FieldTable {
    enum class Form : std::uint8_t { Float, Double, Int, Boolean, Nested, Other };

    struct Entry {
        const void* key; ///< Lua keeps one copy of a short string, so its address will do for its text.
        std::size_t offset;
        Form form;
        int value; ///< The user value that caches a nested reference, or a method's function.
    };

    [[nodiscard]] const Entry* Find(const void* key) const noexcept {
        const Entry* entry = entries;
        for (; entry->key != key; ++entry) {
            if (TROUPE_DETAIL_RARELY(entry->key == nullptr)) {
                break;
            }
        }
        return entry;
    }

    /// The user value of the field or method at this place, or zero. The type may have gained some since.
    [[nodiscard]] int ValueAt(std::size_t place) const noexcept {
        const Entry* entry = entries;
        for (; entry->key != nullptr && place != 0; --place) {
            ++entry;
        }
        return entry->value;
    }

    const Entry* entries; ///< Then one with no key, whose form is `Other`.
    int values;           ///< How many user values a reference needs.
};

inline FieldTable::Form FormOf(const TypeDescription& type) noexcept {
    using Form = FieldTable::Form;
    switch (type.kind) {
    case TypeDescription::Kind::Float: return type.size == sizeof(float) ? Form::Float : Form::Double;
    case TypeDescription::Kind::Integer:
        return type.size == sizeof(std::int32_t) && type.isSigned ? Form::Int : Form::Other;
    case TypeDescription::Kind::Boolean: return Form::Boolean;
    case TypeDescription::Kind::Object:
    case TypeDescription::Kind::Array:
    case TypeDescription::Kind::Vector:
    case TypeDescription::Kind::Map:
    case TypeDescription::Kind::Set: return Form::Nested;
    default: return Form::Other;
    }
}

/// The table lives in the state, as a userdata that keeps its keys, and the enums' names, from being collected. Raises.
inline FieldTable FieldsOf(lua_State* L, const TypeDescription& type) {
    const int top = lua_gettop(L);
    Vm::PushAnchors(L);
    if (lua_rawgetp(L, -1, &type) == LUA_TNIL) {
        const std::size_t count = type.fields.size() + type.methods.size();
        void* const memory = lua_newuserdatauv(L, sizeof(FieldTable) + (count + 1) * sizeof(FieldTable::Entry), 1);
        auto* entry = static_cast<FieldTable::Entry*>(Offset(memory, sizeof(FieldTable)));
        FieldTable& table = *::new (memory) FieldTable{entry, IsList(type) ? CacheValue : OwnerValue};
        lua_newtable(L);
        lua_Integer kept = 0;
        for (const TypeDescription::Field& field : type.fields) {
            PushText(L, field.name);
            const FieldTable::Form form = FormOf(*field.type);
            const bool cached = Unwrapped(*field.type).kind > TypeDescription::Kind::Entity;
            ::new (entry++) FieldTable::Entry{lua_topointer(L, -1), field.offset, form, cached ? ++table.values : 0};
            lua_rawseti(L, -2, ++kept);
            for (const TypeDescription::Enumerator& enumerator : field.type->enumerators) {
                PushText(L, enumerator.name);
                lua_rawseti(L, -2, ++kept);
            }
        }
        for (const TypeDescription::Method& method : type.methods) {
            PushText(L, method.name);
            ::new (entry++) FieldTable::Entry{lua_topointer(L, -1), 0, FieldTable::Form::Nested, ++table.values};
            lua_rawseti(L, -2, ++kept);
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

} // namespace troupe::detail::lua
