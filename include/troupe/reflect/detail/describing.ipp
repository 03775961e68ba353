#pragma once

#include "describing.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "raw_value.hpp"
#include "type_table.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Misuse unless the names of a new field, enumerator or method are all free.
inline void RequireFreeNames(const char* operation, const TypeDescription& owner, std::string_view name,
                             NameList former) {
    for (std::size_t i = 0; i <= former.size(); ++i) {
        const std::string_view each = i < former.size() ? former.begin()[i] : name;
        if (each.empty() || owner.FindField(each) != nullptr || owner.FindEnumerator(each) != nullptr ||
            owner.FindMethod(each) != nullptr) {
            Misuse({operation, ": in ", owner.name, ", the name ", Quote(each), " is empty or taken. Choose another."});
        }
    }
}

/// A pointer to a data member begins with the member's offset: all of it on most compilers, and 32 bits on MSVC.
inline std::size_t OffsetIn(const void* member) noexcept {
#ifdef _MSC_VER
    std::int32_t offset = 0;
#else
    std::ptrdiff_t offset = 0;
#endif
    std::memcpy(&offset, member, sizeof offset);
    return static_cast<std::size_t>(offset);
}

/// A map, a set, a variant or a path that the game goes on to describe is a class like any other.
inline void MakeClass(const char* operation, TypeDescription& type) {
    if (type.internal.isConverted) {
        Misuse({operation, ": ", type.name, " is stored As another type already. Describe that type instead."});
    }
    if (type.internal.codec != nullptr) {
        type.kind = TypeDescription::Kind::Object;
        type.element = type.key = nullptr;
        type.alternatives.clear();
        type.internal.codec = nullptr;
    }
}

inline void ListField(TypeDescription& owner, std::string_view name, const TypeDescription& type, std::size_t offset,
                      NameList formerNames) {
    RequireFreeNames("Field", owner, name, formerNames);
    MakeClass("Field", owner);
    owner.fields.push_back(
        {std::string(name), std::vector<std::string>(formerNames.begin(), formerNames.end()), &type, offset});
}

TROUPE_DETAIL_ONCE void AddField(TypeTable& table, TypeDescription& owner, std::string_view name,
                                 const TypeShape& shape, const void* member, NameList formerNames) {
    const TypeDescription& held = table.Require(shape, {"Field: ", owner.name, ".", name, " holds"});
    ListField(owner, name, held, OffsetIn(member), formerNames);
}

TROUPE_DETAIL_ONCE void AddAccessors(TypeTable& table, TypeDescription& owner, std::string_view name,
                                     const TypeShape& stored, Lender lend, bool mayRefuse, NameList formerNames) {
    const TypeDescription& held = table.Require(stored, {"Field: ", owner.name, ".", name, " holds"});
    if (owner.kind == TypeDescription::Kind::Enum) {
        Misuse({"Field: ", owner.name, " is an enum, which has no fields. Store it As another type."});
    }
    TypeDescription& accessors = table.AddUnlisted();
    accessors.size = owner.size;
    EquipConversion(accessors, held, std::move(lend), mayRefuse);
    ListField(owner, name, accessors, 0, formerNames);
    owner.internal.hasSetters = true;
}

TROUPE_DETAIL_ONCE void StoreAsAnother(TypeTable& table, TypeDescription& type, const TypeShape& stored, Lender lend,
                                       bool mayRefuse) {
    const TypeDescription& held = table.Require(stored, {"As: ", type.name, " is stored in"});
    if (!type.fields.empty() || !type.enumerators.empty()) {
        Misuse({"As: ", type.name, " has fields or values already. A type has those, or is stored as another."});
    }
    for (const TypeDescription* inner = &held; inner != nullptr; inner = IsWrapper(*inner) ? inner->element : nullptr) {
        if (inner == &type) {
            Misuse({"As: ", type.name, " would be stored as itself."});
        }
    }
    MakeClass("As", type);
    EquipConversion(type, held, std::move(lend), mayRefuse);
    type.internal.isConverted = true;
}

TROUPE_DETAIL_ONCE void AddMethod(TypeTable& table, TypeDescription& owner, std::string_view name,
                                  const MethodShape& shape, NameList formerNames) {
    if (owner.internal.component == nullptr && owner.internal.resource == nullptr) {
        Misuse({"Method: ", owner.name, " is not a script, a component or a resource, and only those have methods."});
    }
    RequireFreeNames("Method", owner, name, formerNames);
    TypeDescription::Method method{
        std::string(name), std::vector<std::string>(formerNames.begin(), formerNames.end()), {}, nullptr, &shape};
    for (const TypeShape* const* parameter = shape.parameters; *parameter != nullptr; ++parameter) {
        method.parameters.push_back(&table.Require(**parameter, {"Method: ", owner.name, ".", name, " takes"}));
    }
    // A listener's answer is for its channel, so it needs no description.
    if (shape.result != nullptr &&
        (!IsSameType(*shape.result->info, typeInfoOf<Propagation>) || table.Find(*shape.result->info) != nullptr)) {
        method.result = &table.Require(*shape.result, {"Method: ", owner.name, ".", name, " returns"});
    }
    owner.methods.push_back(std::move(method));
}

TROUPE_DETAIL_ONCE void AddEnumerator(TypeDescription& owner, std::string_view name, std::int64_t value,
                                      NameList formerNames) {
    RequireFreeNames("Value", owner, name, formerNames);
    MakeClass("Value", owner);
    owner.enumerators.push_back(
        {std::string(name), std::vector<std::string>(formerNames.begin(), formerNames.end()), value});
}

TROUPE_DETAIL_ONCE void AddFormerName(TypeTable& table, TypeDescription& type, std::string_view name) {
    table.AddFormerName(type, name);
}

TROUPE_DETAIL_ONCE void SetConstructor(TypeOperations& operations, void (*construct)(void*)) {
    operations.construct = Function<void(void*)>(construct);
}

} // namespace troupe::detail
