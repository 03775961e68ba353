#pragma once

#include "../../core/detail/code_point.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../input/scripted_input.hpp"
#include "../glfw_mapping.hpp"
#include "glfw_cursor.hpp"
#include "glfw_link.hpp"

#include <array>
#include <cstddef>
#include <list>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::detail {

/// The callbacks of one window, which fill the queues of its sources.
class GlfwHooks : Pinned {
public:
    explicit GlfwHooks(GLFWwindow* window) noexcept : window_(window) {}

    static GlfwHooks& Of(GLFWwindow* window) {
        GlfwHooks* const hooks = Find(window);
        return hooks != nullptr ? *hooks : All().emplace_back(window);
    }

    /// Stands for `glfwSetCursorPos`.
    static void SetCursorPos(GLFWwindow* window, double x, double y) {
        (glfwSetCursorPos)(window, x, y);
        if (GlfwHooks* const hooks = Find(window)) {
            hooks->cursor_.OnWarp();
        }
    }

    /// The queue begins by releasing what an earlier source may have left held.
    void Add(ScriptedInput& queue) {
        queues_.push_back(&queue);
        cursor_.Reset();
        Install();
        ForEachMissed([this](int code, bool down) { held_[code] = down; });
        for (int code = 0; code <= GLFW_KEY_LAST; ++code) {
            if (!held_[code]) {
                Tell(queue, code, false);
            }
        }
        focused_ = IsFocused();
        if (focused_) {
            queue.SetFocused(true);
        }
    }

    /// It does not touch the window, which may be gone.
    void Remove(const ScriptedInput& queue) noexcept { std::erase(queues_, &queue); }

    void UninstallIfUnused() noexcept {
        if (queues_.empty()) {
            std::apply([this](auto&... link) { (link.Uninstall(window_), ...); }, links_);
        }
    }

    /// Makes sure that the callbacks will hear the next events, and catches up with what they may have missed.
    void Poll() {
        const auto areAllInDoubt = [this](auto&... link) { return (link.IsInDoubt(window_) && ...); };
        if (std::apply(areAllInDoubt, links_)) { // the troupe of another module, which must stay in front to detach
            std::apply([this](auto&... link) { (link.Trust(window_), ...); }, links_);
        }
        bool repaired = false;
        std::apply([&](auto&... link) { ((repaired = link.Repair(window_) || repaired), ...); }, links_);
        // A key that changed unheard also shows that a callback does not chain after all.
        ForEachMissed([&](int code, bool down) {
            Install();
            OnButton(code, down);
            repaired = true;
        });
        if (repaired) {
            cursor_.CatchUp();
            if (IsFocused() != focused_) {
                OnFocus(focused_ ? GLFW_FALSE : GLFW_TRUE);
            }
        }
        cursor_.Poll();
    }

private:
    /// A callback is told only its window, and the window's user pointer is the game's. So each module lists the
    /// windows that it has hooked, for good: a callback may come at any time until the program ends.
    static std::list<GlfwHooks>& All() {
        static std::list<GlfwHooks>& all = *new std::list<GlfwHooks>;
        return all;
    }

    static GlfwHooks* Find(GLFWwindow* window) {
        for (GlfwHooks& hooks : All()) {
            if (hooks.window_ == window) {
                return &hooks;
            }
        }
        return nullptr;
    }

    [[nodiscard]] bool IsFocused() const { return glfwGetWindowAttrib(window_, GLFW_FOCUSED) == GLFW_TRUE; }

    /// GLFW's key tokens begin at 32, so the mouse's buttons fit below them.
    static void Tell(ScriptedInput& queue, int code, bool down) {
        if (const std::optional<MouseButton> button = MouseButtonFromGlfw(code)) {
            down ? queue.Press(*button) : queue.Release(*button);
        } else if (const Key key = KeyFromGlfw(code); key != Key::Unknown) {
            down ? queue.Press(key) : queue.Release(key);
        }
    }

    void OnButton(int code, bool down) {
        if (code >= 0 && code <= GLFW_KEY_LAST) {
            held_[code] = down;
            TellAll([=](ScriptedInput& queue) { Tell(queue, code, down); });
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

    template <class Step>
    void TellAll(Step step) {
        for (ScriptedInput* queue : queues_) {
            step(*queue);
        }
    }

    void OnKey(int key, int /*scancode*/, int action, int /*mods*/) {
        if (action != GLFW_REPEAT && key >= GLFW_KEY_SPACE) {
            OnButton(key, action == GLFW_PRESS);
        }
    }

    void OnMouseButton(int button, int action, int /*mods*/) {
        cursor_.OnClick();
        OnButton(MouseButtonFromGlfw(button) ? button : -1, action == GLFW_PRESS);
    }

    void OnMove(double x, double y) { cursor_.OnMove(x, y); }
    void OnEnter(int entered) { cursor_.OnEnter(entered); }

    /// GLFW has left positive.
    void OnScroll(double x, double y) {
        TellAll([=](ScriptedInput& queue) { queue.Scroll(static_cast<float>(0 - x), static_cast<float>(y)); });
    }

    void OnCharacter(unsigned point) {
        TellAll([=](ScriptedInput& queue) { queue.TypeText(EncodeUtf8(point)); });
    }

    void OnFocus(int focused) {
        focused_ = focused == GLFW_TRUE;
        cursor_.OnFocus();
        TellAll([this](ScriptedInput& queue) { queue.SetFocused(focused_); });
    }

    /// A UI has no use for this callback, so one that takes it along with all the rest is another troupe.
    void OnMaximize(int /*maximized*/) {}

    template <std::size_t Link, auto Handler, std::size_t Slot, class... Args>
    static void Receive(GLFWwindow* window, Args... args) {
        Hear<Link, Handler>(Slot, window, args...);
    }

    template <std::size_t Link, auto Handler, class... Args>
    static void Hear(std::size_t slot, GLFWwindow* window, Args... args) {
        GlfwHooks& hooks = Of(window);
        std::get<Link>(hooks.links_).Receive(slot, window, [&] { (hooks.*Handler)(args...); }, args...);
    }

    template <std::size_t Link, auto Handler, class Callback>
    static std::array<Callback, GlfwSlotCount> SlotsOf() noexcept {
        return []<std::size_t... Slot>(std::index_sequence<Slot...>) {
            return std::array<Callback, GlfwSlotCount>{&Receive<Link, Handler, Slot>...};
        }(std::make_index_sequence<GlfwSlotCount>());
    }

    using Links = std::tuple<GlfwLink<int, int, int, int>, GlfwLink<int, int, int>, GlfwLink<double, double>,
                             GlfwLink<int>, GlfwLink<double, double>, GlfwLink<unsigned>, GlfwLink<int>, GlfwLink<int>>;

    static Links MakeLinks() noexcept {
        return {{&glfwSetKeyCallback, SlotsOf<0, &GlfwHooks::OnKey, GLFWkeyfun>()},
                {&glfwSetMouseButtonCallback, SlotsOf<1, &GlfwHooks::OnMouseButton, GLFWmousebuttonfun>()},
                {&glfwSetCursorPosCallback, SlotsOf<2, &GlfwHooks::OnMove, GLFWcursorposfun>()},
                {&glfwSetCursorEnterCallback, SlotsOf<3, &GlfwHooks::OnEnter, GLFWcursorenterfun>()},
                {&glfwSetScrollCallback, SlotsOf<4, &GlfwHooks::OnScroll, GLFWscrollfun>()},
                {&glfwSetCharCallback, SlotsOf<5, &GlfwHooks::OnCharacter, GLFWcharfun>()},
                {&glfwSetWindowFocusCallback, SlotsOf<6, &GlfwHooks::OnFocus, GLFWwindowfocusfun>()},
                {&glfwSetWindowMaximizeCallback, SlotsOf<7, &GlfwHooks::OnMaximize, GLFWwindowmaximizefun>()}};
    }

    GLFWwindow* window_;
    std::vector<ScriptedInput*> queues_;
    GlfwCursor cursor_{window_, queues_};
    bool focused_ = false;
    bool held_[GLFW_KEY_LAST + 1] = {};
    Links links_ = MakeLinks();
};

} // namespace troupe::detail
