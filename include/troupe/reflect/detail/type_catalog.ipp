#pragma once

#include "../type_catalog.hpp"

#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "method_call.hpp"
#include "overwriting.hpp"
#include "own_entities.hpp"
#include "part.hpp"
#include "part_index.hpp"
#include "settings_data.hpp"
#include "settings_keeper.hpp"
#include "text_keys.hpp"

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE TypeCatalog::TypeCatalog() : index_(new detail::PartIndex()) {}

TROUPE_DETAIL_ONCE TypeCatalog::~TypeCatalog() {
    delete index_;
}

TROUPE_DETAIL_ONCE TypeDescription& TypeCatalog::AddNamed(const char* operation, const detail::TypeShape& shape,
                                                          std::string_view name, TypeDescription::Role role) {
    TypeDescription& type = index_->types.AddNamed(operation, shape, name);
    type.role = role;
    if (role == TypeDescription::Role::Component && detail::ScriptBinding::IsComponent(*shape.info)) {
        type.internal.isBinding = true;
        index_->binding.type.name = type.name;
        index_->binding.type.internalOrder = type.internalOrder;
    }
    return type;
}

TROUPE_DETAIL_ONCE detail::TypeTable& TypeCatalog::Table() noexcept {
    return index_->types;
}

TROUPE_DETAIL_ONCE void TypeCatalog::IgnoreType(const detail::TypeInfo& info) {
    index_->Ignore(info);
}

TROUPE_DETAIL_ONCE const TypeDescription* TypeCatalog::FindType(const detail::TypeInfo& info) const noexcept {
    return index_->types.Find(info);
}

TROUPE_DETAIL_ONCE void TypeCatalog::AddProvider(ScriptProvider& provider) {
    if (!detail::Contains(index_->providers, &provider)) {
        index_->providers.push_back(&provider);
    }
}

TROUPE_DETAIL_ONCE void TypeCatalog::RemoveProvider(ScriptProvider& provider) noexcept {
    detail::EraseIf(index_->providers, [&provider](const auto* other) { return other == &provider; });
}

TROUPE_DETAIL_ONCE const TypeDescription* TypeCatalog::Find(std::string_view name) const {
    return index_->types.Find(name);
}

TROUPE_DETAIL_ONCE std::span<const TypeDescription* const> TypeCatalog::GetTypes() const noexcept {
    return index_->types.named;
}

TROUPE_DETAIL_ONCE std::vector<std::string> TypeCatalog::GetNames(TypeDescription::Role role) const {
    return index_->NamesOf(role);
}

TROUPE_DETAIL_ONCE DataValue TypeCatalog::GetDefault(const TypeDescription& type) {
    using Kind = TypeDescription::Kind;
    if (type.kind != Kind::Enum && type.internal.construct) {
        return detail::DataOf(type, detail::Scratch(type).Get(), nullptr);
    }
    switch (type.kind) {
    case Kind::Boolean: return false;
    case Kind::Integer: return 0;
    case Kind::Float: return type.size == sizeof(float) ? DataValue(0.0F) : 0.0;
    case Kind::String: return "";
    case Kind::Enum: return type.enumerators.empty() ? DataValue(0) : type.enumerators.front().name;
    case Kind::Object: return DataValue::Object();
    case Kind::Array: return DataValue::List(type.internal.count(nullptr), GetDefault(*type.element));
    case Kind::Vector:
    case Kind::Map:
    case Kind::Set: return detail::HasTextKeys(type) ? DataValue(DataValue::Object()) : DataValue::List();
    case Kind::Variant:
        return DataValue::Object{{type.alternatives.front().name, GetDefault(*type.alternatives.front().type)}};
    case Kind::Converted: return GetDefault(*type.element);
    default: return {};
    }
}

TROUPE_DETAIL_ONCE std::vector<std::string> TypeCatalog::List(Entity entity) const {
    std::vector<std::string> names;
    if (entity.IsAlive()) {
        index_->ForEachTypeOn(
            entity, [&](const TypeDescription& type) { names.push_back(type.name); }, [](const auto&) {});
        for (ScriptProvider* provider : index_->providers) {
            for (std::string& name : provider->List(entity)) {
                names.push_back(std::move(name));
            }
        }
    }
    return names;
}

TROUPE_DETAIL_ONCE bool TypeCatalog::Has(Entity entity, std::string_view name) const {
    return Has(entity, index_->Resolve(name));
}

TROUPE_DETAIL_ONCE Result<DataValue> TypeCatalog::Get(Entity entity, std::string_view name) const {
    const detail::Part part = index_->Resolve(name);
    if (Result<> there = Expect(entity, part, true); !there) {
        return there.Error();
    }
    return part.type != nullptr ? detail::DataOf(*part.type, detail::FindOn(entity.GetScene(), entity, *part.type),
                                                 detail::HostOf(entity.GetScene()))
                                : part.provider->Get(entity, name);
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Add(Entity entity, std::string_view name, DataValue fields) const {
    detail::Part part = index_->Resolve(name);
    if (Result<> absent = Expect(entity, part, false); !absent) {
        return absent;
    }
    detail::RequireOwnEntities("TypeCatalog::Add", entity, part.name, fields);
    if (fields.Is(DataValue::Kind::Null)) {
        fields = detail::NoFields(part.type);
    }
    Result<> checked = Check(part, std::move(fields));
    if (checked) {
        detail::Give(entity, part, {});
    }
    return checked;
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Set(Entity entity, std::string_view name, const DataValue& fields) const {
    detail::Part part = index_->Resolve(name);
    Result<DataValue> present = Get(entity, name);
    if (!present) {
        return present.Error();
    }
    detail::RequireOwnEntities("TypeCatalog::Set", entity, part.name, fields);
    part.value = std::move(present.Value());
    if (part.type == nullptr) {
        return SetProperties(entity, part, fields);
    }
    const DataValue old = part.value;
    if (Result<> checked = Check(part, fields); !checked) {
        return checked;
    }
    const Scene& scene = entity.GetScene();
    const detail::HoldUnlessFrozen keepObject(detail::WorldOf(scene.GetRegistry()).gate);
    return detail::OverwriteChecked(*part.type, fields, old, detail::FindOn(scene, entity, *part.type),
                                    detail::HostOf(scene));
}

TROUPE_DETAIL_ONCE Result<DataValue> TypeCatalog::Call(Entity entity, std::string_view name, std::string_view method,
                                                       const DataValue::List& arguments) const {
    const detail::Part part = index_->Resolve(name);
    if (Result<> there = Expect(entity, part, true); !there) {
        return there.Error();
    }
    if (part.type == nullptr) {
        return DataError{"", 0, part.name, "only a C++ type has described methods."};
    }
    detail::RequireOwnEntities("TypeCatalog::Call", entity, part.name, arguments);
    Scene& scene = entity.GetScene();
    return detail::CallNamed(scene, *part.type, detail::FindOn(scene, entity, *part.type), method, arguments);
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Remove(Entity entity, std::string_view name) const {
    const detail::Part part = index_->Resolve(name);
    Result<> there = Expect(entity, part, true);
    if (there) {
        part.type != nullptr ? detail::RemoveFrom(entity.GetScene(), entity, *part.type)
                             : part.provider->Remove(entity, name);
    }
    return there;
}

TROUPE_DETAIL_ONCE bool TypeCatalog::Has(Entity entity, const detail::Part& part) {
    if (!entity.IsAlive() || !part.IsKnown()) {
        return false;
    }
    return part.type != nullptr ? detail::FindOn(entity.GetScene(), entity, *part.type) != nullptr
                                : detail::Contains(part.provider->List(entity), part.name);
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Expect(Entity entity, const detail::Part& part, bool present) const {
    if (!part.IsKnown()) {
        std::vector<std::string> names = GetNames(TypeDescription::Role::Component);
        for (std::string& script : GetNames(TypeDescription::Role::Script)) {
            names.push_back(std::move(script));
        }
        return DataError{"", 0, part.name, "unknown component or script." + detail::SuggestNearest(part.name, names)};
    }
    if (!entity.IsAlive()) {
        return DataError{"", 0, part.name, "the entity is dead or null."};
    }
    if (Has(entity, part) != present) {
        const std::string who = detail::WorldOf(entity.GetScene().GetRegistry()).checks.Describe(entity);
        return DataError{"", 0, part.name, who + (present ? " has none." : " has one already.")};
    }
    return {};
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Check(detail::Part& part, DataValue fields) {
    detail::Findings findings;
    findings.strict = true;
    return detail::Amend(part, std::move(fields), false, {nullptr, part.name}, findings) ? Result<>() : *findings.error;
}

/// Checks only the properties that are given, since a running script may have put anything in the rest.
TROUPE_DETAIL_ONCE Result<> TypeCatalog::SetProperties(Entity entity, detail::Part& part, const DataValue& given) {
    if (detail::SettingsKeeper* const keeper = detail::SettingsKeeper::Of(part.provider)) {
        const DataValue present = std::exchange(part.value, {});
        Result<> checked = Check(part, given);
        if (checked) {
            keeper->Change(entity, part.name, detail::WithNulls(std::move(part.value)), present);
        }
        return checked;
    }
    DataValue whole = part.value;
    detail::EraseIf(part.value.AsObject(), [&given](const DataMember& old) { return given.Find(old.key) == nullptr; });
    Result<> checked = Check(part, given);
    if (checked) {
        for (const DataMember& property : given.AsObject()) {
            whole.Set(property.key, *part.value.Find(property.key));
        }
        part.provider->Set(entity, part.name, detail::WithNulls(std::move(whole)));
    }
    return checked;
}

TROUPE_DETAIL_ONCE Result<DataValue> TypeCatalog::GetSettings(Entity entity, std::string_view name) const {
    const detail::Part part = index_->Resolve(name);
    detail::SettingsKeeper* const keeper = detail::SettingsKeeper::Of(part.provider);
    if (keeper == nullptr || !Has(entity, part)) {
        return Get(entity, name);
    }
    Result<detail::Settings> settings = keeper->GetSettings(entity, name);
    return settings ? Result<DataValue>(detail::EncodeSettings(std::move(settings.Value()))) : settings.Error();
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::RestoreSettings(Entity entity, std::string_view name,
                                                         const DataValue& settings) const {
    const detail::Part part = index_->Resolve(name);
    detail::SettingsKeeper* const keeper = detail::SettingsKeeper::Of(part.provider);
    if (keeper == nullptr || !Has(entity, part)) {
        return Set(entity, name, settings);
    }
    detail::RequireOwnEntities("TypeCatalog::RestoreSettings", entity, name, settings);
    Result<detail::Settings> present = keeper->GetSettings(entity, name);
    if (!present) {
        return present.Error();
    }
    if (!detail::DecodeSettings(settings, present.Value())) {
        return DataError{"", 0, part.name, "expected an object whose members are null, or as GetSettings gave them."};
    }
    keeper->PutSettings(entity, name, std::move(present.Value()));
    return {};
}

TROUPE_DETAIL_ONCE const detail::PartIndex& detail::IndexOf(const TypeCatalog& catalog) noexcept {
    return *catalog.index_;
}

} // namespace troupe
