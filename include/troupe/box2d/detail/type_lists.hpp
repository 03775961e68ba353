#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "../joints.hpp"
#include "../shapes.hpp"

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace troupe::box2d_detail {

using namespace physics_types;

template <class... Ts>
struct Types {
    static constexpr std::size_t Count = sizeof...(Ts);

    template <template <class...> class Holder>
    using In = Holder<Ts...>;

    /// Calls `visit.operator()<T>(position)` for each type, in order.
    template <class Visit>
    static constexpr void Each(const Visit& visit) {
        std::size_t position = 0;
        (visit.template operator()<Ts>(position++), ...);
    }

    static bool AnyOn(Entity entity) noexcept { return entity.HasAnyComponent<Ts...>(); }
};

// A new kind of collider or joint is added here, and the compiler then asks for the functions that it lacks.

using ColliderTypes = Types<BoxCollider, CircleCollider, CapsuleCollider, PolygonCollider, ChainCollider>;
inline constexpr std::array<std::string_view, ColliderTypes::Count> ColliderNames = {
    "BoxCollider", "CircleCollider", "CapsuleCollider", "PolygonCollider", "ChainCollider"};

/// In the order of `JointKind`.
using JointTypes = Types<DistanceJoint, RevoluteJoint, PrismaticJoint, WeldJoint, WheelJoint, MotorJoint, MouseJoint>;
inline constexpr std::array<std::string_view, JointTypes::Count> JointNames = {
    "DistanceJoint", "RevoluteJoint", "PrismaticJoint", "WeldJoint", "WheelJoint", "MotorJoint", "MouseJoint"};

template <class... As, class... Bs>
Types<As..., Bs...> Both(Types<As...>, Types<Bs...>);

/// The components that the step only reads, but for filling in a joint.
using SettingTypes = decltype(Both(Both(ColliderTypes(), JointTypes()), Types<OneWayPlatform>()));
using ComponentTypes = decltype(Both(Types<RigidBody>(), SettingTypes()));

/// Whether an entity takes part in physics.
inline bool Belongs(Entity entity) noexcept {
    return entity.IsEnabled() &&
           (ColliderTypes::AnyOn(entity) || entity.HasComponent<RigidBody>() || JointTypes::AnyOn(entity));
}

} // namespace troupe::box2d_detail
