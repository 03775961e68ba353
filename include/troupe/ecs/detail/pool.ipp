#pragma once

#include "pool.hpp"

#include "../../core/detail/finally.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Pool::Pool(const ComponentType& type, std::uint32_t number, ChangeClock& clock, Gate& gate,
                              const Heap& heap) noexcept
    : sparse_(heap), pages_(type, heap), clock_(clock), number_(number), quiet_(type.plain), free_(heap),
      journal_(heap), log_(heap), type_(type), onAdd(gate, heap), onRemove(gate, heap) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Pool::Reserve(std::size_t capacity) {
    const Stamp now = clock_.Advance(); // a loop may be holding the old page table
    firstUsedAt_ = firstUsedAt_ == Stamp{} ? now : firstUsedAt_;
    RequireWithinLimit(capacity);
    free_.Expect(pages_.CapacityFor(capacity));
    pages_.GrowTo(capacity);
}

TROUPE_DETAIL_ONCE void Pool::Squeeze(Relocator relocate) {
    TROUPE_DETAIL_ASSERT(!HasRetired() && reserved_ == 0);
    const Finally finish([this] { Trim(); });
    reorderedAt_ = clock_.Advance();
    // A window at a time, listed without a branch: which positions are tombstones cannot be predicted.
    constexpr std::uint32_t window = 256;
    for (std::uint32_t begin = 0, to = 0; to < count_;) {
        const std::uint32_t span = Lesser(window, Lesser(pages_.LeftInPage(begin), Extent() - begin));
        const Owner* const words = Owners(begin);
        std::uint32_t living[window];
        std::uint32_t count = 0;
        for (std::uint32_t i = 0; i < span; ++i) {
            living[count] = begin + i;
            count += words[i].IsLiving() ? 1U : 0U;
        }
        for (std::uint32_t i = 0; i < count; ++i, ++to) {
            if (living[i] != to) {
                relocate(Address(to), Address(living[i]));
                SwapWords(living[i], to);
            }
        }
        begin += span;
    }
    extent_ = count_;
}

TROUPE_DETAIL_ONCE void Pool::Reset() noexcept {
    TROUPE_DETAIL_ASSERT(quiet_ && !HasRetired() && reserved_ == 0);
    sparse_.Clear();
    count_ = extent_ = 0;
    Trim();
}

TROUPE_DETAIL_ONCE void Pool::ReserveFront(std::uint32_t positions) {
    PadTo(positions);
    free_.AddBackLinks(pages_);
    reserved_ = positions;
}

TROUPE_DETAIL_ONCE void Pool::Place(std::uint32_t from, std::uint32_t to, Relocator relocate) {
    TROUPE_DETAIL_ASSERT(from != to && to < extent_ && Word(from).IsLiving() && !HasRetired());
    if (Word(to).IsLiving() && type_.swap != nullptr) {
        type_.swap(Address(to), Address(from));
        sparse_.At(Word(to).Index()) = from;
        Touch(Word(to).Index(), from);
        SwapWords(from, to);
        Touch(Word(to).Index(), to);
        return;
    }
    if (Word(to).IsLiving()) {
        PadTo(free_.Empty() ? Extent() + 1 : 0);
        MoveToTombstone(to, free_.First(), relocate);
    }
    MoveToTombstone(from, to, relocate);
}

TROUPE_DETAIL_ONCE void Pool::MarkSorted(bool reordered) noexcept {
    TROUPE_DETAIL_ASSERT(reserved_ == 0);
    sortedAt_ = clock_.Advance();
    reorderedAt_ = reordered ? sortedAt_ : reorderedAt_;
}

TROUPE_DETAIL_ONCE void Pool::PadTo(std::uint32_t extent) {
    if (extent > extent_) {
        Reserve(extent);
        for (std::uint32_t position = extent; position > extent_; --position) {
            Free(position - 1);
        }
        extent_ = extent;
    }
}

TROUPE_DETAIL_ONCE void Pool::Trim() noexcept {
    while (extent_ > reserved_ && !Word(Extent() - 1).IsLiving()) {
        --extent_;
    }
    free_.Clear();
    for (std::uint32_t position = Extent(); free_.Size() < extent_ - count_; --position) {
        if (!Word(position - 1).IsLiving()) {
            Free(position - 1);
        }
    }
    TouchAll();
}

TROUPE_DETAIL_ONCE void Pool::Forget() noexcept {
    sparse_.Clear();
    count_ = extent_ = 0;
    tracked_ = false;
    ReleaseFront();
    Trim();
    SetHistory({});
}

TROUPE_DETAIL_ONCE void Pool::SetHistory(const History& history) noexcept {
    switches_ = history.switches;
    firstUsedAt_ = history.firstUsedAt;
    sortedAt_ = history.sortedAt;
    reorderedAt_ = history.reorderedAt;
    if (firstUsedAt_ == Stamp{} && extent_ == 0) {
        pages_.SetAside(); // so that `Reserve` hears of the next use
    }
}

TROUPE_DETAIL_ONCE Buffer<std::uint32_t> Pool::ListHoles() const {
    Buffer<std::uint32_t> holes(globalHeap);
    for (std::uint32_t at = free_.First(); at != NoLink; at = Word(at).Link()) {
        holes.Push(at);
    }
    return holes;
}

TROUPE_DETAIL_ONCE void Pool::Furnish(const Buffer<std::uint32_t>& positions) {
    TROUPE_DETAIL_ASSERT(extent_ == 0);
    Reserve(positions.Size());
    extent_ = positions.Size();
    for (std::size_t i = positions.Size(); i-- > 0;) {
        Free(positions[i]);
    }
}

TROUPE_DETAIL_ONCE void Pool::ReleaseMemory(bool keepPages) noexcept {
    Trim();
    keepPages ? void() : pages_.ShrinkTo(extent_);
    sparse_.ReleaseMemory();
    journal_.ReleaseMemory();
    log_.ReleaseMemory();
}

TROUPE_DETAIL_ONCE void Pool::Validate() const {
    free_.Validate(pages_, extent_);
    journal_.Validate();
    std::size_t living = 0;
    for (std::uint32_t position = 0; position < extent_; ++position) {
        if (IsLiving(position)) {
            Ensure(Find(OwnerOf(position).Index()) == position, "the sparse index leads to each living word");
            ++living;
        }
    }
    std::size_t retired = 0;
    for (std::uint32_t at = firstRetired_; at != NoLink; ++retired) {
        Ensure(retired < extent_ && (Word(at).IsRetired() || IsReplaced(at)), "the retired queue has the retired");
        at = IsReplaced(at) ? journal_[Word(at)].nextRetired : Word(at).Link();
    }
    Ensure(living == count_ && sparse_.CountEntries() == count_, "a pool knows its count");
    Ensure(living + retired + free_.Size() == extent_, "each position is living, retired or free");
    Ensure(reserved_ <= extent_ && extent_ <= pages_.Capacity(), "a pool's positions have memory");
}

TROUPE_DETAIL_ONCE bool Pool::IsReplaced(std::uint32_t position) const noexcept {
    return Word(position).IsJournaled() && journal_[Word(position)].replaced != Stamp{};
}

TROUPE_DETAIL_ONCE void Pool::MoveToTombstone(std::uint32_t from, std::uint32_t to, Relocator relocate) {
    relocate(Address(to), Address(from));
    SwapWords(from, to);
    free_.Replace(pages_, to, from);
    Touch(Word(to).Index(), from);
    Touch(Word(to).Index(), to);
}

} // namespace troupe::detail
