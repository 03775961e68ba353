#pragma once

#include "../../core/detail/number.hpp"
#include "facts.hpp"

#include <bit>
#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// Hashes values, and never their padding or their addresses. The result is the same on every platform.
class FactHash {
public:
    [[nodiscard]] static std::uint64_t Of(const Fact& fact, WorldHost* host) {
        FactHash hash(host);
        hash.Add(fact.entity.ToInteger());
        hash.Add(fact.name);
        fact.type != nullptr ? hash.Add(*fact.type, fact.value)
                             : hash.AddData(*static_cast<const DataValue*>(fact.value));
        return hash.bits_;
    }

private:
    explicit FactHash(WorldHost* host) noexcept : host_(host) {}

    void Add(std::uint64_t word) noexcept {
        bits_ = (bits_ ^ word) * 0x9E3779B97F4A7C15U;
        bits_ = (bits_ ^ bits_ >> 32U) * 0xD6E8FEB86659FD93U;
        bits_ ^= bits_ >> 29U;
    }

    void Add(std::string_view text) noexcept {
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < text.size(); ++i) {
            word = word << 8U | static_cast<unsigned char>(text[i]);
            i % 8 == 7 ? Add(Exchange(word, 0U)) : void();
        }
        Add(word);
        Add(std::uint64_t{text.size()});
    }

    /// Processors differ in which NaN they make.
    void AddNumber(double number) noexcept {
        Add(IsNotANumber(number) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(number));
    }

    void Add(const TypeDescription& type, const void* at) {
        using Kind = TypeDescription::Kind;
        switch (type.kind) {
        case Kind::Boolean:
        case Kind::Integer:
        case Kind::Enum: return Add(static_cast<std::uint64_t>(LoadInteger(type, at)));
        case Kind::Float:
            return AddNumber(type.size == sizeof(float) ? static_cast<double>(LoadAs<float>(at)) : LoadAs<double>(at));
        case Kind::String: return Add(*static_cast<const std::string*>(at));
        case Kind::Entity: return Add(IsForeign(type, at, host_) ? 0 : LoadReference(type, at).ToInteger());
        case Kind::Object:
            for (const TypeDescription::Field& field : type.fields) {
                Add(*field.type, Offset(at, field.offset));
            }
            return;
        case Kind::Optional:
        case Kind::Array:
        case Kind::Vector:
            Add(std::uint64_t{type.internal.count(at)});
            for (std::size_t i = 0; i < type.internal.count(at); ++i) {
                Add(*type.element, ElementAt(type, at, i));
            }
            return;
        default: return AddData(DataOf(type, at, host_));
        }
    }

    void AddData(const DataValue& data) {
        using Kind = DataValue::Kind;
        Add(static_cast<std::uint64_t>(data.GetKind()));
        switch (data.GetKind()) {
        case Kind::Null: return;
        case Kind::Boolean: return Add(data.AsBool() ? 1U : 0U);
        case Kind::Integer: return Add(static_cast<std::uint64_t>(data.AsInteger()));
        case Kind::Unsigned: return Add(data.AsUnsigned());
        case Kind::Float:
        case Kind::Double: return AddNumber(data.AsNumber());
        case Kind::Entity: return Add(data.AsEntity().ToInteger());
        case Kind::String: return Add(data.AsString());
        default: return Add(SumOfItems(data));
        }
    }

    /// A sum, since the members of an object, a set or a map are in no order. The items of a list add their places.
    [[nodiscard]] std::uint64_t SumOfItems(const DataValue& data) const {
        std::uint64_t sum = 0;
        const bool isList = data.Is(DataValue::Kind::List);
        for (std::size_t i = 0; i < (isList ? data.AsList().size() : data.AsObject().size()); ++i) {
            FactHash item(host_);
            isList ? item.Add(std::uint64_t{IsUnordered(data) ? 0 : i}) : item.Add(data.AsObject()[i].key);
            item.AddData(isList ? data.AsList()[i] : data.AsObject()[i].value);
            sum += item.bits_;
        }
        return sum;
    }

    WorldHost* host_;
    std::uint64_t bits_ = 0x243F6A8885A308D3U;
};

} // namespace troupe::detail
