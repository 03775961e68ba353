#pragma once

#include "../profiler_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../../scene.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace troupe {
namespace imgui_detail {

struct ProfileRow {
    std::string name;
    std::size_t scripts = 0;
    double sum = 0;          ///< Milliseconds, since the last average.
    double milliseconds = 0; ///< In a frame.
};

/// A resource, so that it and the scene's profiler end together, whichever of the scene and the panel goes first.
struct ProfileRecord {
    static constexpr bool LeftOutOfSnapshots = true;

    using Clock = std::chrono::steady_clock;

    void Note(const Scene::ProfileMark& mark) {
        if (!mark.isEnd) {
            began = Clock::now();
            return;
        }
        const std::chrono::duration<double, std::milli> taken = Clock::now() - began;
        const auto found = std::ranges::find(rows, mark.name, &ProfileRow::name);
        ProfileRow& row = found != rows.end() ? *found : rows.emplace_back(ProfileRow{std::string(mark.name)});
        row.scripts = mark.scripts;
        row.sum += taken.count();
    }

    /// Every twenty frames, or the figures could not be read.
    void Average(std::uint64_t now) {
        frame = (std::min)(frame, now); // the scene may have been rewound
        if (now >= frame + 20) {
            for (ProfileRow& row : rows) {
                row.milliseconds = std::exchange(row.sum, 0) / static_cast<double>(now - frame);
            }
            std::ranges::sort(rows, std::greater(), &ProfileRow::milliseconds);
            frame = now;
        }
    }

    std::vector<ProfileRow> rows;
    Clock::time_point began;
    std::uint64_t frame = 0;
    bool attached = false;
};

inline void DrawProfile(const std::vector<ProfileRow>& rows) {
    double total = 0;
    for (const ProfileRow& row : rows) {
        total += row.milliseconds;
    }
    ImGui::SameLine();
    if (rows.empty()) {
        ImGui::TextDisabled("Nothing has run yet.");
    } else {
        ImGui::TextDisabled("%.3f ms a frame", total);
    }
    if (rows.empty() ||
        !ImGui::BeginTable("rows", 4,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp)) {
        return;
    }
    for (const auto& [title, weight] :
         {std::pair("script or system", 3.0F), {"scripts", 1.0F}, {"ms", 1.0F}, {"share", 3.0F}}) {
        ImGui::TableSetupColumn(title, 0, weight);
    }
    ImGui::TableHeadersRow();
    for (const ProfileRow& row : rows) {
        ImGui::TableNextColumn();
        Show(row.name);
        ImGui::TableNextColumn();
        Show(row.scripts != 0 ? std::to_string(row.scripts) : "");
        ImGui::TableNextColumn();
        ImGui::Text("%.4f", row.milliseconds);
        ImGui::TableNextColumn();
        ImGui::ProgressBar(total > 0 ? static_cast<float>(row.milliseconds / total) : 0,
                           {-FLT_MIN, ImGui::GetFontSize()}, "");
    }
    ImGui::EndTable();
}

} // namespace imgui_detail

TROUPE_DETAIL_ONCE void ProfilerPanel::Draw(Scene& scene) {
    using imgui_detail::ProfileRecord;
    ImGui::Checkbox("Measure", &on_);
    ProfileRecord* const known = scene.GetRegistry().TryGetResource<ProfileRecord>();
    if (!on_) {
        if (known != nullptr && std::exchange(known->attached, false)) {
            scene.RemoveProfiler();
        }
        return;
    }
    ProfileRecord& record = known != nullptr ? *known : scene.GetRegistry().EmplaceResource<ProfileRecord>();
    if (!record.attached) {
        record = {{}, {}, scene.GetFrameCount(), true};
        scene.SetProfiler([&record](const Scene::ProfileMark& mark) { record.Note(mark); });
    }
    record.Average(scene.GetFrameCount());
    imgui_detail::DrawProfile(record.rows);
}

} // namespace troupe

#endif
