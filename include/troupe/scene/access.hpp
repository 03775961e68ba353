#pragma once

/// @file
/// `Access`, which a script befriends to keep its hooks private. Include <troupe/scene.hpp>.

namespace troupe {

namespace detail {
template <class S>
struct ScriptTraits;
template <class S>
struct ScriptDoubts;
} // namespace detail

/// The class through which troupe reaches a script's hooks and options. A script that befriends it may make them
/// private or protected.
///
/// ```cpp
/// class Door final : public ScriptableEntity {
///     friend troupe::Access;
///     static constexpr int Order = 1;
///     void OnUpdate(Timestep dt);
/// };
/// ```
///
/// A base class that declares virtual hooks may befriend it on behalf of the scripts that override them.
class Access {
public:
    /// Names a hook of your own for `FindHook`. Specialise it for any `Key`, such as the hook's event.
    ///
    /// ```cpp
    /// template <> struct troupe::Access::Hook<Noise> {
    ///     template <class S> static constexpr auto In() -> decltype(&S::OnNoise) { return &S::OnNoise; }
    /// };
    /// ```
    template <class Key>
    struct Hook;

    /// Returns a pointer to the member that calls such a hook on an `S`, or `nullptr` if there is none that troupe may
    /// call. The rules are those of troupe's own hooks, so it may be a base's virtual function.
    template <class Key, class S>
    [[nodiscard]] static constexpr auto FindHook() noexcept {
        return Search<S>::template Find<Hook<Key>>();
    }

private:
    template <class S>
    friend struct detail::ScriptTraits;
    template <class S>
    friend struct detail::ScriptDoubts;

    struct Probe;

    template <class S>
    struct Search;
};

} // namespace troupe
