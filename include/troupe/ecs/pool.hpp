#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/gate.hpp"
#include "../core/listener_list.hpp"
#include "../core/pinned.hpp"
#include "change_clock.hpp"
#include "component_type.hpp"
#include "entity_table.hpp"
#include "pages.hpp"
#include "sparse_index.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

struct ScriptType;

/// What the word beside each place in a pool says: an entity's index with flags, or one of three special states.
struct Owner {
    static constexpr std::uint32_t Special = 1U << 31;

    static constexpr std::uint32_t Disabled = EntityTable::Disabled;
    static constexpr std::uint32_t Waiting = 1U << 29;  ///< A script that has not started.
    static constexpr std::uint32_t Leaving = 1U << 28;  ///< Its remove observers have begun.
    static constexpr std::uint32_t Observed = 1U << 27; ///< Its remove observers have finished.

    static constexpr std::uint32_t Hole = Special;               ///< Empty. Plus its place in the list of holes.
    static constexpr std::uint32_t Ghost = Special | (1U << 29); ///< An object being built, or removed but in memory.
    static constexpr std::uint32_t Noted = Special | (1U << 30); ///< Changed under a loop. Plus the note's number.

    // For when there was no memory to list the place.
    static constexpr std::uint32_t UnlistedHole = Hole | IndexMask;
    static constexpr std::uint32_t UnlistedGrave = Ghost | IndexMask;

    static constexpr bool IsHole(std::uint32_t word) noexcept { return (word & ~IndexMask) == Hole; }
    static constexpr bool IsNoted(std::uint32_t word) noexcept { return (word & ~IndexMask) == Noted; }
};

/// The components of one type: a sparse set in which removal leaves a hole. Holes keep the other components in
/// step with their neighbours in other pools, and make removal cheap; later additions fill them.
class Pool : Pinned {
public:
    /// A loop visits the places that were filled when it began. A note dates a place that changed since.
    struct Note {
        std::uint32_t owner;
        std::uint32_t position;
        Stamp filled;
        Stamp replaced; ///< Zero unless `AddOrReplace` put the entity's component elsewhere.
    };

    Pool(const ComponentType& componentType, std::uint32_t poolNumber, ChangeClock& clock, Gate& gate,
         const Heap& heap) noexcept
        : sparse(heap), pages(componentType, heap), number(poolNumber),
          bit(poolNumber < IndexBits ? 1U << poolNumber : 0), onAdd(gate, heap), onRemove(gate, heap), clock_(clock),
          holes_(heap), notes_(heap), type(componentType), users(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Find(std::uint32_t index) const noexcept {
        return sparse.Find(index);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Count() const noexcept { return count_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Extent() const noexcept {
        return static_cast<std::uint32_t>(extent_);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE Stamp Version() const noexcept { return version_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t& Word(std::uint32_t position) const noexcept {
        return *pages.Owners(position);
    }
    [[nodiscard]] const Note& NoteOf(std::uint32_t word) const noexcept { return notes_[word & IndexMask]; }
    [[nodiscard]] bool IsSorted() const noexcept { return sortedAt != Stamp{}; }
    [[nodiscard]] bool HasNotes() const noexcept { return !notes_.Empty(); }

    /// The index and flags of a living component, wherever they are kept.
    [[nodiscard]] std::uint32_t& OwnerOf(std::uint32_t position) noexcept {
        std::uint32_t& word = Word(position);
        return Owner::IsNoted(word) ? notes_[word & IndexMask].owner : word;
    }

    TROUPE_DETAIL_INLINE void Touch() noexcept { version_ = clock_.Advance(); }

    void SetFlag(std::uint32_t position, std::uint32_t flag, bool on) noexcept {
        std::uint32_t& owner = OwnerOf(position);
        owner = on ? owner | flag : owner & ~flag;
        Touch();
    }

    TROUPE_DETAIL_NOINLINE void Reserve(std::size_t capacity) {
        clock_.Advance(); // a loop may be holding the old page table
        pages.GrowTo(capacity);
    }

    /// After this, `Claim` and `Fill` cannot fail.
    TROUPE_DETAIL_INLINE void MakeRoom() {
        if (TROUPE_DETAIL_RARELY(extent_ == pages.Capacity()) && holes_.Empty()) {
            unlistedHoles_ != 0 ? ListHoles() : Reserve(extent_ + 1);
        }
        if (TROUPE_DETAIL_RARELY(ledExtent_ != 0)) {
            notes_.MakeRoom(2);
        }
    }

    /// Whether `MakeRoom` has nothing to do.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasPlainRoom() const noexcept {
        return ledExtent_ == 0 && (extent_ != pages.Capacity() || !holes_.Empty());
    }

    /// Takes an empty place. The caller sets its word before any user code runs.
    TROUPE_DETAIL_INLINE std::uint32_t Claim() noexcept {
        if (holes_.Empty()) {
            return static_cast<std::uint32_t>(extent_++);
        }
        markedHoles_ = Lesser(markedHoles_, holes_.Size() - 1);
        return holes_.Pop();
    }

    /// `word` is the place's, and `now` the stamp of this change. The caller finds both before it stores anything.
    TROUPE_DETAIL_INLINE void Fill(std::uint32_t position, std::uint32_t& word, std::uint32_t owner, Stamp now) {
        const bool led = position < ledExtent_;
        ++count_;
        version_ = now;
        word = owner;
        if (TROUPE_DETAIL_RARELY(led)) {
            AddNote({owner, position, now, Stamp{}});
        }
    }

    /// Takes the entity out of the set, and returns the place, which the caller must release or make a ghost.
    TROUPE_DETAIL_INLINE std::uint32_t Vacate(std::uint32_t index, Stamp now) noexcept {
        std::uint32_t& entry = sparse.At(index);
        const std::uint32_t position = entry;
        entry = Absent;
        --count_;
        version_ = now;
        return position;
    }

    /// Makes a vacated place a ghost through which loops in progress still reach the entity.
    void Forward(std::uint32_t position) {
        std::uint32_t& word = Word(position);
        if (position >= ledExtent_) {
            word = Owner::Ghost;
        } else if (Owner::IsNoted(word)) {
            notes_[word & IndexMask].replaced = version_;
        } else {
            AddNote({word, position, Stamp{}, version_});
        }
    }

    TROUPE_DETAIL_INLINE void Release(std::uint32_t position) noexcept {
        Word(position) = Owner::Hole | static_cast<std::uint32_t>(holes_.Size());
        ReleaseUnmarked(position);
    }

    /// As `Release`, but leaves the place's word to `MarkHoles`. That write is a cache miss which the next addition
    /// often makes needless, and which costs far less in a batch. Not for use while a loop is running.
    TROUPE_DETAIL_INLINE void ReleaseUnmarked(std::uint32_t position) noexcept {
        if (TROUPE_DETAIL_RARELY(!holes_.TryPush(position))) {
            Word(position) = Owner::UnlistedHole;
            ++unlistedHoles_;
        }
    }

    [[nodiscard]] bool HasUnlistedHoles() const noexcept { return unlistedHoles_ != 0; }

    TROUPE_DETAIL_COLD void ListHoles() {
        holes_.MakeRoom(unlistedHoles_);
        for (std::uint32_t position = 0; unlistedHoles_ != 0; ++position) {
            if (Word(position) == Owner::UnlistedHole) {
                Release(position);
                --unlistedHoles_;
            }
        }
    }

    /// Call before reading the words of places that may be holes.
    TROUPE_DETAIL_INLINE void MarkHoles() noexcept {
        for (std::size_t i = markedHoles_; i < holes_.Size(); ++i) {
            Word(holes_[i]) = Owner::Hole | static_cast<std::uint32_t>(i);
        }
        markedHoles_ = holes_.Size();
    }

    TROUPE_DETAIL_INLINE void BeginLeading() noexcept {
        ++loopsLed_;
        ledExtent_ = extent_;
    }

    TROUPE_DETAIL_INLINE void EndLeading() noexcept {
        if (--loopsLed_ == 0) {
            ledExtent_ = 0;
            if (HasNotes()) {
                DropNotes();
            }
        }
    }

    /// Whether holes have come to outnumber components so far that closing them pays for itself.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsMostlyHoles() const noexcept { return holes_.Size() > 3 * count_ + 64; }

    // The rest rearrange the pool. They need a registry in which no loop or hook is running, and every
    // hole listed. All but `Squeeze` need their holes marked.

    /// Closes the holes and keeps the order.
    void Squeeze() {
        MarkHoles();
        // A window at a time, listed without a branch: which places are holes cannot be predicted.
        constexpr std::uint32_t window = 256;
        for (std::uint32_t begin = 0, to = 0; to < count_;) {
            const std::uint32_t span = Lesser(window, Lesser(pages.LeftInPage(begin), Extent() - begin));
            const std::uint32_t* const words = pages.Owners(begin);
            std::uint32_t living[window];
            std::uint32_t count = 0;
            for (std::uint32_t i = 0; i < span; ++i) {
                living[count] = begin + i;
                count += Owner::IsHole(words[i]) ? 0U : 1U;
            }
            for (std::uint32_t i = 0; i < count; ++i, ++to) {
                if (living[i] != to) {
                    MoveToHole(living[i], to, type.relocate);
                }
            }
            begin += span;
        }
        extent_ = count_;
        holes_.Truncate();
        markedHoles_ = 0;
        Touch();
    }

    /// Puts the entity's component at `target`. Whatever was there goes to some hole.
    void Place(std::uint32_t index, std::uint32_t target, Relocator relocate) {
        const std::uint32_t from = sparse.At(index);
        if (from == target) {
            return;
        }
        if (!Owner::IsHole(Word(target))) {
            PadTo(holes_.Empty() ? Extent() + 1 : 0);
            MoveToHole(target, holes_[holes_.Size() - 1], relocate);
        }
        MoveToHole(from, target, relocate);
    }

    /// Lengthens the pool with holes.
    void PadTo(std::uint32_t extent) {
        if (extent > extent_) {
            Reserve(extent);
            holes_.MakeRoom(extent - extent_);
            for (std::uint32_t position = extent; position > extent_; --position) {
                Release(position - 1);
            }
            extent_ = extent;
            Touch();
        }
    }

    /// Drops holes from the end, down to the seats, and lists the others so that they fill from the front.
    void Trim() {
        while (extent_ > seats && Owner::IsHole(Word(Extent() - 1))) {
            --extent_;
        }
        holes_.Truncate();
        markedHoles_ = 0;
        for (std::uint32_t position = Extent(); position > 0 && holes_.Size() < extent_ - count_; --position) {
            if (Owner::IsHole(Word(position - 1))) {
                Release(position - 1);
            }
        }
        Touch();
    }

    SparseIndex sparse;
    Pages pages;
    const std::uint32_t number; ///< Pools are numbered in the order of first use.
    const std::uint32_t bit;    ///< In an entity's word. Zero for all but the first pools.
    std::uint32_t birthFlags = 0;
    std::uint32_t seats = 0; ///< How many places at the front the layout has given out.
    Stamp sortedAt{};        ///< When the game chose this pool's order, or zero.
    bool quiet = false;      ///< Removal runs no user code.
    ScriptType* script = nullptr;
    ListenerList onAdd;
    ListenerList onRemove;

private:
    TROUPE_DETAIL_NOINLINE void AddNote(Note note) {
        notes_.Push(note);
        Word(note.position) = Owner::Noted | static_cast<std::uint32_t>(notes_.Size() - 1);
    }

    TROUPE_DETAIL_NOINLINE void DropNotes() noexcept {
        for (const Note& note : notes_) {
            std::uint32_t& word = Word(note.position);
            if (Owner::IsNoted(word)) {
                word = note.replaced == Stamp{} ? note.owner : Owner::Ghost;
            }
        }
        notes_.Truncate();
        Touch();
    }

    /// If the move throws, nothing has changed.
    void MoveToHole(std::uint32_t from, std::uint32_t to, Relocator relocate) {
        relocate(pages.Address(to), pages.Address(from));
        std::uint32_t& source = Word(from);
        std::uint32_t& target = Word(to);
        std::uint32_t& entry = sparse.At(source & IndexMask);
        std::uint32_t& hole = holes_[target & IndexMask];
        std::swap(source, target);
        entry = to;
        hole = from;
        Touch();
    }

    ChangeClock& clock_;
    Stamp version_{};
    std::size_t count_ = 0;
    std::size_t extent_ = 0;
    std::size_t ledExtent_ = 0; ///< Loops in progress visit no place past this.
    Buffer<std::uint32_t> holes_;
    std::size_t markedHoles_ = 0; ///< The words of this many of the holes, at least, say so.
    Buffer<Note> notes_;
    std::size_t loopsLed_ = 0;
    std::size_t unlistedHoles_ = 0;

public: // last, to keep what adding and removing use together
    ComponentType type;
    Buffer<const ComponentType*> users; ///< The type as each module that uses it has it. Empty if the pool is vacant.
};

} // namespace troupe::detail
