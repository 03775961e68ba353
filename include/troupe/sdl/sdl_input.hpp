#pragma once

/// @file
/// `SdlInput`, the input source for an SDL window. Include `<troupe/sdl.hpp>`.

#include "detail/sdl_api.hpp"

#ifndef TROUPE_DETAIL_SDL_REFUSED

#include "../core/detail/pinned.hpp"
#include "../input/input_source.hpp"
#include "../input/scripted_input.hpp"
#include "detail/sdl_cursor.hpp"
#include "detail/sdl_pads.hpp"
#include "detail/sdl_versions.hpp"
#include "sdl_mapping.hpp"

#include <optional>

namespace troupe {

/// The keys, mouse, text, focus and pads of one SDL2 or SDL3 window. The game goes on draining SDL's queue, and hands
/// each event to this. It is for the main thread, and cannot be copied or moved. It may be destroyed before or after
/// the window and `SDL_Quit`, even once SDL has been started again.
///
/// ```cpp
/// SdlInput input(window);
/// while (playing) {
///     for (SDL_Event event; SDL_PollEvent(&event);) {
///         input.HandleEvent(event);
///     }
///     Input::Poll(input);
/// }
/// ```
///
/// SDL3 sends text only after `SDL_StartTextInput`, which is left to you.
class SdlInput final : public InputSource, detail::Pinned {
public:
    /// Listens for one window's events, or with no window for those of all. It starts SDL's pad subsystem and opens
    /// each pad. SDL counts both, so the game's own use of them is not disturbed.
    explicit SdlInput(SDL_Window* window = nullptr) : window_(window != nullptr ? SDL_GetWindowID(window) : 0) {
        StartAfresh(window);
    }

    /// Keeps an event for the next poll. It ignores what is not input, or is for another window. Hand it every event,
    /// even those that a UI wants, and use `InputState::SetKeyboardCaptured` and `InputState::SetMouseCaptured` to keep
    /// those from the game.
    void HandleEvent(const SDL_Event& event) {
        namespace sdl = detail::sdl;
        switch (event.type) {
        case sdl::KeyDown:
        case sdl::KeyUp:
            if (IsOurs(event.key.windowID) && !event.key.repeat) {
                Set(KeyFromSdl(sdl::Scancode(event)), event.type == sdl::KeyDown);
            }
            break;
        case sdl::MouseDown:
        case sdl::MouseUp:
            // A release counts wherever it lands, or a drag into another window would leave the button stuck.
            if (const std::optional<MouseButton> button = MouseButtonFromSdl(event.button.button);
                button && (IsOurs(event.button.windowID) || event.type == sdl::MouseUp)) {
                if (event.type == sdl::MouseDown) {
                    cursor_.OnClick(event.button);
                }
                Set(*button, event.type == sdl::MouseDown);
            }
            break;
        case sdl::MouseMotion:
            if (IsOurs(event.motion.windowID)) {
                cursor_.OnMotion(event.motion);
            }
            break;
        case sdl::Wheel:
            if (IsOurs(event.wheel.windowID)) {
                queue_.Scroll(sdl::WheelAmount(event).x, sdl::WheelAmount(event).y);
            }
            break;
        case sdl::Text:
            if (IsOurs(event.text.windowID)) {
                queue_.TypeText(event.text.text);
            }
            break;
        default:
            if (const std::optional<bool> focused = sdl::FocusOf(event); focused && IsOurs(event.window.windowID)) {
                queue_.SetFocused(*focused);
            }
            pads_.Handle(event);
        }
    }

    /// Tells `state` of the events that were handed over since the last call. `Input::Poll` calls it.
    void Poll(InputState& state) override {
        pads_.FollowRestart();
        cursor_.EndFrame();
        queue_.Poll(state);
    }

private:
    /// An event may name no window, as does a key's release after the focus has gone.
    [[nodiscard]] bool IsOurs(Uint32 window) const noexcept { return window_ == 0 || window == 0 || window == window_; }

    template <class Button>
    void Set(Button button, bool down) {
        down ? queue_.Press(button) : queue_.Release(button);
    }

    /// An earlier source may have left the state with keys held, or without the focus, and SDL may have been started
    /// again since.
    void StartAfresh(SDL_Window* window) {
        int count = 0;
        const auto* const held = SDL_GetKeyboardState(&count);
        for (int scancode = 0; scancode < count; ++scancode) {
            if (!held[scancode] && KeyFromSdl(scancode) != Key::Unknown) {
                queue_.Release(KeyFromSdl(scancode));
            }
        }
        const Uint32 buttons = SDL_GetMouseState(nullptr, nullptr);
        for (int number = SDL_BUTTON_LEFT; const std::optional<MouseButton> button = MouseButtonFromSdl(number);
             ++number) {
            if ((buttons >> (number - 1) & 1U) == 0) {
                queue_.Release(*button);
            }
        }
        if (window == nullptr || window == SDL_GetKeyboardFocus()) {
            queue_.SetFocused(true);
        }
    }

    Uint32 window_;
    ScriptedInput queue_; ///< What has been handed over since the last poll.
    detail::sdl::Cursor cursor_{queue_};
    detail::sdl::Pads pads_{queue_};
};

} // namespace troupe

#endif
