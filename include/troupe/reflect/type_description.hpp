#pragma once

/// @file
/// `TypeDescription`, which is what a catalog knows of one type. Include `<troupe/reflect.hpp>`.

#include "../core/config.hpp"
#include "detail/type_operations.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// What a `TypeCatalog` knows of one type, for tools such as an editor to read. It lasts as long as the catalog.
///
/// ```cpp
/// for (const TypeDescription::Field& field : catalog.Find("Health")->fields) {
///     std::puts(field.name.c_str());
/// }
/// ```
struct TypeDescription {
    /// What sort of C++ type it is.
    enum class Kind {
        Boolean,  ///< A `bool`.
        Integer,  ///< An integer, of which `size` and `isSigned` give the range.
        Float,    ///< A `float` or a `double`, which `size` tells apart.
        String,   ///< A `std::string`.
        Enum,     ///< A described enum, which has `enumerators`.
        Entity,   ///< An `Entity` or an `EntityId`.
        Object,   ///< A described class, which has `fields`.
        Array,    ///< A built-in array or a `std::array` of `element`.
        Vector,   ///< A `std::vector` of `element`.
        Optional, ///< A `std::optional` of `element`.
        Map,      ///< A map from `key` to `element`.
        Set,      ///< A set of `key`.
        Variant,  ///< A `std::variant`, which has `alternatives`.
        Converted ///< A value that is stored as an `element`: by `TypeBuilder::As`, by a getter and a setter, or a
                  ///< path.
    };

    /// How the type was added to the catalog.
    enum class Role {
        Value,     ///< By `AddType`, or as the built-in type of a field.
        Component, ///< By `AddComponent`.
        Script,    ///< By `AddScript`.
        Event,     ///< By `AddEvent`.
        Link,      ///< By `AddLink`.
        Resource   ///< By `AddResource`.
    };

    /// What `TypeBuilder::Field` has named, or one of a variant's alternatives.
    struct Field {
        std::string name;                     ///< The name that files and scripts use.
        std::vector<std::string> formerNames; ///< Names that older files may use.
        const TypeDescription* type;          ///< The member's type. It is never null.
        std::size_t offset;                   ///< How many bytes into the object a data member is. Otherwise zero.
        bool inRadians = false;               ///< Whether `TypeBuilder::InRadians` has marked it as an angle.
    };

    /// An enum's value that `TypeBuilder::Value` has named.
    struct Enumerator {
        std::string name;                     ///< The name that files and scripts use.
        std::vector<std::string> formerNames; ///< Names that older files may use.
        std::int64_t value;                   ///< The number that the name stands for.
    };

    /// A member function that `TypeBuilder::Method` has named.
    struct Method {
        std::string name;                               ///< The name that scripts and editors use.
        std::vector<std::string> formerNames;           ///< Names that it had before.
        std::vector<const TypeDescription*> parameters; ///< The type of each parameter.
        const TypeDescription* result;                  ///< The type that it returns, or null for none.
        const detail::MethodShape* internal;            ///< Not for games to use: it may change in any release.
    };

    /// Returns the method that has this name or had it once, or null if there is none.
    [[nodiscard]] const Method* FindMethod(std::string_view wanted) const noexcept;

    /// Returns the variant's alternative that has this name or had it once, or null if there is none.
    [[nodiscard]] const Field* FindAlternative(std::string_view wanted) const noexcept;

    /// Returns the field that has this name or had it once, or null if there is none.
    [[nodiscard]] const Field* FindField(std::string_view wanted) const noexcept;

    /// Returns the enumerator that has this name or had it once, or null if there is none.
    [[nodiscard]] const Enumerator* FindEnumerator(std::string_view wanted) const noexcept;

    std::string name;                         ///< Its name in the catalog. A built-in type has none.
    std::vector<std::string> formerNames;     ///< Names that older files may use for the type.
    Kind kind = Kind::Object;                 ///< What sort of C++ type it is.
    Role role = Role::Value;                  ///< How it was added to the catalog.
    std::size_t size = 0;                     ///< Its `sizeof`.
    bool isSigned = false;                    ///< Whether a number or an enum can be negative.
    bool allowsUnnamed = false;               ///< Whether an enum may hold a number that has no name.
    bool oneTarget = false;                   ///< Whether it is a kind of link of which a source has at most one.
    bool diesWithTarget = false;              ///< Whether it is a kind of link whose source dies with its target.
    std::vector<Field> fields;                ///< An object's fields, in the order in which they were described.
    std::vector<Enumerator> enumerators;      ///< An enum's values, in the order in which they were described.
    const TypeDescription* element = nullptr; ///< What it holds, or is stored as: see `Kind`. Otherwise null.
    const TypeDescription* key = nullptr;     ///< A map's keys, or a set's items. Null for other kinds.
    std::vector<Field> alternatives;          ///< A variant's types, in their order, with the names that data uses.
    std::vector<Method> methods;              ///< Its methods, in the order in which they were described.

    detail::TypeOperations internal; ///< Not for games to use: it may change in any release.
    std::size_t internalOrder = 0;   ///< Not for games to use: it may change in any release.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/type_description.ipp"
#endif
