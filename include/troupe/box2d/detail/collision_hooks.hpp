#pragma once

#include "../../scene.hpp"
#include "../collision_events.hpp"

#include <type_traits>

namespace troupe {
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

template <class S>
inline constexpr bool HasEnter = TROUPE_BOX2D_HAS(OnCollisionEnter, CollisionEnter);

template <class S>
inline constexpr bool HasExit = TROUPE_BOX2D_HAS(OnCollisionExit, CollisionExit);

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

template <class Member, class S, class Event>
concept HookFor =
    std::is_member_function_pointer_v<Member> && std::is_void_v<std::invoke_result_t<Member, S&, const Event&>>;

} // namespace box2d_detail

/// Subscribes a script's `OnCollisionEnter` and `OnCollisionExit` to the contacts of its entity.
template <box2d_detail::Collides S>
struct Entity::ScriptExtension<S, 0> {
    static constexpr bool Enters =
        requires { requires box2d_detail::HookFor<decltype(&S::OnCollisionEnter), S, CollisionEnter>; };
    static constexpr bool Exits =
        requires { requires box2d_detail::HookFor<decltype(&S::OnCollisionExit), S, CollisionExit>; };

    static_assert(Enters || !box2d_detail::HasEnter<S>,
                  "troupe: this script's OnCollisionEnter cannot be called. Write one public member function, "
                  "`void OnCollisionEnter(const CollisionEnter&)`.");
    static_assert(Exits || !box2d_detail::HasExit<S>,
                  "troupe: this script's OnCollisionExit cannot be called. Write one public member function, "
                  "`void OnCollisionExit(const CollisionExit&)`.");
    static_assert(!box2d_detail::MisspellsEnter<S> && !box2d_detail::MisspellsExit<S>,
                  "troupe: this script has a member named almost like a hook, which would never be called. Spell it "
                  "OnCollisionEnter or OnCollisionExit.");

    static void OnCreate(S& script) {
        const ScriptableEntity& base = script; // the script may have a Subscribe of its own
        if constexpr (Enters) {
            base.Subscribe<CollisionEnter>(base.GetEntity(),
                                           [&script](const CollisionEnter& event) { script.OnCollisionEnter(event); });
        }
        if constexpr (Exits) {
            base.Subscribe<CollisionExit>(base.GetEntity(),
                                          [&script](const CollisionExit& event) { script.OnCollisionExit(event); });
        }
    }
};

} // namespace troupe
