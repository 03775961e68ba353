#pragma once

#include "../../core/result.hpp"
#include "../../reflect/copy_report.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

inline DataError NoFiles() {
    return {"", 0, "", "the editor was given no way to load or save."};
}

/// What the editor has to say about the user's last action, a line for each error or warning.
class Notice {
public:
    [[nodiscard]] const std::string& GetText() const noexcept { return text_; }

    /// Clears it for an edit, unless that is in the same group as the last. A `group` of zero is none.
    void Begin(std::uint64_t group) noexcept {
        if (std::exchange(group_, group) != group || group == 0) {
            text_.clear();
        }
    }

    void Set(std::string text) noexcept { text_ = std::move(text); }

    /// Several edits of a group may say the same, which is said once.
    void Add(std::string_view line) {
        if (!text_.ends_with(line)) {
            text_.append(text_.empty() ? "" : "\n").append(line);
        }
    }

    void Add(std::span<const DataError> warnings) {
        for (const DataError& warning : warnings) {
            Add(warning.ToString());
        }
    }

    void Add(const CopyReport& report) {
        Add(report.warnings);
        AddLost(report.skipped);
    }

    /// Adds the warnings of loading or saving, or else returns its error.
    Result<> Take(const Result<std::vector<DataError>>& outcome) {
        if (!outcome) {
            return outcome.Error();
        }
        Add(outcome.Value());
        return {};
    }

    void AddLost(std::span<const std::string> types) {
        std::string line;
        for (const std::string& type : types) {
            line.append(line.empty() ? "Copies, Play and undo leave out what the catalog does not describe: " : ", ")
                .append(type);
        }
        Add(line);
    }

private:
    std::string text_;
    std::uint64_t group_ = 0;
};

} // namespace troupe::imgui_detail
