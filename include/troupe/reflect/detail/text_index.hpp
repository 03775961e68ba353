#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../ecs/detail/index.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace troupe::detail {

/// Finds numbers by texts that their owner keeps: `textOf(number)`. One flat array, because the cache misses of a
/// `std::unordered_map` take a fifth of the time to load a large scene, which the file benchmarks measure.
class TextIndex {
public:
    explicit TextIndex(const Heap& heap = globalHeap) noexcept : slots_(heap) {}

    /// `Absent` if there is none.
    template <class TextOf>
    [[nodiscard]] std::uint32_t Find(std::string_view text, const TextOf& textOf) const {
        return slots_.Empty() ? Absent : slots_[Seek(text, HashOf(text), textOf)].number;
    }

    /// Returns the number that has the text afterwards: this one, unless another had it already.
    template <class TextOf>
    std::uint32_t Add(std::string_view text, std::uint32_t number, const TextOf& textOf) {
        Reserve(count_ + 1);
        const std::uint32_t hash = HashOf(text);
        Slot& slot = slots_[Seek(text, hash, textOf)];
        if (slot.number == Absent) {
            slot = {hash, number};
            ++count_;
        }
        return slot.number;
    }

    /// The text must be there.
    template <class TextOf>
    void Erase(std::string_view text, const TextOf& textOf) {
        std::size_t gap = Seek(text, HashOf(text), textOf);
        for (std::size_t i = Wrap(gap + 1); slots_[i].number != Absent; i = Wrap(i + 1)) {
            if (Wrap(i - slots_[i].hash) >= Wrap(i - gap)) { // its search passes the gap
                slots_[gap] = slots_[i];
                gap = i;
            }
        }
        slots_[gap] = {};
        --count_;
    }

    void Reserve(std::size_t count) {
        if (count * 2 > slots_.Size()) {
            Buffer<Slot> old(slots_.GetHeap());
            old.Extend(std::bit_ceil(count * 2), {});
            std::swap(old, slots_);
            for (const Slot& slot : old) {
                if (slot.number != Absent) {
                    slots_[SeekIf(slot.hash, [](const Slot&) { return false; })] = slot;
                }
            }
        }
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(slots_, count_);
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = Absent;
    };

    static std::uint32_t HashOf(std::string_view text) noexcept {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    }

    [[nodiscard]] std::size_t Wrap(std::size_t i) const noexcept { return i & (slots_.Size() - 1); }

    /// The slot that matches, or else the empty one at which the search ends.
    template <class Matches>
    [[nodiscard]] std::size_t SeekIf(std::uint32_t hash, const Matches& matches) const {
        std::size_t i = Wrap(hash);
        while (slots_[i].number != Absent && !matches(slots_[i])) {
            i = Wrap(i + 1);
        }
        return i;
    }

    template <class TextOf>
    [[nodiscard]] std::size_t Seek(std::string_view text, std::uint32_t hash, const TextOf& textOf) const {
        return SeekIf(hash, [&](const Slot& slot) { return slot.hash == hash && textOf(slot.number) == text; });
    }

    Buffer<Slot> slots_;
    std::size_t count_ = 0;
};

} // namespace troupe::detail
