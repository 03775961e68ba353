#pragma once

/// @file
/// `Interfaces`, with which a script lists the interfaces that it offers. Include <troupe/scene.hpp>.

namespace troupe {

/// The interfaces by which `Entity::TryGetInterface` can find a script. The script must derive publicly from each.
///
/// ```cpp
/// struct Crate : ScriptableEntity, IDamageable {
///     using Implements = Interfaces<IDamageable>;
///     void Damage(int amount) override;
/// };
/// ```
template <class... Ts>
struct Interfaces {};

} // namespace troupe
