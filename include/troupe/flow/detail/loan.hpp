#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/address_of.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/fwd.hpp"

#include <type_traits>

namespace troupe::detail {

/// A parameter of a coroutine that might refer to a component that can move.
template <class P>
concept MayBorrow =
    (std::is_reference_v<P> || std::is_pointer_v<P>) &&
    !std::is_convertible_v<std::remove_pointer_t<std::remove_reference_t<P>>*, const ScriptableEntity*> &&
    !std::is_same_v<std::remove_cvref_t<P>, Scene>;

/// Where one of a coroutine's arguments is, or what it points at.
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

/// Warns, once for each type, if one of these is a component that can move, or is part of one of the owner's. To look
/// for parts of everyone's would cost what the whole scene does. The list ends with one that has no address.
void WarnOfLoans(const Loan* loans, Scene& scene, EntityId owner);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "loan.ipp"
#endif
