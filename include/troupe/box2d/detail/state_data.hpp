#pragma once

#include "../../core.hpp"
#include "../../reflect/data_value.hpp"
#include "physics_state.hpp"
#include "state_fields.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// Turns the state into data, and data that may have been edited back into state.
namespace troupe::box2d_detail {

template <class T>
DataValue ToData(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return std::string(EnumNames<T>[static_cast<std::size_t>(value)]);
    } else if constexpr (std::is_arithmetic_v<T> || OneOf<T, EntityId, std::string>) {
        return DataValue(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? box2d_detail::ToData(*value) : DataValue();
    } else if constexpr (requires { value.size(); }) {
        DataValue::List items;
        items.reserve(value.size());
        for (const auto& item : value) {
            items.push_back(box2d_detail::ToData(item));
        }
        return DataValue(std::move(items));
    } else {
        DataValue::Object members;
        const auto field = [&members]<class Member>(const char* key, const Member& member, auto... added) {
            if constexpr (sizeof...(added) != 0) {
                if (member == Member()) {
                    return;
                }
            }
            members.push_back({key, box2d_detail::ToData(member)});
        };
        box2d_detail::Fields(value, field);
        return DataValue(std::move(members));
    }
}

inline DataError Refusal(const DataValue& data, std::string_view cause) {
    return {"", data.GetLine(), "", std::string(cause)};
}

/// The error of a member or an item, as one of what holds it.
inline DataError Within(std::string place, DataError error) {
    error.place = std::move(place.append(error.place.empty() || error.place[0] == '[' ? "" : ".").append(error.place));
    return error;
}

inline Result<> FromData(const DataValue& data, float& value) {
    if (!data.IsNumber()) {
        return Refusal(data, "expected a number.");
    }
    const double number = data.AsNumber();
    const bool isFinite = (std::bit_cast<std::uint64_t>(number) >> 52U & 0x7FFU) != 0x7FFU;
    constexpr double TooLarge = 0x1.FFFFFFp127; // the least that does not round to a float
    if (isFinite && (number <= -TooLarge || number >= TooLarge)) {
        return Refusal(data, "the number is too large.");
    }
    value = static_cast<float>(number);
    return {};
}

template <class T>
Result<> FromData(const DataValue& data, T& value) {
    using Kind = DataValue::Kind;
    if constexpr (OneOf<T, bool>) {
        if (!data.Is(Kind::Boolean)) {
            return Refusal(data, "expected true or false.");
        }
        value = data.AsBool();
    } else if constexpr (std::is_integral_v<T>) {
        if (!data.Is(Kind::Integer) || !std::in_range<T>(data.AsInteger())) {
            return Refusal(data, "expected a whole number from 0 to " +
                                     std::to_string((std::numeric_limits<T>::max)()) + ".");
        }
        value = static_cast<T>(data.AsInteger());
    } else if constexpr (std::is_enum_v<T>) {
        const auto& names = EnumNames<T>;
        const auto* const found =
            data.Is(Kind::String) ? std::find(std::begin(names), std::end(names), data.AsString()) : std::end(names);
        if (found == std::end(names)) {
            std::string cause = "expected ";
            return Refusal(data,
                           cause.append(names[0]).append(", ").append(names[1]).append(" or ").append(names[2]) + ".");
        }
        value = static_cast<T>(found - std::begin(names));
    } else if constexpr (OneOf<T, EntityId>) {
        if (!data.Is(Kind::Entity) || !data.AsEntity()) {
            return Refusal(data, "expected an entity.");
        }
        value = data.AsEntity();
    } else if constexpr (OneOf<T, std::string>) {
        if (!data.Is(Kind::String)) {
            return Refusal(data, "expected a text.");
        }
        value = data.AsString();
    } else if constexpr (requires { value.has_value(); }) {
        return data.Is(Kind::Null) ? Result<>() : box2d_detail::FromData(data, value.emplace());
    } else if constexpr (requires { value.size(); }) {
        if (!data.Is(Kind::List)) {
            return Refusal(data, "expected a list.");
        }
        value.clear();
        for (const DataValue& item : data.AsList()) {
            if (const Result<> read = box2d_detail::FromData(item, value.emplace_back()); !read) {
                return Within(std::string("[").append(std::to_string(value.size() - 1)).append("]"), read.Error());
            }
        }
    } else {
        Result<> read = data.Is(Kind::Object) ? Result<>() : Refusal(data, "expected an object.");
        const auto field = [&](const char* key, auto& member, auto... added) {
            const DataValue* const found = read ? data.Find(key) : nullptr;
            if (read && (found != nullptr || sizeof...(added) == 0)) {
                const Result<> own =
                    found != nullptr ? box2d_detail::FromData(*found, member) : Refusal(data, "it is missing.");
                read = own ? own : Within(key, own.Error());
            }
        };
        box2d_detail::Fields(value, field);
        if (!read) {
            return read;
        }
        if (const std::string_view fault = FaultInFile(value); !fault.empty()) {
            return Refusal(data, fault);
        }
    }
    return {};
}

} // namespace troupe::box2d_detail
