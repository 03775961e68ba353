#pragma once

#include "../../core/detail/function_ref.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/result.hpp"
#include "../data_value.hpp"

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A path into some data. Each step lives on the stack and points at the one before, so it costs nothing until shown.
struct Place {
    static constexpr std::size_t NoIndex = ~std::size_t{0};

    [[nodiscard]] Place operator[](std::string_view member) const noexcept { return {this, member, NoIndex}; }
    [[nodiscard]] Place operator[](std::size_t item) const noexcept { return {this, {}, item}; }

    /// `entities[3].scripts["guard.lua"].speed`
    [[nodiscard]] std::string ToString() const {
        if (outer == nullptr) {
            return std::string(key);
        }
        const std::string start = outer->ToString();
        if (index != NoIndex) {
            return Join({start, "[", std::to_string(index), "]"});
        }
        const std::string quoted = Quote(key);
        const bool plain = !key.empty() && quoted.size() == key.size() + 2 && key.find_first_of(".[] \"") == key.npos;
        return plain ? Join({start, start.empty() ? "" : ".", key}) : Join({start, "[", quoted, "]"});
    }

    const Place* outer = nullptr;
    std::string_view key{};
    std::size_t index = NoIndex;
};

/// What a pass over some data has to report: its first error, and a warning for each different oddity.
class Findings {
public:
    /// Always false, for `return findings.Fail(...)`.
    bool Fail(const Place& place, std::size_t line, std::initializer_list<std::string_view> cause) {
        return !error && Fail({file, line, place.ToString(), Join(cause)});
    }

    bool Fail(DataError fault) {
        if (!error) {
            error = std::move(fault);
        }
        return false;
    }

    bool Expected(const Place& place, const DataValue& found, std::string_view wanted) {
        return Fail(place, found.GetLine(),
                    {"expected ", wanted, ", but found ", DataValue::Describe(found.GetKind()), "."});
    }

    bool Expect(const Place& place, const DataValue& found, DataValue::Kind kind) {
        return found.Is(kind) || Expected(place, found, DataValue::Describe(kind));
    }

    /// Reports `subject` of `owner` the first time only. `cause` is called then.
    void Warn(const Place& place, std::size_t line, std::string_view owner, std::string_view subject,
              FunctionRef<std::string()> cause) {
        for (std::size_t i = 0; i < seen_.size(); i += 2) {
            if (seen_[i + 1] == subject && seen_[i] == owner) {
                return;
            }
        }
        if (seen_.size() < 2 * MaxWarnings) {
            seen_.emplace_back(owner);
            seen_.emplace_back(subject);
            DataError warning{file, line, place.ToString(), cause()};
            strict ? void(Fail(std::move(warning))) : warnings.push_back(std::move(warning));
        } else if (!std::exchange(overflowed_, true)) {
            warnings.push_back({file, line, place.ToString(), "there are more warnings from here on, not listed."});
        }
    }

    std::string file;
    bool strict = false;    ///< A warning is an error.
    bool forgiving = false; ///< A script or a prefab that cannot be loaded is a warning.
    std::optional<DataError> error;
    std::vector<DataError> warnings;

private:
    static constexpr std::size_t MaxWarnings = 100;

    std::vector<std::string> seen_; ///< Each owner, and then its subject.
    bool overflowed_ = false;
};

} // namespace troupe::detail
