#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/listener_list.hpp"
#include "../core/misuse.hpp"
#include "../core/pinned.hpp"
#include "../core/subscription.hpp"
#include "../core/type_map.hpp"
#include "address_book.hpp"
#include "event_queue.hpp"
#include "event_type.hpp"
#include "listener_traits.hpp"

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe {

namespace detail {

class SceneState;

/// Lets a scene hear of, or refuse, a subscription addressed to an entity.
struct AddressCheck {
    void (*call)(void* scene, const TypeInfo& event, EntityId id) = nullptr;
    void* scene = nullptr;
};

} // namespace detail

/// Delivers events of any type, at once or from a queue, to everyone or to those who listen for one entity.
class EventChannel : detail::Pinned {
public:
    EventChannel() = default;

    ~EventChannel() {
        if (gate_->IsHeld()) {
            detail::Misuse({"an EventChannel was destroyed from inside one of its listeners. ",
                            "Destroy it after that has returned."});
        }
        Shutdown();
    }

    /// Hears every E, addressed or not. The listener may take the address, an `EntityId`, before the event.
    template <class E, detail::ListenerOf<E> Listener>
    Subscription Subscribe(Listener listener) {
        gate_->RequireThawed("Subscribe");
        return Attach<E>(TypeFor<E>().listeners, std::move(listener));
    }

    /// Hears only the Es addressed to `id`.
    template <class E, detail::ListenerOf<E> Listener>
    Subscription Subscribe(EntityId id, Listener listener) {
        gate_->RequireThawed("Subscribe");
        RequireAddress(detail::typeInfoOf<std::remove_cvref_t<E>>, id);
        return Attach<E>(addresses_.Assure(id, TypeFor<E>(), *gate_), std::move(listener));
    }

    /// `Subscribe<&Hud::OnHit>(hud)`. The object must outlive the subscription.
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    Subscription Subscribe(Object& object) {
        return Subscribe<detail::EventOf<Member>>(detail::MemberListener<Member, Object>{detail::AddressOf(object)});
    }

    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    Subscription Subscribe(EntityId id, Object& object) {
        return Subscribe<detail::EventOf<Member>>(id,
                                                  detail::MemberListener<Member, Object>{detail::AddressOf(object)});
    }

    /// Delivers now.
    template <class E>
    TROUPE_DETAIL_INLINE void Publish(const E& event) {
        gate_->RequireThawed("Publish");
        if (const auto* type = static_cast<const detail::EventType*>(types_.Find<E>())) {
            const detail::Hold hold(*gate_);
            type->listeners.Call(EntityId{}, Erase(event));
        }
    }

    /// Delivers now, to those who listen for `id` and to general listeners.
    template <class E>
    void Publish(EntityId id, const E& event) {
        gate_->RequireThawed("Publish");
        if (const auto* type = static_cast<const detail::EventType*>(types_.Find<E>())) {
            const detail::Hold hold(*gate_);
            Deliver(*type, id, Erase(event));
        }
    }

    /// Keeps the event for `Dispatch`.
    template <class E>
    TROUPE_DETAIL_INLINE void Enqueue(E&& event) {
        Enqueue(EntityId{}, static_cast<E&&>(event));
    }

    template <class E>
    TROUPE_DETAIL_INLINE void Enqueue(EntityId id, E&& event) {
        using Event = std::remove_cvref_t<E>;
        gate_->RequireThawed("Enqueue");
        detail::EventType& type = TypeFor<Event>();
        if constexpr (std::is_trivially_constructible_v<Event, E&&>) {
            ::new (queue_.Push<Event>(type, id)) Event(static_cast<E&&>(event));
        } else {
            if constexpr (!std::is_trivially_destructible_v<Event>) {
                type.destroy = [](void* queued) noexcept { static_cast<Event*>(queued)->Event::~Event(); };
            }
            const detail::Override busy(queueBusy_, true);
            detail::EventQueue::Batch& batch = queue_.PushPending(type, id, sizeof(Event), alignof(Event));
            ::new (static_cast<void*>(batch.front)) Event(std::forward<E>(event));
            detail::EventQueue::Commit(batch);
        }
    }

    /// For `Enqueue<Hit>(hit)`.
    template <class E>
    void Enqueue(const std::type_identity_t<E>& event) {
        Enqueue(event);
    }

    template <class E>
    void Enqueue(EntityId id, const std::type_identity_t<E>& event) {
        Enqueue(id, event);
    }

    /// Delivers what was queued before the call, in order across types. Inside another `Dispatch` it does nothing.
    void Dispatch() {
        gate_->RequireThawed("Dispatch");
        if (queueBusy_ || queue_.Empty()) {
            return;
        }
        const detail::Hold hold(*gate_);
        const detail::Override busy(queueBusy_, true);
        queue_.Drain([this](detail::EventQueue::Batch& batch) {
            const detail::EventType& type = *batch.type;
            if (const EntityId target = batch.target) {
                detail::EventQueue::Consume(batch, [&](void* event) { Deliver(type, target, event); });
            } else {
                detail::EventQueue::Consume(batch, [&](void* event) { type.listeners.Call(EntityId{}, event); });
            }
        });
        queue_.Recycle();
    }

private:
    friend class detail::SceneState;

    EventChannel(detail::Gate& gate, detail::AddressCheck check) noexcept : gate_(&gate), addressCheck_(check) {}

    template <class E>
    TROUPE_DETAIL_INLINE static void* Erase(const E& event) noexcept {
        return const_cast<E*>(detail::AddressOf(event)); // listeners are given it as const again
    }

    template <class E>
    TROUPE_DETAIL_INLINE detail::EventType& TypeFor() {
        void* const found = types_.Find<std::remove_cvref_t<E>>();
        return TROUPE_DETAIL_RARELY(found == nullptr) ? AddType(detail::typeInfoOf<std::remove_cvref_t<E>>)
                                                      : *static_cast<detail::EventType*>(found);
    }

    TROUPE_DETAIL_NOINLINE detail::EventType& AddType(const detail::TypeInfo& info) {
        detail::EventType& type = typeList_.Emplace(*gate_);
        types_.Insert(info, &type);
        return type;
    }

    template <class E, class Listener>
    Subscription Attach(detail::ListenerList& list, Listener listener) {
        using Event = std::remove_cvref_t<E>;
        detail::Listener& added = list.Add([listener = std::move(listener)](EntityId target, void* event) mutable {
            return detail::Notify(listener, target, *static_cast<const Event*>(event));
        });
        added.serial = nextSerial_++;
        return Subscription(added);
    }

    void RequireAddress(const detail::TypeInfo& event, EntityId id) const {
        if (!id) {
            detail::Misuse({"Subscribe<", detail::DisplayName(event), ">: the address is the null entity. ",
                            "Leave it out to hear every event."});
        }
        if (addressCheck_.call != nullptr) {
            addressCheck_.call(addressCheck_.scene, event, id);
        }
    }

    /// Merges the general listeners and the entity's own, by the order in which they subscribed.
    TROUPE_DETAIL_NOINLINE void Deliver(const detail::EventType& type, EntityId id, void* event) const {
        const detail::ListenerList* const addressed = type.everAddressed ? addresses_.Find(id, type) : nullptr;
        const std::uint64_t limit = nextSerial_;
        detail::Listener* general = type.listeners.First();
        detail::Listener* own = addressed != nullptr ? addressed->First() : nullptr;
        while (general != nullptr || own != nullptr) {
            detail::Listener*& next =
                own == nullptr || (general != nullptr && general->serial < own->serial) ? general : own;
            if (next->serial >= limit || next->call(*next, id, event)) {
                return;
            }
            next = next->next;
        }
    }

    void DropQueued() {
        const detail::Hold hold(*gate_);
        const detail::Override busy(queueBusy_, true);
        queue_.Drop();
    }

    void Shutdown() {
        DropQueued();
        {
            const detail::Hold hold(*gate_);
            addresses_.CancelAll();
            for (const detail::EventType* type : typeList_) {
                type->listeners.CancelAll();
            }
        }
        DropQueued(); // what the listeners' captures queued as they went
    }

    detail::Gate ownGate_;
    detail::Gate* gate_ = &ownGate_;
    detail::TypeMap<64> types_;
    detail::OwningList<detail::EventType> typeList_;
    detail::EventQueue queue_;
    detail::AddressBook addresses_;
    detail::AddressCheck addressCheck_;
    std::uint64_t nextSerial_ = 0;
    bool queueBusy_ = false;
};

} // namespace troupe
