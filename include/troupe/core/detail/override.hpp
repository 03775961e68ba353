#pragma once

#include "../config.hpp"
#include "pinned.hpp"

namespace troupe::detail {

/// Gives a variable a value for the length of a scope.
template <class T>
class Override : Pinned {
public:
    TROUPE_DETAIL_INLINE Override(T& variable, T value) : variable_(variable), previous_(variable) { variable = value; }
    TROUPE_DETAIL_INLINE ~Override() { variable_ = previous_; }

private:
    T& variable_;
    T previous_;
};

} // namespace troupe::detail
