// An input source of your own. This one is a bot that plays through the same door as a person.
#include <troupe/troupe.hpp>

#include <cstdio>

using namespace troupe;

struct Position {
    int x = 0;
};

struct Player : ScriptableEntity {
    void OnUpdate(Position& position) const {
        position.x += Input::IsKeyPressed(Key::Right) ? 1 : 0;
        if (Input::IsKeyJustPressed(Key::Space)) {
            std::printf("jumped at x = %d\n", position.x);
        }
    }
};

class Bot : public InputSource {
public:
    explicit Bot(Entity player) : player_(player) {}

    // Once a frame, say what has happened. Pressing what is held already does nothing.
    void Poll(InputState& state) override {
        const int x = player_.GetComponent<Position>().x;
        x < 10 ? state.PressKey(Key::Right) : state.ReleaseKey(Key::Right);
        if (x % 4 == 3) {
            state.PressKey(Key::Space); // a tap within one frame still gives both edges
            state.ReleaseKey(Key::Space);
        }
    }

private:
    Entity player_;
};

int main() {
    Scene scene;
    const Entity player = scene.CreateEntity("Player");
    player.AddComponent<Position>();
    player.AddScript<Player>();

    Bot bot(player);
    for (int frame = 0; frame < 20; ++frame) {
        Input::Poll(bot);
        scene.Update(1.0 / 60);
    }
    std::printf("stopped at x = %d\n", player.GetComponent<Position>().x);
}
