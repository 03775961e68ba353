#pragma once

#include <cstddef>
#include <filesystem>
#include <system_error>

// How a file names its prefabs. On most systems, `..` after a symbolic link leads to the parent of the link's target.
namespace troupe::detail {

/// A path with no `.`, and no `..` after a name.
struct NormalPath {
    std::filesystem::path path;
    std::filesystem::path link; ///< The first symbolic link that a `..` left, if any.
};

/// Leads where the system would, whether or not the file exists. Any link that no `..` leaves is kept as it is spelt.
inline NormalPath Normalise(const std::filesystem::path& given) {
    NormalPath normal;
#ifndef _WIN32 // which takes `..` by its spelling
    for (const std::filesystem::path& step : given) {
        if (std::error_code error; step == ".." && std::filesystem::is_symlink(normal.path, error)) {
            if (const std::filesystem::path real = std::filesystem::canonical(normal.path, error); !error) {
                normal.link = normal.link.empty() ? normal.path : normal.link;
                normal.path = real;
            }
        }
        normal.path = (normal.path / step).lexically_normal();
        normal.path = normal.path.has_filename() ? normal.path : normal.path.parent_path();
    }
#endif
    if (std::error_code error; normal.link.empty()) {
        normal.path = given.lexically_normal();
    } else if (given.is_relative()) { // as `LoadOptions::readFile` may expect
        normal.path = normal.path.lexically_proximate(std::filesystem::current_path(error));
    }
    return normal;
}

/// A file's path from the root, whether or not it exists.
inline std::filesystem::path AbsolutePath(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path.empty() ? "untitled" : path, error);
    return Normalise(error ? path : absolute).path;
}

/// The path by which a file in `folder` names `file`. Both are absolute.
inline std::filesystem::path PathFrom(const std::filesystem::path& folder, const std::filesystem::path& file) {
    const std::filesystem::path spelt = file.lexically_relative(folder);
    if (spelt.empty() || Normalise(folder / spelt).link.empty()) {
        return spelt.empty() ? file : spelt;
    }
    const auto climbs = [](const std::filesystem::path& path) {
        std::size_t count = 0;
        for (const std::filesystem::path& step : path) {
            count += step == ".." ? 1U : 0U;
        }
        return count;
    };
    std::error_code error;
    const std::filesystem::path start = std::filesystem::weakly_canonical(folder, error);
    const std::filesystem::path direct = file.lexically_relative(start);
    const std::filesystem::path real =
        (std::filesystem::weakly_canonical(file.parent_path(), error) / file.filename()).lexically_relative(start);
    return !real.empty() && climbs(real) < climbs(direct) ? real : direct.empty() ? file : direct;
}

} // namespace troupe::detail
