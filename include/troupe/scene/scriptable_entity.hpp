#pragma once

#include "../core/config.hpp"
#include "../events/listener_traits.hpp"
#include "detail/script_context.hpp"
#include "detail/script_type.hpp"
#include "entity.hpp"

#include <type_traits>
#include <utility>

namespace troupe {

/// The base of every script. It has no virtual function: hooks are found at compile time.
/// Its members work from the moment `AddScript` returns; using them in a constructor is misuse.
class ScriptableEntity {
public:
    [[nodiscard]] Entity GetEntity() const {
        detail::SceneState& state = detail::SceneOf(troupeLink_, "GetEntity");
        return detail::HandleMaker<Entity>::Make(&state, state.GetWorld().entities.IdAt(troupeLink_.Index()));
    }

    [[nodiscard]] Scene& GetScene() const { return detail::SceneOf(troupeLink_, "GetScene").scene; }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& GetComponent() const {
        return detail::GetFor<std::remove_const_t<T>>(troupeLink_);
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGetComponent() const {
        return detail::TryGetFor<std::remove_const_t<T>>(troupeLink_, "TryGetComponent");
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasComponent() const {
        return detail::TryGetFor<std::remove_const_t<T>>(troupeLink_, "HasComponent") != nullptr;
    }

    template <class T>
    [[nodiscard]] T& GetResource() const {
        return detail::SceneOf(troupeLink_, "GetResource", &detail::typeInfoOf<T>).registry.template GetResource<T>();
    }

    // These subscriptions end with the script, and are silent while it is disabled.

    template <class E, detail::ListenerOf<E> Listener>
    void Subscribe(Listener listener) const {
        detail::SubscribeFor<E>(troupeLink_, std::move(listener));
    }

    /// Only the events addressed to `id`.
    template <class E, detail::ListenerOf<E> Listener>
    void Subscribe(EntityId id, Listener listener) const {
        detail::SubscribeFor<E>(troupeLink_, std::move(listener), id);
    }

    /// `Subscribe<&Player::OnWave>(*this)`
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Subscribe(Object& object) const {
        Subscribe<detail::EventOf<Member>>(detail::MemberListener<Member, Object>{detail::AddressOf(object)});
    }

    /// `Subscribe<&Player::OnHit>(GetEntity(), *this)`
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Subscribe(EntityId id, Object& object) const {
        Subscribe<detail::EventOf<Member>>(id, detail::MemberListener<Member, Object>{detail::AddressOf(object)});
    }

protected:
    /// Not for scripts to use: `Access` names it to learn whether it is a script's friend.
    void TroupeFriendTest() const noexcept {}

private:
    template <class S>
    friend struct detail::ScriptTraits;

    mutable detail::ScriptLink troupeLink_; // every name here is in each script's scope
};

} // namespace troupe
