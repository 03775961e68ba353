#pragma once

#include "../data_value.hpp"

#include "../../core/misuse.hpp"
#include "member_finder.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE void DataValue::Release() noexcept {
    kind_ == Kind::String ? text_.~basic_string() : kind_ == Kind::List ? items_.~vector() : members_.~vector();
}

TROUPE_DETAIL_ONCE DataValue::DataValue(const char* text) : DataValue(std::string(text)) {}
TROUPE_DETAIL_ONCE DataValue::DataValue(std::string text) noexcept : text_(std::move(text)), kind_(Kind::String) {}
TROUPE_DETAIL_ONCE DataValue::DataValue(List items) noexcept : items_(std::move(items)), kind_(Kind::List) {}
TROUPE_DETAIL_ONCE DataValue::DataValue(Object members) noexcept : members_(std::move(members)), kind_(Kind::Object) {}
TROUPE_DETAIL_ONCE DataValue::DataValue(const DataValue& other) {
    Adopt(other);
}

TROUPE_DETAIL_ONCE DataValue& DataValue::operator=(const DataValue& other) {
    return *this = DataValue(other);
}

TROUPE_DETAIL_ONCE const DataValue* DataValue::Find(std::string_view key) const noexcept {
    if (kind_ == Kind::Object) {
        for (const DataMember& member : members_) {
            if (member.key == key) {
                return &member.value;
            }
        }
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE void DataValue::Set(std::string_view key, DataValue value) {
    if (DataValue* const old = Find(key)) {
        *old = std::move(value);
    } else {
        AsObject().push_back({std::string(key), std::move(value)});
    }
}

TROUPE_DETAIL_ONCE bool DataValue::Equals(const DataValue& other) const {
    if (kind_ != other.kind_) {
        return false;
    }
    if (kind_ == Kind::List) {
        const bool unordered = detail::IsUnordered(*this) || detail::IsUnordered(other);
        return unordered ? detail::HaveSameItems(items_, other.items_) : items_ == other.items_;
    }
    if (kind_ != Kind::Object) {
        return kind_ == Kind::String ? AsString() == other.AsString() : Bits(kind_) == other.Bits(kind_);
    }
    const Object& ours = AsObject();
    const Object& theirs = other.AsObject();
    const detail::MemberFinder finder(theirs);
    bool equal = ours.size() == theirs.size();
    for (std::size_t i = 0; equal && i < ours.size(); ++i) {
        const std::size_t match = ours[i].key == theirs[i].key ? i : finder.Find(ours[i].key);
        equal = match != detail::Absent && theirs[match].value == ours[i].value;
    }
    return equal;
}

TROUPE_DETAIL_ONCE std::string_view DataValue::Describe(Kind kind) noexcept {
    constexpr std::string_view words[] = {"null",     "true or false", "an integer", "an integer", "a number",
                                          "a number", "an entity",     "a string",   "a list",     "an object"};
    return words[static_cast<std::size_t>(kind)];
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void DataValue::ReportWrongKind(Kind wanted) const {
    detail::Misuse({"DataValue: it is ", Describe(kind_), ", and cannot be read as ", Describe(wanted),
                    " of that kind. Test GetKind first."});
}

} // namespace troupe
