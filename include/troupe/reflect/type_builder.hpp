#pragma once

/// @file
/// `TypeBuilder`, which names a described type's fields and values. Include `<troupe/reflect.hpp>`.

#include "../core/detail/function.hpp"
#include "detail/describing.hpp"
#include "type_description.hpp"

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace troupe {

class TypeCatalog;

/// Says more about a type that has just been added to a `TypeCatalog`. Each function returns the builder, so that calls
/// can be chained. A builder must not outlive its catalog.
///
/// ```cpp
/// catalog.AddType<Team>("Team").Value("Red", Team::Red).Value("Blue", Team::Blue);
/// catalog.AddComponent<Health>("Health")
///     .Field("now", &Health::now, {"current"}) // once called "current"
///     .Field("team", &Health::team)
///     .Check([](const Health& h) { return h.now < 0 ? "health is never negative." : ""; });
/// ```
template <class T>
class TypeBuilder {
public:
    /// Names a data member of `T` or of a base class, as in `Field("speed", &Player::speed)`. Members that are not
    /// named are not saved. Files that use one of `formerNames` still load.
    ///
    /// The member is not `const`, and is one of these. Any other type is a compile error.
    /// - a `bool`, an integer of up to 64 bits, a `float`, a `double` or a `std::string`;
    /// - an `Entity` or an `EntityId`;
    /// - an enum or a class that is in the catalog already, or is `T` itself;
    /// - an array, `std::array`, `std::vector` or `std::optional` of any of these, but not a `std::vector<bool>`, nor
    ///   an optional of an entity or of another optional.
    ///
    /// Misuse if one of the names is empty or is another field's, or if the enum or class is not in the catalog.
    template <class Member, class Owner, class Whole = T>
        requires std::is_convertible_v<Member Owner::*, Member Whole::*> && (!std::is_function_v<Member>)
    TypeBuilder Field(std::string_view name, Member Owner::* member,
                      std::initializer_list<std::string_view> formerNames = {}) const {
        Member Whole::* const inWhole = member;
        detail::AddField(table_, type_, name, detail::shapeOf<typename detail::FieldTypeOf<Member>::Type>, &inWhole,
                         formerNames);
        return *this;
    }

    /// Names one of an enum's values, as in `Value("Red", Team::Red)`. Files that use one of `formerNames` still load.
    /// Misuse if one of the names is empty or is another value's.
    TypeBuilder Value(std::string_view name, const T& value,
                      std::initializer_list<std::string_view> formerNames = {}) const
        requires std::is_enum_v<T>
    {
        detail::AddEnumerator(type_, name, static_cast<std::int64_t>(value), formerNames);
        return *this;
    }

    /// Lets an enum, such as one of flags, hold any number. A value that has no name is then stored as its number,
    /// where otherwise it is an error.
    TypeBuilder AllowUnnamed() const
        requires std::is_enum_v<T>
    {
        type_.allowsUnnamed = true;
        return *this;
    }

    /// Adds a name that the type had in older files, so that they still load. Misuse if it is empty or taken.
    TypeBuilder Formerly(std::string_view name) const {
        detail::AddFormerName(table_, type_, name);
        return *this;
    }

    /// Sets the function that says what is wrong with a value, or returns an empty string if nothing is. Loading,
    /// saving, `TypeCatalog::Add` and `TypeCatalog::Set` refuse a wrong value.
    ///
    /// The value may be in no scene, so of an entity that it refers to, test only whether `GetId()` is null. On
    /// loading, members that are not fields have their defaults.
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
