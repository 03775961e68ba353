#pragma once

#include "../../core/detail/replacement.hpp"
#include "../../core/result.hpp"
#include "draft_file.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace troupe::detail {

/// As `ReplaceWhole`, and a power cut too leaves either the old file or the new. A draft that a killed process left is
/// cleared away. If `model` is given, the new file gets its permissions.
inline Result<> ReplaceFileDurably(const std::filesystem::path& path, std::string_view text,
                                   const std::filesystem::path& model = {}) {
    constexpr int mostSavers = 1000;
    const Result<Replacement> planned = Replacement::Plan(path, model);
    if (!planned) {
        return planned.Error();
    }
    const Replacement& plan = planned.Value();
    DraftFile draft;
    std::filesystem::path name;
    std::error_code error = std::make_error_code(std::errc::file_exists);
    for (int saver = 0; error == std::errc::file_exists && saver < mostSavers; ++saver) {
        name = plan.DraftPath(saver != 0 ? std::to_string(saver) : "");
        error = draft.Create(name, plan.HasPermissions());
    }
    if (error) {
        return plan.Failure(error);
    }
    error = draft.Write(text);
    draft.LetGo();
    return plan.Conclude(name, error);
}

} // namespace troupe::detail
