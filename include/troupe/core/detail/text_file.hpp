#pragma once

#include "../config.hpp"
#include "../result.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace troupe::detail {

/// As UTF-8, which unlike `string()` holds any name on Windows.
std::string DisplayPath(const std::filesystem::path& path);

/// As files store it: UTF-8, with forward slashes.
std::string PortablePath(const std::filesystem::path& path);

std::filesystem::path PathFromUtf8(std::string_view text);

DataError FileError(const std::filesystem::path& path, std::string_view what, std::error_code why);

std::error_code LastError() noexcept;

/// Stops soon after `limit` bytes, so that the caller can refuse a huge or endless file quickly.
Result<std::string> ReadFile(const std::filesystem::path& path, std::size_t limit);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "text_file.ipp"
#endif
