/// @file
/// `SceneEditor`, the state that the editor's panels share. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../reflect/data_value.hpp"
#include "../scene.hpp"
#include "edit_history.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class TypeCatalog;
struct TypeDescription;

/// What a `SceneEditor` needs from the game. Each member may be left empty.
struct SceneEditorOptions {
    /// Loads or saves a scene at a path. It returns its warnings, or the error that stopped it.
    using FileFunction = std::function<Result<std::vector<DataError>>(Scene&, const std::filesystem::path&)>;

    /// Gives a scene that is about to be played its systems and resources. The scene has no entities yet.
    std::function<void(Scene&)> prepare{};
    FileFunction load{}; ///< Loads a file into an empty scene, for `SceneEditor::Open`.
    FileFunction save{}; ///< Saves the edited scene, for `SceneEditor::Save`.
};

/// A scene that is being edited, with its selection and its history. During Play it also holds the copy that runs.
/// It draws nothing, so a game's own tools can make the same edits as the panels do.
///
/// ```cpp
/// SceneEditor editor(catalog);
/// const Entity crate = editor.Create("Crate");
/// (void)editor.Add(crate, "Transform");
/// (void)editor.Set(crate, "Transform", DataValue::Object{{"x", 3}});
/// editor.GetHistory().Undo();
/// ```
///
/// Each edit that changes anything is one step of the history. During Play, edits change the copy and are not recorded.
/// An edit that is refused returns the error, which `GetNotice` also gives. An entity that is dead, or is not in
/// `GetScene()`, is refused.
///
/// Undoing a step that added, removed or moved something makes every entity afresh. So keep a stable id, and not an
/// `Entity`.
class SceneEditor {
public:
    /// Starts with an empty scene. The catalog must outlive the editor.
    explicit SceneEditor(const TypeCatalog& catalog, SceneEditorOptions options = {});
    SceneEditor(const SceneEditor&) = delete;
    SceneEditor& operator=(const SceneEditor&) = delete;

    /// Destroys the edited scene, and the copy if one is playing.
    ~SceneEditor();

    /// Returns the catalog that the editor was given.
    [[nodiscard]] const TypeCatalog& GetCatalog() const noexcept { return catalog_; }

    /// Returns the history, to undo, to redo, or to record the game's own edits in.
    [[nodiscard]] EditHistory& GetHistory() noexcept { return history_; }

    /// Returns the scene to draw and to edit. During Play that is the copy, so ask again after `Play` and `Stop`.
    [[nodiscard]] Scene& GetScene() noexcept;

    /// Returns the selected entity, or null if there is none or it has been destroyed.
    [[nodiscard]] Entity GetSelection() noexcept;

    /// Selects an entity. One that is null, dead or of another scene clears the selection.
    void Select(Entity entity) noexcept;

    /// Returns the latest error or warnings, to show to the user. The next edit that succeeds clears them.
    [[nodiscard]] const std::string& GetNotice() const noexcept { return message_; }

    // Edits

    /// Makes an entity, selects it and returns it. It is a root unless `parent` is a live entity of the scene.
    Entity Create(std::string_view name, Entity parent = {});

    /// Copies an entity with its descendants, and selects the copy.
    Result<> Duplicate(Entity entity);

    /// Destroys an entity with its descendants, and with whatever its links make die with it.
    Result<> Delete(Entity entity);

    /// Moves an entity under `parent`, or makes it a root if that is null. A parent that is the entity itself, one of
    /// its descendants or of another scene is refused.
    Result<> Reparent(Entity entity, Entity parent);

    /// Moves an entity among its siblings, as `Entity::SetSiblingIndex` does. An index past the end means last.
    /// `gesture` joins edits into one step, as in `EditHistory::Record`.
    Result<> SetSiblingIndex(Entity entity, std::size_t index, std::uint64_t gesture = 0);

    /// Changes an entity's name. `gesture` joins edits into one step, as in `EditHistory::Record`.
    Result<> Rename(Entity entity, const std::string& name, std::uint64_t gesture = 0);

    /// Enables or disables an entity.
    Result<> SetEnabled(Entity entity, bool enabled);

    /// Changes fields of the component or script named `part`, as `TypeCatalog::Set` does. `gesture` joins edits into
    /// one step, as in `EditHistory::Record`.
    Result<> Set(Entity entity, const std::string& part, const DataValue& fields, std::uint64_t gesture = 0);

    /// Adds the component or script named `part`, with its default values, as `TypeCatalog::Add` does.
    Result<> Add(Entity entity, const std::string& part);

    /// Removes the component or script named `part`, as `TypeCatalog::Remove` does.
    Result<> Remove(Entity entity, const std::string& part);

    /// Calls a described method, as `TypeCatalog::Call` does, and returns its result. `GetNotice` then shows a result
    /// that is a number, a text or a bool. Outside Play the script has not started, and undo reverts what the call
    /// changed.
    Result<DataValue> Call(Entity entity, const std::string& part, const std::string& method,
                           const DataValue::List& arguments = {});

    /// Adds a described resource or changes its given fields, as `TypeCatalog::SetResource` does. `gesture` joins
    /// changes of fields into one step, as in `EditHistory::Record`.
    Result<> SetResource(const std::string& name, const DataValue& fields = {}, std::uint64_t gesture = 0);

    /// Removes a described resource. It is refused if undo could not bring it back: if the game has bound it, or it is
    /// not saved with the scene.
    Result<> RemoveResource(const std::string& name);

    /// Calls a described method of a resource, as `Call` does a script's.
    Result<DataValue> CallResource(const std::string& name, const std::string& method,
                                   const DataValue::List& arguments = {});

    /// Makes a link, or changes the given fields of one that is there, as `TypeCatalog::Link` does. `gesture` joins
    /// changes of fields into one step, as in `EditHistory::Record`.
    Result<> Link(Entity source, const std::string& kind, Entity target, const DataValue& fields = {},
                  std::uint64_t gesture = 0);

    /// Removes a link, as `TypeCatalog::Unlink` does.
    Result<> Unlink(Entity source, const std::string& kind, Entity target);

    /// Replaces a link with one to `newTarget` that has the same fields, and is the source's last. It is refused if
    /// there is no such link, or if the source has another of this kind to `newTarget`.
    Result<> Retarget(Entity source, const std::string& kind, Entity target, Entity newTarget);

    // Playing

    /// Returns whether there is a copy of the scene, running or paused.
    [[nodiscard]] bool IsPlaying() const noexcept;

    /// Makes a copy of the edited scene for `Update` to run, or resumes the copy if there is one. The copy has only
    /// what the catalog describes, and `GetNotice` names what was left out.
    void Play();

    /// Pauses the copy, after making it if there is none.
    void Pause();

    /// Pauses as `Pause` does, and then advances the copy by one frame with `Scene::Step`.
    void Step();

    /// Destroys the copy, if there is one. A script or listener of the copy may call this during `Update` or `Step`:
    /// Play ends at once, and the copy is destroyed when its frame has finished.
    void Stop();

    /// Runs a frame of the copy, if there is one. The edited scene never runs.
    void Update(Timestep dt);

    // Files

    /// Returns the path that was last opened or saved. It is empty if there is none.
    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return path_; }

    /// Returns whether the scene has been edited since it was opened or saved.
    [[nodiscard]] bool IsModified() const noexcept;

    /// Ends Play, and replaces the edited scene with what `SceneEditorOptions::load` reads. Undo brings back the scene
    /// that was there. Warnings go to `GetNotice`. If loading fails, or there is no `load`, it returns the error and
    /// changes nothing.
    Result<> Open(const std::filesystem::path& path);

    /// Saves the edited scene with `SceneEditorOptions::save`, during Play too. Warnings go to `GetNotice`. If saving
    /// fails, or there is no `save`, it returns the error.
    Result<> Save(const std::filesystem::path& path);

private:
    struct Snapshot;

    [[nodiscard]] bool IsOurs(Entity entity) noexcept;
    [[nodiscard]] Entity OursOrNull(Entity entity) noexcept;
    [[nodiscard]] std::string SelectedId();
    Result<> Refuse(const DataError& error);
    Result<> Settle(const std::vector<DataError>& warnings);
    void NoteLost(const std::vector<std::string>& types);
    Snapshot TakeSnapshot();

    template <class Edit>
    Result<> IfOurs(Entity entity, const Edit& edit);

    template <class Switch>
    void Reselect(const Switch& change);

    /// Records an edit that has been made in place, and that `apply(entity, value)` can make again. One of a resource
    /// has a null entity.
    template <class Apply>
    void NoteChange(std::string label, Entity entity, const DataValue& before, const DataValue& after,
                    std::uint64_t gesture, const Apply& apply, const TypeDescription* type = nullptr);

    template <class Edit>
    Result<> TryToRestructure(std::string label, const Edit& edit);

    template <class Invoke>
    Result<DataValue> CallAsStep(std::string label, const Invoke& invoke);

    template <class Edit>
    void Restructure(std::string label, const Edit& edit);

    const TypeCatalog& catalog_;
    SceneEditorOptions options_;
    Scene edited_;
    std::shared_ptr<Scene> playing_; ///< Shared with the call that is running its frame.
    EditHistory history_;
    EntityId selection_;
    std::filesystem::path path_;
    std::string message_;
    std::uint64_t version_ = 0; ///< Each state of the edited scene has a number.
    std::uint64_t versions_ = 0;
    std::uint64_t savedVersion_ = 0;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/scene_editor.ipp"
#endif
