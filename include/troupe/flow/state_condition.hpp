#pragma once

#include "../core/detail/function.hpp"
#include "../core/detail/type_info.hpp"
#include "../scene.hpp"
#include "detail/entity_function.hpp"
#include "detail/machine_batch.hpp"

#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace troupe {

/// A place in the game's own units. A game in two dimensions leaves `z` alone.
struct MachinePoint {
    double x = 0, y = 0, z = 0;

    friend bool operator==(const MachinePoint&, const MachinePoint&) = default;
};

/// A corner of the box of `When::Inside`. Without `z`, the box is open on that side.
struct MachineCorner {
    double x = 0, y = 0;
    std::optional<double> z{};
};

namespace detail {

// The `z` of a corner that has none. Finite, since games are often built with -ffast-math.
inline constexpr double OpenBelow = std::numeric_limits<double>::lowest();
inline constexpr double OpenAbove = -OpenBelow;

/// One type of event, and which of them count.
struct EventTest {
    using Sink = Function<void(EntityId target, const void* event)>;

    template <class E, class Filter>
    static EventTest Of(Filter filter) {
        return {[](EventChannel& events, Sink sink) {
                    return events.Subscribe<E>([sink = std::move(sink)](EntityId target, const E& event) mutable {
                        sink(target, AddressOf(event));
                    });
                },
                decltype(accepts)::Of([filter = std::move(filter)]([[maybe_unused]] Entity self, const void* event) {
                    if constexpr (std::is_invocable_v<const Filter&, const E&>) {
                        return static_cast<bool>(filter(*static_cast<const E*>(event)));
                    } else {
                        return static_cast<bool>(filter(self, *static_cast<const E*>(event)));
                    }
                })};
    }

    Subscription (*subscribe)(EventChannel&, Sink) = nullptr;
    SharedFunction<bool(Entity, const void*)> accepts;
};

class GraphBuilder;

} // namespace detail

/// One thing that must hold for a transition. `When` makes them. All but `Code` are plain data, which a file can hold.
class StateCondition {
public:
    enum class Kind {
        Named,
        Pressed,
        Released,
        Held,
        ActionPressed,
        ActionReleased,
        ActionHeld,
        After,
        Event,
        Near,
        Inside,
        Code
    };

    StateCondition() = default;
    StateCondition(Kind ofKind, std::string_view ofName) : kind(ofKind), name(ofName) {}

    /// A predicate, whose parameters are fetched as an action's are. It is false if a component is missing.
    template <detail::HasOneSignature Predicate>
    StateCondition(Predicate predicate)
        : kind(Kind::Code), test_(detail::BatchTest::Of(detail::ForEntities<bool>(std::move(predicate)))) {}

    [[nodiscard]] StateCondition operator!() const {
        StateCondition opposite = *this;
        opposite.negated = !negated;
        return opposite;
    }

    Kind kind = Kind::Named;
    std::string name;   ///< Of the condition, action, event or other entity. For `Code`, only a label.
    InputBinding input; ///< For `Pressed`, `Released` and `Held`.
    double amount = 0;  ///< The seconds of `After`, or the distance of `Near`.
    MachinePoint low{0, 0, detail::OpenBelow}; ///< With `high`, the corners of `Inside`.
    MachinePoint high{0, 0, detail::OpenAbove};
    bool negated = false;

private:
    friend class When;
    friend class detail::GraphBuilder;

    detail::BatchTest test_;
    detail::EventTest event_;
};

/// The conditions that troupe knows. `!` gives the opposite of any.
class When {
    using Kind = StateCondition::Kind;

public:
    When() = delete;

    /// One from the `MachineLibrary`.
    static StateCondition Named(std::string_view condition) { return {Kind::Named, condition}; }

    /// A predicate with a label, for pictures and editors.
    template <detail::HasOneSignature Predicate>
    static StateCondition That(std::string_view label, Predicate predicate) {
        StateCondition condition(std::move(predicate));
        condition.name = label;
        return condition;
    }

    /// A key, a mouse or pad button, or a chord has just gone down.
    static StateCondition Pressed(InputBinding input) { return OfInput(Kind::Pressed, input); }
    static StateCondition Released(InputBinding input) { return OfInput(Kind::Released, input); }
    static StateCondition Held(InputBinding input) { return OfInput(Kind::Held, input); }

    /// The same for an action of the library's `ActionMap`.
    static StateCondition ActionPressed(std::string_view action) { return {Kind::ActionPressed, action}; }
    static StateCondition ActionReleased(std::string_view action) { return {Kind::ActionReleased, action}; }
    static StateCondition ActionHeld(std::string_view action) { return {Kind::ActionHeld, action}; }

    /// The state that the transition leaves has lasted this long. From any state, that is the innermost.
    static StateCondition After(double seconds) { return OfAmount(Kind::After, "", seconds); }

    /// An E has come since the last tick, addressed to this entity or to none. `filter` takes the event, after an
    /// optional `Entity` for the machine's own.
    template <class E, class Filter>
        requires std::predicate<const Filter&, const E&> || std::predicate<const Filter&, Entity, const E&>
    static StateCondition Event(Filter filter) {
        StateCondition condition(Kind::Code, detail::DisplayName(detail::typeInfoOf<E>));
        condition.event_ = detail::EventTest::Of<E>(std::move(filter));
        return condition;
    }
    template <class E>
    static StateCondition Event() {
        return Event<E>([](const E&) { return true; });
    }

    /// The same for a named event.
    static StateCondition Event(std::string_view name) { return {Kind::Event, name}; }

    /// `other` is a target in the library, or else the name of an entity. False if there is no such entity.
    static StateCondition Near(std::string_view other, double distance) {
        return OfAmount(Kind::Near, other, distance);
    }

    /// The entity's position is in this box, edges included. A side may be infinite.
    static StateCondition Inside(MachineCorner low, MachineCorner high) {
        StateCondition condition(Kind::Inside, "");
        condition.low = {low.x, low.y, low.z.value_or(detail::OpenBelow)};
        condition.high = {high.x, high.y, high.z.value_or(detail::OpenAbove)};
        return condition;
    }

private:
    static StateCondition OfInput(Kind kind, InputBinding input) {
        StateCondition condition(kind, "");
        condition.input = input;
        return condition;
    }

    static StateCondition OfAmount(Kind kind, std::string_view name, double amount) {
        StateCondition condition(kind, name);
        condition.amount = amount;
        return condition;
    }
};

} // namespace troupe
