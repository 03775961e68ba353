#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/index.hpp"
#include "entity_data.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Entities' names. Each text is stored once, so a thousand entities named "Bullet" allocate nothing for it. The hash
/// table is written out because every scene has one, and `std::unordered_map` takes longer to compile than all of this.
///
/// Invariant: a name lists its bearers in the order that they were given it, and keeps its address until it is swept.
/// There are no buckets, or a power of two that is at least the number of names.
class NameTable : Pinned {
    struct Name;

public:
    explicit NameTable(const Heap& heap) noexcept : buckets_(heap), links_(heap) {}
    ~NameTable() { DeleteNames(true); }

    [[nodiscard]] const std::string& Get(std::uint32_t index) const noexcept {
        const Name* const name = links_[index].name;
        return name != nullptr ? name->text : unnamed_;
    }

    /// The entity that has borne the name longest, or `Absent`.
    [[nodiscard]] std::uint32_t Find(std::string_view text) const noexcept {
        const Name* const name = LookUp(text, std::hash<std::string_view>{}(text));
        return name != nullptr ? name->first : Absent;
    }

    /// The entity that was next given this one's name, or `Absent`.
    [[nodiscard]] std::uint32_t NextBearer(std::uint32_t index) const noexcept { return links_[index].next; }

    /// Makes room for this many more names.
    void Expect(std::size_t more) {
        if (count_ + more > buckets_.Size() && !TryRehash(count_ + more)) {
            Heap::ReportExhausted();
        }
    }

    void Set(std::uint32_t index, std::string_view text) {
        Link& link = links_.Write(index);
        Name* const name = text.empty() ? nullptr : &Intern(text);
        if (name == link.name) {
            return;
        }
        Erase(index);
        if (name != nullptr) {
            unused_ -= name->IsUnused() ? 1U : 0U;
            link = {name, name->last, Absent};
            (name->last != Absent ? links_.Rewrite(name->last).next : name->first) = index;
            name->last = index;
        }
    }

    /// The text stays until `Sweep`, since a hook may still be reading it.
    void Erase(std::uint32_t index) noexcept {
        if (const Link link = links_[index]; link.name != nullptr) {
            (link.previous != Absent ? links_.Rewrite(link.previous).next : link.name->first) = link.next;
            (link.next != Absent ? links_.Rewrite(link.next).previous : link.name->last) = link.previous;
            unused_ += link.name->IsUnused() ? 1U : 0U;
            links_.Rewrite(index) = {};
        }
    }

    [[nodiscard]] bool HasManyUnused() const noexcept { return unused_ > 256 && unused_ > count_ / 2; }

    /// Frees the texts that nobody bears, once they are many. It leaves `kept`, which a caller may still be reading.
    void Sweep(const std::string* kept = nullptr) noexcept {
        if (HasManyUnused()) {
            ShrinkIfSparse(); // since a sweep visits every bucket
            DeleteNames(false, kept);
        }
    }

    /// No entity may have an index from `slotCount` on.
    void ReleaseMemory(std::uint32_t slotCount) noexcept {
        links_.ReleaseFrom(slotCount);
        Sweep();
        ShrinkIfSparse();
    }

    // Snapshots

    /// A name that has bearers, and is kept in memory for a snapshot.
    struct Pin {
        Name* name;
        std::uint32_t first;
        std::uint32_t last;
    };

    /// `pins` must be empty.
    template <class Tape>
    void Capture(Tape& tape, Buffer<Pin>& pins) {
        pins.MakeRoom(count_);
        ForEachName([&pins](Name& name) {
            if (name.first != Absent) {
                pins.Push({&name, name.first, name.last});
                ++name.pins;
            }
        });
        links_.Transfer(tape);
    }

    template <class Tape>
    void Restore(Tape& tape, const Buffer<Pin>& pins) {
        ForgetBearers();
        for (const Pin& pin : pins) {
            pin.name->first = pin.first;
            pin.name->last = pin.last;
        }
        links_.Transfer(tape);
    }

    void Unpin(Buffer<Pin>& pins) noexcept {
        for (const Pin& pin : pins) {
            --pin.name->pins;
            unused_ += pin.name->IsUnused() ? 1U : 0U;
        }
        pins.Truncate();
    }

    /// Leaves every entity with no name.
    void Clear() noexcept {
        ForgetBearers();
        links_.Blank();
    }

private:
    struct Name {
        Name(std::string_view spelling, std::size_t hashed) : text(spelling.data(), spelling.size()), hash(hashed) {}

        [[nodiscard]] bool IsUnused() const noexcept { return first == Absent && pins == 0; }

        const std::string text;
        const std::size_t hash;
        Name* next = nullptr;         ///< In its bucket.
        std::uint32_t first = Absent; ///< Of its bearers.
        std::uint32_t last = Absent;
        std::uint32_t pins = 0;
    };

    struct Link {
        Name* name = nullptr;
        std::uint32_t previous = Absent;
        std::uint32_t next = Absent;
    };

    template <class Visit>
    void ForEachName(const Visit& visit) const {
        for (Name* name : buckets_) {
            for (; name != nullptr; name = name->next) {
                visit(*name);
            }
        }
    }

    void ForgetBearers() noexcept {
        unused_ = 0;
        ForEachName([this](Name& name) {
            name.first = name.last = Absent;
            unused_ += name.IsUnused() ? 1U : 0U;
        });
    }

    [[nodiscard]] Name* LookUp(std::string_view text, std::size_t hash) const noexcept {
        Name* name = buckets_.Empty() ? nullptr : buckets_[hash & (buckets_.Size() - 1)];
        while (name != nullptr && (name->hash != hash || text.compare(name->text) != 0)) {
            name = name->next;
        }
        return name;
    }

    Name& Intern(std::string_view text) {
        const std::size_t hash = std::hash<std::string_view>{}(text);
        Name* name = LookUp(text, hash);
        if (name == nullptr) {
            Expect(1);
            name = buckets_.GetHeap().New<Name>(text, hash);
            Insert(buckets_, *name);
            ++count_;
            ++unused_;
        }
        return *name;
    }

    static void Insert(Buffer<Name*>& buckets, Name& name) noexcept {
        Name*& bucket = buckets[name.hash & (buckets.Size() - 1)];
        name.next = bucket;
        bucket = &name;
    }

    /// Takes the fewest buckets that will do for so many names. False if there is no memory.
    bool TryRehash(std::size_t names) noexcept {
        std::size_t size = 16;
        while (size < names) {
            size *= 2;
        }
        Buffer<Name*> buckets(buckets_.GetHeap());
        if (!buckets.TryMakeRoom(size)) {
            return false;
        }
        buckets.Extend(size, nullptr);
        for (Name*& bucket : buckets_) {
            while (Name* const name = bucket) {
                bucket = name->next;
                Insert(buckets, *name);
            }
        }
        buckets_.Swap(buckets);
        return true;
    }

    void ShrinkIfSparse() noexcept {
        if (buckets_.Size() > 1024 && count_ < buckets_.Size() / 16) {
            (void)TryRehash(count_);
        }
    }

    void DeleteNames(bool evenIfBorne, const std::string* kept = nullptr) noexcept {
        unused_ = 0;
        for (Name*& bucket : buckets_) {
            for (Name** place = &bucket; Name* const name = *place;) {
                if (evenIfBorne || (name->IsUnused() && &name->text != kept)) {
                    *place = name->next;
                    buckets_.GetHeap().Delete(name);
                    --count_;
                } else {
                    unused_ += name->IsUnused() ? 1U : 0U;
                    place = &name->next;
                }
            }
        }
    }

    Buffer<Name*> buckets_;
    EntityData<Link> links_;
    std::size_t count_ = 0;
    std::size_t unused_ = 0; ///< How many of the names have no bearer, and are in no snapshot.
    const std::string unnamed_;
};

} // namespace troupe::detail
