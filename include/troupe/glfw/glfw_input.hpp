#pragma once

#include "../core/detail/pinned.hpp"
#include "../core/misuse.hpp"
#include "../input/detail/pad_slots.hpp"
#include "../input/input_source.hpp"
#include "../input/scripted_input.hpp"
#include "detail/glfw_hooks.hpp"
#include "glfw_mapping.hpp"

#include <utility>

namespace troupe {

/// The input of one GLFW window. The game goes on calling `glfwPollEvents`, and keeps its callbacks and its user
/// pointer. Like GLFW's own event functions, it is for the main thread.
class GlfwInput final : public InputSource, detail::Pinned {
public:
    explicit GlfwInput(GLFWwindow* window) {
        if (window == nullptr) {
            detail::Misuse({"GlfwInput: the window is null. Check what glfwCreateWindow returned."});
        }
        hooks_ = &detail::GlfwHooks::Of(window);
        hooks_->Add(queue_);
    }

    /// Safe before or after the window's end. It leaves troupe's callbacks in place, passing everything on.
    ~GlfwInput() override {
        if (hooks_ != nullptr) {
            hooks_->Remove(queue_);
        }
    }

    /// Stops listening and gives the window, which must still exist, its callbacks back. The next poll releases
    /// what was held.
    void Detach() noexcept {
        if (detail::GlfwHooks* const hooks = std::exchange(hooks_, nullptr)) {
            hooks->Remove(queue_);
            hooks->UninstallIfUnused();
        }
    }

    /// Until `Detach`, the window must still exist.
    void Poll(InputState& state) override {
        if (hooks_ != nullptr) {
            hooks_->Repair();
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
};

} // namespace troupe
