/// @file
/// `Timestep`, a length of game time. Include `<troupe/core.hpp>`.
#pragma once

#include "config.hpp"
#include "fwd.hpp"

#include <type_traits>

namespace troupe {

namespace detail {

template <class T, class U>
concept Exactly = std::is_same_v<T, U>;

template <class V>
concept MayScale = std::is_class_v<std::remove_cvref_t<V>> && !std::is_base_of_v<Timestep, std::remove_cvref_t<V>>;

template <class V>
concept HoldsDoubles = requires(const V& v) { v * 1.0; } && !requires(const V& v) { v * 1.0F; };

template <class V>
using ScalarOf = std::conditional_t<HoldsDoubles<std::remove_cvref_t<V>>, double, float>;

} // namespace detail

/// The length of a frame or a tick. It converts to and from a `float` of seconds, so `x += speed * dt` works. That
/// holds for vectors too, even those whose operators are templates that allow no conversion, as glm's are.
class Timestep {
public:
    /// Specialise this to true for your own time class, so that an update hook whose first parameter is a `const T&` is
    /// given `T{seconds}`, and not a component. A hook that takes the class by value seldom needs this.
    ///
    /// ```cpp
    /// template <> inline constexpr bool troupe::Timestep::ConvertsTo<FrameTime> = true;
    /// ```
    template <class T>
    static constexpr bool ConvertsTo = false;

    /// Makes a step of no time.
    constexpr Timestep() noexcept = default;

    /// Makes a step from a number of seconds, of any arithmetic type.
    template <class Seconds>
        requires std::is_arithmetic_v<Seconds>
    constexpr Timestep(Seconds seconds) noexcept : seconds_(static_cast<float>(seconds)) {}

    /// Converts to seconds.
    TROUPE_DETAIL_INLINE constexpr operator float() const noexcept { return seconds_; }

    /// Returns the length in seconds.
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr float GetSeconds() const noexcept { return seconds_; }

    /// Returns the length in milliseconds.
    [[nodiscard]] constexpr float GetMilliseconds() const noexcept { return seconds_ * 1000.0F; }

private:
    /// Goes wherever a timestep would go without the operators below. So they apply only where nothing else does.
    struct Unaided;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators
#define TROUPE_DETAIL_SCALE(op)                                                                                        \
    template <class V, detail::Exactly<Timestep> Step>                                                                 \
        requires detail::MayScale<V> && (!requires(V&& v, const Unaided& dt) { static_cast<V&&>(v) op dt; }) &&        \
                 requires(V&& v) { static_cast<V&&>(v) op detail::ScalarOf<V>{}; }                                     \
    TROUPE_DETAIL_INLINE friend constexpr decltype(auto) operator op(V&& v, const Step& dt) {                          \
        return static_cast<V&&>(v) op static_cast<detail::ScalarOf<V>>(dt.GetSeconds());                               \
    }

    TROUPE_DETAIL_SCALE(*)
    TROUPE_DETAIL_SCALE(/)
    TROUPE_DETAIL_SCALE(*=)
    TROUPE_DETAIL_SCALE(/=)

#undef TROUPE_DETAIL_SCALE
    // NOLINTEND(bugprone-macro-parentheses)

    template <detail::Exactly<Timestep> Step, class V>
        requires detail::MayScale<V> && (!requires(const Unaided& dt, V&& v) { (dt) * static_cast<V&&>(v); }) &&
                 requires(V&& v) { detail::ScalarOf<V>{} * static_cast<V&&>(v); }
    TROUPE_DETAIL_INLINE friend constexpr decltype(auto) operator*(const Step& dt, V&& v) {
        return static_cast<detail::ScalarOf<V>>(dt.GetSeconds()) * static_cast<V&&>(v);
    }

    float seconds_ = 0;
};

/// @cond
struct Timestep::Unaided : Timestep {};
/// @endcond

} // namespace troupe
