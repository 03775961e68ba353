#pragma once

#include "../../events/event_channel.hpp"
#include "object_store.hpp"
#include "tape.hpp"
#include "treatment.hpp"

namespace troupe::detail {

/// A snapshot of a channel's queue.
class QueuedEvents {
public:
    /// Calls `visit(info, batch, event)` for each in the queue.
    template <class Visit>
    static void ForEach(const EventChannel& events, const Visit& visit) {
        events.queue_.ForEach([&visit](const EventQueue::Batch& batch, const void* event) {
            visit(*batch.type->users[0].info, batch, event);
        });
    }

    /// The address that an event was given.
    [[nodiscard]] static EntityId TargetOf(const EventQueue::Batch& batch) noexcept {
        return IsTopic(batch.target) ? EntityId() : batch.target;
    }

    [[nodiscard]] static bool AreAny(const EventChannel& events) noexcept { return !events.queue_.Empty(); }

    /// Destroys them. Any that a destructor queues may stay.
    static void Drop(EventChannel& events) {
        events.DropQueued();
        bool any = false;
        events.queue_.ForEach([&any](const EventQueue::Batch&, const void*) { any = true; });
        any ? void() : events.queue_.Reset();
    }

    [[nodiscard]] Result<> Plan(const Scene& scene, const PartIndex& index) {
        Result<> planned;
        plan_.Truncate();
        const EventType* last = nullptr;
        Treatment treatment{};
        ForEach(StateOf(scene).events, [&](const TypeInfo& info, const EventQueue::Batch& batch, const void*) {
            if (Exchange<const EventType*>(last, batch.type) != batch.type) {
                treatment = TreatmentOf(index, info, batch.type->destroy == nullptr, batch.type->destroy != nullptr);
            }
            if (treatment.kind == Treatment::Kind::Refuse && planned) {
                planned = Refusal(index, info, "the queue of events", "AddEvent");
            }
            plan_.Push(treatment);
        });
        return planned;
    }

    void Capture(const EventChannel& events, Tape& tape, ObjectStore& objects) {
        events_.Truncate();
        const Treatment* treatment = plan_.begin();
        ForEach(events, [&](const TypeInfo&, const EventQueue::Batch& batch, const void* event) {
            if (treatment->kind == Treatment::Kind::Copy) {
                events_.Push({batch.type, batch.target, batch.size, treatment->copy, objects.Size()});
                objects.Add(event, batch.size, AlignmentOf(batch.size), treatment->copy, batch.type->destroy);
            } else if (treatment->kind == Treatment::Kind::Bytes) {
                events_.Push({batch.type, batch.target, batch.size, nullptr, 0});
                tape.Bytes(const_cast<void*>(event), batch.size);
            }
            ++treatment;
        });
    }

    /// The queue is empty. `guard(copy)` runs a copy constructor, and returns false if that threw.
    template <class Guard>
    void Restore(EventChannel& events, Tape& tape, const ObjectStore& objects, const Guard& guard) const {
        for (const Event& event : events_) {
            EventQueue::Batch& batch =
                events.queue_.PushPending(*event.type, event.target, event.size, AlignmentOf(event.size));
            if (event.copy == nullptr ? (tape.Bytes(batch.front, event.size), true)
                                      : guard([&] { event.copy(batch.front, objects[event.object]); })) {
                EventQueue::Commit(batch);
            }
        }
    }

private:
    struct Event {
        EventType* type;
        EntityId target;
        std::uint32_t size;
        CopyFunction copy; ///< Null if its bytes are on the tape.
        std::size_t object;
    };

    /// The queue does not keep it, but it divides the size.
    [[nodiscard]] static std::size_t AlignmentOf(std::size_t size) noexcept { return size & (0 - size); }

    Buffer<Treatment> plan_{globalHeap}; ///< For each event in the queue.
    Buffer<Event> events_{globalHeap};
};

} // namespace troupe::detail
