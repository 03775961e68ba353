#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../reflect/type_catalog.hpp"
#include "blueprint_order.hpp"
#include "json_document.hpp"
#include "json_limits.hpp"
#include "link_capture.hpp"
#include "part_capture.hpp"
#include "placeholders.hpp"
#include "resource_capture.hpp"
#include "save_target.hpp"
#include "saved_instances.hpp"
#include "scene_syntax.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Turns entities into a scene file's data. An instance of a prefab is written as what differs from the prefab.
class SceneWriter {
    using Kind = DataValue::Kind;

public:
    /// With no `target` it writes a saved game's entities, which go by their own ids, and are no instances.
    SceneWriter(Scene& scene, std::span<const EntityId> roots, const TypeCatalog& catalog, SaveTarget* target,
                Findings& findings)
        : scene_(scene), index_(IndexOf(catalog)), ids_(target != nullptr ? &IdTable::Of(scene) : nullptr),
          findings_(findings), target_(target), set_(WithDescendants(scene, roots)), seats_(set_.ids.size()),
          instances_(scene, set_, target) {}

    DataValue Write() {
        ids_ != nullptr ? ids_->NameMembers(set_.ids) : void();
        FindInstances();
        Rank();
        DataValue::List entries;
        const Place top;
        const Place list = top["entities"];
        std::vector<Entity> roots;
        for (std::size_t i = 0; i < set_.ids.size() && !findings_.error; ++i) {
            if (const Entity entity = scene_.GetEntity(set_.ids[i]); !entity.GetParent()) {
                roots.push_back(entity);
            }
            if (!seats_[i].isMember) {
                entries.push_back(WriteEntry(i, list[entries.size()]));
            }
        }
        DataValue document = NewDocument(SceneFormat);
        document.Set("entities", std::move(entries));
        WriteOrder(document.AsObject(), "roots", roots);
        if (DataValue::Object links = WriteLinks(top["links"]); !links.empty()) {
            document.Set("version", VersionWithLinks);
            document.Set("links", std::move(links));
        }
        return document;
    }

    /// For a document of the whole scene.
    void AddResources(DataValue& document) {
        const Place top;
        const Place list = top["resources"];
        std::vector<Part> parts = CaptureResources(scene_, index_, set_, list, findings_);
        if (!parts.empty()) {
            document.Set("version", VersionWithResources);
            WriteParts(document.AsObject(), parts, {}, {}, false, list);
        }
    }

    /// No file is written after an error, so a place in its list would tell nobody which entity is meant.
    [[nodiscard]] DataError WithEntityNamed(DataError error) const {
        const std::size_t open = error.place.find('[') + 1;
        std::optional<std::size_t> left =
            FromChars<std::size_t>(error.place.substr(open, error.place.find(']') - open));
        for (std::size_t i = 0; left && error.place.starts_with("entities") && i < seats_.size(); ++i) {
            if (!seats_[i].isMember && (*left)-- == 0) {
                const EntityId id = culprit_ ? culprit_ : EntityAt(i, error.place);
                error.cause += Join({" This is ", WorldOf(scene_.GetRegistry()).checks.Describe(id), "."});
                break;
            }
        }
        for (const WrittenLink& link : written_) {
            const Place top;
            if (error.place.starts_with(top["links"][link.kind->name][link.item].ToString())) {
                error.cause += LinkCapture::Name(scene_, link.source, link.target);
            }
        }
        return error;
    }

    /// Null for an entity that is not in the file.
    [[nodiscard]] EntityId Saved(EntityId id) const noexcept { return set_.Find(id) != Absent ? id : EntityId(); }

    /// Calls `visit(id, link)` for each item of the list that was written. Only an instance has a link.
    template <class Visit>
    void ForEachEntry(const Visit& visit) const {
        for (std::size_t i = 0; i < seats_.size(); ++i) {
            if (!seats_[i].isMember) {
                visit(set_.ids[i], seats_[i].link);
            }
        }
    }

private:
    /// How an entity stands in the file.
    struct Seat {
        const PrefabLink* link = nullptr;      ///< If it is written as an instance.
        const std::string* id = nullptr;       ///< If not its stable id.
        bool isMember = false;                 ///< Of an instance, and not its root.
        const std::string* unpacked = nullptr; ///< The file of its prefab, if that holds this file.
        std::size_t rank = 0;                  ///< What loading gives it, unless its parent lists its children.
    };

    /// A link of a described kind, whose data may prove unfit for a file.
    struct WrittenLink {
        const TypeDescription* kind;
        std::size_t item; ///< In the list of its kind.
        EntityId source;
        EntityId target;
    };

    void FindInstances() {
        for (const PrefabLink& link : instances_.kept) {
            const std::uint32_t i = set_.Find(link.root);
            seats_[i].link = &link;
            for (const EntityId member : link.members) {
                if (const std::uint32_t at = set_.Find(member); at != Absent && at != i) {
                    seats_[at].isMember = true;
                }
            }
        }
        for (const PrefabLink& link : instances_.unpacked) {
            const std::uint32_t i = set_.Find(link.root);
            if (i == 0 && target_->Is(link.prefab->files.front())) {
                KeepPrefabsIds(link);
            } else if (i != Absent) {
                seats_[i].unpacked = &link.prefab->files.front();
            }
        }
        for (Seat& seat : seats_) {
            seat.link = seat.isMember ? nullptr : seat.link; // the outer instance speaks for it
        }
    }

    /// For an instance that is saved over its own prefab: other files know the prefab's entities by these ids.
    void KeepPrefabsIds(const PrefabLink& link) {
        for (std::size_t i = 0; i < link.members.size(); ++i) {
            const Blueprint::Record& record = link.prefab->records[i];
            const std::uint32_t at = set_.Find(link.members[i]);
            if (at != Absent && record.HasOwnId() && set_.Find(ids_->Find(record.id)) == Absent) {
                seats_[at].id = &record.id;
            }
        }
    }

    /// The entity that a place is in, within the item for the entity at `at`: that one, or a member of its instance.
    [[nodiscard]] EntityId EntityAt(std::size_t at, std::string_view place) const {
        place.remove_prefix(Lesser(place.find(']') + 2, place.size()));
        const PrefabLink* const link = seats_[at].link;
        for (std::size_t i = 0; link != nullptr && i < link->members.size(); ++i) {
            const Place overrides{nullptr, "overrides"};
            if (Saved(link->members[i]) && place.starts_with(overrides[link->prefab->records[i].id].ToString() + '.')) {
                return link->members[i];
            }
        }
        return set_.ids[at];
    }

    std::string IdOf(EntityId id) {
        const std::string* const special = seats_[set_.Find(id)].id;
        return special != nullptr ? *special : ids_ != nullptr ? ids_->TextOf(id) : SpellId(id);
    }

    void Rank() {
        std::size_t next = 0;
        std::uint64_t bytes = 0;
        for (std::size_t number = 0; number < seats_.size(); ++number) {
            Seat& seat = seats_[number];
            if (const PrefabLink* const link = seat.link) {
                for (std::size_t i = 0; i < link->members.size(); ++i) {
                    if (const std::uint32_t at = set_.Find(link->members[i]); at != Absent) {
                        seats_[at].rank = next + link->prefab->records[i].rank;
                    }
                }
                next += link->members.size();
                bytes += link->prefab->InstanceBytes(IdOf(set_.ids[number]));
            } else if (!seat.isMember) {
                seat.rank = next++;
            }
        }
        if (next > MaxSceneEntities || bytes > MaxExpandedBytes) {
            findings_.Fail({}, 0, {TooManyEntities});
        }
    }

    DataValue WriteEntry(std::size_t at, const Place& place) {
        const EntityId id = set_.ids[at];
        DataValue::Object entry{{"id", IdOf(id)}};
        const PrefabLink* const link = seats_[at].link;
        if (seats_[at].unpacked != nullptr) {
            const std::string& file = *seats_[at].unpacked;
            findings_.Warn(place, 0, "unpacked", file, [&] {
                return Join({"this instance of ", file, " is written in full, or the file would contain itself."});
            });
        }
        if (link == nullptr) {
            WriteChanges(entry, id, nullptr, 0, place);
            return entry;
        }
        const Blueprint& prefab = *link->prefab;
        entry.push_back({"prefab", target_->PathTo(prefab)});
        WriteChanges(entry, id, link, prefab.Root(), place);
        if (DataValue::Object overrides = WriteOverrides(id, *link, place["overrides"]); !overrides.empty()) {
            entry.push_back({"overrides", std::move(overrides)});
        }
        return entry;
    }

    DataValue::Object WriteOverrides(EntityId root, const PrefabLink& link, const Place& list) {
        DataValue::Object overrides;
        const MemberFinder orphans(link.orphans.AsObject());
        for (const std::uint32_t number : link.prefab->order) {
            const Blueprint::Record& record = link.prefab->records[number];
            const EntityId member = link.members[number];
            DataValue::Object changes;
            if (set_.Find(member) == Absent) {
                if (orphans.Find(record.id) == Absent) { // an orphan returns if the prefab moves its entity again
                    overrides.push_back({record.id, {}});
                }
            } else if (member != root) {
                if (IdOf(member) != IdTable::MemberId(IdOf(root), record.id)) {
                    changes.push_back({"id", IdOf(member)});
                }
                WriteChanges(changes, member, &link, number, list[record.id]);
            }
            if (!changes.empty()) {
                overrides.push_back({record.id, std::move(changes)});
            }
        }
        for (const DataMember& orphan : link.orphans.AsObject()) {
            if (!orphan.value.Is(Kind::Object) || !orphan.value.AsObject().empty()) {
                SpellReferences(overrides.emplace_back(orphan).value, list[orphan.key]);
            }
        }
        return overrides;
    }

    /// Writes where an entity differs from one of an instance's records, or with no `link` all of it. A placeholder's
    /// record is a guess, so whatever the file said of the entity is said again.
    void WriteChanges(DataValue::Object& entry, EntityId id, const PrefabLink* link, std::uint32_t number,
                      const Place& place) {
        Blueprint::Record blank;
        const DataValue* const given =
            link != nullptr && !link->prefab->given.empty() ? &link->prefab->given[number] : nullptr;
        const auto said = [given](const char* key) { return given != nullptr && given->Find(key) != nullptr; };
        const Blueprint::Record& base = link != nullptr ? link->prefab->records[number] : blank;
        const std::span<const EntityId> members = link != nullptr ? link->members : std::span<const EntityId>();
        const Entity entity = scene_.GetEntity(id);
        const bool failedBefore = findings_.error.has_value();
        if (entity.GetName() != base.name || said("name")) {
            entry.push_back({"name", entity.GetName()});
        }
        const EntityId parent = Saved(entity.GetParent());
        if (base.parent != Absent ? !parent || parent != members[base.parent] || said("parent")
                                  : static_cast<bool>(parent)) {
            entry.push_back({"parent", parent ? DataValue(IdOf(parent)) : DataValue()});
        }
        if (entity.IsEnabledSelf() != base.enabled || said("enabled")) {
            entry.push_back({"enabled", entity.IsEnabledSelf()});
        }
        WriteOrder(entry, "children", entity.GetChildren(), said("children"));
        std::vector<Part> parts = CaptureParts(entity, index_, set_, base, members, place, findings_);
        SortList(parts, [](const Part& a, const Part& b) { return a.name < b.name; });
        if (given != nullptr) {
            blank.parts = ReduceToGiven(parts, *given, index_);
        }
        WriteParts(entry, parts, given != nullptr ? blank : base, members, false, place["components"]);
        WriteParts(entry, parts, given != nullptr ? blank : base, members, true, place["scripts"]);
        culprit_ = findings_.error && !failedBefore ? id : culprit_;
    }

    /// Unless `always`, only where loading would give another order.
    void WriteOrder(DataValue::Object& entry, const char* key, const std::vector<Entity>& children,
                    bool always = false) {
        if (always ||
            !std::ranges::is_sorted(children, {}, [this](Entity child) { return seats_[set_.Find(child)].rank; })) {
            DataValue::List ids;
            for (const Entity child : children) {
                ids.emplace_back(IdOf(child));
            }
            entry.push_back({key, std::move(ids)});
        }
    }

    /// A part that the base has and the entity lacks is null. So in an instance, one whose value is null is written as
    /// a reference to nothing.
    void WriteParts(DataValue::Object& entry, std::vector<Part>& parts, const Blueprint::Record& base,
                    std::span<const EntityId> members, bool scripts, const Place& list) {
        DataValue::Object written;
        for (const Part& usual : base.parts) {
            if (usual.isScript == scripts && FindPart(parts, usual) == nullptr) {
                written.push_back({usual.name, {}});
            }
        }
        const bool anyRemoved = !written.empty();
        for (Part& part : parts) {
            if (part.isScript != scripts) {
                continue;
            }
            const Part* const usual = FindPart(base.parts, part);
            if (usual != nullptr && !ReduceToChanges(scene_, part.value, usual->value, members)) {
                continue;
            }
            if (!written.empty() && written.back().key == part.name) {
                findings_.Fail(list[part.name], 0, {"two scripts have this name. Rename one, or remove a provider."});
            }
            SpellReferences(part.value, list[part.name]);
            if (!members.empty() && part.value.Is(Kind::Null)) {
                part.value = DataValue::Object{{std::string(ReferenceKey), {}}};
            }
            written.push_back({std::move(part.name), std::move(part.value)});
        }
        if (anyRemoved) {
            SortByKey(written);
        }
        if (written.size() > MaxEntityParts) {
            findings_.Fail(list, 0, {TooManyParts});
        }
        if (!written.empty()) {
            entry.push_back({std::string(list.key), std::move(written)});
        }
    }

    DataValue::Object WriteLinks(const Place& place) {
        LinkCapture capture(scene_, index_, set_, findings_);
        DataValue::Object kinds;
        if (findings_.error) {
            return kinds;
        }
        for (const Seat& seat : seats_) {
            if (seat.link != nullptr) {
                capture.Subtract(*seat.link->prefab, seat.link->members);
            }
        }
        for (const LinkCapture::Item& item : capture.Items()) {
            Part& part = item.link->part;
            if (kinds.empty() || kinds.back().key != part.name) {
                kinds.push_back({part.name, DataValue::List()});
            }
            DataValue::List& list = kinds.back().value.AsList();
            DataValue::Object entry{{"from", IdOf(item.link->source)}, {"to", IdOf(item.link->target)}};
            if (item.isRemoved || item.isHere) {
                entry.push_back({item.isRemoved ? "removed" : "here", true});
            }
            if (item.hasData) {
                SpellReferences(part.value, place[part.name][list.size()]["data"]);
                entry.push_back({"data", std::move(part.value)});
            }
            if (item.link->object != nullptr) {
                written_.Push({part.type, list.size(), item.link->source, item.link->target});
            }
            list.push_back(std::move(entry));
        }
        return kinds;
    }

    void SpellReferences(DataValue& data, const Place& place) {
        detail::SpellReferences(data, place, [this](EntityId id, const Place& at) {
            if (ids_ == nullptr) {
                return SpellId(id);
            }
            if (!Saved(id) && scene_.GetRegistry().IsAlive(id)) {
                findings_.Warn(at, 0, "outside", at.key,
                               [] { return "it refers to an entity outside the prefab, and is written as null."; });
            }
            return Saved(id) ? IdOf(id) : std::string();
        });
    }

    Scene& scene_;
    const PartIndex& index_;
    IdTable* ids_;
    Findings& findings_;
    SaveTarget* target_;
    EntitySet set_;
    std::vector<Seat> seats_;
    const SavedInstances instances_;
    EntityId culprit_; ///< The entity whose parts could not be written.
    Buffer<WrittenLink> written_{globalHeap};
};

} // namespace troupe::detail
