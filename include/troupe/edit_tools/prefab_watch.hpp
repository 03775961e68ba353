#pragma once

/// @file
/// `PrefabWatch`, which finds instances that are out of date. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../reflect/prefab.hpp"
#include "../scene.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace troupe::edit_tools {

/// Finds the prefabs that have changed since a scene's instances were made from them.
class PrefabWatch {
public:
    /// Loads a prefab as it now is.
    using Loader = std::function<Result<Prefab>(const std::filesystem::path&)>;

    /// Returns the paths of those prefabs, each once. A prefab changes with any within it, and a placeholder's when it
    /// can be loaded again. One that cannot be loaded is left out. It looks at each instance and at the time of each
    /// file, and loads only what may have changed, so it suits a call every second or so.
    [[nodiscard]] std::vector<std::string> ListChanged(Scene& scene, const Loader& load);

private:
    /// A prefab that was found to be current.
    struct Checked {
        friend bool operator==(const Checked&, const Checked&) = default;

        std::uint64_t fingerprint;
        std::vector<std::filesystem::file_time_type> times; ///< Of its files.
    };

    std::vector<Checked> checked_;
};

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/prefab_watch.ipp"
#endif
