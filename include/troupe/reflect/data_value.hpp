#pragma once

#include "../core/entity_id.hpp"
#include "../core/misuse.hpp"
#include "detail/text_index.hpp"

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

struct DataMember;

/// A value whose type is known only at run time: what files, editors and script languages exchange with described
/// types. Asking it for another kind than it has is misuse.
class DataValue {
public:
    /// `Unsigned` is only for an integer that is too large for `Integer`.
    enum class Kind : std::uint8_t { Null, Boolean, Integer, Unsigned, Float, Double, Entity, String, List, Object };

    using List = std::vector<DataValue>;
    using Object = std::vector<DataMember>;

    DataValue() noexcept;
    DataValue(const DataValue& other);
    DataValue(DataValue&& other) noexcept;
    DataValue& operator=(const DataValue& other) { return *this = DataValue(other); }
    DataValue& operator=(DataValue&& other) noexcept;
    ~DataValue();

    DataValue(std::nullptr_t) noexcept : DataValue() {}
    DataValue(const char* text);
    DataValue(std::string text) noexcept;
    DataValue(EntityId id) noexcept : DataValue(Kind::Entity, std::bit_cast<std::uint64_t>(id)) {}
    DataValue(const float& number) noexcept : DataValue(Kind::Float, std::bit_cast<std::uint32_t>(number)) {}
    DataValue(const double& number) noexcept : DataValue(Kind::Double, std::bit_cast<std::uint64_t>(number)) {}
    DataValue(List items) noexcept;
    DataValue(Object members) noexcept;

    template <std::integral Integer>
    DataValue(Integer number) noexcept
        : DataValue(std::is_same_v<Integer, bool>                                          ? Kind::Boolean
                    : std::is_unsigned_v<Integer> && static_cast<std::int64_t>(number) < 0 ? Kind::Unsigned
                                                                                           : Kind::Integer,
                    static_cast<std::uint64_t>(number)) {}

    [[nodiscard]] Kind GetKind() const noexcept { return kind_; }
    [[nodiscard]] bool Is(Kind kind) const noexcept { return kind_ == kind; }
    [[nodiscard]] bool IsNumber() const noexcept { return kind_ >= Kind::Integer && kind_ <= Kind::Double; }

    [[nodiscard]] bool AsBool() const { return Bits(Kind::Boolean) != 0; }
    [[nodiscard]] std::int64_t AsInteger() const { return static_cast<std::int64_t>(Bits(Kind::Integer)); }
    [[nodiscard]] float AsFloat() const { return std::bit_cast<float>(static_cast<std::uint32_t>(Bits(Kind::Float))); }
    [[nodiscard]] EntityId AsEntity() const { return std::bit_cast<EntityId>(Bits(Kind::Entity)); }
    [[nodiscard]] const std::string& AsString() const { return Require(Kind::String), text_; }
    [[nodiscard]] const List& AsList() const { return Require(Kind::List), items_; }
    [[nodiscard]] List& AsList() { return Require(Kind::List), items_; }
    [[nodiscard]] const Object& AsObject() const { return Require(Kind::Object), members_; }
    [[nodiscard]] Object& AsObject() { return Require(Kind::Object), members_; }

    /// Also for an `Integer` that is not negative.
    [[nodiscard]] std::uint64_t AsUnsigned() const {
        return Bits(kind_ == Kind::Integer && AsInteger() >= 0 ? Kind::Integer : Kind::Unsigned);
    }

    /// For a number of any kind.
    [[nodiscard]] double AsNumber() const {
        return kind_ == Kind::Integer    ? static_cast<double>(AsInteger())
               : kind_ == Kind::Unsigned ? static_cast<double>(AsUnsigned())
               : kind_ == Kind::Float    ? static_cast<double>(AsFloat())
                                         : std::bit_cast<double>(Bits(Kind::Double));
    }

    /// Null if there is no such member, or this is not an object.
    [[nodiscard]] const DataValue* Find(std::string_view key) const noexcept;
    [[nodiscard]] DataValue* Find(std::string_view key) noexcept {
        return const_cast<DataValue*>(std::as_const(*this).Find(key));
    }

    /// Replaces an object's member, or adds it at the end.
    void Set(std::string_view key, DataValue value);

    /// Where it stood in a file, for errors. Zero if it came from none.
    [[nodiscard]] std::uint32_t GetLine() const noexcept { return line_; }
    void SetLine(std::uint32_t line) noexcept { line_ = line; }

    /// `a number`, `a list`: for messages.
    [[nodiscard]] static std::string_view Describe(Kind kind) noexcept {
        constexpr std::string_view words[] = {"null",     "true or false", "an integer", "an integer", "a number",
                                              "a number", "an entity",     "a string",   "a list",     "an object"};
        return words[static_cast<std::size_t>(kind)];
    }

    /// Numbers must have one kind and the same bits. The order of an object's members does not count.
    friend bool operator==(const DataValue& a, const DataValue& b) { return a.Equals(b); }

private:
    DataValue(Kind kind, std::uint64_t bits) noexcept;

    void Require(Kind wanted) const {
        if (TROUPE_DETAIL_RARELY(kind_ != wanted)) {
            detail::Misuse({"DataValue: it is ", Describe(kind_), ", and cannot be read as ", Describe(wanted),
                            " of that kind. Test GetKind first."});
        }
    }

    [[nodiscard]] std::uint64_t Bits(Kind wanted) const { return Require(wanted), bits_; }
    [[nodiscard]] bool Equals(const DataValue& other) const;

    /// Builds the union's member from another's. It has none before.
    template <class Other>
    void Adopt(Other&& other);
    void Release() noexcept;

    union { // a std::variant moves too slowly for a large file
        std::uint64_t bits_;
        std::string text_;
        List items_;
        Object members_;
    };
    std::uint32_t line_ = 0;
    Kind kind_ = Kind::Null;
};

struct DataMember {
    std::string key;
    DataValue value;
};

namespace detail {

/// For looking up many keys in one object, in linear time however large it is. Members may be added meanwhile, and are
/// not found.
class MemberFinder {
public:
    explicit MemberFinder(const DataValue::Object& members) : members_(members), count_(members.size()) {
        for (std::uint32_t i = 0; count_ > Few && i < count_; ++i) {
            byKey_.Add(members[i].key, i, Keys{members});
        }
    }

    /// The member's place, or `Absent`.
    [[nodiscard]] std::uint32_t Find(std::string_view key) const {
        for (std::uint32_t i = 0; count_ <= Few && i < count_; ++i) {
            if (members_[i].key == key) {
                return i;
            }
        }
        return byKey_.Find(key, Keys{members_});
    }

private:
    static constexpr std::size_t Few = 32;

    struct Keys {
        std::string_view operator()(std::uint32_t i) const noexcept { return members[i].key; }

        const DataValue::Object& members;
    };

    const DataValue::Object& members_;
    std::size_t count_;
    TextIndex byKey_;
};

} // namespace detail

// These wait for DataMember to be complete.

template <class Other>
TROUPE_DETAIL_INLINE void DataValue::Adopt(Other&& other) {
    switch (other.kind_) {
    case Kind::String: ::new (&text_) std::string(static_cast<Other&&>(other).text_); break;
    case Kind::List: ::new (&items_) List(static_cast<Other&&>(other).items_); break;
    case Kind::Object: ::new (&members_) Object(static_cast<Other&&>(other).members_); break;
    default: bits_ = other.bits_;
    }
    kind_ = other.kind_;
    line_ = other.line_;
}

inline void DataValue::Release() noexcept {
    kind_ == Kind::String ? text_.~basic_string() : kind_ == Kind::List ? items_.~vector() : members_.~vector();
}

inline DataValue::DataValue() noexcept : bits_(0) {}
inline DataValue::DataValue(Kind kind, std::uint64_t bits) noexcept : bits_(bits), kind_(kind) {}
inline DataValue::DataValue(const char* text) : DataValue(std::string(text)) {}
inline DataValue::DataValue(std::string text) noexcept : text_(std::move(text)), kind_(Kind::String) {}
inline DataValue::DataValue(List items) noexcept : items_(std::move(items)), kind_(Kind::List) {}
inline DataValue::DataValue(Object members) noexcept : members_(std::move(members)), kind_(Kind::Object) {}
inline DataValue::DataValue(const DataValue& other) {
    Adopt(other);
}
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

inline const DataValue* DataValue::Find(std::string_view key) const noexcept {
    if (kind_ == Kind::Object) {
        for (const DataMember& member : members_) {
            if (member.key == key) {
                return &member.value;
            }
        }
    }
    return nullptr;
}

inline void DataValue::Set(std::string_view key, DataValue value) {
    if (DataValue* const old = Find(key)) {
        *old = std::move(value);
    } else {
        AsObject().push_back({std::string(key), std::move(value)});
    }
}

inline bool DataValue::Equals(const DataValue& other) const {
    if (kind_ != other.kind_) {
        return false;
    }
    if (kind_ != Kind::Object) {
        return kind_ == Kind::List     ? AsList() == other.AsList()
               : kind_ == Kind::String ? AsString() == other.AsString()
                                       : Bits(kind_) == other.Bits(kind_);
    }
    const Object& ours = AsObject();
    const Object& theirs = other.AsObject();
    const detail::MemberFinder finder(theirs);
    bool equal = ours.size() == theirs.size();
    for (std::size_t i = 0; equal && i < ours.size(); ++i) {
        const std::size_t match = ours[i].key == theirs[i].key ? i : finder.Find(ours[i].key);
        equal = match != detail::Absent && theirs[match].value == ours[i].value;
    }
    return equal;
}

} // namespace troupe
