#pragma once

/// @file
/// `GlfwInput`, the input source for a GLFW window. Include `<troupe/glfw.hpp>`.

#include "detail/glfw_api.hpp"

#ifndef TROUPE_DETAIL_GLFW_REFUSED

#include "../core/detail/pinned.hpp"
#include "../core/misuse.hpp"
#include "../input/detail/pad_slots.hpp"
#include "../input/input_source.hpp"
#include "../input/scripted_input.hpp"
#include "detail/glfw_hooks.hpp"
#include "detail/glfw_pads.hpp"
#include "glfw_mapping.hpp"

#include <utility>

namespace troupe {

/// The keys, mouse, text, focus and pads of one GLFW window. The game goes on calling `glfwPollEvents`. Its user
/// pointer is untouched, and callbacks that were set before still fire. Like GLFW's own event functions, it is for the
/// main thread. It cannot be copied or moved.
///
/// ```cpp
/// GlfwInput input(window);
/// while (!glfwWindowShouldClose(window)) {
///     glfwPollEvents();
///     Input::Poll(input);
/// }
/// ```
///
/// Other libraries that chain callbacks, as Dear ImGui does, may attach and detach in any order. If a callback is
/// replaced without chaining, the next poll chains to the new one.
class GlfwInput final : public InputSource, detail::Pinned {
public:
    /// Starts listening, by chaining to the window's callbacks. Misuse if `window` is null.
    explicit GlfwInput(GLFWwindow* window) {
        if (window == nullptr) {
            detail::Misuse({"GlfwInput: the window is null. Check what glfwCreateWindow returned."});
        }
        hooks_ = &detail::GlfwHooks::Of(window);
        hooks_->Add(queue_);
    }

    /// Stops listening without touching the window, so it is safe after `glfwTerminate`. It leaves troupe's callbacks
    /// in place, where they pass everything on.
    ~GlfwInput() override {
        if (hooks_ != nullptr) {
            hooks_->Remove(queue_);
        }
    }

    /// Stops listening, and gives the window its callbacks back, unless another source or library still needs the
    /// chain. The window must still exist. The next poll releases what was held. Call this before unloading a plug-in
    /// that made the source.
    void Detach() noexcept {
        if (detail::GlfwHooks* const hooks = std::exchange(hooks_, nullptr)) {
            hooks->Remove(queue_);
            hooks->UninstallIfUnused();
        }
    }

    /// Tells `state` what the callbacks have heard since the last call, and how the pads stand. `Input::Poll` calls it.
    /// Until `Detach`, the window must still exist.
    void Poll(InputState& state) override {
        if (hooks_ != nullptr) {
            hooks_->Poll();
            for (int pad = std::exchange(polled_, true) ? MaxGamepads : detail::CountGlfwPads(); pad < MaxGamepads;
                 ++pad) {
                state.DisconnectGamepad(pad); // an earlier source may have had more
            }
        }
        queue_.Poll(state);
        for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
            GLFWgamepadstate pad;
            if (hooks_ != nullptr && glfwGetGamepadState(joystick, &pad) == GLFW_TRUE) {
                detail::ApplyGlfwPad(state, pad, pads_.Assure(joystick));
            } else {
                state.DisconnectGamepad(pads_.Free(joystick));
            }
        }
        if (hooks_ == nullptr) {
            state.ReleaseAll();
        }
    }

private:
    ScriptedInput queue_; ///< What the callbacks have heard since the last poll.
    detail::GlfwHooks* hooks_ = nullptr;
    detail::PadSlots pads_;
    bool polled_ = false;
};

} // namespace troupe

#ifndef glfwSetCursorPos
/// Calls GLFW's function, and tells the window's sources, so that the jump is not taken for movement. GLFW gives no
/// other sign of it.
#define glfwSetCursorPos(...) troupe::detail::GlfwHooks::SetCursorPos(__VA_ARGS__)
#endif

#endif
