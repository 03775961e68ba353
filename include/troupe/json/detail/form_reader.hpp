#pragma once

#include "../../core/detail/text.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/findings.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace troupe::detail {

using KeyList = std::initializer_list<std::string_view>;

/// Reads an object whose keys the format fixes. Only the first fault is kept, so callers may test once, at the end.
class FormReader {
public:
    /// For an object whose keys have been checked.
    FormReader(DataValue& object, const Place& place, Findings& findings) noexcept
        : object_(object), place_(place), findings_(findings) {}

    FormReader(DataValue& object, const Place& place, Findings& findings, KeyList keys)
        : FormReader(object, place, findings) {
        if (!findings.Expect(place, object, DataValue::Kind::Object)) {
            return;
        }
        for (const DataMember& member : object.AsObject()) {
            if (std::find(keys.begin(), keys.end(), member.key) == keys.end()) {
                findings.Fail(place[member.key], member.value.GetLine(),
                              {"unknown key.", SuggestNearest(member.key, keys)});
                return;
            }
        }
    }

    /// Null if it is absent, or of another kind, which is a fault.
    [[nodiscard]] DataValue* Find(std::string_view key, DataValue::Kind kind) const {
        DataValue* const value = object_.Find(key);
        return value != nullptr && findings_.Expect(place_[key], *value, kind) ? value : nullptr;
    }

    /// The same, and absence is a fault.
    [[nodiscard]] DataValue* Require(std::string_view key, DataValue::Kind kind) const {
        if (object_.Find(key) == nullptr) {
            findings_.Fail(place_, object_.GetLine(), {"the key ", Quote(key), " is missing."});
        }
        return Find(key, kind);
    }

    /// False if it is absent.
    [[nodiscard]] bool IsTrue(std::string_view key) const {
        const DataValue* const value = Find(key, DataValue::Kind::Boolean);
        return value != nullptr && value->AsBool();
    }

    /// Leaves `text` alone if it is absent.
    void Read(std::string_view key, std::string& text) const {
        if (const DataValue* const value = Find(key, DataValue::Kind::String)) {
            text = value->AsString();
        }
    }

private:
    DataValue& object_;
    Place place_;
    Findings& findings_;
};

} // namespace troupe::detail
