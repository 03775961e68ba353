#pragma once

// <atomic> would add a tenth to the cost of including troupe, so it is used only where these built-ins are lacking.
#if !defined(__GNUC__) && !defined(__clang__)
#include <atomic>
#endif

namespace troupe::detail {

/// A pointer or an integer that threads share. All operations are sequentially consistent.
template <class T>
class Atomic {
public:
#if defined(__GNUC__) || defined(__clang__)
    [[nodiscard]] T Load() const noexcept { return __atomic_load_n(&value_, __ATOMIC_SEQ_CST); }
    T Exchange(T value) noexcept { return __atomic_exchange_n(&value_, value, __ATOMIC_SEQ_CST); }

    /// Returns whether it held `old`, and so was set.
    bool Replace(T old, T value) noexcept {
        return __atomic_compare_exchange_n(&value_, &old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    }

private:
    T value_{};
#else
    [[nodiscard]] T Load() const noexcept { return value_.load(); }
    T Exchange(T value) noexcept { return value_.exchange(value); }
    bool Replace(T old, T value) noexcept { return value_.compare_exchange_strong(old, value); }

private:
    std::atomic<T> value_{};
#endif
};

} // namespace troupe::detail
