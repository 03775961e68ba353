#pragma once

#include "../files_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../scene_editor.hpp"
#include "entity_menu.hpp"
#include "entity_widgets.hpp"
#include "path_text.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE void FilesPanel::Draw(SceneEditor& editor) {
    namespace ui = imgui_detail;
    const ui::IdScope id("files");
    if (ImGui::GetTime() > listedAt_ + 1 || listedFor_ != editor.GetPath()) {
        listedAt_ = ImGui::GetTime();
        listedFor_ = editor.GetPath();
        levels_ = List(editor, editor.GetOptions().levelFolder);
        prefabs_ = List(editor, editor.GetOptions().prefabFolder);
    }
    if (ui::Button("New level")) {
        editor.RequestNew();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ui::EditText("search files", search_);
    ImGui::BeginChild("lists");
    if (const ui::IdScope list("levels"); ui::Header("Levels")) {
        DrawList(editor, levels_, false);
    }
    if (const ui::IdScope list("prefabs"); ui::Header("Prefabs")) {
        DrawList(editor, prefabs_, true);
    }
    ImGui::EndChild();
}

TROUPE_DETAIL_ONCE std::vector<FilesPanel::File> FilesPanel::List(const SceneEditor& editor,
                                                                  const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    const std::string& extension = editor.GetOptions().extension;
    std::vector<File> files;
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && at != end; at.increment(error)) {
        std::string title = imgui_detail::TextOf(at->path().lexically_relative(folder));
        if (std::error_code unknown; title.ends_with(extension) && at->is_regular_file(unknown)) {
            title.resize(title.size() - extension.size());
            const bool isOpen =
                at->path().filename() == editor.GetPath().filename() && fs::equivalent(*at, editor.GetPath(), unknown);
            files.push_back({at->path(), std::move(title), isOpen});
        }
    }
    std::ranges::sort(files, {}, &File::title);
    return files;
}

TROUPE_DETAIL_ONCE void FilesPanel::DrawList(SceneEditor& editor, const std::vector<File>& files,
                                             bool arePrefabs) const {
    namespace ui = imgui_detail;
    for (const File& file : files) {
        if (!ui::Matches(file.title, search_)) {
            continue;
        }
        const ui::IdScope id(file.title);
        if (ui::Choice(file.title, file.isOpen) && !arePrefabs) {
            editor.RequestOpen(file.path);
        }
        if (arePrefabs && ImGui::BeginDragDropSource()) {
            const std::string path = ui::TextOf(file.path);
            ImGui::SetDragDropPayload(ui::PrefabPayload, path.data(), path.size());
            ui::Show(file.title);
            ImGui::EndDragDropSource();
        }
        if (arePrefabs && ImGui::BeginPopupContextItem("menu")) {
            if (ImGui::MenuItem("Place it")) {
                (void)editor.PlacePrefab(file.path);
            }
            if (ImGui::MenuItem("Open it")) {
                editor.RequestOpen(file.path);
            }
            ImGui::EndPopup();
        }
    }
}

} // namespace troupe

#endif
