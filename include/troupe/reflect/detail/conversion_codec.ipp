#pragma once

#include "conversion_codec.hpp"

#include "../../core/config.hpp"
#include "../../core/detail/report.hpp"
#include "raw_value.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"

#include <exception>
#include <string>
#include <utility>

// A converted value's data is that of the type that it is stored as.
namespace troupe::detail {

inline DataValue WriteConverted(ValueWriter& writer, const TypeDescription& type, const void* at, const Place& place) {
    DataValue data;
    type.internal.lend(const_cast<void*>(at), false,
                       [&](void* stored) { return data = writer.WritePart(*type.element, stored, place), false; });
    return data;
}

/// A function that loads assets need not know the name of no asset, nor of one that the object has already.
inline bool SettleWithoutConverting(const TypeDescription& type, const DataValue& data, void* at) {
    if (DataOf(type, at, nullptr) == data) {
        return true;
    }
    const bool isNew = type.internal.reset != nullptr && DataOf(type, Scratch(type).Get(), nullptr) == data;
    if (isNew) {
        type.internal.reset(at);
    }
    return isNew;
}

inline bool ReadConverted(ValueReader& reader, const TypeDescription& type, const DataValue& data, void* at,
                          const Place& place) {
    using Kind = TypeDescription::Kind;
    const Kind stored = Unwrapped(*type.element).kind;
    const bool blank = stored != Kind::Object && stored != Kind::Array && type.element->kind != Kind::Converted;
    bool read = false;
    const auto borrower = [&](void* value) { return read = reader.Read(*type.element, data, value, place); };
    std::string refusal;
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        refusal = type.internal.lend(at, blank, borrower);
    } catch (const std::exception& error) { // as `std::stoull` throws for bad text
        if (!read) {
            throw;
        }
        refusal = Join({"the value was refused with an exception: ", error.what()});
    }
#else
    refusal = type.internal.lend(at, blank, borrower);
#endif
    return read &&
           (refusal.empty() || SettleWithoutConverting(type, data, at) || reader.Refuse(type, data, place, refusal));
}

inline bool WalkConverted(const TypeDescription& type, void* at, bool mayChange, ReferenceVisitor visit) {
    bool changed = false;
    const auto borrower = [&](void* stored) {
        return changed = ForEachReference(*type.element, stored, mayChange, visit);
    };
    if (const std::string refusal = MayRefer(type) ? type.internal.lend(at, false, borrower) : ""; !refusal.empty()) {
        Warn({"a copy still refers to its original's entities, since a setter or a conversion refused the new ones: ",
              refusal});
    }
    return changed;
}

TROUPE_DETAIL_ONCE void EquipConversion(TypeDescription& type, const TypeDescription& stored, Lender lend,
                                        bool mayRefuse) noexcept {
    static constexpr Codec codec{&ReadConverted, &WriteConverted, &WalkConverted};
    type.kind = TypeDescription::Kind::Converted;
    type.element = &stored;
    type.internal.codec = &codec;
    type.internal.lend = std::move(lend);
    type.internal.mayRefuse = mayRefuse;
}

} // namespace troupe::detail
