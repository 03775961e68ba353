#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../data_value.hpp"
#include "blueprint.hpp"
#include "entity_set.hpp"
#include "holder_index.hpp"
#include "text_index.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// What ties an instance to its prefab. After `SavePrefab`, the root may itself be a member of another instance.
struct PrefabLink {
    EntityId root;
    std::shared_ptr<const Blueprint> prefab;
    std::vector<EntityId> members; ///< For each of its records.
    DataValue orphans;             ///< See `Blueprint::Instance`.
};

/// A scene's instances of prefabs. A resource, made on first use, and not a component: so an instance is destroyed as
/// quickly as any entity, and shares its runs with entities that were made by hand.
///
/// Nothing tells the table when a root dies. Instead it sweeps out the dead each time that it has doubled, and then
/// lets go of the prefabs that have no instance left.
///
/// Invariant: a living root has one entry, which `byIndex_` gives. The entries' members are in the entries' order.
class InstanceTable : Pinned {
public:
    static constexpr bool LeftOutOfSnapshots = true; // they call `Transfer`

    explicit InstanceTable(Scene& scene) noexcept
        : entities_(WorldOf(scene.GetRegistry()).entities), entries_(HeapOf(scene)), members_(HeapOf(scene)),
          byIndex_(HeapOf(scene)), freeSources_(HeapOf(scene)), scratch_(HeapOf(scene)), holders_(HeapOf(scene)),
          byPrefab_(HeapOf(scene)), work_(WorldOf(scene.GetRegistry()).work) {}

    static InstanceTable& Of(Scene& scene) { return AssureResource<InstanceTable>(scene, scene); }

    /// Null if the scene has never had an instance.
    static InstanceTable* TryOf(Scene& scene) noexcept { return scene.GetRegistry().TryGetResource<InstanceTable>(); }

    /// Lists new instances of one prefab, and keeps that prefab for as long as it lives itself. Batches may nest.
    class Batch : Pinned {
    public:
        TROUPE_DETAIL_HOT Batch(InstanceTable& table, const std::shared_ptr<const Blueprint>& prefab)
            : table_(table), source_(table.SourceOf(prefab)), ids_(table.ScratchFor(prefab->records.size())) {
            ++table_.depth_;
            ++table_.sources_[source_].batches;
        }

        ~Batch() {
            --table_.sources_[source_].batches;
            --table_.depth_;
        }

        /// Returns a place for each member of the next instance, all null.
        [[nodiscard]] TROUPE_DETAIL_HOT std::span<EntityId> Next() const noexcept {
            for (EntityId& id : ids_) {
                id = {};
            }
            return ids_;
        }

        /// Lists that instance, once the places are filled.
        TROUPE_DETAIL_HOT void Add(EntityId root) const { table_.Append(root, source_, ids_); }

    private:
        InstanceTable& table_;
        std::uint32_t source_;
        std::span<EntityId> ids_;
    };

    [[nodiscard]] bool IsRoot(EntityId id) const noexcept {
        const std::uint32_t at = id.GetIndex() < byIndex_.Size() ? byIndex_[id.GetIndex()] : Absent;
        return at < entries_.Size() && entries_[at].root == id && entities_.IsAlive(id);
    }

    /// For the root of an instance.
    [[nodiscard]] PrefabLink Get(EntityId root) const {
        const Entry& entry = entries_[byIndex_[root.GetIndex()]];
        const Source& source = sources_[entry.source];
        const EntityId* const members = members_.begin() + entry.first;
        return {root, source.prefab, std::vector(members, members + source.prefab->records.size()), source.orphans};
    }

    /// In the order in which they were listed.
    static std::vector<PrefabLink> AllOf(Scene& scene) {
        std::vector<PrefabLink> links;
        const InstanceTable* const table = TryOf(scene);
        for (std::size_t i = 0; table != nullptr && i < table->entries_.Size(); ++i) {
            if (const EntityId root = table->entries_[i].root; table->entities_.IsAlive(root)) {
                links.push_back(table->Get(root));
            }
        }
        return links;
    }

    /// The prefabs that have a living instance. One may be there several times.
    static std::vector<std::shared_ptr<const Blueprint>> PrefabsOf(Scene& scene) {
        std::vector<std::shared_ptr<const Blueprint>> prefabs;
        const InstanceTable* const table = TryOf(scene);
        std::vector<char> met(table != nullptr ? table->sources_.size() : 0);
        for (std::size_t i = 0; table != nullptr && i < table->entries_.Size(); ++i) {
            const Entry& entry = table->entries_[i];
            if (table->entities_.IsAlive(entry.root) && Exchange(met[entry.source], char{1}) == 0) {
                prefabs.push_back(table->sources_[entry.source].prefab);
            }
        }
        return prefabs;
    }

    /// The instances that have a member among some living entities.
    static std::vector<PrefabLink> Touching(Scene& scene, const EntitySet& entities) {
        InstanceTable* const table = TryOf(scene);
        if (table != nullptr && table->members_.Size() > 4 * entities.ids.size()) {
            return table->LookUp(entities);
        }
        std::vector<PrefabLink> links = AllOf(scene); // which costs little more than the entities do
        EraseIf(links, [&entities](const PrefabLink& link) {
            bool touches = false;
            for (const EntityId member : link.members) {
                touches = touches || entities.Find(member) != Absent;
            }
            return !touches;
        });
        return links;
    }

    /// Takes the place of any link that the root has.
    void Set(PrefabLink link) {
        const std::uint32_t source = link.orphans.AsObject().empty()
                                         ? SourceOf(link.prefab)
                                         : NewSource(link.prefab, std::move(link.orphans.AsObject()));
        entries_.MakeRoom(1); // so that a lack of memory leaves the old link
        members_.MakeRoom(link.members.size());
        Remove(link.root);
        Append(link.root, source, link.members);
    }

    /// Does nothing unless the entity is the root of an instance, or was when it died and nothing has had its slot
    /// since.
    void Remove(EntityId root) noexcept {
        const std::uint32_t at = root.GetIndex() < byIndex_.Size() ? byIndex_[root.GetIndex()] : Absent;
        if (at < entries_.Size() && entries_[at].root == root) {
            entries_[at].root = {};
        }
    }

    /// For undo, when slots have changed hands. A dead root's entry would otherwise come back with it.
    static void ForgetDead(Scene& scene) noexcept {
        if (InstanceTable* const table = TryOf(scene)) {
            table->Sweep();
        }
    }

    /// Unpacks the instances of the prefabs that a module loaded, since freeing one of those runs the module's code.
    void ForgetPrefabsOf(const void* module) noexcept {
        for (Entry& entry : entries_) {
            entry.root = sources_[entry.source].prefab->module != module ? entry.root : EntityId();
        }
        Sweep();
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(entries_, members_, byIndex_, freeSources_, hints_, newRecords_, entryLimit_, sourceLimit_);
        tape.Object(sources_);
        byPrefab_.Transfer(tape);
        if (tape.IsRestoring()) {
            freeSources_.MakeRoom(sources_.size());
            holders_.Clear();
            indexed_ = 0;
        }
    }

private:
    struct Entry {
        EntityId root;
        std::uint32_t source;
        std::size_t first; ///< In `members_`.
    };

    /// A prefab, held once for all its instances, so that making one touches no count that threads share. An instance
    /// with orphans has a source of its own.
    struct Source {
        std::shared_ptr<const Blueprint> prefab; ///< Null if the source is free.
        DataValue::Object orphans;
        std::uint32_t batches = 0;
        bool used = false;      ///< Only during a sweep.
        std::uintptr_t key = 0; ///< The prefab's address, if `byPrefab_` has this source.
    };

    static std::string_view BytesOf(const std::uintptr_t& key) noexcept {
        return {reinterpret_cast<const char*>(&key), sizeof key};
    }

    struct Keys {
        std::string_view operator()(std::uint32_t source) const noexcept { return BytesOf(sources[source].key); }

        const std::vector<Source>& sources;
    };

    [[nodiscard]] std::span<const EntityId> MembersOf(const Entry& entry) const noexcept {
        return {members_.begin() + entry.first, sources_[entry.source].prefab->records.size()};
    }

    /// The index is brought up to date only here, so that making an instance does not pay for it.
    [[nodiscard]] std::vector<PrefabLink> LookUp(const EntitySet& entities) {
        const auto isGone = [this](std::uint32_t entry) { return !entities_.IsAlive(entries_[entry].root); };
        for (; indexed_ < entries_.Size(); ++indexed_) {
            for (const EntityId member : MembersOf(entries_[indexed_])) {
                // Undo may bring back one whose slot is empty.
                if (!isGone(indexed_) && member && member.GetIndex() < entities_.SlotCount() &&
                    (entities_.IsAlive(member) || !entities_.IsAlive(member.GetIndex()))) {
                    holders_.Add(member, indexed_, isGone);
                }
            }
            ++work_.steps;
        }
        std::vector<PrefabLink> links;
        SparseIndex found(globalHeap);
        for (const EntityId id : entities.ids) {
            holders_.ForEach(id, [&](std::uint32_t entry) {
                if (!isGone(entry) && Exchange(found.Assure(entry), 0U) == Absent) {
                    links.push_back(Get(entries_[entry].root));
                }
            });
        }
        return links;
    }

    static constexpr std::size_t HintCount = 64;

    [[nodiscard]] TROUPE_DETAIL_HOT bool Serves(std::size_t source, const Blueprint* prefab) const noexcept {
        return sources_[source].prefab.get() == prefab && sources_[source].orphans.empty();
    }

    TROUPE_DETAIL_HOT std::uint32_t SourceOf(const std::shared_ptr<const Blueprint>& prefab) {
        std::uint32_t& hint = hints_[reinterpret_cast<std::uintptr_t>(prefab.get()) / sizeof(Blueprint) % HintCount];
        if (TROUPE_DETAIL_RARELY(sources_.empty() || !Serves(hint, prefab.get()))) {
            hint = Search(prefab);
        }
        return hint;
    }

    TROUPE_DETAIL_NOINLINE std::uint32_t Search(const std::shared_ptr<const Blueprint>& prefab) {
        const auto key = reinterpret_cast<std::uintptr_t>(prefab.get());
        std::uint32_t source = byPrefab_.Find(BytesOf(key), Keys{sources_});
        if (source == Absent) {
            source = NewSource(prefab, {});
            byPrefab_.Add(BytesOf(key), source, Keys{sources_});
            sources_[source].key = key;
        }
        return source;
    }

    std::uint32_t NewSource(const std::shared_ptr<const Blueprint>& prefab, DataValue::Object orphans) {
        newRecords_ += prefab->records.size();
        if (sources_.size() - freeSources_.Size() >= sourceLimit_ && newRecords_ * SweptPerRecord >= entries_.Size()) {
            Sweep();
        }
        if (freeSources_.Empty()) {
            freeSources_.MakeRoom(sources_.size() + 1); // so that a sweep needs no memory
            sources_.emplace_back();
            freeSources_.Push(static_cast<std::uint32_t>(sources_.size() - 1));
        }
        const std::uint32_t source = freeSources_.Pop();
        sources_[source] = {prefab, std::move(orphans)};
        return source;
    }

    TROUPE_DETAIL_HOT std::span<EntityId> ScratchFor(std::size_t count) {
        Buffer<EntityId>& ids =
            TROUPE_DETAIL_RARELY(depth_ == scratch_.Size()) ? scratch_.Emplace(entries_.GetHeap()) : scratch_[depth_];
        ids.Resize(count);
        return {ids.begin(), count};
    }

    TROUPE_DETAIL_HOT void Append(EntityId root, std::uint32_t source, std::span<const EntityId> members) {
        byIndex_.Extend(std::size_t{root.GetIndex()} + 1, Absent);
        members_.MakeRoom(members.size());
        entries_.Push({root, source, members_.Size()});
        for (const EntityId member : members) {
            members_.Push(member);
        }
        byIndex_[root.GetIndex()] = static_cast<std::uint32_t>(entries_.Size() - 1);
        if (TROUPE_DETAIL_RARELY(entries_.Size() >= entryLimit_)) {
            Sweep();
        }
    }

    TROUPE_DETAIL_NOINLINE void Sweep() noexcept {
        work_.steps += entries_.Size();
        holders_.Clear();
        indexed_ = 0;
        newRecords_ = 0;
        std::uint32_t kept = 0;
        std::size_t keptMembers = 0;
        for (const Entry entry : entries_) {
            if (entities_.IsAlive(entry.root)) {
                Source& source = sources_[entry.source];
                source.used = true;
                byIndex_[entry.root.GetIndex()] = kept;
                entries_[kept++] = {entry.root, entry.source, keptMembers};
                for (std::size_t i = 0; i < source.prefab->records.size(); ++i) {
                    members_[keptMembers++] = members_[entry.first + i];
                }
            }
        }
        entries_.Truncate(kept);
        members_.Truncate(keptMembers);
        for (std::uint32_t number = 0; number < sources_.size(); ++number) {
            Source& source = sources_[number];
            if (!Exchange(source.used, false) && source.batches == 0 && source.prefab != nullptr) {
                if (source.key != 0) {
                    byPrefab_.Erase(BytesOf(source.key), Keys{sources_});
                }
                source = {};
                freeSources_.Push(number);
            }
        }
        entryLimit_ = 2 * entries_.Size() + sources_.size() + FewEntries;
        sourceLimit_ = 2 * (sources_.size() - freeSources_.Size()) + 1;
    }

    /// A sweep waits for at least this many new entries, so that they share its fixed cost.
    static constexpr std::size_t FewEntries = 64;

    /// A sweep for the sake of prefabs waits until loading them has cost more than it will.
    static constexpr std::size_t SweptPerRecord = 64;

    const EntityTable& entities_;
    Buffer<Entry> entries_; ///< Those of dead roots too, until the next sweep.
    Buffer<EntityId> members_;
    Buffer<std::uint32_t> byIndex_;
    std::vector<Source> sources_;
    Buffer<std::uint32_t> freeSources_;
    OwningList<Buffer<EntityId>> scratch_; ///< For each depth of batches.
    HolderIndex holders_;                  ///< Of the first `indexed_` entries.
    TextIndex byPrefab_;                   ///< The sources that have no orphans.
    WorkCounts& work_;
    std::uint32_t indexed_ = 0;
    std::size_t newRecords_ = 0; ///< In the sources that were added since the last sweep.
    std::size_t depth_ = 0;
    std::uint32_t hints_[HintCount] = {}; ///< A likely source, by the address of its prefab.
    std::size_t entryLimit_ = FewEntries;
    std::size_t sourceLimit_ = 1;
};

} // namespace troupe::detail
