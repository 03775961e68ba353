#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/text.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/link_gathering.hpp"
#include "../../reflect/detail/link_record.hpp"
#include "link_index.hpp"
#include "part_capture.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace troupe::detail {

/// Works out what a file must say of its entities' links, for `LinkReader` to give them back in their order.
class LinkCapture {
public:
    /// One item of a file's `links`.
    struct Item {
        LinkRecord* link;
        bool hasData; ///< It is the value of the link's part.
        bool isRemoved;
        bool isHere;
    };

    LinkCapture(Scene& scene, const PartIndex& index, const EntitySet& saved, Findings& findings)
        : scene_(scene), index_(index), saved_(saved), findings_(findings), gathered_(scene, index, saved.ids) {
        for (const TypeInfo* info : gathered_.undescribed) {
            WarnOfUnsaved(DisplayName(*info), "describe it with AddLink, or Ignore it.", list_, findings);
        }
        for (std::uint32_t number = 0; number < links_.size() && !findings.error; ++number) {
            notes_.Push({});
            notes_[number].isWritten = Capture(number);
        }
    }

    /// Leaves only what differs from a prefab in the links of one of its instances. Call it in the file's order.
    void Subtract(const Blueprint& prefab, std::span<const EntityId> members) {
        std::uint32_t leader = Absent;
        for (const LinkRecord& usual : prefab.links) {
            const EntityId source = members[usual.source.GetIndex()];
            const EntityId target = members[usual.target.GetIndex()];
            if (saved_.Find(source) == Absent || saved_.Find(target) == Absent) {
                continue;
            }
            const std::uint32_t number = byEnds_.Find(usual.part.name, source, target);
            if (number == Absent) {
                links_.push_back({source, target, {usual.part.name}, ~std::uint64_t{0}});
                notes_.Push({.isWritten = true, .isRemoved = true});
                continue;
            }
            Note& note = notes_[number];
            note.inherited = ++inherited_;
            note.leader = leader != Absent && links_[leader].part.name == usual.part.name ? leader : Absent;
            note.isChanged = ReduceToChanges(scene_, links_[number].part.value, usual.part.value, members);
            leader = number;
        }
    }

    /// By kind. A prefab's link is marked as here only if loading would put it elsewhere.
    [[nodiscard]] Buffer<Item> Items() {
        Buffer<Item> items(globalHeap);
        std::uint32_t last = Absent;
        bool anyPlaced = false;
        for (const std::uint32_t number : InOrder(links_)) {
            LinkRecord* const link = &links_[number];
            const Note& note = notes_[number];
            if (!note.isWritten) {
                continue;
            }
            if (last != Absent && links_[last].part.name != link->part.name) {
                last = Absent;
                anyPlaced = false;
            }
            const bool isOwn = note.inherited == 0;
            const bool isPlaced =
                isOwn ||
                (note.leader != Absent ? note.leader != last
                                       : anyPlaced || (last != Absent && notes_[last].inherited > note.inherited));
            if (isPlaced || note.isChanged) {
                items.Push({link, isOwn ? HasData(link->part) : note.isChanged, note.isRemoved, isPlaced && !isOwn});
            }
            last = number;
            anyPlaced = anyPlaced || isPlaced;
        }
        return items;
    }

    /// For the end of a message.
    [[nodiscard]] static std::string Name(const Scene& scene, EntityId source, EntityId target) {
        const World& world = WorldOf(scene.GetRegistry());
        return Join(
            {" This is the link from ", world.checks.Describe(source), " to ", world.checks.Describe(target), "."});
    }

private:
    struct Note {
        std::uint32_t inherited = 0;   ///< Its place among the links that the prefabs give, counting from one.
        std::uint32_t leader = Absent; ///< The link of its kind that its prefab has before it.
        bool isWritten = false;
        bool isRemoved = false;
        bool isChanged = false;
    };

    static bool HasData(const Part& part) noexcept {
        const DataValue& value = part.value;
        return value.Is(DataValue::Kind::Object) ? !value.AsObject().empty() || part.type == nullptr
                                                 : !value.Is(DataValue::Kind::Null) || part.type != nullptr;
    }

    /// Gives a link its value. False if it is not to be written.
    bool Capture(std::uint32_t number) {
        LinkRecord& link = links_[number];
        const Place place = list_[link.part.name];
        if (saved_.Find(link.target) == Absent) {
            if (scene_.GetRegistry().IsAlive(link.target) && !link.part.hasUnknown) {
                findings_.Warn(place, 0, "leaves", link.part.name, [&] {
                    return "a link to an entity outside the prefab is not saved." +
                           Name(scene_, link.source, link.target);
                });
            }
            return false;
        }
        if (link.object == nullptr) {
            return RestoreKept(number);
        }
        if (!IsLoadable(*link.part.type, list_, findings_)) {
            return false;
        }
        link.part.value = CaptureDescribed(scene_, *link.part.type, link.object, saved_, place, findings_);
        if (findings_.error) {
            findings_.error->cause += Name(scene_, link.source, link.target);
        }
        byEnds_.Add(number);
        return true;
    }

    /// Unknown fields are left out while their link is absent. A kind may have been described since it was kept.
    bool RestoreKept(std::uint32_t number) {
        const LinkRecord& kept = links_[number];
        if (const std::uint32_t live = byEnds_.Find(kept.part.name, kept.source, kept.target); live != Absent) {
            Restore(links_[live].part.value, kept.part.value, true);
            return false;
        }
        const TypeDescription* const type = index_.ResolveLink(kept.part.name).type;
        const LinkTable* const table = type != nullptr && type->oneTarget ? LinksOf(scene_, *type) : nullptr;
        const bool isReplaced = table != nullptr && table->First(LinkTable::From, kept.source.GetIndex()) != Absent;
        return !kept.part.hasUnknown && !isReplaced && byEnds_.Add(number) == number;
    }

    const Place top_{};
    const Place list_ = top_["links"];
    Scene& scene_;
    const PartIndex& index_;
    const EntitySet& saved_;
    Findings& findings_;
    GatheredLinks gathered_;
    std::vector<LinkRecord>& links_ = gathered_.links;
    Buffer<Note> notes_{globalHeap}; ///< For each link.
    LinkIndex byEnds_{links_, LinkIndex::By::BothEnds};
    std::uint32_t inherited_ = 0;
};

} // namespace troupe::detail
