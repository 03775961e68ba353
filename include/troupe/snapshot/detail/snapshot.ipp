#pragma once

#include "../snapshot.hpp"

#include "scene_image.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE Snapshot::Snapshot(Snapshot&& other) noexcept : image_(detail::Exchange(other.image_, nullptr)) {}

TROUPE_DETAIL_ONCE Snapshot& Snapshot::operator=(Snapshot&& other) noexcept {
    delete detail::Exchange(image_, detail::Exchange(other.image_, nullptr));
    return *this;
}

TROUPE_DETAIL_ONCE Snapshot::~Snapshot() {
    delete image_;
}

TROUPE_DETAIL_ONCE Result<> Snapshot::Capture(Scene& scene, const TypeCatalog& catalog) {
    image_ = image_ != nullptr ? image_ : new detail::SceneImage();
    return image_->Capture(scene, detail::IndexOf(catalog));
}

TROUPE_DETAIL_ONCE void Snapshot::Restore(Scene& scene) const {
    image_ != nullptr ? image_->Restore(scene) : detail::SceneImage().Restore(scene); // which reports that it is empty
}

TROUPE_DETAIL_ONCE bool Snapshot::IsEmpty() const noexcept {
    return image_ == nullptr || image_->IsEmpty();
}

TROUPE_DETAIL_ONCE void Snapshot::Clear() noexcept {
    image_ != nullptr ? image_->Release() : void();
}

} // namespace troupe
