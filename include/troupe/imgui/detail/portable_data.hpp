#pragma once

#include "../../reflect.hpp"
#include "stored_type.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// A part's data as a step of undo keeps it, where entities are made afresh and only their stable ids last.
namespace troupe::imgui_detail {

template <class Visit>
void ForEachEntityIn(DataValue& data, const Visit& visit) {
    if (data.Is(DataValue::Kind::Entity)) {
        visit(data);
    } else if (data.Is(DataValue::Kind::List)) {
        for (DataValue& item : data.AsList()) {
            ForEachEntityIn(item, visit);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (DataMember& member : data.AsObject()) {
            ForEachEntityIn(member.value, visit);
        }
    }
}

/// Data whose references are kept as stable ids.
class PortableData {
public:
    PortableData(DataValue data, const Scene& scene) : data_(std::move(data)) {
        ForEachEntityIn(data_, [&](const DataValue& reference) {
            const Entity entity = scene.GetEntity(reference.AsEntity());
            ids_.push_back(entity ? GetStableId(entity) : "");
        });
    }

    [[nodiscard]] DataValue For(const Scene& scene) const {
        DataValue data = data_;
        std::size_t next = 0;
        ForEachEntityIn(data, [&](DataValue& reference) {
            const Entity entity = FindByStableId(scene, ids_[next++]);
            reference = entity ? DataValue(entity.GetId()) : DataValue();
        });
        return data;
    }

private:
    DataValue data_;
    std::vector<std::string> ids_;
};

/// Adds to `wanted`, as null, each member that only `present` has: the catalog keeps any that is left out.
inline void NullMissing(DataValue& wanted, const DataValue& present) {
    if (wanted.Is(DataValue::Kind::Object) && present.Is(DataValue::Kind::Object)) {
        for (const DataMember& member : present.AsObject()) {
            const auto same = std::ranges::find(wanted.AsObject(), member.key, &DataMember::key);
            same != wanted.AsObject().end() ? NullMissing(same->value, member.value)
                                            : wanted.AsObject().push_back({member.key, {}});
        }
    }
}

/// What to give the catalog's `Set` to turn `present` into `wanted`. Fields that agree are left out, so that undo does
/// not touch them.
inline DataValue FieldsToSet(const DataValue& present, DataValue wanted, const TypeDescription* type = nullptr) {
    const bool hasFields = type == nullptr || StoredType(type)->kind == TypeDescription::Kind::Object;
    if (hasFields && wanted.Is(DataValue::Kind::Object) && present.Is(DataValue::Kind::Object)) {
        if (type == nullptr) { // a described type's data has every field, and its maps are replaced whole
            NullMissing(wanted, present);
        }
        std::erase_if(wanted.AsObject(), [&](const DataMember& field) {
            const DataValue* const now = present.Find(field.key);
            return now != nullptr && *now == field.value;
        });
    }
    return wanted;
}

} // namespace troupe::imgui_detail
