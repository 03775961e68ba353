#pragma once

// The game that both windowed examples run. Nothing here knows which library made the window.

#include <troupe/troupe.hpp>

#include <cstdio>

struct Position {
    float x = 0, y = 0;
};

struct Hero : troupe::ScriptableEntity {
    void OnFixedUpdate(troupe::Timestep dt, Position& position) {
        const troupe::ActionMap& actions = GetResource<troupe::ActionMap>();
        const auto [x, y] = actions.GetVector("Move");
        position = {position.x + 200 * x * dt, position.y + 200 * y * dt};
        jumps += actions.IsJustPressed("Jump") ? 1 : 0;
    }

    void OnDestroy() const {
        std::printf("jumped %d times, and ended at x = %.0f\n", jumps, GetComponent<Position>().x);
    }

    int jumps = 0;
};

inline troupe::Entity AddHero(troupe::Scene& scene) {
    using troupe::Key;
    troupe::ActionMap& actions = scene.GetRegistry().EmplaceResource<troupe::ActionMap>();
    actions.Add("Jump", {Key::Space, troupe::GamepadButton::South});
    actions.Add("Move");
    actions.BindDirections("Move", Key::W, Key::A, Key::S, Key::D);
    actions.BindStick("Move", troupe::GamepadStick::Left);

    const troupe::Entity hero = scene.CreateEntity("Hero");
    hero.AddComponent<Position>();
    hero.AddScript<Hero>();
    return hero;
}
