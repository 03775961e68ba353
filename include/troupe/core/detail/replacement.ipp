#pragma once

#include "replacement.hpp"

#include "../misuse.hpp"
#include "text.hpp"
#include "text_file.hpp"
#include "type_info.hpp"

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <random>
#include <string>

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::filesystem::path WithSuffix(const std::filesystem::path& path, std::string_view suffix) {
    constexpr std::size_t longest = 255;
    std::string name = DisplayPath(path.filename());
    if (name.size() + suffix.size() > longest) {
        const std::string hash = std::to_string(HashName(name));
        name = Join({CutShort(name, longest - suffix.size() - hash.size() - 1), "-", hash});
    }
    return path.parent_path() / PathFromUtf8(Join({name, suffix}));
}

TROUPE_DETAIL_ONCE Result<Replacement> Replacement::Plan(const std::filesystem::path& path,
                                                         const std::filesystem::path& model) {
    using Mode = std::filesystem::perms;
    std::error_code error;
    const std::filesystem::file_status old = std::filesystem::status(path, error);
    if (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old)) {
        return FileError(path, "cannot write the file: something that is not a file has its name", {});
    }
    // A rename asks only the folder's leave. Windows shows its read-only attribute as these bits too.
    if (std::filesystem::exists(old) &&
        (old.permissions() & (Mode::owner_write | Mode::group_write | Mode::others_write)) == Mode::none) {
        return FileError(path, "cannot write the file: it is read-only. Check it out, or make it writable", {});
    }
    Replacement plan;
    plan.path_ = plan.target_ = path;
    if (std::filesystem::is_symlink(path, error)) {
        const std::filesystem::path target = std::filesystem::canonical(path, error);
        plan.target_ = error ? path : target;
    }
    plan.permissions_ =
        model.empty() ? old.permissions() : std::filesystem::status(model, error).permissions() | Mode::owner_write;
    return plan;
}

TROUPE_DETAIL_ONCE std::filesystem::path Replacement::DraftPath(std::string_view tag) const {
    return WithSuffix(target_, Join({tag.empty() ? "" : ".", tag, ".troupe-tmp"}));
}

TROUPE_DETAIL_ONCE Result<> Replacement::Conclude(const std::filesystem::path& draft, std::error_code error) const {
    std::error_code ignored;
    if (!error) {
        if (HasPermissions()) {
            std::filesystem::permissions(draft, permissions_, ignored);
        }
        std::filesystem::rename(draft, target_, error);
#ifdef _WIN32
        // Windows refuses for as long as another saver, or a reader, has the file open.
        const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
        while (error && error != std::errc::no_such_file_or_directory && std::chrono::steady_clock::now() < end) {
            std::filesystem::rename(draft, target_, error);
        }
#endif
    }
    if (error) {
        std::filesystem::remove(draft, ignored);
        return Failure(error);
    }
    return {};
}

TROUPE_DETAIL_ONCE DataError Replacement::Failure(std::error_code why) const {
    return FileError(path_, "cannot write the file", why);
}

TROUPE_DETAIL_ONCE Result<> ReplaceWhole(const std::filesystem::path& path, std::string_view text) {
    const Result<Replacement> planned = Replacement::Plan(path);
    if (!planned) {
        return planned.Error();
    }
    const Replacement& plan = planned.Value();
    // The standard library cannot claim a name, so the draft has one that no other saver will choose.
    std::random_device device;
    const std::uint64_t tag = (std::uint64_t{device()} << 32U | device()) ^ reinterpret_cast<std::uintptr_t>(&device) ^
                              static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    const std::filesystem::path draft = plan.DraftPath(std::to_string(tag));
    std::error_code ignored;
    if (plan.HasPermissions() && !plan.IsPublic()) {
        std::filesystem::copy_file(path, draft, ignored); // its only way to make a file that is private from the start
    }
    errno = 0;
    std::ofstream file(draft, std::ios::binary);
    file.write(text.data(), static_cast<std::streamsize>(text.size()));
    file.close();
    const std::error_code why = errno != 0 ? LastError() : std::make_error_code(std::errc::io_error);
    return plan.Conclude(draft, file ? std::error_code() : why);
}

} // namespace troupe::detail
