#pragma once

#include "../core/config.hpp"
#include "../core/detail/buffer.hpp"
#include "../core/detail/gate.hpp"
#include "../core/detail/listener_list.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/detail/type_map.hpp"
#include "../core/entity_id.hpp"
#include "../core/misuse.hpp"
#include "../core/subscription.hpp"
#include "detail/address_book.hpp"
#include "detail/event_queue.hpp"
#include "detail/event_type.hpp"
#include "listener_traits.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe {

namespace detail {

class ModuleRemoval;
class SceneState;
class ScriptLifecycle;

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

    /// Takes its memory from `memory`, which must outlive it: a `std::pmr::memory_resource`, or anything like one.
    template <detail::MemoryResource Memory>
    explicit EventChannel(Memory& memory) : heap_(memory) {}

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
        detail::ListenerList& list = addresses_.Assure(id, TypeFor<E>(), *gate_);
        const detail::Finally undo([&list] { detail::AddressBook::EraseIfEmpty(list); });
        return Attach<E>(list, std::move(listener));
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
    friend class detail::ModuleRemoval;
    friend class detail::SceneState;
    friend class detail::ScriptLifecycle;

    EventChannel(const detail::Heap& heap, detail::Gate& gate, detail::AddressCheck check)
        : heap_(heap), gate_(&gate), addressCheck_(check) {}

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

    TROUPE_DETAIL_NOINLINE detail::EventType& TypeFor(const detail::TypeInfo& info) {
        if (void* found = types_.FindExactly(info)) {
            return *static_cast<detail::EventType*>(found);
        }
        types_.MakeRoom();
        auto* type = static_cast<detail::EventType*>(types_.Find(info));
        for (std::size_t i = 0; type == nullptr; ++i) {
            detail::EventType& candidate = i < typeList_.Size() ? typeList_[i] : typeList_.Emplace(*gate_, heap_);
            type = candidate.users.Empty() ? &candidate : nullptr;
        }
        type->users.Push({&info, nullptr});
        types_.Insert(info, type);
        return *type;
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

    /// A scene's own news, which no listener can stop: for those addressed to `id`, or the general ones if it is null.
    template <class E>
    void Announce(EntityId id, const E& event) {
        if (const auto* type = static_cast<const detail::EventType*>(types_.Find<E>())) {
            if (const detail::ListenerList* const list = id ? addresses_.Find(id, *type) : &type->listeners) {
                const detail::Hold hold(*gate_);
                list->BeginWalk().Finish(id, Erase(event));
            }
        }
    }

    void DropQueued() {
        const detail::Hold hold(*gate_);
        const detail::Override busy(queueBusy_, true);
        queue_.Drop();
    }

    template <class Visit>
    void ForEachList(const Visit& visit) const {
        addresses_.ForEachList(visit);
        for (const detail::EventType* type : typeList_) {
            visit(type->listeners);
        }
    }

    void Shutdown() {
        DropQueued();
        {
            const detail::Hold hold(*gate_);
            ForEachList([](const detail::ListenerList& list) { list.CancelAll(); });
        }
        DropQueued(); // what the listeners' captures queued as they went
    }

    const detail::Heap heap_{};
    const void* const creator_ = &detail::thisModule;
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
