#pragma once

/// @file
/// `EventChannel`, which carries events of any type to their listeners. Include `<troupe/events.hpp>`.

#include "../core/config.hpp"
#include "../core/detail/buffer.hpp"
#include "../core/detail/command_list.hpp"
#include "../core/detail/finally.hpp"
#include "../core/detail/gate.hpp"
#include "../core/detail/listener_list.hpp"
#include "../core/detail/override.hpp"
#include "../core/detail/own_id.hpp"
#include "../core/detail/owning_list.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/detail/type_map.hpp"
#include "../core/entity_id.hpp"
#include "../core/subscription.hpp"
#include "detail/address_book.hpp"
#include "detail/address_check.hpp"
#include "detail/built_event.hpp"
#include "detail/event_queue.hpp"
#include "detail/event_type.hpp"
#include "detail/listener_traits.hpp"
#include "detail/topic.hpp"
#include "propagation.hpp"

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe {

namespace detail {
class ListenerPins;
class ModuleRemoval;
class QueuedEvents;
class SceneState;
class ScriptLifecycle;
class Survivors;
} // namespace detail

/// Delivers events to their listeners, at once or from a queue. A scene has a channel, `Scene::GetEvents`, and you can
/// make more.
///
/// Any type is an event: it needs no base class and no registration. A listener hears exactly the type that it
/// subscribed to, and not the types derived from it.
///
/// ```cpp
/// struct Hit { int damage; };
///
/// EventChannel events;
/// Subscription log = events.Subscribe<Hit>([](const Hit& hit) { std::printf("%d\n", hit.damage); });
/// events.Publish(Hit{3});  // the listener runs before this returns
/// events.Enqueue(Hit{5});  // the listener runs in the next Dispatch
/// events.Dispatch();
/// ```
///
/// An event may be *addressed* to an entity. It then reaches the listeners for that entity and the general listeners,
/// and costs nothing for those of other entities. Listeners of both kinds run in the order in which they subscribed,
/// until one returns `Propagation::Stop`.
///
/// A listener may publish, queue, subscribe and cancel. A listener that is cancelled during a delivery is not called
/// again, and one that is added waits for the next event. If a listener throws, the exception reaches the caller of
/// `Publish` or `Dispatch`, and the later listeners miss that event.
///
/// A channel cannot be copied or moved, and is used by one thread at a time. Any use of a scene's channel inside a
/// parallel loop is misuse, but for `Enqueue` from a parallel script. So is an address that is an `Entity` of another
/// scene.
class EventChannel : detail::Pinned {
public:
    /// Makes a channel with no listeners, which takes its memory from `operator new`.
    EventChannel() : EventChannel(detail::Heap(), &detail::thisModule) {}

    /// Makes a channel that takes its memory from `memory`, which must outlive it. That is any object with
    /// `allocate(size, alignment)` and `deallocate(block, size, alignment)`, such as a `std::pmr::memory_resource`.
    template <detail::MemoryResource Memory>
    explicit EventChannel(Memory& memory) : EventChannel(detail::Heap(memory), &detail::thisModule) {}

    /// Destroys the queued events without delivering them, and ends every listener. A `Subscription` may outlive its
    /// channel, and is then inactive. Misuse inside one of the channel's own listeners.
    ~EventChannel();

    /// Adds a general listener, which hears every `E`, addressed or not. It listens until the returned `Subscription`
    /// is destroyed or cancelled, so keep that, or call `Subscription::Detach`.
    ///
    /// `listener` is anything that can be called as `listener(const E&)`, or as `listener(EntityId, const E&)` to be
    /// told the event's address, which is null if it has none. It returns `void` or a `Propagation`. The channel keeps
    /// the listener, which may be move-only. The reference to the event is good only during the call.
    template <class E, detail::ListenerOf<E> Listener>
    Subscription Subscribe(Listener listener) {
        gate_->RequireThawed("Subscribe");
        return Attach<E>(TypeFor<E>().listeners, std::move(listener));
    }

    /// Adds a listener that hears only the `E`s addressed to `id`. It has the same forms as a general listener.
    /// Misuse if `id` is null.
    ///
    /// On a scene's channel the listener also ends when the entity is destroyed, and a dead `id` is misuse. A channel
    /// with no scene takes any other id, and does not know whether it is alive.
    ///
    /// ```cpp
    /// Subscription hurt = events.Subscribe<Hit>(player, [](const Hit& hit) {});
    /// events.Publish(player, Hit{3});
    /// ```
    template <class E, detail::ListenerOf<E> Listener>
    Subscription Subscribe(EntityId::Argument id, Listener listener) {
        gate_->RequireThawed("Subscribe");
        RequireAddress(detail::typeInfoOf<std::remove_cvref_t<E>>, Own("Subscribe", id));
        detail::ListenerList& list = addresses_.Assure(id, TypeFor<E>(), *gate_);
        const detail::Finally undo([&list] { detail::AddressBook::EraseIfEmpty(list); });
        return Attach<E>(list, std::move(listener));
    }

    /// Adds a member function of `object` as a general listener. The function takes the event, after an optional
    /// `EntityId`, and that parameter decides which type it hears. It returns `void` or a `Propagation`.
    /// The channel keeps a pointer to `object`, which must not move or be destroyed while the listener lasts. A scene
    /// warns if it is a component that can move.
    ///
    /// ```cpp
    /// struct Hud { void OnHit(const Hit& hit); };
    /// Subscription shown = events.Subscribe<&Hud::OnHit>(hud);
    /// ```
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    Subscription Subscribe(Object& object) {
        return Subscribe<detail::EventOf<Member>>(Borrow<Member>(object, {}));
    }

    /// Adds a member function of `object` as a listener for the events addressed to `id`. Misuse if `id` is null, or
    /// on a scene's channel if it is dead. There the listener also ends with the entity.
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    Subscription Subscribe(EntityId::Argument id, Object& object) {
        return Subscribe<detail::EventOf<Member>>(id, Borrow<Member>(object, id));
    }

    /// Calls the general listeners of `E`, and returns when they have run. The event is not copied, and it overtakes
    /// any that are queued. With no listener, nothing happens.
    template <class E>
    TROUPE_DETAIL_INLINE void Publish(const E& event) {
        gate_->RequireThawed("Publish");
        if (const auto* type = static_cast<const detail::EventType*>(types_.Find<E>())) {
            const detail::Hold hold(*gate_);
            if constexpr (detail::HasTopic<E>) {
                Deliver(*type, EntityId{}, Erase(event));
            } else {
                type->listeners.Call(EntityId{}, Erase(event));
            }
        }
    }

    /// Addresses the event to `id`, and calls that entity's listeners and the general ones at once. If `id` is null or
    /// has no listeners, as when the entity is dead, the general listeners still hear the event.
    template <class E>
    TROUPE_DETAIL_INLINE void Publish(EntityId::Argument id, const E& event) {
        PublishTo(Own("Publish", id), event);
    }

    /// Builds an `E` from `args`, as `Registry::Add` builds a component, and publishes it: `Publish<Scored>(1, 3)`. The
    /// first argument is an address only if it is an entity, and an `E` cannot be built with it.
    template <class E, class... Args>
        requires detail::BuildsEvent<E, Args...>
    void Publish(Args&&... args) {
        detail::SendBuilt<E>([this](const auto&... built) { this->Publish(built...); }, static_cast<Args&&>(args)...);
    }

    /// Moves or copies the event into the queue, for the next `Dispatch`. It goes to the general listeners that there
    /// are by then. Whatever the event points to must last as long. `Scene::Clear` drops a scene's queued events.
    template <class E>
    TROUPE_DETAIL_INLINE void Enqueue(E&& event) {
        Enqueue(EntityId{}, static_cast<E&&>(event));
    }

    /// Queues the event for `address`. `Dispatch` gives it to that entity's listeners and the general ones. If
    /// the entity is destroyed meanwhile, the general listeners still hear it.
    template <class E>
    TROUPE_DETAIL_INLINE void Enqueue(EntityId::Argument address, E&& event) {
        using Event = std::remove_cvref_t<E>;
        EntityId id = Own("Enqueue", address);
        if (TROUPE_DETAIL_RARELY(gate_->frozen != nullptr)) {
            return gate_->RequireRecorder("Enqueue").Push<Registry>(
                Recorded<E>{this, id, Event(static_cast<E&&>(event))});
        }
        detail::EventType& type = TypeFor<Event>();
        if constexpr (detail::HasTopic<Event>) { // Dispatch looks beyond the general listeners only for an address
            type.reach = detail::EventType::Reach::EntitiesAndTopics;
            id = id ? id : detail::TopicOf({});
        }
        if constexpr (std::is_trivially_constructible_v<Event, E&&>) {
            ::new (queue_.Push<Event>(type, id)) Event(static_cast<E&&>(event));
        } else {
            if constexpr (!std::is_trivially_destructible_v<Event>) {
                constexpr detail::EventDestroyer destroy = &detail::DestroyEvent<Event>;
                if (TROUPE_DETAIL_RARELY(type.destroy != destroy)) {
                    type.SetDestroyer(detail::typeInfoOf<Event>, destroy);
                }
            }
            const detail::Override busy(queueBusy_, true);
            detail::EventQueue::Batch& batch = queue_.PushPending(type, id, sizeof(Event), alignof(Event));
            ::new (static_cast<void*>(batch.front)) Event(std::forward<E>(event));
            detail::EventQueue::Commit(batch);
        }
    }

    /// Queues a copy of the event. This overload lets a call name the type, as in `Enqueue<Hit>(hit)`.
    template <class E>
    void Enqueue(const std::type_identity_t<E>& event) {
        Enqueue(event);
    }

    /// Queues a copy of the event, addressed to `id`, for a call that names the type: `Enqueue<Hit>(player, hit)`.
    template <class E>
    void Enqueue(EntityId::Argument id, const std::type_identity_t<E>& event) {
        Enqueue(id, event);
    }

    /// Builds an `E` from `args` now, as `Publish` does, and queues it: `Enqueue<Scored>(1, 3)`.
    template <class E, class... Args>
        requires detail::BuildsEvent<E, Args...>
    void Enqueue(Args&&... args) {
        detail::SendBuilt<E>([this](auto&&... built) { this->Enqueue(static_cast<decltype(built)>(built)...); },
                             static_cast<Args&&>(args)...);
    }

    /// Destroys the queued events without delivering them. Listeners stay. From a listener, it also drops the events
    /// that the running `Dispatch` has yet to begin.
    void Clear();

    /// Delivers the queued events in the order in which they were queued, whatever their types, and destroys them.
    /// A scene calls this for its own channel as each phase of a frame ends.
    ///
    /// Events that are queued during the call wait for the next one, and a `Dispatch` inside another does nothing.
    /// If a listener throws, that event is used up, and the rest stay in the queue.
    void Dispatch();

private:
    friend class ScriptableEntity;
    friend class detail::ListenerPins;
    friend class detail::ModuleRemoval;
    friend class detail::QueuedEvents;
    friend class detail::SceneState;
    friend class detail::ScriptLifecycle;
    friend class detail::Survivors;

    /// An `Enqueue` from a parallel script.
    template <class E>
    struct Recorded {
        void operator()(Registry& /*registry*/) { channel->Enqueue(id, static_cast<E&&>(event)); }

        EventChannel* channel;
        EntityId id;
        std::remove_cvref_t<E> event;
    };

    /// `creator` is the module whose code makes the channel.
    EventChannel(const detail::Heap& heap, const void* creator);

    /// A scene's channel.
    EventChannel(const detail::Heap& heap, detail::Gate& gate, detail::AddressCheck check);

    /// A channel with no scene takes any scene's entities.
    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId Own(const char* operation, const EntityId::Argument& id) const {
        const bool checked = detail::ArgumentScene::Of(id) != nullptr && addressCheck_.scene != nullptr;
        return checked ? detail::OwnId(operation, addressCheck_.scene, id) : static_cast<EntityId>(id);
    }

    template <class E>
    void PublishTo(EntityId id, const E& event) {
        gate_->RequireThawed("Publish");
        if (const auto* type = static_cast<const detail::EventType*>(types_.Find<E>())) {
            const detail::Hold hold(*gate_);
            Deliver(*type, id, Erase(event));
        }
    }

    template <class E>
    TROUPE_DETAIL_INLINE static void* Erase(const E& event) noexcept {
        return const_cast<E*>(detail::AddressOf(event)); // listeners are given it as const again
    }

    template <class E>
    TROUPE_DETAIL_INLINE detail::EventType& TypeFor() {
        using Event = std::remove_cvref_t<E>;
        const auto& entry = types_.Peek<Event>();
        return TROUPE_DETAIL_RARELY(entry.type != &detail::typeInfoOf<Event>)
                   ? TypeFor(detail::typeInfoOf<Event>)
                   : *static_cast<detail::EventType*>(entry.value);
    }

    detail::EventType& TypeFor(const detail::TypeInfo& info);

    template <class E, class Listener>
    Subscription Attach(detail::ListenerList& list, Listener listener) {
        using Event = std::remove_cvref_t<E>;
        detail::Listener& added = list.Add([listener = std::move(listener)](EntityId target, void* event) mutable {
            return detail::Notify(listener, target, *static_cast<const Event*>(event));
        });
        added.serial = nextSerial_++;
        return Subscription(added);
    }

    template <auto Member, class Object>
    detail::MemberListener<Member, Object> Borrow(Object& object, [[maybe_unused]] EntityId id) const {
        if constexpr (detail::MayBorrow<Object&>) {
            gate_->RequireThawed("Subscribe");
            addressCheck_.scene != nullptr ? addressCheck_.lend(addressCheck_.scene, detail::Loan(object), id) : void();
        }
        return {detail::AddressOf(object)};
    }

    void RequireAddress(const detail::TypeInfo& event, EntityId id) const;

    /// Merges the general listeners and the entity's own, by the order in which they subscribed.
    void Deliver(const detail::EventType& type, EntityId id, void* event) const;

    /// The same, with the listeners of the event's topic too. If `id` is a topic, the event has no address.
    void DeliverWithTopic(const detail::EventType& type, EntityId id, void* event) const;

    /// A scene's own news, which no listener can stop, even by throwing: for those addressed to `id`, or the general
    /// ones if it is null.
    template <class E>
    void Announce(EntityId id, const E& event) {
        if (const auto* type = static_cast<const detail::EventType*>(types_.Find<E>())) {
            Announce(*type, id, Erase(event));
        }
    }

    void Announce(const detail::EventType& type, EntityId id, void* event) const;

    template <class Visit>
    void ForEachList(const Visit& visit) const {
        addresses_.ForEachList(visit);
        for (const detail::EventType* type : typeList_) {
            visit(type->listeners);
        }
    }

    /// `Dispatch`, while a `Clear` is waiting.
    void DispatchAroundHeld();

    /// See `EventQueue::Drop`.
    void DropQueued(std::uint32_t spared = 0);

    /// Drops what is queued, and ends every listener.
    void Shutdown();

    const detail::Heap heap_;
    const void* const creator_; ///< Null for a scene's channel.
    detail::Gate ownGate_;
    detail::Gate* gate_ = &ownGate_;
    detail::TypeMap<64> types_{heap_};
    detail::OwningList<detail::EventType> typeList_{heap_};
    detail::EventQueue queue_{heap_};
    detail::AddressBook addresses_{heap_};
    detail::AddressCheck addressCheck_;
    std::uint64_t nextSerial_ = 0;
    bool queueBusy_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/event_channel.ipp"
#endif
