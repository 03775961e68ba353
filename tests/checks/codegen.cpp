// Loops whose machine code is examined by codegen.py.
#include <troupe/troupe.hpp>

#include <span>

using namespace troupe;

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

struct ArithmeticScript : ScriptableEntity {
    void OnUpdate(Timestep dt, Position& p, const Velocity& v) const {
        p.x += v.x * dt;
        p.y += v.y * dt;
    }
};

struct FetchingScript : ScriptableEntity {
    void OnUpdate(Timestep dt) const { GetComponent<Position>().x += dt; }
};

struct InputScript : ScriptableEntity {
    void OnUpdate(Timestep dt, Position& p) const { p.x += Input::IsKeyPressed(Key::D) ? dt.GetSeconds() : 0.0F; }
};

/// Even a hook that is declared virtual is called directly.
struct VirtualHookScript : ScriptableEntity {
    virtual ~VirtualHookScript() = default;
    virtual void OnUpdate(Position& p) { p.x += 1; }
};

[[gnu::noinline]] void EachLoop(Registry& registry, float dt) {
    registry.Each([dt](Position& p, const Velocity& v) {
        p.x += v.x * dt;
        p.y += v.y * dt;
    });
}

[[gnu::noinline]] int InputQueries(std::span<const Key> keys) {
    int count = 0;
    for (const Key key : keys) {
        count += Input::IsKeyPressed(key) || Input::IsKeyJustPressed(key) || Input::IsKeyJustReleased(key) ? 1 : 0;
        count += Input::IsMouseButtonPressed(MouseButton::Left) && Input::GetMouseX() > 0 ? 1 : 0;
    }
    return count;
}

[[gnu::noinline]] int ActionQueries(std::span<const ActionMap> players) {
    int count = 0;
    for (const ActionMap& actions : players) {
        count += actions.IsJustPressed("Jump") || actions.GetValue("Move") > 0 ? 1 : 0;
    }
    return count;
}

// The controls, which the same check must catch.

struct Behaviour {
    virtual ~Behaviour() = default;
    virtual void OnUpdate(float dt) = 0;
};

[[gnu::noinline]] void VirtualControl(std::span<Behaviour* const> behaviours) {
    for (Behaviour* behaviour : behaviours) {
        behaviour->OnUpdate(1);
    }
}

[[gnu::noinline]] void CallVirtual(Behaviour& behaviour) {
    behaviour.OnUpdate(1);
}

[[gnu::noinline]] void HiddenControl(Registry& registry, Behaviour& behaviour) {
    registry.Each([&](Position&) { CallVirtual(behaviour); });
}

int main() {
    Scene scene;
    const Entity entity = scene.CreateEntity();
    entity.AddScript<ArithmeticScript>();
    entity.AddScript<FetchingScript>();
    entity.AddScript<InputScript>();
    entity.AddScript<VirtualHookScript>();
}
