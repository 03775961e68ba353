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

TROUPE_DETAIL_ONCE void SceneEditor::BeginNotice() noexcept {
    notice_.Begin(history_.GetGroupNumber());
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Refuse(const DataError& error) {
    BeginNotice();
    notice_.Add(error.ToString());
    return error;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::RefuseStranger() {
    return Refuse({"", 0, "", "the entity is dead, or of another scene."});
}

// Steps

TROUPE_DETAIL_ONCE Result<> SceneEditor::Perform(std::string label, const Reach& reach, const Edit& edit) {
    BeginNotice();
    const Result<> done = IsPlaying() ? PerformInPlay(reach, edit) : PerformAsStep(std::move(label), reach, edit);
    return done ? done : Refuse(done.Error());
}

/// An edit that fails may have changed something first, so that is recorded too.
TROUPE_DETAIL_ONCE Result<> SceneEditor::PerformAsStep(std::string label, const Reach& reach, const Edit& edit) {
    const std::uint64_t treeVersion = edit_tools::GetTreeVersion(edited_);
    const auto step = std::make_shared<SceneStep>(edited_, catalog_);
    edit_tools::SceneChange& change = step->change;
    for (const Entity entity : reach.entities) {
        if (reach.deletes) {
            change.WatchDeletion(entity);
        } else {
            change.Watch(entity);
        }
    }
    if (reach.everything) {
        change.WatchEverything();
    } else if (reach.resources) {
        change.WatchResources();
    }
    const bool showsEdit = reach.entities.size() != 1 || IsSelected(reach.entities.front());
    step->before = {showsEdit ? selection_.GetIds() : std::vector{reach.entities.front().GetId()}, level_.GetVersion()};
    std::vector<Entity> made;
    Result<> done = edit(made);
    if (done && reach.called) {
        change.Watch(reach.called, true);
    }
    for (const Entity root : made) {
        change.NoteMade(root);
    }
    if (change.Finish()) {
        notice_.AddLost(change.ListLost());
        playEdits_->Clear();
        level_.SetVersion(level_.NewVersion());
        step->after = {showsEdit ? selection_.GetIds() : step->before.selection, level_.GetVersion()};
        const std::vector<EntityId> changed = change.ListEntities();
        Record(std::move(label), step, reach.gesture);
        events_.Publish(ChangedEvent{changed, treeVersion});
    }
    return done;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::PerformOn(std::string label, Entity entity,
                                                   const std::function<Result<>()>& edit, std::uint64_t gesture) {
    return Change(std::move(label), {&entity, 1}, edit, gesture);
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Change(std::string label, std::span<const Entity> entities,
                                                const std::function<Result<>()>& edit, std::uint64_t gesture) {
    if (!std::ranges::all_of(entities, [this](Entity entity) { return IsOurs(entity); })) {
        return RefuseStranger();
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
    notice_.Set(isComplete ? ""
                           : "An entity could not be brought back, since the scene was changed outside the editor.");
    const Moment& moment = forwards ? step.after : step.before;
    selection_.Set(moment.selection);
    level_.SetVersion(moment.version);
    const std::vector<EntityId> changed = step.change.ListEntities();
    events_.Publish(ChangedEvent{changed, treeVersion});
}

// Frames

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
    if (wayOut_.IsWaiting() &&
        GetQuestion().empty()) { // the edits that it waited for have been saved in some other way
        (void)Answer(Choice::Discard);
    }
    if (const Result<> copied = work_.Update(dt); !copied) {
        notice_.Set("No copy is kept for recovery. " + copied.Error().ToString());
    }
    if (const std::shared_ptr<Scene> running = playing_) {
        const bool isPaused = running->IsPaused();
        running->Update(dt);
        if (running == playing_ && !isPaused) {
            events_.Publish(FrameEvent{dt.GetSeconds()});
        }
    }
}

} // namespace troupe
