#pragma once

#include "type_roles.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE TypeRoles::TypeRoles(const EntityTable& entities, const PoolTable& pools, const Heap& heap) noexcept
    : entities_(entities), pools_(pools), roles_(heap), anchors_(heap) {}

TROUPE_DETAIL_ONCE std::size_t TypeRoles::SmallestGroup() const noexcept {
    return Lesser<std::size_t>(Greater<std::size_t>(entities_.Living() / 32, 8), 64);
}

TROUPE_DETAIL_ONCE void TypeRoles::Assign(const Traffic* traffic) {
    roles_.Truncate();
    anchors_.Truncate();
    all_ = traffic == nullptr;
    tagsDropped_ = false;
    for (const Pool* pool : pools_) {
        const bool counts = all_ ? pool->Count() != 0 : pool->Count() >= SmallestGroup();
        const Part part = !counts ? Part::Ignored : all_ ? Natural(*pool) : Deserved(*pool, *traffic);
        roles_.Push({part, Absent, pool->ReorderedAt()});
        if (part == Part::Anchor) {
            Rank(*pool);
        }
    }
    for (std::uint32_t rank = 0; rank < anchors_.Size(); ++rank) {
        roles_[anchors_[rank]].rank = rank;
    }
}

TROUPE_DETAIL_ONCE bool TypeRoles::DropTags() noexcept {
    bool any = false;
    for (std::uint32_t number = 0; number < roles_.Size(); ++number) {
        if (pools_[number].Type().isTag && roles_[number].part == Part::Grouped) {
            roles_[number].part = Part::Ignored;
            any = true;
        }
    }
    tagsDropped_ = tagsDropped_ || any;
    return any;
}

TROUPE_DETAIL_ONCE bool TypeRoles::AreOutdated(const Traffic& traffic) const noexcept {
    bool outdated = false;
    for (const Pool* pool : pools_) {
        const Part part = PartOf(pool->Number());
        const Part deserved = Deserved(*pool, traffic);
        if (part != Part::Ignored) {
            outdated = outdated || part != deserved ||
                       (part == Part::Anchor && pool->ReorderedAt() != roles_[pool->Number()].reorderedAt);
        } else if (deserved != Part::Ignored && pool->Count() >= 2 * SmallestGroup() && traffic.IsCalm(*pool)) {
            outdated = outdated || !(tagsDropped_ && pool->Type().isTag && deserved == Part::Grouped);
        }
    }
    return outdated;
}

TROUPE_DETAIL_ONCE bool TypeRoles::AreUniform() const noexcept {
    bool uniform = anchors_.Empty();
    for (std::uint32_t number = 0; number < roles_.Size(); ++number) {
        uniform = uniform && (roles_[number].part != Part::Grouped || pools_[number].Count() == entities_.Living());
    }
    return uniform;
}

TROUPE_DETAIL_ONCE std::uint64_t TypeRoles::Switches() const noexcept {
    std::uint64_t switches = 0;
    for (std::uint32_t number = 0; number < roles_.Size(); ++number) {
        switches += roles_[number].part == Part::Grouped ? pools_[number].Switches() : 0;
    }
    return switches;
}

TROUPE_DETAIL_ONCE EntityKind TypeRoles::KindOf(std::uint32_t index) const noexcept {
    EntityKind kind{0, Absent};
    entities_.ForEachPool(index, [&](std::uint32_t number) {
        if (number < roles_.Size()) {
            kind.signature += all_ || roles_[number].part == Part::Grouped ? Scramble(number) : 0;
            kind.anchor = Lesser(kind.anchor, roles_[number].rank);
        }
    });
    kind.signature += Scramble(~std::uint64_t{kind.anchor});
    return kind;
}

TROUPE_DETAIL_ONCE TypeRoles::Part TypeRoles::Natural(const Pool& pool) noexcept {
    return pool.Type().relocate == nullptr || pool.IsSorted() ? Part::Anchor : Part::Grouped;
}

TROUPE_DETAIL_ONCE TypeRoles::Part TypeRoles::Deserved(const Pool& pool, const Traffic& traffic) noexcept {
    const bool heavy = Natural(pool) == Part::Grouped && pool.Type().size > SmallComponent;
    return heavy || traffic.IsRestless(pool) ? Part::Ignored : Natural(pool);
}

TROUPE_DETAIL_ONCE bool TypeRoles::Outranks(const Pool& a, const Pool& b) noexcept {
    if (a.SortedAt() != b.SortedAt()) {
        return a.SortedAt() > b.SortedAt();
    }
    if (a.IsHosted() != b.IsHosted()) {
        return a.IsHosted();
    }
    return a.Count() != b.Count() ? a.Count() < b.Count() : a.FirstUsedAt() < b.FirstUsedAt();
}

TROUPE_DETAIL_ONCE void TypeRoles::Rank(const Pool& pool) {
    anchors_.Push(pool.Number());
    for (std::size_t at = anchors_.Size() - 1; at > 0 && Outranks(pool, pools_[anchors_[at - 1]]); --at) {
        anchors_[at] = Exchange(anchors_[at - 1], anchors_[at]);
    }
}

} // namespace troupe::detail
