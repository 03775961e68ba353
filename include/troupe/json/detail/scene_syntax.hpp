#pragma once

#include <string_view>

// What the reader and the writer of scenes must agree on.
namespace troupe::detail {

inline constexpr std::string_view SceneFormat = "troupe scene";

// A file is written as the oldest version that can hold it.
inline constexpr int VersionWithLinks = 2;
inline constexpr int VersionWithResources = 3;
inline constexpr int NewestSceneVersion = VersionWithResources;

inline constexpr std::string_view ReferenceKey = "$ref";

/// `$ref`, `$$ref` and so on. A game's own key of that shape is written with one more `$`.
inline bool LooksLikeReference(std::string_view key) noexcept {
    return key.ends_with(ReferenceKey) && key.find_first_not_of('$') == key.size() - 3;
}

} // namespace troupe::detail
