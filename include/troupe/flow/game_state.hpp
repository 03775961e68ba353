/// @file
/// `GameState`, the base class of a screen or a level. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../scene.hpp"

namespace troupe {

class StateStack;

/// A title screen, a level or a pause menu: one layer of a `StateStack`, with a scene of its own. Derive from it,
/// override the hooks that you need, and give the class to `StateStack::Push`.
///
/// ```cpp
/// struct Pause : GameState {
///     bool DrawsBelow() const override { return true; }
///     void OnUpdate(Timestep) override {
///         if (Input::IsKeyJustPressed(Key::P)) {
///             GetStack().Pop();
///         }
///     }
/// };
/// ```
class GameState : detail::Pinned {
public:
    /// The stack has cleared the state's scene by now, so its scripts could use the state's members to the end.
    virtual ~GameState() = default;

    /// @{
    /// Returns the state's own scene, which the stack updates.
    [[nodiscard]] Scene& GetScene() noexcept { return scene_; }
    [[nodiscard]] const Scene& GetScene() const noexcept { return scene_; }
    /// @}

    /// Returns the stack that holds this state. The scene's scripts reach it as `GetResource<StateStack>()`.
    /// Misuse in the state's constructor, or if `Push` or `Replace` did not make the state.
    [[nodiscard]] StateStack& GetStack() const;

    /// Return true to have the state below go on updating. It is asked every frame.
    [[nodiscard]] virtual bool UpdatesBelow() const { return false; }

    /// Return true to have the state below go on drawing. It is asked every frame.
    [[nodiscard]] virtual bool DrawsBelow() const { return false; }

protected:
    /// Makes a state with an empty scene.
    GameState() = default;

    /// Makes a state whose scene takes its memory from `memory`: a `std::pmr::memory_resource`, or anything with the
    /// same `allocate` and `deallocate`. That must outlive the state, so it cannot be one of the state's members.
    template <detail::MemoryResource Memory>
    explicit GameState(Memory& memory) : scene_(memory) {}

    /// Called once, when the state has been put on top of the stack.
    virtual void OnEnter() {}

    /// Called as the state leaves the stack, once for each `OnEnter`, and before its scene is cleared. It must not
    /// throw.
    virtual void OnExit() {}

    /// Called when another state is pushed on this one, before that enters.
    virtual void OnCover() {}

    /// Called when the state above has left, so that this one is the top again.
    virtual void OnUncover() {}

    /// Called by `StateStack::Update`, before the scene's own update.
    virtual void OnUpdate([[maybe_unused]] Timestep dt) {}

    /// Called by `StateStack::Draw`.
    virtual void OnDraw() {}

private:
    friend class StateStack;

    Scene scene_;
    StateStack* stack_ = nullptr;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/game_state.ipp"
#endif
