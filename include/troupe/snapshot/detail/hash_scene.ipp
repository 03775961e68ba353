#pragma once

#include "../hash_scene.hpp"

#include "fact_hash.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE std::uint64_t HashScene(const Scene& scene, const TypeCatalog& catalog) {
    std::uint64_t sum = 0;
    const auto add = [&sum, host = detail::HostOf(scene)](const detail::Fact& fact) {
        sum += detail::FactHash::Of(fact, host);
    };
    detail::FactFinder(scene, detail::IndexOf(catalog), add).Run();
    return sum;
}

} // namespace troupe
