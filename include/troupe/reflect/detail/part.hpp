#pragma once

#include "../../core/detail/text.hpp"
#include "../data_value.hpp"
#include "../script_provider.hpp"
#include "../type_description.hpp"
#include "attachment.hpp"
#include "data_editing.hpp"
#include "findings.hpp"
#include "former_names.hpp"
#include "special_numbers.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A component, a script or what a link holds, as data. With neither a type nor a provider, this build does not know
/// it.
struct Part {
    [[nodiscard]] bool IsKnown() const noexcept { return type != nullptr || provider != nullptr; }
    [[nodiscard]] bool IsSameAs(const Part& other) const noexcept {
        return name == other.name && isScript == other.isScript;
    }

    std::string name;
    const TypeDescription* type = nullptr;
    ScriptProvider* provider = nullptr;
    bool isScript = false;
    bool hasUnknown = false; ///< Its value has fields that this build does not know.
    DataValue value{};
};

inline Part PartOf(const TypeDescription& type) {
    return {type.name, &type, nullptr, type.role == TypeDescription::Role::Script};
}

/// Null if it is not there.
template <class Parts>
auto* FindPart(Parts& parts, const Part& like) noexcept {
    for (auto& part : parts) {
        if (part.IsSameAs(like)) {
            return &part;
        }
    }
    return static_cast<decltype(parts.data())>(nullptr);
}

/// What a new object is given when its data is left out.
inline DataValue NoFields(const TypeDescription* type) {
    const bool isValue = type != nullptr && type->kind != TypeDescription::Kind::Object && type->internal.construct;
    return isValue ? DataOf(*type, Scratch(*type).Get(), nullptr) : DataValue::Object();
}

/// Holds a provided script's property to the type of its default.
inline bool CheckProperty(const DataValue& usual, DataValue& given, const Place& place, Findings& findings) {
    using Kind = DataValue::Kind;
    if (usual.IsNumber()) {
        std::optional<DataValue> number = NumberIn(given, false);
        return number ? (given = std::move(*number), true) : findings.Expected(place, given, "a number");
    }
    if (usual.GetKind() >= Kind::List) {
        return given.GetKind() >= Kind::List || findings.Expected(place, given, "a list or an object");
    }
    return (usual.Is(Kind::Entity) && given.Is(Kind::Null)) || findings.Expect(place, given, usual.GetKind());
}

/// Checks a provided script's value, and fills in the defaults that it leaves out.
inline bool CompleteProperties(Part& part, const Place& place, Findings& findings) {
    const Result<DataValue> defaults = part.provider->GetDefaults(part.name);
    if (!defaults) {
        return findings.Fail(place, part.value.GetLine(), {defaults.Error().ToString()});
    }
    if (!findings.Expect(place, part.value, DataValue::Kind::Object)) {
        return false;
    }
    const DataValue::Object& declared = defaults.Value().AsObject();
    DataValue complete = declared;
    Retarget(complete, [](EntityId) { return EntityId(); });
    for (DataMember& member : part.value.AsObject()) {
        if (const DataValue* const usual = defaults.Value().Find(member.key)) {
            CheckProperty(*usual, member.value, place[member.key], findings);
            complete.Set(member.key, std::move(member.value));
        } else {
            part.hasUnknown = true;
            findings.Warn(place[member.key], member.value.GetLine(), part.name, member.key, [&] {
                return Join({"unknown property.", SuggestNearest(member.key, declared, &DataMember::key)});
            });
            complete.AsObject().push_back(std::move(member));
        }
    }
    part.value = std::move(complete);
    return !findings.error;
}

/// Checks `changes`, and lays them over the part's value if it has one. With `complete`, the result has every field.
inline bool Amend(Part& part, DataValue changes, bool complete, const Place& place, Findings& findings) {
    if (part.type == nullptr) {
        Patch(part.value, std::move(changes));
        return part.provider == nullptr || CompleteProperties(part, place, findings);
    }
    if (!part.type->internal.construct) {
        return findings.Fail(place, changes.GetLine(),
                             {"a ", part.name, " cannot be made from data: it has no default ",
                              "constructor, and the catalog was given no arguments for one."});
    }
    Scratch scratch(*part.type);
    const bool layered = !part.value.Is(DataValue::Kind::Null);
    if (layered) {
        Fill(*part.type, part.value, scratch.Get(), nullptr);
    }
    ValueReader reader(findings);
    if (!reader.Read(*part.type, changes, scratch.Get(), place)) {
        return false;
    }
    if (reader.sawFormerName) {
        UpdateNames(*part.type, changes);
    }
    Patch(part.value, std::move(changes));
    part.hasUnknown = part.hasUnknown || reader.sawUnknown;
    if (complete || layered || part.hasUnknown) {
        DataValue whole = DataOf(*part.type, scratch.Get(), nullptr);
        if (part.hasUnknown) {
            Restore(whole, part.value, false);
        }
        part.value = std::move(whole);
    }
    return true;
}

/// Gives an entity a known part that has been checked. With `entities`, a reference's index is a place in that list.
inline void Give(Entity entity, const Part& part, std::span<const EntityId> entities) {
    Scene& scene = entity.GetScene();
    if (part.type != nullptr) {
        AttachTo(scene, entity, *part.type, nullptr,
                 [&](void* at) { Fill(*part.type, part.value, at, HostOf(scene), entities); });
    } else {
        DataValue properties = part.value;
        Retarget(properties, [entities](EntityId id) { return entities.empty() ? id : entities[id.GetIndex()]; });
        part.provider->Set(entity, part.name, properties);
    }
}

} // namespace troupe::detail
