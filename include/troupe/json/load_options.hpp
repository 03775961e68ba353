#pragma once

#include "../core/result.hpp"

#include <filesystem>
#include <functional>
#include <string>

namespace troupe {

struct LoadOptions {
    /// A type, field or override that this build does not know is an error, and is not kept and reported.
    bool strict = false;

    /// Gives a file's text in place of the disk, for assets that are packed.
    std::function<Result<std::string>(const std::filesystem::path&)> readFile{};
};

} // namespace troupe
