#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/type_info.hpp"

#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

namespace troupe::detail {

/// The bytes of a snapshot. Each part of a scene lists its state once, in a `Transfer` function. While a scene is
/// captured, that appends the state to the tape; while it is restored, the same calls read it back.
class Tape {
public:
    void BeginCapture() noexcept {
        bytes_.Truncate();
        Begin(false);
    }

    void EndCapture() { objects_.resize(nextObject_); }

    void BeginRestore() noexcept { Begin(true); }

    /// Lets go of the objects.
    void Clear() noexcept { objects_.clear(); }

    [[nodiscard]] bool IsRestoring() const noexcept { return restoring_; }

    [[nodiscard]] std::size_t Position() const noexcept { return position_; }

    /// Only for restoring.
    void Seek(std::size_t position) noexcept { position_ = position; }

    /// What one call of `Bytes` wrote, or several whose sizes were multiples of `T`'s.
    template <class T>
    [[nodiscard]] const T* At(std::size_t position) const noexcept {
        static_assert(alignof(T) <= Alignment);
        return reinterpret_cast<const T*>(bytes_.begin() + position);
    }

    void Bytes(void* at, std::size_t size) {
        if (size != 0) {
            const std::size_t end = position_ + (size + Alignment - 1) / Alignment * Alignment;
            if (restoring_) {
                std::memcpy(at, bytes_.begin() + position_, size);
            } else {
                bytes_.Resize(end);
                std::memcpy(bytes_.begin() + position_, at, size);
            }
            position_ = end;
        }
    }

    /// Plain values, and buffers of them.
    template <class... Ts>
    void operator()(Ts&... values) {
        (Value(values), ...);
    }

    /// Returns what was captured, which while capturing is `value`.
    template <class T>
    [[nodiscard]] T Pass(T value) {
        Value(value);
        return value;
    }

    /// Anything that can be copied.
    template <class T>
    void Object(T& value) {
        objects_.resize(Greater(objects_.size(), nextObject_ + 1));
        std::unique_ptr<Held>& held = objects_[nextObject_++];
        if (restoring_) {
            value = static_cast<Holder<T>&>(*held).value;
        } else if (held != nullptr && held->type == &typeInfoOf<T>) {
            static_cast<Holder<T>&>(*held).value = value;
        } else {
            held = std::make_unique<Holder<T>>(value);
        }
    }

private:
    static constexpr std::size_t Alignment = 4;

    struct Held {
        virtual ~Held() = default;
        const TypeInfo* type = nullptr;
    };

    template <class T>
    struct Holder final : Held {
        explicit Holder(const T& original) : value(original) { type = &typeInfoOf<T>; }
        T value;
    };

    void Begin(bool restoring) noexcept {
        restoring_ = restoring;
        position_ = nextObject_ = 0;
    }

    template <class T>
    void Value(T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        Bytes(static_cast<void*>(&value), sizeof value); // NOLINT(bugprone-sizeof-expression): it may be a pointer
    }

    template <class T>
    void Value(Buffer<T>& buffer) {
        buffer.Resize(Pass(buffer.Size()));
        Bytes(static_cast<void*>(buffer.begin()), buffer.Size() * sizeof(T)); // NOLINT(bugprone-sizeof-expression)
    }

    Buffer<std::byte> bytes_{globalHeap};
    std::vector<std::unique_ptr<Held>> objects_;
    std::size_t position_ = 0;
    std::size_t nextObject_ = 0;
    bool restoring_ = false;
};

} // namespace troupe::detail
