#pragma once

#include "../../core/detail/signature.hpp"
#include "../../core/fwd.hpp"
#include "../access.hpp"
#include "script_probe.hpp"

#include <cstddef>
#include <type_traits>

namespace troupe {

namespace detail {

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"
#endif

/// `Access` may point at the protected members of C through this.
template <class C>
struct Opened : C {
    friend Access;
};

/// Has functions that are not virtual, to compare a member of C with.
template <class C, class Parameters>
struct Yardstick;

template <class C, class... Ps>
struct Yardstick<C, TypeList<Ps...>> : C {
    constexpr void TroupeMark(Ps... /*unused*/) {}
    constexpr void TroupeConstMark(Ps... /*unused*/) const {}
    constexpr void TroupeNoexceptMark(Ps... /*unused*/) noexcept {}
    constexpr void TroupeConstNoexceptMark(Ps... /*unused*/) const noexcept {}
};

struct VirtualSample {
    virtual void Function() {}
};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

template <auto A, auto B>
concept ComparesAsConstant = requires { typename std::bool_constant<A == B>; };

/// Whether a pointer to a virtual function equals another is unspecified, and so is no constant. With its sanitizers
/// on, g++ may refuse that for a plain function too, but then it also refuses to compare that one with null.
template <auto Member, class Marks>
inline constexpr bool ComparesAsVirtual =
    ComparesAsConstant<Member, nullptr> && !ComparesAsConstant<Member, &Marks::TroupeMark> &&
    !ComparesAsConstant<Member, &Marks::TroupeConstMark> && !ComparesAsConstant<Member, &Marks::TroupeNoexceptMark> &&
    !ComparesAsConstant<Member, &Marks::TroupeConstNoexceptMark>;

/// False if it is certain that a member function of C is not virtual. Not every compiler can tell.
template <auto Member, class C, class Function = Signature<decltype(Member)>>
inline constexpr bool MayBeVirtual =
    std::is_polymorphic_v<C> &&
    (ComparesAsVirtual<Member, Yardstick<C, typename Function::Parameters>> ||
     !ComparesAsVirtual<&VirtualSample::Function, Yardstick<std::conditional_t<true, VirtualSample, C>, TypeList<>>>);

/// A class's direct and indirect bases, where the compiler tells them.
template <class S>
struct ListedBases {
#if defined(__GNUC__) && !defined(__clang__) && !defined(__EDG__)
    using Type = TypeList<__bases(S)...>;
#else
    using Type = void;
#endif
};

} // namespace detail

/// Looks for a way to a hook that a script does not show: through a derived class if the hook is protected, or else
/// through a base's virtual function. A `Name` is a class like `Access::Hook`.
template <class S>
struct Access::Search {
private:
    template <class... Ts>
    using List = detail::TypeList<Ts...>;

    /// The hook as C has it, or null.
    template <class Name, class C>
    static constexpr auto Reach() noexcept {
        if constexpr (requires { Name::template In<C>(); }) {
            return Name::template In<C>();
        } else if constexpr (requires {
                                 requires(!std::is_final_v<C> && Probe::IsFriendOf<C>());
                                 Name::template In<detail::Opened<C>>();
                             }) {
            return Name::template In<detail::Opened<C>>();
        } else {
            return nullptr;
        }
    }

    template <class Name, class C>
    static constexpr bool Reaches = std::is_member_function_pointer_v<decltype(Reach<Name, C>())>;

    template <class Name, class C>
    using Declarer = typename detail::DeclarerOf<decltype(Reach<Name, C>())>::Type;

    /// The class that C gives as its `HookBase`, or one that is no base of it.
    template <class C>
    static auto GivenBase(int) -> std::enable_if_t<std::is_base_of_v<typename C::HookBase, C>, typename C::HookBase*>;
    template <class C>
    static detail::HookNames* GivenBase(...);

    template <class C>
    using HookBaseOf = std::remove_pointer_t<decltype(GivenBase<C>(0))>;

    /// Adds to `Known` the classes that are still to be looked at, and each base that those give away: the type of a
    /// pointer to an inherited hook has the class that declares it.
    template <class... Hooks, class... Known, class C, class... Rest>
    static constexpr auto Reveal(List<Hooks...> hooks, List<Known...> known, List<C, Rest...>) noexcept {
        if constexpr (!std::is_base_of_v<C, S> || (std::is_same_v<C, Known> || ...)) {
            return Reveal(hooks, known, List<Rest...>{});
        } else {
            return Reveal(hooks, List<Known..., C>{}, List<Rest..., HookBaseOf<C>, Declarer<Hooks, C>...>{});
        }
    }

    template <class Hooks, class Known>
    static constexpr Known Reveal(Hooks, Known known, List<>) noexcept {
        return known;
    }

    template <class... Bs>
    static constexpr List<Bs...> WithoutScript(List<S, Bs...>) noexcept {
        return {};
    }

    template <class B, class Name, class... Bs>
    static constexpr bool IsNearest =
        ((!Reaches<Name, Bs> || std::is_base_of_v<Declarer<Name, Bs>, Declarer<Name, B>>) && ...);

    /// Whether some hook or option of C's is in reach only because a class befriends `Access`.
    template <class C>
    static constexpr bool ConfidesNames = Probe::CountNames<C>() != detail::CountPublicNames<C>();

    /// A final script may override a function of some other library's that only has a hook's name.
    template <class B>
    static constexpr bool IsForHooks = !std::is_final_v<S> || std::is_base_of_v<ScriptableEntity, B> ||
                                       ConfidesNames<B> || std::is_same_v<B, HookBaseOf<S>>;

    /// The virtual function that the script's hidden one overrides, or null.
    template <class Name, class B, class... Rest, class... Bs>
    static constexpr auto Overridden(List<B, Rest...>, List<Bs...> all) noexcept {
        if constexpr (requires {
                          requires Reaches<Name, B> && IsForHooks<B> && IsNearest<B, Name, Bs...>;
                          requires std::is_convertible_v<S*, Declarer<Name, B>*>;
                          requires detail::MayBeVirtual<Reach<Name, B>(), Declarer<Name, B>>;
                      }) {
            return Reach<Name, B>();
        } else {
            return Overridden<Name>(List<Rest...>{}, all);
        }
    }

    template <class Name, class All>
    static constexpr std::nullptr_t Overridden(List<>, All) noexcept {
        return nullptr;
    }

    template <class... Bs>
    static constexpr bool AnyIsFriend(List<Bs...>) noexcept {
        return (Probe::IsFriendOf<Bs>() || ...);
    }

public:
    static constexpr bool KnowsAllBases = !std::is_void_v<typename detail::ListedBases<S>::Type>;

    /// The script's bases, as far as they can be known.
    static constexpr auto Bases() noexcept {
        if constexpr (KnowsAllBases) {
            return typename detail::ListedBases<S>::Type{};
        } else {
            return WithoutScript(Reveal(Probe::AllHooks{}, List<>{}, List<S>{}));
        }
    }

    template <class Name>
    static constexpr auto Find() noexcept {
        if constexpr (Reaches<Name, S>) {
            return Reach<Name, S>();
        } else {
            return Overridden<Name>(Bases(), Bases());
        }
    }

    template <class Name>
    static constexpr bool Finds = !std::is_null_pointer_v<decltype(Find<Name>())>;

    /// Whether the function that was found is hidden by a member of the script's, whose signature cannot be known.
    template <class Name>
    static constexpr bool FindsOnlyInBase() noexcept {
        using Found = typename detail::DeclarerOf<decltype(Find<Name>())>::Type;
        return !Reaches<Name, S> && requires { Name::template In<Found>(); };
    }

    /// Whether the script may override all the hooks of a base that befriends `Access`, and so leave no trace of it.
    static constexpr bool MayHideItsBase() noexcept {
        if constexpr (KnowsAllBases || !std::is_final_v<S> || !std::is_polymorphic_v<S>) {
            return false;
        } else {
            return Probe::IsFriendOf<S>() && !AnyIsFriend(Bases()) && !std::is_base_of_v<HookBaseOf<S>, S> &&
                   !ConfidesNames<S>;
        }
    }
};

} // namespace troupe
