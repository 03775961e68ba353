#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../scene.hpp"
#include "blueprint.hpp"
#include "raw_value.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>

namespace troupe::detail {

/// What the instances of one prefab in one scene have in common. It keeps the prefab for them all, so that an instance
/// touches no count that threads share, and it keeps their lists of members for reuse.
///
/// Invariant: it holds the prefab exactly while it has users. It lives while it has users or its scene lists it.
class PrefabShare : Pinned {
public:
    /// Returns the scene's share in the prefab, with one more user.
    static PrefabShare& Join(Scene& scene, const std::shared_ptr<const Blueprint>& prefab) {
        Registry& registry = scene.GetRegistry();
        Table* const table = registry.TryGetResource<Table>();
        PrefabShare& share =
            (table != nullptr ? *table : registry.EmplaceResource<Table>(StateOf(scene).heap)).Find(*prefab);
        if (share.users_++ == 0) {
            share.prefab_ = prefab;
        }
        return share;
    }

    /// For a share that has a user already.
    PrefabShare& Join() noexcept {
        ++users_;
        return *this;
    }

    void Leave() noexcept {
        if (--users_ == 0) {
            listed_ ? prefab_.reset() : delete this;
        }
    }

    [[nodiscard]] const std::shared_ptr<const Blueprint>& GetPrefab() const noexcept { return prefab_; }

    /// How many records the prefab has.
    [[nodiscard]] std::size_t Size() const noexcept { return size_; }

    /// Returns room for `Size()` ids, with any values.
    [[nodiscard]] EntityId* TakeList() {
        return spare_ != nullptr ? Exchange(spare_, LoadAs<EntityId*>(spare_)) : new EntityId[size_];
    }

    void GiveBack(EntityId* list) noexcept { StoreAs(list, Exchange(spare_, list)); }

private:
    /// A scene's shares, as a resource. One with no users serves the next prefab of its size.
    class Table : Pinned {
    public:
        explicit Table(const Heap& heap) noexcept : shares_(heap) {}

        ~Table() {
            for (PrefabShare* share : shares_) {
                share->listed_ = false;
                share->Join().Leave();
            }
        }

        PrefabShare& Find(const Blueprint& prefab) {
            PrefabShare*& recent = recent_[reinterpret_cast<std::uintptr_t>(&prefab) / sizeof prefab % Recent];
            if (recent == nullptr || recent->prefab_.get() != &prefab) {
                recent = &Search(prefab);
            }
            return *recent;
        }

    private:
        static constexpr std::size_t Recent = 64;

        TROUPE_DETAIL_NOINLINE PrefabShare& Search(const Blueprint& prefab) {
            PrefabShare* unused = nullptr;
            for (PrefabShare* share : shares_) {
                if (share->prefab_.get() == &prefab) {
                    return *share;
                }
                unused = share->users_ == 0 && share->size_ == prefab.records.size() ? share : unused;
            }
            if (unused == nullptr) {
                shares_.MakeRoom(1);
                shares_.Push(unused = new PrefabShare(prefab.records.size()));
            }
            return *unused;
        }

        Buffer<PrefabShare*> shares_;
        PrefabShare* recent_[Recent] = {}; ///< By the prefab's address.
    };

    explicit PrefabShare(std::size_t size) noexcept : size_(size) {}

    ~PrefabShare() {
        while (spare_ != nullptr) {
            delete[] TakeList();
        }
    }

    std::shared_ptr<const Blueprint> prefab_;
    std::size_t size_;
    std::size_t users_ = 0;
    EntityId* spare_ = nullptr; ///< Each spare list begins with the address of the next.
    bool listed_ = true;
};

} // namespace troupe::detail
