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

    Pool(const ComponentType& componentType, std::uint32_t poolNumber, ChangeClock& clock, Gate& gate) noexcept
        : pages(componentType), number(poolNumber), type(componentType), onAdd(gate), onRemove(gate), clock_(clock) {}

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
            Reserve(extent_ + 1);
        }
        if (TROUPE_DETAIL_RARELY(ledExtent_ != 0)) {
            notes_.MakeRoom(2);
        }
    }

    /// Takes an empty place. The caller sets its word before any user code runs.
    TROUPE_DETAIL_INLINE std::uint32_t Claim() noexcept {
        return holes_.Empty() ? static_cast<std::uint32_t>(extent_++) : holes_.Pop();
    }

    TROUPE_DETAIL_INLINE void Fill(std::uint32_t position, std::uint32_t owner) {
        ++count_;
        Touch();
        Word(position) = owner;
        if (TROUPE_DETAIL_RARELY(position < ledExtent_)) {
            AddNote({owner, position, version_, Stamp{}});
        }
    }

    /// Takes the entity out of the set, and returns the place, which the caller must release or make a ghost.
    TROUPE_DETAIL_INLINE std::uint32_t Vacate(std::uint32_t index) noexcept {
        std::uint32_t& entry = sparse.At(index);
        const std::uint32_t position = entry;
        entry = Absent;
        --count_;
        Touch();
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

    TROUPE_DETAIL_INLINE void Release(std::uint32_t position) {
        Word(position) = Owner::Hole | static_cast<std::uint32_t>(holes_.Size());
        holes_.Push(position);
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

    // The rest rearrange the pool. They need a registry in which no loop or hook is running.

    /// Closes the holes and keeps the order.
    void Squeeze() {
        std::uint32_t to = 0;
        for (std::uint32_t from = 0; to < count_; ++from) {
            if (!Owner::IsHole(Word(from))) {
                if (from != to) {
                    MoveToHole(from, to, type.relocate);
                }
                ++to;
            }
        }
        extent_ = count_;
        holes_.Truncate();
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
    std::uint32_t birthFlags = 0;
    std::uint32_t seats = 0; ///< How many places at the front the layout has given out.
    Stamp sortedAt{};        ///< When the game chose this pool's order, or zero.
    bool quiet = false;      ///< Removal runs no user code.
    const ComponentType& type;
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
        const std::uint32_t owner = Word(from);
        const std::uint32_t hole = Word(to);
        Word(to) = owner;
        Word(from) = hole;
        sparse.At(owner & IndexMask) = to;
        holes_[hole & IndexMask] = from;
        Touch();
    }

    ChangeClock& clock_;
    Stamp version_{};
    std::size_t count_ = 0;
    std::size_t extent_ = 0;
    std::size_t ledExtent_ = 0; ///< Loops in progress visit no place past this.
    Buffer<std::uint32_t> holes_;
    Buffer<Note> notes_;
    std::size_t loopsLed_ = 0;
};

} // namespace troupe::detail
