// soak [OPERATIONS] shares the operations among a few registries and scenes, each of which lives through its whole
// share. It fails if one disagrees with its model, if the heap keeps growing, or if anything is left on it afterwards.
#include "../ecs/model.hpp"
#include "../scene/model.hpp"
#include "../support/counting_allocator.hpp"

#include <troupe/core/detail/number_text.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>

namespace {

constexpr std::uint64_t Lives = 8;
constexpr std::uint64_t FewestOperations = 8'000'000; // with fewer, buffers are still finding their size
constexpr std::size_t AllowedGrowth = 64 << 10;       // a longer run meets a larger crowd, by chance

/// Runs until the model has done so many operations in all, and returns the most bytes that were on the heap.
template <class Model>
std::size_t PeakUntil(Model& model, std::uint64_t operations) {
    heap::mostBytesHeld = heap::bytesHeld;
    while (model.operations < operations && model.failure.empty()) {
        model.Step();
    }
    return heap::mostBytesHeld;
}

template <class Model>
bool Soak(const char* name, std::uint64_t operations, std::uint64_t seed, bool housekeeping) {
    const auto start = std::chrono::steady_clock::now();
    const std::size_t before = heap::bytesHeld;
    bool sound = true;
    const auto require = [&](bool holds, const char* fault) {
        if (!holds) {
            std::printf("failed: %s\n", fault);
            sound = false;
        }
    };
    {
        Model model(seed, housekeeping);
        const std::size_t early = PeakUntil(model, operations / 4) - before;
        const std::size_t late = PeakUntil(model, operations) - before;
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        std::printf("%-32s %12" PRIu64 " %8.1f %14zu %10zu\n", name, model.operations, taken.count(), early, late);
        require(model.failure.empty(), model.failure.c_str());
        require(late <= early + AllowedGrowth, "the heap kept growing");
    }
    require(heap::bytesHeld == before, "memory was left on the heap");
    (void)std::fflush(stdout);
    return sound;
}

} // namespace

int main(int argc, char** argv) {
    const std::uint64_t operations =
        argc > 1 ? troupe::detail::FromChars<std::uint64_t>(argv[1]).value_or(0) : 100'000'000;
    if (argc > 2 || operations < FewestOperations) {
        (void)std::fprintf(stderr, "usage: tools/run soak [OPERATIONS], with at least %" PRIu64 "\n", FewestOperations);
        return 2;
    }
    const std::uint64_t share = (operations + Lives - 1) / Lives;
    std::printf("%60s%s\n", "", "peak bytes on the heap");
    std::printf("%-32s %12s %8s %14s %10s\n", "", "operations", "seconds", "first quarter", "the rest");
    // The seed also chooses whether a registry is tidied and how many types it has.
    const std::array<bool, Lives> sound{
        Soak<registry_model::Model>("registry, tidied, many types", share, 0, true),
        Soak<registry_model::Model>("registry", share, 1, true),
        Soak<registry_model::Model>("registry, tidied, not compacted", share, 2, false),
        Soak<registry_model::Model>("registry, not compacted", share, 3, false),
        Soak<scene_model::Model>("scene, restarted", share, 0, true),
        Soak<scene_model::Model>("scene, restarted", share, 1, true),
        Soak<scene_model::Model>("scene, in one run", share, 2, false),
        Soak<scene_model::Model>("scene, in one run", share, 3, false),
    };
    const bool passed = std::ranges::count(sound, false) == 0;
    std::puts(passed ? "passed: the models agreed, and memory stayed flat" : "failed");
    return passed ? 0 : 1;
}
