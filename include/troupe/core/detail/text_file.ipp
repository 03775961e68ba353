#pragma once

#include "text_file.hpp"

#include "../misuse.hpp"

#include <cerrno>
#include <fstream>

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::string DisplayPath(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

TROUPE_DETAIL_ONCE std::string PortablePath(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

TROUPE_DETAIL_ONCE std::filesystem::path PathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

TROUPE_DETAIL_ONCE DataError FileError(const std::filesystem::path& path, std::string_view what, std::error_code why) {
    return {DisplayPath(path), 0, "", Join({what, why ? ": " : "", why ? why.message() : "", "."})};
}

TROUPE_DETAIL_ONCE std::error_code LastError() noexcept {
    return {errno, std::generic_category()};
}

TROUPE_DETAIL_ONCE Result<std::string> ReadFile(const std::filesystem::path& path, std::size_t limit) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        return FileError(path, "this is a folder, not a file", {});
    }
    errno = 0;
    std::ifstream file(path, std::ios::binary);
    std::string text;
    while (file && text.size() <= limit) {
        char block[16384];
        file.read(block, sizeof block);
        text.append(block, static_cast<std::size_t>(file.gcount()));
    }
    if (!file.is_open() || file.bad()) {
        return FileError(path, "cannot read the file", LastError());
    }
    return text;
}

} // namespace troupe::detail
