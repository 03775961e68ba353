/// @file
/// `ProfilerPanel`, a table of where a frame's time goes. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/fwd.hpp"

namespace troupe {

/// A table of the milliseconds that each script type and system takes, averaged over 20 frames. It measures only while
/// its box is ticked.
class ProfilerPanel {
public:
    /// Draws the panel into the current window. While it measures, it replaces any profiler that the game has given
    /// the scene. Unticking the box leaves the scene with none.
    void Draw(Scene& scene);

private:
    bool on_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/profiler_panel.ipp"
#endif
