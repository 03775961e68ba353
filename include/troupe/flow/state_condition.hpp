/// @file
/// `StateCondition`, what must hold for a transition, and `When`, which makes them. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/type_info.hpp"
#include "../scene.hpp"
#include "detail/entity_function.hpp"
#include "detail/event_test.hpp"
#include "detail/machine_batch.hpp"
#include "detail/open_box.hpp"
#include "machine_point.hpp"

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

namespace detail {
class GraphBuilder;
}

/// One thing that must hold for a transition to fire. `When` makes them, and a predicate converts to one.
///
/// A condition of any kind but `Code` is plain data, which a file can hold and an editor can change.
class StateCondition {
public:
    /// What a condition tests. Each but `Code` comes from the function of `When` that has the same name.
    enum class Kind {
        Named,          ///< The library's condition `name` holds.
        Pressed,        ///< `input` has just gone down.
        Released,       ///< `input` has just come up.
        Held,           ///< `input` is down.
        ActionPressed,  ///< The input action `name` has just been pressed.
        ActionReleased, ///< The input action `name` has just been released.
        ActionHeld,     ///< The input action `name` is pressed.
        After,          ///< The state has lasted `amount` seconds.
        Event,          ///< The named event `name` has come.
        Near,           ///< The target or entity `name` is no further away than `amount`.
        Inside,         ///< The entity is in the box from `low` to `high`.
        Code            ///< A predicate holds, or an event of a C++ type has come.
    };

    /// Makes a `Named` condition whose name has yet to be set.
    StateCondition() noexcept;

    /// Makes a condition with this kind and name. Set any other field that the kind needs.
    StateCondition(Kind ofKind, std::string_view ofName);

    /// Makes a condition that holds when `predicate` returns true. Its parameters are those of a `StateAction`'s
    /// function, and it counts as false if the entity lacks a required component. It cannot be generic, overloaded or
    /// `mutable`.
    template <detail::HasOneSignature Predicate>
    StateCondition(Predicate predicate) : StateCondition(Kind::Code, {}) {
        test_ = detail::BatchTest::Of(detail::ForEntities<bool>(std::move(predicate)));
    }

    /// @{
    /// A condition copies and moves as a value. Copies share any predicate or filter.
    StateCondition(const StateCondition& other);
    StateCondition(StateCondition&& other) noexcept;
    StateCondition& operator=(const StateCondition& other);
    StateCondition& operator=(StateCondition&& other) noexcept;
    ~StateCondition();
    /// @}

    /// Returns the opposite condition.
    [[nodiscard]] StateCondition operator!() const;

    Kind kind = Kind::Named; ///< What is tested, which decides the fields that count.
    std::string name;   ///< The name of the condition, action, event or other entity. For `Code`, it is only a label.
    InputBinding input; ///< The key, button or chord of `Pressed`, `Released` and `Held`.
    double amount = 0;  ///< The seconds of `After`, or the distance of `Near`.
    MachinePoint low{0, 0, detail::OpenBelow};  ///< The low corner of `Inside`. An open `z` is the lowest double.
    MachinePoint high{0, 0, detail::OpenAbove}; ///< The high corner of `Inside`. An open `z` is the highest double.
    bool negated = false;                       ///< Whether the condition holds exactly when its test fails.

private:
    friend class When;
    friend class detail::GraphBuilder;

    detail::BatchTest test_;
    detail::EventTest event_;
};

/// Makes the conditions that troupe knows. `!` gives the opposite of any.
///
/// ```cpp
/// TransitionDefinition giveUp{"Chase", "Idle", {When::After(1), !When::Near("Player", 8)}};
/// ```
///
/// Nothing is checked here. `StateGraph::Build` reports an unknown name, a time or distance that is negative or not
/// finite, and anything that the `MachineLibrary` lacks.
class When {
    using Kind = StateCondition::Kind;

public:
    When() = delete;

    /// Holds when the condition that `MachineLibrary::AddCondition` gave this name does.
    static StateCondition Named(std::string_view condition);

    /// Holds when `predicate` returns true, as the predicate alone would. Pictures and editors show `label` for it.
    template <detail::HasOneSignature Predicate>
    static StateCondition That(std::string_view label, Predicate predicate) {
        StateCondition condition(std::move(predicate));
        condition.name = label;
        return condition;
    }

    /// Holds when a key, a mouse or pad button, or a chord has just gone down, as `Input::IsKeyJustPressed` does.
    static StateCondition JustPressed(InputBinding input);

    /// Holds when a key, a mouse or pad button, or a chord has just come up.
    static StateCondition JustReleased(InputBinding input);

    /// Holds while a key, a mouse or pad button, or a chord is down, as `Input::IsKeyPressed` does.
    static StateCondition Held(InputBinding input);

    /// Holds when an input action has just been pressed. It needs `MachineLibrary::UseActions`.
    static StateCondition ActionJustPressed(std::string_view action);

    /// Holds when an input action has just been released. It needs `MachineLibrary::UseActions`.
    static StateCondition ActionJustReleased(std::string_view action);

    /// Holds while an input action is pressed. It needs `MachineLibrary::UseActions`.
    static StateCondition ActionHeld(std::string_view action);

    /// @{
    /// The same as `JustPressed`, `JustReleased`, `ActionJustPressed` and `ActionJustReleased`. Prefer those names,
    /// since `Input::IsKeyPressed` and `ActionMap::IsPressed` mean what `Held` and `ActionHeld` do.
    static StateCondition Pressed(InputBinding input) { return JustPressed(input); }
    static StateCondition Released(InputBinding input) { return JustReleased(input); }
    static StateCondition ActionPressed(std::string_view action) { return ActionJustPressed(action); }
    static StateCondition ActionReleased(std::string_view action) { return ActionJustReleased(action); }
    /// @}

    /// Holds once the state that the transition leaves has lasted this long. From `AnyState`, or with
    /// `TransitionDefinition::innermost`, it times the innermost state.
    static StateCondition After(double seconds);

    /// Holds when an `E` that `filter` accepts has come since the last tick, addressed to this entity or to none. The
    /// filter takes the event, after an optional `Entity`, which is the machine's own.
    template <class E, class Filter>
        requires std::predicate<const Filter&, const E&> || std::predicate<const Filter&, Entity, const E&>
    static StateCondition Event(Filter filter) {
        StateCondition condition(Kind::Code, detail::DisplayName(detail::typeInfoOf<E>));
        condition.event_ = detail::EventTest::Of<E>(std::move(filter));
        return condition;
    }

    /// Holds when any `E` has come since the last tick, addressed to this entity or to none. A disabled machine hears
    /// no events.
    template <class E>
    static StateCondition Event() {
        return Event<E>([](const E&) { return true; });
    }

    /// Holds when the named event has come since the last tick, addressed to this entity or to none. It needs
    /// `MachineLibrary::UseEvents`.
    static StateCondition Event(std::string_view name);

    /// Holds when `other` is no further away than `distance`. `other` is a target in the library, or else the name of
    /// an entity, and the condition is false if there is no such entity. It needs `MachineLibrary::UsePosition`.
    static StateCondition Near(std::string_view other, double distance);

    /// Holds when the entity's position is in this box, edges included. A side may be infinite. It needs
    /// `MachineLibrary::UsePosition`.
    static StateCondition Inside(MachineCorner low, MachineCorner high);

private:
    static StateCondition OfInput(Kind kind, InputBinding input);
    static StateCondition OfAmount(Kind kind, std::string_view name, double amount);
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/state_condition.ipp"
#endif
