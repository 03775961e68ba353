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

/// Something of a scene that has values to edit.
struct Subject {
    /// `Heading` is an entity's `name` and `enabled`.
    enum class Kind { Heading, Part, Link, Resource };

    friend bool operator<(const Subject& a, const Subject& b) {
        return std::tie(a.entity, a.kind, a.name, a.target) < std::tie(b.entity, b.kind, b.name, b.target);
    }

    /// An error if the scene lacks it.
    [[nodiscard]] Result<DataValue> Read(const Scene& scene, const TypeCatalog& catalog) const {
        switch (kind) {
        case Kind::Part: return catalog.Get(entity, name);
        case Kind::Link: return catalog.GetLink(entity, name, target);
        case Kind::Resource: return catalog.GetResource(scene, name);
        case Kind::Heading: break;
        }
        if (!entity) {
            return DataError{"", 0, "", "the entity is dead."};
        }
        return DataValue(DataValue::Object{{"name", entity.GetName()}, {"enabled", entity.IsEnabledSelf()}});
    }

    Kind kind;
    Entity entity{};    ///< Null for a resource, and the source of a link.
    std::string name{}; ///< Of the part, the kind of link or the resource.
    Entity target{};    ///< Of a link.
};

/// The values that were edited during Play, so that the level can be given them afterwards.
class PlayEdits {
public:
    using Values = std::map<Subject, DataValue>;

    /// All that some entities have, with their links in both directions; and the resources, if `withResources`.
    static Values Read(const Scene& scene, std::span<const Entity> entities, bool withResources,
                       const TypeCatalog& catalog) {
        Values values;
        const auto read = [&](const Subject& subject) {
            if (Result<DataValue> value = subject.Read(scene, catalog); value) {
                values[subject] = std::move(value.Value());
            }
        };
        const std::vector<std::string> kinds = catalog.GetNames(TypeDescription::Role::Link);
        for (const Entity entity : entities) {
            read({Subject::Kind::Heading, entity});
            for (const std::string& part : catalog.List(entity)) {
                read({Subject::Kind::Part, entity, part});
            }
            for (const std::string& kind : kinds) {
                for (const Entity target : catalog.GetTargets(entity, kind)) {
                    read({Subject::Kind::Link, entity, kind, target});
                }
                for (const Entity source : catalog.GetSources(entity, kind)) {
                    read({Subject::Kind::Link, source, kind, entity});
                }
            }
        }
        if (withResources) {
            for (const std::string& name : catalog.GetNames(TypeDescription::Role::Resource)) {
                read({Subject::Kind::Resource, {}, name});
            }
        }
        return values;
    }

    /// Keeps what differs between two readings of the scene that is playing, with its references leading into the
    /// level.
    void NoteChanges(const Values& before, const Values& after, const Scene& playing, const Scene& level,
                     const TypeCatalog& catalog) {
        hasOthers = hasOthers || before.size() != after.size();
        for (const auto& [subject, old] : before) {
            const auto now = after.find(subject);
            if (now == after.end()) {
                hasOthers = true;
            } else if (now->second != old) {
                NoteChange(subject, old, now->second, playing, level, catalog);
            }
        }
    }

    [[nodiscard]] std::vector<std::string> List() const {
        std::vector<std::string> lines;
        for (const auto& [key, change] : values_) {
            const DataValue* value = &change;
            while (value->Is(DataValue::Kind::Object) && value->AsObject().size() == 1) {
                value = &value->AsObject().front().value;
            }
            const auto& [subject, field] = key;
            std::string& line = lines.emplace_back(subject.entity ? subject.entity.GetName() : "");
            if (subject.target) {
                line.append(" to ").append(subject.target.GetName());
            }
            line.append(subject.entity ? ": " : "").append(subject.name);
            line.append(subject.name.empty() ? field.substr(1) : field).append(" = ").append(SpellPlain(*value));
        }
        return lines;
    }

    void Clear() noexcept {
        values_.clear();
        hasOthers = false;
    }

    /// Empties itself, and calls `set(subject, fields)` for each value that it had. The subjects are the level's.
    template <class Set>
    void Drain(const Set& set) {
        for (const auto& [key, change] : std::exchange(values_, {})) {
            set(key.first, change);
        }
    }

    bool hasOthers = false; ///< There were edits that cannot be kept.

private:
    void NoteChange(const Subject& subject, const DataValue& old, const DataValue& now, const Scene& playing,
                    const Scene& level, const TypeCatalog& catalog) {
        const Subject original{subject.kind, TwinOf(subject.entity, level), subject.name,
                               TwinOf(subject.target, level)};
        const bool isInLevel = subject.kind == Subject::Kind::Resource
                                   ? catalog.IsLevelResource(level, subject.name)
                                   : static_cast<bool>(original.Read(level, catalog));
        ForEachChangedValue(old, now, catalog.Find(subject.name), [&](const std::string& field, DataValue change) {
            if (isInLevel && Translate(change, playing, level)) {
                values_[{original, field}] = std::move(change);
            } else {
                values_.erase({original, field});
                hasOthers = true;
            }
        });
    }

    /// The level's entity with the same stable id, or null.
    static Entity TwinOf(Entity entity, const Scene& level) {
        return entity ? FindByStableId(level, GetStableId(entity)) : Entity();
    }

    /// Returns false if the data refers to an entity that the level lacks.
    static bool Translate(DataValue& data, const Scene& playing, const Scene& level) {
        bool isWhole = true;
        if (data.Is(DataValue::Kind::Entity)) {
            const Entity target = playing.GetEntity(data.AsEntity());
            const Entity twin = TwinOf(target, level);
            data = twin.GetId();
            isWhole = twin || !target;
        } else if (data.Is(DataValue::Kind::List)) {
            for (DataValue& item : data.AsList()) {
                isWhole = isWhole && Translate(item, playing, level);
            }
        } else if (data.Is(DataValue::Kind::Object)) {
            for (DataMember& member : data.AsObject()) {
                isWhole = isWhole && Translate(member.value, playing, level);
            }
        }
        return isWhole;
    }

    std::map<std::pair<Subject, std::string>, DataValue> values_; ///< By the path of the field.
};

} // namespace troupe::imgui_detail
