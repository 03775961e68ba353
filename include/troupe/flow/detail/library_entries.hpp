#pragma once

#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "../state_action.hpp"
#include "../state_condition.hpp"
#include "place_test.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// The actions, conditions and targets of a `MachineLibrary`, in the order they were added.
class LibraryEntries {
public:
    /// Each has names of its own.
    enum class Kind { Action, Condition, Target };

    /// Only the member for its kind is set.
    struct Entry {
        Kind kind;
        std::string name;
        StateAction action{};
        StateCondition condition{};
        TargetFinder target{};
    };

    [[nodiscard]] const Entry* Find(Kind kind, std::string_view name) const noexcept {
        for (const Entry& entry : entries_) {
            if (entry.kind == kind && entry.name == name) {
                return &entry;
            }
        }
        return nullptr;
    }

    Entry& Add(const char* operation, Kind kind, std::string_view name) {
        if (name.empty() || Find(kind, name) != nullptr) {
            Misuse({operation, ": the name ", Quote(name), " is empty or taken. Choose another."});
        }
        entries_.push_back({kind, std::string(name)});
        return entries_.back();
    }

    [[nodiscard]] std::vector<std::string> Names(Kind kind) const {
        std::vector<std::string> names;
        for (const Entry& entry : entries_) {
            if (entry.kind == kind) {
                names.push_back(entry.name);
            }
        }
        return names;
    }

private:
    std::vector<Entry> entries_;
};

} // namespace troupe::detail
