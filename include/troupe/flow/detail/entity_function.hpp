#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/atomic.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/signature.hpp"
#include "../../scene.hpp"
#include "machine_batch.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Gives a parameter of an action or a condition its argument. It is good until the registry's structure changes.
template <class P>
class ArgumentSource {
    using Plain = std::remove_cvref_t<P>;
    using T = std::remove_const_t<std::remove_pointer_t<Plain>>;

    static constexpr bool IsTime = std::is_same_v<Plain, Timestep> || std::is_same_v<Plain, float>;
    static constexpr bool IsComponent =
        !IsTime && !std::is_same_v<Plain, Entity> && !std::is_same_v<Plain, EntityId> && !std::is_same_v<Plain, Scene>;
    static_assert(!IsComponent || std::is_lvalue_reference_v<P> || std::is_pointer_v<P>,
                  "troupe: a state's action or condition takes an Entity, a Timestep, a Scene&, and components or "
                  "scripts as T&, const T&, T* or const T*.");

public:
    TROUPE_DETAIL_INLINE ArgumentSource(Scene& scene, Timestep dt) noexcept : scene_(scene), dt_(dt) {
        if constexpr (IsComponent) {
            if (const Pool* const pool = WorldOf(scene.GetRegistry()).pools.Find<T>()) {
                sparse_ = pool->Index();
                table_ = pool->Memory().Table();
            }
        }
    }

    /// False if the entity lacks a required component. Its index must not have been reused.
    TROUPE_DETAIL_INLINE bool Seek([[maybe_unused]] EntityId id) noexcept {
        if constexpr (IsComponent) {
            position_ = sparse_.Find(id.GetIndex());
        }
        return !IsComponent || std::is_pointer_v<Plain> || position_ != Absent;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE decltype(auto) Get([[maybe_unused]] EntityId id) const noexcept {
        if constexpr (std::is_same_v<Plain, Entity>) {
            return scene_.GetEntity(id);
        } else if constexpr (std::is_same_v<Plain, EntityId>) {
            return id;
        } else if constexpr (IsTime) {
            return dt_;
        } else if constexpr (!IsComponent) {
            return scene_;
        } else if constexpr (std::is_pointer_v<Plain>) {
            return position_ != Absent ? Pages::At<T>(table_, position_) : nullptr;
        } else {
            return *Pages::At<T>(table_, position_);
        }
    }

private:
    Scene& scene_;
    Timestep dt_;
    SparseIndex::Reader sparse_{nullptr, 0};
    std::byte* const* table_ = nullptr;
    std::uint32_t position_ = 0;
};

/// A game's function, called with what its parameters ask for. It gives `R()` if the entity lacks a component.
template <class R, class F, class Parameters = typename Signature<F>::Parameters>
struct EntityFunction;

template <class R, class F, class... Ps>
struct EntityFunction<R, F, TypeList<Ps...>> {
    static_assert(std::is_invocable_v<const F&, Ps...>,
                  "troupe: many entities share a state's action or condition, so it cannot be mutable. Keep what "
                  "changes in a component.");

    /// For any one entity, living or not.
    TROUPE_DETAIL_INLINE R operator()(Scene& scene, EntityId id) const {
        const WatchedCall watched(WorldOf(scene.GetRegistry()).gate.calls);
        return scene.GetRegistry().IsAlive(id) ? Call(id, ArgumentSource<Ps>(scene, {})...) : R();
    }

    /// Returns the seats for which it gave true.
    TROUPE_DETAIL_INLINE SeatSet operator()(const MachineBatch& batch) const {
        SeatSet passed = 0;
        for (SeatSet left = batch.seats & batch.live; left != 0; left &= batch.live) {
            const WatchedCall watched(WorldOf(batch.scene.GetRegistry()).gate.calls);
            CallUntilChange(batch, left, passed, ArgumentSource<Ps>(batch.scene, batch.dt)...);
        }
        return passed;
    }

    F function;

private:
    [[nodiscard]] TROUPE_DETAIL_INLINE R Call([[maybe_unused]] EntityId id, ArgumentSource<Ps>... sources) const {
        CheckCallbackResult<typename Signature<F>::Return>();
        return (sources.Seek(id) && ...) ? static_cast<R>(function(sources.Get(id)...)) : R();
    }

    /// Ending or disabling a machine is a change too.
    TROUPE_DETAIL_INLINE void CallUntilChange(const MachineBatch& batch, SeatSet& left,
                                              [[maybe_unused]] SeatSet& passed, ArgumentSource<Ps>... sources) const {
        const ChangeClock& clock = WorldOf(batch.scene.GetRegistry()).clock;
        const EntityId* const ids = batch.ids;
        for (const Stamp seen = clock.now; left != 0 && clock.now == seen; left &= left - 1) {
            const int seat = std::countr_zero(left);
            if constexpr (std::is_void_v<R>) {
                Call(ids[seat], sources...);
            } else {
                passed |= SeatSet{Call(ids[seat], sources...)} << seat;
            }
        }
    }
};

template <class F>
concept HasOneSignature = Signature<F>::Known;

/// `&Derived::Inherited` is a member of the base class, which the entity does not have. So it would silently never run.
class NoDeclarerWarning {
public:
    NoDeclarerWarning() = default;
    NoDeclarerWarning(const NoDeclarerWarning& /*other*/) noexcept {}
    NoDeclarerWarning& operator=(const NoDeclarerWarning&) = delete;

    TROUPE_DETAIL_COLD void Give(const TypeInfo& declarer) const {
        if (!given_.Load() && !given_.Exchange(true)) {
            Warn({"a state machine skipped a member function of ", DisplayName(declarer), ", since no entity of the ",
                  "scene has had one. If a derived class inherits the function, call it from a lambda that takes that "
                  "class."});
        }
    }

private:
    mutable Atomic<bool> given_;
};

/// A member function asks for its own class too.
template <class R, class F, class... Ps>
auto ForEntities(F function, TypeList<Ps...>) {
    if constexpr (std::is_member_function_pointer_v<F>) {
        using Declarer = typename DeclarerOf<F>::Type;
        const auto call = [function, warning = NoDeclarerWarning()](Scene& scene, Declarer* self, Ps... rest) -> R {
            if (TROUPE_DETAIL_RARELY(self == nullptr)) {
                if (WorldOf(scene.GetRegistry()).pools.Find<std::remove_const_t<Declarer>>() == nullptr) {
                    warning.Give(typeInfoOf<std::remove_const_t<Declarer>>);
                }
                return R();
            }
            return static_cast<R>((self->*function)(rest...));
        };
        return EntityFunction<R, std::remove_const_t<decltype(call)>>{call};
    } else {
        return EntityFunction<R, F>{std::move(function)};
    }
}

template <class R, class F>
auto ForEntities(F function) {
    return ForEntities<R>(std::move(function), typename Signature<F>::Parameters{});
}

} // namespace troupe::detail
