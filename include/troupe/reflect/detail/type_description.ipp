#pragma once

#include "../type_description.hpp"

#include <string>
#include <string_view>

namespace troupe {

namespace detail {

/// The item that has this name, or else had it once.
template <class Items>
const typename Items::value_type* FindNamed(const Items& items, std::string_view name) noexcept {
    for (const auto& item : items) {
        if (item.name == name) {
            return &item;
        }
    }
    for (const auto& item : items) {
        for (const std::string& former : item.formerNames) {
            if (former == name) {
                return &item;
            }
        }
    }
    return nullptr;
}

} // namespace detail

TROUPE_DETAIL_ONCE const TypeDescription::Field* TypeDescription::FindField(std::string_view wanted) const noexcept {
    return detail::FindNamed(fields, wanted);
}

TROUPE_DETAIL_ONCE const TypeDescription::Method* TypeDescription::FindMethod(std::string_view wanted) const noexcept {
    return detail::FindNamed(methods, wanted);
}

TROUPE_DETAIL_ONCE const TypeDescription::Field*
TypeDescription::FindAlternative(std::string_view wanted) const noexcept {
    return detail::FindNamed(alternatives, wanted);
}

TROUPE_DETAIL_ONCE const TypeDescription::Enumerator*
TypeDescription::FindEnumerator(std::string_view wanted) const noexcept {
    return detail::FindNamed(enumerators, wanted);
}

} // namespace troupe
