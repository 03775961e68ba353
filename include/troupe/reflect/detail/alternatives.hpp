#pragma once

#include "../data_value.hpp"
#include "../type_description.hpp"
#include "raw_value.hpp"

// Which of a variant's alternatives a value is for, when it comes with no name.
namespace troupe::detail {

/// Whether it is `std::monostate`.
inline bool IsNothing(const TypeDescription& type) noexcept {
    return type.kind == TypeDescription::Kind::Object && type.name.empty();
}

/// How well a type suits a value that is not an object: zero for not at all.
inline int Suitability(const TypeDescription& wrapped, DataValue::Kind data) noexcept {
    using Kind = TypeDescription::Kind;
    using DataKind = DataValue::Kind;
    const Kind kind = StoredType(wrapped).kind;
    const auto rank = [](bool best, bool possible) { return best ? 2 : possible ? 1 : 0; };
    switch (data) {
    case DataKind::Null: return rank(IsNothing(wrapped), kind == Kind::Entity || kind == Kind::Optional);
    case DataKind::Boolean: return rank(kind == Kind::Boolean, false);
    case DataKind::Integer:
    case DataKind::Unsigned: return rank(kind == Kind::Integer, kind == Kind::Float);
    case DataKind::Float:
    case DataKind::Double: return rank(kind == Kind::Float, kind == Kind::Integer);
    case DataKind::Entity: return rank(kind == Kind::Entity, false);
    case DataKind::String: return rank(kind == Kind::String, kind == Kind::Enum);
    case DataKind::List: return rank(IsList(StoredType(wrapped)), kind == Kind::Set);
    default: return 0;
    }
}

/// The first of those that suit the value best, or null.
inline const TypeDescription::Field* AlternativeFor(const TypeDescription& variant, DataValue::Kind data) noexcept {
    const TypeDescription::Field* chosen = nullptr;
    int best = 0;
    for (const TypeDescription::Field& alternative : variant.alternatives) {
        if (const int suitability = Suitability(*alternative.type, data); suitability > best) {
            best = suitability;
            chosen = &alternative;
        }
    }
    return chosen;
}

} // namespace troupe::detail
