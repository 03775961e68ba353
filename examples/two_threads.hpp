#pragma once

#include <atomic>
#include <cstddef>
#include <thread>

/// An executor is any callable that runs `count` tasks and waits for them. A game would use its own job system.
inline constexpr auto OnTwoThreads = [](std::size_t count, const auto& task) {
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
