#pragma once

#include "../../core/detail/callback_shape.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/subscription.hpp"
#include "entity_data.hpp"
#include "script_link.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// The subscriptions that end with a script's run.
/// Invariant: a script has a list here only if its link says `Subscribed`. So none is left once the entities have
/// gone, and ending a script that never subscribed looks nothing up.
class ScriptSubscriptions : Pinned {
public:
    explicit ScriptSubscriptions(const Heap& heap) noexcept : heap_(heap), lists_(heap) {}

    void Add(ScriptLink& script, Subscription&& subscription, const CallbackShape& shape) {
        List*& place = PlaceOf(script, lists_.Write(script.Index()));
        if (place == nullptr) {
            place = heap_.New<List>(script);
        }
        script.Set(ScriptLink::Subscribed, true);
        List& list = *place;
        if (list.count == list.limit) {
            Prune(list);
        }
        *list.end = heap_.New<Node>(std::move(subscription), shape);
        list.end = &(*list.end)->next;
        ++list.count;
    }

    /// Cancels the script's subscriptions, oldest first. It needs no memory.
    void CancelAll(ScriptLink& script) noexcept {
        if (!script.Is(ScriptLink::Subscribed)) {
            return;
        }
        script.Set(ScriptLink::Subscribed, false);
        if (lists_[script.Index()] != nullptr) {
            List*& place = PlaceOf(script, lists_.Rewrite(script.Index()));
            place != nullptr ? Erase(place) : void();
        }
    }

    /// Calls `visit(script, listener, shape)` for each that is active.
    template <class Visit>
    void ForEach(const Visit& visit) const {
        lists_.ForEachIndex([&](std::uint32_t index) {
            for (const List* list = lists_[index]; list != nullptr; list = list->next) {
                for (const Node* node = list->first; node != nullptr; node = node->next) {
                    node->subscription.IsActive() ? visit(*list->script, *ListenerIn(node->subscription), *node->shape)
                                                  : void();
                }
            }
        });
    }

    /// Drops the lists that have no active one, and leaves their scripts' links alone. The caller holds the gate.
    void DropEnded() noexcept {
        lists_.ForEachIndex([this](std::uint32_t index) {
            for (List** place = &lists_.Rewrite(index); *place != nullptr;) {
                Prune(**place);
                (*place)->count == 0 ? Erase(*place) : void(place = &(*place)->next);
            }
        });
    }

    /// No entity may have an index from `slotCount` on.
    void ReleaseMemory(std::uint32_t slotCount) noexcept { lists_.ReleaseFrom(slotCount); }

private:
    struct Node {
        Node(Subscription&& kept, const CallbackShape& of) noexcept : subscription(std::move(kept)), shape(&of) {}

        Subscription subscription;
        const CallbackShape* shape;
        Node* next = nullptr;
    };

    struct List : Pinned {
        explicit List(ScriptLink& owner) noexcept : script(&owner) {}

        ScriptLink* script;
        List* next = nullptr; ///< Of another script on the same entity.
        Node* first = nullptr;
        Node** end = &first;
        std::size_t count = 0;
        std::size_t limit = 4; ///< The count at which it is next pruned.
    };

    /// The pointer to the script's list among its entity's, or the null one where that would go.
    static List*& PlaceOf(const ScriptLink& script, List*& first) noexcept {
        List** place = &first;
        while (*place != nullptr && (*place)->script != &script) {
            place = &(*place)->next;
        }
        return *place;
    }

    void Erase(List*& place) noexcept {
        List* const list = Exchange(place, place->next);
        while (Node* const node = list->first) {
            list->first = node->next;
            heap_.Delete(node);
        }
        heap_.Delete(list);
    }

    /// Those addressed to entities that have died would otherwise pile up.
    void Prune(List& list) noexcept {
        for (list.end = &list.first; *list.end != nullptr;) {
            if (Node* const node = *list.end; node->subscription.IsActive()) {
                list.end = &node->next;
            } else {
                *list.end = node->next;
                heap_.Delete(node);
                --list.count;
            }
        }
        list.limit = list.count * 2 + 4;
    }

    const Heap& heap_;
    EntityData<List*> lists_;
};

} // namespace troupe::detail
