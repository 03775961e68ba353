#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/detail/number_text.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "../data_value.hpp"
#include "../type_description.hpp"
#include "findings.hpp"
#include "former_names.hpp"
#include "raw_value.hpp"
#include "special_numbers.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace troupe::detail {

inline std::string SpellNumber(const DataValue& number) {
    return number.Is(DataValue::Kind::Integer)    ? ToChars(number.AsInteger())
           : number.Is(DataValue::Kind::Unsigned) ? ToChars(number.AsUnsigned())
                                                  : ToChars(number.AsNumber());
}

/// For a message: a plain value itself, and any other by its kind.
inline std::string Sketch(const DataValue& data) {
    if (data.Is(DataValue::Kind::Boolean)) {
        return data.AsBool() ? "true" : "false";
    }
    return data.IsNumber()                    ? SpellNumber(data)
           : data.Is(DataValue::Kind::String) ? Quote(data.AsString())
                                              : std::string(DataValue::Describe(data.GetKind()));
}

/// Puts data into an object. What the data leaves out stays as it was.
class ValueReader {
    using Kind = TypeDescription::Kind;
    using DataKind = DataValue::Kind;

public:
    enum class Trust : std::uint8_t {
        Nothing, ///< The data is checked as it is read. A failure leaves the object half written.
        Assets,  ///< The same, but a conversion or a setter that refuses a value is only a warning.
        All      ///< The data has been checked. A conversion may have changed its mind since, which is a warning.
    };

    /// With `entities`, a reference's index is a place in that list.
    explicit ValueReader(Findings& findings, Trust trust = Trust::Nothing, WorldHost* host = nullptr,
                         std::span<const EntityId> entities = {}) noexcept
        : findings_(findings), host_(host), entities_(entities), trust_(trust) {}

    [[nodiscard]] Findings& GetFindings() const noexcept { return findings_; }
    [[nodiscard]] bool IsChecking() const noexcept { return trust_ != Trust::All; }

    /// For a value that a conversion or a setter has refused. Returns whether reading goes on.
    bool Refuse(const TypeDescription& type, const DataValue& data, const Place& place, std::string_view cause) {
        if (&type == mayWait_) {
            mayWait_ = nullptr;
            return true;
        }
        if (trust_ == Trust::Nothing) {
            return findings_.Fail(place, data.GetLine(), {cause});
        }
        sawRefusal = true;
        findings_.Warn(place, data.GetLine(), "refused", cause, [&] {
            return IsChecking() ? Join({cause, " The value is saved, but the file will not load while that is so."})
                                : Join({cause, " The value was ", Sketch(data), "."});
        });
        return true;
    }

    bool Read(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        if (!ReadByKind(type, data, at, place)) {
            return false;
        }
        const std::string fault = IsChecking() && type.internal.checker ? type.internal.checker(at) : std::string();
        return fault.empty() || findings_.Fail(place, data.GetLine(), {fault});
    }

    /// The same for a key of a map or a set. An entry goes with its entity, so for a null one it returns false with no
    /// fault.
    bool ReadKey(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        const std::optional<DataValue> number =
            Unwrapped(type).kind == Kind::Float ? NumberIn(data, false) : std::nullopt;
        if (number && IsChecking() && IsNotANumber(number->AsNumber())) {
            return findings_.Fail(place, data.GetLine(), {"NaN cannot be a key, since it equals nothing."});
        }
        return Read(type, data, at, place) && (type.kind != Kind::Entity || LoadReference(type, at));
    }

    bool sawRefusal = false;
    bool sawSetter = false;
    bool sawUnknown = false;
    bool sawFormerName = false;

private:
    TROUPE_DETAIL_HOT bool ReadByKind(const TypeDescription& type, const DataValue& data, void* at,
                                      const Place& place) {
        switch (type.kind) {
        case Kind::Boolean:
            return findings_.Expect(place, data, DataKind::Boolean) && (StoreAs(at, data.AsBool()), true);
        case Kind::Integer: return ReadInteger(type, data, at, place);
        case Kind::Float: return ReadFloat(type, data, at, place);
        case Kind::String:
            return findings_.Expect(place, data, DataKind::String) &&
                   (*static_cast<std::string*>(at) = data.AsString(), true);
        case Kind::Enum: return ReadEnum(type, data, at, place);
        case Kind::Entity: return ReadReference(type, data, at, place);
        case Kind::Object: return findings_.Expect(place, data, DataKind::Object) && ReadFields(type, data, at, place);
        case Kind::Optional:
            type.internal.resize(at, data.Is(DataKind::Null) ? 0 : 1);
            return data.Is(DataKind::Null) || Read(*type.element, data, ElementAt(type, at, 0), place);
        case Kind::Array:
        case Kind::Vector: return findings_.Expect(place, data, DataKind::List) && ReadItems(type, data, at, place);
        default: return WasSavedWithNoFields(type, data) || type.internal.codec->read(*this, type, data, at, place);
        }
    }

    /// A file has `{}` for a value whose type the game once described as a class with no fields.
    static bool WasSavedWithNoFields(const TypeDescription& type, const DataValue& data) {
        return data.GetLine() != 0 && data.Is(DataKind::Object) && data.AsObject().empty() &&
               Unwrapped(type).key == nullptr && Unwrapped(type).kind != Kind::Object;
    }

    bool ReadInteger(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        if (!data.IsNumber()) {
            return findings_.Expected(place, data, "an integer");
        }
        std::int64_t value = 0;
        bool fits = false;
        if (data.Is(DataKind::Unsigned)) {
            value = static_cast<std::int64_t>(data.AsUnsigned());
            fits = data.AsUnsigned() <= GreatestOf(type);
        } else if (data.Is(DataKind::Integer) || IsWhole(data.AsNumber())) {
            value = data.Is(DataKind::Integer) ? data.AsInteger() : static_cast<std::int64_t>(data.AsNumber());
            fits = Fits(type, value);
            constexpr std::int64_t exact = std::int64_t{1} << 53;
            if (fits && !data.Is(DataKind::Integer) && (value >= exact || value <= -exact)) {
                return findings_.Fail(place, data.GetLine(),
                                      {SpellNumber(data), " may have been rounded. Write so large an "
                                                          "integer in full, with no point or exponent."});
            }
        }
        StoreInteger(type, at, value);
        return fits || findings_.Fail(place, data.GetLine(),
                                      {"expected an integer from ", ToChars(LeastOf(type)), " to ",
                                       ToChars(GreatestOf(type)), ", but found ", SpellNumber(data), "."});
    }

    bool ReadFloat(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        const bool single = type.size == sizeof(float);
        if (!data.IsNumber()) {
            const std::optional<DataValue> special = NumberIn(data, single);
            return special ? ReadFloat(type, *special, at, place) : findings_.Expected(place, data, "a number");
        }
        const double number = data.AsNumber();
        constexpr double limit = 0x1.ffffffp127; // what rounds to infinity
        if (single && IsFinite(number) && (number >= limit || number <= -limit)) {
            return findings_.Fail(place, data.GetLine(), {SpellNumber(data), " is too large for a float."});
        }
        single ? StoreAs(at, data.Is(DataKind::Float) ? data.AsFloat() : static_cast<float>(number))
               : StoreAs(at, number);
        return true;
    }

    bool ReadEnum(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        if (data.IsNumber() && (type.allowsUnnamed || !IsChecking())) {
            return ReadInteger(type, data, at, place);
        }
        if (!data.Is(DataKind::String)) {
            return findings_.Expected(place, data, Join({"the name of a ", type.name}));
        }
        if (const TypeDescription::Enumerator* const found = type.FindEnumerator(data.AsString())) {
            StoreInteger(type, at, found->value);
            return true;
        }
        return findings_.Fail(place, data.GetLine(),
                              {"unknown ", type.name, " ", Quote(data.AsString()), ".",
                               SuggestNearest(data.AsString(), type.enumerators, &TypeDescription::Enumerator::name)});
    }

    bool ReadReference(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        if (!data.Is(DataKind::Null) && !data.Is(DataKind::Entity)) {
            return findings_.Expected(
                place, data, data.GetLine() != 0 ? R"(an entity, as {"$ref": "its id"} or null)" : "an entity");
        }
        const EntityId id = data.Is(DataKind::Entity) ? data.AsEntity() : EntityId();
        StoreReference(type, at, host_, id && !entities_.empty() ? entities_[id.GetIndex()] : id);
        return true;
    }

    bool ReadFields(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        if (type.internal.hasSetters) {
            sawSetter = true;
            ReadInOrder(type, data, at, place);
        } else {
            MatchFields(type, data, place, [&](const TypeDescription::Field& field, const DataMember& member) {
                Read(*field.type, member.value, Offset(at, field.offset), place[member.key]);
            });
        }
        return !findings_.error;
    }

    /// Calls `found(field, member)` for each member that counts, in the data's order.
    template <class Found>
    void MatchFields(const TypeDescription& type, const DataValue& data, const Place& place, const Found& found) {
        const DataValue::Object& members = data.AsObject();
        for (std::size_t i = 0; i < members.size() && !findings_.error; ++i) {
            const std::string& key = members[i].key;
            const bool inOrder = i < type.fields.size() && type.fields[i].name == key;
            const TypeDescription::Field* const field = inOrder ? &type.fields[i] : type.FindField(key);
            if (field == nullptr) {
                NoteUnknown(type, key, members[i].value, place);
            } else if (inOrder || field->name == key || NoteFormer(type, *field, data, members[i], place)) {
                found(*field, members[i]);
            }
        }
    }

    /// Setters are called in the order of their fields. One that refuses its value is tried again after the others,
    /// since it may have been judged against a field that had not yet been read. That ends when no more are accepted.
    void ReadInOrder(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        Buffer<const DataMember*> waiting(globalHeap); // for each field
        waiting.Extend(type.fields.size(), nullptr);
        std::size_t left = 0;
        MatchFields(type, data, place, [&](const TypeDescription::Field& field, const DataMember& member) {
            const DataMember*& slot = waiting[static_cast<std::size_t>(&field - type.fields.data())];
            left += slot == nullptr ? 1U : 0U;
            slot = &member;
        });
        for (bool patient = true; left != 0 && !findings_.error;) {
            const std::size_t before = left;
            for (std::size_t i = 0; i < waiting.Size() && !findings_.error; ++i) {
                const TypeDescription::Field& field = type.fields[i];
                if (const DataMember* const member = waiting[i]) {
                    const bool mayWait = patient && left > 1 && field.type->name.empty();
                    const Override<const TypeDescription*> trying(mayWait_, mayWait ? field.type : nullptr);
                    Read(*field.type, member->value, Offset(at, field.offset), place[member->key]);
                    if (!mayWait || mayWait_ != nullptr) {
                        waiting[i] = nullptr;
                        --left;
                    }
                }
            }
            patient = left != before;
        }
    }

    void NoteUnknown(const TypeDescription& type, const std::string& key, const DataValue& value, const Place& place) {
        sawUnknown = true;
        if (IsChecking()) {
            findings_.Warn(place[key], value.GetLine(), type.name, key, [&] {
                return Join({"unknown field.", SuggestNearest(key, type.fields, &TypeDescription::Field::name)});
            });
        }
    }

    /// False if the member is passed over for another name of its field.
    bool NoteFormer(const TypeDescription& type, const TypeDescription::Field& field, const DataValue& object,
                    const DataMember& former, const Place& place) {
        sawFormerName = true;
        const std::string* const better = FindBetterName(field, former.key, object);
        if (better == nullptr) {
            return true;
        }
        const DataValue& value = former.value;
        const Place at = place[former.key];
        if (findings_.strict || value.GetLine() == 0) { // only a file has been through an older build
            return findings_.Fail(at, value.GetLine(),
                                  {"this field is given twice: ", Quote(*better), " is another name for it."});
        }
        findings_.Warn(at, value.GetLine(), type.name, former.key, [&] {
            return Join({"this field is also given as ", Quote(*better), ", which counts. The value here, ",
                         Sketch(value), ", is dropped."});
        });
        return false;
    }

    bool ReadItems(const TypeDescription& type, const DataValue& data, void* at, const Place& place) {
        const DataValue::List& items = data.AsList();
        type.internal.resize(at, 0); // or an item would take what it leaves out from the one that had its place
        type.internal.resize(at, items.size());
        if (items.size() > type.internal.count(at)) {
            return findings_.Fail(place, data.GetLine(),
                                  {"the array holds ", ToChars(type.internal.count(at)), " items, but ",
                                   ToChars(items.size()), " are given."});
        }
        bool read = true;
        for (std::size_t i = 0; read && i < items.size(); ++i) {
            read = Read(*type.element, items[i], ElementAt(type, at, i), place[i]);
        }
        return read;
    }

    Findings& findings_;
    WorldHost* host_ = nullptr;
    std::span<const EntityId> entities_;
    Trust trust_;
    const TypeDescription* mayWait_ = nullptr; ///< The setter that `ReadInOrder` can try again. Null once it refuses.
};

/// Reads data that has been checked. A field whose conversion now refuses its value stays as it was, and if the object
/// is for a scene, the game is warned. `name` stands for the object in that, if its type's does not.
inline void Fill(const TypeDescription& type, const DataValue& data, void* at, WorldHost* host,
                 std::span<const EntityId> entities = {}, std::string_view name = {}) {
    Findings findings;
    ValueReader(findings, ValueReader::Trust::All, host, entities)
        .Read(type, data, at, {nullptr, name.empty() ? type.name : name});
    for (std::size_t i = 0; host != nullptr && i < findings.warnings.size(); ++i) {
        Warn({findings.warnings[i].ToString(),
              " It was accepted when it was checked, and the default now stands in for it."});
    }
}

} // namespace troupe::detail
