#pragma once

#include "../core/detail/buffer.hpp"
#include "../core/detail/text.hpp"
#include "../core/misuse.hpp"
#include "detail/action_state.hpp"
#include "input.hpp"
#include "input_binding.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// An action's name, as a number. A literal becomes one at compile time. For any other text write `ActionName(text)`,
/// and keep the result if it is used every frame.
class ActionName {
public:
    template <std::size_t Size>
    consteval ActionName(const char (&literal)[Size]) noexcept : ActionName(std::string_view(literal)) {}

    constexpr explicit ActionName(std::string_view text) noexcept {
        for (const char c : text) {
            hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
            if (size_ < sizeof spelling_) {
                spelling_[size_++] = c;
            }
        }
    }

private:
    friend class ActionMap;

    std::uint64_t hash_ = 0xCBF29CE484222325U;
    char spelling_[39] = {}; ///< Its start, for a report. A copy, so that the text need not outlive this.
    std::uint8_t size_ = 0;
};

/// Named actions and what works them. Queries read the current input, as `Input`'s do.
/// Naming an action that was not added is misuse.
class ActionMap {
public:
    /// `Add("Jump", {Key::Space, GamepadButton::South})`. A chord is a list within the list.
    void Add(std::string_view name, std::vector<InputBinding> bindings = {}) {
        const ActionName key(name);
        if (const Action* old = Find(key)) {
            detail::Misuse({"ActionMap::Add: ", detail::Quote(name), " is taken, by the action ",
                            detail::Quote(old->name), ". Use SetBindings to change an action."});
        }
        actions_.push_back({key.hash_, std::string(name), std::move(bindings)});
    }

    [[nodiscard]] bool Has(const ActionName& name) const noexcept { return Find(name) != nullptr; }

    /// In the order they were added.
    [[nodiscard]] std::vector<std::string> GetNames() const {
        std::vector<std::string> names;
        names.reserve(actions_.size());
        for (const Action& action : actions_) {
            names.push_back(action.name);
        }
        return names;
    }

    // Binding. These may be called at any time, and cause no edge by themselves.

    void Bind(const ActionName& name, const InputBinding& binding) { Get("Bind", name).bindings.push_back(binding); }

    void BindAxis(const ActionName& name, InputButton less, InputButton more) {
        Bind(name, InputBinding(less).Toward(InputDirection::Left));
        Bind(name, more);
    }

    void BindDirections(const ActionName& name, InputButton up, InputButton left, InputButton down, InputButton right) {
        Bind(name, InputBinding(up).Toward(InputDirection::Up));
        Bind(name, InputBinding(down).Toward(InputDirection::Down));
        BindAxis(name, left, right);
    }

    void BindStick(const ActionName& name, GamepadStick stick) {
        using enum GamepadButton;
        stick == GamepadStick::Left
            ? BindDirections(name, LeftStickUp, LeftStickLeft, LeftStickDown, LeftStickRight)
            : BindDirections(name, RightStickUp, RightStickLeft, RightStickDown, RightStickRight);
    }

    [[nodiscard]] std::vector<InputBinding> GetBindings(const ActionName& name) const {
        return Get("GetBindings", name).bindings;
    }

    void SetBindings(const ActionName& name, std::vector<InputBinding> bindings) {
        Get("SetBindings", name).bindings = std::move(bindings);
    }

    /// Which pad the bindings mean; at first, pad 0. Give each player a copy of the map.
    void SetGamepad(int pad) noexcept { pad_ = pad; }

    // Queries

    /// Whether any of its bindings is held.
    [[nodiscard]] bool IsPressed(const ActionName& name) const {
        return StateOf("IsPressed", name).IsHeld(detail::CurrentSnapshot().held);
    }

    /// A second binding pressed while the first is held is no new press.
    [[nodiscard]] bool IsJustPressed(const ActionName& name) const {
        return StateOf("IsJustPressed", name).Became(true, detail::CurrentSnapshot());
    }

    [[nodiscard]] bool IsJustReleased(const ActionName& name) const {
        return StateOf("IsJustReleased", name).Became(false, detail::CurrentSnapshot());
    }

    /// From -1 to 1.
    [[nodiscard]] float GetValue(const ActionName& name) const {
        return StateOf("GetValue", name).Push(detail::CurrentSnapshot()).x;
    }

    /// Right and up are positive. It is no longer than 1, so a diagonal is no faster.
    [[nodiscard]] InputVector GetVector(const ActionName& name) const {
        const InputVector push = StateOf("GetVector", name).Push(detail::CurrentSnapshot());
        const float length = detail::Greater(std::sqrt(push.x * push.x + push.y * push.y), 1.0F);
        return {push.x / length, push.y / length};
    }

private:
    struct Action {
        std::uint64_t hash;
        std::string name;
        std::vector<InputBinding> bindings;
    };

    [[nodiscard]] const Action* Find(const ActionName& name) const noexcept {
        for (const Action& action : actions_) {
            if (action.hash == name.hash_) {
                return &action;
            }
        }
        return nullptr;
    }

    [[nodiscard]] const Action& Get(const char* operation, const ActionName& name) const {
        const Action* const action = Find(name);
        if (TROUPE_DETAIL_RARELY(action == nullptr)) {
            ReportUnknown(operation, name);
        }
        return *action;
    }

    [[nodiscard]] Action& Get(const char* operation, const ActionName& name) {
        return const_cast<Action&>(std::as_const(*this).Get(operation, name));
    }

    [[nodiscard]] detail::ActionState StateOf(const char* operation, const ActionName& name) const {
        return {Get(operation, name).bindings, pad_};
    }

    [[noreturn]] TROUPE_DETAIL_COLD void ReportUnknown(const char* operation, ActionName name) const {
        const std::string_view spelling(name.spelling_, name.size_);
        detail::Misuse({"ActionMap::", operation, ": unknown action ", detail::Quote(spelling), ".",
                        actions_.empty() ? " Add it first." : detail::SuggestNearest(spelling, GetNames())});
    }

    std::vector<Action> actions_;
    int pad_ = 0;
};

} // namespace troupe
