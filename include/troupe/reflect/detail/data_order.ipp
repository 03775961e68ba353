#pragma once

#include "../data_value.hpp"

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/lists.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

// One order for the entries of sets and maps, so that equal ones give equal data whatever their history.
namespace troupe::detail {

template <class T>
int CompareScalars(T a, T b) noexcept {
    return a < b ? -1 : b < a ? 1 : 0;
}

/// The bits of a number, as an integer in the same order. It gives a NaN a place too.
inline std::int64_t RankOfNumber(double number) noexcept {
    const auto bits = std::bit_cast<std::int64_t>(number);
    return bits < 0 ? bits ^ INT64_MAX : bits;
}

inline int CompareData(const DataValue& a, const DataValue& b) {
    using Kind = DataValue::Kind;
    if (a.GetKind() != b.GetKind()) {
        return CompareScalars(a.GetKind(), b.GetKind());
    }
    int order = 0;
    switch (a.GetKind()) {
    case Kind::Null: return 0;
    case Kind::Boolean: return CompareScalars(a.AsBool(), b.AsBool());
    case Kind::Integer: return CompareScalars(a.AsInteger(), b.AsInteger());
    case Kind::Unsigned: return CompareScalars(a.AsUnsigned(), b.AsUnsigned());
    case Kind::Entity: return CompareScalars(a.AsEntity().ToInteger(), b.AsEntity().ToInteger());
    case Kind::String: return a.AsString().compare(b.AsString());
    case Kind::List:
        for (std::size_t i = 0; order == 0 && i < Lesser(a.AsList().size(), b.AsList().size()); ++i) {
            order = CompareData(a.AsList()[i], b.AsList()[i]);
        }
        return order != 0 ? order : CompareScalars(a.AsList().size(), b.AsList().size());
    case Kind::Object:
        for (std::size_t i = 0; order == 0 && i < Lesser(a.AsObject().size(), b.AsObject().size()); ++i) {
            order = a.AsObject()[i].key.compare(b.AsObject()[i].key);
            order = order != 0 ? order : CompareData(a.AsObject()[i].value, b.AsObject()[i].value);
        }
        return order != 0 ? order : CompareScalars(a.AsObject().size(), b.AsObject().size());
    default: return CompareScalars(RankOfNumber(a.AsNumber()), RankOfNumber(b.AsNumber()));
    }
}

TROUPE_DETAIL_ONCE void SortItems(DataValue::List& items) {
    SortList(items, [](const DataValue& a, const DataValue& b) { return CompareData(a, b) < 0; });
}

inline Buffer<std::uint32_t> InDataOrder(const DataValue::List& items) {
    return SortedPlaces(items.size(),
                        [&items](std::size_t a, std::size_t b) { return CompareData(items[a], items[b]) < 0; });
}

TROUPE_DETAIL_ONCE bool HaveSameItems(const DataValue::List& a, const DataValue::List& b) {
    const Buffer<std::uint32_t> ours = InDataOrder(a);
    const Buffer<std::uint32_t> theirs = InDataOrder(b);
    bool same = a.size() == b.size();
    for (std::size_t i = 0; same && i < a.size(); ++i) {
        same = a[ours[i]] == b[theirs[i]];
    }
    return same;
}

} // namespace troupe::detail
