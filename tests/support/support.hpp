#pragma once

#include <doctest/doctest.h>
#include <troupe/core/misuse.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>

namespace test {

/// What the tests' misuse handler throws.
struct MisuseError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What the tests' own "user code" throws.
struct Accident : std::exception {};

/// The report that an action causes.
template <class Action>
std::string MisuseOf(Action action) {
    try {
        action();
    } catch (const MisuseError& error) {
        return error.what();
    }
    return "(no misuse was reported)";
}

/// A part of an invented stable id does not count. Its twelve random characters spell "hat" once in 3,000 times.
inline bool Mentions(const std::string& text, const std::string& part) {
    constexpr const char* IdCharacters = "0123456789abcdefghjkmnpqrstvwxyz";
    constexpr std::size_t IdSize = 12;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        const std::size_t begin = text.find_last_not_of(IdCharacters, at) + 1;
        const std::size_t end = text.find_first_not_of(IdCharacters, at);
        if (end != begin + IdSize || end < at + part.size() || part.size() == IdSize) {
            return true;
        }
    }
    return false;
}

/// Checks that a statement is reported as misuse, in words that include `part`.
#define CHECK_MISUSE(part, ...)                                                                                        \
    do {                                                                                                               \
        const std::string report = test::MisuseOf([&] { (void)(__VA_ARGS__); });                                       \
        CHECK_MESSAGE(test::Mentions(report, part), report);                                                           \
    } while (false)

/// A `Result`'s error in full.
template <class Result>
std::string ErrorOf(const Result& result) {
    return result ? "(it succeeded)" : result.Error().ToString();
}

/// Checks that a `Result` is an error, in words that include `part`.
#define CHECK_ERROR(part, ...)                                                                                         \
    do {                                                                                                               \
        const std::string report = test::ErrorOf(__VA_ARGS__);                                                         \
        CHECK_MESSAGE(test::Mentions(report, part), report);                                                           \
    } while (false)

struct Position {
    float x = 0, y = 0;
};

struct Velocity {
    float x = 0, y = 0;
};

struct Number {
    int value = 0;
};

struct Tag {};

/// Counts its living instances. Its value is on the heap, so that a sanitizer sees any use after destruction.
class Counted {
public:
    explicit Counted(int value = 0) : value_(new int(value)) { ++living; }
    Counted(const Counted& other) : Counted(other.Value()) {}
    Counted(Counted&& other) noexcept : value_(std::exchange(other.value_, nullptr)) { ++living; }
    Counted& operator=(const Counted&) = delete;
    ~Counted() {
        delete value_;
        --living;
    }

    [[nodiscard]] int Value() const { return *value_; }

    static inline int living = 0;

private:
    int* value_;
};

/// The same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed * 0x9E3779B97F4A7C15U + 1) {}

    std::size_t Below(std::size_t limit) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::size_t>((state_ >> 33U) % limit);
    }
    bool OneIn(std::size_t times) { return Below(times) == 0; }

private:
    std::uint64_t state_;
};

/// How many seeds a property test tries. Set TROUPE_SEEDS for a longer run.
inline std::uint64_t Seeds(std::uint64_t usual) {
    const char* const wanted = std::getenv("TROUPE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    return wanted != nullptr ? std::stoull(wanted) : usual;
}

} // namespace test
