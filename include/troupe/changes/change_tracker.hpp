#pragma once

/// @file
/// `ChangeTracker`, which reports what has changed in one type of component. Include `<troupe/changes.hpp>`.

#include "../core/detail/exchange.hpp"
#include "../core/detail/report.hpp"
#include "../core/entity_id.hpp"
#include "../ecs/registry.hpp"
#include "detail/shadow.hpp"

#include <concepts>
#include <type_traits>

namespace troupe {

/// Reports the components of type `T` that were added, changed or removed since it last looked.
///
/// ```cpp
/// ChangeTracker<Health> tracker(scene);
/// tracker.Each([](EntityId id, const Health* before, const Health* now) {});
/// ```
///
/// It keeps a copy of each component, and compares values. So it misses no write, a write of the same value is no
/// change, and the code that writes pays nothing. A NaN that stays a NaN is no change. A `T` must be copyable, and must
/// have an `==` of its own or be trivially copyable.
///
/// Give each reader a tracker of its own. It moves, and does not copy. Its memory comes from `operator new`. It may
/// outlive its registry, and then reports everything as removed.
template <class T>
class ChangeTracker {
    using Value = std::remove_const_t<T>;

    static_assert(detail::Component<T>, "troupe: a ChangeTracker tracks a type of component.");
    static_assert(
        std::is_copy_constructible_v<Value> && (detail::HasEquality<Value> || std::is_trivially_copyable_v<Value>),
        "troupe: a ChangeTracker copies and compares its type, so that must be copyable, and must have an == of its "
        "own or be trivially copyable. `bool operator==(const T&) const = default;` gives it one.");

public:
    /// Tracks a registry. The first look reports everything as added. Misuse inside a parallel loop.
    explicit ChangeTracker(const Registry& registry) : shadow_(new detail::Shadow<Value>(detail::WorldOf(registry))) {}

    /// Tracks the registry of a `Scene`, disabled entities included.
    template <std::derived_from<Scene> AnyScene>
    explicit ChangeTracker(const AnyScene& scene) : ChangeTracker(scene.GetRegistry()) {}

    /// @{
    /// Takes over what `other` has seen. After that, using `other` is misuse.
    ChangeTracker(ChangeTracker&& other) noexcept : shadow_(detail::Exchange(other.shadow_, nullptr)) {}
    ChangeTracker& operator=(ChangeTracker&& other) noexcept {
        delete detail::Exchange(shadow_, detail::Exchange(other.shadow_, nullptr));
        return *this;
    }
    /// @}

    /// Misuse inside its own `Each`.
    ~ChangeTracker() { delete shadow_; }

    /// Calls `body(id, before, now)` for each entity whose `T` differs from what this last reported of it. `before` is
    /// null if the component was added, and `now` is null if it was removed or its entity was destroyed. Removals come
    /// first. The pointers are good during the call.
    ///
    /// The body may change anything. Each such change is reported later in this look, or else in the next. If the body
    /// throws, the changes that it has not been given wait for the next look. Misuse inside the tracker's own `Each`.
    template <class Body>
    void Each(Body&& body) {
        static_assert(std::is_invocable_v<Body&, EntityId, const T*, const T*>,
                      "troupe: a tracker's Each takes a function of (EntityId, const T* before, const T* now). For an "
                      "Entity, pass the id to Scene::GetEntity.");
        if (shadow_ == nullptr) {
            detail::Misuse({"ChangeTracker::Each: this tracker has been moved from. Use the one that it went to."});
        }
        shadow_->Look(body);
    }

private:
    detail::Shadow<Value>* shadow_; ///< Owned.
};

} // namespace troupe
