#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/listener_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "change_clock.hpp"
#include "change_log.hpp"
#include "component_type.hpp"
#include "free_list.hpp"
#include "index.hpp"
#include "journal.hpp"
#include "owner.hpp"
#include "pages.hpp"
#include "sparse_index.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace troupe::detail {

/// The components of one type: a sparse set in which removal leaves a tombstone, so that the other components stay in
/// step with their neighbours in other pools. Later additions fill the tombstones.
///
/// Invariants: the sparse index and the living words are inverses of each other. Every position below the extent is
/// living, listed as free, or retired. Whatever changes a position advances the clock and is written to the log.
class Pool : Pinned {
public:
    Pool(const ComponentType& type, std::uint32_t number, ChangeClock& clock, Gate& gate, const Heap& heap) noexcept
        : sparse_(heap), pages_(type, heap), clock_(clock), number_(number), quiet_(type.plain), free_(heap),
          journal_(heap), log_(heap), type_(type), onAdd(gate, heap), onRemove(gate, heap) {}

    // Reading

    [[nodiscard]] TROUPE_DETAIL_INLINE const ComponentType& Type() const noexcept { return type_; }

    /// Pools are numbered in the order of first use.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Number() const noexcept { return number_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Count() const noexcept { return count_; }

    /// One past the last position that is in use or free.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Extent() const noexcept {
        return static_cast<std::uint32_t>(extent_);
    }

    /// The position of an entity's component, or `Absent`.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Find(std::uint32_t index) const noexcept {
        return sparse_.Find(index);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE SparseIndex::Reader Index() const noexcept { return sparse_.Read(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Pages& Memory() const noexcept { return pages_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Address(std::uint32_t position) const noexcept {
        return pages_.Address(position);
    }

    /// The words from this position to the end of its page.
    [[nodiscard]] TROUPE_DETAIL_INLINE const Owner* Owners(std::uint32_t position) const noexcept {
        return pages_.Owners(position);
    }

    /// The owner of a living component, wherever it is kept.
    [[nodiscard]] Owner OwnerOf(std::uint32_t position) const noexcept { return LivingWord(position); }

    [[nodiscard]] TROUPE_DETAIL_INLINE const Journal& GetJournal() const noexcept { return journal_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE ChangeLog& Log() noexcept { return log_; }

    // What others need to know of it

    /// Whether removing a component runs no destructor, observer or host code.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsQuiet() const noexcept { return quiet_; }
    void ExpectUserCode() noexcept { quiet_ = false; }

    /// A hosted pool's components are born dormant, and the host hears of each before it goes.
    void SetHosted(bool hosted) noexcept { birthFlags_ = hosted ? Owner::Dormant : 0; }
    [[nodiscard]] bool IsHosted() const noexcept { return birthFlags_ != 0; }
    void SetContext(void* context) noexcept { pages_.SetContext(context); }

    /// For another module's description of the same type.
    void Retype(const ComponentType& type) noexcept { type_ = type; }

    /// When it first took memory. Unlike its number, no loop that only reads can change how this ranks the pools.
    [[nodiscard]] Stamp FirstUsedAt() const noexcept { return firstUsedAt_; }

    /// When the game last chose its order, or zero.
    [[nodiscard]] TROUPE_DETAIL_INLINE Stamp SortedAt() const noexcept { return sortedAt_; }
    [[nodiscard]] bool IsSorted() const noexcept { return sortedAt_ != Stamp{}; }
    void ForgetSort() noexcept { sortedAt_ = Stamp{}; }

    /// When a sort, or the closing of tombstones, last moved something.
    [[nodiscard]] Stamp ReorderedAt() const noexcept { return reorderedAt_; }

    /// How often an established entity has gained or lost this type.
    [[nodiscard]] std::uint64_t Switches() const noexcept { return switches_; }
    TROUPE_DETAIL_INLINE void CountSwitch(bool switched = true) noexcept { switches_ += switched ? 1U : 0U; }

    /// Whether the layout wants to hear of those.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsTracked() const noexcept { return tracked_; }
    void SetTracked(bool tracked) noexcept { tracked_ = tracked; }

    // Adding

    TROUPE_DETAIL_NOINLINE void Reserve(std::size_t capacity) {
        const Stamp now = clock_.Advance(); // a loop may be holding the old page table
        firstUsedAt_ = firstUsedAt_ == Stamp{} ? now : firstUsedAt_;
        RequireWithinLimit(capacity);
        free_.Expect(pages_.CapacityFor(capacity));
        pages_.GrowTo(capacity);
    }

    /// Whether `MakeRoomFor` has nothing to do.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasRoomFor(std::uint32_t index) const noexcept {
        return sparse_.HasPageFor(index) && !journal_.IsOpen() && (extent_ != pages_.Capacity() || !free_.Empty());
    }

    /// After this, `Claim` and `Fill` cannot fail.
    TROUPE_DETAIL_INLINE void MakeRoomFor(std::uint32_t index) {
        if (TROUPE_DETAIL_RARELY(extent_ == pages_.Capacity()) && free_.Empty()) {
            Reserve(extent_ + 1);
        }
        MakeRoomToFill(index);
    }

    /// The same, for a position that has been claimed already.
    TROUPE_DETAIL_INLINE void MakeRoomToFill(std::uint32_t index) {
        (void)sparse_.Assure(index);
        if (TROUPE_DETAIL_RARELY(journal_.IsOpen())) {
            journal_.MakeRoom();
        }
    }

    /// Takes an empty position. The caller must `Fill` it or `Withhold` it before any user code runs.
    TROUPE_DETAIL_INLINE std::uint32_t Claim() noexcept {
        if (free_.Empty()) {
            TROUPE_DETAIL_ASSERT(extent_ < pages_.Capacity());
            return static_cast<std::uint32_t>(extent_++);
        }
        const std::uint32_t position = free_.First();
        free_.Pop(Word(position));
        return position;
    }

    /// Keeps a claimed position from loops while an object is built there.
    void Withhold(std::uint32_t position) noexcept { Word(position) = Owner::Retired(NoLink); }

    /// Gives an entity a claimed position, and returns its address. Every address is found before any store, since
    /// some processors hold back a load until they know where all earlier stores go.
    TROUPE_DETAIL_INLINE void* Fill(std::uint32_t position, std::uint32_t index, Owner::Flags flags) {
        TROUPE_DETAIL_ASSERT(Find(index) == Absent);
        std::uint32_t& entry = sparse_.At(index);
        Owner& word = Word(position);
        void* const address = Address(position);
        const Owner owner = Owner::Living(index, flags | birthFlags_);
        const bool underLoop = journal_.Covers(position);
        ++count_;
        Touch(index, position);
        word = TROUPE_DETAIL_RARELY(underLoop) ? journal_.Add(owner, position, clock_.now) : owner;
        entry = position;
        return address;
    }

    void SetFlag(std::uint32_t position, Owner::Flags flag, bool on) noexcept {
        Owner& owner = LivingWord(position);
        owner.Set(flag, on);
        if ((flag & (Owner::Disabled | Owner::Dormant)) != 0) { // no loop reads the others
            Touch(owner.Index(), position);
        }
    }

    // Removing. None of it needs memory.

    /// Takes the entity out of the set, and returns its position, which the caller must `Free` or `Retire`.
    TROUPE_DETAIL_INLINE std::uint32_t Vacate(std::uint32_t index) noexcept {
        TROUPE_DETAIL_ASSERT(Find(index) != Absent);
        const std::uint32_t position = std::exchange(sparse_.At(index), Absent);
        --count_;
        Touch(index, position);
        return position;
    }

    TROUPE_DETAIL_INLINE void Free(std::uint32_t position) noexcept { free_.Push(Word(position), position); }

    /// Queues a position whose object must stay in memory for now. If it was `replaced`, the loops in progress still
    /// reach the entity through it.
    TROUPE_DETAIL_INLINE void Retire(std::uint32_t position, bool replaced) {
        if (Owner& word = Word(position); TROUPE_DETAIL_RARELY(replaced && journal_.Covers(position))) {
            word = word.IsJournaled() ? word : journal_.Add(word, position, Stamp{});
            journal_.MarkReplaced(word, clock_.now);
        } else {
            word = Owner::Retired(NoLink);
        }
        if (firstRetired_ == NoLink) {
            firstRetired_ = position;
        } else if (Owner& last = Word(lastRetired_); TROUPE_DETAIL_RARELY(last.IsJournaled())) {
            journal_[last].nextRetired = position;
        } else {
            last = Owner::Retired(position);
        }
        lastRetired_ = position;
    }

    [[nodiscard]] bool HasRetired() const noexcept { return firstRetired_ != NoLink; }

    /// Destroys and frees the one that has waited longest.
    TROUPE_DETAIL_INLINE void ReclaimOne() noexcept {
        TROUPE_DETAIL_ASSERT(HasRetired() && Word(firstRetired_).IsRetired());
        const std::uint32_t position = std::exchange(firstRetired_, Word(firstRetired_).Link());
        if (type_.destroy != nullptr) {
            type_.destroy(Address(position));
        }
        Free(position);
    }

    // Loops that walk this pool

    TROUPE_DETAIL_INLINE void BeginLoop() noexcept { journal_.BeginLoop(extent_); }

    TROUPE_DETAIL_INLINE void EndLoop() noexcept {
        journal_.EndLoop([this](const Journal::Entry& entry) {
            if (Owner& word = Word(entry.position); word.IsJournaled()) {
                word = entry.replaced == Stamp{} ? entry.owner : Owner::Retired(entry.nextRetired);
                Touch(entry.owner.Index(), entry.position);
            }
        });
    }

    // Rearranging. It needs a registry in which no loop or hook is running. If a move throws, the pool is valid.

    /// Whether tombstones outnumber components so far that closing them pays for itself.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsMostlyTombstones() const noexcept {
        return free_.Size() > 3 * count_ + FewTombstones;
    }

    /// A pool never closes this many tombstones, or fewer, unasked.
    static constexpr std::uint32_t FewTombstones = 64;

    /// Closes the tombstones and keeps the order.
    void Squeeze(Relocator relocate) {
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
                    Exchange(living[i], to);
                }
            }
            begin += span;
        }
        extent_ = count_;
    }

    /// Empties a quiet pool at once.
    void Reset() noexcept {
        TROUPE_DETAIL_ASSERT(quiet_ && !HasRetired() && reserved_ == 0);
        sparse_.Clear();
        count_ = extent_ = 0;
        Trim();
    }

    /// How many positions at the front the layout has given out. The pool keeps them, filled or not.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Reserved() const noexcept { return reserved_; }

    /// Adds to those, and lets `Place` fill any tombstone.
    void ReserveFront(std::uint32_t positions) {
        PadTo(positions);
        free_.AddBackLinks(pages_);
        reserved_ = positions;
    }

    void ReleaseFront() noexcept {
        reserved_ = 0;
        free_.DropBackLinks();
    }

    /// Puts the component at `from` at `to`. What was there goes somewhere else. Unless the pool has at most one
    /// tombstone, `ReserveFront` must have been called.
    void Place(std::uint32_t from, std::uint32_t to, Relocator relocate) {
        TROUPE_DETAIL_ASSERT(from != to && to < extent_ && Word(from).IsLiving() && !HasRetired());
        if (Word(to).IsLiving() && type_.swap != nullptr) {
            type_.swap(Address(to), Address(from));
            sparse_.At(Word(to).Index()) = from;
            Touch(Word(to).Index(), from);
            Exchange(from, to);
            Touch(Word(to).Index(), to);
            return;
        }
        if (Word(to).IsLiving()) {
            PadTo(free_.Empty() ? Extent() + 1 : 0);
            MoveToTombstone(to, free_.First(), relocate);
        }
        MoveToTombstone(from, to, relocate);
    }

    /// Makes the pool the game's to order.
    void MarkSorted(bool reordered) noexcept {
        TROUPE_DETAIL_ASSERT(reserved_ == 0);
        sortedAt_ = clock_.Advance();
        reorderedAt_ = reordered ? sortedAt_ : reorderedAt_;
    }

    /// A plain component and its word, out of the pool.
    template <class T>
    struct Copy {
        alignas(T) std::byte bytes[sizeof(T)];
        Owner owner;
    };

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Copy<T> CopyOf(std::uint32_t position) const noexcept {
        Copy<T> copy; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::memcpy(copy.bytes, pages_.At<T>(position), sizeof(T));
        copy.owner = *pages_.OwnerAt<T>(position);
        return copy;
    }

    /// Puts back a copy of every component, in a new order. The pool must have no tombstones.
    template <class T>
    void Overwrite(const Copy<T>* copies) noexcept {
        TROUPE_DETAIL_ASSERT(count_ == extent_);
        const SparseIndex::Reader sparse = sparse_.Read();
        for (std::uint32_t position = 0; position < Extent();) {
            const std::uint32_t end = Lesser(Extent(), position + pages_.LeftInPage(position));
            T* to = pages_.At<T>(position);
            for (Owner* word = pages_.Owners(position); position < end; ++position) {
                const Owner owner = *word++ = copies[position].owner;
                std::memcpy(static_cast<void*>(to++), copies[position].bytes, sizeof(T));
                sparse.At(owner.Index()) = position;
            }
        }
        TouchAll();
    }

    /// Lengthens the pool with tombstones.
    void PadTo(std::uint32_t extent) {
        if (extent > extent_) {
            Reserve(extent);
            for (std::uint32_t position = extent; position > extent_; --position) {
                Free(position - 1);
            }
            extent_ = extent;
        }
    }

    /// Drops tombstones from the end, and lists the others so that they fill from the front.
    void Trim() noexcept {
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

    /// Gives back the memory that holds nothing.
    void ReleaseMemory() noexcept {
        Trim();
        pages_.ShrinkTo(extent_);
        sparse_.ReleaseMemory();
        journal_.ReleaseMemory();
        log_.ReleaseMemory();
    }

    /// No component may be half built.
    void Validate() const {
        free_.Validate(pages_, extent_);
        journal_.Validate();
        std::size_t living = 0;
        for (std::uint32_t position = 0; position < extent_; ++position) {
            if (const Owner owner = IsReplaced(position) ? Owner::Retired(NoLink) : OwnerOf(position);
                owner.IsLiving()) {
                Ensure(Find(owner.Index()) == position, "the sparse index leads to each living word");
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

private:
    [[nodiscard]] TROUPE_DETAIL_INLINE Owner& Word(std::uint32_t position) const noexcept {
        TROUPE_DETAIL_ASSERT(position < pages_.Capacity());
        return *pages_.Owners(position);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE Owner& LivingWord(std::uint32_t position) const noexcept {
        Owner& word = Word(position);
        return TROUPE_DETAIL_RARELY(word.IsJournaled()) ? journal_[word].owner : word;
    }

    [[nodiscard]] bool IsReplaced(std::uint32_t position) const noexcept {
        return Word(position).IsJournaled() && journal_[Word(position)].replaced != Stamp{};
    }

    TROUPE_DETAIL_INLINE void Touch(std::uint32_t index, std::uint32_t position) noexcept {
        clock_.Advance();
        log_.Write(index, position);
    }

    void TouchAll() noexcept {
        clock_.Advance();
        log_.WriteAll();
    }

    /// Swaps two words, after the component at `from` has gone to `to`.
    TROUPE_DETAIL_INLINE void Exchange(std::uint32_t from, std::uint32_t to) noexcept {
        Owner& source = Word(from);
        Owner& target = Word(to);
        std::uint32_t& entry = sparse_.At(source.Index());
        std::swap(source, target);
        entry = to;
    }

    void MoveToTombstone(std::uint32_t from, std::uint32_t to, Relocator relocate) {
        relocate(Address(to), Address(from));
        Exchange(from, to);
        free_.Replace(pages_, to, from);
        Touch(Word(to).Index(), from);
        Touch(Word(to).Index(), to);
    }

    // What adding and removing use comes first.
    SparseIndex sparse_;
    Pages pages_;
    ChangeClock& clock_;
    const std::uint32_t number_;
    Owner::Flags birthFlags_ = 0;
    bool quiet_;
    bool tracked_ = false;
    std::uint32_t reserved_ = 0;
    std::size_t count_ = 0;
    std::size_t extent_ = 0;
    std::uint64_t switches_ = 0;
    FreeList free_;
    Journal journal_;
    std::uint32_t firstRetired_ = NoLink;
    std::uint32_t lastRetired_ = NoLink;
    ChangeLog log_;
    Stamp firstUsedAt_{};
    Stamp sortedAt_{};
    Stamp reorderedAt_{};
    ComponentType type_;

public:
    ListenerList onAdd;
    ListenerList onRemove;         ///< Adding to it needs `PoolTable::ExpectUserCode`.
    Pool* nextToReclaim = nullptr; ///< The link of a list that belongs to `DeferredWork`.
};

} // namespace troupe::detail
