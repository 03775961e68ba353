// The state stack: a level, a pause menu that lets it draw but not update, and the change to the next level.
#include <troupe/flow.hpp>

#include <cstdio>

using namespace troupe;

struct Runner : ScriptableEntity {
    void OnUpdate() { ++distance; }

    int distance = 0;
};

class Level : public GameState {
public:
    explicit Level(int number) : number_(number), runner_(GetScene().CreateEntity().AddScript<Runner>()) {}

private:
    void OnUpdate(Timestep /*dt*/) override {
        if (runner_.distance == 3) {
            GetStack().Replace<Level>(number_ + 1); // only a request: this level lives until its update is over
        }
    }

    void OnDraw() override { std::printf("level %d at %d", number_, runner_.distance); }

    int number_;
    const Runner& runner_;
};

class Pause : public GameState {
    [[nodiscard]] bool DrawsBelow() const override { return true; }

    void OnEnter() override {
        After(GetScene(), 2, [this] { GetStack().Pop(); }); // its own scene runs while the level's stands still
    }

    void OnDraw() override { std::printf(" (paused)"); }
};

int main() {
    StateStack states;
    states.Push<Level>(1);
    for (int frame = 0; frame < 6; ++frame) {
        if (frame == 2) {
            states.Push<Pause>();
        }
        states.Update(1);
        states.Draw();
        std::puts("");
    }
}
