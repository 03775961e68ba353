#pragma once

#include "../core/buffer.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "../core/type_info.hpp"
#include "../core/type_map.hpp"
#include "construct.hpp"

#include <type_traits>
#include <utility>

namespace troupe::detail {

/// One object of each type, owned or borrowed. One that was bound as const is filed under `const T`.
class ResourceTable : Pinned {
public:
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
        struct Box {
            alignas(T) unsigned char bytes[sizeof(T)];
        };
        RequireAbsent<T>("EmplaceResource");
        Box* box = new Box;
        T* resource = nullptr;
        const Finally undo([&] {
            if (box != nullptr) {
                if (resource != nullptr) {
                    resource->T::~T();
                }
                delete box;
            }
        });
        resource = AddressOf(MakeAt<T>(box, std::forward<Args>(args)...));
        Insert("EmplaceResource", *resource, [](void* object) noexcept {
            static_cast<T*>(object)->T::~T();
            delete static_cast<Box*>(object);
        });
        box = nullptr;
        return *resource;
    }

    template <class T>
    void Insert(const char* operation, T& resource, void (*destroy)(void*) noexcept) {
        RequireAbsent<T>(operation);
        void* const object = const_cast<std::remove_const_t<T>*>(AddressOf(resource));
        entries_.MakeRoom(1);
        map_.Insert(typeInfoOf<T>, object);
        entries_.Push({&typeInfoOf<T>, object, destroy});
    }

    /// Last to first, so that each may use those before it.
    void Clear() noexcept {
        while (!entries_.Empty()) {
            const Entry entry = entries_.Pop();
            map_.Forget(*entry.type);
            if (entry.destroy != nullptr) {
                entry.destroy(entry.object);
            }
        }
    }

private:
    struct Entry {
        const TypeInfo* type;
        void* object;
        void (*destroy)(void*) noexcept;
    };

    template <class T>
    void RequireAbsent(const char* operation) const {
        if (Find<const T>() != nullptr) {
            Misuse({operation, "<", DisplayName(typeInfoOf<T>), ">: there is a resource of this type already. ",
                    "Change it through GetResource."});
        }
    }

    TypeMap<32> map_;
    Buffer<Entry> entries_;
};

} // namespace troupe::detail
