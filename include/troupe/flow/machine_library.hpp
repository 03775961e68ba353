/// @file
/// `MachineLibrary`, which gives the names in a `MachineDefinition` their meaning. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../named_events.hpp"
#include "../scene.hpp"
#include "detail/borrowed.hpp"
#include "detail/entity_function.hpp"
#include "detail/place_test.hpp"
#include "machine_definition.hpp"
#include "machine_point.hpp"
#include "state_action.hpp"
#include "state_condition.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {
class GraphBuilder;
class LibraryEntries;
} // namespace detail

/// Says what the names in a `MachineDefinition` mean in this game, and where entities are. Pass it to
/// `StateGraph::Build`. A graph copies what it uses, so the library need not outlive it.
///
/// ```cpp
/// MachineLibrary library;
/// library.UsePosition<Position>().AddAction("run", [](Timestep dt, Position& p) { p.x += 3 * dt; });
/// ```
///
/// Each function that changes the library returns it, so that calls can be chained. A function that you give it takes
/// its parameters as a `StateAction`'s does, and cannot be generic, overloaded or `mutable`.
class MachineLibrary {
public:
    /// Makes an empty library.
    MachineLibrary() = default;

    /// @{
    /// A library copies and moves as a value. Copies share its functions, and what it has borrowed.
    MachineLibrary(const MachineLibrary& other);
    MachineLibrary(MachineLibrary&& other) noexcept;
    MachineLibrary& operator=(const MachineLibrary& other);
    MachineLibrary& operator=(MachineLibrary&& other) noexcept;
    ~MachineLibrary();
    /// @}

    /// Names a function, for a state's `start`, `tick` or `stop`. Misuse if the name is empty, or another action has
    /// it.
    template <detail::HasOneSignature Function>
    MachineLibrary& AddAction(std::string_view name, Function function) {
        return KeepAction(name, std::move(function));
    }

    /// Names a predicate or a condition from `When`, for `When::Named`. Misuse if the name is empty, if another
    /// condition has it, or if `condition` is itself a `When::Named`.
    MachineLibrary& AddCondition(std::string_view name, StateCondition condition);

    /// Names a function that returns the other entity for `When::Near`, where that differs from machine to machine:
    /// `[](const Hunter& h) { return h.prey; }`. Misuse if the name is empty, or another target has it. It is misuse
    /// for the function to return an `Entity` of another scene than the machine's.
    template <detail::HasOneSignature Function>
    MachineLibrary& AddTarget(std::string_view name, Function function) {
        return KeepTarget(name, detail::TargetFinder::Of(detail::ForEntities<EntityId::Argument>(std::move(function))));
    }

    /// Says where entities are, for `When::Near` and `When::Inside`:
    /// `[](const Transform& t) { return MachinePoint{t.x, t.y}; }`. Both are false for an entity that lacks a component
    /// which the function requires.
    template <detail::HasOneSignature Function>
    MachineLibrary& UsePosition(Function function) {
        placeTest_ =
            decltype(placeTest_)::Of([locate = detail::ForEntities<std::optional<MachinePoint>>(std::move(function))](
                                         const StateCondition& condition, const detail::TargetFinder& finder) {
                return detail::PlaceTest(locate, condition, finder);
            });
        return *this;
    }

    /// Says that entities are where their component `T` is. It must have members `x` and `y`, and may have `z`.
    template <detail::Component T>
        requires requires(const T& p) { p.x + p.y; }
    MachineLibrary& UsePosition() {
        return UsePosition([](const T& p) {
            MachinePoint point{static_cast<double>(p.x), static_cast<double>(p.y)};
            if constexpr (requires { p.z; }) {
                point.z = static_cast<double>(p.z);
            }
            return point;
        });
    }

    /// Lends the map for `When::ActionJustPressed` and its fellows. It is not copied, so that rebinding takes effect.
    /// Building or testing such a condition after the map has been destroyed is misuse.
    MachineLibrary& UseActions(const ActionMap& actions) {
        input_ = detail::Borrowed<ActionMap>(actions);
        return *this;
    }
    void UseActions(const ActionMap&& temporary) = delete;

    /// Lends the names for `When::Event(name)`. `StateGraph::Build` reads them, which is misuse if they have been
    /// destroyed by then.
    MachineLibrary& UseEvents(const NamedEvents& events) {
        events_ = detail::Borrowed<NamedEvents>(events);
        return *this;
    }
    void UseEvents(const NamedEvents&& temporary) = delete;

    /// Returns the names that `AddAction` has given, in the order they were added.
    [[nodiscard]] std::vector<std::string> GetActionNames() const;

    /// Returns the names that `AddCondition` has given, in the order they were added.
    [[nodiscard]] std::vector<std::string> GetConditionNames() const;

    /// Returns the names that `AddTarget` has given, in the order they were added.
    [[nodiscard]] std::vector<std::string> GetTargetNames() const;

private:
    friend class detail::GraphBuilder;

    MachineLibrary& KeepAction(std::string_view name, StateAction action);
    MachineLibrary& KeepTarget(std::string_view name, detail::TargetFinder target);
    detail::LibraryEntries& AssureEntries();

    detail::LibraryEntries* entries_ = nullptr; ///< Owned. Null until something is named.
    detail::SharedFunction<detail::BatchTest(const StateCondition&, const detail::TargetFinder&)> placeTest_;
    detail::Borrowed<ActionMap> input_;
    detail::Borrowed<NamedEvents> events_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/machine_library.ipp"
#endif
