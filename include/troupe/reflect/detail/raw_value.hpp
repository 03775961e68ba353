#pragma once

#include "../../core/detail/finally.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "../type_description.hpp"
#include "codec.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>

// Objects of described types, by their addresses.
namespace troupe::detail {

template <class T>
TROUPE_DETAIL_INLINE T LoadAs(const void* address) noexcept {
    T value;
    std::memcpy(&value, address, sizeof(T));
    return value;
}

template <class T>
TROUPE_DETAIL_INLINE void StoreAs(void* address, const T& value) noexcept {
    std::memcpy(address, &value, sizeof(T));
}

TROUPE_DETAIL_INLINE void* Offset(const void* address, std::size_t bytes) noexcept {
    return static_cast<std::byte*>(const_cast<void*>(address)) + bytes;
}

/// An integer or an enum. One above the range of the result wraps.
inline std::int64_t LoadInteger(const TypeDescription& type, const void* at) noexcept {
    switch (type.size) {
    case 1: return type.isSigned ? std::int64_t{LoadAs<std::int8_t>(at)} : LoadAs<std::uint8_t>(at);
    case 2: return type.isSigned ? std::int64_t{LoadAs<std::int16_t>(at)} : LoadAs<std::uint16_t>(at);
    case 4: return type.isSigned ? std::int64_t{LoadAs<std::int32_t>(at)} : LoadAs<std::uint32_t>(at);
    default: return LoadAs<std::int64_t>(at);
    }
}

inline void StoreInteger(const TypeDescription& type, void* at, std::int64_t value) noexcept {
    switch (type.size) {
    case 1: return StoreAs(at, static_cast<std::uint8_t>(value));
    case 2: return StoreAs(at, static_cast<std::uint16_t>(value));
    case 4: return StoreAs(at, static_cast<std::uint32_t>(value));
    default: return StoreAs(at, value);
    }
}

inline std::uint64_t GreatestOf(const TypeDescription& type) noexcept {
    return ~std::uint64_t{0} >> (64 - 8 * type.size + (type.isSigned ? 1 : 0));
}

inline std::int64_t LeastOf(const TypeDescription& type) noexcept {
    return type.isSigned ? -static_cast<std::int64_t>(GreatestOf(type)) - 1 : 0;
}

inline bool Fits(const TypeDescription& type, std::int64_t value) noexcept {
    return value < 0 ? value >= LeastOf(type) : static_cast<std::uint64_t>(value) <= GreatestOf(type);
}

inline const TypeDescription::Enumerator* EnumeratorOf(const TypeDescription& type, std::int64_t value) noexcept {
    for (const TypeDescription::Enumerator& enumerator : type.enumerators) {
        if (enumerator.value == value) {
            return &enumerator;
        }
    }
    return nullptr;
}

inline bool IsList(const TypeDescription& type) noexcept {
    return type.kind == TypeDescription::Kind::Array || type.kind == TypeDescription::Kind::Vector;
}

/// Whether its data is simply that of its element.
inline bool IsWrapper(const TypeDescription& type) noexcept {
    return type.kind == TypeDescription::Kind::Optional || type.kind == TypeDescription::Kind::Converted;
}

inline const TypeDescription& Unwrapped(const TypeDescription& type) noexcept {
    const TypeDescription* inner = &type;
    while (IsWrapper(*inner)) {
        inner = inner->element;
    }
    return *inner;
}

/// The same, but it stops at an optional.
inline const TypeDescription& StoredType(const TypeDescription& type) noexcept {
    const TypeDescription* inner = &type;
    while (inner->kind == TypeDescription::Kind::Converted) {
        inner = inner->element;
    }
    return *inner;
}

inline void* ElementAt(const TypeDescription& container, const void* at, std::size_t i) noexcept {
    return Offset(container.internal.elements(const_cast<void*>(at)), i * container.element->size);
}

inline WorldHost* HostOf(const Scene& scene) noexcept {
    return WorldOf(scene.GetRegistry()).Host();
}

inline EntityId LoadReference(const TypeDescription& type, const void* at) noexcept {
    return type.internal.isHandle ? static_cast<const Entity*>(at)->GetId() : *static_cast<const EntityId*>(at);
}

/// Whether it is a handle into some other scene. That scene may be gone, so it is not asked.
inline bool IsForeign(const TypeDescription& type, const void* at, WorldHost* host) noexcept {
    const EntityId id = LoadReference(type, at);
    return id && type.internal.isHandle && *static_cast<const Entity*>(at) != HandleMaker<Entity>::Make(host, id);
}

inline void StoreReference(const TypeDescription& type, void* at, WorldHost* host, EntityId id) noexcept {
    if (type.internal.isHandle) {
        *static_cast<Entity*>(at) = id ? HandleMaker<Entity>::Make(host, id) : Entity();
    } else {
        *static_cast<EntityId*>(at) = id;
    }
}

/// Whether its values may have an entity reference within them.
inline bool MayRefer(const TypeDescription& type) noexcept {
    return Unwrapped(type).kind >= TypeDescription::Kind::Entity;
}

/// Visits each entity reference within an object, and returns whether any was changed. Only with `mayChange` may one
/// be.
inline bool ForEachReference(const TypeDescription& type, void* at, bool mayChange, ReferenceVisitor visit) {
    if (type.internal.codec != nullptr) {
        return type.internal.codec->walk(type, at, mayChange, visit);
    }
    bool changed = type.kind == TypeDescription::Kind::Entity && visit(type, at);
    for (const TypeDescription::Field& field : type.fields) {
        changed = ForEachReference(*field.type, Offset(at, field.offset), mayChange, visit) || changed;
    }
    if (type.element != nullptr && MayRefer(*type.element)) {
        for (std::size_t i = 0, count = type.internal.count(at); i < count; ++i) {
            changed = ForEachReference(*type.element, ElementAt(type, at, i), mayChange, visit) || changed;
        }
    }
    return changed;
}

/// Makes a new object, or a copy of `original`, and calls `fill(at)`. If that throws, the object is destroyed again.
template <class Fill>
TROUPE_DETAIL_HOT void BuildAt(void* at, const TypeOperations& operations, const void* original, const Fill& fill) {
    original != nullptr ? operations.copy(at, original) : operations.construct(at);
    bool filled = false;
    const Finally undo([&] {
        if (!filled && operations.destroy != nullptr) {
            operations.destroy(at);
        }
    });
    fill(at);
    filled = true;
}

/// A new object of a described type, on no entity.
class Scratch : Pinned {
public:
    explicit Scratch(const TypeDescription& type) : type_(type), memory_(type) { type.internal.construct(Get()); }

    ~Scratch() {
        if (type_.internal.destroy != nullptr) {
            type_.internal.destroy(Get());
        }
    }

    [[nodiscard]] void* Get() noexcept { return memory_.heap != nullptr ? memory_.heap : memory_.local; }

private:
    struct Memory : Pinned {
        explicit Memory(const TypeDescription& type) : alignment{type.internal.alignment} {
            if (type.size > sizeof local || type.internal.alignment > alignof(std::max_align_t)) {
                heap = ::operator new(type.size, alignment);
            }
        }
        ~Memory() { ::operator delete(heap, alignment); }

        alignas(std::max_align_t) std::byte local[256];
        std::align_val_t alignment;
        void* heap = nullptr;
    };

    const TypeDescription& type_;
    Memory memory_;
};

} // namespace troupe::detail
