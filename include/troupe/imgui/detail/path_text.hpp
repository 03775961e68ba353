#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::imgui_detail {

inline std::string TextOf(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path PathOf(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// The last part of a path that is given as text.
inline std::string FileNameIn(const std::string& path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// A name that a user has typed, as a file in a folder. It gains the extension if it lacks that.
inline std::filesystem::path FileIn(const std::filesystem::path& folder, const std::string& name,
                                    const std::string& extension) {
    return folder / PathOf(name.ends_with(extension) ? name : name + extension);
}

} // namespace troupe::imgui_detail
