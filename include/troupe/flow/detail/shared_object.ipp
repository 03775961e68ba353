#pragma once

#include "shared_object.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/shared_count.hpp"

namespace troupe::detail {

struct SharedObject::Owner {
    void (*destroy)(const void*) noexcept;
    SharedCount copies{};
};

TROUPE_DETAIL_ONCE SharedObject::SharedObject(const void* object, void (*destroy)(const void*) noexcept)
    : object_(object) {
    const Finally undo([&] {
        if (owner_ == nullptr) {
            destroy(object);
        }
    });
    owner_ = new Owner{destroy};
}

TROUPE_DETAIL_ONCE SharedObject::SharedObject(const SharedObject& other) noexcept
    : object_(other.object_), owner_(other.owner_) {
    if (owner_ != nullptr) {
        owner_->copies.Add();
    }
}

TROUPE_DETAIL_ONCE SharedObject::SharedObject(SharedObject&& other) noexcept
    : object_(Exchange(other.object_, nullptr)), owner_(Exchange(other.owner_, nullptr)) {}

TROUPE_DETAIL_ONCE SharedObject& SharedObject::operator=(SharedObject other) noexcept {
    other.object_ = Exchange(object_, other.object_);
    other.owner_ = Exchange(owner_, other.owner_);
    return *this;
}

TROUPE_DETAIL_ONCE SharedObject::~SharedObject() {
    if (owner_ != nullptr && owner_->copies.Drop()) {
        owner_->destroy(object_);
        delete owner_;
    }
}

} // namespace troupe::detail
