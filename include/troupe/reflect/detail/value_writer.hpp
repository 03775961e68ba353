#pragma once

#include "../../core/detail/number_text.hpp"
#include "../data_value.hpp"
#include "../type_description.hpp"
#include "findings.hpp"
#include "raw_value.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

namespace troupe::detail {

/// Turns an object into data, with every field. It always gives a value, and notes what could not be read back.
class ValueWriter {
    using Kind = TypeDescription::Kind;

public:
    enum class Purpose : std::uint8_t {
        Saving,
        Reading,  ///< The same data, with no search for what a save would lose.
        Scripting ///< Every map is pairs, and a variant's plain values stand alone.
    };

    ValueWriter(Findings& findings, WorldHost* host, Purpose purpose = Purpose::Saving) noexcept
        : findings_(findings), host_(host), purpose_(purpose) {}

    [[nodiscard]] Findings& GetFindings() const noexcept { return findings_; }
    [[nodiscard]] bool IsFor(Purpose purpose) const noexcept { return purpose_ == purpose; }

    /// For a value within another, which is listed so that it will be saved.
    DataValue WritePart(const TypeDescription& type, const void* at, const Place& place) {
        if (type.kind == Kind::Object && type.fields.empty() && !type.internal.isEmpty && IsFor(Purpose::Saving)) {
            findings_.Warn(place, 0, "no fields", type.name, [&type] {
                return Join({"what a ", type.name, " holds is not saved, since the catalog lists no field of it. ",
                             "Give it fields, or store it As another type."});
            });
        }
        return Write(type, at, place);
    }

    DataValue Write(const TypeDescription& type, const void* at, const Place& place) {
        sawCheck = sawCheck || type.internal.checker || type.internal.mayRefuse || type.internal.hasSetters;
        sawSetter = sawSetter || type.internal.hasSetters;
        if (const std::string fault = type.internal.checker ? type.internal.checker(at) : std::string();
            !fault.empty()) {
            findings_.Fail(place, 0, {fault});
        }
        switch (type.kind) {
        case Kind::Boolean: return LoadAs<bool>(at);
        case Kind::Integer: return WriteInteger(type, at);
        case Kind::Float:
            return type.size == sizeof(float) ? DataValue(*static_cast<const float*>(at))
                                              : *static_cast<const double*>(at);
        case Kind::String: return *static_cast<const std::string*>(at);
        case Kind::Enum: return WriteEnum(type, at, place);
        case Kind::Entity: return WriteReference(type, at, place);
        case Kind::Object: return WriteFields(type, at, place);
        case Kind::Optional: return type.internal.count(at) != 0 ? WriteHeld(type, at, place) : DataValue();
        case Kind::Array:
        case Kind::Vector: return WriteItems(type, at, place);
        default: return type.internal.codec->write(*this, type, at, place);
        }
    }

    bool sawCheck = false; ///< Or anything else by which loading might refuse the data, or change it.
    bool sawSetter = false;
    bool sawReference = false;

private:
    static DataValue WriteInteger(const TypeDescription& type, const void* at) noexcept {
        const std::int64_t value = LoadInteger(type, at);
        return type.isSigned ? DataValue(value) : static_cast<std::uint64_t>(value);
    }

    DataValue WriteEnum(const TypeDescription& type, const void* at, const Place& place) {
        if (const TypeDescription::Enumerator* const named = EnumeratorOf(type, LoadInteger(type, at))) {
            return named->name;
        }
        if (!type.allowsUnnamed) {
            findings_.Fail(place, 0,
                           {"the ", type.name, " ", ToChars(LoadInteger(type, at)),
                            " has no name. Give it one with Value, or call AllowUnnamed."});
        }
        return WriteInteger(type, at);
    }

    DataValue WriteReference(const TypeDescription& type, const void* at, const Place& place) {
        sawReference = true;
        if (IsForeign(type, at, host_)) {
            findings_.Warn(place, 0, "another scene", place.key,
                           [] { return "it refers to an entity of another scene, and is written as null."; });
            return {};
        }
        return LoadReference(type, at) ? DataValue(LoadReference(type, at)) : DataValue();
    }

    DataValue WriteFields(const TypeDescription& type, const void* at, const Place& place) {
        DataValue::Object members;
        members.reserve(type.fields.size());
        for (const TypeDescription::Field& field : type.fields) {
            members.push_back({field.name, WritePart(*field.type, Offset(at, field.offset), place[field.name])});
        }
        return members;
    }

    DataValue WriteHeld(const TypeDescription& optional, const void* at, const Place& place) {
        DataValue held = WritePart(*optional.element, ElementAt(optional, at, 0), place);
        if (held.Is(DataValue::Kind::Null) && IsFor(Purpose::Saving)) {
            findings_.Warn(place, 0, "optional null", place.key,
                           [] { return "the optional holds a value that is written as null, so it loads as empty."; });
        }
        return held;
    }

    DataValue WriteItems(const TypeDescription& type, const void* at, const Place& place) {
        DataValue::List items(type.internal.count(at));
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = WritePart(*type.element, ElementAt(type, at, i), place[i]);
        }
        const bool marks = IsFor(Purpose::Scripting) && StoredType(*type.element).kind != Kind::Entity;
        return Grouped(std::move(items), marks ? Grouping::NotEntities : Grouping::Plain);
    }

    Findings& findings_;
    WorldHost* host_;
    Purpose purpose_;
};

/// For an object that need not be fit to save.
inline DataValue DataOf(const TypeDescription& type, const void* at, WorldHost* host,
                        ValueWriter::Purpose purpose = ValueWriter::Purpose::Reading) {
    Findings none;
    return ValueWriter(none, host, purpose).Write(type, at, {});
}

} // namespace troupe::detail
