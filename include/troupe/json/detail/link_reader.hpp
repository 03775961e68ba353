#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/text.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/former_names.hpp"
#include "../../reflect/detail/link_record.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "form_reader.hpp"
#include "link_index.hpp"
#include "record_reader.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Gives a blueprint its links: those of its prefabs, as the file's `links` change them, and the file's own.
///
/// The file's own links, and the prefabs' that it marks as `here`, are *placed*: they come in the file's order. Any
/// other follows the one before it in its prefab, or if no placed one leads it, comes before all that are placed.
class LinkReader {
    using Kind = DataValue::Kind;

public:
    /// The records must have been read. `complete` is as for `RecordReader`.
    LinkReader(Blueprint& blueprint, const PartIndex& index, RecordReader& records, bool complete, Findings& findings)
        : blueprint_(blueprint), index_(index), records_(records), findings_(findings), complete_(complete) {}

    /// `kinds` is null if the file has none.
    void Read(DataValue* kinds, const Place& place) {
        for (const Blueprint::Instance& instance : blueprint_.instances) {
            Inherit(instance);
        }
        if (kinds != nullptr) {
            for (std::uint32_t number = 0; number < links_.size(); ++number) {
                byEnds_.Add(number);
            }
            for (DataMember& member : kinds->AsObject()) {
                ReadKind(member, *kinds, place);
            }
        }
        Finish();
    }

private:
    struct Note {
        std::size_t listedUnder = 0; ///< Which of the file's lists mentions it, counting from one.
        bool follows = false;        ///< The link before it in `links_` is of the same instance and kind.
        bool isThere = false;
    };

    void Inherit(const Blueprint::Instance& instance) {
        const std::string* kind = nullptr;
        for (const LinkRecord& original : instance.prefab->links) {
            LinkRecord link{Blueprint::ReferenceTo(instance.first + original.source.GetIndex()),
                            Blueprint::ReferenceTo(instance.first + original.target.GetIndex()), original.part};
            Blueprint::Shift(instance.first, link.part.value);
            notes_.Push({0, kind != nullptr && *kind == original.part.name,
                         !RecordOf(link.source).removed && !RecordOf(link.target).removed});
            links_.push_back(std::move(link));
            kind = &original.part.name;
        }
    }

    /// A kind's lists are read together, from its present name to the last of its former ones.
    void ReadKind(DataMember& member, DataValue& kinds, const Place& place) {
        const Part kind = index_.ResolveLink(member.key);
        if (kind.type == nullptr) {
            findings_.Warn(place[member.key], member.value.GetLine(), "links", member.key, [&] {
                return "unknown kind of link." +
                       SuggestNearest(member.key, index_.NamesOf(TypeDescription::Role::Link));
            });
            ReadList(kind, &member.value, place[member.key]);
        } else if (FindBetterName(*kind.type, member.key, kinds) == nullptr) {
            ReadList(kind, kinds.Find(kind.name), place[kind.name]);
            for (const std::string& former : kind.type->formerNames) {
                ReadList(kind, kinds.Find(former), place[former]);
            }
        }
    }

    void ReadList(const Part& kind, DataValue* list, const Place& place) {
        ++lists_;
        if (list != nullptr && findings_.Expect(place, *list, Kind::List)) {
            for (std::size_t i = 0; i < list->AsList().size() && !findings_.error; ++i) {
                ReadItem(kind, list->AsList()[i], place[i]);
                list->AsList()[i] = {};
            }
        }
    }

    void ReadItem(const Part& kind, DataValue& item, const Place& place) {
        const FormReader form(item, place, findings_, {"from", "to", "data", "removed", "here"});
        const DataValue* const from = form.Require("from", Kind::String);
        const DataValue* const to = form.Require("to", Kind::String);
        DataValue* const data = item.Find("data");
        const bool isRemoved = form.IsTrue("removed");
        const bool isHere = form.IsTrue("here");
        if (isRemoved && (isHere || data != nullptr)) {
            findings_.Fail(place, item.GetLine(), {R"(a link that is "removed" has no "data", and is not "here".)"});
        }
        if (findings_.error) {
            return;
        }
        const bool makes = !isRemoved && (!isHere || data != nullptr);
        const std::string_view outcome = makes ? "The link is left out." : "";
        const std::uint32_t source = records_.FindTarget(*from, place["from"], outcome);
        const std::uint32_t target = records_.FindTarget(*to, place["to"], outcome);
        if (source == Absent || target == Absent) {
            return;
        }

        const std::uint32_t number = Assure({Blueprint::ReferenceTo(source), Blueprint::ReferenceTo(target), kind});
        LinkRecord& link = links_[number];
        Note& note = notes_[number];
        if (note.listedUnder != 0) {
            return Clash(number, "is given twice.", item, place);
        }
        note.listedUnder = lists_;
        if (const std::uint32_t first = makes && HasOneTarget(link) ? bySource_.Add(number) : number; first != number) {
            note.isThere = false;
            return Clash(first, "is given too, and a source has one target of this kind.", item, place);
        }
        if (isHere || !note.isThere) {
            link.rank = ++placed_;
        }
        if (makes && (data != nullptr || !note.isThere)) {
            ReadData(link.part, data, item.GetLine(), place["data"]);
        }
        note.isThere = makes || (note.isThere && !isRemoved);
    }

    /// The number of the link that is like this one, which is added if there is none.
    std::uint32_t Assure(LinkRecord link) {
        const auto last = static_cast<std::uint32_t>(links_.size());
        links_.push_back(std::move(link));
        const std::uint32_t number = byEnds_.Add(last);
        number == last ? notes_.Push({}) : links_.pop_back();
        return number;
    }

    /// Within one list that is an error. Between two names of a kind, it is the work of an older build.
    void Clash(std::uint32_t earlier, std::string_view cause, const DataValue& item, const Place& place) {
        const LinkRecord& link = links_[earlier];
        const std::string which =
            Join({"the link from ", Quote(RecordOf(link.source).id), " to ", Quote(RecordOf(link.target).id), " "});
        if (notes_[earlier].listedUnder == lists_) {
            findings_.Fail(place, item.GetLine(), {which, cause});
        } else {
            findings_.Warn(place, item.GetLine(), "former name", place.outer->key, [&] {
                return Join({which, "is given under another name of this kind, which counts. This one is dropped."});
            });
        }
    }

    void ReadData(Part& part, DataValue* given, std::uint32_t line, const Place& place) {
        DataValue data;
        if (given != nullptr) {
            data = std::move(*given);
            records_.Resolve(data, place);
        } else if (part.type != nullptr) {
            data = NoFields(part.type);
            data.SetLine(line);
        }
        if (part.type != nullptr) {
            ForgetReplacedLists(*part.type, part.value, data);
        }
        Amend(part, std::move(data), complete_, place, findings_);
    }

    void Finish() {
        for (std::size_t i = 0; i < links_.size(); ++i) {
            if (LinkRecord& link = links_[i]; link.rank == 0 && notes_[i].follows) {
                link.rank = links_[i - 1].rank;
            }
        }
        for (const std::uint32_t number : InOrder(links_)) {
            const LinkRecord* const link = &links_[number];
            const std::uint32_t only = HasOneTarget(*link) ? bySource_.Find(link->part.name, link->source, {}) : Absent;
            if (notes_[number].isThere && (only == Absent || only == number)) { // the file's replaces a prefab's
                blueprint_.links.push_back({link->source, link->target, link->part});
            }
        }
    }

    static bool HasOneTarget(const LinkRecord& link) noexcept {
        return link.part.type != nullptr && link.part.type->oneTarget;
    }

    [[nodiscard]] const Blueprint::Record& RecordOf(EntityId reference) const noexcept {
        return blueprint_.records[reference.GetIndex()];
    }

    Blueprint& blueprint_;
    const PartIndex& index_;
    RecordReader& records_;
    Findings& findings_;
    bool complete_;
    std::vector<LinkRecord> links_;
    Buffer<Note> notes_{globalHeap}; ///< For each link.
    LinkIndex byEnds_{links_, LinkIndex::By::BothEnds};
    LinkIndex bySource_{links_, LinkIndex::By::Source}; ///< Those with one target that the file makes or changes.
    std::size_t lists_ = 0;
    std::uint64_t placed_ = 0;
};

} // namespace troupe::detail
