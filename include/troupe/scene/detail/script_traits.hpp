#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/timestep.hpp"
#include "../../ecs/detail/loop.hpp"
#include "../interfaces.hpp"
#include "script_class.hpp"
#include "script_loop.hpp"
#include "script_probe.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Splits an update hook's parameters into the optional timestep and the components.
template <class List>
struct HookParameters {
    static constexpr bool TakesTime = false;
    using Components = List;
};

template <class First, class... Rest>
    requires std::is_same_v<First, Timestep> || std::is_same_v<First, const Timestep&> ||
             std::is_same_v<First, float> || std::is_same_v<First, const float&>
struct HookParameters<TypeList<First, Rest...>> {
    static constexpr bool TakesTime = true;
    using Components = TypeList<Rest...>;
};

/// Says, once for each type, that a script was not updated for want of a required component.
void WarnOfSkippedScripts(ScriptType& type, const QuerySpec& spec);

inline constexpr std::size_t ExtensionSlots = 8;

/// Spelt so that Entity is looked into only once it is complete.
template <class S, std::size_t Slot>
using ExtensionOf = typename std::conditional_t<true, Entity, S>::template ScriptExtension<S, Slot>;

template <class S, std::size_t Slot>
inline constexpr bool IsExtended = !requires { typename ExtensionOf<S, Slot>::Unspecialised; };

/// Checks a script class, and builds its table of hooks.
template <class S>
struct ScriptTraits {
    using Probe = Access::Probe;

    static constexpr ScriptClass Describe() noexcept {
        constexpr ScriptClass described{
            &LinkAt,
            Create(std::make_index_sequence<ExtensionSlots>{}),
            Plain<Probe::OnStartHook>(),
            Plain<Probe::OnEnableHook>(),
            Plain<Probe::OnDisableHook>(),
            Plain<Probe::OnDestroyHook>(),
            {Update<Probe::OnFixedUpdateHook>(), Update<Probe::OnUpdateHook>(), Update<Probe::OnLateUpdateHook>()},
            Casts(Probe::InterfacesOf<S>()),
            Probe::OrderOf<S>(),
            Probe::RunsWhenPaused<S>()};
        static_assert(
            !std::is_final_v<S> || Probe::IsFriendOf<S>() || described.interfaces.count != 0 ||
                IsExtendedInAny(std::make_index_sequence<ExtensionSlots>{}) ||
                HasAny<Probe::OnCreateHook, Probe::OnStartHook, Probe::OnEnableHook, Probe::OnDisableHook,
                       Probe::OnDestroyHook, Probe::OnFixedUpdateHook, Probe::OnUpdateHook, Probe::OnLateUpdateHook>,
            "troupe: this final script shows no hook, and private ones cannot be called. Make them public, or "
            "add `friend troupe::Access;` to the class.");
        return described;
    }

    TROUPE_DETAIL_INLINE static ScriptLink& LinkOf(S& script) noexcept {
        // Spelt so that the base is looked into only once S, and so the base, is complete.
        return static_cast<const std::conditional_t<true, ScriptableEntity, S>&>(script).troupeLink_;
    }

private:
    static ScriptLink& LinkAt(void* script) noexcept { return LinkOf(*static_cast<S*>(script)); }

    template <class Hook>
    static void CallAt(void* script) {
        Probe::Call(Hook{}, *static_cast<S*>(script));
    }

    template <class... Hooks>
    static constexpr bool HasAny = (Hooks::template Present<S> || ...);

    template <std::size_t... Slots>
    static constexpr bool IsExtendedInAny(std::index_sequence<Slots...>) noexcept {
        return (IsExtended<S, Slots> || ...);
    }

    /// The script's own OnCreate, after those of any extensions.
    template <std::size_t... Slots>
    static constexpr ScriptClass::Hook Create(std::index_sequence<Slots...>) noexcept {
        if constexpr ((IsExtended<S, Slots> || ...)) {
            return [](void* script) {
                (Extend<Slots>(*static_cast<S*>(script)), ...);
                if constexpr (Probe::OnCreateHook::Present<S>) {
                    if (!LinkOf(*static_cast<S*>(script)).Is(ScriptLink::Removed)) {
                        Plain<Probe::OnCreateHook>()(script);
                    }
                }
            };
        } else {
            return Plain<Probe::OnCreateHook>();
        }
    }

    template <std::size_t Slot>
    static void Extend([[maybe_unused]] S& script) {
        if constexpr (IsExtended<S, Slot>) {
            if (!LinkOf(script).Is(ScriptLink::Removed)) {
                ExtensionOf<S, Slot>::OnCreate(script);
            }
        }
    }

    template <class Hook>
    static constexpr ScriptClass::Hook Plain() noexcept {
        if constexpr (Hook::template Present<S>) {
            using Found = typename Hook::template Signature<S>;
            constexpr bool fits = std::is_void_v<typename Found::Return> && Found::Parameters::Size == 0;
            static_assert(fits, "troupe: OnCreate, OnStart, OnEnable, OnDisable and OnDestroy take no parameters and "
                                "return void. Use GetComponent in the body.");
            if constexpr (fits) {
                return &CallAt<Hook>;
            }
        }
        return nullptr;
    }

    template <class Hook>
    static constexpr ScriptClass::UpdateLoop Update() noexcept {
        if constexpr (Hook::template Present<S>) {
            using Found = typename Hook::template Signature<S>;
            using Parameters = HookParameters<typename Found::Parameters>;
            static_assert(std::is_void_v<typename Found::Return>, "troupe: an update hook returns void.");
            return LoopFor<Hook, Parameters::TakesTime>(typename Parameters::Components{});
        } else {
            return nullptr;
        }
    }

    template <class Hook, bool TakesTime, class... Ps>
    static constexpr ScriptClass::UpdateLoop LoopFor(TypeList<Ps...>) noexcept {
        static_assert((IsQueryParameter<Ps> && ...),
                      "troupe: an update hook takes an optional Timestep or float, then components as T&, const T&, "
                      "T* or const T*. For the entity, use GetEntity.");
        if constexpr ((IsQueryParameter<Ps> && ...)) {
            return &UpdateAll<Hook, TakesTime, Ps...>;
        } else {
            return nullptr;
        }
    }

    template <class Hook, bool TakesTime, class... Ps>
    struct Body {
        TROUPE_DETAIL_INLINE void operator()(std::size_t element, S& script, Ps... components) const {
            loop.BeginScript(LinkOf(script), element);
            if constexpr (TakesTime) {
                Probe::Call(Hook{}, script, Timestep(dt), components...);
            } else {
                Probe::Call(Hook{}, script, components...);
            }
        }

        ScriptLoop& loop;
        Timestep dt;
    };

    template <class Hook, bool TakesTime, class... Ps>
    static void UpdateAll(World& world, [[maybe_unused]] ScriptType& type, ScriptLoop& loop, Timestep dt) {
        using Spec = SpecFor<Owner::Disabled | Owner::Dormant, Leader::FirstTerm, 1 + sizeof...(Ps), KeyOf<S>,
                             KeyOf<std::remove_reference_t<Ps>>...>;
        CursorRoom<Spec::TermCount + ScriptLoop::MaxLearnt> room;
        Cursor cursor(world, loop.Prepare(world, Spec::Spec), room.terms, room.rows);
        // Undone before the cursor lets destructors run.
        const Override<ScriptLoop*> current(ScriptLoop::current, nullptr);
        const Body<Hook, TakesTime, Ps...> body{loop, dt};
        for (std::uint32_t done = 0; TROUPE_DETAIL_OFTEN_NOT(cursor.Next(done));) {
            loop.BeginBatch(cursor);
            done = Loop<TypeList<S, std::remove_reference_t<Ps>...>>::template RunBatch<std::size_t, Leader::FirstTerm>(
                cursor, body);
        }
#ifndef NDEBUG
        if (cursor.SawIncomplete()) {
            WarnOfSkippedScripts(type, Spec::Spec);
        }
#endif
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
