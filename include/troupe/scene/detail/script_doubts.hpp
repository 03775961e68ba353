#pragma once

#include "../../core/detail/report.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/detail/type_info.hpp"
#include "../access.hpp"
#include "hook_parameters.hpp"
#include "hook_search.hpp"
#include "script_probe.hpp"

#include <string>
#include <type_traits>

namespace troupe::detail {

/// Whether `ScriptDoubts` can have anything to say. It is quick to compile, and false for the usual script.
template <class S>
inline constexpr bool MayRaiseDoubts = !HasNoLookalike<S> || std::is_polymorphic_v<S>;

/// True if it is certain that a call of this virtual function on the object runs the function itself. Only g++ can
/// tell, and only while it does not merge equal functions. clang warns of a hidden virtual function by itself.
template <auto Member, class C>
bool IsNotOverridden([[maybe_unused]] C& object) noexcept {
#if defined(__GNUC__) && !defined(__clang__) && !defined(__EDG__) && !defined(__OPTIMIZE__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wpmf-conversions"
    if constexpr (!std::is_abstract_v<C>) {
        auto member = Member;
        return reinterpret_cast<void*>(object.*member) == reinterpret_cast<void*>(Member);
    }
#pragma GCC diagnostic pop
#endif
    return false;
}

/// Finds what looks like a hook that will never run, but may be meant so. That gets a warning, and not an error.
template <class S>
struct ScriptDoubts {
    static void WarnOnce([[maybe_unused]] S& script) {
        if constexpr (Any(Probe::Lookalikes{}, Probe::AllHooks{})) {
            [[maybe_unused]] static const bool warned = WarnOfAll(script, Probe::Lookalikes{}, Probe::AllHooks{});
        }
    }

private:
    using Probe = Access::Probe;
    using Search = Access::Search<S>;

    static constexpr bool Updates =
        Probe::HasAny<S, Probe::OnFixedUpdateHook, Probe::OnUpdateHook, Probe::OnLateUpdateHook>;

    /// Whether the script has a method with another engine's name for a hook, and no hook that is likely to call it.
    template <class Lookalike, class Meant = typename Lookalike::Meant>
    static constexpr bool IsMistaken() noexcept {
        using Address = decltype(Lookalike::template In<S>(0));
        constexpr bool starts = std::is_same_v<Meant, Probe::OnCreateHook> || std::is_same_v<Meant, Probe::OnStartHook>;
        if constexpr (starts ? Probe::HasAny<S, Probe::OnCreateHook, Probe::OnStartHook>
                             : Probe::HasAny<S, Meant> || (std::is_same_v<Meant, Probe::OnUpdateHook> && Updates)) {
            return false;
        } else if constexpr (Signature<Address>::Known) {
            using Parameters = typename Signature<Address>::Parameters;
            return Parameters::Size == 0 || (!starts && !std::is_void_v<typename HookParameters<Parameters>::Time>);
        } else {
            // A private member cannot be examined, and one in lower case is more likely to be data.
            return std::is_same_v<Address, Probe::Missing> && Lookalike::template IsHiddenIn<S> && !Updates &&
                   Lookalike::Name[0] <= 'Z';
        }
    }

    /// Whether a base has a member of the hook's name that cannot be called. Only a final script compiles with one.
    template <class Hook, class... Bases>
    static constexpr bool IsOutOfReach(TypeList<Bases...>) noexcept {
        return !Probe::HasAny<S, Hook> && (Hook::template IsNamedIn<Bases> || ...);
    }

    template <class Hook>
    static constexpr bool IsOutOfReach() noexcept {
        if constexpr (std::is_final_v<S>) {
            return IsOutOfReach<Hook>(Search::Bases());
        } else {
            return false;
        }
    }

    template <class Hook>
    static constexpr bool IsIndirect = std::is_same_v<Probe::WayTo<Hook, S>, Probe::Indirect<Hook>>;

    /// Whether what was taken for an override has some other signature, so that the base's hook runs in its place.
    template <class Hook>
    static bool OnlyHides([[maybe_unused]] S& script) noexcept {
        if constexpr (IsIndirect<Hook>) {
            if constexpr (Search::template FindsOnlyInBase<Hook>()) {
                using Base = typename DeclarerOf<decltype(Search::template Find<Hook>())>::Type;
                return IsNotOverridden<Search::template Find<Hook>(), Base>(script);
            }
        }
        return false;
    }

    /// A script that shows hooks and lists interfaces has those to explain its virtual functions.
    template <class... Hooks>
    static constexpr bool MayHideOverrides() noexcept {
        return Search::MayHideItsBase() &&
               (!Probe::HasAny<S, Hooks...> || std::is_same_v<decltype(Probe::InterfacesOf<S>()), Probe::Missing>);
    }

    template <class... Lookalikes, class... Hooks>
    static constexpr bool Any(TypeList<Lookalikes...>, TypeList<Hooks...>) noexcept {
        return (IsMistaken<Lookalikes>() || ...) || ((IsOutOfReach<Hooks>() || IsIndirect<Hooks>) || ...) ||
               MayHideOverrides<Hooks...>();
    }

    template <class... Lookalikes, class... Hooks>
    static bool WarnOfAll(S& object, TypeList<Lookalikes...>, TypeList<Hooks...>) {
        const std::string script = DisplayName(typeInfoOf<S>);
        ((IsMistaken<Lookalikes>() ? Warn({script, "::", Lookalikes::Name,
                                           " is not a hook, so troupe never calls it. To make it one, spell it ",
                                           Lookalikes::Meant::Name, ". If you call it yourself, give it another name."})
                                   : void()),
         ...);
        ((IsOutOfReach<Hooks>() || OnlyHides<Hooks>(object)
              ? Warn({script, "::", Hooks::Name,
                      " is out of troupe's reach, so troupe never calls it. Make it one public ",
                      "function, or add `friend troupe::Access;` to the class that declares it."})
              : void()),
         ...);
        if (MayHideOverrides<Hooks...>()) {
            Warn({script,
                  " is final, so this compiler cannot show troupe an override of a hook that is not public. Add ",
                  "`using HookBase = Base;` to the class Base that befriends troupe::Access, which may be this one."});
        }
        return true;
    }
};

} // namespace troupe::detail
