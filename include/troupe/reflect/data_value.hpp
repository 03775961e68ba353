#pragma once

/// @file
/// `DataValue`, a value whose type is known only at run time. Include `<troupe/reflect.hpp>`.

#include "../core/config.hpp"
#include "../core/entity_id.hpp"

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

class DataValue;
struct DataMember;

namespace detail {
inline const WorldHost* SceneOfEntityIn(const DataValue& entity) noexcept;

/// What the type that some data came from says of it, for code that has no description.
enum class Grouping : std::uint8_t {
    Plain,
    NotEntities, ///< A list whose nulls do not stand for entities.
    Whole,       ///< An object whose keys are data, and not fields. A change replaces all of it.
    Keys,        ///< A list of a set's items, in no order.
    Pairs        ///< A list of `[key, value]` lists, in no order.
};

inline Grouping GroupingOf(const DataValue& data) noexcept;
inline DataValue Grouped(DataValue data, Grouping grouping) noexcept;

inline bool IsUnordered(const DataValue& data) noexcept {
    return GroupingOf(data) >= Grouping::Keys;
}

/// Gives the entries of a set or a map an order that depends only on what they are.
void SortItems(std::vector<DataValue>& items);
bool HaveSameItems(const std::vector<DataValue>& a, const std::vector<DataValue>& b);
} // namespace detail

/// A value whose type is known only at run time. Files, editors and script languages exchange these with the types that
/// a `TypeCatalog` describes.
///
/// ```cpp
/// DataValue health = DataValue::Object{{"now", 40}, {"team", "Blue"}};
/// health.Set("now", 35);
/// std::int64_t now = health.Find("now")->AsInteger();
/// ```
///
/// Reading a value as another kind than it has is misuse, so test `GetKind` first when the kind is in doubt.
class DataValue {
public:
    /// What a value holds.
    enum class Kind : std::uint8_t {
        Null,     ///< Nothing. It stands for an empty optional, or a null reference.
        Boolean,  ///< A `bool`.
        Integer,  ///< An integer that fits in a `std::int64_t`.
        Unsigned, ///< An integer of 2^63 or more.
        Float,    ///< A `float`.
        Double,   ///< A `double`.
        Entity,   ///< An `EntityId`, which refers to an entity of the scene that the data belongs to.
        String,   ///< A text. It also stands for an enum's value, by its name.
        List,     ///< A `DataValue::List`. It stands for an array, a vector, a set, or a map as pairs.
        Object    ///< A `DataValue::Object`. It stands for a described class, a map or a variant.
    };

    using List = std::vector<DataValue>;    ///< The items of a list.
    using Object = std::vector<DataMember>; ///< The members of an object, in the order in which they were added.

    /// Makes a `Null`.
    DataValue() noexcept;
    /// Copies another value, with its line and all that it contains.
    DataValue(const DataValue& other);
    /// Takes another value's contents and line.
    DataValue(DataValue&& other) noexcept;
    /// Becomes a copy of another value, which may be one that this value contains.
    DataValue& operator=(const DataValue& other);
    /// Takes the contents and line of another value, which may be one that this value contains.
    DataValue& operator=(DataValue&& other) noexcept;
    /// Frees all that the value contains.
    ~DataValue();

    /// Makes a `Null`.
    DataValue(std::nullptr_t) noexcept : DataValue() {}
    /// Makes a `String` from a copy of a literal or other C string.
    DataValue(const char* text);
    /// Makes a `String`.
    DataValue(std::string text) noexcept;
    /// Makes an `Entity` from a handle, as in `DataValue(entity)`. The value remembers the handle's scene, so that
    /// giving it to an entity of another scene is misuse.
    DataValue(EntityId::Argument entity) noexcept
        : scalar_{std::bit_cast<std::uint64_t>(static_cast<EntityId>(entity)), detail::ArgumentScene::Of(entity)},
          kind_(Kind::Entity) {}
    /// Makes an `Entity` from an id, which is taken to be of whichever scene the value is given to.
    template <std::derived_from<EntityId> Id>
    DataValue(const Id& id) noexcept : DataValue(EntityId::Argument(static_cast<const EntityId&>(id))) {}
    /// Makes a `Float` with the same bits.
    DataValue(const float& number) noexcept : DataValue(Kind::Float, std::bit_cast<std::uint32_t>(number)) {}
    /// Makes a `Double` with the same bits.
    DataValue(const double& number) noexcept : DataValue(Kind::Double, std::bit_cast<std::uint64_t>(number)) {}
    /// Makes a `List`.
    DataValue(List items) noexcept;
    /// Makes an `Object`.
    DataValue(Object members) noexcept;

    /// Makes a `Boolean` from a `bool`, an `Unsigned` from an integer of 2^63 or more, and an `Integer` from any other.
    template <std::integral Integer>
    DataValue(Integer number) noexcept
        : DataValue(std::is_same_v<Integer, bool>                                          ? Kind::Boolean
                    : std::is_unsigned_v<Integer> && static_cast<std::int64_t>(number) < 0 ? Kind::Unsigned
                                                                                           : Kind::Integer,
                    static_cast<std::uint64_t>(number)) {}

    /// Returns what the value holds.
    [[nodiscard]] Kind GetKind() const noexcept { return kind_; }
    /// Returns whether the value is of exactly this kind.
    [[nodiscard]] bool Is(Kind kind) const noexcept { return kind_ == kind; }
    /// Returns whether the value is an `Integer`, an `Unsigned`, a `Float` or a `Double`.
    [[nodiscard]] bool IsNumber() const noexcept { return kind_ >= Kind::Integer && kind_ <= Kind::Double; }

    /// Returns a `Boolean`'s value. Misuse for any other kind.
    [[nodiscard]] bool AsBool() const { return Bits(Kind::Boolean) != 0; }
    /// Returns an `Integer`'s value. Misuse for any other kind.
    [[nodiscard]] std::int64_t AsInteger() const { return static_cast<std::int64_t>(Bits(Kind::Integer)); }
    /// Returns a `Float`'s value. Misuse for any other kind, even a `Double`: see `AsNumber`.
    [[nodiscard]] float AsFloat() const { return std::bit_cast<float>(static_cast<std::uint32_t>(Bits(Kind::Float))); }
    /// Returns an `Entity`'s id. Misuse for any other kind, even `Null`.
    [[nodiscard]] EntityId AsEntity() const { return std::bit_cast<EntityId>(Bits(Kind::Entity)); }
    /// Returns a `String`'s text. Misuse for any other kind.
    [[nodiscard]] const std::string& AsString() const { return Require(Kind::String), text_; }
    /// Returns a `List`'s items. Misuse for any other kind.
    [[nodiscard]] const List& AsList() const { return Require(Kind::List), items_; }
    /// Returns a `List`'s items, to change. Misuse for any other kind.
    [[nodiscard]] List& AsList() { return Require(Kind::List), items_; }
    /// Returns an `Object`'s members. Misuse for any other kind.
    [[nodiscard]] const Object& AsObject() const { return Require(Kind::Object), members_; }
    /// Returns an `Object`'s members, to change. Misuse for any other kind.
    [[nodiscard]] Object& AsObject() { return Require(Kind::Object), members_; }

    /// Returns the value of an `Unsigned`, or of an `Integer` that is not negative. Misuse for anything else.
    [[nodiscard]] std::uint64_t AsUnsigned() const {
        return Bits(kind_ == Kind::Integer && AsInteger() >= 0 ? Kind::Integer : Kind::Unsigned);
    }

    /// Returns a number of any kind as a `double`, which may round a large integer. Misuse unless `IsNumber`.
    [[nodiscard]] double AsNumber() const {
        return kind_ == Kind::Integer    ? static_cast<double>(AsInteger())
               : kind_ == Kind::Unsigned ? static_cast<double>(AsUnsigned())
               : kind_ == Kind::Float    ? static_cast<double>(AsFloat())
                                         : std::bit_cast<double>(Bits(Kind::Double));
    }

    /// Returns the value of the member that has this key, or null if there is none or this is not an `Object`. The
    /// pointer lasts until a member is added or removed.
    [[nodiscard]] const DataValue* Find(std::string_view key) const noexcept;
    /// Returns the value of the member that has this key, to change, or null if there is none or this is not an
    /// `Object`.
    [[nodiscard]] DataValue* Find(std::string_view key) noexcept {
        return const_cast<DataValue*>(static_cast<const DataValue&>(*this).Find(key));
    }

    /// Replaces the value of an `Object`'s member, or adds the member at the end. Misuse for any other kind.
    void Set(std::string_view key, DataValue value);

    /// Returns the line that the value had in its file, counted from 1, or zero if it came from no file.
    [[nodiscard]] std::uint32_t GetLine() const noexcept { return line_; }
    /// Sets the line that errors in this value name. It is for a reader of a file format of your own.
    void SetLine(std::uint32_t line) noexcept { line_ = line; }

    /// Returns words for a kind that fit in a message, such as "a number" or "a list".
    [[nodiscard]] static std::string_view Describe(Kind kind) noexcept;

    /// Returns whether two values hold the same. Numbers must have one kind and the same bits. The order of an object's
    /// members does not count, nor does that of a list that a catalog made of a set or a map, and nor do lines.
    friend bool operator==(const DataValue& a, const DataValue& b) { return a.Equals(b); }

private:
    friend const detail::WorldHost* detail::SceneOfEntityIn(const DataValue&) noexcept;
    friend detail::Grouping detail::GroupingOf(const DataValue&) noexcept;
    friend DataValue detail::Grouped(DataValue, detail::Grouping) noexcept;

    struct Scalar {
        std::uint64_t bits;
        const detail::WorldHost* scene; ///< Of the handle that it was made from, if any. It is only ever compared.
    };

    DataValue(Kind kind, std::uint64_t bits) noexcept;

    void Require(Kind wanted) const {
        if (TROUPE_DETAIL_RARELY(kind_ != wanted)) {
            ReportWrongKind(wanted);
        }
    }

    [[noreturn]] void ReportWrongKind(Kind wanted) const;
    [[nodiscard]] std::uint64_t Bits(Kind wanted) const { return Require(wanted), scalar_.bits; }
    [[nodiscard]] bool Equals(const DataValue& other) const;

    /// Builds the union's member from another's. It has none before.
    template <class Other>
    void Adopt(Other&& other);
    void Release() noexcept;

    union { // a std::variant moves too slowly for a large file
        Scalar scalar_;
        std::string text_;
        List items_;
        Object members_;
    };
    std::uint32_t line_ = 0;
    Kind kind_ = Kind::Null;
    detail::Grouping grouping_ = detail::Grouping::Plain;
};

/// One member of a `DataValue::Object`.
struct DataMember {
    std::string key; ///< The member's name, such as a field's.
    DataValue value; ///< What the member holds.
};

/// For a value that is an entity. Null unless it was made from a handle.
inline const detail::WorldHost* detail::SceneOfEntityIn(const DataValue& entity) noexcept {
    return entity.scalar_.scene;
}

inline detail::Grouping detail::GroupingOf(const DataValue& data) noexcept {
    return data.grouping_;
}

inline DataValue detail::Grouped(DataValue data, Grouping grouping) noexcept {
    data.grouping_ = grouping;
    return data;
}

// These wait for DataMember to be complete. They stay inline because reading a file moves every value.

template <class Other>
TROUPE_DETAIL_INLINE void DataValue::Adopt(Other&& other) {
    switch (other.kind_) {
    case Kind::String: ::new (&text_) std::string(static_cast<Other&&>(other).text_); break;
    case Kind::List: ::new (&items_) List(static_cast<Other&&>(other).items_); break;
    case Kind::Object: ::new (&members_) Object(static_cast<Other&&>(other).members_); break;
    default: scalar_ = other.scalar_;
    }
    kind_ = other.kind_;
    grouping_ = other.grouping_;
    line_ = other.line_;
}

inline DataValue::DataValue() noexcept : scalar_{} {}
inline DataValue::DataValue(Kind kind, std::uint64_t bits) noexcept : scalar_{bits, nullptr}, kind_(kind) {}
inline DataValue::DataValue(DataValue&& other) noexcept {
    Adopt(std::move(other));
}

inline DataValue::~DataValue() {
    if (kind_ >= Kind::String) {
        Release();
    }
}

inline DataValue& DataValue::operator=(DataValue&& other) noexcept {
    if (kind_ < Kind::String) {
        Adopt(std::move(other));
    } else {
        DataValue taken(std::move(other)); // it may be one of this one's own members
        Release();
        Adopt(std::move(taken));
    }
    return *this;
}

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/data_order.ipp"
#include "detail/data_value.ipp"
#endif
