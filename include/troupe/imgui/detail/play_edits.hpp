#pragma once

#include "../../reflect.hpp"
#include "changed_values.hpp"
#include "plain_text.hpp"

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// The values that were edited during Play, so that the level can be given them afterwards.
class PlayEdits {
public:
    using Values = std::map<std::pair<Entity, std::string>, DataValue>;

    /// Each part of each entity.
    static Values Read(std::span<const Entity> entities, const TypeCatalog& catalog) {
        Values values;
        for (const Entity entity : entities) {
            for (const std::string& part : catalog.List(entity)) {
                if (Result<DataValue> value = catalog.Get(entity, part); value) {
                    values[{entity, part}] = std::move(value.Value());
                }
            }
        }
        return values;
    }

    /// Keeps what differs from `before`, with its references leading into the level.
    void NoteChanges(const Values& before, const TypeCatalog& catalog, const Scene& level) {
        for (const auto& item : before) {
            const Entity entity = item.first.first;
            const std::string& part = item.first.second;
            const Result<DataValue> now = catalog.Get(entity, part);
            if (!now) {
                hasOthers = true;
                continue;
            }
            ForEachChangedValue(item.second, now.Value(), catalog.Find(part),
                                [&](const std::string& name, DataValue change) {
                                    const Entity original = FindByStableId(level, GetStableId(entity));
                                    Translate(change, entity.GetScene(), level);
                                    if (catalog.Has(original, part)) {
                                        values_[{original, part, name}] = std::move(change);
                                    } else {
                                        hasOthers = true;
                                    }
                                });
        }
    }

    [[nodiscard]] std::vector<std::string> List() const {
        std::vector<std::string> lines;
        for (const auto& [key, change] : values_) {
            const DataValue* value = &change;
            while (value->Is(DataValue::Kind::Object) && value->AsObject().size() == 1) {
                value = &value->AsObject().front().value;
            }
            const auto& [entity, part, name] = key;
            lines.push_back(entity ? entity.GetName() : "");
            lines.back().append(": ").append(part).append(name).append(" = ").append(SpellPlain(*value));
        }
        return lines;
    }

    void Clear() noexcept {
        values_.clear();
        hasOthers = false;
    }

    /// Empties itself, and calls `set(entity, part, fields)` for each value that it had.
    template <class Set>
    void Drain(const Set& set) {
        for (const auto& [key, change] : std::exchange(values_, {})) {
            set(std::get<0>(key), std::get<1>(key), change);
        }
    }

    bool hasOthers = false; ///< There were edits that cannot be kept.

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

    std::map<std::tuple<Entity, std::string, std::string>, DataValue> values_;
};

} // namespace troupe::imgui_detail
