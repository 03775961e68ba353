// A file that defines one script and runs a scene. tools/bench.py times the compiler on it.
#include <troupe/troupe.hpp>

namespace {

struct Position {
    float x = 0, y = 0;
};

struct Velocity {
    float x = 1, y = 2;
};

struct Mover : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt, Position& position, const Velocity& velocity) const {
        position.x += velocity.x * dt;
        position.y += velocity.y * dt;
    }
};

} // namespace

int main() {
    troupe::Scene scene;
    const troupe::Entity player = scene.CreateEntity("Player");
    player.AddComponent<Position>();
    player.AddComponent<Velocity>();
    player.AddScript<Mover>();
    for (int frame = 0; frame < 4; ++frame) {
        scene.Update(0.25);
    }
    return player.GetComponent<Position>().y == 2 ? 0 : 1;
}
