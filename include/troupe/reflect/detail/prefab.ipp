#pragma once

#include "../prefab.hpp"

#include "../../core/misuse.hpp"
#include "loaded_prefab.hpp"

#include <cstddef>
#include <span>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE Prefab::Prefab(detail::LoadedPrefab* owned) noexcept : loaded_(owned) {}

TROUPE_DETAIL_ONCE Prefab::Prefab(const Prefab& other) : loaded_(new detail::LoadedPrefab(*other.loaded_)) {}

TROUPE_DETAIL_ONCE Prefab& Prefab::operator=(const Prefab& other) {
    if (this != &other) {
        *loaded_ = *other.loaded_;
    }
    return *this;
}

TROUPE_DETAIL_ONCE Prefab::~Prefab() {
    delete loaded_;
}

TROUPE_DETAIL_ONCE Entity Prefab::Instantiate(Scene& scene, Entity parent) const {
    return Make(scene, parent, 1, {});
}

TROUPE_DETAIL_ONCE Entity Prefab::Make(Scene& scene, Entity parent, std::size_t count,
                                       detail::InstanceSetUp setUp) const {
    if (parent.GetId() && (parent != scene.GetEntity(parent.GetId()) || !parent.IsAlive())) {
        detail::Misuse({"Prefab::Instantiate: the parent is dead, or is in another scene."});
    }
    detail::RequireWithinLimit(count); // such as a negative one
    return scene.GetEntity(loaded_->compiled->Instantiate(scene, loaded_->blueprint, parent, count, setUp));
}

TROUPE_DETAIL_ONCE std::span<const DataError> Prefab::GetWarnings() const noexcept {
    return loaded_->compiled->warnings;
}

TROUPE_DETAIL_ONCE Prefab detail::MakePrefab(LoadedPrefab&& loaded) {
    return Prefab(new LoadedPrefab(std::move(loaded)));
}

TROUPE_DETAIL_ONCE const detail::Blueprint& detail::BlueprintOf(const Prefab& prefab) noexcept {
    return *prefab.loaded_->blueprint;
}

} // namespace troupe
