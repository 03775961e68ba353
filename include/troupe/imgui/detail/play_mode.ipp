#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "play_edits.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE bool SceneEditor::IsPlaying() const noexcept {
    return playing_ != nullptr;
}

TROUPE_DETAIL_ONCE void SceneEditor::Play() {
    if (playing_ != nullptr) {
        return playing_->SetPaused(false);
    }
    notice_.Set("");
    if (const Result<> copied = work_.CopyNow(); !copied) { // the game's code is the likeliest to crash
        notice_.Add(copied.Error().ToString());
    }
    problems_.Clear();
    playEdits_->Clear();
    auto copy = std::make_shared<Scene>();
    if (options_.prepare) {
        options_.prepare(*copy);
    }
    notice_.Add(edit_tools::CopyLevel(edited_, *copy, catalog_));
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
        if (running == playing_) {
            events_.Publish(FrameEvent{static_cast<float>(running->GetFixedStep())});
        }
    }
}

TROUPE_DETAIL_ONCE void SceneEditor::Stop() {
    if (playing_ != nullptr) {
        KeepingSelection([this] { playing_.reset(); });
        if (std::exchange(playEdits_->hasOthers, false)) {
            notice_.Set("What you made, removed or rearranged during Play has ended with it.");
        }
        events_.Publish(PlayEvent{false});
    }
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::PerformInPlay(const Reach& reach, const Edit& edit) {
    const std::shared_ptr<Scene> running = playing_; // the edit may call Stop
    const std::uint64_t treeVersion = edit_tools::GetTreeVersion(*running);
    std::vector<Entity> watched(reach.entities.begin(), reach.entities.end());
    if (reach.everything) {
        running->Each<IncludeDisabled>([&](Entity entity) { watched.push_back(entity); });
    }
    const auto read = [&] {
        return imgui_detail::PlayEdits::Read(*running, watched, reach.resources || reach.everything, catalog_);
    };
    const imgui_detail::PlayEdits::Values before = read();
    std::vector<Entity> made;
    Result<> done = edit(made);
    playEdits_->NoteChanges(before, read(), *running, edited_, catalog_);
    playEdits_->hasOthers = playEdits_->hasOthers || edit_tools::GetTreeVersion(*running) != treeVersion;
    const std::vector<EntityId> changed(watched.begin(), watched.end());
    events_.Publish(ChangedEvent{changed, treeVersion});
    return done;
}

TROUPE_DETAIL_ONCE std::vector<std::string> SceneEditor::ListPlayEdits() const {
    return playEdits_->List();
}

TROUPE_DETAIL_ONCE void SceneEditor::KeepPlayEdits() {
    Stop();
    history_.Group("Keep the edits of Play", [this] {
        playEdits_->Drain([this](const imgui_detail::Subject& subject, const DataValue& fields) {
            using Kind = imgui_detail::Subject::Kind;
            if (subject.kind == Kind::Part) {
                (void)Set(subject.entity, subject.name, fields);
            } else if (subject.kind == Kind::Link) {
                (void)Link(subject.entity, subject.name, subject.target, fields);
            } else if (subject.kind == Kind::Resource) {
                (void)SetResource(subject.name, fields);
            } else if (const DataValue* const name = fields.Find("name")) {
                (void)Rename(subject.entity, name->AsString());
            } else {
                (void)SetEnabled(subject.entity, fields.Find("enabled")->AsBool());
            }
        });
    });
}

} // namespace troupe
