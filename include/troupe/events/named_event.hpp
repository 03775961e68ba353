#pragma once

/// @file
/// `NamedEvent`, an event that data or Lua defines, and its arguments. Include `<troupe/named_events.hpp>`.

#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "detail/topic.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace troupe {

/// The value of a named event's argument. Messages call the five kinds a bool, an integer, a number, a string and an
/// entity.
using EventValue = std::variant<bool, std::int64_t, double, std::string, EntityId>;

/// One argument of a named event, written as `{"room", "cellar"}`.
struct EventArgument {
    std::string key;  ///< The argument's name. Letter case matters.
    EventValue value; ///< In a declaration this is the default, which also gives the argument its type.

    /// Two arguments are equal if they have the same key, type and value.
    friend bool operator==(const EventArgument& a, const EventArgument& b);
};

/// An event that has a name and key-value arguments in place of a C++ type of its own. `NamedEvents` declares and makes
/// these. To a channel `NamedEvent` is one more type of event, so `Subscribe<NamedEvent>` hears every name.
///
/// ```cpp
/// Subscription all = events.Subscribe<NamedEvent>([](const NamedEvent& event) {
///     if (event.GetName() == "DoorOpened") {
///         const std::string& room = event.Get<std::string>("room");
///     }
/// });
/// ```
class NamedEvent {
public:
    /// @{
    /// An event owns its name and its arguments. A copy can be kept after the listener has returned.
    NamedEvent(const NamedEvent& other);
    NamedEvent(NamedEvent&& other) noexcept;
    NamedEvent& operator=(const NamedEvent& other);
    NamedEvent& operator=(NamedEvent&& other) noexcept;
    ~NamedEvent();
    /// @}

    /// Returns the name under which the event was declared.
    [[nodiscard]] const std::string& GetName() const noexcept { return name_; }

    /// Returns every declared argument, in the order of the declaration. Those that the sender left out have their
    /// defaults.
    [[nodiscard]] std::span<const EventArgument> GetArguments() const noexcept;

    /// Returns the value of the argument `key`. The reference lasts as long as the event. `T` is `bool`,
    /// `std::int64_t`, `double`, `std::string` or `EntityId`. Misuse if the event was declared without that key, or
    /// with another type for it.
    template <class T>
    [[nodiscard]] const T& Get(std::string_view key) const {
        const T* const value = std::get_if<T>(Find(key));
        if (value == nullptr) {
            ReportMisread(key, T{});
        }
        return *value;
    }

private:
    friend class NamedEvents;

    NamedEvent(std::string_view name, std::vector<EventArgument> arguments);

    /// Null if there is no such argument.
    [[nodiscard]] const EventValue* Find(std::string_view key) const noexcept;

    [[noreturn]] void ReportMisread(std::string_view key, const EventValue& wanted) const;

    EntityId topic_; ///< It must be first. See `HasTopic`.
    std::string name_;
    std::vector<EventArgument> arguments_;
};

namespace detail {
template <>
inline constexpr bool HasTopic<NamedEvent> = true;
} // namespace detail

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/named_event.ipp"
#endif
