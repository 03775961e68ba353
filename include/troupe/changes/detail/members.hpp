#pragma once

#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

// Reaches the members of a plain struct, with no help from the game.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif

namespace troupe::detail {

/// These stand for the next initialiser of an aggregate, to learn what comes there. None is ever called.
struct AnyMember {
    template <class T>
    operator T() const {
        std::abort();
    }
};

struct AnyUnion {
    template <class T>
        requires std::is_union_v<T>
    operator T() const {
        std::abort();
    }
};

template <class Derived>
struct AnyBase {
    template <class T>
        requires std::is_base_of_v<T, Derived>
    operator T() const {
        std::abort();
    }
};

/// `Braces` says whether a T can be built from N pairs of empty braces, each of which is one member, and then `Next`.
template <std::size_t N>
struct Members {};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
#define TROUPE_DETAIL_MEMBERS(count, braces, ...)                                                                      \
    template <>                                                                                                        \
    struct Members<count> {                                                                                            \
        template <class T, class... Next>                                                                              \
        static constexpr bool Braces = requires { T{TROUPE_DETAIL_UNWRAP braces, Next{}...}; };                        \
        template <class T, class Visit>                                                                                \
        static bool Apply(const T& object, const Visit& visit) {                                                       \
            const auto& [__VA_ARGS__] = object;                                                                        \
            return visit(__VA_ARGS__);                                                                                 \
        }                                                                                                              \
    };
#define TROUPE_DETAIL_UNWRAP(...) __VA_ARGS__
// clang-format off
TROUPE_DETAIL_MEMBERS(1, ({}), a)
TROUPE_DETAIL_MEMBERS(2, ({},{}), a,b)
TROUPE_DETAIL_MEMBERS(3, ({},{},{}), a,b,c)
TROUPE_DETAIL_MEMBERS(4, ({},{},{},{}), a,b,c,d)
TROUPE_DETAIL_MEMBERS(5, ({},{},{},{},{}), a,b,c,d,e)
TROUPE_DETAIL_MEMBERS(6, ({},{},{},{},{},{}), a,b,c,d,e,f)
TROUPE_DETAIL_MEMBERS(7, ({},{},{},{},{},{},{}), a,b,c,d,e,f,g)
TROUPE_DETAIL_MEMBERS(8, ({},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h)
TROUPE_DETAIL_MEMBERS(9, ({},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i)
TROUPE_DETAIL_MEMBERS(10, ({},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j)
TROUPE_DETAIL_MEMBERS(11, ({},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k)
TROUPE_DETAIL_MEMBERS(12, ({},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l)
TROUPE_DETAIL_MEMBERS(13, ({},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m)
TROUPE_DETAIL_MEMBERS(14, ({},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n)
TROUPE_DETAIL_MEMBERS(15, ({},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o)
TROUPE_DETAIL_MEMBERS(16, ({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p)
// clang-format on
#undef TROUPE_DETAIL_UNWRAP
#undef TROUPE_DETAIL_MEMBERS
// NOLINTEND(bugprone-macro-parentheses)

template <class T, std::size_t N = 1>
constexpr std::size_t CountMembersFrom() noexcept {
    if constexpr (Members<N>::template Braces<T, AnyUnion>) {
        return 0;
    } else if constexpr (requires { requires Members<N + 1>::template Braces<T>; }) {
        return CountMembersFrom<T, N + 1>();
    } else {
        return Members<N>::template Braces<T> && !Members<N>::template Braces<T, AnyMember> ? N : 0;
    }
}

template <class T>
concept IsOnlyItsBase =
    std::is_aggregate_v<T> && requires { T{AnyBase<T>{}}; } && !requires { T{AnyBase<T>{}, AnyMember{}}; };

/// How many members a structured binding finds in a T. It is zero wherever one might not compile: for what is not an
/// aggregate, or has a base, a union, a member with no default, or more than 16 members.
template <class T>
constexpr std::size_t CountMembers() noexcept {
    if constexpr (!std::is_class_v<T> || !std::is_aggregate_v<T> || requires { std::tuple_size<T>::value; }) {
        return 0;
    } else {
        const bool hasUnionOrBaseFirst = requires { T{AnyUnion{}}; } || requires { T{AnyBase<T>{}}; };
        return hasUnionOrBaseFirst ? 0 : CountMembersFrom<T>();
    }
}

} // namespace troupe::detail

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif
