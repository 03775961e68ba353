#pragma once

#include "../core/config.hpp"
#include "../core/misuse.hpp"
#include "../events/listener_traits.hpp"
#include "entity.hpp"
#include "scene_state.hpp"
#include "script_type.hpp"

#include <utility>

namespace troupe {

/// The base of every script. It has no virtual function: hooks are found at compile time.
/// Its members work from the moment `AddScript` returns; using them in a constructor is misuse.
class ScriptableEntity {
public:
    [[nodiscard]] Entity GetEntity() const {
        detail::SceneState& state = State("GetEntity");
        return detail::HandleMaker<Entity>::Make(&state, state.GetWorld().entities.IdAt(link_.Index()));
    }

    [[nodiscard]] Scene& GetScene() const { return State("GetScene").scene; }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& GetComponent() const {
        T* const found = Find<T>("GetComponent");
        if (TROUPE_DETAIL_RARELY(found == nullptr)) {
            ReportMissing(detail::typeInfoOf<std::remove_const_t<T>>);
        }
        return *found;
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGetComponent() const {
        return Find<T>("TryGetComponent");
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasComponent() const {
        return Find<T>("HasComponent") != nullptr;
    }

    template <class T>
    [[nodiscard]] T& GetResource() const {
        return StateFor<T>("GetResource").registry.template GetResource<T>();
    }

    // These subscriptions end with the script, and are silent while it is disabled.

    template <class E, detail::ListenerOf<E> Listener>
    void Subscribe(Listener listener) const {
        if (detail::SceneState& state = StateFor<E>("Subscribe"); MayListen(state)) {
            state.scripts.Keep(link_, state.events.Subscribe<E>(Guard<E>(state, std::move(listener))));
        }
    }

    /// Only the events addressed to `id`.
    template <class E, detail::ListenerOf<E> Listener>
    void Subscribe(EntityId id, Listener listener) const {
        if (detail::SceneState& state = StateFor<E>("Subscribe"); MayListen(state)) {
            state.scripts.Keep(link_, state.events.Subscribe<E>(id, Guard<E>(state, std::move(listener))));
        }
    }

    /// `Subscribe<&Player::OnWave>(*this)`
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Subscribe(Object& object) const {
        Subscribe<detail::EventOf<Member>>(detail::MemberListener<Member, Object>{&object});
    }

    /// `Subscribe<&Player::OnHit>(GetEntity(), *this)`
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Subscribe(EntityId id, Object& object) const {
        Subscribe<detail::EventOf<Member>>(id, detail::MemberListener<Member, Object>{&object});
    }

protected:
    /// Not for scripts to use: `Access` names it to learn whether it is a script's friend.
    void TroupeFriendTest() const noexcept {}

private:
    template <class S>
    friend struct detail::ScriptTraits;

    [[noreturn]] TROUPE_DETAIL_COLD static void ReportUnattached(const char* operation, const detail::TypeInfo* type) {
        detail::Misuse({detail::Spell(operation, type), ": this script is not on an entity: its constructor is still ",
                        "running, or it was not made by AddScript. Do this in OnCreate."});
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE detail::SceneState& State(const char* operation,
                                                                 const detail::TypeInfo* type = nullptr) const {
        if (TROUPE_DETAIL_RARELY(!link_.IsAttached())) {
            ReportUnattached(operation, type);
        }
        return *static_cast<detail::SceneState*>(link_.Host());
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE detail::SceneState& StateFor(const char* operation) const {
        return State(operation, &detail::typeInfoOf<std::remove_cvref_t<T>>);
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* Find(const char* operation) const {
        std::remove_const_t<T>* found = nullptr;
        // The script's index needs no generation: it is not reused while the script is in memory.
        return detail::ScriptLoop::Find(link_, found)
                   ? found
                   : StateFor<T>(operation).GetWorld().template TryGet<T>(link_.Index());
    }

    [[noreturn]] TROUPE_DETAIL_COLD void ReportMissing(const detail::TypeInfo& type) const {
        State("GetComponent").GetWorld().ReportMissing("GetComponent", type, GetEntity().GetId());
    }

    /// A script that has been removed may still be finishing a hook, but nothing would end what it subscribed to.
    [[nodiscard]] bool MayListen(const detail::SceneState& state) const noexcept {
        return !link_.Is(detail::ScriptLink::Removed) && state.GetWorld().entities.IsAlive(link_.Index());
    }

    template <class E, class Listener>
    struct Guarded {
        Propagation operator()(EntityId target, const E& event) {
            if (state->GetWorld().entities.Is(index, detail::EntityTable::Disabled)) {
                return Propagation::Continue;
            }
            const detail::ScriptLifecycle::InHook inHook(state->scripts);
            return detail::Notify(listener, target, event) ? Propagation::Stop : Propagation::Continue;
        }

        detail::SceneState* state;
        std::uint32_t index;
        Listener listener;
    };

    template <class E, class Listener>
    Guarded<E, Listener> Guard(detail::SceneState& state, Listener listener) const {
        return {&state, link_.Index(), std::move(listener)};
    }

    mutable detail::ScriptLink link_;
};

} // namespace troupe
