// The smallest whole program: a component, a script, and the game's own loop.
#include <troupe/troupe.hpp>

#include <cstdio>

using namespace troupe;

struct Position { // your own type: no base, macro or registration
    float x = 0, y = 0;
};

struct Walker : ScriptableEntity {
    void OnCreate() const { std::printf("%s sets off\n", GetEntity().GetName().c_str()); }

    // Found at compile time. The Position is fetched for you.
    void OnUpdate(Timestep dt, Position& position) const { position.x += speed * dt; }

    float speed = 1;
};

int main() {
    Scene scene;
    const Entity player = scene.CreateEntity("Player");
    player.AddComponent<Position>();
    player.AddScript<Walker>(2.0F);

    for (int frame = 0; frame < 4; ++frame) {
        scene.Update(0.25);
        scene.Each([](Entity entity, const Position& position) {
            std::printf("%s is at x = %.1f\n", entity.GetName().c_str(), position.x);
        });
    }
}
