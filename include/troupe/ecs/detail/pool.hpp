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
    Pool(const ComponentType& type, std::uint32_t number, ChangeClock& clock, Gate& gate, const Heap& heap) noexcept;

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
    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Find(std::uint32_t index) const noexcept {
        return sparse_.Find(index);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE SparseIndex::Reader Index() const noexcept { return sparse_.Read(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Pages& Memory() const noexcept { return pages_; }
    [[nodiscard]] TROUPE_DETAIL_HOT void* Address(std::uint32_t position) const noexcept {
        return pages_.Address(position);
    }

    /// The words from this position to the end of its page.
    [[nodiscard]] TROUPE_DETAIL_HOT const Owner* Owners(std::uint32_t position) const noexcept {
        return pages_.Owners(position);
    }

    /// The owner of a living component, wherever it is kept.
    [[nodiscard]] Owner OwnerOf(std::uint32_t position) const noexcept { return LivingWord(position); }

    /// Whether an entity has its component at this position.
    [[nodiscard]] bool IsLiving(std::uint32_t position) const noexcept {
        return !IsReplaced(position) && OwnerOf(position).IsLiving();
    }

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

    void Reserve(std::size_t capacity);

    /// Whether `MakeRoomFor` has nothing to do.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasRoomFor(std::uint32_t index) const noexcept {
        return sparse_.HasPageFor(index) && !journal_.IsOpen() && (extent_ != pages_.Capacity() || !free_.Empty());
    }

    /// After this, `Claim` and `Fill` cannot fail.
    TROUPE_DETAIL_HOT void MakeRoomFor(std::uint32_t index) {
        if (TROUPE_DETAIL_RARELY(extent_ == pages_.Capacity()) && free_.Empty()) {
            Reserve(extent_ + 1);
        }
        MakeRoomToFill(index);
    }

    /// The same, for a position that has been claimed already.
    TROUPE_DETAIL_HOT void MakeRoomToFill(std::uint32_t index) {
        (void)sparse_.Assure(index);
        if (TROUPE_DETAIL_RARELY(journal_.IsOpen())) {
            journal_.MakeRoom();
        }
    }

    /// Takes an empty position. The caller must `Fill` it or `Withhold` it before any user code runs.
    TROUPE_DETAIL_HOT std::uint32_t Claim() noexcept {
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
    TROUPE_DETAIL_HOT void* Fill(std::uint32_t position, std::uint32_t index, Owner::Flags flags) {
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
    TROUPE_DETAIL_HOT std::uint32_t Vacate(std::uint32_t index) noexcept {
        TROUPE_DETAIL_ASSERT(Find(index) != Absent);
        const std::uint32_t position = Exchange(sparse_.At(index), Absent);
        --count_;
        Touch(index, position);
        return position;
    }

    TROUPE_DETAIL_HOT void Free(std::uint32_t position) noexcept { free_.Push(Word(position), position); }

    /// Queues a position whose object must stay in memory for now. If it was `replaced`, the loops in progress still
    /// reach the entity through it.
    TROUPE_DETAIL_HOT void Retire(std::uint32_t position, bool replaced) {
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
    TROUPE_DETAIL_HOT void ReclaimOne() noexcept {
        TROUPE_DETAIL_ASSERT(HasRetired() && Word(firstRetired_).IsRetired());
        const std::uint32_t position = Exchange(firstRetired_, Word(firstRetired_).Link());
        if (type_.destroy != nullptr) {
            type_.destroy(Address(position));
        }
        Free(position);
    }

    // Loops that walk this pool

    TROUPE_DETAIL_INLINE void BeginLoop() noexcept { journal_.BeginLoop(extent_); }

    TROUPE_DETAIL_HOT void EndLoop() noexcept {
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
    void Squeeze(Relocator relocate);

    /// Empties a quiet pool at once.
    void Reset() noexcept;

    /// How many positions at the front the layout has given out. The pool keeps them, filled or not.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Reserved() const noexcept { return reserved_; }

    /// Adds to those, and lets `Place` fill any tombstone.
    void ReserveFront(std::uint32_t positions);

    void ReleaseFront() noexcept {
        reserved_ = 0;
        free_.DropBackLinks();
    }

    /// Puts the component at `from` at `to`. What was there goes somewhere else. Unless the pool has at most one
    /// tombstone, `ReserveFront` must have been called.
    void Place(std::uint32_t from, std::uint32_t to, Relocator relocate);

    /// Makes the pool the game's to order.
    void MarkSorted(bool reordered) noexcept;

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
    void PadTo(std::uint32_t extent);

    /// Drops tombstones from the end, and lists the others so that they fill from the front.
    void Trim() noexcept;

    /// Gives back the memory that holds nothing. With `keepPages`, each position keeps its address.
    void ReleaseMemory(bool keepPages) noexcept;

    // Snapshots. No loop may be running, and no destructor or observer is.

    /// Makes it as it was before its first use. Each position keeps its address.
    void Forget() noexcept;

    /// Who is where. Returns where the words are on the tape.
    template <class Tape>
    std::size_t TransferPositions(Tape& tape, std::size_t slotCount) {
        tape(count_, extent_, reserved_, tracked_);
        if (tape.IsRestoring()) {
            pages_.GrowTo(extent_);
            TouchAll();
        }
        const std::size_t words = tape.Position();
        pages_.TransferWords(tape, extent_);
        sparse_.Transfer(tape, slotCount);
        free_.Transfer(tape, pages_);
        return words;
    }

    /// What it has been through, on which later orders depend.
    struct History {
        std::uint64_t switches;
        Stamp firstUsedAt;
        Stamp sortedAt;
        Stamp reorderedAt;
    };

    [[nodiscard]] History GetHistory() const noexcept { return {switches_, firstUsedAt_, sortedAt_, reorderedAt_}; }

    void SetHistory(const History& history) noexcept;

    template <class Tape>
    void TransferData(Tape& tape) {
        pages_.TransferData(tape, type_.isTag ? 0 : extent_);
    }

    /// The tombstones, in the order in which they will be filled.
    [[nodiscard]] Buffer<std::uint32_t> ListHoles() const;

    /// For a pool that is being loaded, and is empty. It gets these positions, which will be filled in this order.
    void Furnish(const Buffer<std::uint32_t>& positions);

    /// No component may be half built.
    void Validate() const;

private:
    [[nodiscard]] TROUPE_DETAIL_HOT Owner& Word(std::uint32_t position) const noexcept {
        TROUPE_DETAIL_ASSERT(position < pages_.Capacity());
        return *pages_.Owners(position);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE Owner& LivingWord(std::uint32_t position) const noexcept {
        Owner& word = Word(position);
        return TROUPE_DETAIL_RARELY(word.IsJournaled()) ? journal_[word].owner : word;
    }

    [[nodiscard]] bool IsReplaced(std::uint32_t position) const noexcept;

    TROUPE_DETAIL_HOT void Touch(std::uint32_t index, std::uint32_t position) noexcept {
        clock_.Advance();
        log_.Write(index, position);
    }

    void TouchAll() noexcept {
        clock_.Advance();
        log_.WriteAll();
    }

    /// Swaps two words, after the component at `from` has gone to `to`.
    TROUPE_DETAIL_HOT void SwapWords(std::uint32_t from, std::uint32_t to) noexcept {
        Owner& source = Word(from);
        Owner& target = Word(to);
        std::uint32_t& entry = sparse_.At(source.Index());
        source = Exchange(target, source);
        entry = to;
    }

    void MoveToTombstone(std::uint32_t from, std::uint32_t to, Relocator relocate);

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
    bool warnedOfLoan = false;     ///< See `CheckLoan`.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "pool.ipp"
#endif
