#pragma once

/// @file
/// `InputBinding`, one way to work an action. Include `<troupe/input.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "input_button.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {

/// Which way a binding pushes its action. An action of one dimension uses `Right` for more and `Left` for less.
enum class InputDirection : std::uint8_t {
    Right, ///< Toward positive x.
    Left,  ///< Toward negative x.
    Up,    ///< Toward positive y.
    Down,  ///< Toward negative y.
};

/// One way to work an action of an `ActionMap`: a button, or a chord of up to four. A chord is held while all its
/// buttons are, in whatever order they were pressed. It does not silence the actions that are bound to its parts.
///
/// ```cpp
/// InputBinding jump = Key::Space;
/// InputBinding orbit{Key::LeftAlt, MouseButton::Left};
/// InputBinding forward = InputBinding(Key::W).Toward(InputDirection::Up);
/// ```
struct InputBinding {
    /// The most buttons that a chord can have.
    static constexpr std::size_t MaxButtons = 4;

    /// Makes a binding with no buttons, which is never held.
    constexpr InputBinding() noexcept = default;

    /// Makes a binding from one to four keys or buttons, of any kinds, which pushes to the right.
    template <std::convertible_to<InputButton>... Buttons>
        requires(sizeof...(Buttons) >= 1 && sizeof...(Buttons) <= MaxButtons)
    constexpr InputBinding(Buttons... chord) noexcept : buttons{InputButton(chord)...} {}

    /// Returns a copy that pushes the action in another direction.
    [[nodiscard]] constexpr InputBinding Toward(InputDirection way) const noexcept {
        InputBinding binding = *this;
        binding.direction = way;
        return binding;
    }

    /// Returns the names of the buttons, joined by `+`, and then any direction but `Right`: `Space`,
    /// `LeftAlt+MouseLeft` or `W:Up`.
    [[nodiscard]] std::string ToText() const;

    /// Reads what `ToText` gives. Letter case, and spaces around the names, do not matter. Returns an error for a
    /// missing or unknown name, and for more than four buttons.
    static Result<InputBinding> FromText(std::string_view text);

    /// Two bindings are equal if they have the same buttons in the same order, and the same direction.
    friend constexpr bool operator==(const InputBinding&, const InputBinding&) noexcept = default;

    /// The chord. Buttons that are none do not count.
    std::array<InputButton, MaxButtons> buttons{};

    /// Which way it pushes `ActionMap::GetValue` and `ActionMap::GetVector`.
    InputDirection direction = InputDirection::Right;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input_binding.ipp"
#endif
