#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/findings.hpp"
#include "encoding.hpp"
#include "variables_writer.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail::lua {

/// Reads saved variables as data. Lua's own parser would run whatever the file said. A table becomes a list of its keys
/// and values in turn.
class VariablesReader {
public:
    VariablesReader(std::string_view text, Findings& findings) noexcept
        : text_(text), rest_(WithoutByteOrderMark(text)), findings_(findings) {}

    DataValue Read() {
        if (text_.size() > MaxVariablesBytes) {
            return Fail({}, TooManyVariables);
        }
        rest_.remove_prefix(Lesser(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        if (!Take(VariablesHeading)) {
            return Fail({}, rest_.empty() ? "the file is empty." : "the file does not begin as saved variables do.");
        }
        if (const std::string_view version = TakeWord(); version != "1") {
            return Fail({},
                        Join({"the file is of version ", Quote(version), ", and this troupe reads only version 1."}));
        }
        const Place top{nullptr, "Saved"};
        DataValue table = Skip() && Take("{") ? ReadTable(top, 1) : Expected(top, "{");
        return Skip() && !findings_.error ? Expected({}, "the end of the file") : std::move(table);
    }

private:
    DataValue Fail(const Place& place, std::string_view cause) {
        if (!findings_.error) {
            const std::string_view before = text_.substr(0, text_.size() - rest_.size());
            const std::size_t line = 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'));
            findings_.Fail(place, line, {BlameEncoding(text_, line, cause)});
        }
        return {};
    }

    DataValue Expected(const Place& place, std::string_view wanted) {
        const std::string_view found = CutShort(rest_.substr(0, rest_.find_first_of("\r\n")), 20);
        return Fail(place, Join({"expected ", wanted, ", but found ",
                                 rest_.empty() ? "the end of the file" : Quote(found), "."}));
    }

    bool Take(std::string_view token) noexcept {
        return rest_.starts_with(token) && (rest_.remove_prefix(token.size()), true);
    }

    /// Passes over space and comments, and returns whether anything follows.
    bool Skip() noexcept {
        do {
            rest_.remove_prefix(Lesser(rest_.starts_with("--") ? rest_.find('\n') : 0, rest_.size()));
            rest_.remove_prefix(Lesser(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        } while (rest_.starts_with("--"));
        return !rest_.empty();
    }

    std::string_view TakeWord() noexcept {
        std::size_t size = 0;
        while (size < rest_.size() && !rest_.substr(size).starts_with("--") &&
               (IsNameCharacter(rest_[size]) || rest_[size] == '.' || rest_[size] == '-' || rest_[size] == '+')) {
            ++size;
        }
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    DataValue ReadValue(const Place& place, std::size_t depth) {
        if (++values_ > MaxTableValues) {
            return Fail(place, TooManyVariables);
        }
        if (Skip() && (rest_[0] == '"' || rest_[0] == '\'')) {
            return ReadString(place);
        }
        if (Take("{")) {
            return depth < MaxTableDepth ? ReadTable(place, depth + 1) : Fail({}, TooDeep);
        }
        const std::string_view start = rest_;
        const std::string_view word = TakeWord();
        using Limits = std::numeric_limits<double>;
        if (word == "true" || word == "false") {
            return word == "true";
        }
        if (word == "inf" || word == "-inf" || word == "nan" || word == "-nan") {
            return word == "inf" ? Limits::infinity() : word == "-inf" ? -Limits::infinity() : Limits::quiet_NaN();
        }
        if (const std::optional<std::int64_t> integer = FromChars<std::int64_t>(word)) {
            return *integer;
        }
        const std::optional<double> number = ParseFloat<double>(word);
        return number ? *number : (rest_ = start, Expected(place, "a value"));
    }

    DataValue ReadString(const Place& place) {
        constexpr std::string_view escapes = "n\nr\rt\t\\\\\"\"''";
        const char quote = rest_[0];
        std::string text;
        for (rest_.remove_prefix(1); !rest_.empty() && rest_[0] != quote && rest_[0] != '\n'; rest_.remove_prefix(1)) {
            if (!Take("\\")) {
                text += rest_[0];
            } else if (const std::optional<std::uint8_t> byte =
                           rest_.size() > 3 ? FromChars<std::uint8_t>(rest_.substr(0, 3)) : std::nullopt) {
                text += static_cast<char>(*byte);
                rest_.remove_prefix(2);
            } else if (const std::size_t which = rest_.empty() ? 1 : escapes.find(rest_[0]); which % 2 == 0) {
                text += escapes[which + 1];
            } else {
                return Expected(place, R"(n, r, t, a quote, \ or three digits after a \)");
            }
        }
        return Take({&quote, 1}) ? DataValue(std::move(text)) : Expected(place, "the closing quote");
    }

    DataValue ReadKey(const Place& place, std::int64_t& items) {
        const std::string_view start = rest_;
        if (Take("[")) {
            DataValue key = Skip() && rest_[0] != '{' ? ReadValue(place, 0) : Expected(place, "a key");
            if (key.Is(DataValue::Kind::Double) && !(key.AsNumber() == key.AsNumber())) {
                return Fail(place, "nan cannot be a key.");
            }
            key = key.Is(DataValue::Kind::Double) && IsWhole(key.AsNumber()) ? static_cast<std::int64_t>(key.AsNumber())
                                                                             : std::move(key);
            return Skip() && Take("]") && Skip() && Take("=") ? std::move(key) : Expected(place, "] =");
        }
        if (const std::string_view word = TakeWord(); IsIdentifier(word) && Skip() && Take("=")) {
            return std::string(word);
        }
        rest_ = start;
        return ++items;
    }

    DataValue ReadTable(const Place& place, std::size_t depth) {
        using Kind = DataValue::Kind;
        DataValue::List entries;
        std::set<std::pair<Kind, std::string>> keys;
        for (std::int64_t items = 0; !findings_.error && !(Skip() && Take("}"));) {
            DataValue key = ReadKey(place, items);
            const std::string text = key.Is(Kind::String)    ? key.AsString()
                                     : key.Is(Kind::Integer) ? ToChars(key.AsInteger())
                                     : key.Is(Kind::Double)  ? ToChars(key.AsNumber())
                                     : key == true           ? "true"
                                                             : "false";
            const bool isIndex = key.Is(Kind::Integer) && key.AsInteger() >= 0;
            const Place inner = isIndex ? place[static_cast<std::size_t>(key.AsInteger())] : place[text];
            if (!keys.emplace(key.GetKind(), text).second) {
                return Fail(inner, "this key is given twice.");
            }
            entries.push_back(std::move(key));
            entries.push_back(ReadValue(inner, depth));
            if (!Skip() || !(Take(",") || Take(";") || rest_[0] == '}')) {
                return Expected(place, ", or }");
            }
        }
        return entries;
    }

    std::string_view text_;
    std::string_view rest_;
    Findings& findings_;
    std::size_t values_ = 0;
};

} // namespace troupe::detail::lua
