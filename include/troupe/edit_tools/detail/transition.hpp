#pragma once

#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../scene.hpp"
#include "stored_entity.hpp"
#include "stored_links.hpp"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// The entities of one change, each as it was on both sides of it.
struct ChangedEntities {
    enum Side : std::size_t { Before, After };

    struct Entry {
        EntityId id;
        StoredEntity on[2];
        bool isMoved = false; ///< Its place must be put back, even if it has the same neighbour on both sides.
        bool isWhole = false;
    };

    /// Null if it is not there.
    Entry* Find(EntityId id) {
        const auto found = places.find(id.ToInteger());
        return found != places.end() ? &entries[found->second] : nullptr;
    }

    Entry& Assure(EntityId id) {
        const auto [place, isNew] = places.emplace(id.ToInteger(), entries.size());
        return isNew ? entries.emplace_back(Entry{id, {}}) : entries[place->second];
    }

    std::deque<Entry> entries;
    std::unordered_map<std::uint64_t, std::size_t> places;

    /// Whether the whole scene was watched. Then an entity that it made may have the slot of one that it destroyed.
    bool isEverything = false;
};

/// Takes a scene from one side of a change to the other. It allows for changes that were made behind its back.
class Transition {
    using Entry = ChangedEntities::Entry;

public:
    Transition(Scene& scene, const PartIndex& index, ChangedEntities& changed, ChangedEntities::Side to)
        : scene_(scene), index_(index), changed_(changed), from_(1 - to), to_(to) {}

    /// False if an entity could not be brought back.
    bool Run() {
        World& world = WorldOf(scene_.GetRegistry());
        IdTable::Of(scene_).ListRoots();
        StoreDoomed();
        LinkList present;
        LinkList wanted;
        for (const Entry& entry : changed_.entries) {
            present.Add(entry.on[from_].links);
            wanted.Add(entry.on[to_].links);
        }
        present.Settle();
        wanted.Settle();
        present.RemoveUnless(wanted, scene_); // first, or a source that stays might die with its target
        DestroyDoomed();
        if (changed_.isEverything) {
            InstanceTable::ForgetDead(scene_);
        }
        bool isComplete = true;
        for (const Entry& entry : changed_.entries) {
            if (entry.on[to_].exists && !entry.on[from_].exists && !world.entities.IsAlive(entry.id)) {
                if (world.entities.Reoffer(entry.id)) {
                    scene_.CreateEntity();
                } else {
                    isComplete = false;
                }
            }
        }
        world.entities.SealFree();
        const DeferScope keepObjects = scene_.GetRegistry().Defer();
        PlaceAll();
        ForEachWanted([&](Entity entity, Entry& entry) { entry.on[to_].RestoreIdentity(entity, entry.on[from_]); });
        wanted.Restore(present, scene_);
        ForEachWanted([&](Entity entity, Entry& entry) {
            entry.on[to_].parts.Restore(entity, entry.on[from_].parts, index_, entry.isWhole);
        });
        return isComplete;
    }

private:
    template <class Visit>
    void ForEachWanted(const Visit& visit) {
        for (Entry& entry : changed_.entries) {
            if (const Entity entity = scene_.GetEntity(entry.id); entity && entry.on[to_].exists) {
                visit(entity, entry);
            }
        }
    }

    /// As they are now, and with any children that they have gained.
    void StoreDoomed() {
        for (std::size_t i = 0; i < changed_.entries.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
            Entry& entry = changed_.entries[i];
            if (const Entity entity = scene_.GetEntity(entry.id); !entry.on[to_].exists) {
                entry.on[from_] = entity ? StoredEntity(entity, index_) : StoredEntity();
                entry.isMoved = true;
                for (const Entity child : entity ? entity.GetChildren() : std::vector<Entity>()) {
                    changed_.Assure(child);
                }
            }
        }
    }

    /// Those that get another parent lose theirs first, so that none dies with it and no cycle arises on the way.
    void DestroyDoomed() {
        ForEachWanted([&](Entity entity, const Entry& entry) {
            const Entry* const above = changed_.Find(entity.GetParent());
            if ((entry.isMoved && entity.GetParent().GetId() != entry.on[to_].parent) ||
                (above != nullptr && !above->on[to_].exists)) {
                entity.SetParent({});
            }
        });
        for (const Entry& entry : changed_.entries) {
            if (!entry.on[to_].exists) {
                InstanceTable::Of(scene_).Remove(entry.id);
                scene_.GetRegistry().Destroy(entry.id);
            }
        }
    }

    /// Each goes before its next sibling, which is put in its own place first.
    void PlaceAll() {
        std::vector<bool> met(changed_.entries.size());
        std::vector<const Entry*> chain;
        for (const Entry& first : changed_.entries) {
            for (const Entry* entry = &first; entry != nullptr && entry->isMoved && entry->on[to_].exists &&
                                              !met[changed_.places[entry->id.ToInteger()]];
                 entry = changed_.Find(entry->on[to_].next)) {
                met[changed_.places[entry->id.ToInteger()]] = true;
                chain.push_back(entry);
            }
            for (; !chain.empty(); chain.pop_back()) {
                Place(scene_.GetEntity(chain.back()->id), chain.back()->on[to_]);
            }
        }
    }

    void Place(Entity entity, const StoredEntity& wanted) const {
        SceneState& state = StateOf(scene_);
        const Entity parent = scene_.GetEntity(wanted.parent);
        if (!entity || !parent ||
            (entity.GetParent() != parent &&
             state.hierarchy.IsWithin(wanted.parent.GetIndex(), entity.GetId().GetIndex(),
                                      state.GetWorld().work.steps))) {
            return;
        }
        entity.SetParent(parent);
        if (const Entity next = scene_.GetEntity(wanted.next); entity) {
            state.hierarchy.PlaceBefore(entity.GetId().GetIndex(),
                                        next && next.GetParent() == parent ? wanted.next.GetIndex() : Absent);
        }
    }

    Scene& scene_;
    const PartIndex& index_;
    ChangedEntities& changed_;
    std::size_t from_;
    std::size_t to_;
};

} // namespace troupe::detail
