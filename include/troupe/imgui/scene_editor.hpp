/// @file
/// `SceneEditor`, the state that the editor's panels share. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../edit_tools.hpp"
#include "../scene.hpp"
#include "detail/level_state.hpp"
#include "detail/notice.hpp"
#include "detail/selection.hpp"
#include "detail/way_out.hpp"
#include "edit_history.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

namespace imgui_detail {
class PlayEdits;
}

/// What a `SceneEditor` needs from the game. Each member may be left empty. `UseJsonFiles` fills in those that
/// load and save.
struct SceneEditorOptions {
    /// Loads or saves a scene at a path. It returns its warnings, or the error that stopped it.
    using FileFunction = std::function<Result<std::vector<DataError>>(Scene&, const std::filesystem::path&)>;

    /// Gives a scene that is about to be played its systems and resources. The scene has no entities yet.
    std::function<void(Scene&)> prepare{};
    FileFunction load{}; ///< Loads a file into an empty scene, for `SceneEditor::Open`.
    FileFunction save{}; ///< Saves the edited scene, for `SceneEditor::Save`.

    /// Loads a prefab, to place it or to apply an override to it.
    std::function<Result<Prefab>(const std::filesystem::path&)> loadPrefab{};

    /// Saves an entity as a prefab, and makes it an instance of that. It returns as a `FileFunction` does.
    std::function<Result<std::vector<DataError>>(Entity, const std::filesystem::path&)> savePrefab{};

    /// Reloads the scripts that have changed, and returns how many. `SceneEditor::Update` calls it, playing or not.
    std::function<std::size_t()> reloadScripts{};

    std::filesystem::path levelFolder{};    ///< Where the panels list levels, and save new ones.
    std::filesystem::path prefabFolder{};   ///< Where the panels list prefabs, and save new ones.
    std::filesystem::path recoveryFolder{}; ///< Where copies of unsaved work are kept. If it is empty, none is.
    std::string extension = ".json";        ///< How the names of levels and prefabs end.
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
/// Undo brings an entity back with its id, so an `Entity` is good again.
class SceneEditor {
public:
    /// Is published after each edit, undo and redo.
    struct ChangedEvent {
        std::span<const EntityId> entities; ///< Those that it made, destroyed or altered.
        std::uint64_t treeVersion;          ///< What `edit_tools::GetTreeVersion` gave before it.
    };

    /// Is published when an entity has been given another parent. A listener's edits join the step.
    struct ReparentedEvent {
        Entity entity;    ///< The entity.
        Entity oldParent; ///< Null if it was a root.
    };

    /// Is published when entities have been put on the clipboard.
    struct CopiedEvent {
        std::span<const Entity> roots; ///< The topmost of them.
    };

    /// Is published when entities have been pasted, or a prefab placed. A listener's edits join the step.
    struct PlacedEvent {
        std::span<const Entity> roots; ///< The topmost of the new entities.
        bool isPaste = false;          ///< If so, they are in the order of the last `CopiedEvent`.
    };

    /// Is published twice as a prefab is made. A listener's edits for the first join the step. The second is just
    /// before it is saved, and what a listener then changes directly is in the file alone.
    struct PrefabEvent {
        Entity root;   ///< Of the new prefab.
        bool isSaving; ///< Whether this is the second.
    };

    /// Is published when Play has begun or ended.
    struct PlayEvent {
        bool isPlaying; ///< Whether it has begun.
    };

    /// Is published after each frame of Play that was not paused, and after each `Step`.
    struct FrameEvent {
        float seconds; ///< How long the frame was.
    };

    /// What the user says to do with edits that are not saved.
    enum class Choice {
        Save,    ///< Save them, and go on.
        Discard, ///< Go on without them.
        Cancel   ///< Stay.
    };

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

    /// Returns the options that the editor was given.
    [[nodiscard]] const SceneEditorOptions& GetOptions() const noexcept { return options_; }

    /// Returns the channel on which the editor publishes the events above.
    [[nodiscard]] EventChannel& GetEvents() noexcept { return events_; }

    /// Returns the errors to show. Play, opening a level and reloading a script clear them.
    [[nodiscard]] edit_tools::Problems& GetProblems() noexcept { return problems_; }

    /// Returns the latest error or warnings, to show to the user. The next edit that succeeds clears them, unless
    /// both are in one `EditHistory::Group`.
    [[nodiscard]] const std::string& GetNotice() const noexcept { return notice_.GetText(); }

    // The selection

    /// Returns the entity that was selected last, or null if there is none or all have been destroyed.
    [[nodiscard]] Entity GetSelection() noexcept;

    /// Selects one entity alone. One that is null, dead or of another scene clears the selection.
    void Select(Entity entity) noexcept;

    /// Returns all the selected entities that are alive, in the order in which they were selected.
    [[nodiscard]] std::vector<Entity> GetSelected();

    /// Selects these in place of any others. One that is null, dead or of another scene is passed over.
    void SetSelected(std::span<const Entity> entities);

    /// Returns whether an entity is selected.
    [[nodiscard]] bool IsSelected(Entity entity) noexcept;

    /// Adds an entity to the selection, or takes it out.
    void ToggleSelected(Entity entity);

    /// Locks an entity and its descendants against being picked or moved in the view, or unlocks it. This is no edit:
    /// it lasts as long as the editor does.
    void SetLocked(Entity entity, bool locked);

    /// Returns whether an entity or one of its ancestors is locked.
    [[nodiscard]] bool IsLocked(Entity entity) const;

    // Edits

    /// Calls `edit`, which may change these entities in any way short of destroying them, and makes that a step. It
    /// returns what `edit` does, and what that changed before an error is a step too. `gesture` joins edits into one
    /// step, as in `EditHistory::Record`.
    Result<> Change(std::string label, std::span<const Entity> entities, const std::function<Result<>()>& edit,
                    std::uint64_t gesture = 0);

    /// Does the same for an edit that may change anything in the scene, such as a line of Lua. It takes time in
    /// proportion to the scene.
    Result<> ChangeAnything(std::string label, const std::function<Result<>()>& edit);

    /// Makes an entity, selects it and returns it. It is a root unless `parent` is a live entity of the scene.
    Entity Create(std::string_view name, Entity parent = {});

    /// Copies an entity with its descendants, and selects the copy.
    Result<> Duplicate(Entity entity);

    /// Destroys an entity with its descendants, and with whatever its links make die with it.
    Result<> Delete(Entity entity);

    /// Moves an entity under `parent`, or makes it a root if that is null. A parent that is the entity itself, one of
    /// its descendants or of another scene is refused.
    Result<> Reparent(Entity entity, Entity parent);

    /// Moves entities under `parent`, or among the roots if that is null, and puts them in their present order before
    /// its child `before`, or last. A parent is refused as in `Reparent`.
    Result<> Move(std::span<const Entity> entities, Entity parent, Entity before = {});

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

    // Edits of the selection

    /// Copies the selected entities, gives each copy a name of its own such as `Coin (2)`, and selects the copies.
    void DuplicateSelected();

    /// Deletes the selected entities.
    void DeleteSelected();

    /// Puts the selected entities under a new one that has no components, and selects that.
    void GroupSelected(std::string_view name);

    /// Puts the selected entities on the editor's clipboard, which lasts through Play and from level to level.
    void CopySelected();

    /// Copies the selected entities, with whatever their links make die with them, and deletes them. If they are pasted
    /// into the same level, references and links to them are good again.
    void CutSelected();

    /// Returns whether anything has been copied.
    [[nodiscard]] bool CanPaste() const noexcept;

    /// Adds copies of what is on the clipboard, and selects them. They are named as `DuplicateSelected` names its own,
    /// unless they are what was cut.
    void Paste();

    // Prefabs

    /// Loads a prefab, makes an instance with a name of its own, selects it and returns it.
    Result<Entity> PlacePrefab(const std::filesystem::path& path, Entity parent = {});

    /// Saves the selection as a new prefab, of which it becomes an instance. Several entities are grouped first. It is
    /// refused during Play, or if the file exists, and a failure leaves the level as it was. Undo leaves the file.
    Result<> MakePrefab(const std::filesystem::path& path);

    /// Gives an entity its prefab's value again.
    Result<> Revert(Entity entity, const edit_tools::Override& which);

    /// Writes an override to the prefab's file, and then works as `UpdateInstances` does, all in one step. Undo also
    /// puts the file back. If that has changed since or cannot be written, it stays, and `GetProblems` says so.
    Result<> Apply(Entity entity, const edit_tools::Override& which);

    /// Returns the paths of the prefabs that have changed since some of the level's instances were made from them, as
    /// `edit_tools::PrefabWatch` finds them.
    [[nodiscard]] std::vector<std::string> ListChangedPrefabs();

    /// Makes the level's entities again as they would now load, so that each instance follows its prefab as that now
    /// is. They keep their ids. It is refused during Play.
    Result<> UpdateInstances();

    /// Makes the instance of which this is the root into ordinary entities. It is refused for a placeholder, or for an
    /// instance that has one within.
    Result<> Unpack(Entity root);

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

    /// Reloads scripts, keeps copies of unsaved work, and runs a frame of the copy if there is one. The edited scene
    /// never runs. Call it in each frame.
    void Update(Timestep dt);

    /// Returns a line for each value that was edited during the last Play, of the entities, links and resources that
    /// the level has. The next edit of the level empties it.
    [[nodiscard]] std::vector<std::string> ListPlayEdits() const;

    /// Ends Play, and gives the level those values, as one step.
    void KeepPlayEdits();

    // Files

    /// Returns the path that was last opened or saved. It is empty if there is none.
    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return level_.GetPath(); }

    /// Returns whether the scene has been edited since it was opened or saved.
    [[nodiscard]] bool IsModified() const noexcept;

    /// Returns whether something else has written the open file since it was opened or saved.
    [[nodiscard]] bool HasFileChanged() const;

    /// Ends Play, and replaces the edited scene with what `SceneEditorOptions::load` reads. Undo brings back the scene
    /// that was there. Warnings go to `GetNotice`. If loading fails, or there is no `load`, it returns the error and
    /// changes nothing. It does not ask: edits that are not saved become a leftover to recover.
    Result<> Open(const std::filesystem::path& path);

    /// Works as `Open` does, with an empty level that has no path.
    void New();

    /// Saves the edited scene with `SceneEditorOptions::save`, during Play too, and then each other document that has
    /// been edited. Warnings go to `GetNotice`. If any saving fails, or there is no `save`, it returns the error.
    Result<> Save(const std::filesystem::path& path);

    /// Returns the level and the other documents, to add one of the game's own or to list the leftovers.
    [[nodiscard]] edit_tools::UnsavedWork& GetUnsavedWork() noexcept { return work_; }

    /// Do what their names say at once if that loses no edit, and otherwise ask first. `ToolbarPanel` shows the
    /// question.
    /// @{
    void RequestOpen(const std::filesystem::path& path);
    void RequestNew();
    void RequestRecover(const edit_tools::Leftover& leftover);
    void RequestQuit();
    void RequestUndo(); // which asks only if the step opened a level
    void RequestRedo();
    /// @}

    /// Returns the names of the documents whose edits a request would lose. It is empty unless one waits for `Answer`.
    [[nodiscard]] std::vector<std::string> GetQuestion() const;

    /// Settles the request that waits. To save a level that has no path, give it one. If saving fails, the question
    /// stays. If it gives warnings, a request to quit is dropped so that they can be seen. Saving replaces whatever the
    /// file holds, so show `HasFileChanged` with the question.
    Result<> Answer(Choice choice, const std::filesystem::path& path = {});

    /// Returns whether `RequestQuit` has been granted.
    [[nodiscard]] bool ShouldQuit() const noexcept { return shouldQuit_; }

private:
    /// What an edit may change.
    struct Reach {
        std::span<const Entity> entities{};
        bool deletes = false;
        bool resources = false;
        bool everything = false;
        Entity called{}; ///< Its method is called, and so the edit is a step even if no field changes.
        std::uint64_t gesture = 0;
    };

    /// What a step puts back besides the scene.
    struct Moment {
        std::vector<EntityId> selection;
        std::uint64_t version;
    };

    struct SceneStep;

    /// It adds the roots of whatever it makes to its argument.
    using Edit = std::function<Result<>(std::vector<Entity>& made)>;

    [[nodiscard]] bool IsOurs(Entity entity) noexcept;
    [[nodiscard]] Entity OursOrNull(Entity entity) noexcept;
    [[nodiscard]] Result<> RequireParent(std::span<const Entity> entities, Entity parent);
    Result<> Refuse(const DataError& error);
    Result<> RefuseStranger();
    void BeginNotice() noexcept;
    void KeepingSelection(const std::function<void()>& replaceEntities);

    Result<> Perform(std::string label, const Reach& reach, const Edit& edit);
    Result<> PerformInPlay(const Reach& reach, const Edit& edit);
    Result<> PerformAsStep(std::string label, const Reach& reach, const Edit& edit);
    Result<> PerformOn(std::string label, Entity entity, const std::function<Result<>()>& edit,
                       std::uint64_t gesture = 0);
    void Record(std::string label, const std::shared_ptr<SceneStep>& step, std::uint64_t gesture);
    void Replay(SceneStep& step, bool forwards);
    void AddCopies(std::string label, const std::function<CopyReport()>& copy, bool renames = true);
    void FillClipboard(bool cuts);
    Result<DataValue> CallAsStep(std::string label, Entity entity, const std::function<Result<DataValue>()>& invoke);

    Result<> Reload(const std::function<Result<>()>& writePrefab);

    void AddLevelDocument();
    Result<> Load(const std::filesystem::path& file, const std::filesystem::path& path);
    void ReplaceLevel(Scene& with, const std::filesystem::path& path, const std::filesystem::path& file);
    void LeaveLevel();
    Result<> SaveLevel(const std::filesystem::path& path);
    Result<> SaveOtherDocuments();
    void Ask(imgui_detail::WayOut::From from, std::function<void()> leave);
    void Recover(const edit_tools::Leftover& leftover);

    const TypeCatalog& catalog_;
    SceneEditorOptions options_;
    EventChannel events_;
    Scene edited_;
    std::shared_ptr<Scene> playing_; ///< Shared with the call that is running its frame.
    EditHistory history_;
    std::weak_ptr<SceneStep> lastStep_;
    imgui_detail::Selection selection_;
    edit_tools::Clipboard clipboard_;
    std::unique_ptr<imgui_detail::PlayEdits> playEdits_;
    edit_tools::Problems problems_;
    imgui_detail::Notice notice_;
    edit_tools::PrefabWatch prefabWatch_;
    imgui_detail::LevelState level_;
    std::shared_ptr<edit_tools::Document> document_; ///< The level's.
    edit_tools::UnsavedWork work_;
    imgui_detail::WayOut wayOut_;
    bool shouldQuit_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/level_files.ipp"
#include "detail/play_mode.ipp"
#include "detail/prefab_edits.ipp"
#include "detail/scene_editor.ipp"
#include "detail/scene_edits.ipp"
#include "detail/selection_edits.ipp"
#endif
