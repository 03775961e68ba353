#pragma once

#include "../../core/detail/code_point.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/utf8.hpp"
#include "../../core/result.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/findings.hpp"
#include "json_api.hpp"
#include "json_limits.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

#ifdef TROUPE_DETAIL_JSON_REFUSED

struct JsonReader {
    static DataValue Read(std::string_view bytes, Findings& findings);
};

#else

/// Walks a text for the parser, and shares how far that has got, which the parser itself does not say.
struct TextCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    reference operator*() const noexcept { return **at; }
    TextCursor& operator++() noexcept { return ++*at, *this; }
    bool operator==(const TextCursor& other) const noexcept { return *at == *other.at; }

    const char** at;
};

/// Turns JSON into data that knows its lines. It hears the parser's events, and so needs no exceptions.
class JsonReader {
public:
    /// The data in a file's bytes. Null on an error.
    static DataValue Read(std::string_view bytes, Findings& findings) {
        if (bytes.size() > MaxJsonBytes) {
            findings.Fail({}, 0, {TooManyBytes});
            return {};
        }
        JsonReader reader(bytes, findings);
        // The parser would take a zero byte for the end.
        return bytes.find('\0') == bytes.npos || reader.CheckText() ? reader.Parse() : DataValue();
    }

    // The parser's events.

    bool null() { return Add({}); }
    bool boolean(bool value) { return Add(value); }
    bool number_integer(std::int64_t value) { return value != 0 ? Add(value) : Add(-0.0); } // only with a minus sign
    bool number_unsigned(std::uint64_t value) { return Add(value); }
    bool number_float(double value, const std::string& /*text*/) { return Add(value); }
    bool string(const std::string& text) { return Add(text); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return Open(true); }
    bool start_array(std::size_t /*size*/) { return Open(false); }

    bool key(const std::string& name) {
        pending_.emplace_back().value.SetLine(Line());
        pending_.back().key.append(name);
        keyed_ = true;
        return true;
    }

    bool end_object() {
        const auto first = pending_.begin() + static_cast<std::ptrdiff_t>(open_.back().first);
        return (!MayRepeatKey() || CheckKeys()) &&
               Close(DataValue::Object(std::move_iterator(first), std::move_iterator(pending_.end())));
    }

    bool end_array() {
        DataValue::List items;
        items.reserve(pending_.size() - open_.back().first);
        for (std::size_t i = open_.back().first; i < pending_.size(); ++i) {
            items.push_back(std::move(pending_[i].value));
        }
        return Close(std::move(items));
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const nlohmann::json::exception& error) {
        return CheckText() && Fail(Line(), Join({"this is not JSON: ", MessageOf(error, token), "."}));
    }

private:
    struct Container {
        std::size_t first; ///< Where its contents begin in `pending_`, just after itself.
        bool isObject;
    };

    JsonReader(std::string_view text, Findings& findings) noexcept
        : text_(text), at_(text.data()), lineEnd_(EndOfLine(0)), findings_(findings) {}

    /// Only for a text that the parser cannot read, since a comment may hold any bytes.
    bool CheckText() {
        const Result<std::string_view> decoded = DecodeText(text_, findings_.file);
        if (!decoded) {
            findings_.Fail(decoded.Error());
        }
        return static_cast<bool>(decoded);
    }

    DataValue Parse() {
        const char* end = text_.data() + text_.size();
        const bool read = nlohmann::json::sax_parse(TextCursor{&at_}, TextCursor{&end}, this,
                                                    nlohmann::json::input_format_t::json, true, true);
        return read ? std::move(pending_.front().value) : DataValue();
    }

    /// The parser's message, without the id in brackets that begins it. The token that it quotes may be of any length,
    /// and may end within a character.
    [[nodiscard]] std::string MessageOf(const nlohmann::json::exception& error, std::string_view token) const {
        constexpr std::size_t longest = 40;
        std::string message = error.what();
        message.erase(0, message.find(' ') + 1);
        if (const std::size_t at = message.rfind(token); !token.empty() && at != std::string::npos) {
            const std::string_view unread = text_.substr(static_cast<std::size_t>(at_ - text_.data()));
            std::size_t rest = 0; // of the last character
            while (rest < unread.size() && (unread[rest] & 0xC0) == 0x80) {
                ++rest;
            }
            message.insert(at + token.size(), unread.substr(0, rest));
            if (token.size() > longest) {
                message.replace(at, token.size() - longest, "...");
            }
        }
        return Legible(std::move(message));
    }

    [[nodiscard]] const char* EndOfLine(std::size_t from) const noexcept {
        return text_.data() + Lesser(text_.find('\n', from), text_.size());
    }

    /// Of the last token. The last character is left out, since after a number it is the parser's look ahead.
    std::uint32_t Line() noexcept {
        while (at_ - lineEnd_ > 1) {
            ++line_;
            lineEnd_ = EndOfLine(static_cast<std::size_t>(lineEnd_ - text_.data()) + 1);
        }
        return line_;
    }

    bool Add(DataValue&& value) {
        if (!std::exchange(keyed_, false)) {
            pending_.emplace_back().value.SetLine(Line());
        }
        Settle(std::move(value));
        return ++values_ <= MaxJsonValues || Fail(Line(), TooManyValues);
    }

    void Settle(DataValue&& value) noexcept {
        value.SetLine(pending_.back().value.GetLine());
        pending_.back().value = std::move(value);
    }

    bool Open(bool isObject) {
        if (open_.size() == MaxJsonDepth) {
            return findings_.Fail({}, Line(), {TooDeep});
        }
        const bool added = Add({});
        open_.push_back({pending_.size(), isObject});
        return added;
    }

    bool Close(DataValue&& whole) {
        pending_.resize(open_.back().first);
        open_.pop_back();
        Settle(std::move(whole));
        return true;
    }

    /// A quick test that spares most objects a sort.
    [[nodiscard]] bool MayRepeatKey() const noexcept {
        std::uint64_t seen = 0;
        for (std::size_t i = open_.back().first; i < pending_.size(); ++i) {
            const std::string& name = pending_[i].key;
            const std::uint64_t bit = std::uint64_t{1} << (name.size() * 5 + static_cast<unsigned char>(name[0])) % 64;
            if ((seen & bit) != 0) {
                return true;
            }
            seen |= bit;
        }
        return false;
    }

    bool CheckKeys() {
        sorted_.clear();
        for (std::size_t i = open_.back().first; i < pending_.size(); ++i) {
            sorted_.push_back(&pending_[i]);
        }
        SortList(sorted_, [](const DataMember* a, const DataMember* b) {
            return a->key.size() != b->key.size() ? a->key.size() < b->key.size() : a->key < b->key;
        });
        const auto twice =
            std::adjacent_find(sorted_.begin(), sorted_.end(), [](auto* a, auto* b) { return a->key == b->key; });
        return twice == sorted_.end() || Fail(twice[1]->value.GetLine(),
                                              Join({"the key ", Quote(twice[1]->key), " is given twice, first on line ",
                                                    std::to_string(twice[0]->value.GetLine()), "."}));
    }

    bool Fail(std::size_t line, std::string_view cause) { return FailAt({}, 1, line, cause); }

    /// Follows the containers that are open, to say where.
    bool FailAt(const Place& place, std::size_t depth, std::size_t line, std::string_view cause) {
        if (depth >= open_.size()) {
            return findings_.Fail(keyed_ ? place[pending_.back().key] : place, line, {cause});
        }
        const std::size_t self = open_[depth].first - 1;
        const Container& outer = open_[depth - 1];
        return FailAt(outer.isObject ? place[pending_[self].key] : place[self - outer.first], depth + 1, line, cause);
    }

    std::string_view text_;
    const char* at_;
    const char* lineEnd_;
    Findings& findings_;
    std::vector<DataMember> pending_; ///< The contents of every open container.
    std::vector<Container> open_;
    std::vector<const DataMember*> sorted_;
    std::size_t values_ = 0;
    std::uint32_t line_ = 1;
    bool keyed_ = false; ///< The last of `pending_` waits for its value.
};

#endif

} // namespace troupe::detail
