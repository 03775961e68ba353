/// @file
/// The version, and the macros that choose how troupe is compiled. Include `<troupe/core.hpp>`.
///
/// By default troupe is headers alone. To compile it once, define `TROUPE_SEPARATE_COMPILATION` in every file, and in
/// one of them also define `TROUPE_IMPLEMENTATION` before including each troupe header that the program uses.
#pragma once

/// @{
/// The three numbers of this release.
#define TROUPE_VERSION_MAJOR 0
#define TROUPE_VERSION_MINOR 1
#define TROUPE_VERSION_PATCH 0
/// @}

#if defined(TROUPE_IMPLEMENTATION) && !defined(TROUPE_SEPARATE_COMPILATION)
#error "troupe: TROUPE_IMPLEMENTATION needs TROUPE_SEPARATE_COMPILATION, defined in every file of the program"
#endif

// A function that does not depend on a game's type is defined in an .ipp file, with TROUPE_DETAIL_ONCE. Its header
// includes that file if TROUPE_DETAIL_DEFINITIONS is 1.
#ifndef TROUPE_SEPARATE_COMPILATION
#define TROUPE_DETAIL_ONCE inline
#define TROUPE_DETAIL_DEFINITIONS 1
#elif defined(TROUPE_IMPLEMENTATION)
#define TROUPE_DETAIL_ONCE
#define TROUPE_DETAIL_DEFINITIONS 1
#else
#define TROUPE_DETAIL_ONCE
#define TROUPE_DETAIL_DEFINITIONS 0
#endif

// TROUPE_DETAIL_INLINE also inlines at -O0, which is what keeps debug builds playable. NOINLINE and COLD go on a
// function's definition, since g++ warns of them on a declaration that turns out to be inline.
#if defined(__GNUC__) || defined(__clang__)
#define TROUPE_DETAIL_INLINE [[gnu::always_inline]] inline
#define TROUPE_DETAIL_NOINLINE [[gnu::noinline]]
#define TROUPE_DETAIL_COLD [[gnu::noinline, gnu::cold]]
#define TROUPE_DETAIL_PURE [[gnu::pure]]
#define TROUPE_DETAIL_RARELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#define TROUPE_DETAIL_USUALLY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define TROUPE_DETAIL_OFTEN_NOT(condition) __builtin_expect_with_probability(static_cast<bool>(condition), 1, 0.4)
#define TROUPE_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#define TROUPE_DETAIL_ASSUME(condition) ((condition) ? void() : __builtin_unreachable())
#else
#define TROUPE_DETAIL_INLINE __forceinline
#define TROUPE_DETAIL_NOINLINE __declspec(noinline)
#define TROUPE_DETAIL_COLD __declspec(noinline)
#define TROUPE_DETAIL_PURE
#define TROUPE_DETAIL_RARELY(condition) (condition)
#define TROUPE_DETAIL_USUALLY(condition) (condition)
#define TROUPE_DETAIL_OFTEN_NOT(condition) (condition)
#define TROUPE_DETAIL_PREFETCH(address) static_cast<void>(address)
#define TROUPE_DETAIL_ASSUME(condition) __assume(condition)
#endif

// For a longer function on a hot path. At -O0 a call costs it little, while a copy in each caller is slow to compile.
#if defined(__OPTIMIZE__) || defined(_MSC_VER)
#define TROUPE_DETAIL_HOT TROUPE_DETAIL_INLINE
#else
#define TROUPE_DETAIL_HOT inline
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
