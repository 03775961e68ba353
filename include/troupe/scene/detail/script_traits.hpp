#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/timestep.hpp"
#include "../../ecs/detail/loop.hpp"
#include "../interfaces.hpp"
#include "hook_parameters.hpp"
#include "hook_search.hpp"
#include "parallel_scripts.hpp"
#include "scene_state.hpp"
#include "script_class.hpp"
#include "script_extensions.hpp"
#include "script_loop.hpp"
#include "script_probe.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace troupe::detail {

/// Looks for a script that is not updated for want of a required component, and says so, once for each type.
/// `mayBeTime` is said of the hook's first parameter.
void WarnOfSkippedScripts(World& world, ScriptType& type, const QuerySpec& spec, bool mayBeTime);

/// Says, once for each type, that a hook is given the time in a class that is also a component.
void WarnOfComponentAsTime(World& world, ScriptType& type, const TypeInfo& time);

/// Checks a script class, and builds its table of hooks.
template <class S>
struct ScriptTraits {
    using Probe = Access::Probe;

    static constexpr ScriptClass Describe() noexcept {
        if constexpr (std::is_final_v<S>) {
            CheckFinal(Probe::AllHooks{});
        }
        if constexpr (Probe::RunsInSortedOrder<S>()) {
            static_assert(FollowsSort<Way<Probe::OnFixedUpdateHook>>() || FollowsSort<Way<Probe::OnUpdateHook>>() ||
                              FollowsSort<Way<Probe::OnLateUpdateHook>>(),
                          "troupe: RunInSortedOrder needs an update hook that takes, by reference, a component that "
                          "can be sorted.");
        }
        return {&LinkAt,
                Create(ExtensionsOf<S>{}),
                Plain(Way<Probe::OnStartHook>{}),
                Plain(Way<Probe::OnEnableHook>{}),
                Plain(Way<Probe::OnDisableHook>{}),
                Plain(Way<Probe::OnDestroyHook>{}),
                {Update(Way<Probe::OnFixedUpdateHook>{}), Update(Way<Probe::OnUpdateHook>{}),
                 Update(Way<Probe::OnLateUpdateHook>{})},
                Casts(Probe::InterfacesOf<S>()),
                Probe::OrderOf<S>(),
                Probe::RunsWhenPaused<S>(),
                Extend(ExtensionsOf<S>{}),
                machineClassOf<S>};
    }

    TROUPE_DETAIL_INLINE static ScriptLink& LinkOf(S& script) noexcept {
        // Spelt so that the base is looked into only once S, and so the base, is complete.
        return static_cast<const std::conditional_t<true, ScriptableEntity, S>&>(script).troupeLink_;
    }

    /// Calls `visit(info)` for each component that an update hook takes by reference.
    template <class Visit>
    static void ForEachNeed(Visit visit) {
        NeedsOf(Way<Probe::OnFixedUpdateHook>{}, visit);
        NeedsOf(Way<Probe::OnUpdateHook>{}, visit);
        NeedsOf(Way<Probe::OnLateUpdateHook>{}, visit);
    }

private:
    template <class Hook>
    using Way = Probe::WayTo<Hook, S>;

    static ScriptLink& LinkAt(void* script) noexcept { return LinkOf(*static_cast<S*>(script)); }

    template <class Hook>
    static void CallAt(void* script) {
        Probe::Call(Hook{}, *static_cast<S*>(script));
    }

    template <class... Hooks>
    static constexpr void CheckFinal(TypeList<Hooks...>) noexcept {
        if constexpr (!Probe::HasAny<S, Hooks...> && Casts(Probe::InterfacesOf<S>()).count == 0 &&
                      ExtensionsOf<S>::Size == 0) {
            static_assert(Probe::IsFriendOf<S>(),
                          "troupe: this final script shows no hook, and private ones cannot be called. Make them "
                          "public, or add `friend troupe::Access;` to the class.");
        }
    }

    template <class... Extensions>
    static void RunExtensions(void* address) {
        S& script = *static_cast<S*>(address);
        const ScriptLink& link = LinkOf(script);
        const Override<const ScriptLink*> extending(static_cast<SceneState*>(link.Host())->extending, &link);
        ((link.Is(ScriptLink::Removed) ? void() : (void)Extensions::OnCreate(script)), ...);
    }

    template <class... Extensions>
    static constexpr ScriptClass::Hook Extend(TypeList<Extensions...>) noexcept {
        if constexpr (sizeof...(Extensions) != 0) {
            return &RunExtensions<Extensions...>;
        } else {
            return nullptr;
        }
    }

    /// The script's own OnCreate, after those of any extensions.
    template <class... Extensions>
    static constexpr ScriptClass::Hook Create(TypeList<Extensions...>) noexcept {
        if constexpr (sizeof...(Extensions) != 0) {
            return [](void* address) {
                RunExtensions<Extensions...>(address);
                if constexpr (Probe::HasAny<S, Probe::OnCreateHook>) {
                    if (!LinkAt(address).Is(ScriptLink::Removed)) {
                        Plain(Way<Probe::OnCreateHook>{})(address);
                    }
                }
            };
        } else {
            return Plain(Way<Probe::OnCreateHook>{});
        }
    }

    static constexpr ScriptClass::Hook Plain(Probe::Missing) noexcept { return nullptr; }

    template <class Hook>
    static constexpr ScriptClass::Hook Plain(Hook) noexcept {
        using Found = typename Hook::template Signature<S>;
        constexpr bool fits = std::is_void_v<typename Found::Return> && Found::Parameters::Size == 0;
        static_assert(fits, "troupe: OnCreate, OnStart, OnEnable, OnDisable and OnDestroy take no parameters and "
                            "return void. Use GetComponent in the body.");
        if constexpr (fits) {
            return &CallAt<Hook>;
        } else {
            return nullptr;
        }
    }

    template <class Hook>
    using ParametersOf = HookParameters<typename Hook::template Signature<S>::Parameters>;

    template <class Hook, class Visit>
    static void NeedsOf(Hook, [[maybe_unused]] const Visit& visit) {
        if constexpr (!std::is_same_v<Hook, Probe::Missing>) {
            NeedsAmong(typename ParametersOf<Hook>::Components{}, visit);
        }
    }

    template <class... Ps, class Visit>
    static void NeedsAmong(TypeList<Ps...>, [[maybe_unused]] const Visit& visit) {
        ((std::is_reference_v<Ps> && !std::is_same_v<Ps, CommandBuffer&>
              ? visit(typeInfoOf<std::remove_cvref_t<std::remove_pointer_t<Ps>>>)
              : void()),
         ...);
    }

    static constexpr ScriptClass::UpdateLoop Update(Probe::Missing) noexcept { return nullptr; }

    template <class Hook>
    static constexpr ScriptClass::UpdateLoop Update(Hook) noexcept {
        static_assert(std::is_void_v<typename Hook::template Signature<S>::Return>,
                      "troupe: an update hook returns void.");
        return LoopFor<Hook, typename ParametersOf<Hook>::Time>(typename ParametersOf<Hook>::Components{});
    }

    template <class... Ps>
    static constexpr bool RequiresSortable(TypeList<Ps...>) noexcept {
        return ((std::is_reference_v<Ps> && !std::is_same_v<Ps, CommandBuffer&> && MaySort<std::remove_cvref_t<Ps>>) ||
                ...);
    }

    template <class Hook>
    static constexpr bool FollowsSort() noexcept {
        if constexpr (std::is_same_v<Hook, Probe::Missing> || !Probe::RunsInSortedOrder<S>()) {
            return false;
        } else {
            return RequiresSortable(typename ParametersOf<Hook>::Components{});
        }
    }

    template <class Hook, class Time, class... Ps>
    static constexpr ScriptClass::UpdateLoop LoopFor(TypeList<Ps...>) noexcept {
        static_assert((IsQueryParameter<Ps> && ...),
                      "troupe: an update hook takes an optional Timestep or float, then components as T&, const T&, "
                      "T* or const T*. For the entity, use GetEntity. For a time class of your own, specialise "
                      "Timestep::ConvertsTo. Only a scene's Each takes FromParent.");
        constexpr Leader how = FollowsSort<Hook>() ? Leader::BestTerm : Leader::FirstTerm;
        if constexpr (!(IsQueryParameter<Ps> && ...)) {
            return nullptr;
        } else if constexpr (Probe::RunsInParallel<S>()) {
            return &UpdateInParallel<Hook, how, Time, Ps...>;
        } else {
            if constexpr ((std::is_same_v<Ps, CommandBuffer&> || ...)) { // with no such option, it is a component
                static_assert(
                    !requires { requires std::is_same_v<decltype(S::RunInParallel), const bool>; },
                    "troupe: only a script whose RunInParallel is true is given a CommandBuffer. To run one "
                    "on a single thread, call Scene::RemoveExecutor.");
            }
            return &UpdateAll<Hook, how, Time, Ps...>;
        }
    }

    template <class Hook, Leader How, class Time, class... Ps>
    struct Body {
        TROUPE_DETAIL_INLINE void operator()([[maybe_unused]] std::size_t element, S& script, Ps... components) const {
            if constexpr (How != Leader::FirstTerm) {
                if (!LinkOf(script).Is(ScriptLink::Started)) {
                    return; // only the scripts' own pool says which are dormant
                }
            }
            if constexpr (!Probe::RunsInParallel<S>()) {
                loop.BeginScript(LinkOf(script), element);
            }
            if constexpr (std::is_void_v<Time>) {
                Probe::Call(Hook{}, script, components...);
            } else if constexpr (std::is_same_v<Time, Timestep>) {
                Probe::Call(Hook{}, script, Timestep(dt), components...);
            } else {
                auto time = TimeAs<std::remove_cvref_t<Time>>(dt);
                Probe::Call(Hook{}, script, static_cast<Time&&>(time), components...);
            }
        }

        ScriptLoop& loop;
        Timestep dt;
    };

    template <class Hook, Leader How, class Time, class... Ps>
    static void UpdateAll(World& world, [[maybe_unused]] ScriptType& type, ScriptLoop& loop, Timestep dt) {
        using Spec = SpecFor<Owner::Disabled | Owner::Dormant, How, 1 + sizeof...(Ps), KeyOf<S>,
                             KeyOf<std::remove_reference_t<Ps>>...>;
        CursorRoom<Spec::TermCount + ScriptLoop::MaxLearnt> room;
        Cursor cursor(world, loop.Prepare(world, Spec::Spec), room.terms, room.rows);
#ifndef NDEBUG
        constexpr bool mayBeTime = std::is_void_v<Time> && FirstMayBeTime<Ps...>;
        if constexpr (How != Leader::FirstTerm) { // the loop never meets a script that lacks the sorted type
            WarnOfSkippedScripts(world, type, Spec::Spec, mayBeTime);
        }
        if constexpr (IsGuessedTime<Time>) {
            WarnOfComponentAsTime(world, type, typeInfoOf<std::remove_cvref_t<Time>>);
        }
#endif
        // Undone before the cursor lets destructors run.
        const Override<ScriptLoop*> current(ScriptLoop::current, nullptr);
        const Body<Hook, How, Time, Ps...> body{loop, dt};
        for (std::uint32_t done = 0; TROUPE_DETAIL_OFTEN_NOT(cursor.Next(done));) {
            loop.BeginBatch(cursor);
            done = Loop<TypeList<S, std::remove_reference_t<Ps>...>>::template RunBatch<std::size_t, How>(cursor, body);
        }
#ifndef NDEBUG
        if (How == Leader::FirstTerm && cursor.SawIncomplete()) {
            WarnOfSkippedScripts(world, type, Spec::Spec, mayBeTime);
        }
#endif
    }

    template <class Hook, Leader How, class Time, class... Ps>
    static void UpdateInParallel(World& world, [[maybe_unused]] ScriptType& type, ScriptLoop& loop, Timestep dt) {
        using Parallel = ParallelHookFor<S, How, TypeList<>, Ps...>;
#ifndef NDEBUG
        WarnOfSkippedScripts(world, type, Parallel::Spec::Spec, std::is_void_v<Time> && FirstMayBeTime<Ps...>);
        if constexpr (IsGuessedTime<Time>) {
            WarnOfComponentAsTime(world, type, typeInfoOf<std::remove_cvref_t<Time>>);
        }
#endif
        Parallel::Run(world, Body<Hook, How, Time, Ps...>{loop, dt});
    }

    template <class I>
    static void* CastTo(void* script) noexcept {
        return static_cast<I*>(static_cast<S*>(script));
    }

    template <class... Is>
    static constexpr InterfaceCast CastTable[] = {{&typeInfoOf<Is>, &CastTo<Is>}...};

    static constexpr InterfaceCasts Casts(Probe::Missing) noexcept { return {}; }

    template <class... Is>
    static constexpr InterfaceCasts Casts(Interfaces<Is...>) noexcept {
        static_assert((std::is_convertible_v<S*, Is*> && ...),
                      "troupe: a script must derive publicly from each interface that it lists.");
        if constexpr (sizeof...(Is) != 0) {
            return {&CastTable<Is...>[0], sizeof...(Is)};
        } else {
            return {};
        }
    }
};

template <class S>
inline constexpr ScriptClass scriptClassOf = ScriptTraits<S>::Describe();

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "script_traits.ipp"
#endif
