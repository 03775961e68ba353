#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "event_type.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Events of any types, first in first out. A queued event never moves, and the memory is used again.
class EventQueue : Pinned {
public:
    /// Consecutive events of one type and address. They follow it in memory, as an array.
    struct Batch {
        EventType* type;
        EntityId target;
        std::byte* front;
        std::byte* back;
        std::uint32_t size; ///< Of one event.
        std::uint32_t tag;
        Batch* next;
    };

    explicit EventQueue(const Heap& heap) noexcept : heap_(heap) {}

    ~EventQueue();

    /// Room at the back for one event. It counts as queued: build it at once, without running user code.
    template <class E>
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Push(EventType& type, EntityId target) {
        if (TROUPE_DETAIL_RARELY(open_ != &type || openTarget_ != target ||
                                 static_cast<std::size_t>(end_ - back_) < sizeof(E))) {
            Open(type, target, sizeof(E), alignof(E));
        }
        std::byte* const address = back_;
        back_ += sizeof(E);
        return address;
    }

    /// An empty batch with room for one event, for a constructor that may throw or may queue more. `Commit` fills it.
    [[nodiscard]] Batch& PushPending(EventType& type, EntityId target, std::size_t size, std::size_t alignment) {
        Open(type, target, size, alignment);
        Seal();
        back_ += size;
        return *tail_;
    }

    static void Commit(Batch& batch) noexcept { batch.back += batch.size; }

    /// Calls `deliver(batch)` for each batch queued before the call. That takes the batch's events with `Consume`.
    template <class Deliver>
    TROUPE_DETAIL_INLINE void Drain(const Deliver& deliver) {
        Seal();
        const Batch* const last = tail_;
        for (bool more = head_ != nullptr; more;) {
            Batch& batch = *head_;
            deliver(batch);
            more = &batch != last;
            head_ = batch.next;
        }
    }

    /// The same, for the batches that are not held back. They stay in the queue, empty, until the next `Drain`.
    template <class Deliver>
    void DrainAroundHeld(const Deliver& deliver) {
        Seal();
        const Batch* const last = tail_;
        for (Batch* batch = head_; batch != nullptr; batch = batch != last ? batch->next : nullptr) {
            held_ == 0 || batch->tag != held_ ? deliver(*batch) : void();
        }
    }

    /// Calls `use(event)` for each event of a batch, and destroys it, even if that throws.
    template <class Use>
    TROUPE_DETAIL_INLINE static void Consume(Batch& batch, const Use& use) {
        const auto destroy = batch.type->destroy;
        const std::size_t size = batch.size;
        // `Drop` may empty the batch meanwhile, which it does by pulling in the back.
        for (std::byte* event = batch.front; event != batch.back; event += size) {
            batch.front = event + size;
            const Finally finish([destroy, event] {
                if (destroy != nullptr) {
                    destroy(event);
                }
            });
            use(event);
        }
    }

    /// Gives the events that are queued from now on a tag, or none if it is zero. It holds no events back.
    void SetTag(std::uint32_t tag) noexcept {
        Seal();
        tag_ = tag;
        held_ = 0;
    }

    /// Tags no more events, and holds back those that have the present tag.
    void HoldTagged() noexcept {
        Seal();
        held_ = Exchange(tag_, 0U);
    }

    /// Whether to call `DrainAroundHeld` in place of `Drain`.
    [[nodiscard]] bool IsHolding() const noexcept { return held_ != 0; }

    /// Destroys what is queued: all, or that of one type, but not what has the tag `spared`. Returns whether there was
    /// any. Safe inside `Drain`.
    bool Drop(const EventType* only = nullptr, std::uint32_t spared = 0) noexcept;

    /// Takes back the chunks that `Drain` has left behind.
    void Recycle() noexcept;

    /// Calls `visit(batch, event)` for each queued event, in order. It must queue none.
    template <class Visit>
    void ForEach(const Visit& visit) const {
        for (const Batch* batch = head_; batch != nullptr; batch = batch->next) {
            const std::byte* const end = batch == tail_ && open_ != nullptr ? back_ : batch->back;
            for (const std::byte* event = batch->front; event != end; event += batch->size) {
                visit(*batch, event);
            }
        }
    }

    /// Forgets the batches, which must be empty, and takes back their memory.
    void Reset() noexcept {
        Seal();
        head_ = nullptr;
        Recycle();
    }

    [[nodiscard]] bool Empty() const noexcept { return head_ == nullptr; }

private:
    static constexpr std::size_t ChunkSize = 16384;

    struct Chunk;

    void FreeChunks(Chunk* chunk) const noexcept;

    static std::byte* AlignUp(std::byte* address, std::size_t alignment) noexcept;

    /// Lets no more events join the last batch.
    void Seal() noexcept {
        if (open_ != nullptr) {
            open_ = nullptr;
            tail_->back = back_;
        }
    }

    void Open(EventType& type, EntityId target, std::size_t size, std::size_t alignment);

    std::byte* AddChunk(std::size_t size);

    const EventType* open_ = nullptr; ///< The type of the last batch, if events may still join it.
    EntityId openTarget_;
    std::byte* back_ = nullptr; ///< The first free byte. An open batch learns of it when sealed.
    Batch* tail_ = nullptr;
    std::byte* end_ = nullptr;
    Batch* head_ = nullptr;
    Chunk* first_ = nullptr;
    Chunk* last_ = nullptr;
    Chunk* spare_ = nullptr;
    const Heap& heap_;
    std::uint32_t tag_ = 0;
    std::uint32_t held_ = 0;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "event_queue.ipp"
#endif
