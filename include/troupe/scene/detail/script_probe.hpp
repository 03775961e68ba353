#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/fwd.hpp"
#include "../access.hpp"

#include <type_traits>

// Each hook; four misspellings of it; and a name that is a mistake only in the shape of a hook.
#define TROUPE_DETAIL_HOOKS(X)                                                                                         \
    X(OnCreate, onCreate, on_create, Oncreate, oncreate, Awake, IsBare)                                                \
    X(OnStart, onStart, on_start, Onstart, onstart, OnStarted, IsBare)                                                 \
    X(OnFixedUpdate, onFixedUpdate, on_fixed_update, OnFixedupdate, onfixedupdate, FixedUpdate, IsTimed)               \
    X(OnUpdate, onUpdate, on_update, Onupdate, onupdate, Update, IsTimed)                                              \
    X(OnLateUpdate, onLateUpdate, on_late_update, OnLateupdate, onlateupdate, LateUpdate, IsTimed)                     \
    X(OnEnable, onEnable, on_enable, Onenable, onenable, OnEnabled, IsBare)                                            \
    X(OnDisable, onDisable, on_disable, Ondisable, ondisable, OnDisabled, IsBare)                                      \
    X(OnDestroy, onDestroy, on_destroy, Ondestroy, ondestroy, OnDestory, IsBare)

// What other engines call a hook, and which hook that is. Each may as well be an ordinary method.
#define TROUPE_DETAIL_LOOKALIKES(X)                                                                                    \
    X(Awake, OnCreate)                                                                                                 \
    X(OnAwake, OnCreate)                                                                                               \
    X(Start, OnStart)                                                                                                  \
    X(start, OnStart)                                                                                                  \
    X(FixedUpdate, OnFixedUpdate)                                                                                      \
    X(Update, OnUpdate)                                                                                                \
    X(update, OnUpdate)                                                                                                \
    X(LateUpdate, OnLateUpdate)

namespace troupe {

namespace detail {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names

#define TROUPE_DETAIL_DECLARE(hook, a, b, c, d, other, shape) char hook, a, b, c, d;
#define TROUPE_DETAIL_DECLARE_LOOKALIKE(name, hook) char name;
struct HookNames {
    TROUPE_DETAIL_HOOKS(TROUPE_DETAIL_DECLARE)
    TROUPE_DETAIL_LOOKALIKES(TROUPE_DETAIL_DECLARE_LOOKALIKE)
    char Order, RunWhenPaused, RunInSortedOrder, RunInParallel, Implements;
};
#undef TROUPE_DETAIL_DECLARE_LOOKALIKE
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
using NamesOf = std::conditional_t<std::is_final_v<S> || std::is_same_v<S, HookNames>, HookNames, NameProbe<S>>;

/// True if it is certain that S has no member with any of the misspelt names. One test for them all spares the usual
/// script a test for each.
#define TROUPE_DETAIL_NAME(hook, a, b, c, d, other, shape)                                                             \
    &NamesOf<S>::a;                                                                                                    \
    &NamesOf<S>::b;                                                                                                    \
    &NamesOf<S>::c;                                                                                                    \
    &NamesOf<S>::d;
template <class S>
inline constexpr bool HasNoMisspelling = !std::is_final_v<S> && requires { TROUPE_DETAIL_HOOKS(TROUPE_DETAIL_NAME) };
#undef TROUPE_DETAIL_NAME

/// The same for the lookalikes.
#define TROUPE_DETAIL_NAME(name, hook) &NamesOf<S>::name;
template <class S>
inline constexpr bool HasNoLookalike = !std::is_final_v<S> && requires { TROUPE_DETAIL_LOOKALIKES(TROUPE_DETAIL_NAME) };
#undef TROUPE_DETAIL_NAME

/// How many of a script's hooks and options anyone can name.
#define TROUPE_DETAIL_COUNT(hook, a, b, c, d, other, shape) count += requires { &S::hook; } ? 1 : 0;
#define TROUPE_DETAIL_COUNT_NAMES                                                                                      \
    int count = requires { typename S::Implements; } ? 1 : 0;                                                          \
    count += requires { &S::Order; } ? 1 : 0;                                                                          \
    TROUPE_DETAIL_HOOKS(TROUPE_DETAIL_COUNT)                                                                           \
    return count;
template <class S>
constexpr int CountPublicNames() noexcept {
    TROUPE_DETAIL_COUNT_NAMES
}

template <class List>
inline constexpr bool IsBare = List::Size == 0;

template <class List>
inline constexpr bool IsTimed = false;

template <class... Rest>
inline constexpr bool IsTimed<TypeList<Timestep, Rest...>> = true;

/// Fits any component parameter. Calls with it find the public templates of a final class.
struct AnyComponent {
    template <class T>
        requires(!std::is_same_v<const T, const Timestep> && !std::is_arithmetic_v<T>)
    operator T&();
};

/// The class that declares a member, or `HookNames` if the address is not a member's.
template <class Address>
struct DeclarerOf {
    using Type = HookNames;
};

template <class Member, class Class>
struct DeclarerOf<Member Class::*> {
    using Type = Class;
};

} // namespace detail

/// Finds a script's hooks and options, and refuses those that would go unused. It is a member of `Access`, and so a
/// friend of each script that befriends that.
struct Access::Probe {
    struct Missing {};

    /// A hook that is called through the pointer that a search has found.
    template <class Hook>
    struct Indirect {
        template <class S>
        using Signature = detail::Signature<decltype(Search<S>::template Find<Hook>())>;
    };

    template <class Hook, class S, class... Args>
    TROUPE_DETAIL_INLINE static void Call(Indirect<Hook>, S& script, Args&&... args) {
        constexpr auto member = Search<S>::template Find<Hook>();
        typename detail::DeclarerOf<std::remove_const_t<decltype(member)>>::Type& declarer = script;
        (declarer.*member)(static_cast<Args&&>(args)...);
    }

#define TROUPE_DETAIL_ADDRESS(name)                                                                                    \
    template <class S>                                                                                                 \
    static auto AddressOf##name(int)->decltype(&S::name);                                                              \
    template <class S>                                                                                                 \
    static Missing AddressOf##name(...);

// A function of that name, or a member that cannot be examined. Public data, such as a callback, is no mistake; nor is
// a name that the class with the real hook has too, since that hook presumably calls it.
#define TROUPE_DETAIL_IS_NEAR_MISS(name)                                                                               \
    ((detail::Signature<decltype(AddressOf##name<S>(0))>::Known ||                                                     \
      (std::is_same_v<decltype(AddressOf##name<S>(0)), Missing> && !requires { &detail::NamesOf<S>::name; })) &&       \
     !std::is_same_v<Declarer, S> && requires { &detail::NamesOf<Declarer>::name; })

#define TROUPE_DETAIL_EXAMINE(hook, a, b, c, d, other, shape)                                                          \
    TROUPE_DETAIL_ADDRESS(hook)                                                                                        \
    TROUPE_DETAIL_ADDRESS(a)                                                                                           \
    TROUPE_DETAIL_ADDRESS(b)                                                                                           \
    TROUPE_DETAIL_ADDRESS(c)                                                                                           \
    TROUPE_DETAIL_ADDRESS(d)                                                                                           \
    template <class S, class... Args>                                                                                  \
    static constexpr bool Accepts##hook = requires(S& s, Args&... args) { s.hook(args...); };                          \
    /* Whether it can be called, though its address may not be taken. */                                               \
    template <class S, class Any = detail::AnyComponent>                                                               \
    static constexpr bool Answers##hook =                                                                              \
        Accepts##hook<S> || Accepts##hook<S, float> || Accepts##hook<S, Any> || Accepts##hook<S, float, Any> ||        \
        Accepts##hook<S, Any, Any> || Accepts##hook<S, float, Any, Any> || Accepts##hook<S, float, Any, Any, Any>;     \
    struct hook##Hook {                                                                                                \
        static constexpr const char* Name = #hook;                                                                     \
        template <class C>                                                                                             \
        static constexpr auto In() noexcept -> decltype(&C::hook) {                                                    \
            return &C::hook;                                                                                           \
        }                                                                                                              \
        template <class C>                                                                                             \
        static constexpr bool IsNamedIn = !requires { &detail::NamesOf<C>::hook; };                                    \
        template <class S>                                                                                             \
        using Signature = detail::Signature<decltype(AddressOf##hook<S>(0))>;                                          \
    };                                                                                                                 \
    template <class S>                                                                                                 \
    static constexpr auto Examine(hook##Hook) noexcept {                                                               \
        using Address = decltype(AddressOf##hook<S>(0));                                                               \
        if constexpr (!detail::HasNoMisspelling<S>) {                                                                  \
            using Declarer = typename detail::DeclarerOf<Address>::Type;                                               \
            static_assert(!(TROUPE_DETAIL_IS_NEAR_MISS(a) || TROUPE_DETAIL_IS_NEAR_MISS(b) ||                          \
                            TROUPE_DETAIL_IS_NEAR_MISS(c) || TROUPE_DETAIL_IS_NEAR_MISS(d)),                           \
                          "troupe: this script has a member named almost like a hook, which would never be called. "   \
                          "Spell it " #hook ". If it is private data, add `friend troupe::Access;` to the class.");    \
        }                                                                                                              \
        if constexpr (detail::Signature<Address>::Known) {                                                             \
            return hook##Hook{};                                                                                       \
        } else {                                                                                                       \
            constexpr bool named = !requires { &detail::NamesOf<S>::hook; };                                           \
            static_assert(                                                                                             \
                !requires {                                                                                            \
                    requires detail::shape<typename detail::Signature<decltype(&S::other)>::Parameters>;               \
                    requires !Search<S>::template Finds<hook##Hook>;                                                   \
                }, "troupe: this script's " #other " would never be called. Spell it " #hook ".");                     \
            if constexpr (named || std::is_final_v<S>) {                                                               \
                constexpr bool hidden = std::is_same_v<Address, Missing> && !Answers##hook<S>;                         \
                constexpr bool reached = hidden && Search<S>::template Finds<hook##Hook>;                              \
                static_assert(                                                                                         \
                    reached || (hidden && !named),                                                                     \
                    "troupe: this script's " #hook " cannot be called. A hook is one member function, neither "        \
                    "a template nor overloaded. Make it public, or add `friend troupe::Access;` to the class. "        \
                    "If it overrides a hook of a Base with that friend, add `using HookBase = Base;` to Base.");       \
                return std::conditional_t<reached, Indirect<hook##Hook>, Missing>{};                                   \
            } else {                                                                                                   \
                return Missing{};                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    }                                                                                                                  \
    /* Qualified, so that even a virtual hook is called directly. The qualifier is sought in the script first. */      \
    template <class TroupeScript, class... Args>                                                                       \
    TROUPE_DETAIL_INLINE static void Call(hook##Hook, TroupeScript& script, Args&&... args) {                          \
        script.TroupeScript::hook(static_cast<Args&&>(args)...);                                                       \
    }

// g++ reports what `IsNotOverridden` does with a pointer at the place where the pointer was taken.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wpmf-conversions"
#endif
    TROUPE_DETAIL_HOOKS(TROUPE_DETAIL_EXAMINE)
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

    /// How to call a script's hook: by the `Hook` itself, as `Indirect`, or not at all, which is `Missing`.
    template <class Hook, class S>
    using WayTo = decltype(Examine<S>(Hook{}));

    template <class S, class... Hooks>
    static constexpr bool HasAny = (!std::is_same_v<WayTo<Hooks, S>, Missing> || ...);

    using AllHooks = detail::TypeList<OnCreateHook, OnStartHook, OnFixedUpdateHook, OnUpdateHook, OnLateUpdateHook,
                                      OnEnableHook, OnDisableHook, OnDestroyHook>;

#define TROUPE_DETAIL_LOOKALIKE(name, hook)                                                                            \
    struct name##Lookalike {                                                                                           \
        using Meant = hook##Hook;                                                                                      \
        static constexpr const char* Name = #name;                                                                     \
        template <class S>                                                                                             \
        static auto In(int) -> decltype(&S::name);                                                                     \
        template <class S>                                                                                             \
        static Missing In(...);                                                                                        \
        /* It is there, and is private, overloaded or a template. */                                                   \
        template <class S>                                                                                             \
        static constexpr bool IsHiddenIn = !requires { &detail::NamesOf<S>::name; } &&                                 \
                                           !requires { typename S::name; } && !requires { S::name == S::name; };       \
    };

    TROUPE_DETAIL_LOOKALIKES(TROUPE_DETAIL_LOOKALIKE)

    using Lookalikes = detail::TypeList<AwakeLookalike, OnAwakeLookalike, StartLookalike, startLookalike,
                                        FixedUpdateLookalike, UpdateLookalike, updateLookalike, LateUpdateLookalike>;

    /// How many of a script's hooks and options `Access` can name.
    template <class S>
    static constexpr int CountNames() noexcept {
        TROUPE_DETAIL_COUNT_NAMES
    }

#undef TROUPE_DETAIL_LOOKALIKE
#undef TROUPE_DETAIL_LOOKALIKES
#undef TROUPE_DETAIL_COUNT_NAMES
#undef TROUPE_DETAIL_COUNT
#undef TROUPE_DETAIL_EXAMINE
#undef TROUPE_DETAIL_IS_NEAR_MISS
#undef TROUPE_DETAIL_ADDRESS
#undef TROUPE_DETAIL_HOOKS

    // NOLINTEND(bugprone-macro-parentheses)

    template <class S>
    static constexpr int OrderOf() noexcept {
        if constexpr (requires { requires std::is_member_pointer_v<decltype(&S::Order)>; }) {
            // An instance's own. It is tested first, since g++ makes the next test a hard error for it.
            static_assert(std::is_member_function_pointer_v<decltype(&S::Order)>,
                          "troupe: a script's Order must be a public `static constexpr int`.");
            return 0;
        } else if constexpr (requires { std::integral_constant<int, S::Order>{}; }) {
            return S::Order;
        } else {
            static_assert(
                requires { &detail::NamesOf<S>::Order; } || requires { typename S::Order; },
                "troupe: a script's Order must be a public `static constexpr int`.");
            return 0;
        }
    }

// Reads an option that is true or false. A function of that name is the script's own business. An instance's member is
// tested for first, since g++ makes the next test a hard error for it.
#define TROUPE_DETAIL_FLAG(reader, name)                                                                               \
    template <class S>                                                                                                 \
    static constexpr bool reader() noexcept {                                                                          \
        if constexpr (requires { requires std::is_member_pointer_v<decltype(&S::name)>; }) {                           \
            static_assert(std::is_member_function_pointer_v<decltype(&S::name)>,                                       \
                          "troupe: a script's " #name " must be a public `static constexpr bool`.");                   \
            return false;                                                                                              \
        } else if constexpr (requires { requires std::is_function_v<decltype(S::name)>; }) {                           \
            return false;                                                                                              \
        } else if constexpr (requires { std::bool_constant<S::name>{}; }) {                                            \
            return S::name;                                                                                            \
        } else {                                                                                                       \
            static_assert(                                                                                             \
                requires { &detail::NamesOf<S>::name; },                                                               \
                "troupe: a script's " #name " must be a public `static constexpr bool`.");                             \
            return false;                                                                                              \
        }                                                                                                              \
    }
    TROUPE_DETAIL_FLAG(RunsWhenPaused, RunWhenPaused)
    TROUPE_DETAIL_FLAG(RunsInSortedOrder, RunInSortedOrder)
    TROUPE_DETAIL_FLAG(RunsInParallel, RunInParallel)
#undef TROUPE_DETAIL_FLAG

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

    /// Only a friend of S, or of one of its bases, reaches a protected member of `ScriptableEntity` through it.
    template <class S>
    static constexpr bool IsFriendOf() noexcept {
        return requires { &S::TroupeFriendTest; };
    }
};

} // namespace troupe
