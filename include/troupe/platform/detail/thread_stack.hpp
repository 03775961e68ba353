#pragma once

#include "../../core/config.hpp"

#include <cstddef>
#include <cstdint>

// Before glibc 2.32, asking would need another library to be linked.
#if defined(__APPLE__) || (defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 232 && defined(_GNU_SOURCE))
#include <pthread.h>
#define TROUPE_DETAIL_KNOWS_STACK 1
#else
#define TROUPE_DETAIL_KNOWS_STACK 0
#endif

namespace troupe::detail {

/// Where the caller's frame is. Stacks grow downwards.
TROUPE_DETAIL_INLINE std::uintptr_t StackPosition() noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); // a sanitizer may move a local to the heap
#else
    const volatile char local = 0;
    return reinterpret_cast<std::uintptr_t>(&local);
#endif
}

/// The addresses of a thread's stack.
struct ThreadStack {
    /// That of the calling thread. It is empty where the system does not tell.
    TROUPE_DETAIL_INLINE static ThreadStack Get() noexcept {
#if TROUPE_DETAIL_KNOWS_STACK
        static thread_local ThreadStack known;
        if (TROUPE_DETAIL_RARELY(known.low == 0)) {
            known = Ask();
        }
        return known;
#else
        return {};
#endif
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool Contains(std::uintptr_t position) const noexcept {
        return position - low < size;
    }

    std::uintptr_t low = 0;
    std::size_t size = 0;

#if TROUPE_DETAIL_KNOWS_STACK
private:
    /// `low` is not zero even if this fails, so that each thread asks once.
    TROUPE_DETAIL_COLD static ThreadStack Ask() noexcept {
#ifdef __APPLE__
        const std::size_t bytes = pthread_get_stacksize_np(pthread_self());
        return {reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())) - bytes, bytes};
#else
        void* start = nullptr;
        std::size_t bytes = 0;
        if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
            (void)pthread_attr_getstack(&attributes, &start, &bytes);
            (void)pthread_attr_destroy(&attributes);
        }
        return start != nullptr ? ThreadStack{reinterpret_cast<std::uintptr_t>(start), bytes} : ThreadStack{1, 0};
#endif
    }
#endif
};

} // namespace troupe::detail
