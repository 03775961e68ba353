#pragma once

#include "../core/detail/text.hpp"
#include "../core/entity_id.hpp"
#include "../core/misuse.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace troupe {

using EventValue = std::variant<bool, std::int64_t, double, std::string, EntityId>;

struct EventArgument {
    std::string key;
    EventValue value;

    friend bool operator==(const EventArgument&, const EventArgument&) = default;
};

namespace detail {

inline std::string_view KindOf(const EventValue& value) noexcept {
    constexpr std::string_view kinds[] = {"a bool", "an integer", "a number", "a string", "an entity"};
    return kinds[value.index()];
}

/// The argument's place, or the size of the list.
inline std::size_t FindKey(std::span<const EventArgument> arguments, std::string_view key) noexcept {
    std::size_t i = 0;
    while (i < arguments.size() && arguments[i].key != key) {
        ++i;
    }
    return i;
}

TROUPE_DETAIL_COLD inline std::string UnknownKey(std::span<const EventArgument> arguments, std::string_view key) {
    return Join({"unknown argument ", Quote(key), ".", SuggestNearest(key, arguments, &EventArgument::key)});
}

} // namespace detail

/// An event that data or Lua defines. `NamedEvents` makes them; to a channel they are one more type of event.
class NamedEvent {
public:
    [[nodiscard]] const std::string& GetName() const noexcept { return name_; }

    /// Every declared argument, in the order of the declaration.
    [[nodiscard]] std::span<const EventArgument> GetArguments() const noexcept { return arguments_; }

    /// T is one of the five types of `EventValue`. Asking for another key or type than was declared is misuse.
    template <class T>
    [[nodiscard]] const T& Get(std::string_view key) const {
        const std::size_t place = detail::FindKey(arguments_, key);
        const T* const value = place < arguments_.size() ? std::get_if<T>(&arguments_[place].value) : nullptr;
        if (value == nullptr) {
            detail::Misuse({"NamedEvent::Get: ", detail::Quote(name_), ": ",
                            place < arguments_.size()
                                ? detail::Join({detail::Quote(key), " is ", detail::KindOf(arguments_[place].value),
                                                ", not ", detail::KindOf(T{}), "."})
                                : detail::UnknownKey(arguments_, key)});
        }
        return *value;
    }

private:
    friend class NamedEvents;

    NamedEvent(std::string_view name, std::vector<EventArgument> arguments)
        : name_(name), arguments_(std::move(arguments)) {}

    std::string name_;
    std::vector<EventArgument> arguments_;
};

} // namespace troupe
