#pragma once

#include <cstddef>

// <atomic> is slow to compile, so it is used only where the built-ins are lacking.
#if !defined(__GNUC__) && !defined(__clang__)
#include <atomic>
#endif

namespace troupe::detail {

/// Counts the holders of something that threads share. It starts at one.
class SharedCount {
public:
#if defined(__GNUC__) || defined(__clang__)
    void Add() noexcept { __atomic_add_fetch(&count_, 1, __ATOMIC_RELAXED); }

    /// Returns whether that was the last.
    [[nodiscard]] bool Drop() noexcept { return __atomic_sub_fetch(&count_, 1, __ATOMIC_ACQ_REL) == 0; }

private:
    std::size_t count_ = 1;
#else
    void Add() noexcept { ++count_; }
    [[nodiscard]] bool Drop() noexcept { return --count_ == 0; }

private:
    std::atomic<std::size_t> count_{1};
#endif
};

} // namespace troupe::detail
