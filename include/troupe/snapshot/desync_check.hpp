#pragma once

/// @file
/// `DesyncCheck`, which finds the state that a rollback misses. Include `<troupe/snapshot.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../input/input_state.hpp"
#include "snapshot.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace troupe {

/// Finds what keeps a game from being rewound. After each frame it rolls the scene back some frames, plays them again
/// with the input that they had, and compares what `HashScene` covers.
///
/// ```cpp
/// DesyncCheck check(scene, catalog);
/// if (Result<> same = check.Update(1.0 / 60); !same) { // in place of scene.Update
///     std::puts(same.Error().ToString().c_str());
/// }
/// ```
///
/// The scene and the catalog must outlive its use. Each frame is played several times, so it is for development.
class DesyncCheck {
public:
    /// Makes a check that rolls back so many frames. Misuse if that is zero.
    DesyncCheck(Scene& scene, const TypeCatalog& catalog, std::size_t frames = 8);

    /// `Run`, for a frame that is only `Scene::Update`.
    [[nodiscard]] Result<> Update(Timestep dt);

    /// Plays a frame by calling `frame`, and then plays the latest frames again. It keeps the function and a copy of
    /// the current `InputState` for that, so the function should hold any other input by value. All that changes the
    /// scene belongs in it.
    ///
    /// An error is either why the scene cannot be captured, or the first entity, type and field that differed, with
    /// both values. In both cases the frame has been played, the game can go on from it, and the check begins afresh.
    [[nodiscard]] Result<> Run(std::function<void()> frame);

    /// Returns whether a frame is being played again, so that the game can hold back its sounds.
    [[nodiscard]] bool IsReplaying() const noexcept { return replaying_; }

    /// Forgets the frames so far. Call it when you have changed the scene between two, as by loading a level.
    void Reset() noexcept;

private:
    struct Frame {
        std::function<void()> play; ///< Empty for the moment at which the check began.
        InputState input;
        Snapshot after;
        std::uint64_t hash = 0;
    };

    [[nodiscard]] Frame& At(std::size_t number) noexcept { return frames_[number % frames_.size()]; }

    [[nodiscard]] Result<> Replay(std::size_t last);

    [[nodiscard]] DataError Explain(std::size_t number, std::size_t replayed);

    Scene* scene_;
    const TypeCatalog* catalog_;
    std::vector<Frame> frames_; ///< A ring.
    std::size_t count_ = 0;     ///< How many have been put in it.
    bool replaying_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/desync_check.ipp"
#endif
