#pragma once

#include "describing.hpp"

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "type_table.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Misuse unless the names of a new field or enumerator are all free.
inline void RequireFreeNames(const char* operation, const TypeDescription& owner, std::string_view name,
                             NameList former) {
    for (std::size_t i = 0; i <= former.size(); ++i) {
        const std::string_view each = i < former.size() ? former.begin()[i] : name;
        if (each.empty() || owner.FindField(each) != nullptr || owner.FindEnumerator(each) != nullptr) {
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

TROUPE_DETAIL_ONCE void AddField(TypeTable& table, TypeDescription& owner, std::string_view name,
                                 const TypeShape& shape, const void* member, NameList formerNames) {
    const TypeDescription& held = table.ForField(shape, owner, name);
    RequireFreeNames("Field", owner, name, formerNames);
    owner.fields.push_back(
        {std::string(name), std::vector<std::string>(formerNames.begin(), formerNames.end()), &held, OffsetIn(member)});
}

TROUPE_DETAIL_ONCE void AddEnumerator(TypeDescription& owner, std::string_view name, std::int64_t value,
                                      NameList formerNames) {
    RequireFreeNames("Value", owner, name, formerNames);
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
