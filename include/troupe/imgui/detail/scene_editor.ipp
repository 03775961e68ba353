#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "play_edits.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe {

struct SceneEditor::SceneStep {
    SceneStep(Scene& scene, const TypeCatalog& catalog) : change(scene, catalog) {}

    edit_tools::SceneChange change;
    Moment before{};
    Moment after{};
    std::uint64_t revision = 0; ///< The history's, when this was recorded.
};

TROUPE_DETAIL_ONCE SceneEditor::SceneEditor(const TypeCatalog& catalog, SceneEditorOptions options)
    : catalog_(catalog), options_(std::move(options)), clipboard_(catalog),
      playEdits_(std::make_unique<imgui_detail::PlayEdits>()), work_(options_.recoveryFolder) {
    AddLevelDocument();
}

TROUPE_DETAIL_ONCE SceneEditor::~SceneEditor() = default;

TROUPE_DETAIL_ONCE Scene& SceneEditor::GetScene() noexcept {
    return playing_ != nullptr ? *playing_ : edited_;
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsOurs(Entity entity) noexcept {
    return entity == GetScene().GetEntity(entity.GetId()) && entity.IsAlive();
}

TROUPE_DETAIL_ONCE Entity SceneEditor::OursOrNull(Entity entity) noexcept {
    return IsOurs(entity) ? entity : Entity();
}

// Notices

TROUPE_DETAIL_ONCE Result<> SceneEditor::Refuse(const DataError& error) {
    message_ = error.ToString();
    return error;
}

TROUPE_DETAIL_ONCE void SceneEditor::Note(const std::vector<DataError>& warnings) {
    for (const DataError& warning : warnings) {
        message_.append(message_.empty() ? "" : "\n").append(warning.ToString());
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::NoteLost(const std::vector<std::string>& types) {
    std::string text;
    for (const std::string& type : types) {
        text.append(text.empty() ? "Copies, Play and undo leave out what the catalog does not describe: " : ", ")
            .append(type);
    }
    text.empty() ? void() : Note({{"", 0, "", text}});
}

// Steps

/// An edit that fails may have changed something first, so that is recorded too.
TROUPE_DETAIL_ONCE Result<> SceneEditor::Perform(std::string label, const Reach& reach, const Edit& edit) {
    message_.clear();
    const std::uint64_t treeVersion = edit_tools::GetTreeVersion(GetScene());
    std::vector<Entity> made;
    if (const std::shared_ptr<Scene> running = playing_) { // the edit may call Stop
        std::vector<Entity> watched(reach.entities.begin(), reach.entities.end());
        reach.everything ? running->Each<IncludeDisabled>([&](Entity entity) { watched.push_back(entity); }) : void();
        const auto before = imgui_detail::PlayEdits::Read(watched, catalog_);
        const Result<> done = edit(made);
        playEdits_->NoteChanges(before, catalog_, edited_);
        playEdits_->hasOthers = playEdits_->hasOthers || edit_tools::GetTreeVersion(*running) != treeVersion;
        const std::vector<EntityId> changed(watched.begin(), watched.end());
        events_.Publish(ChangedEvent{changed, treeVersion});
        return done ? done : Refuse(done.Error());
    }
    const auto step = std::make_shared<SceneStep>(edited_, catalog_);
    edit_tools::SceneChange& change = step->change;
    for (const Entity entity : reach.entities) {
        reach.deletes ? change.WatchDeletion(entity) : change.Watch(entity);
    }
    reach.everything ? change.WatchEverything() : reach.resources ? change.WatchResources() : void();
    const bool showsEdit = reach.entities.size() != 1 || IsSelected(reach.entities.front());
    step->before = {showsEdit ? selection_ : std::vector{reach.entities.front().GetId()}, version_};
    const Result<> done = edit(made);
    if (done && reach.called) {
        change.Watch(reach.called, true);
    }
    for (const Entity root : made) {
        change.NoteMade(root);
    }
    if (change.Finish()) {
        NoteLost(change.ListLost());
        playEdits_->Clear();
        version_ = ++versions_;
        step->after = {showsEdit ? selection_ : step->before.selection, version_};
        const std::vector<EntityId> changed = change.ListEntities();
        Record(std::move(label), step, reach.gesture);
        events_.Publish(ChangedEvent{changed, treeVersion});
    }
    return done ? done : Refuse(done.Error());
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::PerformOn(std::string label, Entity entity,
                                                   const std::function<Result<>()>& edit, std::uint64_t gesture) {
    return Change(std::move(label), {&entity, 1}, edit, gesture);
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Change(std::string label, std::span<const Entity> entities,
                                                const std::function<Result<>()>& edit, std::uint64_t gesture) {
    if (!std::ranges::all_of(entities, [this](Entity entity) { return IsOurs(entity); })) {
        return Refuse({"", 0, "", "the entity is dead, or of another scene."});
    }
    return Perform(std::move(label), {.entities = entities, .gesture = gesture}, [&](auto&) { return edit(); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::ChangeAnything(std::string label, const std::function<Result<>()>& edit) {
    return Perform(std::move(label), {.everything = true}, [&](auto&) { return edit(); });
}

/// The frames of a drag become one change, and not hundreds.
TROUPE_DETAIL_ONCE void SceneEditor::Record(std::string label, const std::shared_ptr<SceneStep>& step,
                                            std::uint64_t gesture) {
    if (const std::shared_ptr<SceneStep> last = lastStep_.lock(); last != nullptr && history_.WouldJoin(gesture) &&
                                                                  last->revision == history_.GetRevision() &&
                                                                  last->change.Absorb(step->change)) {
        last->after = step->after;
        return;
    }
    history_.Record(
        std::move(label), [this, step] { Replay(*step, false); }, [this, step] { Replay(*step, true); }, gesture);
    step->revision = history_.GetRevision();
    lastStep_ = step;
}

TROUPE_DETAIL_ONCE void SceneEditor::Replay(SceneStep& step, bool forwards) {
    Stop();
    const std::uint64_t treeVersion = edit_tools::GetTreeVersion(edited_);
    const bool isComplete = forwards ? step.change.Redo() : step.change.Undo();
    message_ = isComplete ? "" : "An entity could not be brought back, since the scene was changed outside the editor.";
    const Moment& moment = forwards ? step.after : step.before;
    SelectIds(moment.selection);
    version_ = moment.version;
    const std::vector<EntityId> changed = step.change.ListEntities();
    events_.Publish(ChangedEvent{changed, treeVersion});
}

// Playing

TROUPE_DETAIL_ONCE bool SceneEditor::IsPlaying() const noexcept {
    return playing_ != nullptr;
}

TROUPE_DETAIL_ONCE void SceneEditor::Play() {
    if (playing_ != nullptr) {
        return playing_->SetPaused(false);
    }
    message_.clear();
    if (const Result<> copied = work_.CopyNow(); !copied) { // the game's code is the likeliest to crash
        Note({copied.Error()});
    }
    problems_.Clear();
    playEdits_->Clear();
    auto copy = std::make_shared<Scene>();
    if (options_.prepare) {
        options_.prepare(*copy);
    }
    const CopyReport report = edit_tools::CopyLevel(edited_, *copy, catalog_);
    Note(report.warnings);
    NoteLost(report.skipped);
    copy->SetPaused(false);
    KeepingSelection([&] { playing_ = std::move(copy); });
    events_.Publish(PlayEvent{true});
}

TROUPE_DETAIL_ONCE void SceneEditor::Pause() {
    Play();
    if (playing_ != nullptr) {
        playing_->SetPaused(true);
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::Step() {
    Pause();
    if (const std::shared_ptr<Scene> running = playing_) {
        running->Step();
        running == playing_ ? events_.Publish(FrameEvent{static_cast<float>(running->GetFixedStep())}) : void();
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::Stop() {
    if (playing_ != nullptr) {
        KeepingSelection([this] { playing_.reset(); });
        if (std::exchange(playEdits_->hasOthers, false)) {
            message_ = "What you made, removed or rearranged during Play has ended with it.";
        }
        events_.Publish(PlayEvent{false});
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::Update(Timestep dt) {
    if (options_.reloadScripts) {
        edit_tools::Problems earlier = std::exchange(problems_, {});
        if (options_.reloadScripts() == 0) { // so those are not out of date
            for (const edit_tools::Problem& problem : problems_.GetAll()) {
                earlier.Report(problem.text, FindByStableId(GetScene(), problem.entity));
            }
            problems_ = std::move(earlier);
        }
    }
    if (request_ && GetQuestion().empty()) { // the edits that it waited for have been saved in some other way
        (void)Answer(Choice::Discard);
    }
    if (const Result<> copied = work_.Update(dt); !copied) {
        message_ = "No copy is kept for recovery. " + copied.Error().ToString();
    }
    if (const std::shared_ptr<Scene> running = playing_) {
        const bool isPaused = running->IsPaused();
        running->Update(dt);
        running == playing_ && !isPaused ? events_.Publish(FrameEvent{dt.GetSeconds()}) : void();
    }
}

TROUPE_DETAIL_ONCE std::vector<std::string> SceneEditor::ListPlayEdits() const {
    return playEdits_->List();
}

TROUPE_DETAIL_ONCE void SceneEditor::KeepPlayEdits() {
    Stop();
    history_.Group("Keep the edits of Play", [this] {
        playEdits_->Drain([this](Entity entity, const std::string& part, const DataValue& fields) {
            (void)Set(entity, part, fields);
        });
    });
}

} // namespace troupe
