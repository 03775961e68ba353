#pragma once

#include "census.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::uint32_t Census::Find(EntityKind kind) const noexcept {
    return table_.Empty() ? Absent : table_[Probe(kind.signature)];
}

TROUPE_DETAIL_ONCE void Census::Count(const EntityTable& entities, const TypeRoles& roles, std::uint32_t index,
                                      std::size_t mostKinds) {
    const EntityKind kind = roles.KindOf(index);
    if (const std::uint32_t number = Find(kind); number != Absent) {
        ++entries_[number].members;
    } else if (entries_.Size() < mostKinds) {
        const auto firstType = static_cast<std::uint32_t>(types_.Size());
        entities.ForEachPool(index, [&](std::uint32_t pool) {
            roles.PartOf(pool) == TypeRoles::Part::Grouped ? types_.Push(pool) : void();
        });
        Add({kind, 1, firstType, static_cast<std::uint32_t>(types_.Size())});
    }
}

TROUPE_DETAIL_ONCE void Census::Clear() noexcept {
    entries_.Truncate();
    types_.Truncate();
    table_.Truncate();
}

TROUPE_DETAIL_ONCE void Census::ReleaseMemory() noexcept {
    entries_.Free();
    types_.Free();
    table_.Free();
}

TROUPE_DETAIL_ONCE std::size_t Census::Probe(std::uint64_t signature) const noexcept {
    std::size_t at = static_cast<std::uint32_t>(signature) & (table_.Size() - 1);
    while (table_[at] != Absent && entries_[table_[at]].kind.signature != signature) {
        at = (at + 1) & (table_.Size() - 1);
    }
    return at;
}

TROUPE_DETAIL_ONCE void Census::Add(const Entry& entry) {
    entries_.Push(entry);
    auto number = static_cast<std::uint32_t>(entries_.Size() - 1);
    if (const std::size_t size = table_.Size(); entries_.Size() * 2 > size) {
        table_.Truncate();
        table_.Extend(Greater<std::size_t>(size * 2, 64), Absent);
        number = 0;
    }
    for (; number < entries_.Size(); ++number) {
        table_[Probe(entries_[number].kind.signature)] = number;
    }
}

} // namespace troupe::detail
