#pragma once

#include "../../core/detail/signature.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/fwd.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// Lists the extensions that apply to a script. Each in the list has a `static void OnCreate(S&)`.
namespace troupe::detail {

// Specialisations of `Entity::ScriptExtension`

inline constexpr std::size_t ExtensionSlots = 8;

/// Spelt so that Entity is looked into only once it is complete.
template <class S, std::size_t Slot>
using ExtensionOf = typename std::conditional_t<true, Entity, S>::template ScriptExtension<S, Slot>;

template <class S, std::size_t Slot>
inline constexpr bool IsExtended = !requires { typename ExtensionOf<S, Slot>::Unspecialised; };

// Overloads of `TroupeExtendScript`
//
// C++ cannot list a function's overloads, but it can tell whether any accepts a call. Each overload takes a key of its
// own, so they are told apart by the hash of the key's name, a bit at a time.

inline constexpr int HashBits = 32;

/// Converts to each key whose hash ends in these `Count` bits.
template <std::uint64_t Bits, int Count>
struct KeysEndingIn {
    template <class Key>
        requires(TypeHash<std::remove_const_t<Key>> % (std::uint64_t{1} << Count) == Bits)
    operator Key() const {
        return Key{};
    }
};

// Apart, so that only the test finds the fallback.
namespace overload_test {

struct NoExtension {
    template <class T>
    NoExtension(const T&) noexcept;
};

/// It is chosen only if no other fits, since any other fits the script better.
template <class Keys>
NoExtension TroupeExtendScript(const Keys& keys, NoExtension script);

template <class S, class Keys>
inline constexpr bool HasOverload =
    !requires(S& script) { requires std::is_same_v<decltype(TroupeExtendScript(Keys{}, script)), NoExtension>; };

} // namespace overload_test

using overload_test::HasOverload;

template <class S, class Key>
struct OverloadedExtension {
    static void OnCreate(S& script) { TroupeExtendScript(Key{}, script); }
};

template <class S, std::uint64_t Bits, int Count>
constexpr auto ListOverloads() noexcept {
    if constexpr (!HasOverload<S, KeysEndingIn<Bits, Count>>) {
        return TypeList<>{};
    } else if constexpr (Count == HashBits) {
        return TypeList<OverloadedExtension<S, KeysEndingIn<Bits, Count>>>{};
    } else {
        return decltype(ListOverloads<S, Bits, Count + 1>() +
                        ListOverloads<S, Bits | std::uint64_t{1} << Count, Count + 1>()){};
    }
}

template <class S, std::size_t... Slots>
constexpr auto ListExtensions(std::index_sequence<Slots...>) noexcept {
    if constexpr (!HasOverload<S, KeysEndingIn<0, 0>> && !(IsExtended<S, Slots> || ...)) {
        return TypeList<>{};
    } else {
        constexpr bool takesAnyKey = HasOverload<S, KeysEndingIn<1, 0>>; // which converts to nothing
        static_assert(!takesAnyKey, "troupe: the first parameter of TroupeExtendScript must be a class of your own.");
        return decltype((ListOverloads<S, 0, takesAnyKey ? HashBits : 0>() + ... +
                         std::conditional_t<IsExtended<S, Slots>, TypeList<ExtensionOf<S, Slots>>, TypeList<>>{})){};
    }
}

template <class S>
using ExtensionsOf = decltype(ListExtensions<S>(std::make_index_sequence<ExtensionSlots>{}));

} // namespace troupe::detail
