#pragma once

#include "keyed_codec.hpp"

#include "keyed_shape.hpp"
#include "raw_value.hpp"
#include "text_keys.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"

#include <cstddef>
#include <string>
#include <utility>

// A set is a list. A map is an object if its keys can be text, and otherwise a list of `[key, value]` pairs.
namespace troupe::detail {

inline bool HoldsNull(const DataValue& data) {
    bool found = data.Is(DataValue::Kind::Null);
    if (data.Is(DataValue::Kind::List)) {
        for (const DataValue& item : data.AsList()) {
            found = found || HoldsNull(item);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (const DataMember& member : data.AsObject()) {
            found = found || HoldsNull(member.value);
        }
    }
    return found;
}

/// `value` is null for a set.
inline bool ReadEntry(ValueReader& reader, const TypeDescription& type, const DataValue& key, const DataValue* value,
                      void* at, const Place& place) {
    const KeyedOperations& operations = *type.internal.keyed;
    const std::size_t count = operations.count(at);
    void* const entry = operations.lookUp(at, KeyedOperations::Action::Insert,
                                          [&](void* made) { return reader.ReadKey(*type.key, key, made, place); });
    if (entry == nullptr && key.Is(DataValue::Kind::Null) && key.GetLine() != 0 && reader.IsChecking() &&
        !reader.GetFindings().error) {
        reader.GetFindings().Warn(place, key.GetLine(), "null key", "",
                                  [] { return "an entry whose key is null is left out."; });
    }
    if (entry == nullptr || value == nullptr) {
        return !reader.GetFindings().error;
    }
    if (operations.count(at) == count) { // keys that differed only in entities that have gone are now alike
        return !reader.IsChecking() || HoldsNull(key) ||
               reader.GetFindings().Fail(place, key.GetLine(), {"this key is given twice."});
    }
    return reader.Read(*type.element, *value, entry, place);
}

inline bool ReadKeyed(ValueReader& reader, const TypeDescription& type, const DataValue& data, void* at,
                      const Place& place) {
    const bool isMap = type.kind == TypeDescription::Kind::Map;
    bool read = true;
    if (data.Is(DataValue::Kind::Object) && (HasTextKeys(type) || data.AsObject().empty())) {
        type.internal.keyed->clear(at);
        for (const DataMember& member : data.AsObject()) {
            read = read && ReadEntry(reader, type, KeySpeltBy(type, member), &member.value, at, place[member.key]);
        }
        return read;
    }
    if (!data.Is(DataValue::Kind::List)) {
        return reader.GetFindings().Expected(place, data,
                                             HasTextKeys(type) ? "an object"
                                             : isMap           ? "a list of [key, value] pairs"
                                                               : "a list");
    }
    type.internal.keyed->clear(at);
    for (std::size_t i = 0; read && i < data.AsList().size(); ++i) {
        const DataValue& item = data.AsList()[i];
        if (!isMap) {
            read = ReadEntry(reader, type, item, nullptr, at, place[i]);
        } else if (item.Is(DataValue::Kind::List) && item.AsList().size() == 2) {
            const DataValue& key = item.AsList().front();
            read = ReadEntry(reader, type, key, &item.AsList().back(), at,
                             key.Is(DataValue::Kind::String) ? place[key.AsString()] : place[i]);
        } else {
            read = reader.GetFindings().Expected(place[i], item, "a [key, value] pair");
        }
    }
    return read;
}

inline DataValue WriteKeyed(ValueWriter& writer, const TypeDescription& type, const void* at, const Place& place) {
    const bool isMap = type.kind == TypeDescription::Kind::Map;
    const bool hasTextKeys = HasTextKeys(type);
    DataValue::List entries;
    entries.reserve(type.internal.keyed->count(at));
    type.internal.keyed->each(const_cast<void*>(at), [&](const void* key, const void* value) {
        DataValue written = writer.WritePart(*type.key, key, place[entries.size()]);
        if (type.key->kind == TypeDescription::Kind::Entity && written.Is(DataValue::Kind::Null)) {
            return writer.GetFindings().Warn(place, 0, "null key", place.key,
                                             [] { return "an entry whose key is a null entity is left out."; });
        }
        if (isMap) {
            const std::string name = hasTextKeys ? SpellKey(written) : std::string();
            DataValue::List pair(2);
            pair.back() = writer.WritePart(*type.element, value, hasTextKeys ? place[name] : place[entries.size()]);
            pair.front() = std::move(written);
            written = std::move(pair);
        }
        entries.push_back(std::move(written));
    });
    SortItems(entries);
    for (std::size_t i = 1; i < entries.size() && writer.IsFor(ValueWriter::Purpose::Saving); ++i) {
        const DataValue& key = isMap ? entries[i].AsList().front() : entries[i];
        if (key == (isMap ? entries[i - 1].AsList().front() : entries[i - 1]) && !HoldsNull(key)) {
            writer.GetFindings().Fail(place, 0,
                                      {"two keys are written alike, so one would be lost. Describe all that tells "
                                       "them apart."});
        }
    }
    if (!hasTextKeys || writer.IsFor(ValueWriter::Purpose::Scripting)) {
        return Grouped(std::move(entries), isMap ? Grouping::Pairs : Grouping::Keys);
    }
    DataValue::Object members;
    members.reserve(entries.size());
    for (DataValue& pair : entries) {
        members.push_back({SpellKey(pair.AsList().front()), std::move(pair.AsList().back())});
    }
    return Grouped(std::move(members), Grouping::Whole);
}

/// An entry goes if its key is an entity that becomes null.
inline bool WalkKeyed(const TypeDescription& type, void* at, bool mayChange, ReferenceVisitor visit) {
    const KeyedOperations& operations = *type.internal.keyed;
    const bool inKeys = MayRefer(*type.key) && operations.rekey != nullptr;
    const bool inValues = type.element != nullptr && MayRefer(*type.element);
    bool changed = false;
    if (inKeys && mayChange) {
        operations.rekey(at, [&](void* key) {
            const bool moved = ForEachReference(*type.key, key, true, visit);
            changed = changed || moved;
            return !moved || type.key->kind != TypeDescription::Kind::Entity || LoadReference(*type.key, key);
        });
    }
    if (inValues || (inKeys && !mayChange)) {
        operations.each(at, [&](const void* key, void* value) {
            if (inKeys && !mayChange) {
                ForEachReference(*type.key, const_cast<void*>(key), false, visit);
            }
            changed = (inValues && ForEachReference(*type.element, value, mayChange, visit)) || changed;
        });
    }
    return changed;
}

TROUPE_DETAIL_ONCE void EquipKeyed(TypeDescription& type, PartTypes parts, const KeyedOperations& operations) noexcept {
    static constexpr Codec codec{&ReadKeyed, &WriteKeyed, &WalkKeyed};
    type.kind = parts.size() == 2 ? TypeDescription::Kind::Map : TypeDescription::Kind::Set;
    type.key = parts.front();
    type.element = parts.size() == 2 ? parts.back() : nullptr;
    type.internal.codec = &codec;
    type.internal.keyed = &operations;
}

} // namespace troupe::detail
