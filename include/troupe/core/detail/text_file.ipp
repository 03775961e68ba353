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

TROUPE_DETAIL_ONCE Result<> ReplaceWhole(const std::filesystem::path& path, std::string_view text,
                                         std::error_code (*flush)(const std::filesystem::path&)) {
    std::error_code error;
    const std::filesystem::file_status old = std::filesystem::status(path, error);
    if (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old)) {
        return FileError(path, "cannot write the file: something that is not a file has its name", {});
    }
    // A rename asks only the folder's leave. Windows shows its read-only attribute as these bits too.
    using Mode = std::filesystem::perms;
    if (std::filesystem::exists(old) &&
        (old.permissions() & (Mode::owner_write | Mode::group_write | Mode::others_write)) == Mode::none) {
        return FileError(path, "cannot write the file: it is read-only. Check it out, or make it writable", {});
    }
    // Through a link to its target, or the rename would replace the link.
    std::filesystem::path target = std::filesystem::canonical(path, error);
    target = error ? path : target;
    std::filesystem::path temporary = target;
    temporary += ".troupe-tmp";
    errno = 0;
    std::ofstream file(temporary, std::ios::binary);
    file.write(text.data(), static_cast<std::streamsize>(text.size()));
    file.close();
    error = !file ? LastError() : flush != nullptr ? flush(temporary) : std::error_code();
    if (file && !error) {
        if (std::filesystem::exists(old)) {
            std::filesystem::permissions(temporary, old.permissions(), error);
        }
        std::filesystem::rename(temporary, target, error);
    }
    if (!file || error) {
        std::error_code ignored;
        std::filesystem::remove(temporary, ignored);
        return FileError(path, "cannot write the file", error);
    }
    return {};
}

} // namespace troupe::detail
