#pragma once

#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace test {

inline constexpr auto Threads = [](std::size_t count, const auto& task) {
    std::atomic<std::size_t> next{0};
    std::vector<std::thread> threads;
    threads.reserve(3);
    for (int i = 0; i < 3; ++i) {
        threads.emplace_back([&] {
            for (std::size_t number = next++; number < count; number = next++) {
                task(number);
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
};

inline constexpr auto Backwards = [](std::size_t count, const auto& task) {
    while (count != 0) {
        task(--count);
    }
};

} // namespace test
