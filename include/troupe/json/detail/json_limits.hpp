#pragma once

#include <cstddef>
#include <string_view>

// What may be read. Writing keeps to the same, so that whatever is saved can be loaded.
namespace troupe::detail {

inline constexpr std::size_t MaxJsonBytes = std::size_t{256} << 20U;
inline constexpr std::size_t MaxJsonValues = 16'000'000;
inline constexpr std::size_t MaxJsonDepth = 64;
inline constexpr std::size_t MaxSceneEntities = 1'000'000;
inline constexpr std::size_t MaxExpandedBytes = std::size_t{1} << 30U;
inline constexpr std::size_t MaxPrefabDepth = 32;
inline constexpr std::size_t MaxEntityParts = 1024;

inline constexpr std::string_view TooManyBytes = "the file is larger than the limit of 256 MiB.";
inline constexpr std::string_view TooManyValues = "the file has more than the limit of 16,000,000 values.";
inline constexpr std::string_view TooDeep = "lists and objects are nested deeper than the limit of 64.";
inline constexpr std::string_view TooManyParts = "an entity has at most 1,024 components, and as many scripts.";
inline constexpr std::string_view TooManyResources = "a file has at most 1,024 resources.";
inline constexpr std::string_view TooManyEntities =
    "with its prefabs expanded, the file is over the limit of 1,000,000 entities, or 1 GiB of memory.";

} // namespace troupe::detail
