#pragma once

#include "variant_codec.hpp"

#include "../../core/detail/number_text.hpp"
#include "../../core/detail/text.hpp"
#include "alternatives.hpp"
#include "raw_value.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"
#include "variant_shape.hpp"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// A variant is an object whose one key names its alternative, or null for `std::monostate`. A value that is not an
// object may also stand alone.
namespace troupe::detail {

/// These names are in files, so they must not change, nor depend on the platform.
inline std::string NameOfAlternative(const TypeDescription& type) {
    using Kind = TypeDescription::Kind;
    if (!type.name.empty()) {
        return type.name;
    }
    switch (type.kind) {
    case Kind::Boolean: return "bool";
    case Kind::Integer: return Join({type.isSigned ? "int" : "uint", ToChars(8 * type.size)});
    case Kind::Float: return type.size == sizeof(float) ? "float" : "double";
    case Kind::String: return "string";
    case Kind::Entity: return "entity";
    case Kind::Array:
    case Kind::Vector: return Join({"list<", NameOfAlternative(*type.element), ">"});
    case Kind::Optional: return Join({"optional<", NameOfAlternative(*type.element), ">"});
    case Kind::Map: return Join({"map<", NameOfAlternative(*type.key), ",", NameOfAlternative(*type.element), ">"});
    case Kind::Set: return Join({"set<", NameOfAlternative(*type.key), ">"});
    case Kind::Variant: return "variant";
    case Kind::Converted: return "path";
    default: return "none";
    }
}

inline std::string ListAlternatives(const TypeDescription& type) {
    std::string names;
    for (const TypeDescription::Field& alternative : type.alternatives) {
        names += Join({names.empty() ? "" : ", ", Quote(alternative.name)});
    }
    return names;
}

inline bool ReadVariant(ValueReader& reader, const TypeDescription& type, const DataValue& data, void* at,
                        const Place& place) {
    const bool isNamed = data.Is(DataValue::Kind::Object) && data.AsObject().size() == 1;
    const DataMember* const member = isNamed ? &data.AsObject().front() : nullptr;
    const TypeDescription::Field* const chosen =
        isNamed ? type.FindAlternative(member->key) : AlternativeFor(type, data.GetKind());
    if (chosen == nullptr && isNamed) {
        return reader.GetFindings().Fail(
            place, data.GetLine(),
            {"unknown alternative ", Quote(member->key), ". The variant has ", ListAlternatives(type), "."});
    }
    if (chosen == nullptr) {
        return reader.GetFindings().Fail(place, data.GetLine(),
                                         {"expected one key, which names an alternative: ", ListAlternatives(type),
                                          ". But found ", DataValue::Describe(data.GetKind()),
                                          data.Is(DataValue::Kind::Object) ? " of another size." : "."});
    }
    void* const value = type.internal.variant->emplace(at, static_cast<std::size_t>(chosen - type.alternatives.data()));
    return isNamed ? reader.Read(*chosen->type, member->value, value, place[member->key])
                   : IsNothing(*chosen->type) || reader.Read(*chosen->type, data, value, place);
}

inline DataValue WriteVariant(ValueWriter& writer, const TypeDescription& type, const void* at, const Place& place) {
    const auto [index, value] = type.internal.variant->held(at);
    if (value == nullptr) {
        writer.GetFindings().Fail(place, 0, {"an exception has left the variant with no value."});
        return {};
    }
    const TypeDescription::Field& held = type.alternatives[index];
    DataValue data = IsNothing(*held.type) ? DataValue() : writer.WritePart(*held.type, value, place[held.name]);
    const bool mayStandAlone = IsNothing(*held.type) || (writer.IsFor(ValueWriter::Purpose::Scripting) &&
                                                         data.GetKind() < DataValue::Kind::List);
    if (mayStandAlone && AlternativeFor(type, data.GetKind()) == &held) {
        return data;
    }
    DataValue::Object named;
    named.push_back({held.name, IsNothing(*held.type) ? DataValue(DataValue::Object()) : std::move(data)});
    return Grouped(std::move(named), Grouping::Whole);
}

inline bool WalkVariant(const TypeDescription& type, void* at, bool mayChange, ReferenceVisitor visit) {
    const auto [index, value] = type.internal.variant->held(at);
    return value != nullptr && ForEachReference(*type.alternatives[index].type, value, mayChange, visit);
}

TROUPE_DETAIL_ONCE void EquipVariant(TypeDescription& type, PartTypes parts, const VariantOperations& operations) {
    static constexpr Codec codec{&ReadVariant, &WriteVariant, &WalkVariant};
    for (const TypeDescription* const part : parts) {
        const std::string name = NameOfAlternative(*part);
        const bool isTaken = type.FindAlternative(name) != nullptr;
        type.alternatives.push_back({isTaken ? Join({name, "#", ToChars(type.alternatives.size())}) : name,
                                     isTaken ? std::vector<std::string>() : part->formerNames, part, 0});
    }
    type.kind = TypeDescription::Kind::Variant;
    type.internal.codec = &codec;
    type.internal.variant = &operations;
}

} // namespace troupe::detail
