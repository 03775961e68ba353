#pragma once

#include "../core/misuse.hpp"
#include "../core/result.hpp"
#include "../scene.hpp"
#include "detail/blueprint.hpp"
#include "detail/construction.hpp"

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {
struct PrefabMaker;
}

/// An entity and its descendants, checked and ready to be made any number of times. Copies share it. The catalog that
/// it was loaded with must outlive it.
class Prefab {
public:
    // There is no move, so that a prefab is never empty.
    Prefab(const Prefab&) = default;
    Prefab& operator=(const Prefab&) = default;

    /// Returns the new root. A saved scene holds only the prefab's path, and what differs from it.
    Entity Instantiate(Scene& scene, Entity parent = {}) const {
        if (parent.GetId() && (parent != scene.GetEntity(parent) || !parent.IsAlive())) {
            detail::Misuse({"Prefab::Instantiate: the parent is dead, or is in another scene."});
        }
        const std::shared_ptr<const detail::Blueprint> blueprint = blueprint_; // an observer may reassign this prefab
        return scene.GetEntity(detail::Build(scene, *blueprint, blueprint, parent)[blueprint->Root()]);
    }

    /// What its files hold that this build does not know.
    [[nodiscard]] std::span<const DataError> GetWarnings() const noexcept { return warnings_; }

private:
    friend struct detail::PrefabMaker;

    Prefab(std::shared_ptr<const detail::Blueprint> blueprint, std::vector<DataError> warnings) noexcept
        : blueprint_(std::move(blueprint)), warnings_(std::move(warnings)) {}

    std::shared_ptr<const detail::Blueprint> blueprint_;
    std::vector<DataError> warnings_;
};

struct detail::PrefabMaker {
    static Prefab Make(std::shared_ptr<const Blueprint> blueprint, std::vector<DataError> warnings) noexcept {
        return {std::move(blueprint), std::move(warnings)};
    }
};

} // namespace troupe
