#include "../support/support.hpp"

#include <troupe/core.hpp>

#include <complex>

using namespace troupe;

namespace {

/// Like a maths library's vector, it deduces its scalar from both operands.
template <class T>
struct Length {
    T metres;
};

template <class T>
constexpr Length<T> operator*(Length<T> length, T factor) {
    return {length.metres * factor};
}

/// Each of these has a way of its own to take a timestep, and says which was used.
struct TakesFloat {};
struct TakesStep {};
struct InheritsStep : TakesStep {};
struct TakesAnything {};

template <class T>
struct Patched {};

constexpr int operator*(const TakesFloat& /*left*/, float /*right*/) {
    return 1;
}

constexpr int operator*(const TakesStep& /*left*/, Timestep /*right*/) {
    return 2;
}

constexpr auto operator*(const TakesAnything& /*left*/, auto right) {
    return right.GetMilliseconds();
}

template <class T>
constexpr int operator*(const Patched<T>& /*left*/, T /*right*/) {
    return 3;
}

template <class T>
constexpr int operator*(const Patched<T>& /*left*/, Timestep /*right*/) {
    return 4;
}

struct Seconds {
    constexpr operator float() const { return 3; }
};

template <class V>
constexpr bool Scales = requires(V v, Timestep dt) { v* dt; };

} // namespace

TEST_CASE("a timestep converts to and from seconds") {
    const Timestep dt = 0.25;
    CHECK(dt.GetSeconds() == 0.25F);
    CHECK(dt.GetMilliseconds() == 250);
    CHECK(4.0F * dt == 1);
    CHECK(Timestep(2).GetSeconds() == 2);
}

TEST_CASE("a timestep scales what a number scales, even through a template") {
    constexpr Timestep dt = 0.5;
    static_assert((Length<float>{4} * dt).metres == 2);
    static_assert(!Scales<Length<int>> && !Scales<EntityId>);
    CHECK((Length<double>{4} * dt).metres == 2);
    CHECK((dt * std::complex<float>(2, 4)).imag() == 2);
    CHECK((std::complex<float>(2, 4) / dt).imag() == 8);
}

TEST_CASE("an operator that takes a timestep by itself is the one that is used") {
    const Timestep dt = 0.5;
    CHECK(TakesFloat{} * dt == 1);
    CHECK(TakesStep{} * dt == 2);
    CHECK(InheritsStep{} * dt == 2);
    CHECK(TakesAnything{} * dt == 500);
    CHECK(Patched<float>{} * dt == 4);
    CHECK(Patched<Timestep>{} * 1.0F == 4);
    CHECK(Seconds{} * dt == 1.5F);
    CHECK(dt * dt == 0.25F);
}
