#pragma once

#include "../../input/scripted_input.hpp"
#include "sdl_versions.hpp"

#include <cmath>
#include <optional>

namespace troupe::detail::sdl {

/// Tells the hand's movement from the cursor's jumps. SDL gives both a position and a movement, and leaves a warp out
/// of the movement.
class Cursor {
public:
    explicit Cursor(ScriptedInput& queue) noexcept : queue_(queue) {}

    void OnMotion(const SDL_MouseMotionEvent& motion) {
        const InputVector to{static_cast<float>(motion.x), static_cast<float>(motion.y)};
        const InputVector by{static_cast<float>(motion.xrel), static_cast<float>(motion.yrel)};
        const InputVector from{to.x - by.x, to.y - by.y};
        relative_ = IsRelative(motion.windowID);
        if (relative_) { // SDL's position stops at the window's edge. This one goes on, as GLFW's does.
            const InputVector start = at_.value_or(from);
            Place(start);
            Move({start.x + by.x, start.y + by.y});
        } else if (by == InputVector{}) {
            jump_ = at_ && !IsCentre(to, motion.windowID) ? std::optional(Jump{*at_, to}) : std::nullopt;
            Place(to);
        } else if (jump_ && IsCentre(to, motion.windowID)) {
            // SDL takes the first event after a warp to be the warp's own. That one was the hand's, and this is it.
            Place(jump_->from);
            Move(jump_->to);
            Place(to);
            jump_.reset();
        } else {
            if (at_ && std::hypot(from.x - at_->x, from.y - at_->y) > 0.01F) { // more than rounding
                Place(from);
            }
            Move(to);
        }
    }

    /// The pointer may have been resting here since before the source was made, or since relative mode ended.
    void OnClick(const SDL_MouseButtonEvent& click) {
        if (!at_ || (relative_ && !IsRelative(click.windowID))) {
            Place({static_cast<float>(click.x), static_cast<float>(click.y)});
        }
    }

    void EndFrame() noexcept { jump_.reset(); }

private:
    struct Jump {
        InputVector from, to;
    };

    static bool IsCentre(InputVector at, Uint32 id) {
        int width = 0;
        int height = 0;
        if (SDL_Window* const window = SDL_GetWindowFromID(id)) {
            SDL_GetWindowSize(window, &width, &height);
        }
        return width != 0 &&
               std::hypot(at.x - static_cast<float>(width) / 2, at.y - static_cast<float>(height) / 2) < 1;
    }

    void Move(InputVector to) {
        at_ = to;
        queue_.MoveMouse(to.x, to.y);
    }

    void Place(InputVector at) {
        at_ = at;
        queue_.PlaceMouse(at.x, at.y);
    }

    ScriptedInput& queue_;
    std::optional<InputVector> at_; ///< What the queue was last told.
    std::optional<Jump> jump_;      ///< This frame's last event with no movement, unless that was to the centre.
    bool relative_ = false;         ///< At the last motion.
};

} // namespace troupe::detail::sdl
