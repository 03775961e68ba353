#pragma once

#include "../../core/detail/text_file.hpp"
#include "../../core/result.hpp"

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace troupe::detail {

/// Waits until a file is on the disk. The standard library cannot, which is why this is outside the core.
inline std::error_code FlushToDisk(const std::filesystem::path& path) noexcept {
#ifdef _WIN32
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)
#endif
    const int file = ::_wopen(path.c_str(), _O_WRONLY); // NOLINT: the checked form is not in every runtime
#ifdef _MSC_VER
#pragma warning(pop)
#endif
    const bool flushed = file >= 0 && ::_commit(file) == 0;
    const std::error_code error = LastError();
    (void)(file >= 0 && ::_close(file) == 0);
#else
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool flushed = file >= 0 && (::fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP); // some cannot
    const std::error_code error = LastError();
    (void)(file >= 0 && ::close(file) == 0);
#endif
    return flushed ? std::error_code() : error;
}

/// As `ReplaceWhole`, and a power cut too leaves either the old file or the new.
inline Result<> ReplaceFileDurably(const std::filesystem::path& path, std::string_view text) {
    return ReplaceWhole(path, text, &FlushToDisk);
}

} // namespace troupe::detail
