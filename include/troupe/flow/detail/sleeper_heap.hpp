#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "sleeper.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Earliest first, and on a tie the lowest serial. Only the top is looked at in a frame.
class SleeperHeap {
public:
    explicit SleeperHeap(const Heap& heap) noexcept : entries_(heap) {}

    /// After this, `Add` cannot fail for so many sleepers in all.
    void Reserve(std::size_t count) { entries_.MakeRoom(count - entries_.Size()); }

    void Add(Sleeper& sleeper, double due) {
        entries_.Push({due, sleeper.serial, &sleeper});
        Settle(entries_.Size() - 1, entries_[entries_.Size() - 1]);
    }

    /// Harmless if it is awake.
    void Remove(Sleeper& sleeper) noexcept {
        if (const std::size_t place = Exchange(sleeper.heapPlace, Sleeper::Awake); place != Sleeper::Awake) {
            const Entry last = entries_.Pop();
            if (place != entries_.Size()) {
                Settle(place, last);
            }
        }
    }

    /// The first that is due by `time`, or null.
    [[nodiscard]] Sleeper* FirstDue(double time) const noexcept {
        return !entries_.Empty() && entries_[0].due <= time ? entries_[0].sleeper : nullptr;
    }

private:
    struct Entry {
        double due;
        std::uint64_t serial;
        Sleeper* sleeper;

        [[nodiscard]] bool Before(const Entry& other) const noexcept {
            return due != other.due ? due < other.due : serial < other.serial;
        }
    };

    void Put(std::size_t place, const Entry& entry) noexcept {
        entries_[place] = entry;
        entry.sleeper->heapPlace = place;
    }

    /// Moves a gap up or down to where the entry belongs.
    void Settle(std::size_t gap, Entry entry) noexcept {
        for (; gap != 0 && entry.Before(entries_[(gap - 1) / 2]); gap = (gap - 1) / 2) {
            Put(gap, entries_[(gap - 1) / 2]);
        }
        for (std::size_t child = 2 * gap + 1; child < entries_.Size(); child = 2 * gap + 1) {
            child += child + 1 < entries_.Size() && entries_[child + 1].Before(entries_[child]) ? 1U : 0U;
            if (!entries_[child].Before(entry)) {
                break;
            }
            Put(Exchange(gap, child), entries_[child]);
        }
        Put(gap, entry);
    }

    Buffer<Entry> entries_;
};

} // namespace troupe::detail
