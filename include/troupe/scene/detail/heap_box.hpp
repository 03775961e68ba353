#pragma once

#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"

namespace troupe::detail {

/// Owns one object that `heap.New` made. T need be complete only where the box is made and destroyed.
template <class T>
class HeapBox : Pinned {
public:
    HeapBox(const Heap& heap, T* object) noexcept : heap_(heap), object_(object) {}
    ~HeapBox() { heap_.Delete(object_); }

    T& operator*() const noexcept { return *object_; }
    T* operator->() const noexcept { return object_; }

private:
    const Heap& heap_;
    T* const object_;
};

} // namespace troupe::detail
