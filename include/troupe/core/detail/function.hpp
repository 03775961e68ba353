#pragma once

#include "exchange.hpp"
#include "heap.hpp"

#include <cstddef>
#include <new>
#include <type_traits>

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
            ::new (static_cast<void*>(&storage_)) F(static_cast<F&&>(callable));
            call_ = [](Storage& storage, Args... args) -> R {
                return static_cast<R>((*std::launder(reinterpret_cast<F*>(&storage)))(static_cast<Args&&>(args)...));
            };
        } else {
            storage_.box = {heap.New<F>(static_cast<F&&>(callable)), &heap};
            call_ = [](Storage& storage, Args... args) -> R {
                return static_cast<R>((*static_cast<F*>(storage.box.object))(static_cast<Args&&>(args)...));
            };
            destroy_ = [](Box box) noexcept { box.heap->Delete(static_cast<F*>(box.object)); };
        }
    }

    Function(Function&& other) noexcept { Swap(other); }
    Function& operator=(Function&& other) noexcept {
        Function(static_cast<Function&&>(other)).Swap(*this);
        return *this;
    }
    ~Function() {
        if (destroy_ != nullptr) {
            destroy_(storage_.box);
        }
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }
    R operator()(Args... args) { return call_(storage_, static_cast<Args&&>(args)...); }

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
        storage_ = Exchange(other.storage_, storage_);
        call_ = Exchange(other.call_, call_);
        destroy_ = Exchange(other.destroy_, destroy_);
    }

    Storage storage_{};
    R (*call_)(Storage&, Args...) = nullptr;
    void (*destroy_)(Box) noexcept = nullptr;
};

} // namespace troupe::detail
