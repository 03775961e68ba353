#pragma once

#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/fwd.hpp"
#include "../core/misuse.hpp"
#include "../ecs/detail/operations.hpp"
#include "detail/scene_state.hpp"
#include "script_traits.hpp"

#include <compare>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

template <class S>
concept Script = std::derived_from<S, ScriptableEntity>;

} // namespace detail

/// An entity of a scene: an id and a pointer, cheap to copy and safe to keep for as long as the scene lives.
/// `Entity{}` is null. On a null or dead one, Has, Is, Try, Remove and Destroy are harmless; the rest is misuse.
class Entity {
public:
    constexpr Entity() noexcept = default;

    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId GetId() const noexcept { return id_; }
    operator EntityId() const noexcept { return id_; }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive() const noexcept {
        return state_ != nullptr && state_->registry.IsAlive(id_);
    }

    /// The same as `IsAlive`.
    explicit operator bool() const noexcept { return IsAlive(); }

    [[nodiscard]] Scene& GetScene() const { return State("GetScene").scene; }

    /// Empty if it has none.
    [[nodiscard]] const std::string& GetName() const { return Living("GetName").names.Get(id_.GetIndex()); }

    void SetName(std::string_view name) const {
        State("SetName").RequireChangeable("SetName", id_);
        state_->SetName(id_, name);
        if (!state_->GetWorld().gate.IsHeld()) {
            state_->names.Sweep();
        }
    }

    /// Destroys it and its descendants now.
    void Destroy() const {
        if (state_ != nullptr) {
            state_->registry.Destroy(id_);
        }
    }

    /// Destroys it at the end of the frame.
    void DestroyLater() const {
        if (IsAlive()) {
            state_->RequireChangeable("DestroyLater", id_);
            state_->condemned.Push(id_);
        }
    }

    // Components

    template <detail::Component T, class... Args>
    T& AddComponent(Args&&... args) const {
        return detail::Add<T>(WorldFor<T>("AddComponent"), "AddComponent", id_, std::forward<Args>(args)...);
    }

    template <detail::Component T>
    T& AddComponent(std::type_identity_t<T>&& value) const {
        return detail::Add<T>(WorldFor<T>("AddComponent"), "AddComponent", id_, std::move(value));
    }

    template <detail::Component T, class... Args>
    T& AddOrReplaceComponent(Args&&... args) const {
        constexpr const char* operation = "AddOrReplaceComponent";
        return detail::AddOrReplace<T>(WorldFor<T>(operation), operation, id_, std::forward<Args>(args)...);
    }

    template <detail::Component T>
    T& AddOrReplaceComponent(std::type_identity_t<T>&& value) const {
        return AddOrReplaceComponent<T, T>(std::move(value));
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& GetComponent() const {
        return WorldFor<T>("GetComponent").template Get<T>("GetComponent", id_);
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGetComponent() const noexcept {
        return state_ != nullptr ? state_->registry.TryGet<T>(id_) : nullptr;
    }

    template <detail::Component T, detail::Component... More>
    [[nodiscard]] bool HasComponent() const noexcept {
        return state_ != nullptr && state_->registry.Has<T, More...>(id_);
    }

    template <detail::Component T>
    bool RemoveComponent() const {
        return Remove<T>("RemoveComponent");
    }

    // Scripts

    /// Gives scripts further hooks. Specialise it, for the classes that meet a constraint, with a
    /// `static void OnCreate(S&)`, which runs just before a script's own. Each extension takes a slot: 0 to 3 are
    /// troupe's, and 4 to 7 the game's. It is a member so that it cannot clash with a game's own names.
    template <class S, std::size_t Slot>
    struct ScriptExtension {
        using Unspecialised = void;
    };

    /// Passes the arguments to a constructor. `OnCreate` follows when the next phase begins.
    template <detail::Script S, class... Args>
    S& AddScript(Args&&... args) const {
        detail::World& world = WorldFor<S>("AddScript");
        detail::Pool& scripts = world.pools.Assure<S>();
        const detail::ScriptType* const type = state_->scripts.TypeOf(scripts);
        if (TROUPE_DETAIL_RARELY(type == nullptr || type->hooks != &detail::scriptClassOf<S>)) {
            world.checks.RequireAlive("AddScript", &detail::typeInfoOf<S>, id_);
            world.checks.RequireChangeable("AddScript", &detail::typeInfoOf<S>, id_);
            state_->scripts.Register({&detail::scriptClassOf<S>, &detail::thisModule}, scripts);
        }
        const Entity self = *this; // the constructor may overwrite the handle that this was called on
        return detail::InsertWith<S>(
            world, "AddScript", scripts, id_, false, [&](detail::Pool& pool, std::uint32_t position) {
                self.state_->scripts.QueueNew(*self.state_->scripts.TypeOf(pool), self.id_.GetIndex());
                const detail::ScriptLifecycle::InHook inHook(self.state_->scripts);
                S& script = detail::MakeAt<S>(pool.Address(position), std::forward<Args>(args)...);
                detail::ScriptTraits<S>::LinkOf(script).Attach(pool.Memory().ContextAddress(position),
                                                               self.id_.GetIndex());
            });
    }

    template <detail::Script S>
    [[nodiscard]] S& GetScript() const {
        return WorldFor<S>("GetScript").template Get<S>("GetScript", id_);
    }

    template <detail::Script S>
    [[nodiscard]] S* TryGetScript() const noexcept {
        return TryGetComponent<S>();
    }

    template <detail::Script S>
    [[nodiscard]] bool HasScript() const noexcept {
        return HasComponent<S>();
    }

    template <detail::Script S>
    bool RemoveScript() const {
        return Remove<S>("RemoveScript");
    }

    /// The first script here, in running order, that lists I in its `Implements`; or null.
    template <class I>
    [[nodiscard]] I* TryGetInterface() const noexcept {
        const detail::TypeInfo& wanted = detail::typeInfoOf<std::remove_const_t<I>>;
        return IsAlive() ? static_cast<I*>(state_->scripts.FindInterface(id_.GetIndex(), wanted)) : nullptr;
    }

    // Hierarchy

    /// Makes it the last child of `parent`, or a root if `parent` is null.
    void SetParent(Entity parent) const {
        if (parent.state_ != nullptr && parent.state_ != &Living("SetParent")) {
            state_->GetWorld().checks.Report("SetParent", nullptr, id_, "cannot have a parent in another scene.");
        }
        State("SetParent").SetParent(id_, parent.id_);
    }

    /// Null for a root.
    [[nodiscard]] Entity GetParent() const { return At(Living("GetParent").hierarchy.Parent(id_.GetIndex())); }

    /// A copy, so the hierarchy may change while you go through it.
    [[nodiscard]] std::vector<Entity> GetChildren() const {
        const detail::Hierarchy& hierarchy = Living("GetChildren").hierarchy;
        std::vector<Entity> children;
        for (auto child = hierarchy.FirstChild(id_.GetIndex()); child != detail::Absent;
             child = hierarchy.NextSibling(child)) {
            children.push_back(At(child));
        }
        return children;
    }

    /// Switches it, and with it its descendants, on or off.
    void SetEnabled(bool enabled) const { State("SetEnabled").SetEnabled(id_, enabled); }

    /// False if it or an ancestor is switched off.
    [[nodiscard]] bool IsEnabled() const noexcept {
        return IsAlive() && !state_->GetWorld().entities.Is(id_.GetIndex(), detail::EntityTable::Disabled);
    }

    /// Its own switch, whatever its ancestors' say.
    [[nodiscard]] bool IsEnabledSelf() const noexcept {
        return IsAlive() && !state_->hierarchy.IsSwitchedOff(id_.GetIndex());
    }

    friend bool operator==(const Entity&, const Entity&) noexcept = default;

    friend std::strong_ordering operator<=>(const Entity& a, const Entity& b) noexcept {
        return a.id_ != b.id_ ? a.id_ <=> b.id_ : std::compare_three_way{}(a.state_, b.state_);
    }

private:
    friend struct detail::HandleMaker<Entity>;

    TROUPE_DETAIL_INLINE Entity(detail::SceneState* state, EntityId id) noexcept : id_(id), state_(state) {}

    [[nodiscard]] Entity At(std::uint32_t index) const noexcept {
        return index != detail::Absent ? Entity(state_, state_->GetWorld().entities.IdAt(index)) : Entity();
    }

    [[noreturn]] TROUPE_DETAIL_COLD static void ReportNull(const char* operation, const detail::TypeInfo* type) {
        detail::Misuse({detail::Spell(operation, type), ": the entity is null. Test IsAlive first if it may be."});
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE detail::SceneState& State(const char* operation,
                                                                 const detail::TypeInfo* type = nullptr) const {
        if (TROUPE_DETAIL_RARELY(state_ == nullptr)) {
            ReportNull(operation, type);
        }
        return *state_;
    }

    [[nodiscard]] detail::SceneState& Living(const char* operation) const {
        State(operation).GetWorld().checks.RequireAlive(operation, nullptr, id_);
        return *state_;
    }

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

template <>
struct detail::HandleMaker<Entity> {
    TROUPE_DETAIL_INLINE static Entity Make(WorldHost* host, EntityId id) noexcept {
        return {static_cast<SceneState*>(host), id};
    }
};

} // namespace troupe

template <>
struct std::hash<troupe::Entity> {
    std::size_t operator()(const troupe::Entity& entity) const noexcept {
        return std::hash<troupe::EntityId>{}(entity.GetId());
    }
};
