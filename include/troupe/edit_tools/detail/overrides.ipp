#pragma once

#include "../overrides.hpp"

#include "../../core/detail/contains.hpp"
#include "../../reflect/detail/construction.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/script_binding.hpp"
#include "../../reflect/detail/settings_data.hpp"
#include "../../reflect/detail/settings_keeper.hpp"
#include "origin.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

/// An entity beside the record that it was made from.
class OverrideFinder {
    using Override = edit_tools::Override;

public:
    OverrideFinder(Entity entity, const TypeCatalog& catalog) : origin(entity), entity_(entity), catalog_(catalog) {}

    [[nodiscard]] std::vector<Override> List() const {
        std::vector<Override> found;
        if (!origin.IsKnown()) {
            return found;
        }
        const Blueprint::Record& record = origin.Record();
        if (entity_.GetName() != record.name) {
            found.push_back({"", "name"});
        }
        if (entity_.IsEnabledSelf() != record.enabled) {
            found.push_back({"", "enabled"});
        }
        const std::vector<std::string> names = catalog_.List(entity_);
        for (const std::string& name : names) {
            if (const Part* const usual = FindUsual(name)) {
                if (SettingsKeeper::Of(usual->provider) != nullptr) {
                    CompareSettings(*usual, found);
                } else {
                    Compare(*usual, found);
                }
            } else {
                found.push_back({name, ""});
            }
        }
        for (const Part& usual : record.parts) {
            if (!ScriptBinding::Is(usual) && !Contains(names, usual.name) && CanBeGiven(usual)) {
                found.push_back({usual.name, ""});
            }
        }
        const Blueprint& prefab = *origin.link.prefab;
        for (std::size_t i = 0; origin.link.root == entity_.GetId() && i < prefab.order.size(); ++i) {
            const Blueprint::Record& member = prefab.records[prefab.order[i]];
            if (!MemberAt(prefab.order[i]) && MemberAt(member.parent)) {
                found.push_back({"", member.name, member.id});
            }
        }
        return found;
    }

    /// Makes a deleted member again, with those under it and the prefab's links to and from them.
    void Remake(const std::string& id) const {
        Scene& scene = entity_.GetScene();
        PrefabLink link = origin.link;
        const Blueprint& prefab = *link.prefab;
        std::vector<EntityId> made(link.members.size());
        Construction site(scene, made);
        for (const std::uint32_t number : prefab.order) {
            const Blueprint::Record& record = prefab.records[number];
            if (!MemberAt(number) && (record.id == id || made[record.parent])) {
                link.members[number] = site.Create(number, record.name, link.members[record.parent], record.enabled);
            }
        }
        Replace(scene, link);
        IdTable::Of(scene).NameMembers({&link.root, 1});
        for (const LinkRecord& usual : prefab.links) {
            const std::uint32_t source = usual.source.GetIndex();
            const std::uint32_t target = usual.target.GetIndex();
            if (usual.part.type != nullptr && (made[source] || made[target])) {
                MakeLink(scene, *usual.part.type, {link.members[source], link.members[target]}, nullptr,
                         [&](void* at) { Fill(*usual.part.type, usual.part.value, at, HostOf(scene), link.members); });
            }
        }
        for (const std::uint32_t number : prefab.order) {
            for (const Part& part : prefab.records[number].parts) {
                GivePart(scene.GetEntity(made[number]), part, prefab.records[number], link.members);
            }
            KeepUnknownParts(scene.GetEntity(made[number]), prefab.records[number], link.members);
        }
        site.Keep();
    }

    [[nodiscard]] Entity MemberAt(std::uint32_t number) const {
        return entity_.GetScene().GetEntity(origin.link.members[number]);
    }

    [[nodiscard]] Result<> Expect(const Override& which) const {
        return Contains(List(), which) ? Result<>() : DataError{"", 0, which.part, "the entity has no such override."};
    }

    /// Null if the prefab lacks the part.
    [[nodiscard]] const Part* FindUsual(const std::string& name) const {
        const std::vector<Part>& parts = origin.Record().parts;
        const auto found = std::ranges::find(parts, name, &Part::name);
        return found != parts.end() ? &*found : nullptr;
    }

    /// A prefab's part, as `TypeCatalog::GetSettings` would give it for this instance.
    [[nodiscard]] DataValue SettingsIn(const Part& usual) const {
        DataValue data =
            SettingsKeeper::Of(usual.provider) != nullptr ? EncodeSettings(SettingsOf(usual)) : usual.value;
        Blueprint::PointAt(origin.link.members, data);
        return Living(std::move(data));
    }

    const Origin origin;

private:
    /// The instances within this one get its new members too, so that each stays wholly within it.
    void Replace(Scene& scene, const PrefabLink& renewed) const {
        std::unordered_map<std::uint64_t, EntityId> successors;
        std::vector<EntityId> living;
        for (std::size_t i = 0; i < renewed.members.size(); ++i) {
            if (const EntityId old = origin.link.members[i]; scene.GetRegistry().IsAlive(old)) {
                living.push_back(old);
            } else if (old) {
                successors[old.ToInteger()] = renewed.members[i];
            }
        }
        for (PrefabLink& inner : InstanceTable::Touching(scene, EntitySet(std::move(living)))) {
            for (EntityId& member : inner.members) {
                if (const auto found = successors.find(member.ToInteger()); found != successors.end()) {
                    member = found->second;
                }
            }
            InstanceTable::Of(scene).Set(std::move(inner));
        }
        InstanceTable::Of(scene).Set(renewed);
    }

    /// A script that is missing or broken has not been removed.
    static bool CanBeGiven(const Part& part) {
        return part.type != nullptr || (part.provider != nullptr && part.provider->GetDefaults(part.name));
    }

    [[nodiscard]] DataValue Living(DataValue data) const {
        Retarget(data, [this](EntityId id) { return entity_.GetScene().GetRegistry().IsAlive(id) ? id : EntityId(); });
        return data;
    }

    void Compare(const Part& usual, std::vector<Override>& found) const {
        const Result<DataValue> live = catalog_.Get(entity_, usual.name);
        const DataValue wanted = SettingsIn(usual);
        const DataValue present = live ? Living(live.Value()) : wanted;
        if (!AreRecords(present, wanted)) {
            if (present != wanted) {
                found.push_back({usual.name, ""});
            }
            return;
        }
        for (const DataMember& field : present.AsObject()) {
            const DataValue* const value = wanted.Find(field.key); // null if its default is new each time
            if (value != nullptr && !(usual.hasUnknown ? IsPartOf(field.value, *value) : field.value == *value)) {
                found.push_back({usual.name, field.key});
            }
        }
    }

    /// A property that the prefab leaves to its default is overridden once it is set, even to that default.
    void CompareSettings(const Part& usual, std::vector<Override>& found) const {
        SettingsKeeper& keeper = *SettingsKeeper::Of(usual.provider);
        const Result<const DataValue*> defaults = keeper.FindDefaults(usual.name);
        Result<Settings> own = keeper.GetSettings(entity_, usual.name);
        Settings inherited;
        if (!own || !defaults || defaults.Value() == nullptr || !DecodeSettings(SettingsIn(usual), inherited)) {
            return;
        }
        for (const DataMember& declared : defaults.Value()->AsObject()) {
            const Setting* const ours = FindSetting(own.Value(), declared.key);
            const Setting* const theirs = FindSetting(inherited, declared.key);
            DataValue scratch[2];
            const DataValue a = Living(PropertyValue(ours, declared.value, scratch[0]));
            const DataValue b = Living(PropertyValue(theirs, declared.value, scratch[1]));
            const bool differs = a.IsNumber() && b.IsNumber() ? DataValue(a.AsNumber()) != b.AsNumber() : a != b;
            if (theirs != nullptr ? differs : ours != nullptr) {
                found.push_back({usual.name, declared.key});
            }
        }
    }

    Entity entity_;
    const TypeCatalog& catalog_;
};

/// One of a part's settings, or all with no `field`. One that is not set is null.
inline DataValue PickSetting(const DataValue& settings, const std::string& field) {
    const DataValue* const value = settings.Find(field);
    return field.empty() ? settings : DataValue::Object{{field, value != nullptr ? *value : DataValue()}};
}

} // namespace detail

namespace edit_tools {

TROUPE_DETAIL_ONCE Entity GetInstanceRoot(Entity entity) {
    return entity ? entity.GetScene().GetEntity(detail::Origin(entity).link.root) : Entity();
}

TROUPE_DETAIL_ONCE std::vector<Entity> ListMembers(Entity root) {
    std::vector<Entity> members;
    if (const detail::PrefabLink link = detail::Origin(root).link; root && link.root == root.GetId()) {
        for (const std::uint32_t number : link.prefab->order) {
            const Entity member = root.GetScene().GetEntity(link.members[number]);
            if (member) {
                members.push_back(member);
            }
        }
    }
    return members;
}

TROUPE_DETAIL_ONCE bool IsIncomplete(Entity entity) {
    const detail::Origin origin(entity);
    return origin.link.prefab != nullptr && (!origin.IsKnown() || origin.link.prefab->hasPlaceholder);
}

TROUPE_DETAIL_ONCE std::vector<Override> ListOverrides(Entity entity, const TypeCatalog& catalog) {
    return detail::OverrideFinder(entity, catalog).List();
}

TROUPE_DETAIL_ONCE Result<> RevertOverride(Entity entity, const Override& which, const TypeCatalog& catalog) {
    const detail::OverrideFinder finder(entity, catalog);
    if (Result<> there = finder.Expect(which); !there) {
        return there;
    }
    const detail::Blueprint::Record& record = finder.origin.Record();
    const detail::Part* const usual = finder.FindUsual(which.part);
    if (!which.deleted.empty()) {
        finder.Remake(which.deleted);
    } else if (which.part.empty()) {
        if (which.field == "name") {
            entity.SetName(record.name);
        } else {
            entity.SetEnabled(record.enabled);
        }
    } else if (usual == nullptr) {
        return catalog.Remove(entity, which.part);
    } else if (!catalog.Has(entity, which.part)) {
        detail::Give(entity, *usual, finder.origin.link.members);
    } else {
        return catalog.RestoreSettings(entity, which.part, detail::PickSetting(finder.SettingsIn(*usual), which.field));
    }
    return {};
}

TROUPE_DETAIL_ONCE Result<> CopyOverride(Entity entity, const Override& which, Entity otherRoot,
                                         const TypeCatalog& catalog) {
    const detail::OverrideFinder finder(entity, catalog);
    if (Result<> there = finder.Expect(which); !there) {
        return there;
    }
    const detail::PrefabLink& ours = finder.origin.link;
    const detail::PrefabLink theirs = detail::Origin(otherRoot).link;
    const auto named = [&](const std::string& id) {
        for (std::size_t i = 0; i < theirs.members.size(); ++i) {
            if (theirs.prefab->records[i].id == id) {
                return otherRoot.GetScene().GetEntity(theirs.members[i]);
            }
        }
        return Entity();
    };
    const auto counterpart = [&](EntityId id) {
        const auto number = static_cast<std::size_t>(std::ranges::find(ours.members, id) - ours.members.begin());
        return number < ours.members.size() ? named(ours.prefab->records[number].id) : Entity();
    };
    const Entity other = which.deleted.empty() ? counterpart(entity) : named(which.deleted);
    if (!other) {
        return DataError{"", 0, which.part, "the prefab no longer has this entity."};
    }
    if (!which.deleted.empty()) {
        return other.Destroy(), Result<>();
    }
    if (which.part.empty()) {
        if (which.field == "name") {
            other.SetName(entity.GetName());
        } else {
            other.SetEnabled(entity.IsEnabledSelf());
        }
        return {};
    }
    if (!catalog.Has(entity, which.part)) {
        return catalog.Remove(other, which.part);
    }
    const Result<DataValue> settings = catalog.GetSettings(entity, which.part);
    if (!settings) {
        return settings.Error();
    }
    DataValue value = detail::PickSetting(settings.Value(), which.field);
    bool leaves = false;
    detail::Retarget(value, [&](EntityId id) {
        leaves = leaves || (!counterpart(id) && entity.GetScene().GetRegistry().IsAlive(id));
        return counterpart(id).GetId();
    });
    if (leaves) {
        return DataError{"", 0, which.part, "it refers to an entity outside the instance, which a prefab cannot do."};
    }
    const bool isDescribed = catalog.Find(which.part) != nullptr;
    const Result<> added =
        catalog.Has(other, which.part) ? Result<>() : catalog.Add(other, which.part, isDescribed ? value : DataValue());
    return added ? catalog.RestoreSettings(other, which.part, value) : added;
}

} // namespace edit_tools

} // namespace troupe
