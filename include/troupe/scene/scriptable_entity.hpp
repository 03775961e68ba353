#pragma once

/// @file
/// `ScriptableEntity`, the base of every script, with the hooks and options that a script may have. Include
/// <troupe/scene.hpp>.

#include "../core/config.hpp"
#include "../core/detail/address_of.hpp"
#include "../events/detail/listener_traits.hpp"
#include "access.hpp"
#include "detail/script_context.hpp"
#include "detail/script_link.hpp"
#include "entity.hpp"
#include "interfaces.hpp"

#include <tuple>
#include <type_traits>

namespace troupe {

/// The base of every script. Derive from it publicly, write the hooks that you need, and give the script to an entity
/// with `Entity::AddScript`. There is nothing to override or register: hooks are found by name, at compile time.
///
/// ```cpp
/// struct Player : ScriptableEntity {
///     explicit Player(float startSpeed) : speed(startSpeed) {}
///
///     void OnCreate() { Subscribe<&Player::OnHit>(GetEntity(), *this); }
///     void OnUpdate(Timestep dt, Position& p, const Shield* shield) { p.x += shield ? 0 : speed * dt; }
///     void OnHit(const Hit& hit) { GetEntity().Destroy(); }
///
///     float speed;
/// };
///
/// entity.AddScript<Player>(5.0F);
/// ```
///
/// The members below work from the moment that `AddScript` returns. Using one in a constructor is misuse, and so is
/// using one on an object that is not on an entity, such as a copy: do such work in `OnCreate`. A script never moves,
/// so `this` may be captured. It may change or destroy anything from any hook, itself included, and stays in memory
/// until the outermost loop, hook or listener has returned.
///
/// ### Hooks
///
/// Every hook is optional, and returns `void`. It may be inherited, `const`, `noexcept` or virtual.
///
/// | hook | when it runs |
/// |---|---|
/// | `OnCreate()` | once the scene runs and the entity is enabled, as a phase begins; never inside `AddScript` |
/// | `OnStart()` | after every waiting `OnCreate` has run, and before the script's first update |
/// | `OnFixedUpdate(...)` | in each fixed tick: zero or more times a frame |
/// | `OnUpdate(...)` | in each frame |
/// | `OnLateUpdate(...)` | in each frame, after every `OnUpdate` |
/// | `OnEnable()` | when a started script's entity becomes enabled; not when the script starts |
/// | `OnDisable()` | when a started script's entity becomes disabled; not when the script ends |
/// | `OnDestroy()` | when the script is removed, its entity is destroyed, or the scene is cleared, stopped or ends |
///
/// `OnDestroy` is skipped if the script ends before the time for `OnCreate` came, whether or not it has that hook. It
/// must not throw. The entity still has its components then. After `Scene::Stop` and `Scene::Start`, the same object
/// gets `OnCreate` and `OnStart` again. While its entity is disabled, a script gets no events, and no hook but
/// `OnDestroy`.
///
/// ### Parameters
///
/// Only the three update hooks take parameters, and each may take none. The first may be the phase's length in seconds,
/// as a `Timestep`, a `float`, a `double`, or by value as a time class of your own: see `Timestep::ConvertsTo`. Any
/// others are components of the script's own entity, in any order:
///
/// | parameter | meaning |
/// |---|---|
/// | `T&`, `const T&` | required: the hook is skipped while the entity has no `T` |
/// | `T*`, `const T*` | optional: null while the entity has no `T` |
///
/// A build without `NDEBUG` prints a warning the first time that a script of each type is skipped. It names the
/// missing component.
///
/// ### The order of a frame
///
/// `Scene::Update` runs `Phase::FixedUpdate` once for each tick that is due, then `Phase::Update`, and then
/// `Phase::LateUpdate`. Each phase goes through these steps:
///
/// 1. The waiting scripts get `OnCreate`, and so do any that those add. Then they all get `OnStart`.
/// 2. Script types and systems take turns, lowest `Order` first. In a type's turn, each of its scripts gets the phase's
///    hook. Types of equal order run in the order in which they were first added to the scene, and before the systems
///    of that order. A script or system that is added now waits for the next phase.
/// 3. The scene's queued events are dispatched.
/// 4. After `LateUpdate` only, the entities that were given to `Entity::DestroyLater` are destroyed.
/// 5. Any `Scene::Clear`, `Scene::Stop` and `Scene::Start` that were called during the phase take effect.
///
/// `OnCreate` and `OnStart` also go type by type, in the order of step 2. The order of the scripts within one type is
/// the same on every run, but is otherwise unspecified: see `RunInSortedOrder`.
///
/// ### Options
///
/// A script may declare any of these as public members.
///
/// | declaration | meaning |
/// |---|---|
/// | `static constexpr int Order = -1;` | its place among types and systems, lowest first; 0 by default |
/// | `static constexpr bool RunWhenPaused = true;` | `OnUpdate` and `OnLateUpdate` run while the scene is paused |
/// | `static constexpr bool RunInSortedOrder = true;` | update hooks follow the sorted component that they require |
/// | `static constexpr bool RunInParallel = true;` | update hooks run on the threads of `Scene::SetExecutor` |
/// | `using Implements = Interfaces<IDamageable>;` | `Entity::TryGetInterface` finds the script by those bases |
/// | `friend troupe::Access;` | hooks and options may be private: see `Access` |
/// | `using HookBase = Behaviour;` | in a base with virtual hooks, names it for compilers that cannot find it |
///
/// A script that runs while the scene is paused gets the `dt` that it would get otherwise, after the time scale.
///
/// The update hooks of a parallel script obey the rules of `View::ParallelEach`, with or without an executor. They may
/// take a `CommandBuffer&` among their components, and may call `Entity::DestroyLater` and `EventChannel::Enqueue`. All
/// three take effect when the type's turn ends, in the order of its scripts.
///
/// To give scripts hooks of your own, overload `void TroupeExtendScript(Key, S& script)` in namespace `troupe`, where
/// `Key` is a class of yours that no other overload takes. Each that fits runs just before the script's `OnCreate`. See
/// also `Access::FindHook` and `Entity::ScriptExtension`.
///
/// ### Mistakes
///
/// A hook that would never be called is a compile error, which says what to write. That covers one that is out of
/// reach, overloaded or a template, or has the wrong signature; and a near miss such as `onUpdate`, `on_update`,
/// `Update(Timestep)` or `Awake()`. `Start()`, `Update()` and `Update(float)` compile, and are never called. They get a
/// warning if the script has no hook that is likely to call them.
///
/// A `final` class is checked less: a private or overloaded hook of its own that overrides none may go uncalled, if it
/// has another hook. Give it `friend troupe::Access;`, or leave `final` off, which costs no speed.
class ScriptableEntity {
public:
    /// Returns the entity that the script is on. It is dead if the script has just destroyed it.
    [[nodiscard]] Entity GetEntity() const {
        detail::SceneState& state = detail::SceneOf(troupeLink_, "GetEntity");
        return detail::HandleMaker<Entity>::Make(&state, state.GetWorld().entities.IdAt(troupeLink_.Index()));
    }

    /// Returns the scene that the script is in.
    [[nodiscard]] Scene& GetScene() const { return detail::SceneOf(troupeLink_, "GetScene").scene; }

    /// Returns the entity's `T`, which may be a component or another script. In an update hook this is nearly as fast
    /// as a parameter. Components move between frames, so do not keep the reference. Misuse if the entity has no `T`:
    /// see `TryGetComponent`.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& GetComponent() const {
        return detail::GetFor<std::remove_const_t<T>>(troupeLink_);
    }

    /// Returns a tuple of references to several: `auto [p, v] = GetComponent<Position, Velocity>()`.
    template <detail::Component A, detail::Component B, detail::Component... More>
    [[nodiscard]] std::tuple<A&, B&, More&...> GetComponent() const {
        return {GetComponent<A>(), GetComponent<B>(), GetComponent<More>()...};
    }

    /// Returns the entity's `T`, or null if it has none.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGetComponent() const {
        return detail::TryGetFor<std::remove_const_t<T>>(troupeLink_, "TryGetComponent");
    }

    /// Returns whether the entity has a component of each of these types.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasComponent() const {
        return ((detail::TryGetFor<std::remove_const_t<T>>(troupeLink_, "HasComponent") != nullptr) && ... &&
                HasComponent<More>());
    }

    /// Returns the `T` that the scene's registry holds as a resource. Misuse if it has none: see
    /// `Registry::EmplaceResource`.
    template <class T>
    [[nodiscard]] T& GetResource() const {
        return detail::SceneOf(troupeLink_, "GetResource", &detail::typeInfoOf<T>).registry.template GetResource<T>();
    }

    /// Calls `listener` for every `E` on the scene's channel, addressed or not. The listener takes a `const E&`, and
    /// may take the address, an `EntityId`, before that. It returns `void` or a `Propagation`.
    ///
    /// There is no handle to keep. The subscription is silent while the entity is disabled, and ends after the script's
    /// `OnDestroy`, on `Scene::Stop` too. So make it in `OnCreate` or `OnStart`. For one that you can cancel sooner,
    /// use `GetScene().GetEvents()`.
    template <class E, detail::ListenerOf<E> Listener>
    void Subscribe(Listener listener) const {
        detail::SubscribeFor<E>(troupeLink_, static_cast<Listener&&>(listener));
    }

    /// Calls `listener` only for each `E` that is addressed to `id`. The subscription ends with the script, or with
    /// that entity if it goes first. Misuse if `id` is null or dead.
    template <class E, detail::ListenerOf<E> Listener>
    void Subscribe(EntityId::Argument id, Listener listener) const {
        detail::SubscribeFor<E>(troupeLink_, static_cast<Listener&&>(listener), id);
    }

    /// Calls a member function of `object` for every event of the type that it takes, as in
    /// `Subscribe<&Player::OnWave>(*this)`. The subscription ends with the script, and `object` must last until then.
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Subscribe(Object& object) const {
        const EventChannel& events = detail::SceneOf(troupeLink_, "Subscribe").events;
        Subscribe<detail::EventOf<Member>>(events.Borrow<Member>(object, GetEntity()));
    }

    /// Calls a member function of `object` only for the events that are addressed to `id`, as in
    /// `Subscribe<&Player::OnHit>(GetEntity(), *this)`. Misuse if `id` is null or dead.
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Subscribe(EntityId::Argument id, Object& object) const {
        const EventChannel& events = detail::SceneOf(troupeLink_, "Subscribe").events;
        Subscribe<detail::EventOf<Member>>(id, events.Borrow<Member>(object, GetEntity()));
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
