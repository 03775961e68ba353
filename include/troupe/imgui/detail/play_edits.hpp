#pragma once

#include "../../reflect.hpp"

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// The fields that were edited during Play, by stable id, so that the level can be given them afterwards.
class PlayEdits {
public:
    using Values = std::map<std::pair<Entity, std::string>, DataValue>;

    /// Each part of each entity.
    static Values Read(std::span<const Entity> entities, const TypeCatalog& catalog) {
        Values values;
        for (const Entity entity : entities) {
            for (const std::string& part : catalog.List(entity)) {
                if (Result<DataValue> value = catalog.Get(entity, part);
                    value && value.Value().Is(DataValue::Kind::Object)) {
                    values[{entity, part}] = std::move(value.Value());
                }
            }
        }
        return values;
    }

    /// Keeps what differs from `before`, with its references leading into the level.
    void NoteChanges(const Values& before, const TypeCatalog& catalog, const Scene& level) {
        for (const auto& [key, old] : before) {
            const auto& [entity, part] = key;
            const Result<DataValue> now = catalog.Get(entity, part);
            const Entity original = now ? FindByStableId(level, GetStableId(entity)) : Entity();
            for (DataMember field :
                 original&& catalog.Has(original, part) ? now.Value().AsObject() : DataValue::Object()) {
                if (const DataValue* const was = old.Find(field.key); was == nullptr || *was != field.value) {
                    Translate(field.value, entity.GetScene(), level);
                    fields_[{original, part, field.key}] = std::move(field.value);
                }
            }
        }
    }

    [[nodiscard]] std::size_t Count() const noexcept { return fields_.size(); }
    void Clear() noexcept { fields_.clear(); }

    /// Empties itself, and calls `set(entity, part, fields)` for each that it had.
    template <class Set>
    void Drain(const Set& set) {
        for (const auto& [key, value] : std::exchange(fields_, {})) {
            set(std::get<0>(key), std::get<1>(key), DataValue::Object{{std::get<2>(key), value}});
        }
    }

private:
    static void Translate(DataValue& data, const Scene& from, const Scene& to) {
        if (data.Is(DataValue::Kind::Entity)) {
            const Entity target = from.GetEntity(data.AsEntity());
            data = target ? FindByStableId(to, GetStableId(target)).GetId() : EntityId();
        } else if (data.Is(DataValue::Kind::List)) {
            for (DataValue& item : data.AsList()) {
                Translate(item, from, to);
            }
        } else if (data.Is(DataValue::Kind::Object)) {
            for (DataMember& member : data.AsObject()) {
                Translate(member.value, from, to);
            }
        }
    }

    std::map<std::tuple<Entity, std::string, std::string>, DataValue> fields_;
};

} // namespace troupe::imgui_detail
