#pragma once

/// @file
/// `FromParent`, a loop's pointer to a component of an ancestor. Include `<troupe/hierarchy.hpp>`.

#include "../core/config.hpp"
#include "../core/detail/report.hpp"
#include "../core/detail/type_info.hpp"
#include "../ecs/detail/component_type.hpp"

namespace troupe {

/// As a parameter of `Scene::Each`, points to the `T` of the nearest ancestor that has one, or is null. It does not
/// narrow the loop. A loop that takes one visits ancestors before their descendants.
///
/// ```cpp
/// scene.Each([](const Local& local, World& world, FromParent<const World> parent) {
///     world = parent ? Combine(*parent, local) : World(local);
/// });
/// ```
///
/// The body may change anything, by the rules of `Registry::Each`. It is always given the ancestor that the entity has
/// at its turn, though one that is reparented during the loop may have had its turn before that ancestor.
template <class T>
class FromParent {
    static_assert(detail::Component<T>, "troupe: write FromParent<T> or FromParent<const T>, for a component T.");

public:
    /// Points to `component`, or is null. A loop makes these; this is for calling its body yourself.
    TROUPE_DETAIL_INLINE constexpr explicit FromParent(T* component = nullptr) noexcept : component_(component) {}

    /// Converts to the pointer, which is null if no ancestor has a `T`. So `if (parent)` tests for one.
    TROUPE_DETAIL_INLINE constexpr operator T*() const noexcept { return component_; }

    /// @{
    /// Reaches the ancestor's `T`. Misuse if there is none.
    TROUPE_DETAIL_INLINE T& operator*() const { return *operator->(); }
    TROUPE_DETAIL_INLINE T* operator->() const {
        if (TROUPE_DETAIL_RARELY(component_ == nullptr)) {
            ReportNull();
        }
        return component_;
    }
    /// @}

private:
    [[noreturn]] TROUPE_DETAIL_COLD static void ReportNull() {
        detail::Misuse({detail::Spell("FromParent", &detail::typeInfoOf<T>),
                        ": no ancestor has this component. Test the parameter before you use it."});
    }

    T* component_;
};

} // namespace troupe
