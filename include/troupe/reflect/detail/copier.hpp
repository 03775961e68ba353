#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/misuse.hpp"
#include "../copy_report.hpp"
#include "../type_catalog.hpp"
#include "construction.hpp"
#include "described_resources.hpp"
#include "entity_set.hpp"
#include "findings.hpp"
#include "id_table.hpp"
#include "instance_table.hpp"
#include "link_construction.hpp"
#include "link_gathering.hpp"
#include "origin_components.hpp"
#include "part_index.hpp"
#include "script_binding.hpp"
#include "settings_keeper.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Tells the providers of the missing scripts that an entity keeps, so that it gets them once they exist.
inline void AwaitScripts(Entity entity, const PartIndex& index) {
    const auto* const kept = entity.TryGetComponent<const KeptParts>();
    if (kept == nullptr) {
        return;
    }
    std::vector<std::string> names;
    for (const Part& part : kept->parts) {
        if (IsAwaitedScript(part)) {
            names.push_back(part.name);
        }
    }
    for (const std::string& name : names) {
        if (SettingsKeeper* const keeper = SettingsKeeper::Awaiting(index.providers, name)) {
            keeper->PutSettings(entity, name, {});
        }
    }
}

/// Copies a list of entities, in which parents come first.
class Copier {
public:
    Copier(Scene& from, std::vector<EntityId> originals, Scene& to, const TypeCatalog& catalog)
        : from_(from), to_(to), index_(IndexOf(catalog)), keepOriginals_(from.GetRegistry().Defer()),
          originals_(std::move(originals)), made_(originals_.ids.size()), site_(to, made_) {}

    /// Whether a type that cannot be copied is made from its fields, as a file would make it.
    bool byFields = false;

    /// If it is set, gives what stands in the other scene for an entity that is not copied.
    mutable Function<EntityId(EntityId)> standIn;

    /// A dead id or null for each copy, if the copies are to have those again where they can.
    std::span<const EntityId> formerIds;

    CopyReport Copy(bool wholeScene) {
        GatheredLinks links(from_, index_, originals_.ids);
        for (const ScriptType* script = StateOf(from_).scripts.FirstType(); script != nullptr; script = script->next) {
            if (const TypeDescription* type = index_.types.Find(*script->pool.Type().info);
                type != nullptr && type->internal.script != nullptr) {
                (void)PoolOf(to_, *type); // so that they run in the same order
            } else if (ScriptProvider* const provider = index_.ProviderOf(*script->pool.Type().info)) {
                provider->Reserve(to_, script->pool.Type().info->name);
            }
        }
        for (std::size_t i = 0; i < originals_.ids.size(); ++i) {
            const Entity original = from_.GetEntity(originals_.ids[i]);
            const EntityId parent = Translate(original.GetParent());
            const bool isBack =
                !formerIds.empty() && formerIds[i] && WorldOf(to_.GetRegistry()).entities.Reoffer(formerIds[i]);
            const Entity copy = site_.Create(i, original.GetName(), parent, original.IsEnabledSelf());
            if (wholeScene || isBack) {
                IdTable::Of(to_).Offer(copy, IdTable::Of(from_).TextOf(original));
            }
            if (!CopyOf(original.GetParent())) {
                report_.roots.push_back(copy);
            }
        }
        CopyLinks(links);
        for (std::size_t i = 0; i < originals_.ids.size(); ++i) {
            CopyParts(from_.GetEntity(originals_.ids[i]), to_.GetEntity(site_.made[i]));
        }
        if (wholeScene) {
            CopyResources();
        }
        site_.Keep();
        report_.warnings = std::move(findings_.warnings);
        return std::move(report_);
    }

private:
    [[nodiscard]] EntityId CopyOf(EntityId id) const noexcept {
        const std::uint32_t place = originals_.Find(id);
        return place != Absent ? site_.made[place] : EntityId();
    }

    /// In another scene, the id of an entity that was left behind would name some stranger.
    [[nodiscard]] EntityId Translate(EntityId id) const {
        if (const EntityId copy = CopyOf(id)) {
            return copy;
        }
        return &from_ == &to_ ? id : id && standIn ? standIn(id) : EntityId();
    }

    [[nodiscard]] bool CanMake(const TypeDescription& type) const noexcept {
        return type.internal.copy != nullptr || (byFields && type.internal.construct && !type.internal.isBinding);
    }

    /// What a new object is copied from, or null if it is to be constructed.
    static const void* Model(const TypeDescription& type, const void* original) noexcept {
        return type.internal.copy != nullptr ? original : nullptr;
    }

    void Complete(const TypeDescription& type, const void* original, void* object) const {
        if (type.internal.copy != nullptr) {
            TranslateFields(type, object);
        } else {
            Fill(type, Translated(DataOf(type, original, HostOf(from_))), object, HostOf(to_));
        }
    }

    DataValue Translated(DataValue data) const {
        Retarget(data, [this](EntityId id) { return Translate(id); });
        return data;
    }

    void TranslateFields(const TypeDescription& type, void* object) const {
        ForEachReference(type, object, true, [this](const TypeDescription& reference, void* at) {
            const EntityId old = LoadReference(reference, at);
            const bool changes = old && (&from_ != &to_ || CopyOf(old)) && !IsForeign(reference, at, HostOf(from_));
            if (changes) {
                StoreReference(reference, at, HostOf(to_), Translate(old));
            }
            return changes;
        });
    }

    void Skip(std::string name) {
        if (!detail::Contains(report_.skipped, name)) {
            report_.skipped.push_back(std::move(name));
        }
    }

    // An observer may destroy either entity at any step.
    void CopyParts(Entity original, Entity copy) {
        if (!original.IsAlive() || !copy.IsAlive()) {
            return;
        }
        CopyOrigin(original, copy);
        if (const NativeScriptComponent* const binding = index_.BindingOn(original)) {
            ScriptBinding::Give(copy, index_.BoundBy(*binding));
            if (!original.IsAlive()) {
                return;
            }
        }
        index_.ForEachTypeOn(
            original, [&](const TypeDescription& type) { CopyType(type, original, copy); },
            [this](const TypeInfo& info) { Skip(DisplayName(info)); });
        for (ScriptProvider* provider : index_.providers) {
            for (const std::string& name : original.IsAlive() ? provider->List(original) : std::vector<std::string>()) {
                if (const Result<> copied = CopyScript(*provider, name, original, copy); !copied) {
                    Skip(name);
                    WarnOfSkipped(name, original, copied.Error());
                }
            }
        }
        AwaitScripts(copy, index_);
    }

    Result<> CopyScript(ScriptProvider& provider, const std::string& name, Entity original, Entity copy) const {
        if (SettingsKeeper* const keeper = SettingsKeeper::Of(&provider)) {
            Result<Settings> settings = keeper->GetSettings(original, name);
            if (settings && copy.IsAlive()) {
                Retarget(settings.Value(), [this](EntityId id) { return Translate(id); });
                keeper->PutSettings(copy, name, std::move(settings.Value()));
            }
            return settings ? Result<>() : settings.Error();
        }
        Result<DataValue> properties = provider.Get(original, name);
        if (properties && copy.IsAlive()) {
            provider.Set(copy, name, Translated(std::move(properties.Value())));
        }
        return properties ? Result<>() : properties.Error();
    }

    void WarnOfSkipped(const std::string& script, Entity original, const DataError& fault) {
        findings_.file = script;
        findings_.Warn({nullptr, fault.place}, 0, script, fault.place, [&] {
            return Join({fault.cause, " So the copy of ", WorldOf(from_.GetRegistry()).checks.Describe(original),
                         " lacks this script."});
        });
    }

    void CopyType(const TypeDescription& type, Entity original, Entity copy) {
        const void* const source = FindOn(from_, original, type);
        if (!CanMake(type)) {
            if (!type.internal.isBinding) {
                Skip(type.name);
            }
        } else if (source != nullptr && copy.IsAlive()) {
            AttachTo(to_, copy, type, Model(type, source), [&](void* object) { Complete(type, source, object); });
        }
    }

    /// One that the other scene has already keeps its address, and takes only the fields.
    void CopyResources() {
        ForEachSavedResource(from_, index_, [this](const TypeDescription& type, const void* source) {
            const bool isThere = ResourceIn(to_, type, false) != nullptr;
            if (!isThere && type.internal.copy != nullptr) {
                AddResourceTo(to_, type, source, [&](void* object) { TranslateFields(type, object); });
            } else if (isThere ? ResourceIn(to_, type, true) != nullptr : static_cast<bool>(type.internal.construct)) {
                GiveResource(to_, type, Translated(DataOf(type, source, HostOf(from_))));
            } else {
                Skip(type.name);
            }
        });
        if (const auto* const kept = from_.GetRegistry().TryGetResource<KeptResources>()) {
            for (Part part : kept->parts) {
                part.value = Translated(std::move(part.value));
                KeepResource(to_, part);
            }
        }
    }

    void CopyLinks(GatheredLinks& gathered) {
        for (const TypeInfo* info : gathered.undescribed) {
            Skip(DisplayName(*info));
        }
        const bool areNew = !gathered.links.empty() && AreUnlinked(to_, site_.made);
        for (const std::uint32_t at : InOrder(gathered.links)) {
            LinkRecord* const link = &gathered.links[at];
            const LinkEnds ends{CopyOf(link->source), Translate(link->target), areNew};
            const TypeDescription* const type = link->part.type;
            if (!ends.target) {
                continue;
            }
            if (link->object == nullptr) {
                link->part.value = Translated(std::move(link->part.value));
                KeepLink(to_, {ends.source, ends.target, std::move(link->part)});
            } else if (!CanMake(*type)) {
                Skip(type->name);
            } else {
                MakeLink(to_, *type, ends, Model(*type, link->object),
                         [&](void* object) { Complete(*type, link->object, object); });
            }
        }
    }

    void CopyOrigin(Entity original, Entity copy) const {
        if (const KeptParts* const kept = original.TryGetComponent<KeptParts>()) {
            for (Part& part : copy.AddComponent<KeptParts>(*kept).parts) {
                part.value = Translated(std::move(part.value));
            }
        }
        if (const InstanceTable* const table = InstanceTable::TryOf(from_);
            table != nullptr && table->IsRoot(original)) {
            PrefabLink link = table->Get(original);
            for (EntityId& member : link.members) {
                member = CopyOf(member);
            }
            InstanceTable::Of(to_).Set(
                {copy, link.prefab, std::move(link.members), Translated(std::move(link.orphans))});
        }
    }

    Scene& from_;
    Scene& to_;
    const PartIndex& index_;
    DeferScope keepOriginals_;
    EntitySet originals_;
    CopyReport report_;
    Findings findings_;
    std::vector<EntityId> made_;
    Construction site_;
};

inline CopyReport CopyWholeScene(Scene& from, Scene& to, const TypeCatalog& catalog, bool byFields) {
    if (&from == &to) {
        Misuse({"CopyScene: a scene cannot be copied into itself. Use CopyEntity."});
    }
    IdTable::Of(to).ListRoots(); // so that those already there come first
    Copier copier(from, ListNamedEntities(from), to, catalog);
    copier.byFields = byFields;
    return copier.Copy(true);
}

} // namespace troupe::detail
