#pragma once

/// @file
/// `Propagation`, with which a listener stops an event. Include `<troupe/events.hpp>`.

namespace troupe {

/// What a listener may return. A listener that returns nothing lets every event continue.
enum class Propagation {
    Continue, ///< The event goes on to the next listener.
    Stop,     ///< The listeners that subscribed later do not hear this event.
};

} // namespace troupe
