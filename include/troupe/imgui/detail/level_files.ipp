#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "path_text.hpp"
#include "play_edits.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace troupe {

namespace imgui_detail {

inline bool IsWithin(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path steps = folder.empty() ? folder : std::filesystem::relative(file, folder, error);
    return !steps.empty() && *steps.begin() != "..";
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void SceneEditor::AddLevelDocument() {
    document_ = std::make_shared<edit_tools::Document>();
    document_->kind = "level";
    document_->getName = [this] {
        std::error_code error;
        return imgui_detail::TextOf(GetPath().empty() ? GetPath() : std::filesystem::absolute(GetPath(), error));
    };
    document_->getVersion = [this] { return level_.GetVersion(); };
    document_->isModified = [this] { return IsModified(); };
    document_->save = [this] { return SaveLevel(GetPath()); };
    document_->writeCopy = [this](const std::filesystem::path& file) {
        const auto warnings = options_.save ? options_.save(edited_, file) : imgui_detail::NoFiles();
        return warnings ? Result<>() : warnings.Error();
    };
    work_.Add(document_);
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsModified() const noexcept {
    return level_.IsModified();
}

TROUPE_DETAIL_ONCE bool SceneEditor::HasFileChanged() const {
    return level_.HasFileChanged();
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
    notice_.Add(warnings.Value());
    return {};
}

TROUPE_DETAIL_ONCE void SceneEditor::LeaveLevel() {
    if (IsModified() && !wayOut_.IsBeingTaken()) {
        work_.Abandon(*document_);
    } else {
        work_.Forget(*document_);
    }
}

/// The first level that is opened is no step, since there is nothing to go back to.
TROUPE_DETAIL_ONCE void SceneEditor::ReplaceLevel(Scene& with, const std::filesystem::path& path,
                                                  const std::filesystem::path& file) {
    Stop();
    LeaveLevel();
    problems_.Clear();
    BeginNotice();
    const auto refill = [&] {
        edited_.Clear();
        catalog_.RemoveLevelResources(edited_);
        notice_.Add(edit_tools::CopyLevel(with, edited_, catalog_).warnings);
        Select({});
        return Result<>();
    };
    const auto stepTo = [this](const std::filesystem::path& to, std::uint64_t version) {
        return [this, to, version] {
            Stop();
            level_.GoTo(to, version);
            notice_.Set("Now editing " + (to.empty() ? "a new level" : imgui_detail::TextOf(to.filename())) + ".");
        };
    };
    const std::uint64_t version = level_.NewVersion();
    if (edited_.GetRegistry().Size() == 0 && !history_.CanUndo() && !history_.CanRedo()) {
        refill().Value();
    } else {
        history_.Group(file.empty() ? "New" : "Open", [&] {
            history_.Record("", stepTo(GetPath(), level_.GetVersion()), [this] { LeaveLevel(); });
            ChangeAnything("", refill).Value();
            history_.Record("", [this] { LeaveLevel(); }, stepTo(path, version));
            history_.NoteLevelSwitch();
        });
    }
    level_.GoTo(path, version);
    level_.NoteRead(file);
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
    level_.NoteSaved(path);
    BeginNotice();
    notice_.Add(warnings.Value());
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SaveOtherDocuments() {
    Result<> outcome;
    for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
        if (const Result<> saved = document != document_ && document->isModified() ? document->save() : Result<>();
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

TROUPE_DETAIL_ONCE void SceneEditor::Ask(imgui_detail::WayOut::From from, std::function<void()> leave) {
    wayOut_.Request(from, std::move(leave));
    if (GetQuestion().empty()) {
        (void)Answer(Choice::Discard);
    }
}

TROUPE_DETAIL_ONCE std::vector<std::string> SceneEditor::GetQuestion() const {
    std::vector<std::string> names;
    if (!wayOut_.IsWaiting()) {
        return names;
    }
    for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
        if (document == document_ && IsModified()) {
            names.push_back(GetPath().empty() ? "the new level" : imgui_detail::TextOf(GetPath().filename()));
        } else if (wayOut_.Quits() && document->isModified()) {
            names.push_back("the " + document->kind + " " + document->getName());
        }
    }
    if (IsPlaying() && !ListPlayEdits().empty()) {
        names.emplace_back("values that you changed during Play");
    }
    return names;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Answer(Choice choice, const std::filesystem::path& path) {
    if (!wayOut_.IsWaiting() || choice == Choice::Cancel) {
        wayOut_.Cancel();
        return {};
    }
    std::string warnings;
    if (choice == Choice::Save) {
        BeginNotice();
        if (IsPlaying() && !ListPlayEdits().empty()) {
            KeepPlayEdits();
        }
        const Result<> level = IsModified() ? SaveLevel(path.empty() ? GetPath() : path) : Result<>();
        if (const Result<> others = SaveOtherDocuments(); !level || (!others && wayOut_.Quits())) {
            return level ? others : level;
        }
        warnings = GetNotice();
    }
    if (!warnings.empty() && wayOut_.Quits()) {
        wayOut_.Cancel();
        notice_.Set("Saved, with warnings. Quit again to leave.\n" + warnings);
        return {};
    }
    wayOut_.Take();
    if (!warnings.empty()) { // opening a level has begun another notice
        const std::string later = GetNotice();
        notice_.Set(warnings);
        notice_.Add(later);
    }
    return {};
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestOpen(const std::filesystem::path& path) {
    Ask(imgui_detail::WayOut::From::Level, [this, path] { (void)Open(path); });
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestNew() {
    Ask(imgui_detail::WayOut::From::Level, [this] { New(); });
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestUndo() {
    if (history_.DoesUndoSwitchLevel()) {
        Ask(imgui_detail::WayOut::From::Level, [this] { history_.Undo(); });
    } else {
        history_.Undo();
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestRedo() {
    if (history_.DoesRedoSwitchLevel()) {
        Ask(imgui_detail::WayOut::From::Level, [this] { history_.Redo(); });
    } else {
        history_.Redo();
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestQuit() {
    Ask(imgui_detail::WayOut::From::Editor, [this] {
        for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
            work_.Forget(*document);
        }
        shouldQuit_ = true;
    });
}

TROUPE_DETAIL_ONCE void SceneEditor::RequestRecover(const edit_tools::Leftover& leftover) {
    const auto recover = [this, leftover] { Recover(leftover); }; // a copy, since the list of leftovers will change
    if (leftover.kind == document_->kind) {
        Ask(imgui_detail::WayOut::From::Level, recover);
    } else {
        recover();
    }
}

/// The leftover goes only once the edits have a new copy.
TROUPE_DETAIL_ONCE void SceneEditor::Recover(const edit_tools::Leftover& leftover) {
    Result<> done = leftover.kind == document_->kind
                        ? Load(leftover.file, imgui_detail::PathOf(leftover.name))
                        : DataError{imgui_detail::TextOf(leftover.file), 0, "",
                                    "the " + leftover.kind + " " + leftover.name + " is not open in this editor."};
    for (const std::shared_ptr<edit_tools::Document>& document : work_.ListDocuments()) {
        if (document->readCopy && document->kind == leftover.kind && document->getName() == leftover.name) {
            done = document->readCopy(leftover.file);
        }
    }
    done = done ? work_.CopyNow() : done;
    if (done) {
        work_.Discard(leftover);
    } else {
        (void)Refuse(done.Error());
    }
}

} // namespace troupe
