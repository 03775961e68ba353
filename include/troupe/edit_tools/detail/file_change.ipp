#pragma once

#include "../file_change.hpp"

#include "../../core/detail/replacement.hpp"
#include "../../core/detail/text_file.hpp"

#include <filesystem>
#include <string>
#include <utility>

namespace troupe::edit_tools {

TROUPE_DETAIL_ONCE FileChange::FileChange(std::filesystem::path path)
    : path_(std::move(path)), before_(detail::ReadFile(path_, std::string::npos)), after_(before_) {}

TROUPE_DETAIL_ONCE void FileChange::Finish() {
    after_ = detail::ReadFile(path_, std::string::npos);
}

TROUPE_DETAIL_ONCE Result<> FileChange::Undo() const {
    return Replace(after_, before_);
}

TROUPE_DETAIL_ONCE Result<> FileChange::Redo() const {
    return Replace(before_, after_);
}

TROUPE_DETAIL_ONCE Result<> FileChange::Replace(const Result<std::string>& from, const Result<std::string>& to) const {
    if (!from || !to) {
        return from ? to.Error() : from.Error();
    }
    if (from.Value() == to.Value()) {
        return {};
    }
    const Result<std::string> present = detail::ReadFile(path_, from.Value().size());
    if (!present || present.Value() != from.Value()) {
        return detail::FileError(path_, "the file has changed since, so it is left as it is", {});
    }
    return detail::ReplaceWhole(path_, to.Value());
}

} // namespace troupe::edit_tools
