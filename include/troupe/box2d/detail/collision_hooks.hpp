#pragma once

#include "../../scene.hpp"
#include "../collision_events.hpp"

#include <functional>
#include <type_traits>

namespace troupe {

template <>
struct Access::Hook<CollisionEnter> {
    template <class S>
    static constexpr auto In() noexcept -> decltype(&S::OnCollisionEnter) {
        return &S::OnCollisionEnter;
    }
};

template <>
struct Access::Hook<CollisionExit> {
    template <class S>
    static constexpr auto In() noexcept -> decltype(&S::OnCollisionExit) {
        return &S::OnCollisionExit;
    }
};

namespace box2d_detail {

struct HookNames {
    char OnCollisionEnter, onCollisionEnter, on_collision_enter, OnCollisionenter;
    char OnCollisionExit, onCollisionExit, on_collision_exit, OnCollisionexit;
};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"
#endif

/// A name is ambiguous here exactly when the script has a member of that name, however private or overloaded.
template <class S>
struct NameProbe : S, HookNames {};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// Nothing derives from a final class, so only its public members can be found.
template <class S>
using NamesOf = std::conditional_t<std::is_final_v<S>, HookNames, NameProbe<S>>;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define TROUPE_BOX2D_HAS(name, Event)                                                                                  \
    (!requires { &NamesOf<S>::name; } || requires { &S::name; } || requires(S& s, const Event& e) { s.name(e); })
// NOLINTEND(bugprone-macro-parentheses)

template <class S, class Event>
using HookPointer = decltype(Access::FindHook<Event, S>());

/// A final class may have a hook that only a search finds.
template <class S, class Event>
concept HidesHook = std::is_final_v<S> && !std::is_null_pointer_v<HookPointer<S, Event>>;

template <class S>
inline constexpr bool HasEnter = TROUPE_BOX2D_HAS(OnCollisionEnter, CollisionEnter) || HidesHook<S, CollisionEnter>;

template <class S>
inline constexpr bool HasExit = TROUPE_BOX2D_HAS(OnCollisionExit, CollisionExit) || HidesHook<S, CollisionExit>;

template <class S>
inline constexpr bool MisspellsEnter = !HasEnter<S> && (TROUPE_BOX2D_HAS(onCollisionEnter, CollisionEnter) ||
                                                        TROUPE_BOX2D_HAS(on_collision_enter, CollisionEnter) ||
                                                        TROUPE_BOX2D_HAS(OnCollisionenter, CollisionEnter));

template <class S>
inline constexpr bool MisspellsExit = !HasExit<S> && (TROUPE_BOX2D_HAS(onCollisionExit, CollisionExit) ||
                                                      TROUPE_BOX2D_HAS(on_collision_exit, CollisionExit) ||
                                                      TROUPE_BOX2D_HAS(OnCollisionexit, CollisionExit));

#undef TROUPE_BOX2D_HAS

template <class S>
concept Collides = HasEnter<S> || HasExit<S> || MisspellsEnter<S> || MisspellsExit<S>;

template <class S, class Event>
concept Handles = std::is_member_function_pointer_v<HookPointer<S, Event>> &&
                  std::is_void_v<std::invoke_result_t<HookPointer<S, Event>, S&, const Event&>>;

template <class Event, class S>
void SubscribeHook([[maybe_unused]] S& script) {
    if constexpr (Handles<S, Event>) {
        const ScriptableEntity& base = script; // the script may have a Subscribe of its own
        base.Subscribe<Event>(base.GetEntity(), [&script](const Event& event) {
            constexpr auto hook = Access::FindHook<Event, S>();
            std::invoke(hook, script, event); // with `.*`, g++ would warn of aliasing for an inherited hook
        });
    }
}

struct CollisionHooks {};

} // namespace box2d_detail

/// Subscribes a script's `OnCollisionEnter` and `OnCollisionExit` to the contacts of its entity.
template <box2d_detail::Collides S>
void TroupeExtendScript(box2d_detail::CollisionHooks /*key*/, S& script) {
    static_assert(box2d_detail::Handles<S, CollisionEnter> || !box2d_detail::HasEnter<S>,
                  "troupe: this script's OnCollisionEnter cannot be called. Write one member function, `void "
                  "OnCollisionEnter(const CollisionEnter&)`. Make it public, or add `friend troupe::Access;`.");
    static_assert(box2d_detail::Handles<S, CollisionExit> || !box2d_detail::HasExit<S>,
                  "troupe: this script's OnCollisionExit cannot be called. Write one member function, `void "
                  "OnCollisionExit(const CollisionExit&)`. Make it public, or add `friend troupe::Access;`.");
    static_assert(!box2d_detail::MisspellsEnter<S> && !box2d_detail::MisspellsExit<S>,
                  "troupe: this script has a member named almost like a hook, which would never be called. Spell it "
                  "OnCollisionEnter or OnCollisionExit.");
    box2d_detail::SubscribeHook<CollisionEnter>(script);
    box2d_detail::SubscribeHook<CollisionExit>(script);
}

} // namespace troupe
