/// @file
/// `StateStack`, which holds a game's screens and levels. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/detail/type_info.hpp"
#include "../scene.hpp"
#include "detail/stack_layer.hpp"
#include "game_state.hpp"

#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

namespace troupe {

/// Holds a game's screens and levels, each of which is a `GameState`.
///
/// ```cpp
/// StateStack states;
/// states.Push<Title>();
/// while (!states.IsEmpty()) {
///     states.Update(1.0 / 60);
///     states.Draw();
/// }
/// ```
///
/// `Push`, `Replace`, `Pop` and `Clear` only ask for a change. `Update` makes the changes, in order, as it begins and
/// as it ends. So they are safe from anywhere, and a state that pops itself lives until its update has returned. At
/// most 256 changes are made in a row, and the rest wait.
class StateStack : detail::Pinned {
public:
    /// Makes an empty stack.
    StateStack() = default;

    /// Ends the states from the top down, with `OnExit` for each that has entered. Misuse from inside one of them.
    ~StateStack();

    /// Builds an `S` from `args` now, and returns it. It goes on top, and gets `OnEnter`, when the change is made.
    template <std::derived_from<GameState> S, class... Args>
    S& Push(Args&&... args) {
        return Request<S>(false, std::forward<Args>(args)...);
    }

    /// Like `Push`, but the new state takes the top's place, without uncovering the state below. This is how to switch
    /// level. On an empty stack it only pushes.
    template <std::derived_from<GameState> S, class... Args>
    S& Replace(Args&&... args) {
        return Request<S>(true, std::forward<Args>(args)...);
    }

    /// Asks for the top state to be removed. Misuse if the changes already asked for leave nothing to pop.
    void Pop();

    /// Asks for every state to be removed. None is uncovered on the way.
    void Clear();

    /// Returns how many states there will be once the changes that have been asked for are made.
    [[nodiscard]] std::size_t GetSize() const noexcept { return size_; }

    /// Returns whether no state will be left once the changes that have been asked for are made.
    [[nodiscard]] bool IsEmpty() const noexcept { return size_ == 0; }

    /// Returns the highest state that has entered, or null if there is none.
    [[nodiscard]] GameState* GetTop() const noexcept;

    /// Returns the highest state that has entered and was pushed as exactly an `S`, or null if there is none.
    template <std::derived_from<GameState> S>
    [[nodiscard]] S* Find() const noexcept {
        return static_cast<S*>(FindByType(detail::typeInfoOf<S>));
    }

    /// Makes the changes that have been asked for, and updates the top state and those that it lets through, each with
    /// its scene, from the lowest up. Then it makes any further changes. Misuse from inside one of the states.
    void Update(Timestep dt);

    /// Calls `OnDraw` on the top state and those that it lets show, from the lowest up. Misuse from inside one of the
    /// states.
    void Draw();

private:
    /// More in a row than this are states asking for each other for ever. The rest wait.
    static constexpr int MaxChangesInRow = 256;

    using Layer = detail::StackLayer;
    using Change = detail::StackChange;

    template <class S, class... Args>
    S& Request(bool replace, Args&&... args) {
        S* const made = new S(std::forward<Args>(args)...);
        Layer layer(made, detail::typeInfoOf<S>);
        layer.state->stack_ = this;
        layer.state->scene_.GetRegistry().BindResource(*this);
        Ask(replace && size_ != 0 ? 1 : 0, std::move(layer));
        return *made;
    }

    [[nodiscard]] GameState* FindByType(const detail::TypeInfo& type) const noexcept;
    void RequireIdle(const char* operation) const;
    void Ask(std::size_t pops, Layer pushed);
    Change TakeRequest();
    void Apply();

    /// The scene is emptied while the state is whole, since its scripts may use the state's members.
    void Leave() noexcept;

    /// A moment's pause drops the presses that a scene has missed, such as the one that closed the menu above it.
    /// A layer is held only when all below it are.
    void SetHeld(std::size_t place, bool held);

    [[nodiscard]] std::size_t Lowest(bool (GameState::*letsThrough)() const) const;

    std::vector<Layer> layers_;
    std::vector<Change> requests_;
    std::size_t taken_ = 0; ///< How many at the front of `requests_` are done with. It is under half.
    std::size_t held_ = 0;  ///< How many at the bottom of `layers_` are known to be held, so a frame can skip them.
    std::size_t size_ = 0;
    bool busy_ = false;
    bool closing_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/state_stack.ipp"
#endif
