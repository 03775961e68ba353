#pragma once

#include "../../core/detail/gate.hpp"
#include "../../reflect/detail/overwriting.hpp"
#include "call.hpp"
#include "handles.hpp"
#include "method_api.hpp"
#include "reaching.hpp"
#include "spelling.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// The `__index` and `__newindex` of references, for every kind of member and every mistake.
namespace troupe::detail::lua {

/// The first argument. Null after a failure.
inline Reference* ReferenceAt(Call& call) {
    auto* const reference = HandleAt<Reference>(call.L, 1, call.runtime.referenceMeta);
    if (reference == nullptr) {
        call.Expected(1, "a component");
    }
    return reference;
}

/// Lends what the first argument stands for to `use(reference, address)`, which returns whether it has changed that.
/// Returns the reference, or null after a failure.
inline Reference* WithReferent(Call& call, FunctionRef<bool(const Reference&, void*)> use) {
    Reference* const reference = ReferenceAt(call);
    if (reference != nullptr) {
        DataReader reader(call.runtime, reference->cell);
        if (!reader.Reach(1, {}, [&](void* at) { return use(*reference, at); })) {
            call.Fail({reader.Fault()});
        }
    }
    return call.failed ? nullptr : reference;
}

/// Where the second argument leads within a reference.
struct Member {
    const TypeDescription* slot = nullptr; ///< Null in a set.
    std::size_t step = 0;                  ///< For `StepInto`.
    int value = 0;                         ///< For a field, the user value that caches it.
    std::string_view name{};
    DataValue key{}; ///< In a map or a set.
};

inline std::string UnknownMember(const Reference& reference, std::string_view name) {
    const TypeDescription& type = *reference.type;
    NearestName nearest(name);
    for (const TypeDescription::Field& field : NamedPartsOf(type)) {
        nearest.Consider(field.name);
    }
    for (const TypeDescription::Method& method : reference.slot->methods) {
        nearest.Consider(method.name);
    }
    return Join({type.name.empty() ? "it" : std::string_view(type.name), " has no ",
                 type.kind == TypeDescription::Kind::Variant ? "alternative " : "field ", Quote(name), ".",
                 nearest.Suggest()});
}

/// For the end of a message about a container, which has no name: the innermost field that holds it.
inline std::string Within(const Reference& reference) {
    for (const Reference* inner = &reference; inner->outer != nullptr; inner = inner->outer) {
        for (const TypeDescription::Field& field : inner->outer->type->fields) {
            if (field.type == inner->slot && field.offset == inner->step) {
                return Join({" This is in ", inner->outer->type->name, ".", field.name, "."});
            }
        }
    }
    return {};
}

/// An index is not checked against the list's length. Zero and below come out as huge.
inline Member MemberOf(Call& call, const Reference& reference) {
    const TypeDescription& type = *reference.type;
    if (IsList(type)) {
        int whole = 0;
        const auto index = static_cast<lua_Unsigned>(lua_tointegerx(call.L, 2, &whole)) - 1;
        if (whole == 0 || lua_type(call.L, 2) != LUA_TNUMBER) {
            call.Expected(2, "an integer to index a list");
        }
        return {type.element, static_cast<std::size_t>(Lesser<lua_Unsigned>(index, Place::NoIndex - 1))};
    }
    if (type.key != nullptr) {
        return {type.element, 0, 0, TextAt(call.L, 2), call.Data(2, type.key, reference.cell, "key")};
    }
    const std::string_view name = call.Text(2, "the name of a field");
    if (const TypeDescription::Field* const field = type.FindField(name)) {
        const auto place = static_cast<std::size_t>(field - type.fields.data());
        return {field->type, field->offset, reference.fields.ValueAt(place), field->name};
    }
    if (const TypeDescription::Field* const held = type.FindAlternative(name)) {
        return {held->type, static_cast<std::size_t>(held - type.alternatives.data()), 0, held->name};
    }
    call.Fail({UnknownMember(reference, name)});
    return {};
}

/// Pushes a reference into the one at index 1, from its cache if it can. Raises.
inline void PushInner(lua_State* L, const Runtime& runtime, Reference& outer, const Member& member) {
    using Kind = TypeDescription::Kind;
    const Kind kind = outer.type->kind;
    const bool isItem = IsList(*outer.type);
    const auto key = static_cast<lua_Integer>(member.step) + 1;
    if (isItem) {
        PushCache(L, 1);
    }
    if ((isItem              ? lua_rawgeti(L, 2, key)
         : member.value != 0 ? lua_getiuservalue(L, 1, member.value)
                             : LUA_TNIL) != LUA_TUSERDATA) {
        const Reference& inner = PushReference(L, runtime,
                                               {.cell = outer.cell,
                                                .slot = member.slot,
                                                .id = outer.id,
                                                .outer = &outer,
                                                .step = member.step,
                                                .direct = outer.direct,
                                                .fixed = outer.fixed && (kind == Kind::Object || kind == Kind::Array)},
                                               1);
        if (kind == Kind::Map) {
            PushData(L, runtime, member.key, outer.cell); // a copy, which the script cannot change
            lua_setiuservalue(L, -2, KeyValueOf(inner));
        } else if (isItem) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, 2, key);
        } else if (member.value != 0) {
            lua_pushvalue(L, -1);
            lua_setiuservalue(L, 1, member.value);
        }
    }
    lua_insert(L, 2);
    lua_settop(L, 2);
}

/// Null if a container has no such member, and after a failure.
inline void* FindMember(Call& call, const Reference& reference, const Member& member, void* base) {
    const TypeDescription& type = *reference.type;
    if (call.failed || type.key == nullptr) {
        return call.failed ? nullptr : StepInto(type, base, member.step);
    }
    Findings findings;
    findings.strict = true;
    void* const at = member.key.Is(DataValue::Kind::Null)
                         ? nullptr
                         : LookUpEntry(type, KeyedOperations::Action::Find, member.key, base,
                                       HostOf(*reference.cell->scene), {nullptr, "key"}, findings);
    if (findings.error) {
        call.Fail({findings.error->ToString(), Within(reference)});
    }
    return at;
}

inline int ReadMember(Call& call) {
    if (const Reference* const self = ReferenceAt(call); self != nullptr && self->outer == nullptr) {
        if (const TypeDescription::Method* const method = self->slot->FindMethod(TextAt(call.L, 2))) {
            return ReturnMethod(call, *self, *method);
        }
    }
    Member member;
    std::optional<DataValue> plain(std::in_place);
    Reference* const reference = WithReferent(call, [&](const Reference& self, void* base) {
        member = MemberOf(call, self);
        if (void* const at = FindMember(call, self, member, base)) {
            plain = member.slot != nullptr ? PlainValueIn(*member.slot, at, HostOf(*self.cell->scene)) : true;
        }
        return false;
    });
    if (reference == nullptr) {
        return Call::Failed;
    }
    return plain ? call.ReturnData(*plain, reference->cell)
                 : call.Return([&](lua_State* L) { PushInner(L, call.runtime, *reference, member); }, 1);
}

/// One assignment to a member of an object or a container. The value is the call's third argument.
class MemberWriter {
    using Kind = TypeDescription::Kind;

public:
    MemberWriter(Call& call, const Reference& reference, void* base)
        : call_(call), reference_(reference), type_(*reference.type), base_(base),
          host_(HostOf(*reference.cell->scene)), member_(MemberOf(call, reference)),
          reader_(call.runtime, reference.cell) {}

    /// Returns whether it has changed anything. If not, it has failed the call.
    bool Write() {
        const bool sound = !call_.failed && (IsList(type_)          ? WriteItem()
                                             : type_.key != nullptr ? WriteEntry()
                                                                    : WriteField());
        if (reader_.findings.error) {
            call_.Fail({reader_.Fault(), type_.kind != Kind::Object ? Within(reference_) : ""});
        }
        return sound;
    }

private:
    /// Nothing after a fault. It is read before a container grows, since it may be a part of that.
    std::optional<DataValue> ReadValue(const Place& place) {
        DataValue data = reader_.Read(3, member_.slot, place);
        // A type that holds its own kind could grow until walking it overflowed the stack.
        if (const std::size_t depth = DepthOf(data);
            !reader_.findings.error && depth != 0 && reference_.Depth() + depth > MaxTableDepth) {
            call_.Fail({TooDeep});
        }
        return call_.failed || reader_.findings.error ? std::nullopt : std::optional(std::move(data));
    }

    bool WriteField() {
        const Place outer{nullptr, type_.name};
        const Place place = outer[member_.name];
        std::optional<DataValue> data = ReadValue(place);
        if (data && type_.kind == Kind::Variant) {
            const DataValue named = DataValue::Object{{std::string(member_.name), std::move(*data)}};
            return Overwrite(type_, named, base_, host_, outer, reader_.findings);
        }
        return data && Overwrite(*member_.slot, *data, Offset(base_, member_.step), host_, place, reader_.findings);
    }

    bool WriteItem() {
        const std::size_t count = type_.internal.count(base_);
        const bool isVector = type_.kind == Kind::Vector;
        if (isVector && member_.step + 1 == count && lua_isnil(call_.L, 3)) {
            return type_.internal.resize(base_, count - 1), true;
        }
        if (member_.step >= count + (isVector && count < MaxTableValues ? 1 : 0)) {
            call_.Fail(
                {"the index ", SpellNumber(call_.L, 2), " is outside this list of ", std::to_string(count), "."});
            return false;
        }
        const Place outer{nullptr, "list"};
        const Place place = outer[member_.step + 1];
        std::optional<DataValue> data = ReadValue(place);
        return data && ReplaceItem(type_, member_.step, std::move(*data), base_, host_, place, reader_.findings);
    }

    bool WriteEntry() {
        using Action = KeyedOperations::Action;
        const bool isMap = type_.kind == Kind::Map;
        const Place outer{nullptr, isMap ? "map" : "set"};
        const Place place = member_.name.empty() ? outer : outer[member_.name];
        const bool erases = isMap ? lua_isnil(call_.L, 3) : lua_toboolean(call_.L, 3) == 0;
        if (member_.key.Is(DataValue::Kind::Null) || member_.key == EntityId()) {
            call_.Fail({"a key cannot be nil, or no entity."});
        } else if (!isMap && !erases && !lua_isboolean(call_.L, 3)) {
            call_.Expected(3, "true, false or nil for an item of a set");
        } else if (!erases && type_.internal.keyed->count(base_) >= MaxTableValues &&
                   FindMember(call_, reference_, member_, base_) == nullptr) {
            call_.Fail({"it would hold more than the limit of 1,000,000 values."});
        } else if (erases || !isMap) {
            LookUpEntry(type_, erases ? Action::Erase : Action::Insert, member_.key, base_, host_, place,
                        reader_.findings);
        } else if (std::optional<DataValue> data = ReadValue(place)) {
            ReplaceEntry(type_, member_.key, std::move(*data), base_, host_, place, reader_.findings);
        }
        return !call_.failed && !reader_.findings.error;
    }

    Call& call_;
    const Reference& reference_;
    const TypeDescription& type_;
    void* base_;
    WorldHost* host_;
    Member member_;
    DataReader reader_;
};

inline int WriteMember(Call& call) {
    const Reference* const reference = ReferenceAt(call);
    if (reference == nullptr) {
        return Call::Failed;
    }
    Reference whole = reference->Outermost();
    if (whole.FindWhole(true) == nullptr) {
        return call.Fail({whole.FindWhole(false) != nullptr ? std::string(BoundAsConst) : WhyGone(*reference)});
    }
    const HoldUnlessFrozen keepObject(WorldOf(whole.cell->scene->GetRegistry()).gate); // whatever a setter does
    WithReferent(call, [&call](const Reference& self, void* base) { return MemberWriter(call, self, base).Write(); });
    return 0;
}

} // namespace troupe::detail::lua
