#pragma once

#include "../event_channel.hpp"

#include "../../core/detail/override.hpp"
#include "../../core/detail/persist.hpp"
#include "../../core/misuse.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe {

TROUPE_DETAIL_ONCE EventChannel::EventChannel(const detail::Heap& heap, const void* creator)
    : heap_(heap), creator_(creator) {}

TROUPE_DETAIL_ONCE EventChannel::EventChannel(const detail::Heap& heap, detail::Gate& gate, detail::AddressCheck check)
    : EventChannel(heap, nullptr) {
    gate_ = &gate;
    addressCheck_ = check;
}

TROUPE_DETAIL_ONCE EventChannel::~EventChannel() {
    if (gate_->IsHeld()) {
        detail::Misuse({"an EventChannel was destroyed from inside one of its listeners. ",
                        "Destroy it after that has returned."});
    }
    Shutdown();
}

TROUPE_DETAIL_ONCE void EventChannel::Dispatch() {
    gate_->RequireThawed("Dispatch");
    if (queueBusy_ || queue_.Empty()) {
        return;
    }
    const detail::Hold hold(*gate_);
    const detail::Override busy(queueBusy_, true);
    if (TROUPE_DETAIL_RARELY(queue_.IsHolding())) {
        return DispatchAroundHeld();
    }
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

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void EventChannel::DispatchAroundHeld() {
    queue_.DrainAroundHeld([this](detail::EventQueue::Batch& batch) {
        detail::EventQueue::Consume(batch, [&](void* event) { Deliver(*batch.type, batch.target, event); });
    });
}

TROUPE_DETAIL_ONCE void EventChannel::Clear() {
    gate_->RequireThawed("Clear");
    DropQueued();
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE detail::EventType& EventChannel::TypeFor(const detail::TypeInfo& info) {
    if (void* found = types_.FindExactly(info)) {
        return *static_cast<detail::EventType*>(found);
    }
    types_.MakeRoom();
    auto* type = static_cast<detail::EventType*>(types_.Find(info));
    for (std::size_t i = 0; type == nullptr; ++i) {
        detail::EventType& candidate = i < typeList_.Size() ? typeList_[i] : typeList_.Emplace(*gate_, heap_);
        if (candidate.users.Empty()) {
            candidate.reach = detail::EventType::Reach::General;
            type = &candidate;
        }
    }
    type->users.Push({&info, nullptr});
    types_.Insert(info, type);
    return *type;
}

TROUPE_DETAIL_ONCE void EventChannel::RequireAddress(const detail::TypeInfo& event, EntityId id) const {
    if (!id) {
        detail::Misuse({"Subscribe<", detail::DisplayName(event), ">: the address is the null entity. ",
                        "Leave it out to hear every event."});
    }
    if (addressCheck_.call != nullptr && !detail::IsTopic(id)) {
        addressCheck_.call(addressCheck_.scene, event, id);
    }
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void EventChannel::Deliver(const detail::EventType& type, EntityId id,
                                                                     void* event) const {
    const detail::ListenerList* addressed = nullptr;
    if (type.reach == detail::EventType::Reach::Entities) {
        addressed = addresses_.Find(id, type);
    } else if (type.reach == detail::EventType::Reach::EntitiesAndTopics) {
        return DeliverWithTopic(type, id, event);
    }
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

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void EventChannel::DeliverWithTopic(const detail::EventType& type,
                                                                              EntityId id, void* event) const {
    const EntityId target = detail::IsTopic(id) ? EntityId() : id;
    const detail::ListenerList* const own = target ? addresses_.Find(target, type) : nullptr;
    const detail::ListenerList* const topical = addresses_.Find(*static_cast<const EntityId*>(event), type);
    detail::Listener* heads[] = {type.listeners.First(), own != nullptr ? own->First() : nullptr,
                                 topical != nullptr ? topical->First() : nullptr};
    for (const std::uint64_t limit = nextSerial_;;) {
        detail::Listener** next = nullptr;
        for (detail::Listener*& head : heads) {
            next = head != nullptr && head->serial < (next != nullptr ? (*next)->serial : limit) ? &head : next;
        }
        if (next == nullptr || (*next)->call(**next, target, event)) {
            return;
        }
        *next = (*next)->next;
    }
}

TROUPE_DETAIL_ONCE void EventChannel::Announce(const detail::EventType& type, EntityId id, void* event) const {
    if (const detail::ListenerList* const list = id ? addresses_.Find(id, type) : &type.listeners) {
        const detail::Hold hold(*gate_);
        detail::ListenerList::Walk walk = list->BeginWalk();
        detail::Persist([&] { walk.Finish(id, event); });
    }
}

TROUPE_DETAIL_ONCE void EventChannel::DropQueued(std::uint32_t spared) {
    const detail::Hold hold(*gate_);
    const detail::Override busy(queueBusy_, true);
    queue_.Drop(nullptr, spared);
}

TROUPE_DETAIL_ONCE void EventChannel::Shutdown() {
    DropQueued();
    {
        const detail::Hold hold(*gate_);
        ForEachList([](const detail::ListenerList& list) { list.CancelAll(); });
    }
    DropQueued(); // what the listeners' captures queued as they went
}

} // namespace troupe
