#pragma once

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_info.hpp"

namespace troupe::detail {

/// The base of some working memory that a registry keeps between uses, so that a steady frame allocates nothing. It
/// affects no result, so it may be dropped whenever it is not in use.
struct Spare : Pinned {
    static void DropAll(Spare*& first, const Heap& heap) noexcept {
        while (first != nullptr) {
            Spare* const spare = Exchange(first, first->next);
            spare->destroy(spare, heap);
        }
    }

    Spare* next = nullptr;
    const TypeInfo* type = nullptr;
    void (*destroy)(Spare* self, const Heap& heap) noexcept = nullptr;
};

/// Has a T to itself for a scope: one from a list, or else a new one. Afterwards that joins the list. With no list, it
/// is destroyed.
template <class T>
class Lease : Pinned {
public:
    Lease(Spare** list, const Heap& heap) : list_(list), heap_(heap) {
        for (Spare** link = list; link != nullptr && *link != nullptr; link = &(*link)->next) {
            if ((*link)->type == &typeInfoOf<T>) {
                held_ = static_cast<T*>(Exchange(*link, (*link)->next));
                return;
            }
        }
        held_ = heap.New<T>(heap);
        held_->type = &typeInfoOf<T>;
        held_->destroy = [](Spare* self, const Heap& from) noexcept { from.Delete(static_cast<T*>(self)); };
    }

    ~Lease() { list_ != nullptr ? (void)(held_->next = Exchange<Spare*>(*list_, held_)) : heap_.Delete(held_); }

    T* operator->() const noexcept { return held_; }

private:
    Spare** list_;
    const Heap& heap_;
    T* held_ = nullptr;
};

} // namespace troupe::detail
