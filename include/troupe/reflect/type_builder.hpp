#pragma once

#include "../core/detail/text.hpp"
#include "../core/misuse.hpp"
#include "detail/type_table.hpp"
#include "type_description.hpp"
#include "type_shape.hpp"

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

using NameList = std::initializer_list<std::string_view>;

/// Adds a field or an enumerator, whose names must be new.
template <class Item>
void AddNamedItem(const char* operation, const TypeDescription& owner, std::vector<Item>& items, Item item,
                  NameList former) {
    item.formerNames = std::vector<std::string>(former.begin(), former.end());
    for (std::size_t i = 0; i <= former.size(); ++i) {
        const std::string& name = i < former.size() ? item.formerNames[i] : item.name;
        if (name.empty() || FindNamed(items, name) != nullptr) {
            Misuse({operation, ": in ", owner.name, ", the name ", Quote(name), " is empty or taken. Choose another."});
        }
    }
    items.push_back(std::move(item));
}

} // namespace detail

/// What a `TypeCatalog` gives back for a new type, to say more of it in the same expression.
template <class T>
class TypeBuilder {
public:
    /// `Field("speed", &Player::speed)`. Files that use one of `formerNames` still load.
    template <class Member, class Owner, class Whole = T>
        requires std::is_convertible_v<Member Owner::*, Member Whole::*> && (!std::is_function_v<Member>)
    TypeBuilder Field(std::string_view name, Member Owner::* member, detail::NameList formerNames = {}) const {
        const TypeDescription& held = table_.ForField<Member>(type_, name);
        detail::AddNamedItem("Field", type_, type_.fields,
                             {std::string(name), {}, &held, detail::OffsetOf<Member, T>(member)}, formerNames);
        return *this;
    }

    /// `Value("Red", Team::Red)`, for an enum.
    TypeBuilder Value(std::string_view name, const T& value, detail::NameList formerNames = {}) const
        requires std::is_enum_v<T>
    {
        detail::AddNamedItem("Value", type_, type_.enumerators,
                             {std::string(name), {}, static_cast<std::int64_t>(value)}, formerNames);
        return *this;
    }

    /// For an enum of flags: a value that has no name is stored as its number, and not refused.
    TypeBuilder AllowUnnamed() const
        requires std::is_enum_v<T>
    {
        type_.allowsUnnamed = true;
        return *this;
    }

    /// A name that the type had in older files.
    TypeBuilder Formerly(std::string_view name) const {
        table_.AddFormerName(type_, name);
        return *this;
    }

    /// `check` says what is wrong with a value, or gives an empty string. Loading and saving refuse a wrong one.
    /// The value may be in no scene yet, so of a reference in it, test only whether its id is null.
    template <std::invocable<const T&> Checker>
    TypeBuilder Check(Checker checker) const {
        type_.internal.checker =
            detail::Function<std::string(const void*)>([checker = std::move(checker)](const void* value) {
                return std::string(checker(*static_cast<const T*>(value)));
            });
        return *this;
    }

private:
    friend class TypeCatalog;

    TypeBuilder(detail::TypeTable& table, TypeDescription& type) noexcept : table_(table), type_(type) {}

    detail::TypeTable& table_;
    TypeDescription& type_;
};

} // namespace troupe
