#pragma once

#include "../../core/detail/lesser_greater.hpp"
#include "../data_value.hpp"
#include "../type_description.hpp"
#include "data_editing.hpp"
#include "data_walk.hpp"
#include "findings.hpp"
#include "keyed_shape.hpp"
#include "raw_value.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"

#include <cstddef>
#include <optional>
#include <utility>

// Changing an object that is in a scene: wholly, or on a fault not at all.
namespace troupe::detail {

/// Gives an object back the data that it had. Only the fields that differ are written, so no other setter is called.
inline void Revert(const TypeDescription& type, const DataValue& old, void* at, WorldHost* host) {
    if (const std::optional<DataValue> changes = ChangesFrom(DataOf(type, at, host), old)) {
        Fill(type, *changes, at, host);
    }
}

/// For data that a scratch object has accepted. This object's setters may still refuse it.
inline Result<> OverwriteChecked(const TypeDescription& type, const DataValue& data, const DataValue& old, void* at,
                                 WorldHost* host) {
    Findings findings;
    findings.strict = true;
    if (ValueReader(findings, ValueReader::Trust::All, host).Read(type, data, at, {nullptr, type.name}) &&
        !findings.error) {
        return {};
    }
    Revert(type, old, at, host);
    return *findings.error;
}

/// Checks data as it writes it. With `fromDefaults`, the fields that it leaves out take their defaults.
inline bool Overwrite(const TypeDescription& type, const DataValue& data, void* at, WorldHost* host, const Place& place,
                      Findings& findings, bool fromDefaults = false) {
    const DataValue old = DataOf(type, at, host);
    if (fromDefaults && data.Is(DataValue::Kind::Object) && type.internal.construct) {
        Fill(type, DataOf(type, Scratch(type).Get(), nullptr), at, host);
    }
    const bool sound = ValueReader(findings, ValueReader::Trust::Nothing, host).Read(type, data, at, place);
    if (!sound) {
        Revert(type, old, at, host);
    }
    return sound;
}

/// Gives null for each optional field that the data leaves out.
inline void SpellEmptyOptionals(const TypeDescription& type, DataValue& data) {
    ForEachObject(type, data, [](const TypeDescription& owner, DataValue& object) {
        for (const TypeDescription::Field& field : owner.fields) {
            bool missing = StoredType(*field.type).kind == TypeDescription::Kind::Optional;
            for (const DataMember& member : object.AsObject()) {
                missing = missing && owner.FindField(member.key) != &field;
            }
            if (missing) {
                object.Set(field.name, {});
            }
        }
    });
}

/// Replaces a container's item whole. A field that the data leaves out takes its default, but an optional is empty,
/// since a script's table cannot hold a null.
inline bool ReplaceValue(const TypeDescription& type, DataValue data, void* at, bool isNew, WorldHost* host,
                         const Place& place, Findings& findings) {
    SpellEmptyOptionals(type, data);
    // A new item has its defaults already, unless its role lets the catalog hold arguments that give others.
    return Overwrite(type, data, at, host, place, findings, !isNew || type.role != TypeDescription::Role::Value);
}

/// Replaces a list's item, or adds one just past a vector's end.
inline bool ReplaceItem(const TypeDescription& list, std::size_t index, DataValue data, void* at, WorldHost* host,
                        const Place& place, Findings& findings) {
    const std::size_t count = list.internal.count(at);
    list.internal.resize(at, Greater(count, index + 1));
    const bool sound =
        ReplaceValue(*list.element, std::move(data), ElementAt(list, at, index), index >= count, host, place, findings);
    if (!sound) {
        list.internal.resize(at, count);
    }
    return sound;
}

/// Acts on the entry of a map or a set whose key is given as data. Returns its value, or null.
inline void* LookUpEntry(const TypeDescription& type, KeyedOperations::Action action, const DataValue& key, void* at,
                         WorldHost* host, const Place& place, Findings& findings) {
    ValueReader reader(findings, ValueReader::Trust::Nothing, host);
    return type.internal.keyed->lookUp(at, action,
                                       [&](void* made) { return reader.ReadKey(*type.key, key, made, place); });
}

/// Replaces the value that a map has for a key, or adds one.
inline bool ReplaceEntry(const TypeDescription& map, const DataValue& key, DataValue data, void* at, WorldHost* host,
                         const Place& place, Findings& findings) {
    const std::size_t count = map.internal.keyed->count(at);
    void* const value = LookUpEntry(map, KeyedOperations::Action::Insert, key, at, host, place, findings);
    const bool isNew = map.internal.keyed->count(at) != count;
    const bool sound =
        value != nullptr && ReplaceValue(*map.element, std::move(data), value, isNew, host, place, findings);
    if (Findings none; !sound && isNew) {
        LookUpEntry(map, KeyedOperations::Action::Erase, key, at, host, place, none);
    }
    return sound;
}

} // namespace troupe::detail
