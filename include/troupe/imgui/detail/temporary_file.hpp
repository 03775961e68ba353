#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <system_error>

namespace troupe::imgui_detail {

/// A name for a file that is removed with this object.
class TemporaryFile {
public:
    TemporaryFile() {
        std::error_code none;
        path_ = std::filesystem::temp_directory_path(none) /
                ("troupe-" + std::to_string(std::random_device()()) + ".troupe-tmp");
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    ~TemporaryFile() {
        std::error_code absent;
        std::filesystem::remove(path_, absent);
    }

    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace troupe::imgui_detail
