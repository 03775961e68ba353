#pragma once

#include "../../core/detail/code_point.hpp"
#include "../../reflect/data_value.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

// How a saved game has what Lua holds.
//
//     {"random": [four integers],
//      "files": {name: {"source": hash, "properties": [text]}},
//      "scripts": [{"entity": e, "script": name, "stopped": [created, started], "tasks": [task],
//                   "self": table, "tables": {number: table}}]}
//
// A task is {"method": text, "event": text, "to": e, "hook": true}, or {"method": text, "clock": name,
// "remaining": seconds, "every": seconds}. Tasks are numbered from 0 through all the scripts.
//
// A value is a boolean, a number, a string, an entity, a table, or an object with one of the tags below. A table is a
// list, or an object that has the keys which are words, and any of the parts below. One that is held twice, or lies
// deep, is among the "tables" of the first script to reach it.
namespace troupe::detail::lua::saved {

// Tags
inline constexpr std::string_view Bytes = "$bytes";         ///< A string that is not UTF-8, in hexadecimal.
inline constexpr std::string_view Table = "$table";         ///< Its number.
inline constexpr std::string_view Shared = "$shared";       ///< The name of a class, a module or a global.
inline constexpr std::string_view Self = "$self";           ///< [entity, script]
inline constexpr std::string_view Task = "$task";           ///< Its number, or null.
inline constexpr std::string_view Constant = "$constant";   ///< One of those below.
inline constexpr std::string_view Component = "$component"; ///< [type, entity, target of a link, keys within it...]

inline constexpr std::string_view TheScene = "scene", NoEntity = "NoEntity", NullEntity = "dead entity";

// Parts of a table
inline constexpr std::string_view Items = "$items";         ///< The values of the keys from 1.
inline constexpr std::string_view Pairs = "$pairs";         ///< [[key, value]]
inline constexpr std::string_view Metatable = "$metatable"; ///< False if a `self` has none.
inline constexpr std::string_view Name = "$name";           ///< By which a file or a global holds it too.
inline constexpr std::string_view Source = "$source";       ///< The hash of that file.

inline constexpr std::string_view HexDigits = "0123456789abcdef";

inline DataValue Tagged(std::string_view tag, DataValue value) {
    DataValue::Object members;
    members.push_back({std::string(tag), std::move(value)});
    return members;
}

/// Empty unless the value has one.
inline std::string_view TagOf(const DataValue& value) {
    if (value.Is(DataValue::Kind::Object) && value.AsObject().size() == 1) {
        for (const std::string_view tag : {Bytes, Table, Shared, Self, Task, Constant, Component}) {
            if (value.AsObject().front().key == tag) {
                return tag;
            }
        }
    }
    return {};
}

inline DataValue SpellText(std::string_view text) {
    bool isUtf8 = true;
    for (std::string_view rest = text; isUtf8 && !rest.empty();) {
        const std::size_t before = rest.size();
        if (static_cast<unsigned char>(rest.front()) < 0x80) {
            rest.remove_prefix(1);
        } else {
            isUtf8 = TakeUtf8(rest) != ReplacementCharacter || rest.size() + 1 != before;
        }
    }
    if (isUtf8) {
        return std::string(text);
    }
    std::string digits;
    for (const char c : text) {
        const std::size_t byte = static_cast<unsigned char>(c);
        digits += {HexDigits[byte / 16], HexDigits[byte % 16]};
    }
    return Tagged(Bytes, std::move(digits));
}

inline bool IsText(const DataValue& value) {
    const DataValue* const digits = TagOf(value) == Bytes ? value.Find(Bytes) : nullptr;
    return value.Is(DataValue::Kind::String) ||
           (digits != nullptr && digits->Is(DataValue::Kind::String) && digits->AsString().size() % 2 == 0 &&
            digits->AsString().find_first_not_of(HexDigits) == std::string::npos);
}

/// For what `IsText`.
inline std::string ReadText(const DataValue& value) {
    if (value.Is(DataValue::Kind::String)) {
        return value.AsString();
    }
    const std::string& digits = value.Find(Bytes)->AsString();
    std::string text;
    for (std::size_t i = 0; i < digits.size(); i += 2) {
        text += static_cast<char>(HexDigits.find(digits[i]) * 16 + HexDigits.find(digits[i + 1]));
    }
    return text;
}

/// Empty if there is no such member. One that there is must be a list.
inline const DataValue::List& ListIn(const DataValue& object, std::string_view key) {
    static const DataValue::List none;
    const DataValue* const list = object.Find(key);
    return list != nullptr ? list->AsList() : none;
}

/// The same for an object.
inline const DataValue::Object& MembersIn(const DataValue& object, std::string_view key) {
    static const DataValue::Object none;
    const DataValue* const members = object.Find(key);
    return members != nullptr ? members->AsObject() : none;
}

} // namespace troupe::detail::lua::saved
