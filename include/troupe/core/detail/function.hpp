#pragma once

#include "heap.hpp"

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
    explicit Function(F callable, [[maybe_unused]] const Heap& heap = globalHeap) {
        if constexpr (std::is_trivially_copyable_v<F> && sizeof(F) <= sizeof(Storage) &&
                      alignof(F) <= alignof(Storage)) {
            ::new (static_cast<void*>(&storage_)) F(std::move(callable));
            call_ = [](Storage& storage, Args... args) -> R {
                return static_cast<R>((*std::launder(reinterpret_cast<F*>(&storage)))(std::forward<Args>(args)...));
            };
        } else {
            storage_.box = {heap.New<F>(std::move(callable)), &heap};
            call_ = [](Storage& storage, Args... args) -> R {
                return static_cast<R>((*static_cast<F*>(storage.box.object))(std::forward<Args>(args)...));
            };
            destroy_ = [](Box box) noexcept { box.heap->Delete(static_cast<F*>(box.object)); };
        }
    }

    Function(Function&& other) noexcept { Swap(other); }
    Function& operator=(Function&& other) noexcept {
        Function(std::move(other)).Swap(*this);
        return *this;
    }
    ~Function() {
        if (destroy_ != nullptr) {
            destroy_(storage_.box);
        }
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }
    R operator()(Args... args) { return call_(storage_, std::forward<Args>(args)...); }

private:
    struct Box {
        void* object;
        const Heap* heap;
    };

    union Storage {
        Box box;
        alignas(8) unsigned char bytes[32];
    };

    void Swap(Function& other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(call_, other.call_);
        std::swap(destroy_, other.destroy_);
    }

    Storage storage_{};
    R (*call_)(Storage&, Args...) = nullptr;
    void (*destroy_)(Box) noexcept = nullptr;
};

} // namespace troupe::detail
