#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace bench {

/// One contender's way of doing one row's work.
class Work {
public:
    Work() = default;
    Work(const Work&) = delete;
    Work& operator=(const Work&) = delete;
    virtual ~Work() = default;

    /// Untimed, before each pass.
    virtual void Prepare() {}
    virtual void Pass() = 0;

    /// Must be the same for every contender of a row, after the same number of passes.
    virtual std::uint64_t Checksum() = 0;

    /// For a row that reports something other than time: the amount for all the items together.
    virtual std::optional<double> Amount() { return std::nullopt; }
};

struct Row {
    std::string name;
    std::size_t size = 0;
    int warmUpPasses = 2; ///< The checksum is taken after these, and then timing starts.
    const char* unit = "ns";
    int rounds = 0;     ///< If not what suits the size.
    int passes = 0;     ///< In each round, if not as many as fill a set time.
    bool total = false; ///< The figure is for all the items together.

    /// The figure is the least of this many measurements, since a busy machine only ever adds time.
    [[nodiscard]] int Rounds() const { return rounds != 0 ? rounds : size <= 100'000 ? 15 : warmUpPasses > 1 ? 7 : 3; }
};

/// A row of frames. Every contender times the same ones, and enough in a round that occasional work counts.
inline Row GameRow(std::string name, std::size_t size = 20'000) {
    return {.name = std::move(name), .size = size, .warmUpPasses = 300, .rounds = 7, .passes = 100};
}

/// The first contender of a row is the one that the others are compared to.
void AddWork(const Row& row, const std::string& contender, std::function<std::unique_ptr<Work>()> make);

/// `W` is built from the row's size and `args`.
template <class W, class... Args>
void Add(const Row& row, const std::string& contender, Args... args) {
    AddWork(row, contender, [size = row.size, args...] { return std::make_unique<W>(size, args...); });
}

/// Adds a scene with its tidying and without. `W` takes whether to tidy as its last argument.
template <class W, class... Args>
void AddScene(const Row& row, Args... args) {
    Add<W>(row, "troupe", args..., true);
    Add<W>(row, "troupe, tidying off", args..., false);
}

/// Has a function that adds rows called once the program has started.
struct Suite {
    explicit Suite(void (*addRows)()) noexcept;
};

/// The same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed = 1) noexcept : state_(seed) {}

    std::uint64_t Next() noexcept {
        state_ += 0x9E3779B97F4A7C15U;
        return Mix(state_);
    }
    std::size_t Below(std::size_t limit) noexcept { return static_cast<std::size_t>((Next() >> 32U) * limit >> 32U); }

    static std::uint64_t Mix(std::uint64_t value) noexcept {
        value = (value ^ (value >> 32U)) * 0xD6E8FEB86659FD93U;
        value = (value ^ (value >> 32U)) * 0xD6E8FEB86659FD93U;
        return value ^ (value >> 32U);
    }

private:
    std::uint64_t state_;
};

/// The numbers below `size`, in a random order.
std::vector<std::size_t> Shuffled(std::size_t size);

/// Sums of these do not depend on the order of the entities.
inline std::uint64_t Digest(float a, float b = 0) noexcept {
    return Random::Mix(std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32U ^ std::bit_cast<std::uint32_t>(b) ^ 1U);
}

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

inline constexpr float FrameTime = 1.0F / 60;

inline Position PositionOf(std::size_t i) noexcept {
    return {static_cast<float>(i % 1021), static_cast<float>(i % 509)};
}

inline Velocity VelocityOf(std::size_t i) noexcept {
    return {static_cast<float>(i % 13) - 6.5F, static_cast<float>(i % 7) - 3.5F};
}

} // namespace bench
