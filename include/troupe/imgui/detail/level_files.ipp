#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "path_text.hpp"
#include "play_edits.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace troupe {

namespace imgui_detail {

inline DataError NoFiles() {
    return {"", 0, "", "the editor was given no way to load or save."};
}

inline bool SwitchesLevel(std::string_view label) {
    return label == "Open" || label == "New";
}

inline bool IsWithin(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path steps = folder.empty() ? folder : std::filesystem::relative(file, folder, error);
    return !steps.empty() && *steps.begin() != "..";
}

/// The earliest time if there is no such file.
inline std::filesystem::file_time_type TimeOf(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::last_write_time(file, absent);
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void SceneEditor::AddLevelDocument() {
    level_ = std::make_shared<edit_tools::Document>();
    level_->kind = "level";
    level_->getName = [this] {
        std::error_code error;
        return imgui_detail::TextOf(path_.empty() ? path_ : std::filesystem::absolute(path_, error));
    };
    level_->getVersion = [this] { return version_; };
    level_->isModified = [this] { return IsModified(); };
    level_->save = [this] { return SaveLevel(path_); };
    level_->writeCopy = [this](const std::filesystem::path& file) {
        const auto warnings = options_.save ? options_.save(edited_, file) : imgui_detail::NoFiles();
        return warnings ? Result<>() : warnings.Error();
    };
    work_.Add(level_);
    files_[path_].versions = {version_};
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsModified() const noexcept {
    return !files_.find(path_)->second.versions.contains(version_);
}

TROUPE_DETAIL_ONCE bool SceneEditor::HasFileChanged() const {
    const std::filesystem::file_time_type time = imgui_detail::TimeOf(path_);
    return time != files_.at(path_).time && time != imgui_detail::TimeOf({});
}

// Opening

TROUPE_DETAIL_ONCE Result<> SceneEditor::Open(const std::filesystem::path& path) {
    return Load(path, path);
}

TROUPE_DETAIL_ONCE void SceneEditor::New() {
    Scene empty;
    ReplaceLevel(empty, {}, {});
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Load(const std::filesystem::path& file, const std::filesystem::path& path) {
    Scene loaded;
    const auto warnings = options_.load ? options_.load(loaded, file) : imgui_detail::NoFiles();
    if (!warnings) {
        return Refuse(warnings.Error());
    }
    ReplaceLevel(loaded, path, file);
    Note(warnings.Value());
    return {};
}

TROUPE_DETAIL_ONCE void SceneEditor::Refill(Scene& from) {
    edited_.Clear();
    catalog_.RemoveLevelResources(edited_);
    Note(edit_tools::CopyLevel(from, edited_, catalog_).warnings);
}

TROUPE_DETAIL_ONCE void SceneEditor::LeaveLevel() {
    IsModified() && !hasConsent_ ? work_.Abandon(*level_) : work_.Forget(*level_);
}

/// The first level that is opened is no step, since there is nothing to go back to.
TROUPE_DETAIL_ONCE void SceneEditor::ReplaceLevel(Scene& with, const std::filesystem::path& path,
                                                  const std::filesystem::path& file) {
    const bool isSaved = file == path;
    Stop();
    LeaveLevel();
    problems_.Clear();
    message_.clear();
    const auto refill = [&] { return Refill(with), Select({}), Result<>(); };
    const auto stepTo = [this](const std::filesystem::path& to, std::uint64_t version) {
        return [this, to, version] {
            Stop();
            path_ = to;
            version_ = version;
            message_ = "Now editing " + (to.empty() ? "a new level" : imgui_detail::TextOf(to.filename())) + ".";
        };
    };
    const std::uint64_t version = ++versions_;
    if (edited_.GetRegistry().Size() == 0 && !history_.CanUndo() && !history_.CanRedo()) {
        refill().Value();
    } else {
        history_.Group(path.empty() && isSaved ? "New" : "Open", [&] {
            history_.Record("", stepTo(path_, version_), [this] { LeaveLevel(); });
            ChangeAnything("", refill).Value();
            history_.Record("", [this] { LeaveLevel(); }, stepTo(path, version));
        });
    }
    path_ = path;
    version_ = version;
    // A file that is newer than the copy which has been recovered counts as changed.
    const auto time = (std::min)(imgui_detail::TimeOf(path), imgui_detail::TimeOf(file));
    FileState& state = files_[path];
    std::exchange(state.time, time) != time ? state.versions.clear() : void();
    isSaved ? void(state.versions.insert(version)) : void();
    playEdits_->Clear();
}

// Saving

TROUPE_DETAIL_ONCE Result<> SceneEditor::SaveLevel(const std::filesystem::path& path) {
    if (path.empty()) {
        return Refuse({"", 0, "", "give the level a name, to save it."});
    }
    if (imgui_detail::IsWithin(path, options_.prefabFolder) && !imgui_detail::IsWithin(path, options_.levelFolder) &&
        GetRootEntities(edited_).size() != 1) {
        return Refuse(
            {imgui_detail::TextOf(path), 0, "", "a prefab has one entity without a parent. Put the others under it."});
    }
    if (std::error_code error; imgui_detail::IsWithin(path, options_.levelFolder)) {
        std::filesystem::create_directories(path.parent_path(), error);
    }
    const auto warnings = options_.save ? options_.save(edited_, path) : imgui_detail::NoFiles();
    if (!warnings) {
        return Refuse(warnings.Error());
    }
    locked_[path] = locked_[path_];
    path_ = path;
    files_[path_] = {{version_}, imgui_detail::TimeOf(path_)};
    message_.clear();
    Note(warnings.Value());
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SaveOtherDocuments() {
    Result<> outcome;
    for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
        if (const Result<> saved = document != level_ && document->isModified() ? document->save() : Result<>();
            !saved) {
            outcome = outcome ? Refuse(saved.Error()) : outcome;
        }
    }
    history_.EndGesture();
    (void)work_.Update(0.0F); // which removes the copies of what is now saved
    return outcome;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Save(const std::filesystem::path& path) {
    const Result<> level = SaveLevel(path);
    const Result<> others = SaveOtherDocuments();
    return level ? others : level;
}

// Asking

TROUPE_DETAIL_ONCE void SceneEditor::Ask(Request request) {
    request_ = std::move(request);
    if (GetQuestion().empty()) {
        (void)Answer(Choice::Discard);
    }
}

TROUPE_DETAIL_ONCE std::vector<std::string> SceneEditor::GetQuestion() const {
    std::vector<std::string> names;
    for (const auto& document :
         request_ ? work_.ListDocuments() : std::vector<std::shared_ptr<edit_tools::Document>>()) {
        if (document == level_ && IsModified()) {
            names.push_back(path_.empty() ? "the new level" : imgui_detail::TextOf(path_.filename()));
        } else if (request_->quits && document->isModified()) {
            names.push_back("the " + document->kind + " " + document->getName());
        }
    }
    if (request_ && IsPlaying() && !ListPlayEdits().empty()) {
        names.emplace_back("values that you changed during Play");
    }
    return names;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Answer(Choice choice, const std::filesystem::path& path) {
    if (request_ && choice == Choice::Save) {
        IsPlaying() && !ListPlayEdits().empty() ? KeepPlayEdits() : void();
        const Result<> level = IsModified() ? SaveLevel(path.empty() ? path_ : path) : Result<>();
        if (const Result<> others = SaveOtherDocuments(); !level || (!others && request_->quits)) {
            return level ? others : level;
        }
    }
    if (const std::optional<Request> request = std::exchange(request_, std::nullopt);
        request && choice != Choice::Cancel) {
        hasConsent_ = true;
        request->action();
        hasConsent_ = false;
    }
    return {};
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestOpen(const std::filesystem::path& path) {
    Ask({[this, path] { (void)Open(path); }, false});
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestNew() {
    Ask({[this] { New(); }, false});
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestUndo() {
    imgui_detail::SwitchesLevel(history_.GetUndoLabel()) ? Ask({[this] { history_.Undo(); }, false})
                                                         : void(history_.Undo());
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestRedo() {
    imgui_detail::SwitchesLevel(history_.GetRedoLabel()) ? Ask({[this] { history_.Redo(); }, false})
                                                         : void(history_.Redo());
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestQuit() {
    const auto quit = [this] {
        for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
            work_.Forget(*document);
        }
        shouldQuit_ = true;
    };
    Ask({quit, true});
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestRecover(const edit_tools::Leftover& leftover) {
    leftover.kind == level_->kind ? Ask({[this, leftover] { Recover(leftover); }, false})
                                  : Recover(edit_tools::Leftover(leftover));
}

/// The leftover goes only once the edits have a new copy.
TROUPE_DETAIL_ONCE void SceneEditor::Recover(const edit_tools::Leftover& leftover) {
    Result<> done = leftover.kind == level_->kind
                        ? Load(leftover.file, imgui_detail::PathOf(leftover.name))
                        : DataError{imgui_detail::TextOf(leftover.file), 0, "",
                                    "the " + leftover.kind + " " + leftover.name + " is not open in this editor."};
    for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
        if (document->readCopy && document->kind == leftover.kind && document->getName() == leftover.name) {
            done = document->readCopy(leftover.file);
        }
    }
    done = done ? work_.CopyNow() : done;
    done ? work_.Discard(leftover) : void(Refuse(done.Error()));
}

} // namespace troupe
