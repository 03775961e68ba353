#pragma once

/// @file
/// `FileChange`, which is a write that can be undone. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"

#include <filesystem>
#include <string>

namespace troupe::edit_tools {

/// One change to a file, which can be undone and redone. Begin it, write the file in any way, and finish.
class FileChange {
public:
    /// Begins a change, by reading the file.
    explicit FileChange(std::filesystem::path path);

    /// Ends the change, by reading the file again.
    void Finish();

    /// Give the file what it held before the finished change, and after it. A full disk or a crash of the program
    /// leaves the file whole. It is an error, and nothing is written, if something else has changed the file since, or
    /// if it could not be read.
    /// @{
    Result<> Undo() const;
    Result<> Redo() const;
    /// @}

private:
    Result<> Replace(const Result<std::string>& from, const Result<std::string>& to) const;

    std::filesystem::path path_;
    Result<std::string> before_;
    Result<std::string> after_;
};

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/file_change.ipp"
#endif
