#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/text.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/former_names.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/script_binding.hpp"
#include "../../reflect/detail/settings_keeper.hpp"
#include "../../reflect/detail/text_index.hpp"
#include "blueprint_order.hpp"
#include "form_reader.hpp"
#include "json_limits.hpp"
#include "lost_members.hpp"
#include "scene_syntax.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Nothing for a large file, where the search could take longer than loading it; or for a removed entity's id.
inline std::string SuggestId(std::string_view wrong, const Blueprint& among) {
    const bool helps = among.records.size() <= 2000 && !Contains(among.records, wrong, &Blueprint::Record::id);
    return helps ? SuggestNearest(wrong, among.records, &Blueprint::Record::id) : "";
}

/// Takes out of a prefab's value each list that `changes` gives, or an array would keep what the new list leaves out.
inline void ForgetReplacedLists(const TypeDescription& type, DataValue& value, const DataValue& changes) {
    if (!AreObjects(value, changes)) {
        return;
    }
    const TypeDescription& object = Unwrapped(type);
    for (const DataMember& change : changes.AsObject()) {
        const TypeDescription::Field* const field = object.FindField(change.key);
        if (field == nullptr || FindBetterName(*field, change.key, changes) != nullptr) {
            continue;
        }
        if (change.value.Is(DataValue::Kind::List)) {
            EraseIf(value.AsObject(), [field](const DataMember& member) { return member.key == field->name; });
        } else if (DataValue* const inner = value.Find(field->name)) {
            ForgetReplacedLists(*field->type, *inner, change.value);
        }
    }
}

/// Reads what an entity's entry or override says into its record, once the file's ids are all known.
class RecordReader {
    using Kind = DataValue::Kind;

public:
    /// With `complete`, parts get every field, as a prefab's must to be compared with its instances.
    RecordReader(Blueprint& blueprint, const PartIndex& index, bool complete, Findings& findings)
        : blueprint_(blueprint), records_(blueprint.records), index_(index), findings_(findings), complete_(complete) {
        byId_.Reserve(records_.size());
    }

    /// The record's id must not change after this.
    bool Declare(std::uint32_t number, const Place& place, std::size_t line) {
        return byId_.Add(records_[number].id, number, Ids{records_}) == number ||
               findings_.Fail(place, line, {"the id ", Quote(records_[number].id), " is given twice."});
    }

    [[nodiscard]] std::uint32_t TryFind(std::string_view id) const { return byId_.Find(id, Ids{records_}); }

    /// Whether an instance's root stands in for the parent that the record was given.
    [[nodiscard]] bool IsAdopted(std::uint32_t number) const { return number < adopted_.Size() && adopted_[number]; }

    /// `inherits` says that the record began as a prefab's.
    void Read(std::uint32_t number, DataValue& entry, bool inherits, const Place& place) {
        Blueprint::Record& record = records_[number];
        const FormReader form(entry, place, findings_);
        form.Read("name", record.name);
        if (const DataValue* const enabled = form.Find("enabled", Kind::Boolean)) {
            record.enabled = enabled->AsBool();
        }
        if (const DataValue* const parent = entry.Find("parent")) {
            record.parent = parent->Is(Kind::Null) ? Absent : FindParent(number, *parent, place["parent"]);
        }
        DataValue* const components = form.Find("components", Kind::Object);
        DataValue* const scripts = form.Find("scripts", Kind::Object);
        const auto count = [](const DataValue* list) { return list != nullptr ? list->AsObject().size() : 0; };
        record.parts.reserve(record.parts.size() + Lesser(count(components) + count(scripts), MaxEntityParts));
        ReadParts(record, components, false, inherits, place["components"]);
        ReadParts(record, scripts, true, inherits, place["scripts"]);
        if (const std::optional<GivenBinding> given = std::exchange(binding_, std::nullopt);
            given && !findings_.error) {
            CheckBinding(record.parts, place["components"][given->key][ScriptBinding::Key], given->line);
        }
        OrderParts(record.parts);
    }

    /// Turns each `{"$ref": id}` into a reference to a record. With `lenient`, one to a missing entity is null.
    void Resolve(DataValue& data, const Place& place, bool lenient = false) {
        ResolveReferences(data, place, findings_, [&](const DataValue& id, const Place& at) {
            if (const EntityId gone = FindGone(id)) {
                blueprint_.gone.push_back(gone);
                return Blueprint::ReferenceTo(records_.size() + blueprint_.gone.size() - 1);
            }
            const std::uint32_t number = FindTarget(id, at, "The reference becomes null.", lenient);
            return number != Absent ? Blueprint::ReferenceTo(number) : EntityId();
        });
    }

    /// The record that has an id. `Absent` on a fault, and for an entity that an instance has lost: then a warning
    /// gives the `outcome`, unless that is empty. With `lenient`, no id is a fault.
    std::uint32_t FindTarget(const DataValue& id, const Place& place, std::string_view outcome, bool lenient = false) {
        if (!findings_.Expect(place, id, Kind::String) || findings_.error) {
            return Absent;
        }
        const std::uint32_t number = TryFind(id.AsString());
        if (number == Absent) {
            NoteMissing(id, place, outcome, lenient);
        }
        return number;
    }

    /// Warns, if `list` also gives the part by a name that counts for more.
    bool IsSuperseded(const Part& part, const DataMember& member, const DataValue& list, const Place& place) {
        const std::string* const better = part.type != nullptr ? FindBetterName(*part.type, member.key, list) : nullptr;
        if (better != nullptr) {
            findings_.Warn(place, member.value.GetLine(), "former name", member.key, [&] {
                return Join(
                    {"this type is also given as ", Quote(*better), ", which counts. The value here is dropped."});
            });
        }
        return better != nullptr;
    }

private:
    struct Ids {
        std::string_view operator()(std::uint32_t number) const noexcept { return records[number].id; }

        const std::vector<Blueprint::Record>& records;
    };

    /// Where the entry that is being read names the script of a `NativeScriptComponent`.
    struct GivenBinding {
        std::string_view key;
        std::uint32_t line;
    };

    /// Null unless this is a saved game, and the id is that of an entity which it no longer has.
    [[nodiscard]] EntityId FindGone(const DataValue& id) const {
        return blueprint_.isGame && id.Is(Kind::String) && TryFind(id.AsString()) == Absent ? ParseId(id.AsString())
                                                                                            : EntityId();
    }

    /// `Absent` on a fault.
    std::uint32_t FindParent(std::uint32_t child, const DataValue& id, const Place& place) {
        if (!findings_.Expect(place, id, Kind::String) || findings_.error) {
            return Absent;
        }
        if (const std::uint32_t number = TryFind(id.AsString()); number != Absent) {
            return number;
        }
        adopted_.Extend(child + std::size_t{1}, false);
        adopted_[child] = true;
        return NoteMissing(id, place, "The instance's root stands in as the parent.", false);
    }

    /// A prefab may change under the files that use it, so an id within an instance is only a warning. Gives the root
    /// of that instance, or `Absent`.
    std::uint32_t NoteMissing(const DataValue& id, const Place& place, std::string_view outcome, bool lenient) {
        const std::string& text = id.AsString();
        const std::uint32_t root = (lost_ ? *lost_ : lost_.emplace(blueprint_)).FindRoot(text);
        if (root != Absent && !outcome.empty()) {
            findings_.Warn(place, id.GetLine(), outcome, text, [&] {
                return Join({"the instance ", Quote(records_[root].id), " has no entity with the id ", Quote(text),
                             ". ", outcome, SuggestMember(text, root)});
            });
        } else if (root == Absent && !lenient) {
            findings_.Fail(place, id.GetLine(),
                           {"no entity in this file has the id ", Quote(text), ".", SuggestId(text, blueprint_)});
        }
        return root;
    }

    /// By the id within the prefab, since the instance's own would make every member look alike.
    [[nodiscard]] std::string SuggestMember(std::string_view id, std::uint32_t root) const {
        const auto after = std::ranges::upper_bound(blueprint_.instances, root, {}, &Blueprint::Instance::first);
        const std::string start = records_[root].id + "/";
        return id.starts_with(start) ? SuggestId(id.substr(start.size()), *(after - 1)->prefab) : "";
    }

    void ReadParts(Blueprint::Record& record, DataValue* given, bool scripts, bool inherits, const Place& list) {
        if (given == nullptr) {
            return;
        }
        if (given->AsObject().size() > MaxEntityParts) {
            findings_.Fail(list, given->GetLine(), {TooManyParts});
        }
        for (DataMember& member : given->AsObject()) {
            const Place place = list[member.key];
            Part part = index_.ResolveSaved(member.key);
            if (findings_.error || !Admit(part, scripts, member.value.GetLine(), place)) {
                return;
            }
            if (IsSuperseded(part, member, *given, place)) {
                continue;
            }
            const bool isBinding = ScriptBinding::Is(part); // it may be there already, by another of its names
            if (const DataValue* const script = isBinding ? member.value.Find(ScriptBinding::Key) : nullptr) {
                binding_ = GivenBinding{member.key, script->GetLine()};
            }
            Part* const old = inherits || isBinding ? FindPart(record.parts, part) : nullptr;
            if (inherits && member.value.Is(Kind::Null)) {
                EraseIf(record.parts, [&part](const Part& other) { return other.IsSameAs(part); });
                continue;
            }
            Resolve(member.value, place);
            if (!part.IsKnown() && scripts && member.value.Is(Kind::Object)) {
                part.provider = SettingsKeeper::Awaiting(index_.providers, part.name);
            }
            if (old != nullptr && old->type != nullptr) {
                ForgetReplacedLists(*old->type, old->value, member.value);
            }
            Amend(old != nullptr ? *old : record.parts.emplace_back(std::move(part)), std::move(member.value),
                  complete_, place, findings_);
        }
    }

    /// Once the entity's scripts are read. Gives the bound script its present name.
    void CheckBinding(std::vector<Part>& parts, const Place& place, std::size_t line) {
        Part* binding = nullptr;
        for (Part& part : parts) {
            binding = binding == nullptr && ScriptBinding::Is(part) ? &part : binding;
        }
        if (binding == nullptr || binding->value.Find(ScriptBinding::Key)->AsString().empty()) {
            return;
        }
        const Part script = index_.Resolve(binding->value.Find(ScriptBinding::Key)->AsString());
        binding->value.Set(ScriptBinding::Key, script.name);
        if (script.IsKnown() && (script.type == nullptr || !script.isScript)) {
            findings_.Fail(place, line, {Quote(script.name), " is not a C++ script, so it cannot be bound."});
        } else if (ScriptBinding::BoundBy(*binding, parts) == nullptr) {
            findings_.Warn(place, line, "bound", script.name, [&] {
                std::vector<std::string> names;
                for (const Part& part : parts) {
                    part.isScript ? names.push_back(part.name) : void();
                }
                return Join({"the entity has no ", Quote(script.name), R"( under "scripts", so nothing is bound.)",
                             SuggestNearest(script.name, names)});
            });
        } else if (!script.IsKnown()) {
            binding->hasUnknown = true; // so that it is kept, as the script is
        }
    }

    bool Admit(Part& part, bool script, std::size_t line, const Place& place) {
        if (!part.IsKnown()) {
            part.isScript = script;
            findings_.Warn(place, line, script ? "scripts" : "components", part.name, [&] {
                const auto names =
                    index_.NamesOf(script ? TypeDescription::Role::Script : TypeDescription::Role::Component);
                return Join({script ? "unknown script." : "unknown component.", SuggestNearest(part.name, names)});
            });
        } else if (part.isScript != script) {
            findings_.Fail(place, line,
                           {script ? R"(this is a component. List it under "components".)"
                                   : R"(this is a script. List it under "scripts".)"});
        }
        if (part.type != nullptr && part.isScript) {
            NoteScript(blueprint_, *part.type);
        }
        return !findings_.error;
    }

    Blueprint& blueprint_;
    std::vector<Blueprint::Record>& records_;
    const PartIndex& index_;
    Findings& findings_;
    bool complete_;
    TextIndex byId_;
    std::optional<GivenBinding> binding_;
    std::optional<LostMembers> lost_; ///< Made on first use, so that a sound file does not pay for it.
    Buffer<bool> adopted_{globalHeap};
};

} // namespace troupe::detail
