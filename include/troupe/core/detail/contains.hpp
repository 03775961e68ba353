#pragma once

namespace troupe::detail {

/// Whether an item, or that `member` of one, equals `value`. A `std::ranges` algorithm is far slower to compile.
template <class Items, class Value, class... Member>
bool Contains(const Items& items, const Value& value, Member... member) {
    for (const auto& item : items) { // NOLINT(readability-use-anyofallof)
        if ((item.*....*member) == value) {
            return true;
        }
    }
    return false;
}

} // namespace troupe::detail
