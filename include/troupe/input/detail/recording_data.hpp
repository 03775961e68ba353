#pragma once

#include "input_change.hpp"
#include "plain_vector.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// What a recording holds: every change in order, and where each frame ends among them.
struct RecordingData {
    /// Frames of one length, of which only the first has changes.
    struct Frames {
        std::size_t changesEnd;
        float seconds;
        std::uint32_t count;
    };

    PlainVector<InputChange> changes;
    std::size_t preludeEnd = 0; ///< The changes before this set how things stood when recording began.
    PlainVector<Frames> frames;
    std::size_t frameCount = 0;
};

} // namespace troupe::detail
