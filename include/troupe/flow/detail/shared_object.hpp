#pragma once

#include "../../core/config.hpp"

namespace troupe::detail {

/// Owns an object of any type that never changes. Copies share it, across threads too. A `std::shared_ptr` would do,
/// but needs <memory>, and a dozen classes for each lambda.
class SharedObject {
public:
    SharedObject() = default;
    SharedObject(const SharedObject& other) noexcept;
    SharedObject(SharedObject&& other) noexcept;
    SharedObject& operator=(SharedObject other) noexcept;
    ~SharedObject();

    /// Takes an object that `::new` has just made, even if this throws.
    template <class T>
    static SharedObject Own(const T* made) {
        return SharedObject(made, [](const void* object) noexcept { ::delete static_cast<const T*>(object); });
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE const void* Get() const noexcept { return object_; }

private:
    struct Owner;

    SharedObject(const void* object, void (*destroy)(const void*) noexcept);

    const void* object_ = nullptr;
    Owner* owner_ = nullptr;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "shared_object.ipp"
#endif
