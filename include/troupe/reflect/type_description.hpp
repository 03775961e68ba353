#pragma once

#include "../core/detail/function.hpp"
#include "../core/detail/type_info.hpp"
#include "../scene.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

namespace detail {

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

    // For an array, a vector or an optional:
    std::size_t (*count)(const void*) noexcept = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    void* (*elements)(void*) noexcept = nullptr;

    const ComponentType* component = nullptr;
    const ScriptClass* script = nullptr;

    void (*send)(EventChannel&, EntityId target, void* event, bool queued) = nullptr;
    Subscription (*subscribe)(EventChannel&, EntityId target, EventSink) = nullptr;
};

/// The item that has this name, or else had it once.
template <class Items>
const typename Items::value_type* FindNamed(const Items& items, std::string_view name) noexcept {
    for (const auto& item : items) {
        if (item.name == name) {
            return &item;
        }
    }
    for (const auto& item : items) {
        for (const std::string& former : item.formerNames) {
            if (former == name) {
                return &item;
            }
        }
    }
    return nullptr;
}

} // namespace detail

/// What a `TypeCatalog` knows of one type. It lasts as long as the catalog.
struct TypeDescription {
    enum class Kind { Boolean, Integer, Float, String, Enum, Entity, Object, Array, Vector, Optional };
    enum class Role { Value, Component, Script, Event };

    struct Field {
        std::string name;
        std::vector<std::string> formerNames;
        const TypeDescription* type;
        std::size_t offset; ///< In bytes.
    };

    struct Enumerator {
        std::string name;
        std::vector<std::string> formerNames;
        std::int64_t value;
    };

    /// These also know former names. Null if there is none.
    [[nodiscard]] const Field* FindField(std::string_view wanted) const noexcept {
        return detail::FindNamed(fields, wanted);
    }
    [[nodiscard]] const Enumerator* FindEnumerator(std::string_view wanted) const noexcept {
        return detail::FindNamed(enumerators, wanted);
    }

    std::string name; ///< Only an enum or an object has one.
    std::vector<std::string> formerNames;
    Kind kind = Kind::Object;
    Role role = Role::Value;
    std::size_t size = 0; ///< In bytes.
    bool isSigned = false;
    bool allowsUnnamed = false; ///< An enum that may hold any number.
    std::vector<Field> fields;
    std::vector<Enumerator> enumerators;
    const TypeDescription* element = nullptr; ///< Of an array, a vector or an optional.

    /// Neither of these is for games to use.
    detail::TypeOperations internal;
    std::size_t internalOrder = 0;
};

} // namespace troupe
