#pragma once

#include "../core/detail/text.hpp"
#include "../core/result.hpp"
#include "input_button.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// Which way a binding pushes its action. An action of one dimension uses `Right` for more and `Left` for less.
enum class InputDirection : std::uint8_t { Right, Left, Up, Down };

/// One way to work an action: a button, or a chord of up to four that are all held together.
struct InputBinding {
    static constexpr std::size_t MaxButtons = 4;

    constexpr InputBinding() noexcept = default;

    template <std::convertible_to<InputButton>... Buttons>
        requires(sizeof...(Buttons) >= 1 && sizeof...(Buttons) <= MaxButtons)
    constexpr InputBinding(Buttons... chord) noexcept : buttons{InputButton(chord)...} {}

    [[nodiscard]] constexpr InputBinding Toward(InputDirection way) const noexcept {
        InputBinding binding = *this;
        binding.direction = way;
        return binding;
    }

    /// `Space`, `LeftAlt+MouseLeft`, `W:Up`.
    [[nodiscard]] std::string ToText() const {
        std::string text;
        for (const InputButton button : buttons) {
            text += button ? detail::Join({text.empty() ? "" : "+", button.GetName()}) : "";
        }
        return direction == InputDirection::Right
                   ? text
                   : detail::Join({text, ":", detail::NameOf(DirectionNames, direction)});
    }

    /// Letter case, and spaces around the names, do not matter.
    static Result<InputBinding> FromText(std::string_view text) {
        const auto fault = [whole = text](std::string cause) {
            return DataError{"", 0, detail::Quote(whole), std::move(cause)};
        };
        InputBinding binding;
        if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
            const std::string_view name = detail::Trim(text.substr(colon + 1));
            const std::optional<InputDirection> way = detail::ValueNamed<InputDirection>(DirectionNames, name);
            if (!way) {
                return fault(detail::Join(
                    {"unknown direction ", detail::Quote(name), ".", detail::SuggestNearest(name, DirectionNames)}));
            }
            binding.direction = *way;
            text = text.substr(0, colon);
        }
        for (InputButton& button : binding.buttons) {
            const std::size_t plus = text.find('+');
            const std::string_view name = detail::Trim(text.substr(0, plus));
            const std::optional<InputButton> named = InputButton::FromName(name);
            if (!named) {
                return fault(name.empty() ? "the name of a key or button is missing." : detail::UnknownButton(name));
            }
            button = *named;
            if (plus == std::string_view::npos) {
                return binding;
            }
            text.remove_prefix(plus + 1);
        }
        return fault("a chord has at most four buttons.");
    }

    friend constexpr bool operator==(const InputBinding&, const InputBinding&) noexcept = default;

    std::array<InputButton, MaxButtons> buttons{}; ///< Those that are none do not count.
    InputDirection direction = InputDirection::Right;

private:
    static constexpr std::string_view DirectionNames[] = {"Right", "Left", "Up", "Down"};
};

} // namespace troupe
