#pragma once

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/text_file.hpp"

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace troupe::detail {

/// A new file that will be renamed over another. Only one process or thread has each name at a time.
class DraftFile : Pinned {
public:
    DraftFile() = default;
    ~DraftFile() { (void)Close(); }

    /// Gives `errc::file_exists` if another saver has the name. A draft that a killed process left is removed.
    std::error_code Create(const std::filesystem::path& path, bool isPrivate) {
        std::error_code error = CreateNew(path, isPrivate);
        if (error == std::errc::file_exists) {
            if (std::error_code gone; std::filesystem::is_directory(path, gone)) {
                return std::make_error_code(std::errc::is_a_directory);
            }
            RemoveIfAbandoned(path);
            error = CreateNew(path, isPrivate);
        }
        return error;
    }

    /// Waits until the text is on the disk. The file may then be renamed.
    std::error_code Write(std::string_view text) noexcept {
        while (!text.empty()) {
            const auto written = WriteSome(text.substr(0, std::size_t{1} << 30U));
            if (written < 0 && errno != EINTR) {
                return LastError();
            }
            text.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
        }
        return Finish() ? std::error_code() : LastError();
    }

#ifdef _WIN32
    /// Windows can neither rename nor remove a file that is open.
    void LetGo() noexcept { (void)Close(); }

private:
    /// A file has the access list that its folder gives.
    std::error_code CreateNew(const std::filesystem::path& path, bool /*isPrivate*/) {
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)
#endif
        // NOLINTNEXTLINE: the checked form is not in every runtime
        file_ = ::_wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
#ifdef _MSC_VER
#pragma warning(pop)
#endif
        if (file_ < 0 && errno == EACCES) { // as for a name that another saver is renaming or removing
            return std::make_error_code(++denials_ < 8 ? std::errc::file_exists : std::errc::permission_denied);
        }
        return file_ >= 0 ? std::error_code() : LastError();
    }

    /// A draft is closed for a moment before it is renamed, so only its age shows that it was left.
    static void RemoveIfAbandoned(const std::filesystem::path& path) {
        std::error_code gone;
        const std::filesystem::file_time_type written = std::filesystem::last_write_time(path, gone);
        if (!gone && std::filesystem::file_time_type::clock::now() - written > std::chrono::minutes(10)) {
            std::filesystem::remove(path, gone);
        }
    }

    [[nodiscard]] int WriteSome(std::string_view text) const noexcept {
        return ::_write(file_, text.data(), static_cast<unsigned>(text.size()));
    }

    bool Finish() noexcept { return ::_commit(file_) == 0 && Close(); }

    bool Close() noexcept { return file_ < 0 || ::_close(Exchange(file_, -1)) == 0; }

    int denials_ = 0;
#else
    /// The file stays open, and so locked, until it has been renamed or removed.
    void LetGo() noexcept {}

private:
    std::error_code CreateNew(const std::filesystem::path& path, bool isPrivate) {
        file_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isPrivate ? 0600 : 0666);
        if (file_ < 0) {
            return LastError();
        }
        // Until it is locked, another saver may take it for abandoned.
        if (const Lock lock = TryLock(); lock == Lock::Busy || (lock == Lock::Taken && !IsAt(path))) {
            (void)Close();
            return std::make_error_code(std::errc::file_exists);
        }
        return {};
    }

    /// The system drops the lock of a process that dies.
    static void RemoveIfAbandoned(const std::filesystem::path& path) noexcept {
        DraftFile left;
        left.file_ = ::open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (left.file_ >= 0 && left.TryLock() == Lock::Taken && left.IsAt(path)) {
            (void)::unlink(path.c_str());
        }
    }

    enum class Lock : unsigned char { Taken, Busy, Unsupported };

    /// Both kinds of lock belong to the open file, and so tell threads apart too.
    [[nodiscard]] Lock TryLock() const noexcept {
#if defined(__linux__) && defined(F_OFD_SETLK)
        struct flock whole = {};
        whole.l_type = F_WRLCK;
        const bool taken = ::fcntl(file_, F_OFD_SETLK, &whole) == 0;
#elif defined(LOCK_EX) && !defined(__linux__)
        const bool taken = ::flock(file_, LOCK_EX | LOCK_NB) == 0;
#else
        const bool taken = false;
        errno = ENOTSUP;
#endif
        return taken ? Lock::Taken : errno == EAGAIN || errno == EACCES ? Lock::Busy : Lock::Unsupported;
    }

    [[nodiscard]] bool IsAt(const std::filesystem::path& path) const noexcept {
        struct stat opened = {};
        struct stat named = {};
        return ::fstat(file_, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
               opened.st_ino == named.st_ino;
    }

    [[nodiscard]] ssize_t WriteSome(std::string_view text) const noexcept {
        return ::write(file_, text.data(), text.size());
    }

    /// Some file systems cannot flush.
    [[nodiscard]] bool Finish() const noexcept { return ::fsync(file_) == 0 || errno == EINVAL || errno == ENOTSUP; }

    bool Close() noexcept { return file_ < 0 || ::close(Exchange(file_, -1)) == 0; }
#endif

    int file_ = -1;
};

} // namespace troupe::detail
