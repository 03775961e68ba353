#pragma once

#include "../../core/detail/code_point.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/number_text.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/special_numbers.hpp"
#include "json_limits.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail {

/// Lays data out for people and for diffs: what is short stays on one line, and the rest has a line for each item.
/// nlohmann/json's own writer can do neither that nor floats in their shortest form, and it throws on bad UTF-8.
class JsonWriter {
    using Kind = DataValue::Kind;

public:
    /// Objects less deep than `spread`, and the outermost lists, are never put on one line. What follows a scene's
    /// entities may be.
    JsonWriter(Findings& findings, std::size_t spread) noexcept : findings_(findings), spread_(spread) {}

    /// The data holds no references.
    std::string Write(const DataValue& data) && {
        Put(data, 0, NoLimit, {});
        text_ += '\n';
        if (text_.size() > MaxJsonBytes || values_ > MaxJsonValues) {
            findings_.Fail({}, 0, {values_ > MaxJsonValues ? TooManyValues : TooManyBytes});
        }
        return std::move(text_);
    }

private:
    static constexpr std::size_t NoLimit = ~std::size_t{0};
    static constexpr std::size_t Width = 90;

    /// With a `limit`, it is on one line, and gives up once the text is longer than that.
    void Put(const DataValue& data, std::size_t depth, std::size_t limit, const Place& place) {
        ++values_;
        switch (data.GetKind()) {
        case Kind::Boolean: text_ += data.AsBool() ? "true" : "false"; return;
        case Kind::Integer: text_ += ToChars(data.AsInteger()); return;
        case Kind::Unsigned: text_ += ToChars(data.AsUnsigned()); return;
        case Kind::Float:
        case Kind::Double: return PutNumber(data);
        case Kind::String: return PutString(data.AsString(), place);
        case Kind::List:
        case Kind::Object: break;
        default: text_ += "null"; return;
        }
        if (depth == MaxJsonDepth) {
            findings_.Fail(place, 0, {TooDeep});
            return;
        }
        if (limit == NoLimit && depth >= (data.Is(Kind::List) || besideEntities_ ? 2 : spread_)) {
            const std::size_t start = text_.size();
            const std::size_t values = values_;
            PutItems(data, depth, start + Width, place);
            if (text_.size() <= start + Width) {
                return;
            }
            text_.resize(start);
            values_ = values;
        }
        PutItems(data, depth, limit, place);
    }

    void PutItems(const DataValue& data, std::size_t depth, std::size_t limit, const Place& place) {
        const bool isList = data.Is(Kind::List);
        const std::size_t count = isList ? data.AsList().size() : data.AsObject().size();
        text_ += isList ? '[' : '{';
        for (std::size_t i = 0; i < count && text_.size() <= Lesser(limit, MaxJsonBytes); ++i) {
            text_ += i == 0 ? "" : limit == NoLimit ? "," : ", ";
            if (limit == NoLimit) {
                NewLine(depth + 1);
            }
            if (isList) {
                Put(data.AsList()[i], depth + 1, limit, place[i]);
            } else {
                const DataMember& member = data.AsObject()[i];
                besideEntities_ = besideEntities_ || (depth == 0 && i != 0 && data.AsObject()[i - 1].key == "entities");
                PutString(member.key, place);
                text_ += ": ";
                Put(member.value, depth + 1, limit, place[member.key]);
            }
        }
        if (limit == NoLimit && count != 0) {
            NewLine(depth);
        }
        text_ += isList ? ']' : '}';
    }

    void NewLine(std::size_t depth) { text_.append(1, '\n').append(2 * depth, ' '); }

    void PutNumber(const DataValue& data) {
        const bool single = data.Is(Kind::Float);
        if (!IsFinite(data.AsNumber())) {
            text_ += Join(
                {"\"", single ? SpecialFloats::Spell(data.AsFloat()) : SpecialDoubles::Spell(data.AsNumber()), "\""});
            return;
        }
        std::string digits = single ? ToChars(data.AsFloat()) : ToChars(data.AsNumber());
        // Readers go through a double, and rounding twice takes a very few floats to their neighbours.
        if (single && !(DataValue(static_cast<float>(ParseFloat<double>(digits).value_or(0))) == data)) {
            digits = ToChars(data.AsNumber());
        }
        text_ += digits;
        text_ += digits.find_first_of(".e") == std::string::npos ? ".0" : "";
    }

    static bool IsPlain(unsigned char byte) noexcept {
        return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
    }

    void PutString(std::string_view text, const Place& place) {
        constexpr std::string_view special = "\"\\\n\r\t";
        text_ += '"';
        while (!text.empty()) {
            const auto byte = static_cast<unsigned char>(text[0]);
            const char* const start = text.data();
            std::size_t plain = 0;
            while (plain < text.size() && IsPlain(static_cast<unsigned char>(text[plain]))) {
                ++plain;
            }
            if (plain != 0) {
                text_.append(start, plain);
                text.remove_prefix(plain);
                continue;
            }
            if (byte >= 0x80) {
                if (TakeUtf8(text) == ReplacementCharacter && text.data() == start + 1) {
                    findings_.Fail(place, 0,
                                   {"the text is not UTF-8: it has a stray byte 0x", ToChars(int{byte}, 16), "."});
                }
                text_.append(start, static_cast<std::size_t>(text.data() - start));
                continue;
            }
            if (const std::size_t which = special.find(*start); which != special.npos) {
                text_ += {'\\', "\"\\nrt"[which]};
            } else {
                text_ += (byte < 16 ? "\\u000" : "\\u00") + ToChars(int{byte}, 16);
            }
            text.remove_prefix(1);
        }
        text_ += '"';
    }

    Findings& findings_;
    std::size_t spread_;
    std::string text_;
    std::size_t values_ = 0;
    bool besideEntities_ = false;
};

} // namespace troupe::detail
