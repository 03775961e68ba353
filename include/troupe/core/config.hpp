#pragma once

#define TROUPE_VERSION_MAJOR 0
#define TROUPE_VERSION_MINOR 1
#define TROUPE_VERSION_PATCH 0

// TROUPE_DETAIL_INLINE also inlines at -O0, which is what keeps debug builds playable.
#if defined(__GNUC__) || defined(__clang__)
#define TROUPE_DETAIL_INLINE [[gnu::always_inline]] inline
#define TROUPE_DETAIL_NOINLINE [[gnu::noinline]] inline
#define TROUPE_DETAIL_COLD [[gnu::noinline, gnu::cold]] inline
#define TROUPE_DETAIL_PURE [[gnu::pure]]
#define TROUPE_DETAIL_RARELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#define TROUPE_DETAIL_OFTEN_NOT(condition) __builtin_expect_with_probability(static_cast<bool>(condition), 1, 0.4)
#define TROUPE_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#define TROUPE_DETAIL_ASSUME(condition) ((condition) ? void() : __builtin_unreachable())
#else
#define TROUPE_DETAIL_INLINE __forceinline
#define TROUPE_DETAIL_NOINLINE __declspec(noinline) inline
#define TROUPE_DETAIL_COLD __declspec(noinline) inline
#define TROUPE_DETAIL_PURE
#define TROUPE_DETAIL_RARELY(condition) (condition)
#define TROUPE_DETAIL_OFTEN_NOT(condition) (condition)
#define TROUPE_DETAIL_PREFETCH(address) static_cast<void>(address)
#define TROUPE_DETAIL_ASSUME(condition) __assume(condition)
#endif

// One copy in each shared library, whatever its default visibility.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(_WIN32)
#define TROUPE_DETAIL_PER_MODULE [[gnu::visibility("hidden")]]
#else
#define TROUPE_DETAIL_PER_MODULE
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TROUPE_DETAIL_EXCEPTIONS 1
#else
#define TROUPE_DETAIL_EXCEPTIONS 0
#endif
