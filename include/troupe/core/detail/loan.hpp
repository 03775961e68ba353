#pragma once

#include "../fwd.hpp"
#include "address_of.hpp"
#include "type_info.hpp"

#include <type_traits>

namespace troupe::detail {

/// A parameter that might refer to a component that can move.
template <class P>
concept MayBorrow =
    (std::is_reference_v<P> || std::is_pointer_v<P>) &&
    !std::is_convertible_v<std::remove_pointer_t<std::remove_reference_t<P>>*, const ScriptableEntity*> &&
    !std::is_same_v<std::remove_cvref_t<P>, Scene>;

/// Where an argument is, or what it points at, for a coroutine or a listener that keeps it.
struct Loan {
    Loan() = default;

    template <class Argument>
    explicit Loan(Argument& argument) noexcept {
        using Pointee = std::remove_pointer_t<Argument>;
        if constexpr (std::is_object_v<Pointee> && !std::is_volatile_v<Pointee>) {
            type = &typeInfoOf<std::remove_const_t<Pointee>>;
            if constexpr (std::is_pointer_v<Argument>) {
                address = argument;
            } else {
                address = AddressOf(argument);
            }
        }
    }

    const void* address = nullptr;
    const TypeInfo* type = nullptr;
};

} // namespace troupe::detail
