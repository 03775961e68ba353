#pragma once

#include "../../core/detail/function.hpp"
#include "../../core/detail/function_ref.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../scene.hpp"

#include <cstddef>
#include <string>

namespace troupe::detail {

struct Codec;
struct KeyedOperations;
struct LinkOperations;
struct LinkType;
struct MethodShape;
struct ResourceOperations;
struct VariantOperations;

/// Is lent an object for the length of one call, and returns whether it has changed it.
using Borrower = FunctionRef<bool(void* object)>;

/// Lends what an object is stored as, and gives it back to the object if it was changed. With `blank`, the borrower may
/// be lent a new value in place of the present one. Returns why the object refused the change, if it did.
using Lender = Function<std::string(void* object, bool blank, Borrower borrower)>;

/// What untyped code can do with a described type. What the type cannot do is null.
struct TypeOperations {
    using EventSink = Function<bool(EntityId target, const void* event)>; ///< True stops the event.

    const TypeInfo* info = nullptr;
    std::size_t alignment = 0;
    mutable Function<void(void*)> construct;
    void (*copy)(void* to, const void* from) = nullptr;
    void (*destroy)(void*) noexcept = nullptr;
    mutable Function<std::string(const void*)> checker;
    mutable Function<bool(const void*)> wasBuiltAlike; ///< From the arguments that `construct` gives.
    void (*afterLoad)(void*) = nullptr;
    bool isHandle = false;    ///< An `Entity`, and not an `EntityId`.
    bool isBinding = false;   ///< `NativeScriptComponent`, or what stands for it in a file.
    bool isEmpty = false;     ///< A class with no state.
    bool hasSetters = false;  ///< So the order in which its fields are written matters.
    bool isConverted = false; ///< By `TypeBuilder::As`.
    bool mayRefuse = false;   ///< A conversion that returns a `Result`.

    // For an array, a vector or an optional:
    std::size_t (*count)(const void*) noexcept = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    void* (*elements)(void*) noexcept = nullptr;

    const Codec* codec = nullptr; ///< For the kinds that follow.
    const KeyedOperations* keyed = nullptr;
    const VariantOperations* variant = nullptr;
    mutable Lender lend;
    void (*reset)(void*) = nullptr; ///< Makes an object that is stored as another type a new one.

    const ResourceOperations* resource = nullptr;
    const ComponentType* component = nullptr;
    const ScriptClass* script = nullptr;
    void (*forEachNeed)(FunctionRef<void(const TypeInfo&)>) = nullptr; ///< Of a script. See `ScriptTraits`.

    void (*send)(EventChannel&, EntityId target, void* event, bool queued) = nullptr;
    Subscription (*subscribe)(EventChannel&, EntityId target, EventSink) = nullptr;

    const LinkType* link = nullptr;
    const LinkOperations* linking = nullptr;
};

} // namespace troupe::detail
