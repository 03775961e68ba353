#pragma once

#include "../config.hpp"

#include <cstddef>
#include <type_traits>

namespace troupe::detail {

template <class... Ts>
struct TypeList {
    static constexpr std::size_t Size = sizeof...(Ts);
};

/// Joins lists in a fold expression. Never called.
template <class... As, class... Bs>
TypeList<As..., Bs...> operator+(TypeList<As...>, TypeList<Bs...>);

template <class...>
inline constexpr bool AlwaysFalse = false;

template <class R, class... Ps>
struct KnownSignature {
    static constexpr bool Known = true;
    using Return = R;
    using Parameters = TypeList<Ps...>;
};

/// The parameters of a function, member function or lambda. `Known` is false for a template or an overload set.
template <class F>
struct Signature {
    static constexpr bool Known = false;
};

template <class F>
    requires requires { &F::operator(); }
struct Signature<F> : Signature<decltype(&F::operator())> {};

// Each is spelt twice, since C++20 does not promise to deduce the operand of `noexcept`.
template <class R, class... Ps>
struct Signature<R (*)(Ps...)> : KnownSignature<R, Ps...> {};
template <class R, class... Ps>
struct Signature<R (*)(Ps...) noexcept> : KnownSignature<R, Ps...> {};

template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...)> : KnownSignature<R, Ps...> {};
template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...) noexcept> : KnownSignature<R, Ps...> {};

template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...) const> : KnownSignature<R, Ps...> {};
template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...) const noexcept> : KnownSignature<R, Ps...> {};

template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...)&> : KnownSignature<R, Ps...> {};
template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...) & noexcept> : KnownSignature<R, Ps...> {};

template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...) const&> : KnownSignature<R, Ps...> {};
template <class R, class C, class... Ps>
struct Signature<R (C::*)(Ps...) const & noexcept> : KnownSignature<R, Ps...> {};

template <class F>
using SignatureOf = Signature<std::decay_t<F>>;

/// `object` as the class that declares a member. g++ warns of aliasing if `->*` has to make that conversion itself.
template <class Object, class Member, class Class>
TROUPE_DETAIL_INLINE std::conditional_t<std::is_const_v<Object>, const Class, Class>*
AsDeclarer(Object* object, Member Class::* /*member*/) noexcept {
    return object;
}

/// Refuses a callback that returns a `Coroutine`, which would be dropped before it began.
template <class Result>
constexpr void CheckCallbackResult() noexcept {
    static_assert(
        !requires { typename Result::promise_type::NeedsStarting; },
        "troupe: this function returns a Coroutine, which would never run. Call StartCoroutine in it.");
}

} // namespace troupe::detail
