#pragma once

#include "../prefab.hpp"

#include "../../core/misuse.hpp"
#include "blueprint.hpp"
#include "construction.hpp"
#include "loaded_prefab.hpp"

#include <memory>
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
    if (parent.GetId() && (parent != scene.GetEntity(parent.GetId()) || !parent.IsAlive())) {
        detail::Misuse({"Prefab::Instantiate: the parent is dead, or is in another scene."});
    }
    loaded_->RequireUsable();
    // A copy, since an observer may reassign this prefab.
    const std::shared_ptr<const detail::Blueprint> blueprint = loaded_->blueprint;
    return scene.GetEntity(detail::Build(scene, *blueprint, blueprint, parent)[blueprint->Root()]);
}

TROUPE_DETAIL_ONCE std::span<const DataError> Prefab::GetWarnings() const noexcept {
    return loaded_->warnings;
}

TROUPE_DETAIL_ONCE Prefab detail::MakePrefab(LoadedPrefab&& loaded) {
    return Prefab(new LoadedPrefab(std::move(loaded)));
}

} // namespace troupe
