#pragma once

#include "../../core/detail/life_token.hpp"
#include "../../core/result.hpp"
#include "blueprint.hpp"
#include "compiled_prefab.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace troupe::detail {

/// What a `Prefab` holds.
struct LoadedPrefab {
    LoadedPrefab(Blueprint&& loaded, std::vector<DataError> warnings, const LifeToken& catalog) {
        const auto whole = std::make_shared<const CompiledPrefab>(std::move(loaded), std::move(warnings), catalog);
        compiled = whole.get();
        blueprint = {whole, &whole->blueprint};
    }

    const CompiledPrefab* compiled = nullptr;
    std::shared_ptr<const Blueprint> blueprint; ///< Owns all of `compiled`, and so does a copy of this pointer.
};

} // namespace troupe::detail
