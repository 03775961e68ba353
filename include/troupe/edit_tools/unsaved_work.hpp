#pragma once

/// @file
/// `UnsavedWork`, which keeps edits safe from a crash. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../core/timestep.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace troupe::edit_tools {

/// Something that is edited and saved, such as a level, a state machine or a game's own tile map.
struct Document {
    /// Writes or reads the document at another path than its own.
    using CopyFunction = std::function<Result<>(const std::filesystem::path&)>;

    std::string kind;                          ///< One word for what it is, such as `machine`.
    std::function<std::string()> getName;      ///< Returns what tells it from others of its kind.
    std::function<std::uint64_t()> getVersion; ///< Returns a number that differs after each edit.
    std::function<bool()> isModified;          ///< Returns whether it has edits that are not saved.
    std::function<Result<>()> save;            ///< Saves it.
    CopyFunction writeCopy{};                  ///< Writes a copy for recovery. If it is empty, none is kept.
    CopyFunction readCopy{};                   ///< Takes the edits that such a copy holds, which are then not saved.
};

/// A copy of edits that were never saved, as a crash leaves it.
struct Leftover {
    std::string kind;           ///< The kind of its document.
    std::string name;           ///< The name of its document.
    std::filesystem::path file; ///< The copy.
};

/// Knows which documents are not saved, and keeps a copy of each in a folder until it is.
class UnsavedWork {
public:
    /// Finds the leftovers in the folder, which is made when it is first needed. With an empty path it keeps no copies.
    explicit UnsavedWork(std::filesystem::path recoveryFolder);

    /// Watches a document for as long as something else holds it. Adding it again does nothing.
    void Add(const std::shared_ptr<Document>& document);

    /// Returns the documents, in the order in which they were added.
    [[nodiscard]] std::vector<std::shared_ptr<Document>> ListDocuments() const;

    /// Returns whether any document has edits that are not saved.
    [[nodiscard]] bool IsAnyModified() const;

    /// Copies each document a second after its last edit, or after twenty seconds of edits with no such pause. Removes
    /// the copy of each that has been saved. Returns the error of a copy that could not be written, once for each edit.
    Result<> Update(Timestep dt);

    /// Does the same with no waiting.
    Result<> CopyNow();

    /// Removes a document's copy, since its edits are not wanted. Another edit makes a new one.
    void Forget(const Document& document);

    /// Copies a document that is about to be replaced, and makes that a leftover.
    void Abandon(const Document& document);

    /// Returns the leftovers. The span lasts until `Abandon` or `Discard`.
    [[nodiscard]] std::span<const Leftover> GetLeftovers() const noexcept { return leftovers_; }

    /// Removes a leftover from the list and from the disk.
    void Discard(const Leftover& leftover);

private:
    struct Watched {
        std::weak_ptr<Document> document;
        std::filesystem::path file{}; ///< Empty while there is no copy.
        std::uint64_t copied = ~std::uint64_t{0};
        std::uint64_t seen = 0;
        float quietFor = 0;
        float waitedFor = 0;
    };

    Result<> CopyThoseDue(Timestep dt, float pause);
    Result<> Copy(Watched& watched, const Document& document) const;

    std::filesystem::path folder_;
    std::vector<Watched> watched_;
    std::vector<Leftover> leftovers_;
};

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/unsaved_work.ipp"
#endif
