#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/construct.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/detail/type_map.hpp"
#include "../../core/misuse.hpp"

#include <type_traits>
#include <utility>

namespace troupe::detail {

/// One object of each type, owned or borrowed. One that was bound as const is filed under `const T`.
class ResourceTable : Pinned {
    using Destroyer = void (*)(void* object, const Heap& heap) noexcept;

public:
    explicit ResourceTable(const Heap& heap) noexcept : map_(heap), entries_(heap) {}
    ~ResourceTable() { Clear(); }

    template <class T>
    [[nodiscard]] T* Find() const noexcept {
        void* found = map_.Find<std::remove_const_t<T>>();
        if constexpr (std::is_const_v<T>) {
            found = found != nullptr ? found : map_.Find<T>();
        }
        return static_cast<T*>(found);
    }

    template <class T>
    [[nodiscard]] T& Get() const {
        T* found = Find<T>();
        if (TROUPE_DETAIL_RARELY(found == nullptr)) {
            Misuse({"GetResource<", DisplayName(typeInfoOf<T>), ">: ",
                    Find<const T>() != nullptr ? "the resource was bound as const. Ask for a const one."
                                               : "there is no such resource. Use EmplaceResource or BindResource "
                                                 "first, or TryGetResource if it may be absent."});
        }
        return *found;
    }

    template <class T, class... Args>
    T& Emplace(Args&&... args) {
        return Build<T>([&](void* at) { return AddressOf(MakeAt<T>(at, std::forward<Args>(args)...)); });
    }

    /// `make(address)` builds the object, and returns a pointer to it.
    template <class T, class Make>
    T& Build(const Make& make) {
        RequireAbsent<T>("EmplaceResource");
        const Heap& heap = entries_.GetHeap();
        void* box = heap.Allocate(sizeof(T), alignof(T));
        T* resource = nullptr;
        const Finally undo([&] {
            if (box != nullptr) {
                if (resource != nullptr) {
                    resource->T::~T();
                }
                heap.Free(box, sizeof(T), alignof(T));
            }
        });
        resource = make(box);
        Insert("EmplaceResource", *resource, &Destroy<std::remove_const_t<T>>);
        box = nullptr;
        return *resource;
    }

    template <class T>
    void Insert(const char* operation, T& resource, Destroyer destroy) {
        RequireAbsent<T>(operation);
        void* const object = const_cast<std::remove_const_t<T>*>(AddressOf(resource));
        entries_.MakeRoom(1);
        map_.Insert(typeInfoOf<T>, object);
        entries_.Push({&typeInfoOf<T>, object, destroy});
    }

    /// False if it is borrowed, or there is none.
    [[nodiscard]] bool Owns(const TypeInfo& type) const noexcept;

    /// Makes it absent. If it is owned, it waits for `DestroyRemoved`. False if there is none.
    bool Remove(const TypeInfo& type) noexcept;

    TROUPE_DETAIL_INLINE void DestroyRemoved() noexcept { anyRemoved_ ? EraseRemoved() : void(); }

    /// Last to first, so that each may use those before it.
    void Clear() noexcept;

    /// Erases the last that a module added. False if there is none.
    bool EraseLastOf(const void* module) noexcept;

    /// Makes an owned T this module's, whichever added it.
    template <class T>
    T* TakeOver() {
        T* const resource = Find<T>();
        for (Entry& entry : entries_) {
            if (!entry.removed && entry.type != &typeInfoOf<T> && IsSameType(*entry.type, typeInfoOf<T>)) {
                map_.Insert(typeInfoOf<T>, resource);
                Unmap(entry);
                entry = {&typeInfoOf<T>, resource, &Destroy<T>};
            }
        }
        return resource;
    }

private:
    struct Entry {
        const TypeInfo* type;
        void* object;
        Destroyer destroy; ///< Null if it is borrowed.
        bool removed = false;
    };

    template <class T>
    static void Destroy(void* object, const Heap& heap) noexcept {
        heap.Delete(static_cast<T*>(object));
    }

    void Unmap(const Entry& entry) noexcept;

    void Erase(std::size_t place) noexcept;
    void EraseRemoved() noexcept;

    template <class T>
    void RequireAbsent(const char* operation) const {
        if (Find<const T>() != nullptr) {
            Misuse({operation, "<", DisplayName(typeInfoOf<T>), ">: there is a resource of this type already. ",
                    "Change it through GetResource."});
        }
    }

    TypeMap<32> map_;
    Buffer<Entry> entries_;
    bool anyRemoved_ = false;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "resource_table.ipp"
#endif
