#pragma once

#include "../timeline_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../scene_editor.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdio>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE TimelinePanel::TimelinePanel(SceneEditor& editor, TimelineOptions options)
    : editor_(editor), options_(options) {
    played_ = editor.GetEvents().Subscribe<SceneEditor::PlayEvent>([this](const SceneEditor::PlayEvent& event) {
        frames_.clear();
        spare_ = {};
        position_ = weight_ = 0;
        time_ = 0;
        fault_.clear();
        if (event.isPlaying) {
            Record(0);
        }
    });
    framed_ = editor.GetEvents().Subscribe<SceneEditor::FrameEvent>(
        [this](const SceneEditor::FrameEvent& event) { Record(event.seconds); });
}

TROUPE_DETAIL_ONCE void TimelinePanel::Record(double seconds) {
    constexpr std::size_t LeastWeight = 500;
    for (; frames_.size() > position_ + 1; frames_.pop_back()) {
        weight_ -= frames_.back().weight;
    }
    time_ += seconds;
    Scene& scene = editor_.GetScene();
    const Result<> taken = spare_.Capture(scene, editor_.GetCatalog());
    fault_ = taken ? "" : taken.Error().ToString();
    if (taken) {
        frames_.push_back({std::move(spare_), time_, (std::max)(scene.GetRegistry().Size(), LeastWeight)});
        weight_ += frames_.back().weight;
        spare_ = {};
    }
    for (; frames_.size() > 1 && (frames_[1].time <= time_ - options_.seconds || weight_ > options_.entities);
         frames_.pop_front()) {
        weight_ -= frames_.front().weight;
        spare_ = std::move(frames_.front().snapshot);
        spare_.Clear();
    }
    position_ = frames_.empty() ? 0 : frames_.size() - 1;
}

TROUPE_DETAIL_ONCE void TimelinePanel::Seek(std::size_t frame) {
    if (!frames_.empty()) {
        position_ = (std::min)(frame, frames_.size() - 1);
        time_ = frames_[position_].time;
        frames_[position_].snapshot.Restore(editor_.GetScene());
        editor_.Pause();
    }
}

TROUPE_DETAIL_ONCE void TimelinePanel::Draw() {
    namespace ui = imgui_detail;
    const ui::IdScope id("timeline");
    const std::size_t last = frames_.empty() ? 0 : frames_.size() - 1;
    if (ui::Button("<", position_ != 0)) {
        Seek(position_ - 1);
    }
    ImGui::SameLine();
    if (ui::Button(">", position_ < last)) {
        Seek(position_ + 1);
    }
    ImGui::SameLine();
    char text[64] = "During Play, drag here to go back in time.";
    if (!frames_.empty()) {
        (void)std::snprintf(text, sizeof text, "%.2f s   (%.2f to %.2f)", frames_[position_].time, frames_.front().time,
                            frames_.back().time);
    }
    ImGui::SetNextItemWidth(fault_.empty() ? -FLT_MIN : ImGui::GetContentRegionAvail().x * 0.3F);
    ImGui::BeginDisabled(frames_.empty());
    int position = static_cast<int>(position_);
    if (ImGui::SliderInt("##frame", &position, 0, static_cast<int>(last), text,
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        Seek(static_cast<std::size_t>(position));
    } else if (ImGui::IsItemActivated() && !frames_.empty()) {
        editor_.Pause();
    }
    ImGui::EndDisabled();
    if (!fault_.empty()) {
        ImGui::SameLine();
        ui::ShowClipped("Not recorded: " + fault_, fault_, ImGui::GetFrameHeight());
    }
}

} // namespace troupe

#endif
