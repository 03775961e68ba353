#pragma once

#include "../../core/detail/function_ref.hpp"
#include "../../reflect/detail/alternatives.hpp"
#include "../../reflect/detail/overwriting.hpp"
#include "reference.hpp"

#include <optional>
#include <string>
#include <utility>

// Getting at what a reference stands for, even if that exists only while a getter's result or a conversion does. So
// `lens.focus.x = 1` changes the lens, and not a copy.
namespace troupe::detail::lua {

/// Lends what is within a value's optionals and conversions, unless an optional is empty, and gives it back if `use`
/// changes it. Returns whether that has changed the value. If a conversion or a setter refuses, `refusal` says why.
inline bool Unwrap(const TypeDescription& type, void* at, Borrower use, std::string& refusal) {
    if (type.kind == TypeDescription::Kind::Optional) {
        return type.internal.count(at) != 0 && Unwrap(*type.element, type.internal.elements(at), use, refusal);
    }
    if (type.kind != TypeDescription::Kind::Converted) {
        return use(at);
    }
    bool changed = false;
    std::string own = type.internal.lend(
        at, false, [&](void* stored) { return changed = Unwrap(*type.element, stored, use, refusal); });
    if (!own.empty()) {
        refusal = std::move(own);
    }
    return changed && refusal.empty();
}

/// Reads the Lua value at an index as the key of a map.
using KeyReader = FunctionRef<DataValue(int index, const TypeDescription& type)>;

/// Lends what the reference at an index stands for. `use` is not called if that is gone.
inline void Reach(lua_State* L, int index, KeyReader readKey, Borrower use, std::string& refusal) {
    Reference& reference = *static_cast<Reference*>(lua_touserdata(L, index));
    const auto useSlot = [&](void* at) { return at != nullptr && Unwrap(*reference.slot, at, use, refusal); };
    if (void* const at = reference.Find()) {
        use(at);
    } else if (reference.outer == nullptr) {
        useSlot(reference.FindWhole(false));
    } else if (lua_checkstack(L, LUA_MINSTACK) != 0) {
        const StackMark mark(L);
        const TypeDescription& whole = *reference.outer->type;
        const bool isEntry = whole.kind == TypeDescription::Kind::Map;
        const int self = lua_absindex(L, index);
        const DataValue key =
            isEntry ? (lua_getiuservalue(L, self, KeyValueOf(reference)), readKey(-1, *whole.key)) : DataValue();
        const auto useWhole = [&](void* base) {
            Findings none;
            return useSlot(isEntry ? LookUpEntry(whole, KeyedOperations::Action::Find, key, base,
                                                 HostOf(*reference.cell->scene), {}, none)
                                   : StepInto(whole, base, reference.step));
        };
        lua_getiuservalue(L, self, OwnerValue);
        Reach(L, lua_gettop(L), readKey, useWhole, refusal);
    }
}

inline DataValue ScriptDataOf(const TypeDescription& type, const void* at, WorldHost* host) {
    return DataOf(type, at, host, ValueWriter::Purpose::Scripting);
}

/// What reading a place gives a script: a value, or nothing if it is to be given a reference.
inline std::optional<DataValue> PlainValueIn(const TypeDescription& slot, void* at, WorldHost* host) {
    const TypeDescription& type = Unwrapped(slot);
    std::optional<DataValue> value(std::in_place);
    const auto look = [&](void* held) {
        const TypeDescription* shown = &type;
        if (type.kind == TypeDescription::Kind::Variant) {
            const VariantOperations::Held alternative = type.internal.variant->held(held);
            shown = alternative.value != nullptr ? type.alternatives[alternative.index].type : shown;
        }
        if (Unwrapped(*shown).kind <= TypeDescription::Kind::Entity || IsNothing(*shown)) {
            value = ScriptDataOf(type, held, host);
        } else {
            value.reset();
        }
        return false;
    };
    std::string refusal;
    Unwrap(slot, at, look, refusal);
    return value && value->GetKind() < DataValue::Kind::List ? std::move(value) : std::nullopt;
}

/// The same for a whole component, resource or link, where nil would say that there is none.
inline std::optional<DataValue> PlainValueOfPart(const TypeDescription& type, void* at, WorldHost* host) {
    if (type.kind == TypeDescription::Kind::Object) {
        return std::nullopt;
    }
    std::optional<DataValue> value = PlainValueIn(type, at, host);
    return value && !value->Is(DataValue::Kind::Null) ? std::move(value) : std::nullopt;
}

} // namespace troupe::detail::lua
