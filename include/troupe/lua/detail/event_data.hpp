#pragma once

#include "../../named_events.hpp"
#include "../../reflect.hpp"
#include "runtime.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// To Lua, a typed event and a named one are alike: a name and a table.
namespace troupe::detail::lua {

inline DataValue ArgumentsOf(const NamedEvent& event) {
    DataValue::Object members;
    for (const EventArgument& argument : event.GetArguments()) {
        members.push_back(
            {argument.key, std::visit([](const auto& value) { return DataValue(value); }, argument.value)});
    }
    return members;
}

inline Result<NamedEvents::Arguments> ToArguments(const DataValue& data, std::string_view event) {
    using Kind = DataValue::Kind;
    NamedEvents::Arguments arguments;
    if (data.Is(Kind::Null) || data == DataValue::List()) {
        return arguments;
    }
    if (!data.Is(Kind::Object)) {
        return DataError{"", 0, std::string(event), "expected a table of its arguments by name."};
    }
    for (const DataMember& member : data.AsObject()) {
        const DataValue& value = member.value;
        if (value.GetKind() >= Kind::List) {
            return DataError{"", 0, Join({event, ".", member.key}), "an argument of a named event cannot be a table."};
        }
        arguments.push_back({member.key, value.Is(Kind::Boolean)   ? EventValue(value.AsBool())
                                         : value.Is(Kind::Integer) ? EventValue(value.AsInteger())
                                         : value.Is(Kind::Entity)  ? EventValue(value.AsEntity())
                                         : value.Is(Kind::String)  ? EventValue(value.AsString())
                                                                   : EventValue(value.AsNumber())});
    }
    return arguments;
}

inline DataError UnknownEvent(Runtime& runtime, std::string_view name) {
    std::vector<std::string> names = runtime.catalog.GetNames(TypeDescription::Role::Event);
    for (const NamedEvent& event : runtime.Events().GetDeclared()) {
        names.push_back(event.GetName());
    }
    return {"", 0, "", Join({"unknown event ", Quote(name), ".", SuggestNearest(name, names)})};
}

inline bool IsEvent(Runtime& runtime, std::string_view name) {
    const TypeDescription* const type = runtime.catalog.Find(name);
    return (type != nullptr && type->role == TypeDescription::Role::Event) ||
           static_cast<bool>(runtime.Events().Make(name));
}

} // namespace troupe::detail::lua
