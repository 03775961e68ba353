#pragma once

#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"

namespace troupe::detail {

/// Objects of any types, kept alive until this ends. They are deleted last to first.
class KeptObjects : Pinned {
public:
    explicit KeptObjects(const Heap& heap) noexcept : heap_(heap) {}

    ~KeptObjects() {
        while (Node* const node = last_) {
            last_ = node->previous;
            node->erase(heap_, node);
        }
    }

    template <class T>
    void Add(T object) {
        struct Holder : Node {
            explicit Holder(T&& moved) : held(static_cast<T&&>(moved)) {}
            T held;
        };
        Node* const node = heap_.New<Holder>(static_cast<T&&>(object));
        node->erase = [](const Heap& heap, Node* self) noexcept { heap.Delete(static_cast<Holder*>(self)); };
        node->previous = last_;
        last_ = node;
    }

private:
    struct Node {
        void (*erase)(const Heap& heap, Node* self) noexcept = nullptr;
        Node* previous = nullptr;
    };

    const Heap& heap_;
    Node* last_ = nullptr;
};

} // namespace troupe::detail
