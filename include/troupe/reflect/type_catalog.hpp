#pragma once

#include "../core/detail/pinned.hpp"
#include "../core/detail/text.hpp"
#include "../core/result.hpp"
#include "../scene.hpp"
#include "data_value.hpp"
#include "detail/part.hpp"
#include "detail/part_index.hpp"
#include "entity_origin.hpp"
#include "script_provider.hpp"
#include "type_builder.hpp"
#include "type_description.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

class TypeCatalog;

namespace detail {
inline const PartIndex& IndexOf(const TypeCatalog& catalog) noexcept;
}

/// Stable names for a game's types and their fields: one description that serves files, copies, Lua and editors.
/// Once it is filled, any number of scenes and threads may share it.
class TypeCatalog : detail::Pinned {
    using Role = TypeDescription::Role;

public:
    TypeCatalog() {
        Ignore<detail::KeptParts>();
        Ignore<detail::PrefabLink>();
    }

    // Describing. A new object is built from copies of `args`, which gives the defaults of its fields.

    template <detail::Describable T, class... Args>
    TypeBuilder<T> AddComponent(std::string_view name, Args&&... args) {
        static_assert(!detail::IsScript<T>, "troupe: this type is a script. Describe it with AddScript.");
        TypeDescription& type = Describe<T>("AddComponent", name, Role::Component, std::forward<Args>(args)...);
        type.internal.component = &detail::componentTypeOf<T>;
        return {index_.types, type};
    }

    template <detail::Script S, class... Args>
    TypeBuilder<S> AddScript(std::string_view name, Args&&... args) {
        TypeDescription& type = Describe<S>("AddScript", name, Role::Script, std::forward<Args>(args)...);
        type.internal.component = &detail::componentTypeOf<S>;
        type.internal.script = &detail::scriptClassOf<S>;
        return {index_.types, type};
    }

    template <detail::Describable E, class... Args>
    TypeBuilder<E> AddEvent(std::string_view name, Args&&... args) {
        TypeDescription& type = Describe<E>("AddEvent", name, Role::Event, std::forward<Args>(args)...);
        detail::DescribeEvent<E>(type.internal);
        return {index_.types, type};
    }

    /// An enum or a class that is only ever a field. Add it before the types that hold it.
    template <detail::Describable T>
    TypeBuilder<T> AddType(std::string_view name) {
        TypeDescription& type = index_.types.AddNamed("AddType", detail::typeInfoOf<T>, name);
        detail::DescribeShape<T>(type);
        detail::DescribeDefault<T>(type.internal);
        return {index_.types, type};
    }

    /// A component or script that belongs to one run: saving and copying leave it out, and do not report it.
    template <detail::Component T>
    void Ignore() {
        index_.Ignore(detail::typeInfoOf<T>);
    }

    /// Lends it, until it is removed.
    void AddProvider(ScriptProvider& provider) {
        if (std::ranges::count(index_.providers, &provider) == 0) {
            index_.providers.push_back(&provider);
        }
    }
    void RemoveProvider(ScriptProvider& provider) noexcept { std::erase(index_.providers, &provider); }

    // Looking up. Former names work too.

    /// Null if there is none.
    [[nodiscard]] const TypeDescription* Find(std::string_view name) const { return index_.types.Find(name); }

    template <detail::Describable T>
    [[nodiscard]] const TypeDescription* Find() const noexcept {
        return index_.types.Find(detail::typeInfoOf<T>);
    }

    /// In the order they were added. Good until the next is.
    [[nodiscard]] std::span<const TypeDescription* const> GetTypes() const noexcept { return index_.types.named; }

    /// The names of those in one role. For `Script`, the providers' too.
    [[nodiscard]] std::vector<std::string> GetNames(Role role) const { return index_.NamesOf(role); }

    // An entity's components and scripts, by name. Names often come from data, so a wrong one is an error.

    /// Those that this catalog knows. Empty for a dead entity.
    [[nodiscard]] std::vector<std::string> List(Entity entity) const {
        std::vector<std::string> names;
        if (entity.IsAlive()) {
            index_.ForEachTypeOn(
                entity, [&](const TypeDescription& type) { names.push_back(type.name); }, [](const auto&) {});
            for (ScriptProvider* provider : index_.providers) {
                for (std::string& name : provider->List(entity)) {
                    names.push_back(std::move(name));
                }
            }
        }
        return names;
    }

    [[nodiscard]] bool Has(Entity entity, std::string_view name) const { return Has(entity, index_.Resolve(name)); }

    /// An object with every field; or for an enum, its name.
    Result<DataValue> Get(Entity entity, std::string_view name) const {
        const detail::Part part = index_.Resolve(name);
        if (Result<> there = Expect(entity, part, true); !there) {
            return there.Error();
        }
        return part.type != nullptr ? detail::DataOf(*part.type, detail::FindOn(entity.GetScene(), entity, *part.type),
                                                     detail::HostOf(entity.GetScene()))
                                    : part.provider->Get(entity, name);
    }

    /// Fields that are left out, or all if `fields` is null, take their defaults.
    Result<> Add(Entity entity, std::string_view name, DataValue fields = {}) const {
        detail::Part part = index_.Resolve(name);
        if (Result<> absent = Expect(entity, part, false); !absent) {
            return absent;
        }
        if (fields.Is(DataValue::Kind::Null)) {
            const bool isEnum = part.type != nullptr && part.type->kind == TypeDescription::Kind::Enum;
            fields =
                isEnum ? detail::DataOf(*part.type, detail::Scratch(*part.type).Get(), nullptr) : DataValue::Object();
        }
        Result<> checked = Check(part, std::move(fields));
        if (checked) {
            detail::Give(entity, part, {});
        }
        return checked;
    }

    /// Changes the given fields in place: all of them, or on an error none.
    Result<> Set(Entity entity, std::string_view name, const DataValue& fields) const {
        detail::Part part = index_.Resolve(name);
        Result<DataValue> present = Get(entity, name);
        if (!present) {
            return present.Error();
        }
        part.value = std::move(present.Value());
        if (part.type == nullptr) {
            return SetProperties(entity, part, fields);
        }
        Result<> checked = Check(part, fields);
        if (checked) {
            const Scene& scene = entity.GetScene();
            detail::Fill(*part.type, fields, detail::FindOn(scene, entity, *part.type), detail::HostOf(scene));
        }
        return checked;
    }

    Result<> Remove(Entity entity, std::string_view name) const {
        const detail::Part part = index_.Resolve(name);
        Result<> there = Expect(entity, part, true);
        if (there) {
            part.type != nullptr ? detail::RemoveFrom(entity.GetScene(), entity, *part.type)
                                 : part.provider->Remove(entity, name);
        }
        return there;
    }

private:
    friend const detail::PartIndex& detail::IndexOf(const TypeCatalog&) noexcept;

    template <class T, class... Args>
    TypeDescription& Describe(const char* operation, std::string_view name, Role role, Args&&... args) {
        TypeDescription& type = index_.types.AddNamed(operation, detail::typeInfoOf<T>, name);
        type.role = role;
        detail::DescribeShape<T>(type);
        detail::DescribeLifetime<T>(type.internal, std::forward<Args>(args)...);
        return type;
    }

    static bool Has(Entity entity, const detail::Part& part) {
        if (!entity.IsAlive() || !part.IsKnown()) {
            return false;
        }
        return part.type != nullptr ? detail::FindOn(entity.GetScene(), entity, *part.type) != nullptr
                                    : std::ranges::count(part.provider->List(entity), part.name) != 0;
    }

    Result<> Expect(Entity entity, const detail::Part& part, bool present) const {
        if (!part.IsKnown()) {
            std::vector<std::string> names = GetNames(Role::Component);
            for (std::string& script : GetNames(Role::Script)) {
                names.push_back(std::move(script));
            }
            return DataError{"", 0, part.name,
                             "unknown component or script." + detail::SuggestNearest(part.name, names)};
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

    static Result<> Check(detail::Part& part, DataValue fields) {
        detail::Findings findings;
        findings.strict = true;
        return detail::Amend(part, std::move(fields), false, {nullptr, part.name}, findings) ? Result<>()
                                                                                             : *findings.error;
    }

    /// Checks only the properties that are given, since a running script may have put anything in the rest.
    static Result<> SetProperties(Entity entity, detail::Part& part, const DataValue& given) {
        const DataValue present = part.value;
        std::erase_if(part.value.AsObject(),
                      [&given](const DataMember& old) { return given.Find(old.key) == nullptr; });
        Result<> checked = Check(part, given);
        if (checked) {
            DataValue whole = present;
            for (const DataMember& property : given.AsObject()) {
                whole.Set(property.key, *part.value.Find(property.key));
            }
            detail::Retarget(whole, [](EntityId id) { return id; }); // a null id becomes null
            part.provider->InternalChange(entity, part.name, whole, present);
        }
        return checked;
    }

    detail::PartIndex index_;
};

inline const detail::PartIndex& detail::IndexOf(const TypeCatalog& catalog) noexcept {
    return catalog.index_;
}

} // namespace troupe
