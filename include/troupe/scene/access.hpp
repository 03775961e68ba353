#pragma once

/// @file
/// `Access`, which a script befriends to keep its hooks private. Include <troupe/scene.hpp>.

namespace troupe {

namespace detail {
template <class S>
struct ScriptTraits;
} // namespace detail

/// The class through which troupe reaches a script's hooks and options. A script that befriends it may make them
/// private or protected. It has nothing for a game to call.
///
/// ```cpp
/// class Door final : public ScriptableEntity {
///     friend troupe::Access;
///     static constexpr int Order = 1;
///     void OnUpdate(Timestep dt);
/// };
/// ```
class Access {
    template <class S>
    friend struct detail::ScriptTraits;

    struct Probe;
};

} // namespace troupe
