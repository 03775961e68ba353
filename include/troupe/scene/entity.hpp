#pragma once

/// @file
/// `Entity`, the handle to one of a scene's entities. Include <troupe/scene.hpp>.

#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/fwd.hpp"
#include "../ecs/detail/operations.hpp"
#include "detail/link_port.hpp"
#include "detail/scene_state.hpp"
#include "detail/script_class.hpp"
#include "detail/script_insertion.hpp"

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace troupe {

/// A handle to an entity of a scene, through which you reach its components, scripts, name and relatives. It is an id
/// and a pointer: cheap to copy, and safe to keep for as long as the scene lives, even after the entity has gone.
///
/// ```cpp
/// Entity player = scene.CreateEntity("Player");
/// player.AddComponent<Position>(1, 2);
/// player.AddScript<Player>();
/// player.GetComponent<Position>().x += 1;
/// player.Destroy();
/// ```
///
/// A component is an object of any class or enum, other than `EntityId`, `Entity` and `Timestep`. A script is an object
/// of a class that derives publicly from `ScriptableEntity`. An entity has at most one of each type.
///
/// `Entity{}` is null, and a handle whose entity has been destroyed is dead. On either, `GetId` and the functions whose
/// names begin with `Is`, `Has`, `Try`, `Remove`, `Unlink` and `Destroy` are harmless. So is `GetScene` on a dead one.
/// The rest are misuse.
///
/// Every change is safe inside any loop, hook or listener, and is visible at once. The exception is a parallel loop, in
/// which a change is misuse. A `const Entity` can change its entity, as a constant pointer can change its target.
class Entity {
public:
    /// Makes a null handle.
    constexpr Entity() noexcept = default;

    /// Returns the id by which the scene's `Registry` and `EventChannel` know the entity. A null handle has the null
    /// id.
    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId GetId() const noexcept { return id_; }

    /// Converts to the id, so that an `Entity` can be passed wherever an `EntityId` is taken. Passing it to another
    /// scene, or to that scene's registry or events, is misuse: see `EntityId::Argument`.
    operator EntityId() const noexcept { return id_; }

    /// Returns false if the handle is null or dead. An entity is still alive while its `OnDestroy` hooks run.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive() const noexcept {
        return state_ != nullptr && state_->GetWorld().entities.IsAlive(id_);
    }

    /// Returns `IsAlive()`, so that `if (entity)` tests for a living entity.
    explicit operator bool() const noexcept { return IsAlive(); }

    /// Returns true while the destruction of the entity, or of an ancestor, runs hooks and observers. The entity is
    /// still alive then, but adding to it is misuse. `DestroyLater` alone does not make this true.
    [[nodiscard]] bool IsBeingDestroyed() const noexcept {
        return IsAlive() && state_->GetWorld().entities.Is(id_.GetIndex(), detail::EntityTable::Dying);
    }

    /// Returns the scene that the entity is in, or was in if it is dead. Misuse if the handle is null.
    [[nodiscard]] Scene& GetScene() const { return State("GetScene").scene; }

    /// Returns the entity's name, which is empty if it has none. The reference lasts until the entity is renamed or
    /// destroyed.
    [[nodiscard]] const std::string& GetName() const;

    /// Names the entity, for `Scene::FindEntityByName` and for messages. Several may share a name. An empty name is
    /// none.
    void SetName(std::string_view name) const;

    /// Destroys the entity and its descendants now. Their `OnDestroy` hooks run first, children before parents. Their
    /// scripts and components stay in memory until the outermost loop, hook or listener has returned, so a script may
    /// destroy its own entity.
    void Destroy() const {
        if (state_ != nullptr) {
            state_->GetWorld().Destroy(id_);
        }
    }

    /// Destroys the entity and its descendants at the end of the frame, after `Phase::LateUpdate`. Until then they are
    /// alive, and are updated as usual. A parallel script may call this.
    void DestroyLater() const;

    // Components

    /// Adds a `T` made from `args`, and returns it. It is built as by `Registry::Add`.
    /// Misuse if the entity has a `T` already, or is being destroyed. For a script, use `AddScript`.
    template <detail::Component T, class... Args>
    T& AddComponent(Args&&... args) const {
        return detail::Add<T>(WorldFor<T>("AddComponent"), "AddComponent", id_, static_cast<Args&&>(args)...);
    }

    /// Adds a `T` that is given in braces, as in `AddComponent<Position>({.x = 1})`, and returns it.
    template <detail::Component T>
    T& AddComponent(std::type_identity_t<T>&& value) const {
        return detail::Add<T>(WorldFor<T>("AddComponent"), "AddComponent", id_, static_cast<T&&>(value));
    }

    /// Adds a `T` made from `args` in place of any that the entity has, and returns it. The new value is built first,
    /// so `args` may refer to the old one. Observers see a removal and an addition.
    template <detail::Component T, class... Args>
    T& AddOrReplaceComponent(Args&&... args) const {
        constexpr const char* operation = "AddOrReplaceComponent";
        return detail::AddOrReplace<T>(WorldFor<T>(operation), operation, id_, static_cast<Args&&>(args)...);
    }

    /// Adds a `T` that is given in braces in place of any that the entity has, and returns it.
    template <detail::Component T>
    T& AddOrReplaceComponent(std::type_identity_t<T>&& value) const {
        return AddOrReplaceComponent<T, T>(static_cast<T&&>(value));
    }

    /// @{
    /// Returns the entity's `T`. If it has none, this first adds one that is made from `args`, as `AddComponent` does.
    template <detail::Component T, class... Args>
    T& GetOrAddComponent(Args&&... args) const {
        constexpr const char* operation = "GetOrAddComponent";
        return detail::GetOrAdd<T>(WorldFor<T>(operation), operation, id_, static_cast<Args&&>(args)...);
    }
    template <detail::Component T>
    T& GetOrAddComponent(std::type_identity_t<T>&& value) const {
        return GetOrAddComponent<T, T>(static_cast<T&&>(value));
    }
    /// @}

    /// @{
    /// Assigns a `T` made from `args` to the entity's `T`, and returns that. The object stays where it is, so
    /// references to it stay good, and no observer is called. If the entity has no `T`, this is `AddComponent`.
    template <detail::Component T, class... Args>
    T& SetComponent(Args&&... args) const {
        return detail::Set<T>(WorldFor<T>("SetComponent"), "SetComponent", id_, static_cast<Args&&>(args)...);
    }
    template <detail::Component T>
    T& SetComponent(std::type_identity_t<T>&& value) const {
        return SetComponent<T, T>(static_cast<T&&>(value));
    }
    /// @}

    /// Returns the entity's `T`. The reference lasts until the next frame begins, a `T` is removed or replaced, or the
    /// registry is sorted or compacted. Misuse if the entity has no `T`: see `TryGetComponent`.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& GetComponent() const {
        return WorldFor<T>("GetComponent").template Get<T>("GetComponent", id_);
    }

    /// Returns a tuple of references to several: `auto [p, v] = entity.GetComponent<Position, Velocity>()`.
    template <detail::Component A, detail::Component B, detail::Component... More>
    [[nodiscard]] std::tuple<A&, B&, More&...> GetComponent() const {
        return {GetComponent<A>(), GetComponent<B>(), GetComponent<More>()...};
    }

    /// Returns the entity's `T`, or null if it has none. The pointer lasts as long as `GetComponent`'s reference.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGetComponent() const noexcept {
        return state_ != nullptr ? state_->GetWorld().TryGet<T>(id_) : nullptr;
    }

    /// Returns whether the entity has every one of these types.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] bool HasComponent() const noexcept {
        return state_ != nullptr && state_->registry.Has<T, More...>(id_);
    }

    /// Returns whether the entity has at least one of these types.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] bool HasAnyComponent() const noexcept {
        return state_ != nullptr && state_->registry.HasAny<T, More...>(id_);
    }

    /// Removes the entity's `T`. Returns false if it had none.
    template <detail::Component T>
    bool RemoveComponent() const {
        return Remove<T>("RemoveComponent");
    }

    /// Removes each of these types that the entity has, in this order, and returns how many that was.
    template <detail::Component A, detail::Component B, detail::Component... More>
    std::size_t RemoveComponent() const {
        return state_ != nullptr ? detail::RemoveEach<A, B, More...>(state_->GetWorld(), "RemoveComponent", id_) : 0;
    }

    // Scripts

    /// Adds a script that is made from `args`, and returns it. Its `OnCreate` does not run here, but when the next
    /// phase begins, or when the scene starts. Misuse if the entity has an `S` already, or is being destroyed.
    template <detail::Script S, class... Args>
    S& AddScript(Args&&... args) const {
        return detail::InsertScript<S>(State("AddScript", &detail::typeInfoOf<S>), id_, static_cast<Args&&>(args)...);
    }

    /// Returns the entity's script of exactly this class. A script never moves, so the reference lasts until it is
    /// removed. Misuse if the entity has none: see `TryGetScript`.
    template <detail::Script S>
    [[nodiscard]] S& GetScript() const {
        return WorldFor<S>("GetScript").template Get<S>("GetScript", id_);
    }

    /// Returns the entity's script of exactly this class, or null. To find one by a base class, see `TryGetInterface`.
    template <detail::Script S>
    [[nodiscard]] S* TryGetScript() const noexcept {
        return TryGetComponent<S>();
    }

    /// Returns whether the entity has a script of exactly this class.
    template <detail::Script S>
    [[nodiscard]] bool HasScript() const noexcept {
        return HasComponent<S>();
    }

    /// Removes the entity's `S`, after running its `OnDestroy` if it has been created. Returns false if it had none.
    template <detail::Script S>
    bool RemoveScript() const {
        return Remove<S>("RemoveScript");
    }

    /// Returns the first of the entity's scripts, in running order, that lists `I` in its `Implements`; or null. See
    /// `Interfaces`.
    template <class I>
    [[nodiscard]] I* TryGetInterface() const noexcept {
        const detail::TypeInfo& wanted = detail::typeInfoOf<std::remove_const_t<I>>;
        return IsAlive() ? static_cast<I*>(state_->FindInterface(id_.GetIndex(), wanted)) : nullptr;
    }

    // Hierarchy

    /// Makes the entity the last child of `parent`, or a root if `parent` is null. If that is its parent already,
    /// nothing changes. A child is destroyed and disabled with its parent; its components, such as a transform, are not
    /// touched: see `FromParent`. Misuse if `parent` is dead, is being destroyed, is in another scene, or is this
    /// entity or one of its descendants.
    void SetParent(Entity parent) const;

    /// Returns the entity's parent, or a null handle if it is a root.
    [[nodiscard]] Entity GetParent() const;

    /// Returns the entity's children, in order. The list is a copy, so the hierarchy may change while you go through
    /// it.
    [[nodiscard]] std::vector<Entity> GetChildren() const;

    /// Returns how many children the entity has.
    [[nodiscard]] std::size_t GetChildCount() const;

    /// Calls `body(child)` for each child, in order, enabled or not. The body may change anything: one that becomes a
    /// child meanwhile, or is no longer one at its turn, is not visited.
    template <std::invocable<Entity> Body>
    void EachChild(Body&& body) const {
        const auto visit = [&body](Entity child) { (void)body(child); };
        EachBelow("EachChild", false, &CallVisit<decltype(visit)>, &visit);
    }

    /// Calls `body(descendant)` for each descendant, depth first and parents first, by the rules of `EachChild`.
    template <std::invocable<Entity> Body>
    void EachDescendant(Body&& body) const {
        const auto visit = [&body](Entity descendant) { (void)body(descendant); };
        EachBelow("EachDescendant", true, &CallVisit<decltype(visit)>, &visit);
    }

    /// Returns the entity's place among its parent's children, from 0. A root has no siblings, and gives 0. It counts
    /// the siblings up to the nearer end.
    [[nodiscard]] std::size_t GetSiblingIndex() const;

    /// Moves the entity to this place among its parent's children, or to the last if there are too few. It does nothing
    /// to a root.
    void SetSiblingIndex(std::size_t index) const;

    /// Switches the entity on or off. While it is off, it and its descendants are disabled: loops pass over them, and
    /// their scripts get no events, and no hook but `OnDestroy`. `OnEnable` or `OnDisable` runs before this returns,
    /// parents before children.
    ///
    /// If one of those hooks throws, the switch stands, and the remaining scripts are told when the next phase begins.
    void SetEnabled(bool enabled) const;

    /// Returns false if the entity or one of its ancestors is switched off, or if the handle is null or dead.
    [[nodiscard]] bool IsEnabled() const noexcept {
        return IsAlive() && !state_->GetWorld().entities.Is(id_.GetIndex(), detail::EntityTable::Disabled);
    }

    /// Returns the entity's own switch, whatever those of its ancestors are. It is false if the handle is null or dead.
    [[nodiscard]] bool IsEnabledSelf() const noexcept;

    // Links. These need <troupe/links.hpp>.

    /// @{
    /// Links this entity, the *source*, to `target`, and returns the link's data: a `T` made from `args` as a component
    /// is. Any class or enum names a kind of link. It may declare these as `static constexpr bool` members:
    ///
    /// | member | if true |
    /// |---|---|
    /// | `OneTarget` | linking to another target replaces the source's link of this kind |
    /// | `DiesWithTarget` | the source is destroyed with the target, as a child is. Otherwise only the link goes |
    ///
    /// A link ends with either of its entities. Its data never moves, and stays in memory after that until the
    /// outermost loop, hook or listener has returned. If the two have such a link already, its data is assigned to; or
    /// the link is made anew, if a `T` cannot be assigned. Misuse if either is dead or is being destroyed.
    template <class T, class... Args>
    T& Link(EntityId::Argument target, Args&&... args) const {
        const EntityId own = WorldFor<T>("Link").Own("Link", target);
        return detail::Links<T>::Link(*state_, id_, own, static_cast<Args&&>(args)...);
    }
    template <class T>
    T& Link(EntityId::Argument target, std::type_identity_t<T>&& value) const {
        return Link<T, T>(target, static_cast<T&&>(value));
    }
    /// @}

    /// Removes the link of kind `T` from this entity to `target`. Returns false if there was none. No entity dies.
    template <class T>
    bool Unlink(EntityId::Argument target) const {
        return state_ != nullptr && detail::Links<T>::Unlink(*state_, id_, state_->GetWorld().Own("Unlink", target));
    }

    /// Removes every link of kind `T` from this entity, and returns how many that was.
    template <class T>
    std::size_t Unlink() const {
        return IsAlive() ? detail::Links<T>::UnlinkAll(*state_, id_) : 0;
    }

    /// Returns the data of the link of kind `T` from this entity to `target`, or null if there is none.
    template <class T>
    [[nodiscard]] T* TryGetLink(EntityId::Argument target) const {
        return state_ != nullptr ? detail::Links<T>::TryGet(*state_, id_, state_->GetWorld().Own("TryGetLink", target))
                                 : nullptr;
    }

    /// Returns the target of the entity's first link of kind `T`, or a null handle.
    template <class T>
    [[nodiscard]] Entity GetTarget() const {
        return detail::Links<T>::GetTarget(State("GetTarget"), id_);
    }

    /// Calls `body(target, data)` for each link of kind `T` from this entity, in the order in which they were made. The
    /// data may be left out. Disabled entities are included. The body may change anything: a link that is made
    /// meanwhile, or removed before its turn, is not visited.
    template <class T, class Body>
    void EachTarget(Body&& body) const {
        detail::Links<T>::EachTarget(State("EachTarget"), id_, body);
    }

    /// Calls `body(source, data)` for each link of kind `T` to this entity, by the rules of `EachTarget`.
    template <class T, class Body>
    void EachSource(Body&& body) const {
        detail::Links<T>::EachSource(State("EachSource"), id_, body);
    }

    /// Two handles are equal if they name the same entity of the same scene, living or not, or if both are null.
    friend bool operator==(const Entity&, const Entity&) noexcept = default;

    /// Orders handles by id, and then by scene, so that they can be the keys of a `std::map`.
    friend std::strong_ordering operator<=>(const Entity& a, const Entity& b) noexcept {
        return a.id_ != b.id_
                   ? a.id_ <=> b.id_
                   : reinterpret_cast<std::uintptr_t>(a.state_) <=> reinterpret_cast<std::uintptr_t>(b.state_);
    }

    /// Gives scripts hooks of your own. Specialise it for the classes that meet a constraint, with a
    /// `static void OnCreate(S&)`. That runs just before each such script's own `OnCreate`, however the script was
    /// added.
    ///
    /// ```cpp
    /// template <class S> requires requires { &S::OnNoise; }
    /// struct troupe::Entity::ScriptExtension<S, 4> {
    ///     static void OnCreate(S& script) { script.template Subscribe<&S::OnNoise>(script); }
    /// };
    /// ```
    ///
    /// Each extension takes a `Slot`, so that several can apply to one script, lowest first. Slots 0 to 3 are troupe's,
    /// and 4 to 7 are the game's. Put the specialisation in a header that those scripts must include, so that every
    /// source file agrees on it. For a way that needs no slot, see `TroupeExtendScript` under `ScriptableEntity`.
    template <class S, std::size_t Slot>
    struct ScriptExtension {
        /// Marks a slot that has no extension. Leave it out of a specialisation.
        using Unspecialised = void;
    };

private:
    friend struct detail::HandleMaker<Entity>;
    friend const detail::WorldHost* detail::HostOfEntity(const Entity&) noexcept;

    TROUPE_DETAIL_INLINE Entity(detail::SceneState* state, EntityId id) noexcept : id_(id), state_(state) {}

    /// The handle for an index in the same scene, or a null one for `Absent`.
    [[nodiscard]] Entity At(std::uint32_t index) const noexcept;

    template <class Visit>
    static void CallVisit(const void* visit, Entity entity) {
        (*static_cast<const Visit*>(visit))(entity);
    }

    void EachBelow(const char* operation, bool deep, void (*call)(const void*, Entity), const void* visit) const;

    [[noreturn]] static void ReportNull(const char* operation, const detail::TypeInfo* type);

    [[nodiscard]] TROUPE_DETAIL_INLINE detail::SceneState& State(const char* operation,
                                                                 const detail::TypeInfo* type = nullptr) const {
        if (TROUPE_DETAIL_RARELY(state_ == nullptr)) {
            ReportNull(operation, type);
        }
        return *state_;
    }

    [[nodiscard]] detail::SceneState& Living(const char* operation) const;

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE detail::World& WorldFor(const char* operation) const {
        return State(operation, &detail::typeInfoOf<std::remove_const_t<T>>).GetWorld();
    }

    template <class T>
    bool Remove(const char* operation) const {
        return state_ != nullptr && state_->GetWorld().Remove(operation, state_->GetWorld().pools.Find<T>(), id_);
    }

    EntityId id_;
    detail::SceneState* state_ = nullptr;
};

TROUPE_DETAIL_INLINE const detail::WorldHost* detail::HostOfEntity(const Entity& entity) noexcept {
    return entity.state_;
}

} // namespace troupe

/// Lets an `Entity` be the key of a `std::unordered_map`.
template <>
struct std::hash<troupe::Entity> {
    /// Returns the hash of the entity's id.
    std::size_t operator()(const troupe::Entity& entity) const noexcept {
        return std::hash<troupe::EntityId>{}(entity.GetId());
    }
};

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/entity.ipp"
#endif
