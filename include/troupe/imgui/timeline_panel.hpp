#pragma once

/// @file
/// `TimelinePanel`, which rewinds Play. Include `<troupe/level_editor.hpp>`.

#include "../core/config.hpp"
#include "../core/subscription.hpp"
#include "../snapshot/snapshot.hpp"

#include <cstddef>
#include <deque>
#include <string>

namespace troupe {

class SceneEditor;

/// How much a `TimelinePanel` keeps. It drops the oldest frames at either limit.
struct TimelineOptions {
    double seconds = 10; ///< How far back it reaches. Zero keeps only the present frame.

    /// The entities of all its frames together, which bounds its memory. Each frame counts as at least 500.
    std::size_t entities = 2'000'000;
};

/// The last seconds of Play, as a slider. Dragging it pauses the game and puts it back to that frame, where the other
/// panels show it. Play then goes on from there.
///
/// It takes a `Snapshot` after each frame, so the game's types must allow that. If they do not, the panel says why.
class TimelinePanel {
public:
    /// Records each later Play of the editor, whether or not it is drawn. The editor must outlive it.
    explicit TimelinePanel(SceneEditor& editor, TimelineOptions options = {});
    TimelinePanel(const TimelinePanel&) = delete;
    TimelinePanel& operator=(const TimelinePanel&) = delete;

    /// Stops recording.
    ~TimelinePanel() = default;

    /// Returns how many frames it holds.
    [[nodiscard]] std::size_t GetFrameCount() const noexcept { return frames_.size(); }

    /// Returns which of them the game is at, counting from the oldest.
    [[nodiscard]] std::size_t GetPosition() const noexcept { return position_; }

    /// Pauses the game, and puts it at one of the frames, or at the latest if there are not so many. The later ones
    /// stay until the game runs again. With no frames, it does nothing.
    void Seek(std::size_t frame);

    /// Returns why the latest frame could not be recorded. It is empty if it was.
    [[nodiscard]] const std::string& GetFault() const noexcept { return fault_; }

    /// Draws the panel into the current window, as one row.
    void Draw();

private:
    struct Frame {
        Snapshot snapshot;
        double time = 0;
        std::size_t weight = 0;
    };

    void Record(double seconds);

    SceneEditor& editor_;
    TimelineOptions options_;
    std::deque<Frame> frames_;
    Snapshot spare_; ///< For its memory.
    std::size_t position_ = 0;
    std::size_t weight_ = 0;
    double time_ = 0;
    std::string fault_;
    Subscription played_;
    Subscription framed_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/timeline_panel.ipp"
#endif
