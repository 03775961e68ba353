// A compute-heavy body, on one thread and on two.
#include "libraries.hpp"

#include <troupe/scene.hpp>

#include <atomic>
#include <cmath>
#include <thread>

namespace {

using namespace bench;

constexpr auto Orbit = [](Position& p, const Velocity& v) {
    for (int step = 0; step < 8; ++step) {
        p.x += std::sin(p.y) * v.x * FrameTime;
        p.y += std::cos(p.x) * v.y * FrameTime;
    }
};

/// Starts its second thread anew for every loop, which a game's job system would not have to.
constexpr auto TwoThreads = [](std::size_t count, const auto& task) {
    std::atomic<std::size_t> next{0};
    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            task(i);
        }
    };
    std::thread helper(work);
    work();
    helper.join();
};

class Heavy : public Work {
public:
    Heavy(std::size_t size, bool parallel) : parallel_(parallel) {
        for (std::size_t i = 0; i < size; ++i) {
            CreateMover<Troupe>(registry_, i);
        }
    }

    void Pass() override {
        const troupe::View<Position, const Velocity> view = registry_.View<Position, const Velocity>();
        parallel_ ? view.ParallelEach(TwoThreads, Orbit) : view.Each(Orbit);
    }

    std::uint64_t Checksum() override { return SumOf<Troupe>(registry_); }

private:
    troupe::Registry registry_;
    bool parallel_;
};

template <bool Parallel>
struct Orbiter : troupe::ScriptableEntity {
    static constexpr bool RunInParallel = Parallel;

    void OnUpdate(Position& p, const Velocity& v) const { Orbit(p, v); }
};

template <bool Parallel>
class HeavyScripts : public Work {
public:
    explicit HeavyScripts(std::size_t size) {
        scene_.SetExecutor(TwoThreads);
        for (std::size_t i = 0; i < size; ++i) {
            scene_.GetEntity(CreateMover<Troupe>(scene_.GetRegistry(), i)).template AddScript<Orbiter<Parallel>>();
        }
    }

    void Pass() override { scene_.Update(FrameTime); }
    std::uint64_t Checksum() override { return SumOf<Troupe>(scene_.GetRegistry()); }

private:
    troupe::Scene scene_;
};

const Suite suite([] {
    for (const std::size_t size : Sizes) {
        const Row row{"compute-heavy loop", size, 1};
        Add<Heavy>(row, "troupe, Each", false);
        Add<Heavy>(row, "troupe, ParallelEach on 2 threads", true);
    }
    const Row row{"compute-heavy scripts", 20'000, 1};
    Add<HeavyScripts<false>>(row, "troupe, one thread");
    Add<HeavyScripts<true>>(row, "troupe, RunInParallel on 2 threads");
});

} // namespace
