#pragma once

/// @file
/// `ActionMap`, which names what the player does, apart from the buttons. Include `<troupe/input.hpp>`.

#include "../core/config.hpp"
#include "../core/detail/buffer.hpp"
#include "../core/detail/life_token.hpp"
#include "action_name.hpp"
#include "detail/action_state.hpp"
#include "detail/current_input.hpp"
#include "detail/plain_vector.hpp"
#include "detail/vector_length.hpp"
#include "input.hpp"
#include "input_binding.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

namespace detail {
template <class T>
class Borrowed;
}

/// Named actions, and the keys and buttons that work them. Its queries read the current input, as those of `Input` do.
/// To share a map with scripts, make it a resource of the scene.
///
/// ```cpp
/// ActionMap actions;
/// actions.Add("Jump", {Key::Space, GamepadButton::South});
/// actions.Add("Move");
/// actions.BindDirections("Move", Key::W, Key::A, Key::S, Key::D);
///
/// bool jumped = actions.IsJustPressed("Jump");
/// InputVector move = actions.GetVector("Move");
/// ```
///
/// Bindings may change at any time, and a change causes no press or release by itself. Naming an action that was not
/// added is misuse, except in `Has`.
class ActionMap {
public:
    /// Makes a map with no actions.
    ActionMap() = default;

    /// @{
    /// A copy has actions, bindings and a pad of its own.
    ActionMap(const ActionMap& other);
    ActionMap(ActionMap&& other) noexcept;
    ActionMap& operator=(const ActionMap& other);
    ActionMap& operator=(ActionMap&& other) noexcept;
    ~ActionMap();
    /// @}

    /// Adds an action. Any one of its bindings works it. A chord is a list within the list:
    /// `Add("Orbit", {{Key::LeftAlt, MouseButton::Left}})`. Misuse if the name is taken.
    void Add(std::string_view name, std::vector<InputBinding> bindings = {});

    /// Returns whether the action has been added.
    [[nodiscard]] bool Has(const ActionName& name) const noexcept { return Find(name) != nullptr; }

    /// Returns the actions' names, in the order in which they were added.
    [[nodiscard]] std::vector<std::string> GetNames() const;

    /// Gives the action one more binding.
    void Bind(const ActionName& name, const InputBinding& binding);

    /// Adds two bindings, so that `less` pushes `GetValue` to -1, and `more` to 1.
    void BindAxis(const ActionName& name, InputButton less, InputButton more);

    /// Adds a binding for each direction of `GetVector`. The order is that of W, A, S and D.
    void BindDirections(const ActionName& name, InputButton up, InputButton left, InputButton down, InputButton right);

    /// Adds a binding for each direction of a stick, so that `GetVector` follows the stick smoothly.
    void BindStick(const ActionName& name, GamepadStick stick);

    /// Returns a copy of the action's bindings, in the order in which they were given.
    [[nodiscard]] std::vector<InputBinding> GetBindings(const ActionName& name) const;

    /// Replaces all of the action's bindings.
    void SetBindings(const ActionName& name, std::vector<InputBinding> bindings);

    /// Sets which pad the bindings mean, which at first is pad 0. Give each player a copy of the map.
    void SetGamepad(int pad) noexcept { pad_ = pad; }

    /// Returns whether any of the action's bindings is held.
    [[nodiscard]] bool IsPressed(const ActionName& name) const {
        return StateOf("IsPressed", name).IsHeld(detail::CurrentSnapshot().held);
    }

    /// Returns whether the action has just become held. A second binding that is pressed while the first is held is no
    /// new press. Only the last 256 presses and releases of a frame, or since the last fixed tick, are looked at.
    [[nodiscard]] bool IsJustPressed(const ActionName& name) const {
        return StateOf("IsJustPressed", name).Became(true, detail::CurrentSnapshot());
    }

    /// Returns whether the action has just ceased to be held, because the last of its bindings was let go.
    [[nodiscard]] bool IsJustReleased(const ActionName& name) const {
        return StateOf("IsJustReleased", name).Became(false, detail::CurrentSnapshot());
    }

    /// Returns the strongest push to the right, less the strongest to the left: from -1 to 1. A held button pushes by
    /// 1, and a stick or a trigger by how far it has moved.
    [[nodiscard]] float GetValue(const ActionName& name) const {
        return StateOf("GetValue", name).Push(detail::CurrentSnapshot()).x;
    }

    /// Returns the push in two dimensions, with right and up positive. Opposite pushes cancel. The vector is no longer
    /// than 1, so a diagonal is no faster.
    [[nodiscard]] InputVector GetVector(const ActionName& name) const {
        const InputVector push = StateOf("GetVector", name).Push(detail::CurrentSnapshot());
        const float length = detail::Greater(detail::LengthOf(push.x, push.y), 1.0F);
        return {push.x / length, push.y / length};
    }

private:
    friend class detail::Borrowed<ActionMap>;

    struct Action {
        std::uint64_t hash;
        std::size_t firstBinding;
        std::size_t bindingCount;
        std::size_t nameStart;
        std::size_t nameSize;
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

    [[nodiscard]] detail::ActionState StateOf(const char* operation, const ActionName& name) const {
        const Action& action = Get(operation, name);
        return {{bindings_.begin() + action.firstBinding, action.bindingCount}, pad_};
    }

    [[nodiscard]] std::string_view NameOf(const Action& action) const noexcept;

    /// Keeps the first `kept` of the action's bindings, and puts `count` others after them.
    void Rebind(const Action& action, std::size_t kept, const InputBinding* bindings, std::size_t count);

    [[noreturn]] void ReportUnknown(const char* operation, ActionName name) const;

    detail::PlainVector<Action> actions_;
    detail::PlainVector<InputBinding> bindings_; ///< Each action's are together, in the order of the actions.
    std::string names_;                          ///< One after another.
    int pad_ = 0;
    detail::LifeToken life_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/action_map.ipp"
#endif
