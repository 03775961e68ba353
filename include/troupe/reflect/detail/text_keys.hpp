#pragma once

#include "../../core/detail/number_text.hpp"
#include "../data_value.hpp"
#include "../type_description.hpp"
#include "raw_value.hpp"

#include <cstdint>
#include <optional>
#include <string>

// The keys of a map whose data is an object: strings, integers and enums.
namespace troupe::detail {

inline bool HasTextKeys(const TypeDescription& map) noexcept {
    using Kind = TypeDescription::Kind;
    const Kind key = map.kind == Kind::Map ? StoredType(*map.key).kind : Kind::Object;
    return key == Kind::String || key == Kind::Integer || key == Kind::Enum;
}

inline std::string SpellKey(const DataValue& key) {
    return key.Is(DataValue::Kind::String)    ? key.AsString()
           : key.Is(DataValue::Kind::Integer) ? ToChars(key.AsInteger())
                                              : ToChars(key.AsUnsigned());
}

/// The key that a member's name spells.
inline DataValue KeySpeltBy(const TypeDescription& map, const DataMember& member) {
    const TypeDescription& type = StoredType(*map.key);
    DataValue key = member.key;
    if (type.kind != TypeDescription::Kind::String && type.FindEnumerator(member.key) == nullptr) {
        if (const std::optional<std::int64_t> number = FromChars<std::int64_t>(member.key)) {
            key = *number;
        } else if (const std::optional<std::uint64_t> large = FromChars<std::uint64_t>(member.key)) {
            key = *large;
        }
    }
    key.SetLine(member.value.GetLine());
    return key;
}

} // namespace troupe::detail
