#pragma once

#include "../scene.hpp"
#include "detail/widgets.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace troupe {

/// The time of each script type and system. It is off until it is ticked, and the scene has no profiler while it is
/// off.
class ProfilerPanel {
public:
    /// Into the current window. It takes the place of any profiler that the game has given the scene.
    void Draw(Scene& scene) {
        ImGui::Checkbox("Measure", &on_);
        Record* const known = scene.GetRegistry().TryGetResource<Record>();
        if (!on_) {
            if (known != nullptr && std::exchange(known->attached, false)) {
                scene.RemoveProfiler();
            }
            return;
        }
        Record& record = known != nullptr ? *known : scene.GetRegistry().EmplaceResource<Record>();
        if (!record.attached) {
            record = {{}, {}, scene.GetFrameCount(), true};
            scene.SetProfiler([&record](const Scene::ProfileMark& mark) { record.Note(mark); });
        }
        record.Average(scene.GetFrameCount());
        DrawRows(record.rows);
    }

private:
    using Clock = std::chrono::steady_clock;

    struct Row {
        std::string name;
        std::size_t scripts = 0;
        double sum = 0;          ///< Milliseconds, since the last average.
        double milliseconds = 0; ///< In a frame.
    };

    /// A resource, so that it and the scene's profiler end together, whichever of the scene and the panel goes first.
    struct Record {
        void Note(const Scene::ProfileMark& mark) {
            if (!mark.isEnd) {
                began = Clock::now();
                return;
            }
            const std::chrono::duration<double, std::milli> taken = Clock::now() - began;
            const auto found = std::ranges::find(rows, mark.name, &Row::name);
            Row& row = found != rows.end() ? *found : rows.emplace_back(Row{std::string(mark.name)});
            row.scripts = mark.scripts;
            row.sum += taken.count();
        }

        /// Every twenty frames, or the figures could not be read.
        void Average(std::uint64_t now) {
            if (now >= frame + 20) {
                for (Row& row : rows) {
                    row.milliseconds = std::exchange(row.sum, 0) / static_cast<double>(now - frame);
                }
                std::ranges::sort(rows, std::greater(), &Row::milliseconds);
                frame = now;
            }
        }

        std::vector<Row> rows;
        Clock::time_point began;
        std::uint64_t frame = 0;
        bool attached = false;
    };

    static void DrawRows(const std::vector<Row>& rows) {
        double total = 0;
        for (const Row& row : rows) {
            total += row.milliseconds;
        }
        ImGui::SameLine();
        rows.empty() ? ImGui::TextDisabled("Nothing has run yet.") : ImGui::TextDisabled("%.3f ms a frame", total);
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
        for (const Row& row : rows) {
            ImGui::TableNextColumn();
            imgui_detail::Show(row.name);
            ImGui::TableNextColumn();
            imgui_detail::Show(row.scripts != 0 ? std::to_string(row.scripts) : "");
            ImGui::TableNextColumn();
            ImGui::Text("%.4f", row.milliseconds);
            ImGui::TableNextColumn();
            ImGui::ProgressBar(total > 0 ? static_cast<float>(row.milliseconds / total) : 0,
                               {-FLT_MIN, ImGui::GetFontSize()}, "");
        }
        ImGui::EndTable();
    }

    bool on_ = false;
};

} // namespace troupe
