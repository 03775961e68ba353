// Health bars that hear of changes, though the code that writes knows nothing of them.
#include <troupe/changes.hpp>
#include <troupe/scene.hpp>

#include <cstdio>

using namespace troupe;

struct Health {
    int points;
};

int main() {
    Scene scene;
    ChangeTracker<Health> tracker(scene);
    const auto updateBars = [&tracker] {
        tracker.Each([](EntityId /*id*/, const Health* before, const Health* now) {
            if (before == nullptr) {
                std::printf("new bar at %d\n", now->points);
            } else if (now == nullptr) {
                std::puts("bar gone");
            } else {
                std::printf("bar from %d to %d\n", before->points, now->points);
            }
        });
        std::puts("-");
    };

    const Entity troll = scene.CreateEntity();
    troll.AddComponent<Health>(10);
    scene.CreateEntity().AddComponent<Health>(10);
    updateBars();

    troll.GetComponent<Health>().points -= 3;
    updateBars();

    troll.SetComponent<Health>(7); // the same value is no change
    updateBars();

    troll.Destroy();
    updateBars();
}
