#pragma once

#include "../../reflect/detail/attachment.hpp"
#include "../../reflect/detail/copier.hpp"
#include "../../reflect/detail/link_record.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/script_binding.hpp"
#include "../../reflect/detail/settings_data.hpp"
#include "../../reflect/detail/settings_keeper.hpp"
#include "stored_object.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// An entity's components and scripts, with what it keeps of those that this build does not know.
class StoredParts {
public:
    StoredParts() = default;

    /// `lost` gains the types that could not be brought back.
    StoredParts(Entity entity, const PartIndex& index, std::vector<std::string>& lost) {
        const Scene& scene = entity.GetScene();
        index.ForEachTypeOn(
            entity,
            [&](const TypeDescription& type) {
                if (!type.internal.isBinding &&
                    !objects_.emplace_back(scene, type, FindOn(scene, entity, type)).CanBeMade()) {
                    lost.push_back(type.name);
                }
            },
            [&](const TypeInfo& info) { lost.push_back(DisplayName(info)); });
        for (ScriptProvider* const provider : index.providers) {
            for (std::string& name : provider->List(entity)) {
                Result<DataValue> data = ReadScript(*provider, entity, name);
                if (!data) {
                    lost.push_back(name);
                }
                scripts_.push_back({std::move(name), data ? std::move(data.Value()) : DataValue()});
            }
        }
        if (const NativeScriptComponent* const component = index.BindingOn(entity)) {
            binding_ = index.BoundBy(*component);
        }
        if (const auto* const kept = entity.TryGetComponent<const KeptParts>()) {
            kept_ = kept->parts;
        }
        if (const auto* const kept = entity.TryGetComponent<const KeptLinks>()) {
            keptLinks_ = kept->links;
        }
    }

    /// Turns an entity that has `present` into one that has these. An observer may destroy it at any step.
    void Restore(Entity entity, const StoredParts& present, const PartIndex& index, bool wholly) const {
        Scene& scene = entity.GetScene();
        if (binding_ != present.binding_) {
            if (binding_) {
                ScriptBinding::Give(entity, *binding_);
            } else {
                entity.RemoveComponent<NativeScriptComponent>();
            }
        }
        for (const StoredObject& object : present.objects_) {
            if (FindStored(objects_, object.type) == nullptr) {
                RemoveFrom(scene, entity, *object.type);
            }
        }
        for (const StoredObject& object : objects_) {
            RestoreObject(entity, object, FindStored(present.objects_, object.type), wholly);
        }
        if (entity && !HasSameScripts(present)) {
            RestoreScripts(entity, present, index);
        }
        if (entity && !HasSameKeptLinks(present)) {
            entity.GetOrAddComponent<KeptLinks>().links = keptLinks_;
        }
    }

    friend bool operator==(const StoredParts& a, const StoredParts& b) {
        return a.objects_ == b.objects_ && a.binding_ == b.binding_ && a.HasSameScripts(b) && a.HasSameKeptLinks(b);
    }

private:
    static Result<DataValue> ReadScript(ScriptProvider& provider, Entity entity, const std::string& name) {
        SettingsKeeper* const keeper = SettingsKeeper::Of(&provider);
        if (keeper == nullptr) {
            return provider.Get(entity, name);
        }
        Result<Settings> settings = keeper->GetSettings(entity, name);
        return settings ? Result<DataValue>(EncodeSettings(std::move(settings.Value()))) : settings.Error();
    }

    static void WriteScript(const PartIndex& index, Entity entity, const DataMember& script) {
        ScriptProvider* const provider = index.Resolve(script.key).provider;
        SettingsKeeper* const keeper =
            provider != nullptr ? SettingsKeeper::Of(provider) : SettingsKeeper::Awaiting(index.providers, script.key);
        if (Settings settings; keeper != nullptr && DecodeSettings(script.value, settings)) {
            (void)keeper->GetSettings(entity, script.key); // which `PutSettings` expects
            keeper->PutSettings(entity, script.key, std::move(settings));
        } else if (provider != nullptr) {
            provider->Set(entity, script.key, script.value);
        }
    }

    static void RestoreObject(Entity entity, const StoredObject& object, const StoredObject* present, bool wholly) {
        Scene& scene = entity.GetScene();
        const bool replaces = wholly && object.copy != nullptr;
        if (!entity || (!replaces && present != nullptr && *present == object)) {
            return;
        }
        if (void* const live = FindOn(scene, entity, *object.type); live != nullptr && !replaces) {
            object.Overwrite(scene, live, present);
        } else if (object.CanBeMade()) {
            AttachTo(scene, entity, *object.type, object.copy.get(), [&](void* made) { object.Complete(scene, made); });
        }
    }

    [[nodiscard]] bool HasSameScripts(const StoredParts& other) const {
        const auto same = [](const DataMember& a, const DataMember& b) { return a.key == b.key && a.value == b.value; };
        return std::ranges::equal(scripts_, other.scripts_, same) && AreSameParts(kept_, other.kept_);
    }

    [[nodiscard]] bool HasSameKeptLinks(const StoredParts& other) const {
        return std::ranges::equal(keptLinks_, other.keptLinks_, [](const LinkRecord& a, const LinkRecord& b) {
            return a.target == b.target && a.rank == b.rank && a.part.name == b.part.name &&
                   a.part.value == b.part.value;
        });
    }

    /// What is kept goes back last, since adding and removing a script both change it.
    void RestoreScripts(Entity entity, const StoredParts& present, const PartIndex& index) const {
        for (const DataMember& script : present.scripts_) {
            ScriptProvider* const provider = index.Resolve(script.key).provider;
            if (provider != nullptr && entity && !Contains(scripts_, script.key, &DataMember::key)) {
                provider->Remove(entity, script.key);
            }
        }
        if (entity) {
            entity.RemoveComponent<KeptParts>();
        }
        for (const DataMember& script : scripts_) {
            if (entity && !script.value.Is(DataValue::Kind::Null)) {
                WriteScript(index, entity, script);
            }
        }
        for (const Part& part : kept_) {
            if (entity) {
                entity.GetOrAddComponent<KeptParts>().parts.push_back(part);
            }
        }
        AwaitScripts(entity, index);
    }

    std::vector<StoredObject> objects_;
    DataValue::Object scripts_; ///< Those of providers. One that could not be read is null.
    std::optional<const TypeDescription*> binding_;
    std::vector<Part> kept_;
    std::vector<LinkRecord> keptLinks_;
};

} // namespace troupe::detail
