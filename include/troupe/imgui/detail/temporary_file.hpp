#pragma once

#include "../../core/result.hpp"
#include "path_text.hpp"

#include <filesystem>
#include <random>
#include <string>
#include <system_error>
#include <vector>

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

    /// The outcome of loading or saving this file, with the name of one that the user knows in place of its own.
    [[nodiscard]] Result<std::vector<DataError>> Disguise(Result<std::vector<DataError>> outcome,
                                                          const std::filesystem::path& known) const {
        const auto rename = [&](const DataError& said) {
            return PathOf(said.file) == path_ ? DataError{TextOf(known), 0, said.place, said.cause} : said;
        };
        if (!outcome) {
            return rename(outcome.Error());
        }
        for (DataError& warning : outcome.Value()) {
            warning = rename(warning);
        }
        return outcome;
    }

private:
    std::filesystem::path path_;
};

} // namespace troupe::imgui_detail
