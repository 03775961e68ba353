#pragma once

#include "../core/detail/pinned.hpp"
#include "../core/misuse.hpp"
#include "../scene.hpp"

namespace troupe {

class StateStack;

/// A title screen, a level or a pause menu: one layer of a `StateStack`, with a scene of its own.
class GameState : detail::Pinned {
public:
    virtual ~GameState() = default;

    [[nodiscard]] Scene& GetScene() noexcept { return scene_; }
    [[nodiscard]] const Scene& GetScene() const noexcept { return scene_; }

    /// Not in a constructor. The scene's scripts reach it as `GetResource<StateStack>()`.
    [[nodiscard]] StateStack& GetStack() const {
        if (stack_ == nullptr) {
            detail::Misuse(
                {"GameState::GetStack: this state is not on a stack: its constructor is still running, or it ",
                 "was not made by Push or Replace. Do this in OnEnter."});
        }
        return *stack_;
    }

    /// Whether the states below go on updating, and drawing. Both are asked every frame.
    [[nodiscard]] virtual bool UpdatesBelow() const { return false; }
    [[nodiscard]] virtual bool DrawsBelow() const { return false; }

protected:
    GameState() = default;

    /// For the scene. It must outlive this state, so it cannot be a member of it.
    template <detail::MemoryResource Memory>
    explicit GameState(Memory& memory) : scene_(memory) {}

    virtual void OnEnter() {}

    /// Once for each `OnEnter`. It must not throw.
    virtual void OnExit() {}

    /// Another state has been pushed on this one; or has left, so that this is the top again.
    virtual void OnCover() {}
    virtual void OnUncover() {}

    /// Before the scene's own update.
    virtual void OnUpdate(Timestep /*dt*/) {}
    virtual void OnDraw() {}

private:
    friend class StateStack;

    Scene scene_;
    StateStack* stack_ = nullptr;
};

} // namespace troupe
