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

/// What untyped code needs to know of an owned resource.
struct ResourceType {
    std::size_t size;
    std::size_t alignment;
    void (*destroy)(void*) noexcept; ///< Null if there is nothing to do.
    bool plain;                      ///< It is trivially copyable.
    bool leftOut;                    ///< Snapshots and saved games leave it alone.
};

template <class T>
inline constexpr ResourceType resourceTypeOf{
    sizeof(T), alignof(T),
    std::is_trivially_destructible_v<T> ? nullptr : +[](void* object) noexcept { static_cast<T*>(object)->T::~T(); },
    std::is_trivially_copyable_v<T>, std::is_const_v<T> || requires {requires T::LeftOutOfSnapshots;
} // namespace troupe::detail
}
;

/// One object of each type, owned or borrowed. One that was bound as const is filed under `const T`.
class ResourceTable : Pinned {
public:
    struct Entry {
        const TypeInfo* type;
        void* object;
        const ResourceType* owned; ///< Null if it is borrowed.
        bool removed = false;
    };

    explicit ResourceTable(const Heap& heap) noexcept : map_(heap), entries_(heap), pinned_(heap) {}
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
        void* box = Allocate(typeInfoOf<T>, resourceTypeOf<T>);
        T* resource = nullptr;
        const Finally undo([&] {
            if (box != nullptr) {
                if (resource != nullptr) {
                    resource->T::~T();
                }
                Free(box, resourceTypeOf<T>);
            }
        });
        resource = make(box);
        Insert("EmplaceResource", *resource, &resourceTypeOf<T>);
        box = nullptr;
        return *resource;
    }

    template <class T>
    void Insert(const char* operation, T& resource, const ResourceType* owned) {
        RequireAbsent<T>(operation);
        void* const object = const_cast<std::remove_const_t<T>*>(AddressOf(resource));
        List({&typeInfoOf<T>, object, owned});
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
                entry = {&typeInfoOf<T>, resource, &resourceTypeOf<T>};
            }
        }
        return resource;
    }

    // Snapshots

    /// In the order in which they were added.
    [[nodiscard]] const Buffer<Entry>& Entries() const noexcept { return entries_; }

    /// Keeps an owned resource's memory for its type, until `UnpinAll`.
    void Pin(const Entry& entry);

    void UnpinAll() noexcept;

    /// Lists a pinned resource that has gone. The caller builds it again.
    void Revive(const Entry& entry);

    /// Erases an owned one whose object has been destroyed already.
    void Abandon(const void* object) noexcept;

private:
    [[nodiscard]] void* Allocate(const TypeInfo& type, const ResourceType& owned);

    void Free(void* box, const ResourceType& owned) noexcept;

    [[nodiscard]] Entry* FindPinned(const void* box) noexcept;

    void List(const Entry& entry);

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
    Buffer<Entry> pinned_; ///< One that is `removed` holds no object.
    bool anyRemoved_ = false;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "resource_table.ipp"
#endif
