#pragma once

#include "../../reflect.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <utility>

namespace troupe::imgui_detail {

/// Which level is being edited, whether it is as its file is, and which of its entities are locked. It remembers that
/// of each level that has been open, since undo may go back to one.
///
/// Each state of the edited scene has a number, its *version*. Invariant: `files_` has an entry for `path_`.
class LevelState {
public:
    LevelState() { files_[path_].versions = {version_}; }

    /// Empty for a new level.
    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return path_; }

    [[nodiscard]] std::uint64_t GetVersion() const noexcept { return version_; }
    void SetVersion(std::uint64_t version) noexcept { version_ = version; }

    /// One that no state has had.
    [[nodiscard]] std::uint64_t NewVersion() noexcept { return ++versions_; }

    [[nodiscard]] bool IsModified() const noexcept { return !Present().versions.contains(version_); }

    [[nodiscard]] bool HasFileChanged() const {
        const Time time = TimeOf(path_);
        return time != Present().time && time != (Time::min)();
    }

    void GoTo(const std::filesystem::path& path, std::uint64_t version) {
        files_.try_emplace(path);
        path_ = path;
        version_ = version;
    }

    /// The scene has just been read from `source`: the level's own file, or a copy for recovery. A file that is newer
    /// than such a copy counts as changed.
    void NoteRead(const std::filesystem::path& source) {
        File& file = files_[path_];
        if (const Time time = (std::min)(TimeOf(path_), TimeOf(source)); std::exchange(file.time, time) != time) {
            file.versions.clear();
        }
        if (source == path_) {
            file.versions.insert(version_);
        }
    }

    void NoteSaved(const std::filesystem::path& path) {
        files_[path] = File{{version_}, TimeOf(path), Present().locked};
        path_ = path;
    }

    void SetLocked(Entity entity, bool locked) {
        if (locked) {
            files_[path_].locked.insert(GetStableId(entity));
        } else {
            files_[path_].locked.erase(GetStableId(entity));
        }
    }

    /// Whether it or an ancestor is.
    [[nodiscard]] bool IsLocked(Entity entity) const {
        for (const std::set<std::string>& locked = Present().locked; !locked.empty() && entity;
             entity = entity.GetParent()) {
            if (locked.contains(GetStableId(entity))) {
                return true;
            }
        }
        return false;
    }

private:
    using Time = std::filesystem::file_time_type;

    struct File {
        std::set<std::uint64_t> versions{}; ///< Those that are as the file is.
        Time time = (Time::min)();
        std::set<std::string> locked{}; ///< Stable ids.
    };

    /// The earliest time if there is no such file.
    static Time TimeOf(const std::filesystem::path& file) {
        std::error_code absent;
        return std::filesystem::last_write_time(file, absent);
    }

    [[nodiscard]] const File& Present() const noexcept { return files_.find(path_)->second; }

    std::filesystem::path path_;
    std::uint64_t version_ = 0;
    std::uint64_t versions_ = 0;
    std::map<std::filesystem::path, File> files_;
};

} // namespace troupe::imgui_detail
