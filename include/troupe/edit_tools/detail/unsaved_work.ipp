#pragma once

#include "../unsaved_work.hpp"

#include "../../core/detail/lists.hpp"
#include "../../core/detail/text_file.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

/// Each copy has a label beside it: this line, a line with its document's kind, and then the document's name.
inline constexpr std::string_view RecoveryHeading = "troupe recovery 1";

inline std::filesystem::path LabelOf(std::filesystem::path copy) {
    return copy.replace_extension(".label");
}

inline void RemoveCopy(const std::filesystem::path& copy) {
    if (std::error_code absent; !copy.empty()) {
        std::filesystem::remove(LabelOf(copy), absent);
        std::filesystem::remove(copy, absent);
    }
}

} // namespace detail

namespace edit_tools {

TROUPE_DETAIL_ONCE UnsavedWork::UnsavedWork(std::filesystem::path recoveryFolder) : folder_(std::move(recoveryFolder)) {
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder_, error), end; !error && at != end; at.increment(error)) {
        if (at->path().extension() == ".unsaved") {
            std::ifstream label(detail::LabelOf(at->path()), std::ios::binary);
            Leftover& leftover = leftovers_.emplace_back(Leftover{"level", "", at->path()}); // even with no label
            if (std::string heading; std::getline(label, heading) && heading == detail::RecoveryHeading &&
                                     std::getline(label, leftover.kind)) {
                std::getline(label, leftover.name, '\0');
            }
        }
    }
    detail::SortList(leftovers_, [](const Leftover& a, const Leftover& b) { return a.name < b.name; });
}

TROUPE_DETAIL_ONCE void UnsavedWork::Add(const std::shared_ptr<Document>& document) {
    for (const Watched& watched : watched_) {
        if (watched.document.lock() == document) {
            return;
        }
    }
    watched_.push_back({document});
}

TROUPE_DETAIL_ONCE std::vector<std::shared_ptr<Document>> UnsavedWork::ListDocuments() const {
    std::vector<std::shared_ptr<Document>> documents;
    for (const Watched& watched : watched_) {
        if (std::shared_ptr<Document> document = watched.document.lock()) {
            documents.push_back(std::move(document));
        }
    }
    return documents;
}

TROUPE_DETAIL_ONCE bool UnsavedWork::IsAnyModified() const {
    return std::ranges::any_of(ListDocuments(), [](const auto& document) { return document->isModified(); });
}

TROUPE_DETAIL_ONCE Result<> UnsavedWork::Update(Timestep dt) {
    return CopyThoseDue(dt, 1);
}

TROUPE_DETAIL_ONCE Result<> UnsavedWork::CopyNow() {
    return CopyThoseDue(0.0F, 0);
}

/// A document is due when its edits have paused for that many seconds.
TROUPE_DETAIL_ONCE Result<> UnsavedWork::CopyThoseDue(Timestep dt, float pause) {
    constexpr float LongestWait = 20;
    Result<> outcome;
    for (Watched& watched : watched_) {
        const std::shared_ptr<Document> document = watched.document.lock();
        if (document != nullptr && !document->isModified()) {
            detail::RemoveCopy(watched.file);
            watched = {document};
        } else if (document != nullptr && document->getVersion() != watched.copied) {
            const bool isQuiet = std::exchange(watched.seen, document->getVersion()) == document->getVersion();
            watched.quietFor = isQuiet ? watched.quietFor + dt.GetSeconds() : 0;
            watched.waitedFor += dt.GetSeconds();
            if (watched.quietFor >= pause || watched.waitedFor >= LongestWait) {
                const Result<> copied = Copy(watched, *document);
                outcome = outcome ? copied : outcome;
            }
        }
    }
    return outcome;
}

TROUPE_DETAIL_ONCE void UnsavedWork::Forget(const Document& document) {
    for (Watched& watched : watched_) {
        if (watched.document.lock().get() == &document) {
            detail::RemoveCopy(std::exchange(watched.file, {}));
            watched.copied = document.getVersion();
        }
    }
}

TROUPE_DETAIL_ONCE void UnsavedWork::Abandon(const Document& document) {
    for (Watched& watched : watched_) {
        if (watched.document.lock().get() == &document && Copy(watched, document) && !watched.file.empty()) {
            leftovers_.push_back({document.kind, document.getName(), std::exchange(watched.file, {})});
        }
    }
}

TROUPE_DETAIL_ONCE void UnsavedWork::Discard(const Leftover& leftover) {
    const std::filesystem::path file = leftover.file;
    detail::RemoveCopy(file);
    detail::EraseIf(leftovers_, [&file](const Leftover& other) { return other.file == file; });
}

/// The name is random, so that a copy never replaces a leftover, or that of another editor.
TROUPE_DETAIL_ONCE Result<> UnsavedWork::Copy(Watched& watched, const Document& document) const {
    watched.copied = document.getVersion();
    watched.quietFor = watched.waitedFor = 0;
    if (folder_.empty() || !document.writeCopy) {
        return {};
    }
    if (std::random_device random; watched.file.empty()) {
        watched.file = folder_ / (std::to_string(random()) + "-" + std::to_string(random()) + ".unsaved");
    }
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    std::ofstream label(detail::LabelOf(watched.file), std::ios::binary);
    if (!(label << detail::RecoveryHeading << '\n' << document.kind << '\n' << document.getName() << std::flush)) {
        return DataError{detail::DisplayPath(folder_), 0, "", "cannot write in this folder."};
    }
    return document.writeCopy(watched.file);
}

} // namespace edit_tools

} // namespace troupe
