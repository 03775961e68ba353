#pragma once

#include "../prefab_watch.hpp"

#include "../../core/detail/contains.hpp"
#include "../../core/detail/text_file.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/instance_table.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace troupe::edit_tools {

TROUPE_DETAIL_ONCE std::vector<std::string> PrefabWatch::ListChanged(Scene& scene, const Loader& load) {
    std::vector<std::string> changed;
    std::vector<Checked> current;
    std::set<std::pair<std::string_view, std::uint64_t>> met; // each loading of a prefab gives another blueprint
    const std::vector<std::shared_ptr<const detail::Blueprint>> prefabs = detail::InstanceTable::PrefabsOf(scene);
    for (const std::shared_ptr<const detail::Blueprint>& used : prefabs) {
        const std::string& path = used->files.front();
        if (!met.emplace(path, used->fingerprint).second || detail::Contains(changed, path)) {
            continue;
        }
        Checked state{used->fingerprint, {}};
        for (const std::string& file : used->files) {
            std::error_code absent;
            state.times.push_back(std::filesystem::last_write_time(detail::PathFromUtf8(file), absent));
        }
        if (!detail::Contains(checked_, state)) {
            const Result<Prefab> fresh = load(detail::PathFromUtf8(path));
            if (fresh && detail::BlueprintOf(fresh.Value()).fingerprint != used->fingerprint) {
                changed.push_back(path);
                continue;
            }
        }
        current.push_back(std::move(state));
    }
    checked_ = std::move(current);
    return changed;
}

} // namespace troupe::edit_tools
