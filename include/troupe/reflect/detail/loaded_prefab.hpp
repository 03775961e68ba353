#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/life_token.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/result.hpp"
#include "blueprint.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// What a `Prefab` holds.
struct LoadedPrefab {
    /// Something that the blueprint points into.
    struct Need {
        LifeToken::Watch life;
        std::string what;
    };

    LoadedPrefab(std::shared_ptr<const Blueprint> loaded, std::vector<DataError> found, const LifeToken& catalog)
        : blueprint(std::move(loaded)), warnings(std::move(found)) {
        needs.push_back({LifeToken::Watch(catalog), "the TypeCatalog that it was loaded with"});
        std::vector<const ScriptProvider*> providers;
        for (const std::uint32_t number : blueprint->order) {
            for (const Part& part : blueprint->records[number].parts) {
                if (part.provider != nullptr && !Contains(providers, part.provider)) {
                    providers.push_back(part.provider);
                    needs.push_back({LifeToken::Watch(part.provider->troupeLife_),
                                     Join({"the LuaHost or other provider of its script ", Quote(part.name)})});
                }
            }
        }
    }

    void RequireUsable() const {
        for (const Need& need : needs) {
            if (need.life.HasEnded()) {
                Misuse({"Prefab::Instantiate: ", need.what, " has been destroyed. Load the prefab again."});
            }
        }
    }

    std::shared_ptr<const Blueprint> blueprint;
    std::vector<DataError> warnings;
    std::vector<Need> needs;
};

} // namespace troupe::detail
