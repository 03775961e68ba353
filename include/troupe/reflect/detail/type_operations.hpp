#pragma once

#include "../../core/detail/function.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../scene.hpp"

#include <cstddef>
#include <string>

namespace troupe::detail {

struct LinkOperations;
struct LinkType;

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
    bool isHandle = false;                             ///< An `Entity`, and not an `EntityId`.
    bool isBinding = false;                            ///< `NativeScriptComponent`, or what stands for it in a file.

    // For an array, a vector or an optional:
    std::size_t (*count)(const void*) noexcept = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    void* (*elements)(void*) noexcept = nullptr;

    const ComponentType* component = nullptr;
    const ScriptClass* script = nullptr;

    void (*send)(EventChannel&, EntityId target, void* event, bool queued) = nullptr;
    Subscription (*subscribe)(EventChannel&, EntityId target, EventSink) = nullptr;

    const LinkType* link = nullptr;
    const LinkOperations* linking = nullptr;
};

} // namespace troupe::detail
