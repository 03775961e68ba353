#pragma once

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"

#include <cstddef>
#include <string>
#include <string_view>

// `Arguments` is a list of `EventArgument`. These are templates since the header that defines that includes this one.
namespace troupe::detail {

/// The words for the alternatives of an `EventValue`, by index.
inline constexpr const char* EventValueKinds[] = {"a bool", "an integer", "a number", "a string", "an entity"};

/// The argument's place, or the size of the list.
template <class Arguments>
std::size_t FindKey(const Arguments& arguments, std::string_view key) noexcept {
    std::size_t i = 0;
    while (i < arguments.size() && arguments[i].key != key) {
        ++i;
    }
    return i;
}

template <class Arguments>
TROUPE_DETAIL_COLD std::string UnknownKey(const Arguments& arguments, std::string_view key) {
    return Join({"unknown argument ", Quote(key), ".", SuggestNearest(key, arguments, &Arguments::value_type::key)});
}

} // namespace troupe::detail
