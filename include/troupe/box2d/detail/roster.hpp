#pragma once

#include "../../scene.hpp"
#include "contact_ledger.hpp"
#include "member.hpp"
#include "type_lists.hpp"

#include <cstddef>
#include <set>
#include <vector>

namespace troupe::box2d_detail {

/// Hears which entities gain or lose a physics component, or are switched, so that no step has to look for them.
/// Invariant: an entity that is a member and should not be, or the reverse, is `pending`.
class Roster {
public:
    Roster(Scene& scene, Members& members, ContactLedger& ledger) : scene_(scene), members_(members), ledger_(ledger) {
        Registry& registry = scene.GetRegistry();
        ComponentTypes::Each([&]<class T>(std::size_t /*kind*/) {
            hearing_.push_back(registry.OnAdd<T>([this](EntityId id, T&) { pending.insert(id); }));
            hearing_.push_back(registry.OnRemove<T>([this](EntityId id, T&) { OnRemove(id); }));
        });
        hearing_.push_back(scene.GetEvents().Subscribe<Scene::SwitchedEvent>(
            [this](const Scene::SwitchedEvent& event) { OnSwitch(event); }));
        ListAll();
    }

    Roster(const Roster&) = delete;
    Roster& operator=(const Roster&) = delete;
    ~Roster() = default;

    /// For when the scene's contents have been replaced, of which no observer hears.
    void ListAll() {
        pending.clear();
        members_.Each([this](const Member& member) { pending.insert(pending.end(), member.id); });
        ComponentTypes::Each([this]<class T>(std::size_t /*kind*/) {
            scene_.Each([this](EntityId id, const T&) { pending.insert(id); });
        });
    }

    /// Ends the contacts of the members that now have no collider, even if they have one again by the next step.
    void InterruptBare() {
        for (const EntityId id : pending) {
            Member* const member = members_.Find(id);
            if (member != nullptr && !member->part.pieces.empty() && !ColliderTypes::AnyOn(scene_.GetEntity(id))) {
                Interrupt(*member);
            }
        }
    }

    std::set<EntityId> pending; ///< The entities that the next step must take in.

private:
    void Interrupt(Member& member) {
        member.interrupted = true;
        ledger_.Interrupt(member.id);
    }

    void OnRemove(EntityId id) {
        if (members_.Find(id) != nullptr) {
            pending.insert(id);
        } else if (scene_.GetEntity(id).IsBeingDestroyed()) {
            pending.erase(id); // or it would grow in a scene that is never stepped
        }
    }

    void OnSwitch(const Scene::SwitchedEvent& event) {
        Member* const member = members_.Find(event.entity);
        if (member != nullptr && !event.enabled) {
            Interrupt(*member);
        }
        if (member != nullptr || Belongs(scene_.GetEntity(event.entity))) {
            pending.insert(event.entity);
        }
    }

    Scene& scene_;
    Members& members_;
    ContactLedger& ledger_;
    std::vector<Subscription> hearing_;
};

} // namespace troupe::box2d_detail
