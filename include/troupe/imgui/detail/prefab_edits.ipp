#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "path_text.hpp"
#include "temporary_file.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE Result<Entity> SceneEditor::PlacePrefab(const std::filesystem::path& path, Entity parent) {
    const Result<Prefab> prefab = options_.loadPrefab
                                      ? options_.loadPrefab(path)
                                      : DataError{"", 0, "", "the editor was given no way to load a prefab."};
    if (!prefab) {
        return Refuse(prefab.Error()).Error();
    }
    Entity root;
    history_.Group("Place " + imgui_detail::TextOf(path.stem()), [&] {
        AddCopies("",
                  [&] { return CopyReport{{root = prefab.Value().Instantiate(GetScene(), OursOrNull(parent))}, {}}; });
        events_.Publish(PlacedEvent{{&root, 1}});
    });
    notice_.Add(prefab.Value().GetWarnings());
    return root;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::MakePrefab(const std::filesystem::path& path) {
    std::error_code error;
    const char* const fault = !options_.savePrefab                   ? "the editor was given no way to save a prefab."
                              : IsPlaying()                          ? "stop playing to make a prefab."
                              : !GetSelection()                      ? "select what the prefab is to hold."
                              : std::filesystem::exists(path, error) ? "the file exists. Choose another name."
                                                                     : nullptr;
    if (fault != nullptr) {
        return Refuse({imgui_detail::TextOf(path), 0, "", fault});
    }
    std::filesystem::create_directories(path.parent_path(), error);
    const Result<> done = history_.TryGroup("Make a prefab", [&] {
        if (edit_tools::ListTopmost(GetSelected()).size() > 1) {
            GroupSelected(imgui_detail::TextOf(path.stem()));
        }
        const Entity root = edit_tools::ListTopmost(GetSelected()).front();
        events_.Publish(PrefabEvent{root, false});
        return ChangeAnything("", [&] {
            edit_tools::SceneChange forTheFile(edited_, catalog_);
            forTheFile.WatchDeletion(root);
            events_.Publish(PrefabEvent{root, true});
            forTheFile.Finish();
            const auto warnings = options_.savePrefab(root, path);
            forTheFile.Undo();
            return notice_.Take(warnings);
        });
    });
    return done ? done : Refuse(done.Error());
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Revert(Entity entity, const edit_tools::Override& which) {
    const auto revert = [&] { return edit_tools::RevertOverride(OursOrNull(entity), which, catalog_); };
    return which.deleted.empty() ? PerformOn("Revert", entity, revert) : ChangeAnything("Revert", revert);
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Apply(Entity entity, const edit_tools::Override& which) {
    const std::filesystem::path path =
        imgui_detail::PathOf(GetPrefabPath(edit_tools::GetInstanceRoot(OursOrNull(entity))));
    const char* const fault = !options_.loadPrefab || !options_.savePrefab
                                  ? "the editor was given no way to load and save prefabs."
                              : IsPlaying()  ? "stop playing to apply an override."
                              : path.empty() ? "the entity does not come from a prefab."
                                             : nullptr;
    const Result<Prefab> prefab = fault == nullptr ? options_.loadPrefab(path) : DataError{"", 0, "", fault};
    if (!prefab) {
        return Refuse(prefab.Error());
    }
    Scene bench;
    const Entity root = prefab.Value().Instantiate(bench);
    if (const Result<> copied = edit_tools::CopyOverride(entity, which, root, catalog_); !copied) {
        return Refuse(copied.Error());
    }
    const auto report = [this](const Result<>& written) {
        if (!written) {
            problems_.Report(written.Error().ToString());
        }
    };
    const auto writePrefab = [&] {
        const auto file = std::make_shared<edit_tools::FileChange>(path);
        Result<> written = notice_.Take(options_.savePrefab(root, path));
        file->Finish();
        history_.Record("", [report, file] { report(file->Undo()); }, [report, file] { report(file->Redo()); });
        return written;
    };
    const Result<> done = history_.TryGroup("Apply to the prefab", [&] { return Reload(writePrefab); });
    return done ? done : Refuse(done.Error());
}

TROUPE_DETAIL_ONCE std::vector<std::string> SceneEditor::ListChangedPrefabs() {
    return options_.loadPrefab ? prefabWatch_.ListChanged(edited_, options_.loadPrefab) : std::vector<std::string>();
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::UpdateInstances() {
    const Result<> done = IsPlaying() ? DataError{"", 0, "", "stop playing to update the instances."}
                                      : history_.TryGroup("Update the instances", [this] { return Reload({}); });
    return done ? done : Refuse(done.Error());
}

/// The level goes through a file, so that each instance follows its prefab just as it will when the level is next
/// opened. What has been cut goes along, or the file would drop the references to it.
TROUPE_DETAIL_ONCE Result<> SceneEditor::Reload(const std::function<Result<>()>& writePrefab) {
    if (!options_.load || !options_.save) {
        return imgui_detail::NoFiles();
    }
    const imgui_detail::TemporaryFile file;
    const auto take = [&](const Result<std::vector<DataError>>& outcome) {
        return notice_.Take(file.Disguise(outcome, GetPath()));
    };
    const auto remake = [&]() -> Result<> {
        if (Result<> saved = take(options_.save(edited_, file.GetPath())); !saved) {
            return saved;
        }
        if (Result<> written = writePrefab ? writePrefab() : Result<>(); !written) {
            return written;
        }
        Scene loaded;
        if (Result<> read = take(options_.load(loaded, file.GetPath())); !read) {
            return read;
        }
        notice_.Add(edit_tools::RemakeLevel(loaded, edited_, catalog_).warnings);
        return {};
    };
    return ChangeAnything("", [&] {
        const CopyReport cut = clipboard_.WouldBringBack(edited_) ? clipboard_.Paste(edited_) : CopyReport();
        Result<> done = remake();
        for (const Entity root : cut.roots) {
            root.Destroy();
        }
        return done;
    });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Unpack(Entity root) {
    if (edit_tools::IsIncomplete(OursOrNull(root))) {
        return Refuse(
            {GetPrefabPath(root), 0, "", "this prefab, or one within it, could not be loaded. Mend that first."});
    }
    return PerformOn("Unpack", root, [root] {
        return UnpackPrefab(root) ? Result<>() : DataError{"", 0, "", "the entity is not the root of an instance."};
    });
}

} // namespace troupe
