#pragma once

#include "../core/config.hpp"
#include "../core/fwd.hpp"
#include "../core/signature.hpp"

#include <type_traits>

// Each hook, with the misspellings of it that are compile errors and the name Unity gives it.
#define TROUPE_DETAIL_HOOKS(X)                                                                                         \
    X(OnCreate, onCreate, on_create, Oncreate, oncreate, Awake)                                                        \
    X(OnStart, onStart, on_start, Onstart, onstart, Start)                                                             \
    X(OnFixedUpdate, onFixedUpdate, on_fixed_update, OnFixedupdate, onfixedupdate, FixedUpdate)                        \
    X(OnUpdate, onUpdate, on_update, Onupdate, onupdate, Update)                                                       \
    X(OnLateUpdate, onLateUpdate, on_late_update, OnLateupdate, onlateupdate, LateUpdate)                              \
    X(OnEnable, onEnable, on_enable, Onenable, onenable, OnEnable)                                                     \
    X(OnDisable, onDisable, on_disable, Ondisable, ondisable, OnDisable)                                               \
    X(OnDestroy, onDestroy, on_destroy, Ondestroy, ondestroy, OnDestroy)

namespace troupe {

namespace detail {

template <class S>
struct ScriptTraits;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names

#define TROUPE_DETAIL_DECLARE(hook, a, b, c, d, unity) char hook, a, b, c, d;
struct HookNames {
    TROUPE_DETAIL_HOOKS(TROUPE_DETAIL_DECLARE)
    char Order, RunWhenPaused, Implements;
};
#undef TROUPE_DETAIL_DECLARE

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"
#endif

/// A name is ambiguous here exactly when the script has a member of that name, however private.
template <class S>
struct NameProbe : S, HookNames {};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// Nothing derives from a final class, so only its accessible members can be found.
template <class S>
using NamesOf = std::conditional_t<std::is_final_v<S>, HookNames, NameProbe<S>>;

template <class List>
inline constexpr bool StartsWithTimestep = false;

template <class... Rest>
inline constexpr bool StartsWithTimestep<TypeList<Timestep, Rest...>> = true;

} // namespace detail

/// `friend troupe::Access;` in a script lets troupe use its private hooks and settings.
class Access {
    template <class S>
    friend struct detail::ScriptTraits;

    struct Missing {};

#define TROUPE_DETAIL_ADDRESS(name)                                                                                    \
    template <class S>                                                                                                 \
    static auto AddressOf##name(int)->decltype(&S::name);                                                              \
    template <class S>                                                                                                 \
    static Missing AddressOf##name(...);

// A function of that name, or a member that cannot be examined. Public data, such as a callback, is no mistake.
#define TROUPE_DETAIL_LOOKS_LIKE_HOOK(name)                                                                            \
    (std::is_member_function_pointer_v<decltype(AddressOf##name<S>(0))> ||                                             \
     (std::is_same_v<decltype(AddressOf##name<S>(0)), Missing> && !requires { &detail::NamesOf<S>::name; }))

#define TROUPE_DETAIL_EXAMINE(hook, a, b, c, d, unity)                                                                 \
    TROUPE_DETAIL_ADDRESS(hook)                                                                                        \
    TROUPE_DETAIL_ADDRESS(a)                                                                                           \
    TROUPE_DETAIL_ADDRESS(b)                                                                                           \
    TROUPE_DETAIL_ADDRESS(c)                                                                                           \
    TROUPE_DETAIL_ADDRESS(d)                                                                                           \
    template <class S>                                                                                                 \
    static constexpr bool Has##hook() noexcept {                                                                       \
        using Address = decltype(AddressOf##hook<S>(0));                                                               \
        constexpr bool callable = detail::Signature<Address>::Known;                                                   \
        if constexpr (!callable) {                                                                                     \
            static_assert(                                                                                             \
                std::is_same_v<Address, Missing> && requires { &detail::NamesOf<S>::hook; } &&                         \
                    !requires(S& s) { s.hook(); } && !requires(S& s, float dt) { s.hook(dt); },                        \
                "troupe: this script's " #hook " cannot be called. A hook is one member function, neither "            \
                "a template nor overloaded. Make it public, or add `friend troupe::Access;` to the class.");           \
            static_assert(!(TROUPE_DETAIL_LOOKS_LIKE_HOOK(a) || TROUPE_DETAIL_LOOKS_LIKE_HOOK(b) ||                    \
                            TROUPE_DETAIL_LOOKS_LIKE_HOOK(c) || TROUPE_DETAIL_LOOKS_LIKE_HOOK(d) ||                    \
                            requires {                                                                                 \
                                requires detail::StartsWithTimestep<                                                   \
                                    typename detail::Signature<decltype(&S::unity)>::Parameters>;                      \
                            }),                                                                                        \
                          "troupe: this script has a member named almost like a hook, which would never be called. "   \
                          "Spell it " #hook ".");                                                                      \
        }                                                                                                              \
        return callable;                                                                                               \
    }                                                                                                                  \
    struct hook##Hook {                                                                                                \
        template <class S>                                                                                             \
        using Signature = detail::Signature<decltype(AddressOf##hook<S>(0))>;                                          \
        template <class S>                                                                                             \
        static constexpr bool Present = Has##hook<S>();                                                                \
    };                                                                                                                 \
    /* Qualified, so that even a virtual hook is called directly. */                                                   \
    template <class S, class... Args>                                                                                  \
    TROUPE_DETAIL_INLINE static void Call(hook##Hook, S& script, Args&&... args) {                                     \
        script.S::hook(static_cast<Args&&>(args)...);                                                                  \
    }

    TROUPE_DETAIL_HOOKS(TROUPE_DETAIL_EXAMINE)

#undef TROUPE_DETAIL_EXAMINE
#undef TROUPE_DETAIL_LOOKS_LIKE_HOOK
#undef TROUPE_DETAIL_ADDRESS
#undef TROUPE_DETAIL_HOOKS

    // NOLINTEND(bugprone-macro-parentheses)

    template <class S>
    static constexpr int OrderOf() noexcept {
        if constexpr (requires { std::integral_constant<int, S::Order>{}; }) {
            return S::Order;
        } else {
            static_assert(
                requires { &detail::NamesOf<S>::Order; },
                "troupe: a script's Order must be a public `static constexpr int`.");
            return 0;
        }
    }

    template <class S>
    static constexpr bool RunsWhenPaused() noexcept {
        if constexpr (requires { std::bool_constant<S::RunWhenPaused>{}; }) {
            return S::RunWhenPaused;
        } else {
            static_assert(
                requires { &detail::NamesOf<S>::RunWhenPaused; },
                "troupe: a script's RunWhenPaused must be a public `static constexpr bool`.");
            return false;
        }
    }

    template <class S>
    static constexpr auto InterfacesOf() noexcept {
        if constexpr (requires { typename S::Implements; }) {
            return typename S::Implements{};
        } else {
            static_assert(
                requires { &detail::NamesOf<S>::Implements; },
                "troupe: write a script's interfaces as one public `using Implements = Interfaces<...>;`.");
            return Missing{};
        }
    }

    /// Only a friend of S reaches a protected member of its base through it.
    template <class S>
    static constexpr bool IsFriendOf() noexcept {
        return requires { &S::TroupeFriendTest; };
    }
};

} // namespace troupe
