#pragma once

#include "../../input/scripted_input.hpp"
#include "glfw_api.hpp"

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Tells the hand's movement from the cursor's jumps. GLFW reports only positions, and says nothing of a warp: when the
/// game sets the position, or when the cursor goes back to where it was disabled.
class GlfwCursor {
public:
    GlfwCursor(GLFWwindow* window, const std::vector<ScriptedInput*>& queues) noexcept
        : window_(window), queues_(&queues) {}

    /// Forgets all that it has heard, which may have been of an earlier window at the same address.
    void Reset() {
        *this = GlfwCursor(window_, *queues_);
        disabled_ = IsDisabled();
    }

    void OnEnter(int entered) noexcept { jumping_ = entered == GLFW_TRUE; }

    /// A disabled cursor is free while its window lacks the focus.
    void OnFocus() {
        FollowMode();
        disabledAt_.reset();
    }

    void OnMove(double x, double y) {
        const Point to{x, y};
        FollowMode();
        if (std::exchange(jumping_, false)) {
            Place(to);
        } else if (at_ && sighted_ && to != *sighted_ && Distance(to, *sighted_) < Distance(to, *at_)) {
            Place(*sighted_);
        }
        Move(to);
        reported_ = to;
        moved_ = true;
    }

    /// The pointer may have been resting here since before the source was made.
    void OnClick() {
        if (!at_) {
            Move(Ask());
        }
    }

    /// The game has just set the position, which GLFW ignores without the focus.
    void OnWarp() {
        if (!queues_->empty() && glfwGetWindowAttrib(window_, GLFW_FOCUSED) == GLFW_TRUE) {
            FollowMode();
            const Point to = Ask();
            warp_ = Warp{at_.value_or(to), to};
            jumping_ = false;
            Place(to);
        }
    }

    /// Reports movement that no callback did.
    void CatchUp() {
        FollowMode();
        if (at_ && (disabled_ || glfwGetWindowAttrib(window_, GLFW_HOVERED) == GLFW_TRUE)) {
            Move(Ask());
        }
    }

    /// Looks for a warp that it was not told of, and ends the frame.
    void Poll() {
        if (FollowMode()) {
            const Point actual = Ask();
            disabledAt_ = actual;
            Place(actual);
        } else if (at_) {
            Reconcile(*at_, Ask());
        }
        warp_.reset();
        jumping_ = moved_ = false;
    }

private:
    struct Point {
        double x, y;
        bool operator==(const Point&) const = default;
    };

    struct Warp {
        Point from, to;
    };

    static double Distance(Point a, Point b) noexcept { return std::hypot(a.x - b.x, a.y - b.y); }

    [[nodiscard]] bool IsDisabled() const { return glfwGetInputMode(window_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED; }

    [[nodiscard]] Point Ask() const {
        Point at{};
        glfwGetCursorPos(window_, &at.x, &at.y);
        return at;
    }

    [[nodiscard]] bool IsCentre(Point at) const {
        int width = 0;
        int height = 0;
        glfwGetWindowSize(window_, &width, &height);
        return Distance(at, {width / 2.0, height / 2.0}) < 1;
    }

    /// Returns whether the cursor has been disabled or released since the last call.
    bool FollowMode() {
        const bool disabled = IsDisabled();
        if (std::exchange(disabled_, disabled) == disabled) {
            return false;
        }
        if (disabled) {
            disabledAt_ = at_;
        } else if (disabledAt_) {
            warp_ = Warp{*disabledAt_, *disabledAt_};
            Place(*disabledAt_);
        } else {
            jumping_ = true;
        }
        return true;
    }

    void Reconcile(Point heard, Point actual) {
        sighted_.reset();
        if (actual == heard) {
            return;
        }
        if (disabled_) { // only callbacks and the game change this position
            Place(actual);
        } else if (warp_ && actual == warp_->to) {
            // What was heard after the warp had happened before it. These two steps put the frame's delta right.
            if (Distance(heard, warp_->from) < Distance(heard, warp_->to)) {
                Place(warp_->from);
            }
            Move(actual);
        } else if (actual == reported_) { // GLFW does not report a position twice running, even with a warp between
            Move(actual);
        } else if (glfwGetWindowAttrib(window_, GLFW_HOVERED) == GLFW_TRUE) {
            // Either a warp, or movement whose callback is yet to come.
            if (IsCentre(actual)) {
                Place(actual);
            } else if (!moved_) {
                sighted_ = actual;
            }
        }
    }

    void Move(Point to) { Tell(&ScriptedInput::MoveMouse, to); }
    void Place(Point at) { Tell(&ScriptedInput::PlaceMouse, at); }

    void Tell(ScriptedInput& (ScriptedInput::*step)(float, float), Point at) {
        at_ = at;
        sighted_.reset();
        for (ScriptedInput* queue : *queues_) {
            (queue->*step)(static_cast<float>(at.x), static_cast<float>(at.y));
        }
    }

    GLFWwindow* window_;
    const std::vector<ScriptedInput*>* queues_;
    std::optional<Point> at_;         ///< What the queues were last told.
    std::optional<Point> reported_;   ///< By the last callback.
    std::optional<Point> sighted_;    ///< Where a poll found the cursor instead. The next movement shows why.
    std::optional<Point> disabledAt_; ///< Where GLFW will put the cursor when it is released.
    std::optional<Warp> warp_;        ///< The last of this frame.
    bool disabled_ = false;
    bool jumping_ = false; ///< The next position is no movement.
    bool moved_ = false;   ///< In this frame.
};

} // namespace troupe::detail
