#pragma once

#include "../../core/result.hpp"
#include "path_text.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <system_error>

namespace troupe::imgui_detail {

/// Empty if the file cannot be read.
inline std::string BytesOf(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// A name for a file that is removed with this object.
class TemporaryFile {
public:
    explicit TemporaryFile(const std::filesystem::path& folder)
        : path(folder / ("troupe-" + std::to_string(std::random_device()()) + ".troupe-tmp")) {}
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    ~TemporaryFile() {
        std::error_code absent;
        std::filesystem::remove(path, absent);
    }

    const std::filesystem::path path;
};

/// Replaces a file whole, unless someone else has changed it.
inline Result<> ReplaceBytes(const std::filesystem::path& path, const std::string& expected,
                             const std::string& wanted) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    if (error || BytesOf(real) != expected) {
        return DataError{TextOf(path), 0, "", "the file has changed since, so it is left as it is."};
    }
    const TemporaryFile draft(real.parent_path());
    std::filesystem::copy_file(real, draft.path, error); // for its permissions
    const bool isWritten = !error && (std::ofstream(draft.path, std::ios::binary) << wanted).flush();
    isWritten ? std::filesystem::rename(draft.path, real, error) : void();
    return isWritten && !error ? Result<>() : DataError{TextOf(path), 0, "", "cannot write the file."};
}

} // namespace troupe::imgui_detail
