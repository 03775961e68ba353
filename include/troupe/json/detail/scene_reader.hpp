#pragma once

#include "../../core/detail/function.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/text.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/text_index.hpp"
#include "blueprint_order.hpp"
#include "form_reader.hpp"
#include "json_limits.hpp"
#include "link_reader.hpp"
#include "placeholders.hpp"
#include "record_reader.hpp"
#include "resource_reader.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Turns one parsed scene or prefab file into a blueprint: first the records, then their ids, then what they hold.
class SceneReader {
    using Kind = DataValue::Kind;

public:
    /// Gives the prefab at a path as the file spells it, or null after a fault. One with no records could not be
    /// loaded.
    using PrefabFinder = Function<std::shared_ptr<const Blueprint>(const DataValue& path, const Place& place)>;

    SceneReader(Blueprint& blueprint, const PartIndex& index, bool asPrefab, PrefabFinder findPrefab,
                Findings& findings)
        : blueprint_(blueprint), records_(blueprint.records), index_(index), findPrefab_(std::move(findPrefab)),
          findings_(findings), asPrefab_(asPrefab) {}

    bool Read(DataValue& document) {
        const FormReader form(document, top_, findings_,
                              {"format", "version", "entities", "roots", "links", "resources"});
        DataValue* const list = form.Require("entities", Kind::List);
        entries_.reserve(list != nullptr ? Lesser(list->AsList().size(), MaxSceneEntities + 1) : 0);
        for (std::size_t i = 0; !findings_.error && i < list->AsList().size(); ++i) {
            Survey(list->AsList()[i], list_[i], document);
        }
        if (findings_.error) {
            return false;
        }
        records_.reserve(count_);
        Each(&SceneReader::AddRecords);
        reader_.emplace(blueprint_, index_, asPrefab_, findings_);
        Each(&SceneReader::DeclareIds);
        Each(&SceneReader::ReadEntry);
        Each(&SceneReader::ReadChildren);
        Reorder(Absent, document.Find("roots"), top_["roots"]);
        if (!findings_.error) {
            OrderRecords(blueprint_);
            if (blueprint_.order.size() != records_.size()) { // some are removed, or in a cycle
                CheckCycles();
            }
            CheckRoots(list->GetLine());
        }
        if (DataValue* const links = form.Find("links", Kind::Object); !findings_.error) {
            LinkReader(blueprint_, index_, *reader_, asPrefab_, findings_).Read(links, top_["links"]);
        }
        if (DataValue* const given = form.Find("resources", Kind::Object); given != nullptr && !findings_.error) {
            blueprint_.resources = ReadResources(*given, index_, *reader_, asPrefab_, top_["resources"], findings_);
        }
        return !findings_.error;
    }

private:
    /// An item of the file's list. A large file does not fit in the cache, so few steps go back to its data.
    struct Entry {
        DataValue* data = nullptr; ///< Null once nothing more is needed of it.
        std::shared_ptr<const Blueprint> prefab;
        std::uint32_t first = 0;  ///< Of its records.
        std::uint32_t number = 0; ///< Of its own.
        std::uint32_t idLine = 0;
        std::uint32_t parentLine = 0;
        std::string id;
        DataValue* overrides = nullptr;
        std::vector<std::uint32_t> overridden; ///< The record for each override, or `Absent`.
        std::size_t instance = 0;
    };

    void Each(void (SceneReader::*step)(Entry&, const Place&)) {
        for (std::size_t i = 0; i < entries_.size() && !findings_.error; ++i) {
            (this->*step)(entries_[i], list_[i]);
        }
    }

    /// Checks an entry's keys, and adds up its prefab's size, before anything is expanded.
    void Survey(DataValue& data, const Place& place, const DataValue& document) {
        const FormReader form(
            data, place, findings_,
            {"id", "prefab", "name", "parent", "enabled", "children", "components", "scripts", "overrides"});
        Entry& entry = entries_.emplace_back();
        entry.data = &data;
        ReadId(form, entry.id, place);
        if (entry.id.empty()) {
            entry.id = "#" + std::to_string(entries_.size() - 1);
        }
        const auto lineOf = [&data](const DataValue* member) { return (member != nullptr ? *member : data).GetLine(); };
        entry.idLine = lineOf(data.Find("id"));
        entry.parentLine = lineOf(data.Find("parent"));
        entry.overrides = form.Find("overrides", Kind::Object);
        if (const DataValue* const path = form.Find("prefab", Kind::String); path != nullptr && !findings_.error) {
            entry.prefab = findPrefab_(*path, place["prefab"]);
            if (entry.prefab != nullptr && entry.prefab->records.empty()) {
                entry.prefab = (placeholders_ ? *placeholders_ : placeholders_.emplace(document))
                                   .Make(*entry.prefab, data, entry.id);
            }
        } else if (entry.overrides != nullptr) {
            findings_.Fail(place["overrides"], entry.overrides->GetLine(),
                           {R"(only an entity that has a "prefab" has overrides.)"});
        }
        entry.first = static_cast<std::uint32_t>(count_);
        entry.number = entry.first + (entry.prefab != nullptr ? entry.prefab->Root() : 0);
        count_ += entry.prefab != nullptr ? entry.prefab->records.size() : 1;
        prefabBytes_ += entry.prefab != nullptr ? entry.prefab->InstanceBytes(entry.id) : 0;
        if (count_ > MaxSceneEntities || prefabBytes_ > MaxExpandedBytes) {
            findings_.Fail(place, data.GetLine(), {TooManyEntities});
        }
    }

    void ReadId(const FormReader& form, std::string& id, const Place& place) const {
        if (const DataValue* const given = form.Find("id", Kind::String)) {
            id = given->AsString();
            if (id.empty() || id.starts_with('#')) {
                findings_.Fail(place["id"], given->GetLine(), {R"(an id is not empty, and does not begin with "#".)"});
            }
        }
    }

    void AddRecords(Entry& entry, const Place& place) {
        if (entry.prefab != nullptr) {
            Expand(entry);
        } else {
            records_.emplace_back().rank = entry.first;
        }
        records_[entry.number].id = std::move(entry.id);
        if (entry.overrides != nullptr) {
            MatchOverrides(entry, place["overrides"]);
            RemoveDescendants(entry, place["overrides"]);
            KeepOrphans(entry);
        }
    }

    void Expand(Entry& entry) {
        const std::uint32_t first = entry.first;
        for (const Blueprint::Record& original : entry.prefab->records) {
            Blueprint::Record& record = records_.emplace_back(original);
            record.id = IdTable::MemberId(entry.id, original.id);
            record.parent += record.parent != Absent ? first : 0;
            record.rank += first;
            for (Part& part : record.parts) {
                Blueprint::Shift(first, part.value);
            }
        }
        for (const TypeDescription* script : entry.prefab->scripts) {
            NoteScript(blueprint_, *script);
        }
        blueprint_.NoteInstanceOf(*entry.prefab);
        entry.instance = blueprint_.instances.size();
        blueprint_.instances.push_back({first, entry.prefab, {}});
    }

    void MatchOverrides(Entry& entry, const Place& list) {
        const Blueprint& prefab = *entry.prefab;
        const auto idOf = [&prefab](std::uint32_t number) -> std::string_view { return prefab.records[number].id; };
        TextIndex members;
        for (const std::uint32_t number : prefab.order) {
            (void)members.Add(idOf(number), number, idOf);
        }
        for (DataMember& change : entry.overrides->AsObject()) {
            const Place place = list[change.key];
            const std::uint32_t found = members.Find(change.key, idOf);
            const std::uint32_t number = entry.overridden.emplace_back(found != Absent ? entry.first + found : Absent);
            if (number == Absent) {
                findings_.Warn(place, change.value.GetLine(), prefab.files.front(), change.key, [&] {
                    return "the prefab has no entity with this id." + SuggestId(change.key, prefab);
                });
            } else if (number == entry.number) {
                entry.overridden.back() = Absent; // it may have become the root since the override was written
                findings_.Warn(place, change.value.GetLine(), prefab.files.front(), change.key,
                               [] { return R"(this is the prefab's root. Change it beside "prefab".)"; });
            } else if (change.value.Is(Kind::Null)) {
                records_[number].removed = true;
            } else {
                ReadId({change.value,
                        place,
                        findings_,
                        {"id", "name", "parent", "enabled", "children", "components", "scripts"}},
                       records_[number].id, place);
            }
        }
    }

    /// What the prefab has under a removed entity goes with it, unless an override gives it another parent.
    void RemoveDescendants(Entry& entry, const Place& list) {
        const Blueprint& prefab = *entry.prefab;
        const auto isRemoved = [this](std::uint32_t number) { return number != Absent && records_[number].removed; };
        if (std::ranges::none_of(entry.overridden, isRemoved)) {
            return;
        }
        std::vector<std::uint32_t> overrideOf(prefab.records.size(), Absent);
        for (std::size_t i = 0; i < entry.overridden.size(); ++i) {
            if (entry.overridden[i] != Absent) {
                overrideOf[entry.overridden[i] - entry.first] = static_cast<std::uint32_t>(i);
            }
        }
        for (const std::uint32_t number : prefab.order) {
            Blueprint::Record& record = records_[entry.first + number];
            const std::uint32_t i = overrideOf[number];
            const DataMember* const change = i != Absent ? &entry.overrides->AsObject()[i] : nullptr;
            if (record.removed || !isRemoved(record.parent) ||
                (change != nullptr && change->value.Find("parent") != nullptr)) {
                continue;
            }
            record.removed = true;
            if (change == nullptr) {
                OrphansOf(entry).push_back({prefab.records[number].id, DataValue::Object()});
                continue;
            }
            entry.overridden[i] = Absent;
            findings_.Warn(list[change->key], change->value.GetLine(), prefab.files.front(), change->key, [&] {
                return Join({"the prefab has this entity under ",
                             Quote(prefab.records[prefab.records[number].parent].id),
                             R"(, which is removed, so it is removed too. To keep it, give it a "parent".)"});
            });
        }
    }

    /// Before any reference is read, since an orphan may give an id.
    void KeepOrphans(const Entry& entry) {
        for (std::size_t i = 0; i < entry.overridden.size(); ++i) {
            if (entry.overridden[i] == Absent) {
                OrphansOf(entry).push_back(std::move(entry.overrides->AsObject()[i]));
            }
        }
    }

    DataValue::Object& OrphansOf(const Entry& entry) { return blueprint_.instances[entry.instance].orphans; }

    void DeclareIds(Entry& entry, const Place& place) {
        const std::size_t count = entry.prefab != nullptr ? entry.prefab->records.size() : 1;
        for (std::uint32_t number = entry.first; number < entry.first + count; ++number) {
            // A removed entity's id is free for another.
            if (!records_[number].removed) {
                reader_->Declare(number, place["id"], entry.idLine);
            }
        }
    }

    void ReadEntry(Entry& entry, const Place& place) {
        reader_->Read(entry.number, *entry.data, entry.prefab != nullptr, place);
        const Place list = place["overrides"];
        for (std::size_t i = 0; i < entry.overridden.size(); ++i) {
            DataMember& change = entry.overrides->AsObject()[i];
            if (entry.overridden[i] != Absent && !change.value.Is(Kind::Null)) {
                reader_->Read(entry.overridden[i], change.value, true, list[change.key]);
            }
        }
        if (entry.overrides != nullptr) {
            for (DataMember& orphan : OrphansOf(entry)) {
                reader_->Resolve(orphan.value, list[orphan.key], true);
            }
        }
        if (entry.overrides == nullptr && entry.data->Find("children") == nullptr) {
            *std::exchange(entry.data, nullptr) = {};
        }
    }

    void ReadChildren(Entry& entry, const Place& place) {
        Reorder(entry.number, entry.data != nullptr ? entry.data->Find("children") : nullptr, place["children"]);
        const Place list = place["overrides"];
        for (std::size_t i = 0; i < entry.overridden.size(); ++i) {
            const DataMember& change = entry.overrides->AsObject()[i];
            if (entry.overridden[i] != Absent) {
                Reorder(entry.overridden[i], change.value.Find("children"), list[change.key]["children"]);
            }
        }
    }

    /// The listed children trade ranks. Any other id is passed over, since a prefab may have changed under the list.
    void Reorder(std::uint32_t parent, const DataValue* list, const Place& place) {
        if (list == nullptr || !findings_.Expect(place, *list, Kind::List)) {
            return;
        }
        std::vector<std::uint32_t> children;
        std::vector<std::uint32_t> ranks;
        for (std::size_t i = 0; i < list->AsList().size() && !findings_.error; ++i) {
            const DataValue& id = list->AsList()[i];
            const std::uint32_t child =
                findings_.Expect(place[i], id, Kind::String) ? reader_->TryFind(id.AsString()) : Absent;
            if (child != Absent && records_[child].parent == parent) {
                children.push_back(child);
                ranks.push_back(records_[child].rank);
            } else if (!findings_.error) {
                findings_.Warn(place[i], id.GetLine(), "children", id.AsString(),
                               [] { return "no child has this id."; });
            }
        }
        SortList(ranks);
        if (std::adjacent_find(ranks.begin(), ranks.end()) != ranks.end()) {
            findings_.Fail(place, list->GetLine(), {"a child is listed twice."});
        }
        for (std::size_t i = 0; i < children.size(); ++i) {
            records_[children[i]].rank = ranks[i];
        }
    }

    void CheckCycles() {
        enum class Fate : std::uint8_t { Unknown, Climbing, Settled };
        std::vector<Fate> fates(records_.size());
        std::vector<std::uint32_t> climbed;
        bool mended = false;
        for (std::uint32_t start = 0; start < records_.size() && !findings_.error; ++start) {
            std::uint32_t at = start;
            for (; at != Absent && fates[at] == Fate::Unknown; at = records_[at].parent) {
                fates[climbed.emplace_back(at)] = Fate::Climbing;
            }
            if (at != Absent && fates[at] == Fate::Climbing) {
                mended = BreakCycle(at);
                if (!mended) {
                    FailAtParent(at, Join({"the parents form a cycle: ", SpellCycle(at), "."}));
                }
            }
            for (; !climbed.empty(); climbed.pop_back()) {
                fates[climbed.back()] = Fate::Settled;
            }
        }
        if (mended) {
            blueprint_.order.clear();
            OrderRecords(blueprint_);
        }
    }

    /// An instance's root cannot stand in as the parent of its own ancestor, which is left with none.
    bool BreakCycle(std::uint32_t start) {
        std::uint32_t at = start;
        while (!reader_->IsAdopted(at)) {
            at = records_[at].parent;
            if (at == start) {
                return false;
            }
        }
        records_[at].parent = Absent;
        return true;
    }

    void CheckRoots(std::size_t line) {
        const auto isRoot = [this](std::uint32_t number) { return records_[number].parent == Absent; };
        if (const auto roots = std::ranges::count_if(blueprint_.order, isRoot); asPrefab_ && roots != 1) {
            findings_.Fail(list_, line,
                           {"a prefab has one entity without a parent, and this has ", std::to_string(roots), "."});
        }
    }

    [[nodiscard]] std::size_t EntryOf(std::uint32_t number) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(entries_, number, {}, &Entry::first) -
                                        entries_.begin()) -
               1;
    }

    void FailAtParent(std::uint32_t number, std::string_view cause) {
        findings_.Fail(list_[EntryOf(number)]["parent"], entries_[EntryOf(number)].parentLine, {cause});
    }

    [[nodiscard]] std::string SpellCycle(std::uint32_t start) const {
        std::string text = Quote(records_[start].id);
        std::uint32_t at = start;
        for (int shown = 0; shown < 8; ++shown) {
            at = records_[at].parent;
            text += Join({" -> ", Quote(records_[at].id)});
            if (at == start) {
                return text;
            }
        }
        return text + " -> ...";
    }

    const Place top_{};
    const Place list_ = top_["entities"];
    Blueprint& blueprint_;
    std::vector<Blueprint::Record>& records_;
    const PartIndex& index_;
    PrefabFinder findPrefab_;
    Findings& findings_;
    bool asPrefab_;
    std::vector<Entry> entries_;
    std::size_t count_ = 0;
    std::uint64_t prefabBytes_ = 0;
    std::optional<RecordReader> reader_;
    std::optional<Placeholders> placeholders_;
};

} // namespace troupe::detail
