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
inline constexpr bool MayRaiseDoubts = !HasNoLookalike<S>;

/// Finds what looks like a hook that will never run, but may be meant so. That gets a warning, and not an error.
template <class S>
struct ScriptDoubts {
    static void WarnOnce() {
        if constexpr (Any(Probe::Lookalikes{}, Probe::AllHooks{})) {
            [[maybe_unused]] static const bool warned = WarnOfAll(Probe::Lookalikes{}, Probe::AllHooks{});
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
            return std::is_same_v<Address, Probe::Missing> && Lookalike::template IsHiddenIn<S> && !Updates;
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

    /// A script that shows hooks and lists interfaces has those to explain its virtual functions.
    template <class... Hooks>
    static constexpr bool MayHideOverrides() noexcept {
        return Search::MayHideItsBase() &&
               (!Probe::HasAny<S, Hooks...> || std::is_same_v<decltype(Probe::InterfacesOf<S>()), Probe::Missing>);
    }

    template <class... Lookalikes, class... Hooks>
    static constexpr bool Any(TypeList<Lookalikes...>, TypeList<Hooks...>) noexcept {
        return (IsMistaken<Lookalikes>() || ...) || (IsOutOfReach<Hooks>() || ...) || MayHideOverrides<Hooks...>();
    }

    template <class... Lookalikes, class... Hooks>
    static bool WarnOfAll(TypeList<Lookalikes...>, TypeList<Hooks...>) {
        const std::string script = DisplayName(typeInfoOf<S>);
        ((IsMistaken<Lookalikes>() ? Warn({script, "::", Lookalikes::Name,
                                           " is not a hook, so troupe never calls it. To make it one, spell it ",
                                           Lookalikes::Meant::Name, ". If you call it yourself, give it another name."})
                                   : void()),
         ...);
        ((IsOutOfReach<Hooks>() ? Warn({script, "::", Hooks::Name,
                                        " is never called, because troupe cannot reach it. Make it one public ",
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
