#pragma once

#include "../../core/detail/owning_list.hpp"
#include "text_index.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Values by text, which keep their addresses. It is far quicker to compile than a `std::unordered_map`.
template <class Value>
class TextMap {
public:
    /// Null if there is none.
    [[nodiscard]] const Value* Find(std::string_view text) const {
        const std::uint32_t number = index_.Find(text, TextOf{entries_});
        return number != Absent ? &entries_[number].value : nullptr;
    }

    /// The value that the text has. If it has none, it is given `make()`, which must not use this map.
    template <class Make>
    const Value& FindOrAdd(std::string_view text, const Make& make) {
        if (const Value* const known = Find(text)) {
            return *known;
        }
        index_.Reserve(entries_.Size() + 1);
        const Entry& entry = entries_.Emplace(text, make());
        (void)index_.Add(text, static_cast<std::uint32_t>(entries_.Size() - 1), TextOf{entries_});
        return entry.value;
    }

    /// False, with no change, if the text has a value already.
    bool Add(std::string_view text, const Value& value = {}) {
        const std::size_t before = entries_.Size();
        (void)FindOrAdd(text, [&value] { return value; });
        return entries_.Size() != before;
    }

private:
    struct Entry {
        Entry(std::string_view key, Value&& made) : text(key), value(static_cast<Value&&>(made)) {}

        std::string text;
        Value value;
    };

    struct TextOf {
        std::string_view operator()(std::uint32_t number) const { return entries[number].text; }

        const OwningList<Entry>& entries;
    };

    OwningList<Entry> entries_;
    TextIndex index_;
};

} // namespace troupe::detail
