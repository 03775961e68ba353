/// @file
/// `StateAction`, what a state does as it starts, ticks or stops. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../scene.hpp"
#include "detail/entity_function.hpp"
#include "detail/machine_batch.hpp"

#include <string>
#include <utility>

namespace troupe {

namespace detail {
class GraphBuilder;
}

/// What a state does as it starts, ticks or stops: nothing, a name from the `MachineLibrary`, or a function.
///
/// ```cpp
/// StateDefinition chase{.name = "Chase", .start = "shout", .tick = [](Timestep dt, Position& p) { p.x += 3 * dt; }};
/// ```
class StateAction {
public:
    /// Makes an action that does nothing.
    StateAction() noexcept;

    /// @{
    /// Refers to the action that `MachineLibrary::AddAction` gave this name. An empty name does nothing.
    StateAction(const char* name);
    StateAction(std::string name) noexcept;
    /// @}

    /// Makes an action that calls `function`.
    ///
    /// The function may take, in any order, an `Entity`, a `Timestep`, a `Scene&`, and the entity's components or
    /// scripts. A `T&` or `const T&` is required, and the call is skipped without it; a `T*` or `const T*` may be null.
    /// A member function is called on the entity's script or component of the class that declares it.
    ///
    /// The function cannot be generic or overloaded, since its parameters say what to fetch. It cannot be `mutable`,
    /// since entities share it: keep what changes in a component.
    template <detail::HasOneSignature Function>
    StateAction(Function function) : run_(detail::BatchAction::Of(detail::ForEntities<void>(std::move(function)))) {}

    /// @{
    /// An action copies and moves as a value. Copies share any function.
    StateAction(const StateAction& other);
    StateAction(StateAction&& other) noexcept;
    StateAction& operator=(const StateAction& other);
    StateAction& operator=(StateAction&& other) noexcept;
    ~StateAction();
    /// @}

    /// Returns the name that the action has in the library, or an empty one if it does not refer to the library.
    [[nodiscard]] const std::string& GetName() const noexcept { return name_; }

    /// Returns whether the action holds a function of its own, which a file cannot hold.
    [[nodiscard]] bool IsCode() const noexcept { return static_cast<bool>(run_); }

private:
    friend class detail::GraphBuilder;

    std::string name_;
    detail::BatchAction run_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/state_action.ipp"
#endif
