#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe::detail {

template <class Signature>
class Function;

/// An owning, move-only callable. Small plain ones are kept in place.
template <class R, class... Args>
class Function<R(Args...)> {
public:
    Function() = default;

    template <class F>
        requires(!std::is_same_v<F, Function>)
    explicit Function(F callable) {
        if constexpr (std::is_trivially_copyable_v<F> && sizeof(F) <= sizeof(Storage) &&
                      alignof(F) <= alignof(Storage)) {
            ::new (static_cast<void*>(&storage_)) F(std::move(callable));
            call_ = [](Storage& storage, Args... args) -> R {
                return static_cast<R>((*std::launder(reinterpret_cast<F*>(&storage)))(std::forward<Args>(args)...));
            };
        } else {
            storage_.heap = new F(std::move(callable));
            call_ = [](Storage& storage, Args... args) -> R {
                return static_cast<R>((*static_cast<F*>(storage.heap))(std::forward<Args>(args)...));
            };
            destroy_ = [](void* heap) noexcept { delete static_cast<F*>(heap); };
        }
    }

    Function(Function&& other) noexcept { Swap(other); }
    Function& operator=(Function&& other) noexcept {
        Function(std::move(other)).Swap(*this);
        return *this;
    }
    ~Function() {
        if (destroy_ != nullptr) {
            destroy_(storage_.heap);
        }
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }
    R operator()(Args... args) { return call_(storage_, std::forward<Args>(args)...); }

private:
    union Storage {
        void* heap;
        alignas(8) unsigned char bytes[32];
    };

    void Swap(Function& other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(call_, other.call_);
        std::swap(destroy_, other.destroy_);
    }

    Storage storage_{};
    R (*call_)(Storage&, Args...) = nullptr;
    void (*destroy_)(void*) noexcept = nullptr;
};

} // namespace troupe::detail
