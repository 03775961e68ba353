#pragma once

#include "../../core/detail/code_point.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../input/scripted_input.hpp"
#include "../glfw_mapping.hpp"

#include <cstddef>
#include <list>
#include <optional>
#include <tuple>
#include <vector>

namespace troupe::detail {

/// troupe's link in the chain of one kind of callback of one window.
///
/// Others chain too, and come and go in any order, so troupe's callback may be in the chain more than once. Each time
/// that an event comes back to it, it calls the next older of the callbacks that it displaced.
template <class... Args>
class GlfwLink {
public:
    using Callback = void (*)(GLFWwindow*, Args...);
    using Setter = Callback (*)(GLFWwindow*, Callback);

    GlfwLink(Setter set, Callback ours) noexcept : set_(set), ours_(ours) {}

    void Install(GLFWwindow* window) {
        displaced_.reserve(displaced_.size() + 1);
        if (const Callback old = set_(window, ours_); old != ours_) {
            displaced_.push_back(old);
        }
    }

    /// Under another's callback there is no way out of the chain, so the link stays, and only passes events on.
    void Uninstall(GLFWwindow* window) noexcept {
        if (!displaced_.empty() && IsOnTop(window)) {
            set_(window, displaced_.back());
            displaced_.pop_back();
        }
    }

    [[nodiscard]] bool IsOnTop(GLFWwindow* window) const noexcept {
        const Callback current = set_(window, nullptr); // GLFW has no getter
        set_(window, current);
        return current == ours_;
    }

    /// False for an event that has come round again. A callback may also raise another, which is new.
    [[nodiscard]] bool IsNew(Args... args) const noexcept { return depth_ == 0 || passing_ != std::tuple(args...); }

    void PassOn(GLFWwindow* window, Args... args) {
        const Override<std::size_t> depth(depth_, IsNew(args...) ? 1 : depth_ + 1);
        const Override passing(passing_, std::tuple(args...));
        if (const Callback next = depth_ <= displaced_.size() ? displaced_[displaced_.size() - depth_] : nullptr) {
            next(window, args...);
        }
    }

private:
    Setter set_;
    Callback ours_;
    std::vector<Callback> displaced_;
    std::size_t depth_ = 0;
    std::tuple<Args...> passing_;
};

/// The callbacks of one window, which fill the queues of its sources.
class GlfwHooks : Pinned {
public:
    explicit GlfwHooks(GLFWwindow* window) noexcept : window_(window) {}

    /// A callback is told only its window, and the window's user pointer is the game's. So each module lists the
    /// windows that it has hooked, for good: a callback may come at any time until the program ends.
    static GlfwHooks& Of(GLFWwindow* window) {
        static std::list<GlfwHooks>& all = *new std::list<GlfwHooks>;
        for (GlfwHooks& hooks : all) {
            if (hooks.window_ == window) {
                return hooks;
            }
        }
        return all.emplace_back(window);
    }

    void Add(ScriptedInput& queue) {
        queues_.push_back(&queue);
        moveHeard_ = false;
        Install();
        ForEachMissed([this](int code, bool down) { held_[code] = down; });
    }

    /// It does not touch the window, which may be gone.
    void Remove(const ScriptedInput& queue) noexcept { std::erase(queues_, &queue); }

    void UninstallIfUnused() noexcept {
        if (queues_.empty()) {
            std::apply([this](auto&... link) { (link.Uninstall(window_), ...); }, links_);
        }
    }

    /// A key that changed unheard means that someone has replaced the callbacks without chaining: the game, or a
    /// library restoring what it found. Then go back on top.
    void Repair() {
        if (std::get<0>(links_).IsOnTop(window_) && std::get<1>(links_).IsOnTop(window_)) {
            return;
        }
        ForEachMissed([this](int code, bool down) {
            Install();
            OnButton(code, down);
        });
    }

private:
    /// GLFW's key tokens begin at 32, so the mouse's buttons fit below them.
    void OnButton(int code, bool down) {
        if (code < 0 || code > GLFW_KEY_LAST) {
            return;
        }
        held_[code] = down;
        for (ScriptedInput* queue : queues_) {
            if (const std::optional<MouseButton> button = MouseButtonFromGlfw(code)) {
                down ? queue->Press(*button) : queue->Release(*button);
            } else {
                down ? queue->Press(KeyFromGlfw(code)) : queue->Release(KeyFromGlfw(code));
            }
        }
    }

    template <class Visit>
    void ForEachMissed(Visit visit) {
        // In a sticky mode, asking would use up a press that the game has yet to ask about.
        const bool keys = glfwGetInputMode(window_, GLFW_STICKY_KEYS) == GLFW_FALSE;
        const bool buttons = glfwGetInputMode(window_, GLFW_STICKY_MOUSE_BUTTONS) == GLFW_FALSE;
        for (int code = 0; code <= GLFW_KEY_LAST; ++code) {
            const bool down = buttons && MouseButtonFromGlfw(code) ? glfwGetMouseButton(window_, code) == GLFW_PRESS
                              : keys && KeyFromGlfw(code) != Key::Unknown ? glfwGetKey(window_, code) == GLFW_PRESS
                                                                          : held_[code];
            if (down != held_[code]) {
                visit(code, down);
            }
        }
    }

    void Install() {
        std::apply([this](auto&... link) { (link.Install(window_), ...); }, links_);
    }

    template <class Tell>
    void TellAll(Tell tell) {
        for (ScriptedInput* queue : queues_) {
            tell(*queue);
        }
    }

    void OnKey(int key, int /*scancode*/, int action, int /*mods*/) {
        if (action != GLFW_REPEAT && key >= GLFW_KEY_SPACE) {
            OnButton(key, action == GLFW_PRESS);
        }
    }

    void OnMouseButton(int button, int action, int /*mods*/) {
        if (!moveHeard_) { // the pointer may have been resting here since before the source was made
            double x = 0;
            double y = 0;
            glfwGetCursorPos(window_, &x, &y);
            OnMove(x, y);
        }
        OnButton(MouseButtonFromGlfw(button) ? button : -1, action == GLFW_PRESS);
    }

    void OnMove(double x, double y) {
        moveHeard_ = true;
        TellAll([=](ScriptedInput& queue) { queue.MoveMouse(static_cast<float>(x), static_cast<float>(y)); });
    }

    /// GLFW has left positive.
    void OnScroll(double x, double y) {
        TellAll([=](ScriptedInput& queue) { queue.Scroll(static_cast<float>(0 - x), static_cast<float>(y)); });
    }

    void OnCharacter(unsigned point) {
        TellAll([=](ScriptedInput& queue) { queue.TypeText(EncodeUtf8(point)); });
    }

    void OnFocus(int focused) {
        TellAll([=](ScriptedInput& queue) { queue.SetFocused(focused == GLFW_TRUE); });
    }

    template <std::size_t Link, auto Handler, class... Args>
    static void Receive(GLFWwindow* window, Args... args) {
        GlfwHooks& hooks = Of(window);
        if (std::get<Link>(hooks.links_).IsNew(args...)) {
            (hooks.*Handler)(args...);
        }
        std::get<Link>(hooks.links_).PassOn(window, args...);
    }

    GLFWwindow* window_;
    std::vector<ScriptedInput*> queues_;
    bool moveHeard_ = false;
    bool held_[GLFW_KEY_LAST + 1] = {};
    std::tuple<GlfwLink<int, int, int, int>, GlfwLink<int, int, int>, GlfwLink<double, double>,
               GlfwLink<double, double>, GlfwLink<unsigned>, GlfwLink<int>>
        links_{{&glfwSetKeyCallback, &Receive<0, &GlfwHooks::OnKey>},
               {&glfwSetMouseButtonCallback, &Receive<1, &GlfwHooks::OnMouseButton>},
               {&glfwSetCursorPosCallback, &Receive<2, &GlfwHooks::OnMove>},
               {&glfwSetScrollCallback, &Receive<3, &GlfwHooks::OnScroll>},
               {&glfwSetCharCallback, &Receive<4, &GlfwHooks::OnCharacter>},
               {&glfwSetWindowFocusCallback, &Receive<5, &GlfwHooks::OnFocus>}};
};

} // namespace troupe::detail
