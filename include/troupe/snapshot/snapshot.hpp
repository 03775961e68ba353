#pragma once

/// @file
/// `Snapshot`, which rewinds a scene. Include `<troupe/snapshot.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene/scene.hpp"

namespace troupe {

namespace detail {
class SceneImage;
}

/// One moment of a running scene, to which the scene can go back. After `Restore`, the same input gives the same game,
/// bit for bit: the same ids for new entities, and the same order in every loop.
///
/// ```cpp
/// Snapshot snapshot;
/// snapshot.Capture(scene, catalog).Value();
/// scene.Update(1.0 / 60);
/// snapshot.Restore(scene);
/// ```
///
/// It holds the entities with their ids, names, relatives, switches, components, scripts and links; the resources that
/// the scene owns; time; timers, state machines and scripts' subscriptions; queued events; the input that waits for a
/// fixed tick; and each `Scene::Participant`. Systems, observers, the game's own listeners and bound resources stay as
/// they are.
///
/// A snapshot moves, and does not copy. It and its scene may be destroyed in either order, on the scene's thread.
class Snapshot {
public:
    /// Lets a snapshot be one of the scene's own resources.
    static constexpr bool LeftOutOfSnapshots = true;

    /// Makes an empty snapshot.
    Snapshot() = default;

    /// Takes over what `other` holds, which is then empty.
    Snapshot(Snapshot&& other) noexcept;

    /// Lets go of what this holds, and takes over what `other` does.
    Snapshot& operator=(Snapshot&& other) noexcept;

    /// Lets go of what it holds, and frees its memory.
    ~Snapshot();

    /// Copies the scene, in place of what the snapshot held, and into the same memory. It changes nothing in the game.
    ///
    /// A trivially copyable component, link, resource or event needs no description. Any other, and each script but a
    /// state machine, must be in the catalog, though it need list no field; or be left out with `TypeCatalog::Ignore`.
    /// Otherwise the result is an error, as it is for a running coroutine, and for a `mutable` lambda that has a
    /// destructor. The error names what cannot be rewound and its owner, and the snapshot is as it was. If a copy
    /// constructor throws, the snapshot is empty. Misuse from a loop, hook, system or listener.
    [[nodiscard]] Result<> Capture(Scene& scene, const TypeCatalog& catalog);

    /// Puts the scene back as it was. Any of its snapshots may be restored, in any order, and any number of times.
    ///
    /// Scripts and resources have their old addresses, and handles that were good at the capture are good again. An id
    /// that was made after it may be given out again. Copy constructors and destructors run, but no hook, observer or
    /// listener, until `Scene::RestoredEvent` is published at the end. If a copy constructor throws, the rest is
    /// restored without that object, and the exception is passed on.
    ///
    /// Misuse if the snapshot is empty or is of another scene; from a loop, hook, system or listener; and if
    /// `RemoveModule` has been called on the scene since the capture. So is running out of memory, since a scene cannot
    /// be left half restored.
    void Restore(Scene& scene) const;

    /// Returns whether there is nothing to restore.
    [[nodiscard]] bool IsEmpty() const noexcept;

    /// Makes it empty. It keeps its memory for the next capture.
    void Clear() noexcept;

private:
    detail::SceneImage* image_ = nullptr; ///< Owned.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/snapshot.ipp"
#endif
