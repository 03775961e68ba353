// Timers: a bomb that beeps until it goes off. Nothing cancels the beeping: it ends with the script that owns it.
#include <troupe/flow.hpp>

#include <cstdio>

using namespace troupe;

struct Bomb : ScriptableEntity {
    void OnStart() {
        Every(*this, 1, [this] { std::printf("%.1f beep\n", GetScene().GetTime()); });
        After(*this, fuse, [this] {
            std::printf("%.1f boom\n", GetScene().GetTime());
            GetEntity().Destroy();
        });
    }

    double fuse;
};

int main() {
    Scene scene;
    scene.CreateEntity("Bomb").AddScript<Bomb>(2.5);

    const TaskHandle siren = After(scene, 4, [] { std::puts("siren"); });
    After(scene, 3, [siren] { siren.Cancel(); });

    scene.SetTimeScale(0.5F); // timers count scene time, so five of its seconds take ten
    for (int frame = 0; frame < 100; ++frame) {
        scene.Update(0.1);
    }
    std::printf("%.1f quiet\n", scene.GetTime());
}
