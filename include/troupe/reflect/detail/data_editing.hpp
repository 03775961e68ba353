#pragma once

#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/lists.hpp"
#include "../data_value.hpp"
#include "member_finder.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// Operations on data that need no description of its type.
namespace troupe::detail {

/// Calls `change(item, number)` for each item of a list. A set or a map loses the entries whose key that turns from an
/// entity into null.
template <class Change>
void ChangeItems(DataValue& list, const Change& change) {
    DataValue::List& items = list.AsList();
    const auto keyKind = [grouping = GroupingOf(list)](const DataValue& item) {
        return (grouping == Grouping::Pairs ? item.AsList().front() : item).GetKind();
    };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const bool isKeyed = IsUnordered(list) && keyKind(items[i]) == DataValue::Kind::Entity;
        change(items[i], i);
        if (isKeyed && keyKind(items[i]) == DataValue::Kind::Null) {
            continue;
        }
        if (kept != i) {
            items[kept] = std::move(items[i]);
        }
        ++kept;
    }
    items.resize(kept);
}

/// Replaces each reference with `translate(id)`. One that comes to nothing becomes null.
template <class Translate>
void Retarget(DataValue& data, const Translate& translate) {
    if (data.Is(DataValue::Kind::Entity)) {
        const EntityId id = data.AsEntity() ? translate(data.AsEntity()) : EntityId();
        data = id ? DataValue(id) : DataValue();
    } else if (data.Is(DataValue::Kind::List)) {
        ChangeItems(data, [&translate](DataValue& item, std::size_t) { Retarget(item, translate); });
    } else if (data.Is(DataValue::Kind::Object)) {
        for (DataMember& member : data.AsObject()) {
            Retarget(member.value, translate);
        }
    }
}

/// Calls `visit(value)` for each value that is an entity.
template <class Visit>
void ForEachEntityIn(const DataValue& data, const Visit& visit) {
    if (data.Is(DataValue::Kind::Entity)) {
        visit(data);
    } else if (data.Is(DataValue::Kind::List)) {
        for (const DataValue& item : data.AsList()) {
            detail::ForEachEntityIn(item, visit);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (const DataMember& member : data.AsObject()) {
            detail::ForEachEntityIn(member.value, visit);
        }
    }
}

inline void SortByKey(DataValue::Object& members) {
    SortList(members, [](const DataMember& a, const DataMember& b) { return a.key < b.key; });
}

inline bool AreObjects(const DataValue& a, const DataValue& b) noexcept {
    return a.Is(DataValue::Kind::Object) && b.Is(DataValue::Kind::Object);
}

/// Whether they are objects whose members are fields, each of which can change alone.
inline bool AreRecords(const DataValue& a, const DataValue& b) noexcept {
    return AreObjects(a, b) && GroupingOf(a) == Grouping::Plain && GroupingOf(b) == Grouping::Plain;
}

/// Records are changed member by member, and anything else is replaced.
inline void Patch(DataValue& data, DataValue changes) {
    if (!AreRecords(data, changes)) {
        data = std::move(changes);
        return;
    }
    data.SetLine(changes.GetLine());
    DataValue::Object& members = data.AsObject();
    const MemberFinder finder(members);
    for (DataMember& change : changes.AsObject()) {
        const std::uint32_t old = finder.Find(change.key);
        old != Absent ? Patch(members[old].value, std::move(change.value)) : members.push_back(std::move(change));
    }
}

/// What `Patch` needs to turn `base` into `now`, if anything. A member that has gone is given as null.
inline std::optional<DataValue> ChangesFrom(const DataValue& base, const DataValue& now) {
    if (!AreRecords(base, now)) {
        return base == now ? std::nullopt : std::optional(now);
    }
    DataValue::Object changes;
    const MemberFinder inBase(base.AsObject());
    const MemberFinder inNow(now.AsObject());
    for (const DataMember& member : now.AsObject()) {
        const std::uint32_t old = inBase.Find(member.key);
        if (std::optional<DataValue> change =
                old != Absent ? ChangesFrom(base.AsObject()[old].value, member.value) : member.value) {
            changes.push_back({member.key, std::move(*change)});
        }
    }
    for (const DataMember& member : base.AsObject()) {
        if (!member.value.Is(DataValue::Kind::Null) && inNow.Find(member.key) == Absent) {
            changes.push_back({member.key, {}});
        }
    }
    return changes.empty() ? std::nullopt : std::optional<DataValue>(std::move(changes));
}

/// About how much memory it takes.
inline std::size_t BytesOf(const DataValue& data) {
    std::size_t bytes = sizeof(DataValue) + (data.Is(DataValue::Kind::String) ? data.AsString().size() : 0);
    if (data.Is(DataValue::Kind::List)) {
        for (const DataValue& item : data.AsList()) {
            bytes += BytesOf(item);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (const DataMember& member : data.AsObject()) {
            bytes += sizeof(std::string) + member.key.size() + BytesOf(member.value);
        }
    }
    return bytes;
}

/// Whether they are equal but for members that only `whole` has.
inline bool IsPartOf(const DataValue& part, const DataValue& whole) {
    bool same = true;
    if (AreObjects(part, whole)) {
        const MemberFinder inWhole(whole.AsObject());
        for (const DataMember& member : part.AsObject()) {
            const std::uint32_t other = inWhole.Find(member.key);
            same = same && other != Absent && IsPartOf(member.value, whole.AsObject()[other].value);
        }
    } else if (part.Is(DataValue::Kind::List) && whole.Is(DataValue::Kind::List) &&
               part.AsList().size() == whole.AsList().size()) {
        for (std::size_t i = 0; same && i < part.AsList().size(); ++i) {
            same = IsPartOf(part.AsList()[i], whole.AsList()[i]);
        }
    } else {
        same = part == whole;
    }
    return same;
}

/// For each item of a list, its place in an earlier version of the list, or `earlier.size()`. An item is known by its
/// value; those that have changed are paired off in order, if as many have gone as have come.
inline std::vector<std::size_t> TraceItems(const DataValue::List& now, const DataValue::List& earlier) {
    constexpr std::size_t reach = 1024; // keeps a long list that has changed throughout from taking quadratic time
    std::vector<std::size_t> origins(now.size(), earlier.size());
    std::vector<bool> taken(earlier.size());
    for (std::size_t i = 0, next = 0; i < now.size(); ++i) {
        for (std::size_t step = 0; step < Lesser(reach, earlier.size()); ++step) {
            const std::size_t j = (next + step) % earlier.size();
            if (!taken[j] && IsPartOf(now[i], earlier[j])) {
                taken[j] = true;
                origins[i] = j;
                next = j + 1;
                break;
            }
        }
    }
    for (std::size_t i = 0, j = 0; now.size() == earlier.size() && i < now.size(); ++i) {
        for (; origins[i] == earlier.size(); ++j) {
            origins[i] = taken[j] ? origins[i] : j;
        }
    }
    return origins;
}

/// Adds to `now`, at any depth, the fields that only `earlier` has. With `traced`, items may have moved in their
/// lists.
inline void Restore(DataValue& now, const DataValue& earlier, bool traced) {
    if (AreObjects(now, earlier)) {
        const MemberFinder inNow(now.AsObject());
        for (const DataMember& member : earlier.AsObject()) {
            if (const std::uint32_t i = inNow.Find(member.key); i != Absent) {
                Restore(now.AsObject()[i].value, member.value, traced);
            } else if (GroupingOf(now) == Grouping::Plain) {
                now.AsObject().push_back(member);
            }
        }
    } else if (now.Is(DataValue::Kind::List) && earlier.Is(DataValue::Kind::List)) {
        DataValue::List& items = now.AsList();
        traced = traced || IsUnordered(now);
        const std::vector<std::size_t> origins =
            traced ? TraceItems(items, earlier.AsList()) : std::vector<std::size_t>();
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (const std::size_t origin = traced ? origins[i] : i; origin < earlier.AsList().size()) {
                Restore(items[i], earlier.AsList()[origin], traced);
            }
        }
    }
}

} // namespace troupe::detail
