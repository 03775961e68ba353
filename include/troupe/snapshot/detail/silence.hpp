#pragma once

#include "../../core/detail/finally.hpp"
#include "../../scene/detail/scene_state.hpp"
#include "listener_pins.hpp"

namespace troupe::detail {

/// Keeps a scene's listeners and observers from hearing anything, while objects are destroyed or built behind their
/// backs. Those that tie tasks to their owners still hear.
class Silence {
public:
    template <class Work>
    void During(SceneState& state, const Work& work) {
        const Finally end([&] {
            for (const PinnedListener& pinned : deaf_) {
                ListenerPins::SetDeaf(pinned, false);
            }
            while (!deaf_.Empty()) {
                ListenerPins::Unpin(state.events, *deaf_.Pop().listener);
            }
        });
        const auto deafen = [this](Listener& listener) {
            if (listener.role != Listener::Role::Keeper && listener.role != Listener::Role::Lifeline) {
                deaf_.MakeRoom(1);
                deaf_.Push(ListenerPins::Pin(listener));
                ListenerPins::SetDeaf(deaf_[deaf_.Size() - 1], true);
            }
        };
        ListenerPins::ForEach(state.events, deafen);
        for (const Pool* const pool : state.GetWorld().pools) {
            ListenerPins::ForEach(pool->onAdd, deafen);
            ListenerPins::ForEach(pool->onRemove, deafen);
        }
        work();
    }

private:
    Buffer<PinnedListener> deaf_{globalHeap};
};

} // namespace troupe::detail
