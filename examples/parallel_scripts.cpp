// A script whose update runs on the game's threads, to the same result as on one.
#include "two_threads.hpp"

#include <troupe/scene.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

using namespace troupe;

struct Seed {
    std::uint64_t value;
};

struct Hardy {};

struct Trial : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    // All three effects wait until every Trial has had its turn, and then come in the scripts' order.
    void OnUpdate(const Seed& seed, CommandBuffer& commands) const {
        int steps = 0;
        for (std::uint64_t n = seed.value; n != 1; ++steps) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        }
        if (steps > 250) {
            commands.AddOrReplace<Hardy>(GetEntity());
            GetScene().GetEvents().Enqueue(seed);
        } else {
            GetEntity().DestroyLater();
        }
    }
};

int main() {
    for (const bool threaded : {false, true}) {
        std::vector<Seed> heard;
        Scene scene;
        if (threaded) {
            scene.SetExecutor(OnTwoThreads);
        }
        for (std::uint64_t value = 1; value <= 20'000; ++value) {
            const Entity entity = scene.CreateEntity();
            entity.AddComponent<Seed>(value);
            entity.AddScript<Trial>();
        }
        scene.GetEvents().Subscribe<Seed>([&heard](const Seed& seed) { heard.push_back(seed); }).Detach();
        scene.Update(0.02);
        std::printf("%s: %zu hardy, the first at %d\n", threaded ? "2 threads" : "1 thread",
                    scene.GetRegistry().Count<Hardy>(), static_cast<int>(heard.front().value));
    }
}
