// How even a scene's frames are under 1% churn: the median, the worst, and what they allocate.
#include "../tests/support/counting_allocator.hpp"
#include "frame_world.hpp"

#include <algorithm>
#include <ctime>
#include <limits>
#include <map>

namespace {

using namespace bench;

constexpr int WarmUpFrames = 300;
constexpr std::size_t Frames = 300;
constexpr int Replays = 3;

/// Leaves out the time in which another program had the core.
double ThreadNanoseconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
#else
    return static_cast<double>(std::clock()) * 1e9 / CLOCKS_PER_SEC;
#endif
}

struct Figures {
    double median = 0, worst = 0, allocations = 0;
    std::uint64_t checksum = 0;
};

/// A frame's time is its least in any replay: the scene's own work comes at the same frame in each, and noise does not.
Figures Replay(std::size_t size, bool tidying) {
    Figures figures;
    std::vector<double> times(Frames, std::numeric_limits<double>::infinity());
    for (int replay = 0; replay < Replays; ++replay) {
        frame::TroupeFrame world(size, size / 100, tidying, 0);
        for (int i = 0; i < WarmUpFrames; ++i) {
            world.Pass();
        }
        const std::size_t before = heap::allocations;
        for (double& time : times) {
            const double start = ThreadNanoseconds();
            world.Pass();
            time = std::min(time, ThreadNanoseconds() - start);
        }
        figures.allocations = std::max(figures.allocations, static_cast<double>(heap::allocations - before));
        figures.checksum = world.Checksum();
    }
    std::sort(times.begin(), times.end());
    figures.median = times[Frames / 2];
    figures.worst = times.back();
    return figures;
}

/// Reports one figure. The rows share their replays.
class Steadiness : public Work {
public:
    Steadiness(std::size_t size, double Figures::* shown, bool tidying) : shown_(shown) {
        static std::map<std::pair<std::size_t, bool>, Figures> known;
        const auto [entry, isNew] = known.try_emplace({size, tidying});
        if (isNew) {
            entry->second = Replay(size, tidying);
        }
        figures_ = entry->second;
    }

    void Pass() override {}
    std::uint64_t Checksum() override { return figures_.checksum; }
    std::optional<double> Amount() override { return figures_.*shown_; }

private:
    double Figures::* shown_;
    Figures figures_;
};

const Suite suite([] {
    Row row{.name = "median frame under churn", .size = 100'000, .rounds = 1, .passes = 1};
    AddScene<Steadiness>(row, &Figures::median);
    row.name = "worst frame under churn";
    AddScene<Steadiness>(row, &Figures::worst);
    row.name = "allocations under churn";
    row.unit = "calls";
    row.total = true;
    AddScene<Steadiness>(row, &Figures::allocations);
});

} // namespace
