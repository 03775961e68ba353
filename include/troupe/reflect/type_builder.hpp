#pragma once

/// @file
/// `TypeBuilder`, which names a described type's fields, values and methods. Include `<troupe/reflect.hpp>`.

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
    /// - a `std::filesystem::path`;
    /// - a map, a set or a `std::variant` of any of these that have default constructors;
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

    /// Names a field that is read by `getter` and written by `setter`, as in
    /// `Field("zoom", &Lens::GetZoom, &Lens::SetZoom)`. Each is a member function, or a function that takes the object
    /// first. The getter returns any type that a member may have. The setter may return a `Result`, whose error is then
    /// bad data. Former names and misuse are as for a member.
    ///
    /// Setters are called in the order in which their fields were described. They are also called on objects that are
    /// in no scene, to check data, so a setter should change nothing but its object.
    template <std::invocable<T&> Getter, class Setter>
    TypeBuilder Field(std::string_view name, Getter getter, Setter setter,
                      std::initializer_list<std::string_view> formerNames = {}) const {
        using Accessors = detail::Accessors<T, Getter, Setter>;
        using Stored = typename Accessors::Stored;
        static_assert(detail::Takes<Setter, Stored, T&>, "troupe: the setter must take what the getter returns.");
        detail::AddAccessors(table_, type_, name, detail::shapeOf<Stored>,
                             detail::Lender(Accessors{std::move(getter), std::move(setter)}), Accessors::MayRefuse(),
                             formerNames);
        return *this;
    }

    /// Says that the field which was named last is an angle in radians, or holds only such angles. An editor then shows
    /// it in degrees. Files and Lua still have radians. Misuse if no field has been named.
    TypeBuilder InRadians() const {
        if (type_.fields.empty()) {
            detail::Misuse({"InRadians: ", type_.name, " has no field yet. Call it after Field."});
        }
        type_.fields.back().inRadians = true;
        return *this;
    }

    /// Stores the type as a `Stored`, which is any type that a field may have, as in
    /// `As<std::string>(PathOf, LoadTexture)`. Files, Lua and editors then see only that. `to` turns any `T`, even a
    /// new one, into a `Stored`. `from` turns that back into a `T`, or into a `Result<T>`, whose error is then bad
    /// data.
    ///
    /// `from` is called to check data as well as to use it, so one that loads an asset should keep a cache. Misuse if
    /// the type has fields or values, or if `Stored` needs a type that is not in the catalog.
    template <class Stored, std::invocable<T&> To, class From>
    TypeBuilder As(To to, From from) const {
        using Converters = detail::Converters<T, Stored, To, From>;
        static_assert(detail::Takes<From, Stored>, "troupe: the second function of As must take the stored type.");
        detail::StoreAsAnother(table_, type_, detail::shapeOf<Stored>,
                               detail::Lender(Converters{std::move(to), std::move(from)}), Converters::MayRefuse());
        if constexpr (std::is_default_constructible_v<T>) {
            type_.internal.reset = [](void* at) { *static_cast<T*>(at) = T(); };
        }
        return *this;
    }

    /// Names a member function of a script, a component or a resource, as in `Method<&Bomb::Explode>("Explode")`. Lua,
    /// the inspector and `TypeCatalog::Call` can then call it, and a saved game has a script's timers and subscriptions
    /// that do.
    ///
    /// It takes, by value or as const, types that a field may have, and also `std::string_view`, `const char*` and
    /// `Timestep`. An `Entity` parameter is always alive; take a `std::optional<Entity>` to admit null. It returns
    /// nothing, one of those types, or a `Result` of either.
    ///
    /// Misuse if `T` has another role, if one of the names is empty or is a field's or another method's, or if a type
    /// that it needs is not in the catalog.
    template <auto Member>
        requires std::is_member_function_pointer_v<decltype(Member)>
    TypeBuilder Method(std::string_view name, std::initializer_list<std::string_view> formerNames = {}) const {
        detail::AddMethod(table_, type_, name, detail::MethodOf<T, Member>::shape, formerNames);
        return *this;
    }

    /// Names a member function that takes nothing, which `LoadGame` calls on each object of the type once the whole
    /// game is there, as in `AfterLoad<&Hud::FindPlayer>()`. Use it to rebuild what is not a field, since `OnCreate`
    /// and `OnStart` do not run again. It is for a script, a component or a resource. Levels and snapshots do not call
    /// it.
    template <auto Member>
        requires std::is_invocable_v<decltype(Member), T&>
    TypeBuilder AfterLoad() const {
        type_.internal.afterLoad = [](void* at) { (void)(detail::AsDeclarer(static_cast<T*>(at), Member)->*Member)(); };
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
