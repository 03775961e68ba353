// A parallel loop on two threads.
#include "two_threads.hpp"

#include <troupe/ecs.hpp>

#include <cstdint>
#include <cstdio>

using namespace troupe;

struct Seed {
    std::uint64_t value;
};

struct Hardy {};

int main() {
    Registry registry;
    for (std::uint64_t value = 1; value <= 20'000; ++value) {
        registry.Add<Seed>(registry.Create(), value);
    }

    registry.View<const Seed>().ParallelEach(OnTwoThreads, [](CommandBuffer& commands, EntityId id, const Seed& seed) {
        int steps = 0;
        for (std::uint64_t n = seed.value; n != 1; ++steps) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        }
        // Structure cannot change here. Commands are applied when the loop ends, in the loop's order.
        steps > 250 ? commands.AddOrReplace<Hardy>(id) : commands.Destroy(id);
    });

    std::printf("%zu of 20000 seeds last more than 250 steps\n", registry.Count<Hardy>());
}
