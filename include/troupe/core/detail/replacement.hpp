#pragma once

#include "../config.hpp"
#include "../result.hpp"

#include <filesystem>
#include <string_view>
#include <system_error>

namespace troupe::detail {

/// The steps that every saver shares. It writes a *draft* beside the file and then renames that, so that a full disk or
/// a killed process leaves the old file whole.
class Replacement {
public:
    /// Fails if the file may not be replaced. The new file will have the permissions of `model`, or else the old one's.
    static Result<Replacement> Plan(const std::filesystem::path& path, const std::filesystem::path& model = {});

    /// Whether there are permissions to keep, so that the draft must begin as private.
    [[nodiscard]] bool HasPermissions() const noexcept { return permissions_ != std::filesystem::perms::unknown; }

    /// Whether those let everyone read it.
    [[nodiscard]] bool IsPublic() const noexcept {
        constexpr auto readable = std::filesystem::perms::group_read | std::filesystem::perms::others_read;
        return (permissions_ & readable) == readable;
    }

    /// `NAME.troupe-tmp`, or with a tag `NAME.TAG.troupe-tmp`. A long name is cut short.
    [[nodiscard]] std::filesystem::path DraftPath(std::string_view tag) const;

    /// Puts the draft in the file's place, or removes it if writing it ended in `error`.
    Result<> Conclude(const std::filesystem::path& draft, std::error_code error) const;

    [[nodiscard]] DataError Failure(std::error_code why) const;

private:
    std::filesystem::path path_;
    std::filesystem::path target_; ///< Past any link, or the rename would replace the link.
    std::filesystem::perms permissions_ = std::filesystem::perms::unknown;
};

/// Replaces a file with only the standard library. Any number of processes may do so at once.
Result<> ReplaceWhole(const std::filesystem::path& path, std::string_view text);

/// The path with `suffix` after its name. If no file could have so long a name, its end gives way to a hash.
std::filesystem::path WithSuffix(const std::filesystem::path& path, std::string_view suffix);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "replacement.ipp"
#endif
