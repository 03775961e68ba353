#pragma once

#include "../../core/entity_id.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

// Saving and loading use only these two types of map, even as sets, since each type costs every game time to compile.
namespace troupe::detail::lua {

using ByNumber = std::unordered_map<std::uint64_t, std::uint64_t>;
using ByName = std::map<std::string, std::int64_t>;

inline std::uint64_t NumberOf(const void* address) noexcept {
    return reinterpret_cast<std::uintptr_t>(address);
}

/// A key for one script of one entity.
inline std::string KeyOfScript(EntityId entity, std::string_view script) {
    return std::to_string(entity.ToInteger()).append(" ").append(script);
}

} // namespace troupe::detail::lua
