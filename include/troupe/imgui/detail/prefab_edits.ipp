#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "path_text.hpp"
#include "temporary_file.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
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
        return ChangeAnything("", [&]() -> Result<> {
            edit_tools::SceneChange forTheFile(edited_, catalog_);
            forTheFile.WatchDeletion(root);
            events_.Publish(PrefabEvent{root, true});
            forTheFile.Finish();
            const auto warnings = options_.savePrefab(root, path);
            forTheFile.Undo();
            if (!warnings) {
                return warnings.Error();
            }
            notice_.Add(warnings.Value());
            return {};
        });
    });
    return done ? done : Refuse(done.Error());
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Revert(Entity entity, const edit_tools::Override& which) {
    const auto revert = [&] { return edit_tools::RevertOverride(OursOrNull(entity), which, catalog_); };
    return which.deleted.empty() ? PerformOn("Revert", entity, revert) : ChangeAnything("Revert", revert);
}

/// The level goes through a file, so that each instance follows the prefab just as it will when the level is next
/// opened.
TROUPE_DETAIL_ONCE Result<> SceneEditor::Apply(Entity entity, const edit_tools::Override& which) {
    namespace ui = imgui_detail;
    const std::filesystem::path path = ui::PathOf(GetPrefabPath(edit_tools::GetInstanceRoot(OursOrNull(entity))));
    const char* const fault = !options_.loadPrefab || !options_.savePrefab || !options_.load || !options_.save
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
    const ui::TemporaryFile level;
    std::vector<DataError> warnings;
    Result<> done;
    const auto succeeds = [&](const Result<std::vector<DataError>>& outcome) {
        const auto inTheLevel = [&](DataError said) { // the temporary file means nothing to the user
            const bool isTemporary = ui::PathOf(said.file) == level.GetPath();
            return isTemporary ? DataError{ui::TextOf(GetPath()), 0, said.place, said.cause} : said;
        };
        if (outcome) {
            std::ranges::transform(outcome.Value(), std::back_inserter(warnings), inTheLevel);
        } else {
            done = inTheLevel(outcome.Error());
        }
        return static_cast<bool>(outcome);
    };
    const auto file = std::make_shared<edit_tools::FileChange>(path);
    const bool isWritten =
        succeeds(options_.save(edited_, level.GetPath())) && succeeds(options_.savePrefab(root, path));
    file->Finish();
    Scene loaded;
    if (!isWritten || !succeeds(options_.load(loaded, level.GetPath()))) {
        (void)file->Undo();
        return Refuse(done.Error());
    }
    const auto report = [this](const Result<>& written) {
        if (!written) {
            problems_.Report(written.Error().ToString());
        }
    };
    history_.Group("Apply to the prefab", [&] {
        history_.Record("", [report, file] { report(file->Undo()); }, [report, file] { report(file->Redo()); });
        ChangeAnything("", [&] { return KeepingSelection([&] { Refill(loaded); }), Result<>(); }).Value();
    });
    notice_.Add(warnings);
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Unpack(Entity root) {
    return PerformOn("Unpack", root, [root] {
        return UnpackPrefab(root) ? Result<>() : DataError{"", 0, "", "the entity is not the root of an instance."};
    });
}

} // namespace troupe
