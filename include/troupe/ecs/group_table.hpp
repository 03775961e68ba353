#pragma once

#include "../core/buffer.hpp"
#include "entity_table.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace troupe::detail {

/// The entities that have one set of components, and the seats set aside for them. A seat is one place in each of
/// the group's movable pools, and neighbouring seats are neighbours in all of them.
struct Group {
    explicit Group(const Heap& heap) noexcept : pools(heap), bases(heap), vacancies(heap) {}

    Buffer<std::uint32_t> pools;
    Buffer<std::uint32_t> bases; ///< For each pool, the place of the first seat; or `Absent` if it is not moved.
    std::uint32_t hash = 0;
    std::uint32_t anchor = Absent; ///< A pool that cannot move, and whose order the others therefore follow.
    std::uint32_t members = 0;
    std::uint32_t firstSeat = 0;
    std::uint32_t freshSeat = 0; ///< No seat from here on is taken.
    std::uint32_t endSeat = 0;
    Buffer<std::uint32_t> vacancies; ///< May list seats that have been taken since.
};

/// Finds the group of an entity. Groups are kept in the order they were first met.
class GroupTable {
public:
    explicit GroupTable(const Heap& heap) noexcept : groups_(heap), table_(heap), key_(heap) {}

    /// Null if no group has this entity's set of components.
    [[nodiscard]] Group* Find(const EntityTable& entities, std::uint32_t index) {
        key_.Truncate();
        hash_ = 0;
        entities.ForEachPool(index, [this](std::uint32_t pool) {
            key_.Push(pool);
            hash_ = (hash_ + pool + 1) * 0x9E3779B1U;
            hash_ ^= hash_ >> 16U;
        });
        if (table_.Empty()) {
            return nullptr;
        }
        std::size_t i = hash_ & (table_.Size() - 1);
        while (table_[i] != nullptr && !MatchesKey(*table_[i])) {
            i = (i + 1) & (table_.Size() - 1);
        }
        return table_[i];
    }

    Group& Assure(const EntityTable& entities, std::uint32_t index) {
        if (Group* found = Find(entities, index)) {
            return *found;
        }
        if ((groups_.Size() + 1) * 2 > table_.Size()) {
            Rehash();
        }
        Group& group = groups_.Emplace(key_.GetHeap());
        group.pools.Append(key_.begin(), key_.Size());
        group.hash = hash_;
        Place(group);
        return group;
    }

    [[nodiscard]] Group& GroupOfSeat(std::uint32_t seat) const noexcept {
        std::size_t low = 0;
        for (std::size_t span = groups_.Size(); span > 1; span -= span / 2) {
            low += groups_[low + span / 2].firstSeat <= seat ? span / 2 : 0;
        }
        return groups_[low];
    }

    void Clear() noexcept {
        table_.Truncate();
        groups_.Clear();
    }

    [[nodiscard]] const OwningList<Group>& All() const noexcept { return groups_; }

private:
    [[nodiscard]] bool MatchesKey(const Group& group) const noexcept {
        bool same = group.hash == hash_ && group.pools.Size() == key_.Size();
        for (std::size_t i = 0; same && i < key_.Size(); ++i) {
            same = group.pools[i] == key_[i];
        }
        return same;
    }

    void Place(Group& group) noexcept {
        std::size_t i = group.hash & (table_.Size() - 1);
        while (table_[i] != nullptr) {
            i = (i + 1) & (table_.Size() - 1);
        }
        table_[i] = &group;
    }

    void Rehash() {
        Buffer<Group*> larger(table_.GetHeap());
        larger.Extend(Greater<std::size_t>(table_.Size() * 2, 64), nullptr);
        table_ = std::move(larger);
        for (Group* group : groups_) {
            Place(*group);
        }
    }

    OwningList<Group> groups_;
    Buffer<Group*> table_;
    Buffer<std::uint32_t> key_;
    std::uint32_t hash_ = 0;
};

} // namespace troupe::detail
